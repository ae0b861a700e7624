"""Known bits and ranges of a kernel's integers, and its induction variables. Each is worked out when first asked for."""

from __future__ import annotations

from collections.abc import Callable, Container
from typing import Final, final

from kernelfit_service.ir.address_bits import Bits, anything, bounded, combine, either, exactly, extreme, resize
from kernelfit_service.ir.model import NO_VALUE, Instruction, Kernel, Loop
from kernelfit_service.ir.operations import DISJOINT, NO_SIGNED_WRAP, Op
from kernelfit_service.ir.types import TypeKind

EXTREMES: Final = frozenset(("smin", "smax", "umin", "umax"))
# Operations from a loop's phi to its next value. It keeps the search linear in the size of the kernel.
_LONGEST_STEP: Final = 64


def is_binary(op: Op) -> bool:
    """Whether it is one of the integer operations from ADD to XOR."""
    return op.value <= Op.XOR.value


def evaluation_order(root: int, inputs: Callable[[int], list[int]], done: Container[int]) -> list[int]:
    """The values that `root` needs and that are not `done`, each after its inputs. `inputs` must have no cycle."""
    order: list[int] = []
    seen: set[int] = set()
    stack = [root]
    while stack:
        value = stack.pop()
        if value < 0:
            order.append(~value)
        elif value not in seen and value not in done:
            seen.add(value)
            stack.append(~value)
            stack.extend(inputs(value))
    return order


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


@final
class Ranges:
    """Facts that hold wherever a value is defined. They rest on the input alone, never on an assumed launch."""

    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel
        self._bits: dict[int, Bits] = {}
        self._inductions: dict[int, Induction | None] = {}

    def of(self, value: int) -> Bits:
        found = self._bits.get(value)
        if found is not None:
            return found
        for needed in evaluation_order(value, self.inputs, self._bits):
            self._bits[needed] = self._evaluate(needed)
        return self._bits[value]

    def induction(self, phi: Instruction) -> Induction | None:
        if phi.result not in self._inductions:
            self._inductions[phi.result] = self._find_induction(phi)
        return self._inductions[phi.result]

    def inputs(self, value: int) -> list[int]:
        """The integers that an integer is computed from; none if this analysis cannot see through it."""
        values = self.kernel.values
        instruction = values[value].instruction
        if instruction is None or values[value].type.kind is not TypeKind.INTEGER:
            return []
        op = instruction.op
        if is_binary(op) or op is Op.ZEXT or op is Op.SEXT or op is Op.TRUNC:
            return instruction.operands
        if op is Op.SELECT:
            return instruction.operands[1:]
        if op is Op.PHI:
            return self.phi_inputs(instruction)
        if op is Op.BITCAST and values[instruction.operands[0]].type.kind is TypeKind.INTEGER:
            return instruction.operands
        return instruction.operands if op is Op.INTRINSIC and instruction.name in EXTREMES else []

    def phi_inputs(self, phi: Instruction) -> list[int]:
        """A phi's operands, without those that come round a loop."""
        if max(phi.blocks) < phi.block:
            return phi.operands
        induction = self.induction(phi)
        return [] if induction is None else [induction.start, *[value for value, _ in induction.strides]]

    def _evaluate(self, value_id: int) -> Bits:
        value = self.kernel.values[value_id]
        width = max(value.type.scalar.bits, 1)
        if value.integer is not None:
            return exactly(value.integer, width)
        inputs = [self._bits[operand] for operand in self.inputs(value_id)]
        instruction = value.instruction
        bits = self._transfer(instruction, inputs, width) if inputs and instruction is not None else anything(width)
        if value.bounds is None or value.bounds[1] >> (width - 1):
            return bits
        return bounded(width, max(bits.low, value.bounds[0]), min(bits.high, value.bounds[1]), bits.zeros, bits.ones)

    def _transfer(self, instruction: Instruction, inputs: list[Bits], width: int) -> Bits:
        op = instruction.op
        if is_binary(op):
            return combine(op, inputs[0], inputs[1])
        if op is Op.INTRINSIC:
            return extreme(instruction.name, inputs[0], inputs[1])
        if op is not Op.PHI and op is not Op.SELECT:
            return resize(op, inputs[0], width)
        induction = self.induction(instruction) if op is Op.PHI else None
        if induction is not None:
            return self._induction_bits(induction, width)
        merged = inputs[0]
        for bits in inputs:
            merged = either(merged, bits)
        return merged

    def step_bits(self, induction: Induction, width: int) -> Bits:
        step = exactly(induction.step, width)
        for value, scale in induction.strides:
            stride = resize(Op.SEXT, self.of(value), width)
            step = combine(Op.ADD, step, combine(Op.MUL, stride, exactly(scale, width)))
        return step

    def _induction_bits(self, induction: Induction, width: int) -> Bits:
        start, step = self._bits[induction.start], self.step_bits(induction, width)
        trips = induction.loop.trip_count
        if trips is not None:
            return combine(Op.ADD, start, combine(Op.MUL, step, bounded(width, 0, trips - 1)))
        limits = anything(width)
        low = start.low if step.low >= 0 and not induction.may_wrap else limits.low
        high = start.high if step.high <= 0 and not induction.may_wrap else limits.high
        kept = step.alignment - 1
        return bounded(width, low, high, start.zeros & kept, start.ones & kept)

    def _find_induction(self, phi: Instruction) -> Induction | None:
        loop = self.kernel.blocks[phi.block].loop
        if loop is None or loop.header != phi.block or loop.irreducible:
            return None
        starts = {value for value, block in zip(phi.operands, phi.blocks, strict=True) if not loop.contains(block)}
        nexts = {value for value, block in zip(phi.operands, phi.blocks, strict=True) if loop.contains(block)}
        if len(starts) != 1 or len(nexts) != 1:
            return None
        induction = Induction(loop, starts.pop())
        value = nexts.pop()
        for _ in range(_LONGEST_STEP):
            if value == phi.result:
                return induction
            instruction = self.kernel.values[value].instruction
            value = NO_VALUE if instruction is None else self._step_back(instruction, induction)
            if value == NO_VALUE:
                break
        return None

    def _step_back(self, instruction: Instruction, induction: Induction) -> int:
        """Adds what the instruction adds to the induction's step, and returns the operand that it adds it to."""
        op, operands = instruction.op, instruction.operands
        if op is Op.ADDRESS:
            previous, added = operands[0], list(zip(operands[1:], instruction.immediates, strict=True))
            induction.step += instruction.offset
        elif op is Op.SUB:
            previous, added = operands[0], [(operands[1], -1)]
        elif op is Op.ADD or (op is Op.OR and instruction.flags & DISJOINT):
            side = 0 if self._varies(operands[0], induction.loop) else 1
            previous, added = operands[side], [(operands[1 - side], 1)]
        else:
            return NO_VALUE
        induction.may_wrap = induction.may_wrap or not instruction.flags & (NO_SIGNED_WRAP | DISJOINT)
        for value, scale in added:
            number = self.kernel.values[value].integer
            if self._varies(value, induction.loop):
                return NO_VALUE
            if number is None:
                induction.strides.append((value, scale))
            else:
                induction.step += number * scale
        return previous

    def _varies(self, value: int, loop: Loop) -> bool:
        instruction = self.kernel.values[value].instruction
        return instruction is not None and loop.contains(instruction.block)
