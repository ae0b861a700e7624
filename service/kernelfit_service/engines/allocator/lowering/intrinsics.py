"""Intrinsics, OpenCL built-ins and calls."""

from typing import Final

from kernelfit_service.engines.allocator.lowering.arithmetic import is_fused, lanewise
from kernelfit_service.engines.allocator.lowering.builder import Builder
from kernelfit_service.engines.allocator.lowering.memory import Memory, spaces_of
from kernelfit_service.engines.allocator.lowering.vectors import MOST_INDEXED, shuffle
from kernelfit_service.engines.allocator.machine import (
    ACCUMULATION,
    ALL_SPACES,
    ALU,
    CALL,
    CONSTANT,
    FUSED_ALU,
    GLOBAL_SPACE,
    LOCAL_MEMORY,
    MEMORY,
    NO_TEMPS,
    SCALAR,
    SCALAR_MEMORY,
    SLOW_ALU,
    VECTOR,
    Operation,
    Temp,
)
from kernelfit_service.ir.model import Instruction
from kernelfit_service.ir.operations import APPROXIMATE, CONVERGENT, READS_MEMORY, UNIFORM, WRITES_MEMORY
from kernelfit_service.ir.types import Space, Type, TypeKind

# Registers that a correctly rounded library function holds beside its operands, by the work that it does.
_REFINEMENT: Final = 2  # a hardware estimate, then a correction
_POLYNOMIAL: Final = 5  # range reduction and a series
_EXTENDED_POLYNOMIAL: Final = 9  # the same in head-and-tail arithmetic
_LARGE_ANGLE: Final = 13  # Payne-Hanek reduction, with seven words of 2/pi
_TEMPORARIES: Final[dict[str, int]] = {
    **dict.fromkeys(("sqrt", "round", "hypot", "length", "distance", "normalize", "smoothstep"), _REFINEMENT),
    **dict.fromkeys(("exp", "exp2", "exp10", "expm1", "log", "log2", "log10", "log1p", "cbrt"), _POLYNOMIAL),
    **dict.fromkeys(("asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "erf", "fmod"), _POLYNOMIAL),
    **dict.fromkeys(("pow", "powr", "pown", "rootn", "erfc", "lgamma", "tgamma", "remainder"), _EXTENDED_POLYNOMIAL),
    **dict.fromkeys(("sin", "cos", "tan", "sincos"), _LARGE_ANGLE),
}
# Further arguments go on the stack.
_MOST_ARGUMENTS: Final = 31
_SCALAR_INTEGER: Final = frozenset(("smin", "smax", "umin", "umax", "abs", "ctlz", "cttz", "ctpop", "bitreverse"))
_SCALAR_FLOAT: Final = frozenset(("fma", "fmuladd", "minnum", "maxnum", "floor", "ceil", "trunc", "rint"))
_MATRIX: Final = ("amdgcn.mfma", "amdgcn.smfmac", "amdgcn.wmma", "amdgcn.swmmac")
_WHOLE_VECTOR: Final = ("cross", "normalize", "fast_normalize", "shuffle", "amdgcn.")


def lower_intrinsic(builder: Builder, memory: Memory, source: Instruction) -> list[Temp]:
    name = source.name
    if source.flags & (READS_MEMORY | WRITES_MEMORY | CONVERGENT | UNIFORM) or source.result < 0:
        return _opaque(builder, memory, source)
    type = builder.values[source.result].type
    if name == "fabs" and builder.scalar_unit:
        return builder.parts(source.operands[0])
    if not builder.scalar_unit and not source.operands:
        return [CONSTANT] * builder.dwords(type)
    vector_unit = bool(source.operands) and not _has_scalar_form(builder, name, type)
    temporaries = _temporaries(builder, source)
    if type.bits == 32 and type.kind is not TypeKind.VECTOR and type.kind is not TypeKind.STRUCT:
        reads = builder.all_parts(source.operands)
        operation = builder.emit(source, reads, VECTOR if vector_unit else builder.bank_of(source, reads))
        if temporaries:
            operation.temporaries, operation.kind = temporaries, SLOW_ALU
        elif is_fused(source) and operation.kind == ALU:
            operation.kind = FUSED_ALU
        return operation.writes
    if name.startswith("shuffle") and (mask := _constant_mask(builder, source.operands[-1])):
        return shuffle(builder, source, source.operands[:-1], mask)
    if type.kind is TypeKind.STRUCT or (type.kind is TypeKind.VECTOR and name.startswith(_WHOLE_VECTOR)):
        return _opaque(builder, memory, source)
    if type.kind is not TypeKind.VECTOR and _reads_vector(builder, source):
        return _opaque(builder, memory, source)
    return lanewise(builder, source, vector_unit, temporaries)


def _has_scalar_form(builder: Builder, name: str, type: Type) -> bool:
    if type.scalar.kind is TypeKind.FLOAT:
        return builder.traits.scalar_float and type.scalar.bits <= 32 and name in _SCALAR_FLOAT
    # A wide funnel shift expands to plain shifts, but a narrow one is a vector instruction.
    wide_funnel = type.scalar.bits > 32 and (name == "fshl" or name == "fshr")
    return name in _SCALAR_INTEGER or wide_funnel or type.scalar.kind is TypeKind.POINTER


def _temporaries(builder: Builder, source: Instruction) -> int:
    temporaries = _TEMPORARIES.get(source.name, 0)
    if temporaries and builder.scalar_unit:
        # On AMD the library is linked in as IR; what is left maps to one instruction and its fix-ups.
        return 0 if source.flags & APPROXIMATE else _REFINEMENT
    return temporaries


def _reads_vector(builder: Builder, source: Instruction) -> bool:
    return any(builder.values[operand].type.kind is TypeKind.VECTOR for operand in source.operands)


def _constant_mask(builder: Builder, mask: int) -> list[int]:
    value = builder.values[mask]
    if value.integer is not None:
        return [value.integer] * value.type.count
    return [builder.values[element].integer or 0 for element in value.elements]


def _opaque(builder: Builder, memory: Memory, source: Instruction) -> list[Temp]:
    """One instruction that takes each operand, and gives its result, in a tuple."""
    count = builder.dwords(builder.values[source.result].type) if source.result >= 0 else 0
    name = source.name
    matrix = name.startswith(_MATRIX)
    bank = _result_bank(builder, source, matrix)
    tuples: list[list[Temp]] = []
    for operand in source.operands:
        parts = builder.parts(operand)
        type = builder.values[operand].type
        if matrix and type is builder.values[source.result].type:
            tuples.append(builder.gather(source, parts, bank))
        elif type.kind is TypeKind.VECTOR and (matrix or type.scalar.kind is TypeKind.FLOAT):
            tuples.append(builder.gather(source, parts, VECTOR))
        else:
            tuples.append(builder.gather(source, parts))
    reads = NO_TEMPS
    if not builder.scalar_unit and sum([len(group) for group in tuples]) > MOST_INDEXED:
        # A built-in on long vectors is split.
        reads, tuples = builder.fold(source, [temp for group in tuples for temp in group], MOST_INDEXED), []
    operation = builder.emit_with_tuples(source, reads, tuples, bank, count)
    operation.temporaries = _temporaries(builder, source)
    operation.pinned = bool(source.flags & CONVERGENT)
    _classify(memory, source, operation, matrix)
    return operation.writes


def _result_bank(builder: Builder, source: Instruction, matrix: bool) -> int:
    if matrix and builder.traits.accumulators:
        return ACCUMULATION
    if not builder.scalar_unit or source.result < 0:
        return VECTOR
    result = builder.values[source.result]
    if source.flags & UNIFORM or result.type.bits == 1:
        return SCALAR
    if source.name.startswith(("amdgcn.s.", "amdgcn.make.buffer")) or not source.operands:
        return builder.bank_of(source, builder.all_parts(source.operands))
    return VECTOR


def _classify(memory: Memory, source: Instruction, operation: Operation, matrix: bool) -> None:
    name = source.name
    if matrix:
        operation.kind = SLOW_ALU
    elif name.startswith("amdgcn.ds."):
        operation.kind = LOCAL_MEMORY
    elif name.startswith("amdgcn.s.buffer"):
        operation.kind = SCALAR_MEMORY
    elif source.flags & READS_MEMORY or "image" in name:
        operation.kind = MEMORY
    if source.flags & (READS_MEMORY | WRITES_MEMORY):
        resource = source.space is Space.NONE and ("image" in name or "buffer" in name)
        spaces = GLOBAL_SPACE if resource else spaces_of(source.space)
        memory.order(operation, spaces, bool(source.flags & WRITES_MEMORY))


def lower_call(builder: Builder, memory: Memory, source: Instruction, callee_registers: int) -> list[Temp]:
    """Arguments and results pass in vector registers. What lives across the call stays clear of the callee's."""
    count = builder.dwords(builder.values[source.result].type) if source.result >= 0 else 0
    operation = builder.emit(
        source, builder.fold(source, builder.all_parts(source.operands), _MOST_ARGUMENTS), VECTOR, count
    )
    operation.kind = CALL
    operation.temporaries = max(callee_registers - len([t for t in operation.reads if t.bank == VECTOR]), 0)
    memory.order(operation, ALL_SPACES, True)
    return operation.writes
