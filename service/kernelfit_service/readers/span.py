"""A run of bytes inside a file, so that nested containers are read in place and never held in memory."""

import io
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from kernelfit_service.errors import InputError, LimitError

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

IN_MEMORY_BYTES = 8 << 20
LARGEST_WHOLE_BYTES = 256 << 20


@dataclass(frozen=True)
class Span:
    """The file stays open for as long as any span of it lives."""

    file: IO[bytes]
    start: int
    size: int

    @classmethod
    def of(cls, content: Path | bytes) -> "Span":
        if isinstance(content, bytes):
            return cls(io.BytesIO(content), 0, len(content))
        size = content.stat().st_size
        return cls.of(content.read_bytes()) if size <= IN_MEMORY_BYTES else cls(content.open("rb"), 0, size)

    def read(self, offset: int = 0, size: int | None = None) -> bytes:
        """Up to `size` bytes; fewer at the end of the span."""
        if offset >= self.size:
            return b""
        self.file.seek(self.start + offset)
        return self.file.read(self.size - offset if size is None else min(size, self.size - offset))

    def whole(self, what: str) -> bytes:
        """For what cannot be streamed."""
        if self.size > LARGEST_WHOLE_BYTES:
            raise LimitError(f"{what} of {self.size:,} bytes is past the limit of {LARGEST_WHOLE_BYTES >> 20} MiB")
        return self.read()

    def part(self, offset: int, size: int, what: str) -> "Span":
        if offset < 0 or size < 0 or offset + size > self.size:
            raise InputError(
                f"truncated or corrupt: {what} should end at byte {offset + size:,}, but there are only {self.size:,}"
            )
        return Span(self.file, self.start + offset, size)

    def rest(self, offset: int) -> "Span":
        return Span(self.file, self.start + offset, max(0, self.size - offset))

    def unpack(self, layout: str, offset: int, what: str) -> tuple[Any, ...]:
        return struct.unpack(layout, self.part(offset, struct.calcsize(layout), what).read())

    def stream(self) -> IO[bytes]:
        """A seekable file of just these bytes, with a position of its own."""
        return io.BytesIO(self.read()) if self.size <= IN_MEMORY_BYTES else io.BufferedReader(_Window(self))


class _Window(io.RawIOBase):
    def __init__(self, span: Span) -> None:
        self._span = span
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = max(0, offset + (0, self._position, self._span.size)[whence])
        return self._position

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        data = self._span.read(self._position, len(view))
        view[: len(data)] = data
        self._position += len(data)
        return len(data)
