"""Jobs in flight. Identical ones run once, and a worker never waits for a slow caller."""

import asyncio
import contextlib
import tempfile
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from pathlib import Path
from typing import Any

from kernelfit_service.server.frames import Kind, frame, read_frame
from kernelfit_service.server.metrics import Metrics
from kernelfit_service.server.workers.worker import Sink
from kernelfit_service.v1.job_pb2 import JobOutput

Run = Callable[[Sink], Coroutine[Any, Any, None]]
_MAX_BYTES_IN_MEMORY = 512 << 10


class Flight:
    """One running job. Its outputs go to a spool, which each caller reads at its own pace."""

    def __init__(self, run: Run, spool: Path) -> None:
        self.callers = 0
        # Another run could give a better result, so no new caller may join.
        self.transient = False
        self._spool = tempfile.SpooledTemporaryFile(_MAX_BYTES_IN_MEMORY, dir=str(spool))  # noqa: SIM115 - see close
        self._end = 0
        self._changed = asyncio.Event()
        self._running = asyncio.create_task(run(self._append))
        self._running.add_done_callback(lambda _task: self._changed.set())

    @property
    def failed(self) -> bool:
        return self._running.done() and (self._running.cancelled() or self._running.exception() is not None)

    async def outputs(self) -> AsyncIterator[JobOutput]:
        """All outputs from the first. It then raises whatever ended the job early."""
        position = 0
        while position < self._end or not self._running.done():
            self._spool.seek(position)
            if position < self._end and (stored := read_frame(self._spool)):
                position = self._spool.tell()
                yield JobOutput.FromString(stored[1])
            else:
                self._changed.clear()
                await self._changed.wait()
        self._running.result()

    def close(self) -> None:
        if not self.failed:
            self._running.cancel()
        # Closing flushes, which fails on a full disk.
        with contextlib.suppress(OSError):
            self._spool.close()

    def _append(self, output: bytes) -> None:
        self._spool.seek(self._end)
        self._end += self._spool.write(frame(Kind.OUTPUT, output))
        self._changed.set()


class Flights:
    def __init__(self, spool: Path, metrics: Metrics) -> None:
        self._spool = spool
        self._metrics = metrics
        self._by_key: dict[str, Flight] = {}

    def find(self, key: str) -> Flight | None:
        flight = self._by_key.get(key)
        if not flight or flight.failed or flight.transient:
            return None
        self._metrics.count("jobs_shared")
        return flight

    def start(self, key: str, run: Run) -> Flight:
        flight = self._by_key[key] = Flight(run, self._spool)
        return flight

    @contextlib.contextmanager
    def follow(self, key: str, flight: Flight) -> Iterator[None]:
        """The job is stopped when its last caller leaves."""
        flight.callers += 1
        try:
            yield
        finally:
            flight.callers -= 1
            if not flight.callers:
                flight.close()
                if self._by_key.get(key) is flight:
                    del self._by_key[key]
