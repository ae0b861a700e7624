"""The members of static archives and of ZIP files, which wheels are."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from kernelfit_service.errors import InputError
from kernelfit_service.readers.binaries import magic
from kernelfit_service.readers.binaries.compression import CHUNK_BYTES, Allowance
from kernelfit_service.readers.span import Span

_LONGEST_NAME = 4096


def read_static_archive(span: Span) -> Iterator[tuple[str, Span]]:
    """Reads GNU, BSD and Windows archives."""
    long_names = span.part(0, 0, "")
    offset = len(magic.STATIC_ARCHIVE)
    while offset < span.size:
        name, size, mark = span.unpack("16s32x10s2s", offset, "the header of an archive member")
        if mark != b"`\n" or not size.strip().isdigit():
            raise InputError(f"corrupt: there is no archive member at byte {offset:,}")
        name = name.rstrip()
        content = span.part(offset + 60, int(size), f"archive member {name.decode(errors='replace')!r}")
        offset += 60 + content.size + content.size % 2
        if name == b"//":
            long_names = content
        elif name.startswith(b"#1/") and name[3:].isdigit():
            length = int(name[3:])
            yield _decode(content.read(0, min(length, _LONGEST_NAME))), content.rest(length)
        elif name.startswith(b"/") and name[1:].isdigit():
            yield _decode(long_names.read(int(name[1:]), _LONGEST_NAME)), content
        elif not name.startswith(b"/"):
            yield _decode(name), content


def _decode(name: bytes) -> str:
    return name.partition(b"\0")[0].partition(b"\n")[0].removesuffix(b"/").decode(errors="replace")


class Zip:
    def __init__(self, span: Span, allowance: Allowance) -> None:
        self._allowance = allowance
        with _zip_errors():
            self._file = zipfile.ZipFile(span.stream())
        self.members = {info.filename: info for info in self._file.infolist() if info.file_size}

    def head(self, name: str, size: int) -> bytes:
        # zipfile expands the other methods without any bound on memory.
        if self.members[name].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError("the member is compressed by another method than Deflate")
        with _zip_errors(), self._file.open(name) as member:
            return member.read(size)

    def extract(self, name: str) -> Span:
        with _zip_errors(), self._file.open(name) as member:
            chunks = iter(lambda: member.read(CHUNK_BYTES), b"")
            return self._allowance.spool(chunks, self.members[name].file_size, "the member")


@contextmanager
def _zip_errors() -> Iterator[None]:
    try:
        yield
    # RuntimeError is how zipfile refuses encryption and unknown methods.
    except (zipfile.BadZipFile, zlib.error, EOFError, OverflowError, ValueError, RuntimeError) as error:
        raise InputError(f"truncated, corrupt or encrypted ZIP data: {error!s:.200}") from error
