"""Turns one job into its reports: from the cache, from an identical job in flight, or from a worker.

A job may yield follow-up jobs, which are resolved in the same way. Every job is cached with all that it led to, so
an unchanged module costs one look-up, and an edited one recompiles only the kernels that changed.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from kernelfit.v1 import common_pb2
from kernelfit.v1.common_pb2 import Error
from kernelfit.v1.report_pb2 import Report
from kernelfit_service.errors import describe_fault
from kernelfit_service.server.admission import Window
from kernelfit_service.server.cache.entries import Recording, replay
from kernelfit_service.server.cache.keys import Keys
from kernelfit_service.server.cache.store import Store
from kernelfit_service.server.calls import CallError
from kernelfit_service.server.flights import Flight, Flights
from kernelfit_service.server.workers.worker import JobError, Sink
from kernelfit_service.v1.job_pb2 import Job, JobOutput

log = logging.getLogger(__name__)

Emit = Callable[[JobOutput], Awaitable[None]]
_MAX_DEPTH = 8
_NEVER_CACHED = (
    common_pb2.ERROR_CODE_TOOL_MISSING,
    common_pb2.ERROR_CODE_TIMED_OUT,
    common_pb2.ERROR_CODE_WORKER_LOST,
    common_pb2.ERROR_CODE_INTERNAL,
)


@dataclass(frozen=True)
class Work:
    key: str
    job: Job
    # Puts the content into `job`, on a cache miss. What it returns must live as long as the job runs.
    load: Callable[[], Awaitable[object]] | None = None
    depth: int = 0


class Resolver:
    """Serves one call."""

    def __init__(
        self,
        keys: Keys,
        cache: Store,
        flights: Flights,
        run: Callable[[Job, Sink], Awaitable[None]],
        new_window: Callable[[], Window],
    ) -> None:
        self._keys = keys
        self._cache = cache
        self._flights = flights
        self._run = run
        # A job holds its place while its follow-ups run, so in one window they could wait for each other for ever.
        self._windows: defaultdict[int, Window] = defaultdict(new_window)

    async def resolve(self, work: Work, emit: Emit) -> None:
        """Emits every report and rewritten module. If the job fails, the reports that it still owed carry the error."""
        owed = {_identity(report): report for report in work.job.owed}
        try:
            if (entry := await self._cache.get(work.key)) is not None:
                for output in replay(entry):
                    await emit(output)
                return
            flight = self._flights.find(work.key) or await self._start(work)
            with self._flights.follow(work.key, flight):
                await self._record(work, flight, owed, emit)
        except CallError:
            raise
        except Exception as exception:
            error = _as_error(exception)
            for report in owed.values() if work.job.owed else [Report()]:
                output = JobOutput(report=report, transient=True)
                output.report.error.CopyFrom(error)
                await emit(output)
            # Even if nothing was owed, the job that led to this one must not be cached.
            await emit(JobOutput(transient=True))

    async def _start(self, work: Work) -> Flight:
        # Only a job that has its content may be shared, or one caller's slow upload would hold up the others.
        held = [await work.load()] if work.load else []

        async def run(sink: Sink) -> None:
            await self._run(work.job, sink)
            held.clear()

        return self._flights.find(work.key) or self._flights.start(work.key, run)

    async def _record(self, work: Work, flight: Flight, owed: dict[object, Report], emit: Emit) -> None:
        recording = Recording()

        async def record_and_emit(output: JobOutput) -> None:
            recording.add(output)
            if output.HasField("report"):
                owed.pop(_identity(output.report), None)
            await emit(output)

        failure = None
        async with asyncio.TaskGroup() as follow_ups:
            try:
                async for output in flight.outputs():
                    output.transient |= output.report.error.code in _NEVER_CACHED
                    flight.transient |= output.transient
                    if output.HasField("follow_up"):
                        await self._spawn(follow_ups, output.follow_up, work.depth + 1, record_and_emit)
                        output = JobOutput(transient=output.transient)
                    await record_and_emit(output)
            except Exception as exception:
                # The follow-ups that have started still finish.
                failure = exception
        if failure:
            raise failure
        if self._cache and (entry := recording.finish()) is not None:
            await self._cache.put(work.key, entry)

    async def _spawn(self, group: asyncio.TaskGroup, job: Job, depth: int, emit: Emit) -> None:
        if any(blob.path for blob in (job.input, job.source, *job.attachments)) or depth > _MAX_DEPTH:
            raise JobError(Error(code=common_pb2.ERROR_CODE_INTERNAL, message="a worker asked for a forbidden job"))
        vacate = await self._windows[depth].enter(job.ByteSize())
        work = Work(self._keys.of_job(job), job, depth=depth)
        group.create_task(self.resolve(work, emit)).add_done_callback(vacate)


def _identity(report: Report) -> object:
    return report.member, report.kernel, report.occurrence, report.target


def _as_error(exception: Exception) -> Error:
    if isinstance(exception, JobError):
        error = exception.error
    else:
        error = Error(code=common_pb2.ERROR_CODE_INTERNAL, message=describe_fault(exception))
    if error.code == common_pb2.ERROR_CODE_INTERNAL:
        log.error("a job failed", extra={"fault": error.message})
    return error
