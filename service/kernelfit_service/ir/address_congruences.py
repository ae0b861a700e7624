"""Congruences of integers, to any modulus: `3 * i + 1` is 1 modulo 3, provided that it cannot wrap."""

from math import gcd
from typing import final

from kernelfit_service.ir.address_ranges import Ranges, evaluation_order
from kernelfit_service.ir.model import Instruction
from kernelfit_service.ir.operations import DISJOINT, NO_SIGNED_WRAP, Op

# A modulus and a residue. The modulus is 0 for a constant, and 1 if nothing is known.
Congruence = tuple[int, int]


@final
class Congruences:
    """Facts about integers read as signed. Each is worked out when first asked for."""

    def __init__(self, ranges: Ranges) -> None:
        self.ranges = ranges
        self._found: dict[int, Congruence] = {}

    def of(self, value: int) -> Congruence:
        for needed in evaluation_order(value, self.ranges.inputs, self._found):
            self._found[needed] = self._evaluate(needed)
        return self._found[value]

    def _evaluate(self, value: int) -> Congruence:
        bits = self.ranges.of(value)
        if bits.low == bits.high:
            return 0, bits.low
        instruction = self.ranges.kernel.values[value].instruction
        inputs = [self._found[operand] for operand in self.ranges.inputs(value)]
        modulus, residue = self._transfer(instruction, inputs) if inputs and instruction is not None else (1, 0)
        known = bits.zeros | bits.ones
        power = (known + 1) & ~known
        if modulus < power or modulus >> bits.width:
            modulus, residue = power, bits.ones
        return modulus, residue % modulus

    def _transfer(self, instruction: Instruction, inputs: list[Congruence]) -> Congruence:
        op = instruction.op
        modulus, residue = inputs[0]
        induction = self.ranges.induction(instruction) if op is Op.PHI else None
        if induction is not None:
            if induction.strides or (induction.may_wrap and not self._stays_small(instruction.result)):
                return 1, 0
            return gcd(modulus, induction.step), residue
        if op is Op.PHI or op is Op.SELECT or op is Op.INTRINSIC or op is Op.BITCAST or op is Op.SEXT:
            for other_modulus, other_residue in inputs:
                modulus = gcd(modulus, other_modulus, residue - other_residue)
            return modulus, residue
        if op is Op.ZEXT:
            return inputs[0] if self.ranges.of(instruction.operands[0]).low >= 0 else (1, 0)
        if op is Op.TRUNC:
            source, half = self.ranges.of(instruction.operands[0]), 1 << (self.ranges.of(instruction.result).width - 1)
            return inputs[0] if -half <= source.low and source.high < half else (1, 0)
        return self._arithmetic(instruction, inputs[0], inputs[1])

    def _arithmetic(self, instruction: Instruction, left: Congruence, right: Congruence) -> Congruence:
        op = instruction.op
        if op is Op.SHL and not right[0] and 0 <= right[1] < 31:
            op, right = Op.MUL, (0, 1 << right[1])
            small = self._stays_small(instruction.operands[0]) and right[1] < 1 << 15
        else:
            small = self._stays_small(instruction.operands[0]) and self._stays_small(instruction.operands[1])
        if not small and not instruction.flags & (NO_SIGNED_WRAP | DISJOINT):
            return 1, 0
        if op is Op.ADD or instruction.flags & DISJOINT:
            return gcd(left[0], right[0]), left[1] + right[1]
        if op is Op.SUB:
            return gcd(left[0], right[0]), left[1] - right[1]
        if op is Op.MUL:
            return gcd(left[0] * right[0], left[0] * right[1], left[1] * right[0]), left[1] * right[1]
        return 1, 0

    def _stays_small(self, value: int) -> bool:
        """Whether it is too small to make a sum or product with another such value wrap."""
        bits = self.ranges.of(value)
        return bits.width >= 32 and bits.low > -(1 << 15) and bits.high < 1 << 15
