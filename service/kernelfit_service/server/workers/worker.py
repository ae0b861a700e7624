"""The front's end of one worker. All that a worker sends is untrusted: frames of bounded size, and never a pickle."""

import asyncio
import contextlib
import os
from collections.abc import Callable, Iterator

from kernelfit.v1.common_pb2 import ERROR_CODE_LIMIT_EXCEEDED, Error
from kernelfit_service.server.frames import DEADLINE, HEADER, Kind, frame
from kernelfit_service.server.workers.launch import WorkerProcess
from kernelfit_service.v1.job_pb2 import Job

MAX_FRAME_BYTES = 512 << 20
Sink = Callable[[bytes], None]


class JobError(Exception):
    """A job ended before it had given all its outputs. Such an end is never cached."""

    def __init__(self, error: Error) -> None:
        super().__init__(error.message)
        self.error = error


class WorkerLostError(Exception):
    """The worker died, or broke the protocol."""


class Worker:
    def __init__(self, process: WorkerProcess) -> None:
        self.process = process
        self._writer: asyncio.StreamWriter | None = None

    async def start(self) -> None:
        """Returns once the worker has loaded its code and confined itself."""
        self._reader, self._writer = await asyncio.open_connection(sock=self.process.channel, limit=1 << 20)
        if (await self._receive(0))[0] != Kind.READY:
            raise WorkerLostError

    async def wait_for_loss(self) -> None:
        """An idle worker says nothing, so this returns only if it dies."""
        with contextlib.suppress(OSError):
            await self._reader.read(1)

    async def run(self, job: Job | None, deadline: float, sink: Sink, max_output_bytes: int) -> None:
        """Passes each serialized JobOutput to `sink`. With no job, the one output is the worker's capabilities."""
        assert self._writer
        with self._linked_inputs(job or Job()) as linked:
            self._writer.write(
                frame(Kind.JOB if job else Kind.DESCRIBE, DEADLINE.pack(deadline) + linked.SerializeToString())
            )
            while (received := await self._receive(max_output_bytes))[0] == Kind.OUTPUT:
                max_output_bytes -= HEADER.size + len(received[1])
                sink(received[1])
        if received[0] == Kind.FAILED:
            raise JobError(Error.FromString(received[1]))
        if received[0] != Kind.DONE:
            raise WorkerLostError

    async def stop(self) -> None:
        self.process.kill()
        if self._writer:
            self._writer.transport.abort()
        else:
            self.process.channel.close()
        await asyncio.to_thread(self.process.reap)

    async def _receive(self, max_bytes: int) -> tuple[int, bytes]:
        try:
            kind, length = HEADER.unpack(await self._reader.readexactly(HEADER.size))
            if length > min(max_bytes, MAX_FRAME_BYTES):
                message = "the results are larger than the service allows (--job-output-size)"
                raise JobError(Error(code=ERROR_CODE_LIMIT_EXCEEDED, message=message))
            return kind, await self._reader.readexactly(length)
        except (asyncio.IncompleteReadError, OSError) as error:
            raise WorkerLostError from error

    @contextlib.contextmanager
    def _linked_inputs(self, job: Job) -> Iterator[Job]:
        """The worker cannot read the spool, which holds other callers' files, so it gets links to its own."""
        if not any(blob.path for blob in (job.input, *job.attachments)):
            yield job
            return
        linked = Job()
        linked.CopyFrom(job)
        with contextlib.ExitStack() as links:
            for index, blob in enumerate(blob for blob in (linked.input, *linked.attachments) if blob.path):
                link = self.process.inputs / str(index)
                os.link(blob.path, link)
                links.callback(link.unlink)
                blob.path = str(link)
            yield linked
