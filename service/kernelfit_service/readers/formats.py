"""Recognises an input's format by its content, and gives what it holds.

The readers of binaries and statistics are imported on first use, which spares a run on one IR file their start-up.
"""

import functools
import io
import itertools
import json
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO

from kernelfit_service.errors import InputError, NoKernelsError
from kernelfit_service.readers import text_kinds, triton
from kernelfit_service.readers.binaries import magic
from kernelfit_service.readers.items import Failure, Item, Module, Recorded, Request, Source
from kernelfit_service.readers.listings import Listings, read_assembly, split_text_bundle
from kernelfit_service.readers.name_hint import is_opencl_name
from kernelfit_service.readers.span import Span
from kernelfit_service.readers.target_ids import is_amdgpu, target_in

FORMATS = (
    *("llvm-ir", "llvm-bitcode", "opencl-c", "amdgpu-assembly", "amdgpu-code-object", "offload-bundle"),
    *("elf", "coff", "static-archive", "wheel", "triton-cache", "llvm-remarks", "radeonsi", "r600", "radv"),
    *("fossilize-csv", "panfrost", "rga-csv", "malioc", "csv", "json"),
)

_HEAD_CHARACTERS = 1 << 20
_PROBE_BYTES = 4096
_MOST_STRAY_NULS = 4
_LARGEST_OPENCL_BYTES = 32 << 20
# Formats that a user may well try, and what to do instead.
_ELSEWHERE = {
    b"\x1f\x8b": "it is compressed with gzip; expand it, or pipe it in through zcat",
    b"\x28\xb5\x2f\xfd": "it is compressed with Zstandard; expand it first",
    b"\xfd7zXZ": "it is compressed with xz; expand it first",
    b"!<thin>": "it is a thin archive, which only names its objects; analyse those",
    b"\x03\x02\x23\x07": "it is SPIR-V, which kernelfit does not read",
}


def read(name: str, content: Path | bytes, attachments: Mapping[str, Path | bytes], request: Request) -> Iterator[Item]:
    """Raises only if nothing at all can be read: `NoKernelsError` if that is because the input is something else."""
    span = Span.of(content)
    items = _read(name, span, request)
    if "json" in (beside := {key.rpartition(".")[2]: value for key, value in attachments.items()}):
        items = _with_triton_files(items, beside["json"], beside.get("amdgcn"))
    modules: Counter[tuple[str, str]] = Counter()
    found = False
    for item in items:
        found = True
        if isinstance(item, Module):
            # Objects that were linked with -r keep a module each, and their kernels may share names.
            modules[item.member, item.target] += 1
            if (repeat := modules[item.member, item.target]) > 1:
                item.member += f"#{repeat}"
        yield item
    if not found:
        raise NoKernelsError(f"no GPU kernel found: {_why_nothing(span)}")


def _read(name: str, span: Span, request: Request) -> Iterator[Item]:
    start = span.read(0, _PROBE_BYTES)
    if start.startswith(magic.BITCODE):
        yield Module(span.whole("bitcode"))
        return
    # A text, too, can begin with a magic number of two letters.
    if start.startswith(magic.STATIC_ARCHIVE) or (start.startswith(magic.CONTAINERS) and b"\0" in start):
        from kernelfit_service.readers.binaries.containers import Containers

        yield from Containers(span.size, request).read(span)
        return
    head = _open_text(span).read(_HEAD_CHARACTERS)
    if head.count("\0", 0, _PROBE_BYTES) > _MOST_STRAY_NULS:
        return
    if text_kinds.TEXT_BUNDLE.match(head):
        yield from _read_text_bundle(_all_text(span, "a bundle"))
    elif text_kinds.is_llvm_ir(head):
        yield Module(_all_text(span, "LLVM IR").encode())
    elif _is_opencl(span, head):
        yield Source(_all_text(span, "OpenCL C").encode())
    elif text_kinds.is_assembly(head) and text_kinds.begins_as_assembly(head):
        yield from read_assembly(_all_text(span, "assembly"), request.targets)
    else:
        yield from _read_other_text(name, span, head, request)


def _is_opencl(span: Span, head: str) -> bool:
    plausible = span.size <= _LARGEST_OPENCL_BYTES and text_kinds.begins_as_c(head)
    return plausible and text_kinds.defines_kernel(_all_text(span, "OpenCL C"))


def _read_other_text(name: str, span: Span, head: str, request: Request) -> Iterator[Item]:
    from kernelfit_service.readers.statistics.log import read_statistics

    found = False
    for item in read_statistics(name, _open_text(span), head, request):
        found = True
        yield item
    if found:
        return
    if text_kinds.is_assembly(head):
        yield from read_assembly(_all_text(span, "assembly"), request.targets)
    elif is_opencl_name(name) and ("kernel" in head.lower() or "include" in head):
        # Macros or headers may define its kernels, so only a compiler can tell.
        yield Source(_all_text(span, "OpenCL C").encode())


def _read_text_bundle(text: str) -> Iterator[Item]:
    for identifier, part in split_text_bundle(text):
        if not is_amdgpu(identifier):
            continue
        try:
            if text_kinds.is_llvm_ir(part):
                yield Module(part.encode(), embedded=True, target=target_in(identifier))
            elif text_kinds.is_assembly(part):
                yield from read_assembly(part, ())
        except InputError as error:
            yield Failure(error, target=target_in(identifier))


def _with_triton_files(items: Iterator[Item], metadata: Path | bytes, assembly: Path | bytes | None) -> Iterator[Item]:
    """A binary's assembly spares it the disassembler, and tells spills from other scratch accesses."""
    first = next(items, None)
    if isinstance(first, Source):
        # The JSON is something that the source includes.
        yield first
        return
    joined = triton.join(
        itertools.chain([first] if first else [], items), Span.of(metadata).read(0, triton.LARGEST_JSON_BYTES)
    )
    for item in joined:
        if isinstance(item, Recorded) and assembly:
            item.assembly = functools.partial(_attached_assembly, assembly, item.figures.kernel)
        yield item
    if not first:
        raise InputError("Triton's JSON describes a kernel, but this file is empty or holds none")


def _attached_assembly(content: Path | bytes, kernel: str) -> str:
    return Listings(_all_text(Span.of(content), "assembly"), {kernel}).of(kernel)


def _open_text(span: Span) -> IO[str]:
    """Any line ending reads as a newline. The encoding is UTF-8, or the UTF-16 that PowerShell redirects to."""
    return io.TextIOWrapper(span.stream(), json.detect_encoding(span.read(0, 4)), errors="replace")


def _all_text(span: Span, what: str) -> str:
    return _open_text(Span.of(span.whole(what))).read()


def _why_nothing(span: Span) -> str:
    from kernelfit_service.readers.statistics.tables import find_header

    head = span.read(0, 1 << 16)
    if not head.strip():
        return "the file is empty"
    if triton.is_metadata(head):
        return "it is Triton's JSON, which has no register counts, and no AMD binary is beside it"
    if b'"ORIGIN_' in head:
        return "it is a kernelfit report, which `kernelfit diff` and `kernelfit check` read"
    if text_kinds.is_assembly(head.decode(errors="replace")):
        return "it is AMDGPU assembly that defines none, or is cut short"
    if find_header(head.decode("utf-8-sig", "replace").strip()):
        return "it is a table with a header and no rows"
    if b"__global__" in head and b"\0" not in head:
        return "HIP source is not compiled; give its object file, or IR from `--offload-device-only -emit-llvm -S`"
    if head.startswith(magic.CONTAINERS):
        return "it is a binary with no AMDGPU code object or offload bundle that holds a kernel"
    unknown = "it is not LLVM IR, OpenCL C, or AMDGPU assembly or a binary, and has no statistics in a known format"
    return next((reason for start, reason in _ELSEWHERE.items() if head.startswith(start)), unknown)
