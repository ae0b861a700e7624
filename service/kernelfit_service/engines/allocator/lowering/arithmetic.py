"""Arithmetic, comparisons and conversions, one lane at a time."""

from typing import Final

from kernelfit_service.engines.allocator.lowering.builder import SIGN, SUM, Builder, distinct
from kernelfit_service.engines.allocator.machine import (
    ALU,
    CONSTANT,
    DOUBLE_ALU,
    FUSED_ALU,
    NO_TEMPS,
    SCALAR,
    SLOW_ALU,
    VECTOR,
    Temp,
)
from kernelfit_service.ir.model import Instruction
from kernelfit_service.ir.operations import APPROXIMATE, Op
from kernelfit_service.ir.types import Type, TypeKind

_REGISTER_BITS: Final = 128
# Registers that an expansion holds beside its operands, for each 32 bits of width.
_FLOAT_DIVISION: Final = 4  # the scaled operands, the reciprocal and the running error
_INTEGER_DIVISION: Final = 3  # the reciprocal, the quotient and the remainder
_WIDE_DIVISION: Final = 5  # the same in 64 bits, with the partial products
_LONG_DIVISION: Final = 11  # Mesa divides 64-bit integers bit by bit, unrolled


def lower_arithmetic(builder: Builder, source: Instruction) -> list[Temp]:
    op = source.op
    type = builder.values[source.result].type
    if type.bits == 32 and type.element is None:
        return _word(builder, source, type)
    if type.scalar.kind is TypeKind.INTEGER and type.scalar.bits > 32 and not _is_bitwise(op):
        return _wide_integers(builder, source, type)
    if _is_bitwise(op) and not builder.traits.vector_alu:
        return _bitwise(builder, source, type)
    return lanewise(builder, source, _needs_vector_unit(builder, source, type), _temporaries(builder, source))


def _word(builder: Builder, source: Instruction, type: Type) -> list[Temp]:
    """The common case: one 32-bit result."""
    op = source.op
    if op is Op.FNEG:
        return builder.parts(source.operands[0])
    reads = builder.all_parts(source.operands)
    bank = VECTOR if _needs_vector_unit(builder, source, type) else builder.bank_of(source, reads)
    operation = builder.emit(source, reads, bank)
    if op is Op.ADD or op is Op.SUB or op is Op.SHL or op is Op.MUL or op is Op.OR:
        operation.linear = True
        if op is Op.ADD and len(operation.reads) == 2:
            builder.remember(sum_key(reads[0], reads[1]), operation.writes)
    elif bank == VECTOR:
        operation.temporaries = _temporaries(builder, source)
        if operation.temporaries:
            operation.kind = SLOW_ALU
    return operation.writes


def sum_key(left: Temp, right: Temp) -> tuple[int, int, int]:
    return (SUM, min(left.id, right.id), max(left.id, right.id))


def _is_bitwise(op: Op) -> bool:
    return op is Op.AND or op is Op.OR or op is Op.XOR or op is Op.SELECT


def _needs_vector_unit(builder: Builder, source: Instruction, type: Type) -> bool:
    op = source.op
    if op is Op.FDIV or op is Op.FREM:
        return True
    if op is Op.CONVERT or op is Op.FADD or op is Op.FSUB or op is Op.FMUL:
        return not builder.traits.scalar_float or type.scalar.bits > 32
    return False


def _temporaries(builder: Builder, source: Instruction) -> int:
    op = source.op
    if op is Op.FDIV or op is Op.FREM:
        return 1 if source.flags & APPROXIMATE or not builder.scalar_unit else _FLOAT_DIVISION
    if op is Op.SDIV or op is Op.UDIV or op is Op.SREM or op is Op.UREM:
        if builder.values[source.operands[1]].integer is not None:
            return 1
        wide = builder.values[source.result].type.scalar.bits > 32
        return _INTEGER_DIVISION if not wide else _WIDE_DIVISION if builder.scalar_unit else _LONG_DIVISION
    return 0


def lane(builder: Builder, value: int, index: int) -> list[Temp]:
    """The temps that hold one element of a vector. A scalar is every element."""
    parts = builder.parts(value)
    type = builder.values[value].type
    if type.kind is not TypeKind.VECTOR:
        return parts
    width = builder.lane_dwords(type)
    if width:
        return parts[index * width : (index + 1) * width]
    start = index * type.scalar.bits // 32
    return parts[start : start + 1]


def lanewise(builder: Builder, source: Instruction, vector_unit: bool, temporaries: int) -> list[Temp]:
    """One operation for each register's worth of the result."""
    type = builder.values[source.result].type
    if source.op is Op.FNEG:
        return builder.parts(source.operands[0])
    width = builder.lane_dwords(type) if type.kind is TypeKind.VECTOR else builder.dwords(type)
    lanes = type.count if type.kind is TypeKind.VECTOR else 1
    step = 1 if width else 32 // type.scalar.bits
    if builder.traits.vector_alu and lanes > 1:
        return _whole_registers(builder, source, type, temporaries)
    is_mask = type.scalar.bits == 1 and builder.scalar_unit
    result: list[Temp] = []
    for first in range(0, lanes, step):
        reads: list[Temp] = []
        pairs: list[list[Temp]] = []
        for operand in source.operands:
            for index in range(first, min(first + step, lanes)):
                parts = lane(builder, operand, index)
                if len(parts) == 2 and builder.scalar_unit and builder.values[operand].type.scalar.bits == 64:
                    pairs.append(builder.gather(source, parts))
                else:
                    reads.extend(parts)
        bank = VECTOR if vector_unit else builder.bank_of(source, reads + [t for pair in pairs for t in pair])
        operation = builder.emit_with_tuples(source, reads, pairs, SCALAR if is_mask else bank, width or 1)
        if temporaries and bank == VECTOR:
            operation.temporaries = temporaries * (width or 1)
            operation.kind = SLOW_ALU
        elif bank == VECTOR and type.scalar.kind is TypeKind.FLOAT and source.op is not Op.SELECT:
            operation.kind = DOUBLE_ALU if width == 2 else FUSED_ALU if is_fused(source) else ALU
        result.extend(operation.writes)
    return result


def _whole_registers(builder: Builder, source: Instruction, type: Type, temporaries: int) -> list[Temp]:
    """Each operand is swizzled out of one four-component register."""
    widest = max([builder.values[value].type.scalar.bits for value in (source.result, *source.operands)])
    step = max(_REGISTER_BITS // max(widest, 32 if widest == 1 else 8), 1)
    width = builder.lane_dwords(type)
    result: list[Temp] = []
    for first in range(0, type.count, step):
        lanes = range(first, min(first + step, type.count))
        operands = [
            distinct([temp for index in lanes for temp in lane(builder, operand, index)]) for operand in source.operands
        ]
        count = len(lanes) * width or -(-lanes.stop * type.scalar.bits // 32) - len(result)
        if count:
            operation = builder.emit_with_tuples(source, [], operands, VECTOR, count)
            operation.temporaries = temporaries
            result.extend(operation.writes)
    return result


def is_fused(source: Instruction) -> bool:
    return source.name == "fmuladd" or source.name == "fma"


def _bitwise(builder: Builder, source: Instruction, type: Type) -> list[Temp]:
    """Each register on its own, but a lane mask is one value."""
    if type.scalar.bits < 32 or type.kind is TypeKind.STRUCT or type.kind is TypeKind.ARRAY:
        return lanewise(builder, source, False, 0)
    left, right = builder.parts(source.operands[-2]), builder.parts(source.operands[-1])
    width = builder.lane_dwords(type)
    result: list[Temp] = []
    for index in range(len(left)):
        reads = [left[index], right[index]]
        if source.op is Op.SELECT:
            reads.extend(lane(builder, source.operands[0], index // width))
        elif width == 2 and (known := _half_of_constant(builder, source, index, reads[0])) is not None:
            result.append(known)
            continue
        result.append(builder.emit(source, reads, builder.bank_of(source, reads)).writes[0])
    return result


def _half_of_constant(builder: Builder, source: Instruction, index: int, other: Temp) -> Temp | None:
    """The result, where this half of a 64-bit constant operand decides it with no instruction."""
    constant = builder.values[source.operands[1]].integer
    if constant is None:
        return None
    half = (constant >> 32 * (index % 2)) & 0xFFFFFFFF
    if source.op is Op.AND:
        return CONSTANT if half == 0 else other if half == 0xFFFFFFFF else None
    return other if half == 0 else None


def _wide_integers(builder: Builder, source: Instruction, type: Type) -> list[Temp]:
    """Where the low half does not depend on the high ones it is computed alone, so that truncation frees the rest."""
    op = source.op
    carries_up = op is Op.ADD or op is Op.SUB or op is Op.MUL or op is Op.SHL
    if type.bits != 64 or type.element is not None or op is Op.CONVERT:
        return lanewise(builder, source, _needs_vector_unit(builder, source, type), _temporaries(builder, source))
    left, right = builder.parts(source.operands[0]), builder.parts(source.operands[1])
    amount = builder.values[source.operands[1]].integer
    if amount == 32 and op is Op.SHL:
        return [CONSTANT, left[0]]
    if amount == 32 and op is Op.LSHR:
        return [left[1], CONSTANT]
    if not carries_up:
        return lanewise(builder, source, False, _temporaries(builder, source))
    bank = builder.bank_of(source, left + right)
    low = builder.emit(source, [left[0], right[0]], bank)
    # The carry ties the halves of a sum together.
    high = builder.emit(
        source, [left[1], right[1], *low.writes] if op is Op.ADD or op is Op.SUB else left + right, bank
    )
    low.linear = high.linear = True
    return low.writes + high.writes


def lower_cast(builder: Builder, source: Instruction) -> list[Temp]:
    op = source.op
    operand = source.operands[0]
    parts = builder.parts(operand)
    before, after = builder.values[operand].type, builder.values[source.result].type
    count = builder.dwords(after)
    if op is Op.BITCAST or op is Op.POINTER_CAST:
        if len(parts) == count:
            return parts
        if op is Op.POINTER_CAST and after.element is None:
            return (parts + [CONSTANT] * count)[:count]
        return _repack(builder, source, parts, count)
    width = builder.lane_dwords(after)
    if before.scalar.bits == 1 or after.scalar.bits == 1 or not width or not builder.lane_dwords(before):
        return lanewise(builder, source, False, 0)
    result: list[Temp] = []
    for index in range(after.count):
        low = lane(builder, operand, index)
        if op is Op.TRUNC:
            result.extend(low[:width])
            continue
        if before.scalar.bits < 32:
            low = builder.emit(source, list(low), builder.bank_of(source, low)).writes
        high = NO_TEMPS
        if width > len(low):
            high = [CONSTANT] if op is Op.ZEXT else builder.linear(source, (SIGN, low[-1].id, 0), [low[-1]], 1)
        result.extend(low + high * (width - len(low)))
    return result


def _repack(builder: Builder, source: Instruction, parts: list[Temp], count: int) -> list[Temp]:
    """A cast between a packed layout and one with a register for each narrow element."""
    result: list[Temp] = []
    for index in range(count):
        start = index * len(parts) // count
        reads = parts[start : max((index + 1) * len(parts) // count, start + 1)]
        result.extend(builder.emit(source, reads, builder.bank_of(source, reads)).writes)
    return result
