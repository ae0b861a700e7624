"""Runs the service for a farm: with security, logs, metrics, health, reflection and a drain."""

import asyncio
import contextlib
import difflib
import logging
import os
from collections.abc import Coroutine
from pathlib import Path
from typing import Any

from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from kernelfit_service.server import app
from kernelfit_service.server.calls import CallError
from kernelfit_service.server.logs import configure_logs
from kernelfit_service.server.monitoring import PrometheusMetrics, serve_http
from kernelfit_service.server.security import TokenInterceptor, server_credentials
from kernelfit_service.server.servicer import SERVICE, Servicer
from kernelfit_service.server.settings import VARIABLES, Settings, StartError
from kernelfit_service.server.workers.fair_queue import Owner
from kernelfit_service.server.workers.launch import WorkerProcess

log = logging.getLogger(__name__)


async def serve_publicly(settings: Settings, scratch: Path, workers: list[WorkerProcess]) -> None:
    configure_logs(settings.log_level)
    _warn_of_misspelt_variables()
    stop = app.stop_signal()
    metrics = PrometheusMetrics()
    ready = False
    async with contextlib.AsyncExitStack() as stack:
        replica = await app.open_replica(stack, settings, scratch, workers, metrics)
        credentials = server_credentials(settings)
        interceptors = [TokenInterceptor(settings.token_file, metrics)] if settings.token_file else []
        addresses = {}
        if settings.http_listen:
            http = serve_http(settings.http_listen, metrics, lambda: ready and replica.pool.working)
            addresses["http_address"] = stack.enter_context(http)
        servicer = Servicer(replica)
        await _unless(stop, replica.pool.wait_until_warm())
        if stop.is_set():
            return
        await _check_toolchain(servicer)

        server = app.new_server(servicer, *interceptors)
        checker = health.aio.HealthServicer()
        health_pb2_grpc.add_HealthServicer_to_server(checker, server)
        await checker.set(SERVICE.full_name, health_pb2.HealthCheckResponse.SERVING)
        reflection.enable_server_reflection([SERVICE.full_name, health.SERVICE_NAME, reflection.SERVICE_NAME], server)
        addresses["address"] = app.listen(server, settings.listen, credentials)
        await server.start()
        app.end_start_up()
        ready = True
        log.info("serving", extra={**addresses, "workers": settings.workers, "tls": credentials is not None})

        await stop.wait()
        stop.clear()
        ready = False
        await checker.enter_graceful_shutdown()
        log.info("draining")
        # Load balancers need time to notice. A second signal cuts both waits short.
        await _unless(stop, asyncio.sleep(settings.drain_delay))
        stopping = asyncio.create_task(server.stop(settings.drain_timeout))
        await _unless(stop, asyncio.wait([stopping]))
        await server.stop(None)
        await stopping
    log.info("stopped")


async def _unless(stop: asyncio.Event, work: Coroutine[Any, Any, object]) -> None:
    """Waits for the work, or abandons it once `stop` is set."""
    tasks = [asyncio.create_task(work), asyncio.create_task(stop.wait())]
    done, pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    for task in pending:
        task.cancel()
    for task in done:
        task.result()


async def _check_toolchain(servicer: Servicer) -> None:
    """Runs each compiler once, inside the sandbox."""
    try:
        capabilities = await servicer.capabilities(Owner("", 0))
    except CallError as error:
        raise StartError(f"a compiler does not run in a worker (see --worker-read): {error}") from error
    if not capabilities.sandboxed:
        log.warning("this kernel has no Landlock, so only the checks on input keep workers from the server's files")


def _warn_of_misspelt_variables() -> None:
    """Others are no error: clients have their own, and Kubernetes adds some for a Service named kernelfit."""
    for name in os.environ.keys() - VARIABLES:
        if name.startswith("KERNELFIT_") and (near := difflib.get_close_matches(name, VARIABLES, 1, 0.9)):
            log.warning("unknown variable", extra={"variable": name, "nearest": near[0]})
