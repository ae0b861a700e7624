"""Loop strength reduction: each address that moves linearly with a loop gets a register of its own.

That register is set up before the loop and is live all through it, while the index arithmetic inside it dies.
"""

from typing import Final

from kernelfit_service.engines.allocator.lowering.builder import Builder, distinct
from kernelfit_service.engines.allocator.machine import LOCAL_MEMORY, MEMORY, PHI, VECTOR, Operation, Temp
from kernelfit_service.ir.model import Loop
from kernelfit_service.ir.operations import DISJOINT, Op

# Longer index expressions are left alone.
_MOST_STEPS: Final = 24


def reduce_strength(builder: Builder) -> None:
    reduced: dict[int, Operation] = {}
    for block in builder.program.blocks:
        loop = block.block.loop
        if loop is None or loop.irreducible:
            continue
        for operation in block.operations:
            if (operation.kind == MEMORY or operation.kind == LOCAL_MEMORY) and operation.reads:
                address = operation.reads[0]
                if address.bank == VECTOR and address.producer.linear and address.id not in reduced:
                    reduced[address.id] = address.producer
                    _reduce(builder, address.producer, loop)


def _reduce(builder: Builder, address: Operation, loop: Loop) -> None:
    starts = _starting_values(address, loop) if loop.contains(address.block) else None
    if starts is not None:
        here = builder.program.blocks[address.block]
        here.operations = [operation for operation in here.operations if operation is not address]
        address.block = builder.kernel.blocks[loop.header].dominator
        address.reads = distinct(starts)
        address.linear = False
        builder.program.blocks[address.block].operations.append(address)


def _starting_values(address: Operation, loop: Loop) -> list[Temp] | None:
    """What the address is made of when the loop begins; None if it is not linear in the loop's counters."""
    starts: list[Temp] = []
    pending = [address]
    for operation in pending:
        if len(pending) > _MOST_STEPS:
            return None
        if operation.kind == PHI:
            if not _is_counter(operation, loop):
                return None
            starts.extend([temp for temp in operation.reads if temp.producer.block < loop.header])
            continue
        if not operation.linear or (operation.source.op is Op.OR and not operation.source.flags & DISJOINT):
            return None
        for temp in operation.reads:
            if temp.producer.block < loop.header:
                starts.append(temp)
            elif temp.producer not in pending:
                pending.append(temp.producer)
    return starts


def _is_counter(phi: Operation, loop: Loop) -> bool:
    if phi.block != loop.header or len(phi.reads) != 2:
        return False
    step = phi.reads[0 if phi.reads[0].producer.block >= loop.header else 1].producer
    if not step.linear or step.source.op is Op.MUL or step.source.op is Op.SHL:
        return False
    return all(
        [
            t.producer.block < loop.header or t.producer.source is phi.source or t.producer.source is step.source
            for t in step.reads
        ]
    )
