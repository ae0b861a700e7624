"""Known bits and ranges of a kernel's integers. Each is worked out when first asked for."""

from __future__ import annotations

from collections.abc import Callable, Container
from typing import Final, final

from kernelfit_service.ir.address_bits import Bits, anything, bounded, combine, either, exactly, extreme, resize
from kernelfit_service.ir.address_inductions import Induction, find_induction
from kernelfit_service.ir.model import NO_VALUE, Instruction, Kernel
from kernelfit_service.ir.operations import Op
from kernelfit_service.ir.types import TypeKind

EXTREMES: Final = frozenset(("smin", "smax", "umin", "umax"))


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
            self._inductions[phi.result] = find_induction(self.kernel, phi)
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
        if induction is None:
            return []
        limits = [] if induction.limit == NO_VALUE else [induction.limit]
        return [induction.start, *limits, *[value for value, _ in induction.strides]]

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
        if induction.limit != NO_VALUE:
            low, high = _within_test(induction.test, start, step, self._bits[induction.limit], low, high)
        kept = step.alignment - 1
        return bounded(width, low, high, start.zeros & kept, start.ones & kept)


def _within_test(test: str, start: Bits, step: Bits, limit: Bits, low: int, high: int) -> tuple[int, int]:
    """Narrows a counter's range: after its first iteration it holds only values that passed `test` against `limit`."""
    if test == "ne" and step.low == step.high == 1 and start.high < limit.low:
        return start.low, limit.high - 1
    if test == "ne" and step.low == step.high == -1 and start.low > limit.high:
        return limit.low + 1, start.high
    if test in ("ult", "ule") and limit.low >= 0:
        low = max(low, min(start.low, 0))
    elif test in ("sgt", "sge"):
        return max(low, min(start.low, limit.low + int(test == "sgt"))), high
    elif test not in ("slt", "sle"):
        return low, high
    return low, min(high, max(start.high, limit.high - int(test.endswith("t"))))
