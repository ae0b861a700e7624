"""The HTTP port: Prometheus metrics, liveness and readiness."""

import asyncio
import contextlib
import socket
import threading
from collections.abc import Callable, Iterable, Iterator
from wsgiref.simple_server import WSGIRequestHandler, make_server
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import prometheus_client
from prometheus_client.exposition import ThreadingWSGIServer

from kernelfit_service.server.metrics import Metrics
from kernelfit_service.server.settings import StartError

_COUNTERS = {
    "calls": ("Finished calls", "method", "code"),
    "reports": ("Reports sent, by error code or ok", "status"),
    "worker_restarts": ("Workers replaced", "reason"),
    "cache_lookups": ("Look-ups in each cache: hit, miss or corrupt", "cache", "result"),
    "cache_errors": ("Reads and writes that a cache failed", "cache"),
    "jobs_shared": ("Jobs that joined an identical one in flight",),
}
_HISTOGRAMS = {
    "call_seconds": ("Time from a call's arrival to its end", "method"),
    "job_seconds": ("Time that a job spent on a worker", "outcome"),
}
_GAUGES = {
    "queue_jobs": "Jobs admitted and not finished; --queue-jobs bounds it",
    "queue_bytes": "Input held for those jobs; --queue-size bounds it",
    "jobs_queued": "Jobs waiting for a worker",
    "workers_ready": "Workers that are running",
    "workers_busy": "Workers that have a job",
}
_BUCKETS = (0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30, 120, 600)
_LIVENESS_SECONDS = 5


class PrometheusMetrics(Metrics):
    def __init__(self) -> None:
        self.registry = registry = prometheus_client.CollectorRegistry()
        prometheus_client.ProcessCollector(registry=registry)
        self._counters = {
            name: prometheus_client.Counter(name, text, labels, "kernelfit", registry=registry)
            for name, (text, *labels) in _COUNTERS.items()
        }
        self._histograms = {
            name: prometheus_client.Histogram(name, text, labels, "kernelfit", registry=registry, buckets=_BUCKETS)
            for name, (text, *labels) in _HISTOGRAMS.items()
        }

    def count(self, name: str, *labels: str) -> None:
        counter = self._counters[name]
        (counter.labels(*labels) if labels else counter).inc()

    def observe(self, name: str, seconds: float, *labels: str) -> None:
        self._histograms[name].labels(*labels).observe(seconds)

    def watch(self, name: str, read: Callable[[], float]) -> None:
        prometheus_client.Gauge(name, _GAUGES[name], (), "kernelfit", registry=self.registry).set_function(read)


class _QuietHandler(WSGIRequestHandler):
    timeout = 10

    def log_message(self, format: str, *arguments: object) -> None:
        """Probes come every second."""


@contextlib.contextmanager
def serve_http(address: str, metrics: PrometheusMetrics, is_ready: Callable[[], bool]) -> Iterator[str]:
    """Serves from a thread, and yields the address with its real port."""
    host, _, port = address.rpartition(":")

    class Server(ThreadingWSGIServer):
        address_family = socket.AF_INET6 if ":" in host else socket.AF_INET

        def handle_error(self, request: object, client_address: object) -> None:
            """Health checkers hang up rudely."""

    try:
        server = make_server(host.strip("[]"), int(port), _application(metrics, is_ready), Server, _QuietHandler)
    except OSError as error:
        raise StartError(f"cannot listen on {address}: {error.strerror}") from error
    threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
    with server:
        try:
            yield f"{host}:{server.server_port}"
        finally:
            server.shutdown()


def _application(metrics: PrometheusMetrics, is_ready: Callable[[], bool]) -> WSGIApplication:
    loop = asyncio.get_running_loop()

    def is_live() -> bool:
        """This thread would answer even if the event loop were stuck, so ask the loop."""
        answered = threading.Event()
        loop.call_soon_threadsafe(answered.set)
        return answered.wait(_LIVENESS_SECONDS)

    probes: dict[str, Callable[[], bool]] = {"/healthz": is_live, "/readyz": lambda: is_ready() and is_live()}

    def application(environment: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environment["PATH_INFO"] == "/metrics":
            start_response("200 OK", [("Content-Type", prometheus_client.CONTENT_TYPE_LATEST)])
            return [prometheus_client.generate_latest(metrics.registry)]
        probe = probes.get(environment["PATH_INFO"])
        status = "404 Not Found" if not probe else "200 OK" if probe() else "503 Service Unavailable"
        start_response(status, [("Content-Type", "text/plain")])
        return [f"{status}\n".encode()]

    return application
