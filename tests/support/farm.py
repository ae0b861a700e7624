"""Two replicas behind the real HAProxy, with the shipped configuration and a real Redis, all on loopback."""

import contextlib
import os
import signal
from pathlib import Path

from tests.support.server import children, free_port, redis_server, resident_bytes, run_until_left, serve

HAPROXY_CONFIGURATION = Path(__file__).parents[2] / "deploy/haproxy.cfg"


class Farm(contextlib.ExitStack):
    def __init__(self, *flags):
        super().__init__()
        self._flags = flags
        self._port, self._redis_port = free_port(), free_port()
        self._ports = [(free_port(), free_port()) for _ in range(2)]
        self.address = f"127.0.0.1:{self._port}"
        self.replicas = {}

    def start(self):
        self._redis = self.enter_context(redis_server(self._redis_port))
        variables = {**os.environ, "KERNELFIT_BIND": self.address}
        for index, (port, http_port) in enumerate(self._ports):
            self.start_replica(index)
            variables |= {f"REPLICA_{index + 1}": f"127.0.0.1:{port}", f"REPLICA_{index + 1}_HTTP": str(http_port)}
        haproxy = ("haproxy", "-db", "-q", "-f", HAPROXY_CONFIGURATION)
        self.enter_context(run_until_left(*haproxy, port=self._port, env=variables))

    def start_replica(self, index):
        port, http_port = self._ports[index]
        flags = ("--listen", f"127.0.0.1:{port}", "--http-listen", f"127.0.0.1:{http_port}")
        cache = ("--redis-url", f"redis://127.0.0.1:{self._redis_port}")
        self.replicas[index] = self.enter_context(serve(*flags, *cache, *self._flags))

    def kill_workers(self):
        for replica in self.replicas.values():
            for worker in replica.workers():
                with contextlib.suppress(ProcessLookupError):
                    os.kill(worker, signal.SIGKILL)

    def kill_replica(self, index):
        self.replicas[index].process.kill()
        self.replicas[index].process.wait()

    def drain_replica(self, index):
        self.replicas[index].process.terminate()
        assert self.replicas[index].process.wait() == 0

    def stop_redis(self):
        self._redis.kill()

    def memory(self):
        """Resident bytes of the fronts, and of the workers with their compilers."""
        fronts = [replica.process.pid for replica in self.replicas.values()]
        workers = [pid for front in fronts for worker in children(front) for pid in (worker, *children(worker))]
        return sum(map(resident_bytes, fronts)), sum(map(resident_bytes, workers))
