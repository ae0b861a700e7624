"""AMDGPU code objects, versions 3 to 6. Source: LLVM's AMDGPUUsage.rst, "Code Object Metadata", "Kernel Descriptor".

The metadata has the counts that a kernel uses, and its descriptor those that the hardware allocates.
"""

import functools
from collections.abc import Iterator, Sequence
from typing import Any

import msgpack

from kernelfit_service.errors import InputError
from kernelfit_service.readers import triton
from kernelfit_service.readers.binaries.disassembly import Disassembly
from kernelfit_service.readers.binaries.elf import Elf, Section, Symbol
from kernelfit_service.readers.binaries.processors import target_of
from kernelfit_service.readers.figures import Figures
from kernelfit_service.readers.items import Disassembler, Failure, Recorded
from kernelfit_service.readers.metadata import kernel_figures, target_of_isa_name
from kernelfit_service.readers.span import Span
from kernelfit_service.targets import GcnTarget, find_target

_HSA = 64
_OTHER_SYSTEMS = {65: "AMD's PAL", 66: "Mesa"}
_METADATA_NOTE = (b"AMDGPU", 32)
_DESCRIPTOR_BYTES = 64
_LARGEST_STRINGS_BYTES = 1 << 16


def read_code_object(elf: Elf, disassemble: Disassembler | None) -> Iterator[Recorded | Failure]:
    version = elf.abi_version + 2
    if elf.os_abi != _HSA:
        system = _OTHER_SYSTEMS.get(elf.os_abi, "no runtime")
        raise InputError(f"this AMDGPU object was built for {system} and has no kernel metadata; analyse its assembly")
    if version < 3:
        raise InputError("this is a version 2 code object; versions 3 and later can be read")
    sections = elf.sections()
    if not sections:
        raise InputError("this code object has no section table")
    entries, isa_name = _metadata(elf, sections)
    if not entries:
        return
    target = _target(elf.flags, version, isa_name)
    symbols = _symbols(elf, sections, entries)
    code = {entry[".name"]: symbols[entry[".name"]] for entry in entries if entry[".name"] in symbols}
    disassembly = Disassembly(elf, code, disassemble) if disassemble else None
    comments, debug_strings = _strings(elf, sections, ".comment"), _strings(elf, sections, ".debug_str")
    compiler = next((comment for comment in comments if "clang version" in comment), "").partition(" (")[0]
    for entry in entries:
        name = entry[".name"]
        try:
            figures = kernel_figures(entry, target)
            if entry[".symbol"] not in symbols:
                raise InputError("corrupt: the code object has this kernel's metadata, but not its descriptor")
            descriptor = elf.at(symbols[entry[".symbol"]], _DESCRIPTOR_BYTES, "the kernel descriptor")
            _apply_descriptor(figures, target, descriptor)
        except InputError as error:
            yield Failure(error, kernel=name, target=target.id)
            continue
        figures.compiler = compiler
        if triton.PRODUCER in debug_strings:
            triton.mark_unjoined(figures)
        if name in code and 0 < code[name].size < min(elf.span.size, 1 << 32):
            figures.resources.code_bytes = code[name].size
        assembly = functools.partial(disassembly.of, name) if disassembly and name in code else None
        yield Recorded(figures, assembly=assembly)


def _metadata(elf: Elf, sections: Sequence[Section]) -> tuple[list[dict[str, Any]], object]:
    """The kernels of every metadata note, since a link of several objects keeps each one's; and the ISA name."""
    entries: list[dict[str, Any]] = []
    isa_name = None
    for section in sections:
        for owner, kind, content in elf.notes(section) if section.kind == "SHT_NOTE" else ():
            if (owner, kind) != _METADATA_NOTE:
                continue
            try:
                document = msgpack.unpackb(content)
                entries += document["amdhsa.kernels"]
                isa_name = document.get("amdhsa.target")
            except (ValueError, TypeError, KeyError, msgpack.UnpackException) as error:
                raise InputError(f"corrupt: the code object's metadata cannot be read ({error!r:.80})") from error
    for entry in entries:
        if not isinstance(entry, dict) or not all(isinstance(entry.get(key), str) for key in (".name", ".symbol")):
            raise InputError("corrupt: a kernel in the code object's metadata has no name or symbol")
    return entries, isa_name


def _target(flags: int, version: int, isa_name: object) -> GcnTarget:
    """The loader goes by the header. Only the metadata can name a processor that is new."""
    if named := target_of(flags, version):
        target = find_target(named)
    elif isinstance(isa_name, str):
        target = target_of_isa_name(isa_name)
    else:
        raise InputError(f"the code object is for an unknown processor, number {flags & 0xFF:#x}")
    if not isinstance(target, GcnTarget):
        raise InputError(f"corrupt: a code object cannot be for {target.id}")
    return target


def _symbols(elf: Elf, sections: Sequence[Section], entries: Sequence[dict[str, Any]]) -> dict[str, Symbol]:
    wanted = {entry[key] for entry in entries for key in (".name", ".symbol")}
    symbols: dict[str, Symbol] = {}
    # The dynamic table is far smaller, and survives stripping.
    for kind in ("SHT_DYNSYM", "SHT_SYMTAB"):
        table = next((section for section in sections if section.kind == kind), None)
        if table and len(symbols) < len(wanted):
            symbols = elf.symbols(table, wanted) | symbols
    return symbols


def _strings(elf: Elf, sections: Sequence[Section], name: str) -> list[str]:
    section = elf.find(sections, name)
    return elf.content(section).read(0, _LARGEST_STRINGS_BYTES).decode(errors="replace").split("\0") if section else []


def _apply_descriptor(figures: Figures, target: GcnTarget, descriptor: Span) -> None:
    lds, scratch, rsrc1, properties = descriptor.unpack("<II40xI4xH", 0, "the kernel descriptor")
    resources = figures.resources
    wave32 = target.generation >= 10 and properties >> 10 & 1
    resources.wave_size = 32 if wave32 else 64
    # The unit of the field is not always the allocation granule: gfx11 counts in eights and allocates in 24s.
    if target.max_vector_registers > 256:
        unit = 16 if wave32 else 8
    else:
        unit = 8 if wave32 or target.unified_vector_file else 4
    resources.allocated_vector_registers = ((rsrc1 & 0x3F) + 1) * unit
    if target.generation < 10:
        resources.allocated_scalar_registers = ((rsrc1 >> 6 & 0xF) + 1) * 8
    if target.has_wgp:
        figures.cu_mode = not rsrc1 >> 29 & 1
    # Hand-written metadata can be out of date. The runtime sizes a dispatch from the descriptor.
    for field, value in (("lds_bytes", lds), ("scratch_bytes_per_lane", scratch)):
        if (stated := getattr(resources, field)) != value:
            figures.warnings.append(f"The metadata gives {field} as {stated}, but the descriptor's {value} is used.")
        setattr(resources, field, value)
