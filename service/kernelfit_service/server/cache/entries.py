"""A cache entry: every report and rewritten module that one job led to, as compressed frames."""

import gzip
import io
from collections.abc import Iterator

from kernelfit_service.server.cache.store import MAX_ENTRY_BYTES
from kernelfit_service.server.frames import Kind, frame, read_frame
from kernelfit_service.v1.job_pb2 import JobOutput


class Recording:
    def __init__(self) -> None:
        self._buffer = io.BytesIO()
        self._file = gzip.GzipFile(fileobj=self._buffer, mode="wb", compresslevel=1, mtime=0)
        self._usable = True

    def add(self, output: JobOutput) -> None:
        if output.transient or self._buffer.tell() > MAX_ENTRY_BYTES:
            self._usable = False
        if self._usable and output.WhichOneof("output"):
            self._file.write(frame(Kind.OUTPUT, output.SerializeToString()))

    def finish(self) -> bytes | None:
        """The entry, unless it is too large or another run could give a better result."""
        self._file.close()
        return self._buffer.getvalue() if self._usable and self._buffer.tell() <= MAX_ENTRY_BYTES else None


def replay(entry: bytes) -> Iterator[JobOutput]:
    with gzip.GzipFile(fileobj=io.BytesIO(entry)) as file:
        while stored := read_frame(file):
            yield JobOutput.FromString(stored[1])
