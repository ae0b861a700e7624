"""Finds the headers that an OpenCL C source includes, since the service may not read the caller's files."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

OPENCL_SUFFIXES = (".cl", ".clc", ".ocl", ".opencl")

_LARGEST_SOURCE = 64 << 20
_PROBE_BYTES = 1024
_KERNEL = re.compile(rb"kernel\s+(?:void\b|__attribute__)")
_INCLUDE = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t]*#[ \t]*(?:include|embed)\b[ \t]*([^\r\n]+)", re.MULTILINE)
_SPELLED_OUT = re.compile(r'"([^"]+)"|<([^>]+)>')
_WORD = re.compile(r"[\w.+-]+")


def find_headers(source: Path, directory: Path, include_directories: Sequence[Path]) -> dict[str, Path]:
    """The files that `source` may include, named as if it and every include directory were one directory.

    Conditions are not evaluated, and a header that is not found is left for the compiler to report.
    The result is empty for anything but OpenCL C.
    """
    text = _read_opencl(source)
    headers: dict[str, Path] = {}
    pending = [(text, directory, "")] if text else []
    while pending:
        text, real_directory, virtual_directory = pending.pop()
        for spelling, quoted in _includes(text):
            places = [(real_directory, virtual_directory)] if quoted else []
            places += [(place, "") for place in (*include_directories, directory)]
            for real, virtual in places:
                if not (path := real / spelling).is_file():
                    continue
                name = posixpath.normpath(posixpath.join(virtual, spelling))
                if name not in headers:
                    headers[name] = path
                    pending.append((path.read_bytes(), path.parent, posixpath.dirname(name)))
                elif not path.samefile(headers[name]):
                    raise ValueError(f"two different headers are included as {name}: {headers[name]} and {path}")
                break
    return headers


def _read_opencl(source: Path) -> bytes:
    with source.open("rb", buffering=0) as file:
        if b"\0" in file.read(_PROBE_BYTES) or source.stat().st_size > _LARGEST_SOURCE:
            return b""
    text = source.read_bytes()
    return text if source.suffix.lower() in OPENCL_SUFFIXES or _KERNEL.search(text) else b""


def _includes(text: bytes) -> Iterator[tuple[str, bool]]:
    """Each included path, and whether it is looked for beside its includer first."""
    for match in _INCLUDE.finditer(text):
        operand = match[1].decode(errors="replace")
        if spelled := _SPELLED_OUT.match(operand):
            spelling = (spelled[1] or spelled[2]).replace("\\", "/")
            if not posixpath.isabs(spelling):
                yield spelling, bool(spelled[1])
        else:
            # A macro builds the path, as in `#include STRING(DIRECTORY/common.h)`.
            yield from ((word, True) for word in _WORD.findall(operand) if "." in word)
