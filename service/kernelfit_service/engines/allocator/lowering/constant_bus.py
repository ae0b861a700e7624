"""A vector instruction reads only one or two SGPRs or literals. The rest are copied to VGPRs.

LLVM shares those copies and hoists them out of loops, so they hold registers for long.
"""

from typing import Final

from kernelfit_service.engines.allocator.lowering.builder import Builder, distinct
from kernelfit_service.engines.allocator.machine import CONSTANT, SCALAR, SLOW_ALU, VECTOR, Operation, Temp
from kernelfit_service.ir.model import Value, ValueKind
from kernelfit_service.ir.operations import Op

# Constants that an operand field encodes by itself.
_INLINE_REALS: Final = (0.0, 0.5, 1.0, 2.0, 4.0)
_LOWEST_INLINE: Final = -16
_HIGHEST_INLINE: Final = 64


def limit_scalar_operands(builder: Builder) -> None:
    for block in builder.program.blocks:
        builder.block = block
        operations = block.operations
        block.operations = []
        for operation in operations:
            if operation.kind <= SLOW_ALU and operation.writes and operation.writes[0].bank == VECTOR:
                _legalise(builder, operation)
            block.operations.append(operation)


def _legalise(builder: Builder, operation: Operation) -> None:
    source = operation.source
    scalars = 0
    carries = False
    for temp in operation.reads:
        if temp.bank == SCALAR:
            scalars += 1
        elif temp.producer.source is source:
            carries = source.op is Op.ADD or source.op is Op.SUB
    room = builder.traits.constant_bus
    if source.op is Op.ADDRESS:
        # The high half of a pointer is added with a carry, which takes a slot.
        if scalars == 2 and room == 1 and len(operation.writes) == 2:
            _copy(builder, operation, [temp for temp in operation.reads if temp.bank == SCALAR][1:])
        return
    if (len(source.operands) < 3 and not scalars and not carries) or operation.tuples or len(operation.writes) > 1:
        return
    movable = [temp for temp in operation.reads if temp.bank == SCALAR and not _is_mask(builder, temp)]
    if carries or len(movable) < scalars:
        room -= 1
    for operand in dict.fromkeys(source.operands):
        if _is_literal(builder.values[operand], carries):
            if room <= len(movable):
                operation.reads = [*operation.reads, builder.shared_copy(source, CONSTANT, operand, VECTOR)]
                continue
            room -= 1
            if builder.traits.constant_bus == 1 and len(source.operands) >= 3:
                # Before gfx10 an instruction with three operands has no literal field.
                operation.reads = [*operation.reads, builder.shared_copy(source, CONSTANT, operand, SCALAR)]
    if len(movable) > room:
        _copy(builder, operation, movable[room:])


def _copy(builder: Builder, operation: Operation, moved: list[Temp]) -> None:
    reads = [builder.shared_copy(operation.source, t, -1, VECTOR) if t in moved else t for t in operation.reads]
    operation.reads = distinct(reads)


def _is_mask(builder: Builder, temp: Temp) -> bool:
    return temp.value >= 0 and builder.values[temp.value].type.scalar.bits == 1


def _is_literal(value: Value, high_half: bool) -> bool:
    if value.kind is not ValueKind.CONSTANT:
        return False
    if value.integer is not None:
        return not _LOWEST_INLINE <= value.integer >> 32 * high_half <= _HIGHEST_INLINE
    return value.real is not None and abs(value.real) not in _INLINE_REALS
