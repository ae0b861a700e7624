"""Runs jobs on worker processes. A worker that dies, hangs or outgrows its limits costs only its own job."""

import asyncio
import contextvars
import logging
import math
import time
from collections.abc import Callable
from typing import Any

from kernelfit.v1 import common_pb2
from kernelfit.v1.common_pb2 import Error
from kernelfit_service.server.metrics import Metrics
from kernelfit_service.server.settings import Settings, StartError
from kernelfit_service.server.workers.fair_queue import FairQueue, Owner
from kernelfit_service.server.workers.launch import WORKING_LIFE_SECONDS, WorkerProcess
from kernelfit_service.server.workers.worker import JobError, Sink, Worker, WorkerLostError
from kernelfit_service.v1.job_pb2 import Job

log = logging.getLogger(__name__)

_START_SECONDS = 120
_START_ATTEMPTS = 3
# A cancelled job gets this long to end by itself, which is cheaper than a new worker.
_CANCEL_GRACE_SECONDS = 0.25
# The pipeline stops at its deadline by itself, and keeps the reports that it has. This is for when it does not.
_TIMEOUT_GRACE_SECONDS = 2
# A pool that starts small grows for a long backlog, or for one that lasts about as long as a worker takes to start.
_LONG_BACKLOG = 8
_GROWTH_DELAY_SECONDS = 0.4


class _Ticket:
    """One job on its way through the pool."""

    def __init__(self, job: Job | None, sink: Sink, deadline: float) -> None:
        self.job = job
        self.deadline = deadline
        self.done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.context = contextvars.copy_context()
        self.attempts = 0
        self._sink = sink
        self._delivered = self._seen = 0

    def begin_attempt(self) -> None:
        self.attempts += 1
        self._seen = 0

    def deliver(self, output: bytes) -> None:
        """A second attempt repeats the first one's outputs, which must not arrive twice."""
        self._seen += 1
        if self._seen > self._delivered and not self.done.done():
            self._delivered = self._seen
            self._sink(output)

    def fail(self, code: common_pb2.ErrorCode.ValueType, message: str) -> None:
        if not self.done.done():
            self.done.set_exception(JobError(Error(code=code, message=message)))


class Pool:
    """Each seat is a task that keeps one worker alive, and feeds it from the queue."""

    def __init__(self, settings: Settings, launch: Callable[[], WorkerProcess], metrics: Metrics) -> None:
        self._settings = settings
        self._launch = launch
        self._metrics = metrics
        self._queue: FairQueue[_Ticket] = FairQueue()
        self._seats: list[asyncio.Task[None]] = []
        self._idle: list[asyncio.Future[None]] = []
        self._ready = self._busy = 0
        self._growth: asyncio.TimerHandle | None = None
        self._all_started = asyncio.Event()
        self._start_error = ""
        metrics.watch("jobs_queued", lambda: len(self._queue))
        metrics.watch("workers_ready", lambda: self._ready)
        metrics.watch("workers_busy", lambda: self._busy)

    @property
    def working(self) -> bool:
        """False while workers cannot be started."""
        return self._ready > 0 or not self._start_error

    def start(self, processes: list[WorkerProcess]) -> None:
        """Takes over these processes. If they are fewer than the settings allow, more start when there is work."""
        self._seats += [asyncio.create_task(self._keep_seat(process)) for process in processes]

    async def wait_until_warm(self) -> None:
        await self._all_started.wait()
        if self._start_error:
            raise StartError(self._start_error)

    async def stop(self) -> None:
        if self._growth:
            self._growth.cancel()
        for seat in self._seats:
            seat.cancel()
        await asyncio.gather(*self._seats, return_exceptions=True)

    async def run(self, job: Job | None, owner: Owner, sink: Sink, deadline: float = math.inf) -> None:
        """Passes each output to `sink` once, as `Worker.run` does, or raises JobError. Cancelling stops the work."""
        ticket = _Ticket(job, sink, deadline)
        self._queue.push(owner, ticket)
        if self._idle:
            self._idle.pop().set_result(None)
        elif len(self._queue) >= _LONG_BACKLOG:
            self._grow()
        elif len(self._seats) < self._settings.workers and not self._growth:
            self._growth = asyncio.get_running_loop().call_later(_GROWTH_DELAY_SECONDS, self._grow)
        try:
            await ticket.done
        finally:
            self._queue.discard(owner, ticket)

    def _grow(self) -> None:
        if self._growth:
            self._growth.cancel()
        self._growth = None
        starting = len(self._seats) - self._ready
        for _ in range(min(len(self._queue) - starting, self._settings.workers - len(self._seats))):
            self._seats.append(asyncio.create_task(self._keep_seat(None), context=contextvars.Context()))

    async def _keep_seat(self, process: WorkerProcess | None) -> None:
        # A job is retried here, on a fresh worker, since what killed one worker may have damaged the idle ones too.
        ticket: _Ticket | None = None
        while True:
            worker = await self._start_worker(process, ticket)
            process = None
            self._ready += 1
            if self._ready == len(self._seats):
                self._all_started.set()
            try:
                reason, ticket = await self._use(worker, ticket)
            finally:
                self._ready -= 1
                await worker.stop()
            self._metrics.count("worker_restarts", reason)
            log.info("replacing a worker", extra={"reason": reason})

    async def _start_worker(self, process: WorkerProcess | None, waiting: _Ticket | None) -> Worker:
        failures = 0
        while True:
            try:
                worker = await _started(Worker(process or self._launch()))
            except (StartError, OSError) as error:
                process = None
                failures += 1
                log.error("a worker cannot start", extra={"cause": str(error)})
                if failures >= _START_ATTEMPTS:
                    self._give_up(f"a worker cannot start: {error}", waiting)
                await asyncio.sleep(min(0.02 * 2 ** min(failures, 8), 2))
            else:
                self._start_error = ""
                return worker

    def _give_up(self, message: str, waiting: _Ticket | None) -> None:
        """Jobs fail rather than wait for workers that may never come."""
        self._start_error = message
        self._all_started.set()
        if waiting:
            waiting.fail(common_pb2.ERROR_CODE_WORKER_LOST, message)
        while self._queue and not self._ready:
            self._queue.pop().fail(common_pb2.ERROR_CODE_WORKER_LOST, message)

    async def _use(self, worker: Worker, ticket: _Ticket | None) -> tuple[str, _Ticket | None]:
        """Runs jobs until the worker must be replaced. Returns why, and any job that is to be tried again."""
        busy_seconds = 0.0
        while busy_seconds < WORKING_LIFE_SECONDS:
            while not ticket or ticket.done.done():
                if not await self._wait_for_work(worker):
                    return "lost", None
                ticket = self._queue.pop()
            started = time.monotonic()
            self._busy += 1
            try:
                outcome, reusable = await self._attempt(worker, ticket)
            finally:
                self._busy -= 1
            seconds = time.monotonic() - started
            busy_seconds += seconds
            self._metrics.observe("job_seconds", seconds, outcome)
            if not reusable:
                ticket.context.run(log.warning, "a job ended early", extra={"outcome": outcome, "seconds": seconds})
                return outcome, ticket
            ticket = None
        return "aged", None

    async def _wait_for_work(self, worker: Worker) -> bool:
        """False if the worker died while it was idle."""
        while not self._queue:
            woken: asyncio.Future[None] = asyncio.get_running_loop().create_future()
            self._idle.append(woken)
            loss = asyncio.create_task(worker.wait_for_loss())
            try:
                await asyncio.wait([woken, loss], return_when=asyncio.FIRST_COMPLETED)
            finally:
                if not woken.done():
                    self._idle.remove(woken)
                lost = not await _cancel(loss)
            if lost:
                return False
        return True

    async def _attempt(self, worker: Worker, ticket: _Ticket) -> tuple[str, bool]:
        """Returns the outcome, and whether the worker can take another job."""
        ticket.begin_attempt()
        timeout = self._settings.job_timeout
        deadline = min(ticket.deadline, time.monotonic() + timeout)
        running = asyncio.create_task(worker.run(ticket.job, deadline, ticket.deliver, self._settings.job_output_size))
        try:
            limit = timeout + min(timeout, _TIMEOUT_GRACE_SECONDS)
            await asyncio.wait([running, ticket.done], timeout=limit, return_when=asyncio.FIRST_COMPLETED)
            if ticket.done.cancelled():
                await asyncio.wait([running], timeout=_CANCEL_GRACE_SECONDS)
        finally:
            unfinished = await _cancel(running)
        if unfinished:
            ticket.fail(common_pb2.ERROR_CODE_TIMED_OUT, f"stopped after {timeout:g} s, the limit (--job-timeout)")
            return "cancelled" if ticket.done.cancelled() else "timed_out", False
        error = running.exception()
        if isinstance(error, WorkerLostError):
            if ticket.attempts > 1:
                message = "its worker died twice; it may need more memory than the service has"
                ticket.fail(common_pb2.ERROR_CODE_WORKER_LOST, message)
            return "lost", False
        if not ticket.done.done():
            ticket.done.set_exception(error) if error else ticket.done.set_result(None)
        return ("failed", False) if error else ("done", True)


async def _started(worker: Worker) -> Worker:
    try:
        try:
            async with asyncio.timeout(_START_SECONDS):
                await worker.start()
        except (WorkerLostError, JobError, TimeoutError):
            raise StartError(worker.process.last_words() or "it was killed, or it hung") from None
    except BaseException:
        await worker.stop()
        raise
    return worker


async def _cancel(task: asyncio.Task[Any]) -> bool:
    """Whether the task had to be cancelled. It has ended when this returns."""
    if task.cancel():
        await asyncio.wait([task])
    return task.cancelled()
