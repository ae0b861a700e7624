"""Loop strength reduction: an address that moves linearly with a loop gets a register of its own.

That register is set up before the loop and is live all through it, while the index arithmetic inside it dies.
Addresses that differ only by something uniform are reached from one such register.
"""

from typing import Final

from kernelfit_service.engines.allocator.lowering.builder import Builder, distinct
from kernelfit_service.engines.allocator.machine import LOCAL_MEMORY, MEMORY, PHI, VECTOR, Operation, Temp
from kernelfit_service.ir.model import Loop
from kernelfit_service.ir.operations import DISJOINT, NO_SIGNED_WRAP, NO_UNSIGNED_WRAP, Op

# Longer index expressions are left alone.
_MOST_STEPS: Final = 24


def reduce_strength(builder: Builder) -> None:
    seen: set[Operation] = set()
    pointers: dict[tuple[int, ...], Operation] = {}
    moved: list[Operation] = []
    for block in builder.program.blocks:
        loop = block.block.loop
        if loop is None or loop.irreducible:
            continue
        for operation in block.operations:
            if (operation.kind == MEMORY or operation.kind == LOCAL_MEMORY) and operation.reads:
                address = operation.reads[0].producer
                if address.linear and address.writes[0].bank == VECTOR and address not in seen:
                    seen.add(address)
                    if _reduce(builder, address, loop, pointers):
                        moved.append(address)
    for index in {address.block for address in moved}:
        block = builder.program.blocks[index]
        block.operations = [operation for operation in block.operations if not (operation.pinned and operation.linear)]
    for address in moved:
        loop = builder.kernel.blocks[address.block].loop
        assert loop is not None
        address.block = builder.kernel.blocks[loop.header].dominator
        address.pinned = False
        builder.program.blocks[address.block].operations.append(address)


def _reduce(builder: Builder, address: Operation, loop: Loop, pointers: dict[tuple[int, ...], Operation]) -> bool:
    """Rewrites what the address reads. Returns whether it is now to be computed before the loop."""
    starts = _starting_values(builder, address, loop) if builder.kernel.blocks[address.block].loop is loop else None
    if starts is None:
        return False
    lanes = sorted({temp.id for temp in starts if temp.bank == VECTOR})
    pointer = pointers.setdefault((loop.header, _root(builder, address), *lanes), address)
    if pointer is address:
        address.pinned = True
        address.reads = distinct(starts)
    else:
        address.reads = list(pointer.writes)
    return pointer is address


def _root(builder: Builder, address: Operation) -> int:
    source = address.source
    while True:
        pointer = source.operands[0]
        maker = builder.values[pointer].instruction
        if maker is None or maker.op is not Op.ADDRESS:
            return pointer
        source = maker


def _starting_values(builder: Builder, address: Operation, loop: Loop) -> list[Temp] | None:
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
        elif not operation.linear or _may_wrap(builder, operation, len(address.writes) > 1):
            return None
        else:
            for temp in operation.reads:
                if temp.producer.block < loop.header:
                    starts.append(temp)
                elif temp.producer not in pending:
                    pending.append(temp.producer)
    return starts


def _may_wrap(builder: Builder, operation: Operation, extended: bool) -> bool:
    source = operation.source
    if source.op is Op.OR:
        return not source.flags & DISJOINT
    narrow = source.result >= 0 and builder.values[source.result].type.bits == 32
    return extended and narrow and not source.flags & (NO_SIGNED_WRAP | NO_UNSIGNED_WRAP)


def _is_counter(phi: Operation, loop: Loop) -> bool:
    if phi.block != loop.header or len(phi.reads) != 2:
        return False
    step = phi.reads[0 if phi.reads[0].producer.block >= loop.header else 1].producer
    if not step.linear or step.source.op is Op.MUL or step.source.op is Op.SHL:
        return False
    inside = [temp.producer.source for temp in step.reads if temp.producer.block >= loop.header]
    return all(source is phi.source or source is step.source for source in inside)
