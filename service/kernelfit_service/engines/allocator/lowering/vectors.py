"""Moves between vectors and aggregates. With constant indices and whole registers they only rename temps."""

from typing import Final

from kernelfit_service.engines.allocator.lowering.arithmetic import lane
from kernelfit_service.engines.allocator.lowering.builder import Builder
from kernelfit_service.engines.allocator.machine import CONSTANT, Temp
from kernelfit_service.engines.arrays.vectors import TUPLE_SIZES
from kernelfit_service.ir.model import Instruction
from kernelfit_service.ir.types import Type, TypeKind

# A run-time choice among more registers than this is made a few at a time.
MOST_INDEXED: Final = 12


def lower_extract(builder: Builder, source: Instruction) -> list[Temp]:
    vector = source.operands[0]
    index = builder.values[source.operands[1]].integer
    if index is not None:
        # Instructions select a narrow element of a register as they read it.
        return lane(builder, vector, index % builder.values[vector].type.count)
    return pick(builder, source, builder.all_parts(source.operands), builder.dwords(builder.values[source.result].type))


def pick(builder: Builder, source: Instruction, reads: list[Temp], count: int) -> list[Temp]:
    """A relative move, or a chain of selects, over all of `reads`."""
    most = TUPLE_SIZES[-1] + 1 if builder.scalar_unit else MOST_INDEXED
    operation = builder.emit(source, builder.fold(source, reads, most), builder.bank_of(source, reads), count)
    operation.temporaries = count
    if builder.scalar_unit:
        # Indexing needs a tuple, and the larger ones come in few sizes.
        held = len(reads) - 1
        operation.temporaries += next((size for size in TUPLE_SIZES if size >= held), held) - held
    return operation.writes


def lower_insert(builder: Builder, source: Instruction) -> list[Temp]:
    type = builder.values[source.result].type
    result = list(builder.parts(source.operands[0]))
    element = builder.parts(source.operands[1])
    index = builder.values[source.operands[2]].integer
    if index is None:
        chooser = builder.parts(source.operands[2])[0]
        for position in range(len(result)):
            result[position] = _merge(builder, source, [result[position], element[position % len(element)], chooser])
        return result
    index %= type.count
    width = builder.lane_dwords(type)
    if width:
        for position in range(width):
            result[index * width + position] = element[position]
    else:
        position = index * type.scalar.bits // 32
        result[position] = _merge(builder, source, [result[position], element[0]])
    return result


def _merge(builder: Builder, source: Instruction, reads: list[Temp]) -> Temp:
    """One register made from several. Made from one, it is that one."""
    found = CONSTANT
    for temp in reads:
        if temp is not CONSTANT and temp is not found:
            if found is not CONSTANT:
                return builder.emit(source, reads, builder.bank_of(source, reads)).writes[0]
            found = temp
    return found


def lower_shuffle(builder: Builder, source: Instruction) -> list[Temp]:
    return shuffle(builder, source, source.operands, source.immediates)


def shuffle(builder: Builder, source: Instruction, vectors: list[int], mask: list[int]) -> list[Temp]:
    type = builder.values[source.result].type
    count = builder.values[vectors[0]].type.count
    width = builder.lane_dwords(type)
    chosen: list[Temp] = []
    for index in mask:
        if index < 0:
            chosen.extend([CONSTANT] * (width or 1))
        else:
            chosen.extend(lane(builder, vectors[index // count % len(vectors)], index % count))
    if width:
        return chosen
    step = 32 // type.scalar.bits
    return [_merge(builder, source, chosen[first : first + step]) for first in range(0, len(chosen), step)]


def lower_extract_field(builder: Builder, source: Instruction) -> list[Temp]:
    start = _field_start(builder, builder.values[source.operands[0]].type, source.immediates)
    return builder.parts(source.operands[0])[start : start + builder.dwords(builder.values[source.result].type)]


def lower_insert_field(builder: Builder, source: Instruction) -> list[Temp]:
    start = _field_start(builder, builder.values[source.result].type, source.immediates)
    whole, member = builder.parts(source.operands[0]), builder.parts(source.operands[1])
    return whole[:start] + member + whole[start + len(member) :]


def _field_start(builder: Builder, type: Type, path: list[int]) -> int:
    start = 0
    for index in path:
        if type.kind is TypeKind.STRUCT:
            start += sum([builder.dwords(field) for field in type.fields[:index]])
            type = type.fields[index]
        elif type.element is not None:
            type = type.element
            start += index * builder.dwords(type)
    return start
