"""Bounds the work in progress, in jobs and in bytes.

A call is refused at once, or given one place that it keeps to its end, so an admitted call always advances. To run
more than one job at a time it borrows places, but only from the first half of the queue. The other half is thus
always left for newcomers, however large the batches in progress are.
"""

import asyncio
import contextlib
from collections import Counter
from collections.abc import Callable, Iterator

from kernelfit_service.server.calls import OverloadError
from kernelfit_service.server.metrics import Metrics

_RETRY_SECONDS = 0.5
# One for inputs, and one for their kernels.
_WINDOWS_PER_CALL = 2


class Admission:
    def __init__(self, max_jobs: int, max_bytes: int, metrics: Metrics) -> None:
        self._max_jobs = max_jobs
        self._max_bytes = max_bytes
        self._calls = self._jobs = self._bytes = 0
        self._client_calls: Counter[str] = Counter()
        self._client_bytes: Counter[str] = Counter()
        metrics.watch("queue_jobs", lambda: self._jobs)
        metrics.watch("queue_bytes", lambda: self._bytes)

    @contextlib.contextmanager
    def admit(self, client: str, size: int) -> Iterator[None]:
        """Holds a place for a call whose largest input has this size, or raises OverloadError."""
        if self._jobs and (self._jobs >= self._max_jobs or self._bytes + size > self._max_bytes):
            raise OverloadError("the service's queue is full", _RETRY_SECONDS)
        calls = self._client_calls[client]
        if calls and not self._within_half(calls + 1, self._client_bytes[client] + size):
            raise OverloadError("this client already holds its share of the service's queue", _RETRY_SECONDS)
        self._calls += 1
        self._client_calls[client] += 1
        self._client_bytes[client] += size
        self._jobs += 1
        self._bytes += size
        try:
            yield
        finally:
            self.give_back(size)
            self._calls -= 1
            self._client_calls[client] -= 1
            self._client_bytes[client] -= size
            if not self._client_calls[client]:
                del self._client_calls[client], self._client_bytes[client]

    def borrow(self, size: int, borrowed: int = 0) -> bool:
        """A window that has `borrowed` places already gets no more than its call's equal share."""
        beyond_share = not self._within_half(_WINDOWS_PER_CALL * borrowed * self._calls, 0)
        if beyond_share or not self._within_half(self._jobs + 1, self._bytes + size):
            return False
        self._jobs += 1
        self._bytes += size
        return True

    def give_back(self, size: int) -> None:
        self._jobs -= 1
        self._bytes -= size

    def _within_half(self, jobs: int, size: int) -> bool:
        return 2 * jobs <= self._max_jobs and 2 * size <= self._max_bytes


class Window:
    """The jobs that one admitted call has in progress: one in its own place, and more in borrowed ones."""

    def __init__(self, admission: Admission, max_borrowed: int) -> None:
        self._admission = admission
        self._max_borrowed = max_borrowed
        self._borrowed = 0
        self._own_place_free = True
        self._turn = asyncio.Lock()
        self._vacated = asyncio.Event()

    async def enter(self, size: int) -> Callable[[object], None]:
        """Waits for a place. Returns what vacates it, as a callback for the end of the job's task."""
        async with self._turn:
            while not self._own_place_free:
                if self._borrowed < self._max_borrowed and self._admission.borrow(size, self._borrowed):
                    self._borrowed += 1
                    return lambda _task: self._vacate_borrowed(size)
                self._vacated.clear()
                await self._vacated.wait()
            self._own_place_free = False
            return self._vacate_own

    def _vacate_own(self, _task: object) -> None:
        self._own_place_free = True
        self._vacated.set()

    def _vacate_borrowed(self, size: int) -> None:
        self._borrowed -= 1
        self._admission.give_back(size)
        self._vacated.set()
