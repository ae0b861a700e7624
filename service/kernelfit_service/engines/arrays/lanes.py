"""Which lanes of a vector that is loaded or stored matter.

Writing `a[i].xy` loads the whole vector, changes two lanes and stores it again. That neither reads nor writes z and w.
"""

from __future__ import annotations

from typing import Final

from kernelfit_service.ir.model import Instruction, Kernel, ValueKind
from kernelfit_service.ir.operations import Op

# Each lane of the result comes from the same lane of the operands, and no input makes the operation trap.
_LANE_WISE: Final = frozenset(
    (Op.ADD, Op.SUB, Op.MUL, Op.AND, Op.OR, Op.XOR, Op.FADD, Op.FSUB, Op.FMUL, Op.FDIV, Op.FNEG, Op.PHI, Op.SELECT)
)
_LANE_WISE_INTRINSICS: Final = frozenset(("fmuladd", "fma", "fabs", "minnum", "maxnum"))
# A lane that is followed for longer than this counts as used, which keeps the search linear.
_MOST_STEPS: Final = 48


def is_used(function: Kernel, users: list[list[Instruction]], load: Instruction, lane: int) -> bool:
    pending = [(load.result, lane)]
    seen = {(load.result, lane)}
    steps = 0
    while pending:
        value, position = pending.pop()
        for user in users[value]:
            steps += 1
            onward = _onward_lanes(function, user, value, position)
            if steps > _MOST_STEPS or onward is None:
                return True
            if user.op is Op.STORE and not _restores(function, user, position, load):
                return True
            for later in onward:
                if (user.result, later) not in seen:
                    seen.add((user.result, later))
                    pending.append((user.result, later))
    return False


def is_changed(function: Kernel, store: Instruction, lane: int) -> bool:
    value, _ = _origin(function, store.operands[1], lane)
    source = function.values[value]
    if source.kind is ValueKind.UNDEFINED:
        return False
    return source.instruction is None or not _restores(function, store, lane, source.instruction)


def _restores(function: Kernel, store: Instruction, lane: int, load: Instruction) -> bool:
    """Whether the store puts back into this lane what the load took from it."""
    values = function.values
    if load.op is not Op.LOAD or load.operands[0] != store.operands[0]:
        return False
    same_type = values[load.result].type is values[store.operands[1]].type
    return same_type and _origin(function, store.operands[1], lane) == (load.result, lane)


def _onward_lanes(function: Kernel, user: Instruction, value: int, lane: int) -> list[int] | None:
    """The lanes of the user's result that depend on this one; None if the user consumes it."""
    op, values = user.op, function.values
    if op is Op.EXTRACT:
        index = values[user.operands[1]].integer
        return None if index is None or index == lane else []
    if op is Op.INSERT:
        return [] if values[user.operands[2]].integer == lane else [lane]
    if op is Op.SHUFFLE:
        count = values[value].type.count
        picks = [side * count + lane for side in (0, 1) if user.operands[side] == value]
        return [position for position, pick in enumerate(user.immediates) if pick in picks]
    if op in _LANE_WISE or (op is Op.INTRINSIC and user.name in _LANE_WISE_INTRINSICS):
        return [lane]
    return [] if op is Op.STORE else None


def _origin(function: Kernel, value: int, lane: int) -> tuple[int, int]:
    """Where a lane comes from, through inserts and shuffles that only move it."""
    for _ in range(_MOST_STEPS):
        source = function.values[value].instruction
        if source is not None and source.op is Op.INSERT:
            index = function.values[source.operands[2]].integer
            if index is None or index == lane:
                break
            value = source.operands[0]
        elif source is not None and source.op is Op.SHUFFLE and source.immediates[lane] >= 0:
            side, lane = divmod(source.immediates[lane], function.values[source.operands[0]].type.count)
            value = source.operands[side]
        else:
            break
    return value, lane
