"""Clang's containers of device code. Sources: ClangOffloadBundler.rst, OffloadBundle.cpp and OffloadBinary.h."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass

from kernelfit_service.errors import InputError, LimitError
from kernelfit_service.readers.binaries import magic
from kernelfit_service.readers.binaries.compression import CHUNK_BYTES, Allowance, Frame
from kernelfit_service.readers.span import Span

MOST_ENTRIES = 4096

_ANY_MAGIC = re.compile(
    b"|".join((magic.PLAIN_BUNDLE, magic.COMPRESSED_BUNDLE + rb"[\x01-\x0f]\0", magic.OFFLOAD_PACKAGE))
)
_MOST_DAMAGED = 32
_LONGEST_ID = 4096
# After the magic, version and method: the compressed size (not in version 1), the expanded size and a hash.
_COMPRESSED_HEADERS = {1: ("<I8s", 20), 2: ("<II8s", 24), 3: ("<QQ8s", 32)}


@dataclass(frozen=True)
class Entry:
    # Such as "hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-".
    identifier: str
    content: Span


def read_entries(span: Span, allowance: Allowance) -> Iterator[Entry | InputError | LimitError]:
    """The entries of every bundle in a section: the linker lays one after another, with zeros between.

    A damaged bundle gives an error in place of its entries, and the search for the next one goes on.
    """
    offset, damaged = _next_bundle(span, 0), 0
    while offset < span.size:
        try:
            entries, size = _read_bundle(span.rest(offset), allowance)
        except (InputError, LimitError) as error:
            yield type(error)(f"the offload bundle at byte {offset:,}: {error}")
            entries, size, damaged = [], 1, damaged + 1
        if damaged > _MOST_DAMAGED:
            yield LimitError(f"more than {_MOST_DAMAGED} offload bundles are damaged; the rest were not read")
            return
        yield from entries
        offset = _next_bundle(span, offset + size)


def _next_bundle(span: Span, offset: int) -> int:
    # The usual gap is under one page. The window grows, so that each byte is searched about once.
    window = 1 << 13
    while offset < span.size:
        data = span.read(offset, window + len(magic.PLAIN_BUNDLE))
        if data != bytes(len(data)) and (match := _ANY_MAGIC.search(data)):
            return offset + match.start()
        offset += window
        window = min(2 * window, CHUNK_BYTES)
    return span.size


def _read_bundle(span: Span, allowance: Allowance) -> tuple[list[Entry], int]:
    """The entries of the bundle at the start of the span, and its length."""
    head = span.read(0, 4)
    if head == magic.OFFLOAD_PACKAGE:
        return _read_package(span)
    if head != magic.COMPRESSED_BUNDLE:
        return _read_plain(span)
    expanded, size = _expand(span, allowance)
    if expanded.read(0, len(magic.PLAIN_BUNDLE)) != magic.PLAIN_BUNDLE:
        raise InputError("corrupt: the compressed data is not an offload bundle")
    return _read_plain(expanded)[0], size


def _read_plain(span: Span) -> tuple[list[Entry], int]:
    (count,) = span.unpack("<Q", len(magic.PLAIN_BUNDLE), "its header")
    _check_count(count)
    entries = []
    position = end = len(magic.PLAIN_BUNDLE) + 8
    for _ in range(count):
        offset, size, length = span.unpack("<QQQ", position, "its table of entries")
        identifier = span.part(position + 24, length, "an entry's name").read(0, _LONGEST_ID).decode(errors="replace")
        entries.append(Entry(identifier, span.part(offset, size, f"entry {identifier[:100]!r}")))
        position += 24 + length
        end = max(end, position, offset + size)
    if sum(entry.content.size for entry in entries) > end:
        raise InputError("corrupt: its entries overlap")
    return entries, end


def _expand(span: Span, allowance: Allowance) -> tuple[Span, int]:
    version, method = span.unpack("<HH", 4, "its header")
    if version not in _COMPRESSED_HEADERS or method > 1:
        raise InputError(f"compression format {version}, method {method}, is newer than those known (formats 1 to 3)")
    layout, header_size = _COMPRESSED_HEADERS[version]
    *_, size, checksum = span.unpack(layout, 8, "its header")
    frame = Frame(span.rest(header_size))
    digest = hashlib.md5(usedforsecurity=False)

    def chunks() -> Iterator[bytes]:
        for chunk in frame.zstd() if method else frame.zlib():
            digest.update(chunk)
            yield chunk

    expanded = allowance.spool(chunks(), size, "its content")
    # LLVM's Zstandard frames have no checksum of their own, and one wrong bit could be a register count.
    if digest.digest()[:8] != checksum:
        raise InputError("corrupt: its content does not match its hash")
    return expanded, header_size + frame.size


def _read_package(span: Span) -> tuple[list[Entry], int]:
    """The container of the new offload driver, which OpenMP uses too: one image, and strings that describe it."""
    version, size, entry_offset = span.unpack("<IQQ", 4, "its header")
    if version != 1:
        raise InputError(f"offload binary version {version} is newer than those known (1)")
    package = span.part(0, size, "its content")
    strings_offset, count, image_offset, image_size = package.unpack("<8xQQQQ", entry_offset, "its entry")
    _check_count(count)
    strings = {}
    for index in range(count):
        offsets = package.unpack("<QQ", strings_offset + 16 * index, "its table of strings")
        key, value = (package.read(at, _LONGEST_ID).partition(b"\0")[0].decode(errors="replace") for at in offsets)
        strings[key] = value
    identifier = f"{strings.get('triple', '')}--{strings.get('arch', '')}"
    return [Entry(identifier, package.part(image_offset, image_size, "its image"))], size


def _check_count(count: int) -> None:
    if count > MOST_ENTRIES:
        raise LimitError(f"it states {count:,} entries, past the limit of {MOST_ENTRIES:,}")
