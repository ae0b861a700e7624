"""Finds the fat binary in a Windows executable, library or object. Source: Microsoft's "PE Format"."""

from kernelfit_service.readers.binaries import magic
from kernelfit_service.readers.span import Span

_SECTION_BYTES = 40
_SYMBOL_BYTES = 18
_NAME = b".hip_fatbin\0"


def fat_binary(span: Span) -> Span | None:
    """Two bytes are a weak sign of the format, so a file whose headers do not add up is simply not one."""
    header = 0
    if span.read(0, 2) == magic.WINDOWS_IMAGE:
        header = int.from_bytes(span.read(0x3C, 4), "little") + 4
        if span.read(header - 4, 4) != b"PE\0\0":
            return None
    if span.size < header + 20:
        return None
    count, symbols, symbol_count, optional_size = span.unpack("<2xH4xIIH", header, "the COFF header")
    table = span.rest(header + 20 + optional_size)
    long_names = span.rest(symbols + _SYMBOL_BYTES * symbol_count)
    for index in range(min(count, table.size // _SECTION_BYTES)):
        name, size, offset = table.unpack("<8s8xII", index * _SECTION_BYTES, "a COFF section header")
        # Images cut the name to eight letters; objects keep it in a table.
        reference = name.rstrip(b"\0").removeprefix(b"/")
        if name == _NAME[:8] or (reference.isdigit() and long_names.read(int(reference), len(_NAME)) == _NAME):
            return span.part(offset, size, "the fat binary")
    return None
