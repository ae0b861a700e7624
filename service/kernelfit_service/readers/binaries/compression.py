"""Decompresses to temporary files, within limits."""

import tempfile
import zlib
from collections.abc import Iterable, Iterator

from kernelfit_service.errors import InputError, LimitError
from kernelfit_service.readers.span import IN_MEMORY_BYTES, Span

LARGEST_PIECE_BYTES = 2 << 30
# All the pieces of one input together may reach this many bytes, plus this multiple of the input's size.
FREE_BYTES = 256 << 20
LARGEST_RATIO = 1000

CHUNK_BYTES = 1 << 20
_ZLIB_STEP_BYTES = 1 << 14
# Zstandard has no bound on the output of one call. This much input gives at most 32 MiB.
_ZSTD_STEP_BYTES = 1 << 10


class Allowance:
    """How much more one input may expand."""

    def __init__(self, input_size: int) -> None:
        self._total = self._left = FREE_BYTES + LARGEST_RATIO * input_size

    def spool(self, chunks: Iterable[bytes], size: int, what: str) -> Span:
        """Stores decompressed data, whose header has promised `size` bytes."""
        if size > LARGEST_PIECE_BYTES:
            raise LimitError(f"{what} expands to {size:,} bytes, past the limit of {LARGEST_PIECE_BYTES >> 30} GiB")
        if size > self._left:
            raise LimitError(f"{what} takes the input past its decompression limit of {self._total:,} bytes")
        self._left -= size
        file = tempfile.SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115 - closed with its last span
        try:
            for chunk in chunks:
                file.write(chunk)
                if file.tell() > size:
                    break
            file.flush()
        except OSError as error:
            raise LimitError(f"the service has no room to expand {what} to {size:,} bytes: {error.strerror}") from error
        if file.tell() != size:
            raise InputError(f"truncated or corrupt: {what} does not expand to the {size:,} bytes that it states")
        return Span(file, 0, size)


class Frame:
    """One zlib or Zstandard stream at the start of a span. Once it has been read, `size` is its compressed length."""

    def __init__(self, span: Span) -> None:
        self._span = span
        self.size = 0

    def zlib(self) -> Iterator[bytes]:
        decoder = zlib.decompressobj()
        try:
            while not decoder.eof:
                yield decoder.decompress(decoder.unconsumed_tail or self._next(_ZLIB_STEP_BYTES), CHUNK_BYTES)
        except zlib.error as error:
            raise InputError(f"corrupt: a compressed offload bundle cannot be expanded ({error})") from error
        self.size -= len(decoder.unused_data)

    def zstd(self) -> Iterator[bytes]:
        import zstandard

        decoder = zstandard.ZstdDecompressor().decompressobj()
        try:
            while not decoder.eof:
                yield decoder.decompress(self._next(_ZSTD_STEP_BYTES))
        except zstandard.ZstdError as error:
            raise InputError(f"corrupt: a compressed offload bundle cannot be expanded ({error})") from error
        self.size -= len(decoder.unused_data)

    def _next(self, size: int) -> bytes:
        data = self._span.read(self.size, size)
        if not data:
            raise InputError("truncated: a compressed offload bundle ends early")
        self.size += len(data)
        return data
