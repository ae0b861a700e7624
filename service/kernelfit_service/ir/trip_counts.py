"""Trip counts of loops that step a counter from a known start to a constant limit."""

from typing import Final

from kernelfit_service.ir.model import Block, Instruction, Kernel, Loop, Value
from kernelfit_service.ir.operations import DISJOINT, Op

_NEGATED: Final = {"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "gt": "le", "le": "gt"}
_MIRRORED: Final = {"eq": "eq", "ne": "ne", "lt": "gt", "gt": "lt", "le": "ge", "ge": "le"}


def count_trips(kernel: Kernel) -> None:
    for block in kernel.blocks:
        loop = block.loop
        if loop is None or loop.irreducible or len(loop.latches) != 1:
            continue
        if block.dominates(kernel.blocks[loop.latches[0]]):
            trips = _trips_until_exit(kernel, loop, block)
            if trips is not None and (loop.trip_count is None or trips < loop.trip_count):
                loop.trip_count = trips


def _trips_until_exit(kernel: Kernel, loop: Loop, block: Block) -> int | None:
    branch = block.instructions[-1]
    if branch.op is not Op.BRANCH or loop.contains(branch.blocks[0]) == loop.contains(branch.blocks[1]):
        return None
    stays_if = loop.contains(branch.blocks[0])
    test = kernel.values[branch.operands[0]].instruction
    if test is not None and test.op is Op.PHI and test.block == loop.header and len(test.operands) == 2:
        # What LLVM makes of a loop of two trips: the condition is one constant at first, and the other next time.
        return 2 if kernel.values[_from_latch(test, loop, True)].integer == int(not stays_if) else None
    if test is None or test.op is not Op.ICMP:
        return None
    relation = test.name[-2:] if stays_if else _NEGATED[test.name[-2:]]
    counter, limit = kernel.values[test.operands[0]], kernel.values[test.operands[1]]
    if limit.integer is None:
        counter, limit, relation = limit, counter, _MIRRORED[relation]
    if limit.integer is None:
        return None
    return _trips_while(kernel, loop, counter, relation, limit.integer, test.name.startswith("s"))


def _trips_while(kernel: Kernel, loop: Loop, counter: Value, relation: str, limit: int, signed: bool) -> int | None:
    """The loop goes on while `counter relation limit`, where the counter is a header's phi or its next value."""
    phi = counter.instruction
    if phi is not None and phi.op is not Op.PHI and phi.operands:
        phi = kernel.values[phi.operands[0]].instruction
    if phi is None or phi.op is not Op.PHI or phi.block != loop.header or len(phi.operands) != 2:
        return None
    update = kernel.values[_from_latch(phi, loop, True)].instruction
    if update is None or len(update.operands) != 2 or update.operands[0] != phi.result:
        return None
    step = kernel.values[update.operands[1]].integer
    if step is None or counter.id not in (phi.result, update.result):
        return None
    adds = update.op is Op.ADD or (update.op is Op.OR and bool(update.flags & DISJOINT))
    start = _start(kernel, kernel.values[_from_latch(phi, loop, False)], adds and step > 0 and relation[0] == "l")
    if start is None:
        return None
    bits = counter.type.bits
    lowest = -(1 << (bits - 1)) if signed else 0
    numbers = (lowest, 1 << bits)
    limit = _wrap(limit, numbers)
    if counter.id == update.result:
        start = start + step if adds else _scaled(update.op, start, step, bits)
    if start is None:
        return None
    if adds:
        return _linear_trips(_wrap(start, numbers), step, relation, limit, numbers)
    # A counter that is doubled or halved settles within as many trips as it has bits.
    for trips in range(1, min(bits, 64) + 2):
        if not _holds(_wrap(start, numbers), relation, limit):
            return trips
        start = _scaled(update.op, start, step, bits)
        if start is None:
            break
    return None


def _from_latch(phi: Instruction, loop: Loop, wanted: bool) -> int:
    return phi.operands[0 if loop.contains(phi.blocks[0]) == wanted else 1]


def _start(kernel: Kernel, value: Value, lowest_runs_longest: bool) -> int | None:
    if value.integer is not None or not lowest_runs_longest:
        return value.integer
    source = value.instruction
    if source is not None and source.op in (Op.ZEXT, Op.SEXT, Op.TRUNC):
        source = kernel.values[source.operands[0]].instruction
    return 0 if source is not None and source.op is Op.WORK_ITEM_ID else None


def _wrap(number: int, numbers: tuple[int, int]) -> int:
    """`numbers` is the lowest of a type, and how many it has."""
    return (number - numbers[0]) % numbers[1] + numbers[0]


def _scaled(op: Op, number: int, step: int, bits: int) -> int | None:
    if op is Op.MUL:
        return number * step
    if not 0 < step < bits:
        return None
    if op is Op.SHL:
        return number << step
    if op is Op.LSHR:
        return number % (1 << bits) >> step
    if op is Op.ASHR:
        return _wrap(number, (-(1 << (bits - 1)), 1 << bits)) >> step
    return None


def _holds(number: int, relation: str, limit: int) -> bool:
    if number == limit:
        return relation in ("eq", "le", "ge")
    return relation == "ne" or relation[0] == ("l" if number < limit else "g")


def _linear_trips(start: int, step: int, relation: str, limit: int, numbers: tuple[int, int]) -> int | None:
    if not _holds(start, relation, limit):
        return 1
    if step == 0:
        return None
    if relation == "eq":
        return 2
    distance = (limit - start) if step > 0 else (start - limit)
    if relation == "ne":
        distance %= numbers[1]
        return distance // abs(step) + 1 if distance % abs(step) == 0 else None
    if (relation[0] == "l") != (step > 0):
        return None
    steps = (distance - int(relation[1] == "t")) // abs(step) + 1
    last = start + steps * step
    return steps + 1 if _wrap(last, numbers) == last else None
