"""Why LLVM 22's AMDGPUPromoteAlloca pass would refuse a variable, whatever its budgets."""

from __future__ import annotations

from kernelfit_service.engines.arrays.uses import Access, Region, pointer_sources
from kernelfit_service.ir.model import Instruction, Kernel
from kernelfit_service.ir.operations import IN_BOUNDS, ORDERED, Op
from kernelfit_service.ir.types import Type, TypeKind
from kernelfit_service.names import demangled


def pinned_reason(region: Region) -> str:
    """What keeps it in memory under any compiler; empty if nothing does."""
    if region.volatile:
        return "it is volatile, so every access must go to memory"
    if not region.is_static:
        return "it is allocated at run time"
    if not region.escapes:
        return ""
    escape = region.escapes[0]
    where = f" at line {escape.location.line}" if escape.location is not None and escape.location.line else ""
    if escape.op is Op.CALL:
        callee = (demangled(escape.name) or escape.name) if escape.name else "a function pointer"
        return f"its address is passed to {callee}{where}, which is not inlined"
    if escape.op is Op.STORE:
        return f"its address is stored to memory{where}"
    if pointer_sources(escape):
        return f"one pointer{where} may refer to it or to other memory"
    return f"its address is used as a value{where}"


def innermost(type: Type) -> Type:
    """The element of an array, over all its dimensions."""
    while type.kind is TypeKind.ARRAY and type.element is not None:
        type = type.element
    return type


def register_refusal(region: Region, most_dwords: int) -> str:
    """Empty if LLVM can turn the variable, which is not pinned, into one vector."""
    type = region.variables[0].type
    scalar = innermost(type).scalar
    if scalar.kind is TypeKind.STRUCT:
        return "LLVM does not promote structs or unions to registers"
    if type.size > 4 * most_dwords:
        return f"its {(type.size + 3) // 4:,} dwords are past LLVM's limit of {most_dwords} for one array in registers"
    if type.size < 2 * scalar.size or scalar.bits != 8 * scalar.size:
        return "LLVM's back end promotes only arrays of two or more whole elements, and the optimiser left this"
    for pointer in region.pointers:
        if pointer.op is Op.PHI or pointer.op is Op.SELECT:
            return "a pointer to it is chosen by a condition or carried round a loop, which LLVM does not promote"
        if pointer.op is not Op.ADDRESS and pointer.op is not Op.ALLOCATE:
            return "its address is cast to another address space, which LLVM does not promote"
    if region.comparisons:
        return "pointers into it are compared, which LLVM does not promote"
    indices: dict[int, set[int]] = {}
    for pointer in region.pointers:
        inherited = indices[pointer.operands[0]] if pointer.op is Op.ADDRESS else set()
        indices[pointer.result] = inherited | set(pointer.operands[1:])
        if len(indices[pointer.result]) > 1:
            return "one address has two run-time indices, which LLVM does not promote"
        if pointer.offset % scalar.size or any(scale % scalar.size for scale in pointer.immediates):
            return "it is addressed in parts of an element, which LLVM does not promote"
    for access in region.accesses:
        refusal = _access_refusal(region, access, scalar, indices)
        if refusal:
            return f"{refusal}, which LLVM does not promote"
    return ""


def _access_refusal(region: Region, access: Access, scalar: Type, indices: dict[int, set[int]]) -> str:
    instruction = access.instruction
    is_whole = region.function.values[access.pointer].variable is not None and instruction.size == region.size
    if instruction.op is Op.ATOMIC or instruction.flags & ORDERED:
        return "it is accessed atomically"
    if instruction.op is Op.SET_MEMORY:
        return "" if is_whole else "a memset fills only part of it"
    if instruction.op is Op.COPY_MEMORY:
        if any(side not in indices for side in instruction.operands[:2]):
            return "a memcpy copies it to or from other memory"
        is_fixed = instruction.size and not instruction.size % scalar.size and not indices[access.pointer]
        return "" if is_fixed else "a memcpy within it has a run-time length or offset"
    type = region.function.values[instruction.operands[1] if access.writes else instruction.result].type
    if type.kind is TypeKind.STRUCT or type.kind is TypeKind.ARRAY:
        return "it is loaded or stored as an aggregate"
    fits = not type.bits % scalar.bits if type.kind is TypeKind.VECTOR else type.bits == scalar.bits
    return "" if fits or is_whole else f"it is accessed as {type.text}, not as its element type"


def suits_lds(region: Region) -> bool:
    """Whether LLVM can give each work-item a copy in LDS."""
    if len(region.variables) > 1 or region.function.stage != "kernel":
        return False
    for pointer in region.pointers:
        if pointer.op is Op.PHI or pointer.op is Op.SELECT:
            if len(pointer_sources(pointer)) > 2 or not _is_based_on_allocation(
                region.function, pointer_sources(pointer)
            ):
                return False
        elif pointer.op is not Op.ALLOCATE and not pointer.flags & IN_BOUNDS:
            return False
    return all(_is_based_on_allocation(region.function, each.operands) for each in region.comparisons)


def _is_based_on_allocation(function: Kernel, pointers: list[int]) -> bool:
    for pointer in pointers:
        source: Instruction | None = function.values[pointer].instruction
        while source is not None and source.op is Op.ADDRESS:
            source = function.values[source.operands[0]].instruction
        if source is None or source.op is not Op.ALLOCATE:
            return False
    return True
