"""Induction variables: integers and pointers that a loop advances by the same amount in each iteration."""

from typing import Final, final

from kernelfit_service.ir.model import NO_VALUE, Instruction, Kernel, Loop
from kernelfit_service.ir.operations import DISJOINT, NO_SIGNED_WRAP, Op
from kernelfit_service.ir.types import TypeKind

# Operations from a loop's phi to its next value. It keeps the search linear in the size of the kernel.
_LONGEST_STEP: Final = 64
_OPPOSITES: Final = (("eq", "ne"), ("slt", "sge"), ("sle", "sgt"), ("ult", "uge"), ("ule", "ugt"))
_NEGATED: Final = dict(_OPPOSITES) | {second: first for first, second in _OPPOSITES}


@final
class Induction:
    """A phi that starts at `start` and, in each iteration, grows by `step` plus each `value * scale` of `strides`."""

    def __init__(self, loop: Loop, start: int) -> None:
        self.loop = loop
        self.start = start
        self.step = 0
        # The values do not change in the loop.
        self.strides: list[tuple[int, int]] = []
        self.may_wrap = False
        # If there is a limit, the loop repeats only when the next value passes this ICMP predicate against it.
        self.test = ""
        self.limit = NO_VALUE


def find_induction(kernel: Kernel, phi: Instruction) -> Induction | None:
    loop = kernel.blocks[phi.block].loop
    if loop is None or loop.header != phi.block or loop.irreducible:
        return None
    arrivals = list(zip(phi.operands, phi.blocks, strict=True))
    starts = {value for value, block in arrivals if not loop.contains(block)}
    nexts = {value for value, block in arrivals if loop.contains(block)}
    if len(starts) != 1 or len(nexts) != 1:
        return None
    induction = Induction(loop, starts.pop())
    value = following = nexts.pop()
    for _ in range(_LONGEST_STEP):
        if value == phi.result:
            _find_limit(kernel, induction, following)
            return induction
        instruction = kernel.values[value].instruction
        value = NO_VALUE if instruction is None else _step_back(kernel, instruction, induction)
        if value == NO_VALUE:
            break
    return None


def _varies(kernel: Kernel, value: int, loop: Loop) -> bool:
    instruction = kernel.values[value].instruction
    return instruction is not None and loop.contains(instruction.block)


def _step_back(kernel: Kernel, instruction: Instruction, induction: Induction) -> int:
    """Adds what the instruction adds to the induction's step, and returns the operand that it adds it to."""
    op, operands = instruction.op, instruction.operands
    if op is Op.ADDRESS:
        previous, added = operands[0], list(zip(operands[1:], instruction.immediates, strict=True))
        induction.step += instruction.offset
    elif op is Op.SUB:
        previous, added = operands[0], [(operands[1], -1)]
    elif op is Op.ADD or (op is Op.OR and instruction.flags & DISJOINT):
        side = 0 if _varies(kernel, operands[0], induction.loop) else 1
        previous, added = operands[side], [(operands[1 - side], 1)]
    else:
        return NO_VALUE
    induction.may_wrap = induction.may_wrap or not instruction.flags & (NO_SIGNED_WRAP | DISJOINT)
    for value, scale in added:
        number = kernel.values[value].integer
        if _varies(kernel, value, induction.loop):
            return NO_VALUE
        if number is None:
            induction.strides.append((value, scale))
        else:
            induction.step += number * scale
    return previous


def _find_limit(kernel: Kernel, induction: Induction, following: int) -> None:
    loop = induction.loop
    branch = kernel.blocks[loop.latches[0]].instructions[-1]
    if len(loop.latches) != 1 or branch.op is not Op.BRANCH or branch.blocks[0] == branch.blocks[1]:
        return
    test = kernel.values[branch.operands[0]].instruction
    if test is None or test.op is not Op.ICMP or test.operands[0] != following:
        return
    if kernel.values[following].type.kind is TypeKind.INTEGER and not _varies(kernel, test.operands[1], loop):
        induction.limit = test.operands[1]
        induction.test = test.name if branch.blocks[0] == loop.header else _NEGATED[test.name]
