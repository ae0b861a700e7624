"""LLVM's integer operations on a list of lanes. Numbers are kept signed, so a true `i1` is -1."""

from typing import Final

from kernelfit_service.ir.model import Instruction
from kernelfit_service.ir.operations import Op

INTRINSICS: Final = frozenset(("smin", "smax", "umin", "umax", "abs", "amdgcn.mul.u24", "amdgcn.mul.i24"))
_UNSIGNED: Final = frozenset((Op.UDIV, Op.UREM, Op.LSHR, Op.ZEXT))


def wrapped(lanes: list[int], width: int) -> list[int]:
    half = 1 << (width - 1)
    mask = 2 * half - 1
    return [((lane + half) & mask) - half for lane in lanes]


def apply(instruction: Instruction, inputs: list[list[int]], input_width: int) -> list[int]:
    """The result before it is wrapped to its width. Where it would be poison it is some number."""
    op, name = instruction.op, instruction.name
    if op in _UNSIGNED or name.startswith("u"):
        mask = (1 << input_width) - 1
        inputs = [[lane & mask for lane in lanes] for lanes in inputs]
    if len(inputs) == 1:
        return inputs[0]
    if op is Op.SELECT:
        return [yes if condition else no for condition, yes, no in zip(inputs[0], inputs[1], inputs[2], strict=True)]
    pairs = list(zip(inputs[0], inputs[1], strict=True))
    if op is Op.ICMP:
        return _compare(name[-2:], pairs)
    return _intrinsic(name, pairs) if op is Op.INTRINSIC else _binary(op, pairs, input_width)


def _binary(op: Op, pairs: list[tuple[int, int]], width: int) -> list[int]:
    if op is Op.ADD:
        return [left + right for left, right in pairs]
    if op is Op.SUB:
        return [left - right for left, right in pairs]
    if op is Op.MUL:
        return [left * right for left, right in pairs]
    if op is Op.AND:
        return [left & right for left, right in pairs]
    if op is Op.OR:
        return [left | right for left, right in pairs]
    if op is Op.XOR:
        return [left ^ right for left, right in pairs]
    if op is Op.SHL:
        return [left << right % width for left, right in pairs]
    if op is Op.LSHR or op is Op.ASHR:
        return [left >> right % width for left, right in pairs]
    if op is Op.UDIV or op is Op.SDIV:
        return [_quotient(left, right) for left, right in pairs]
    return [left - right * _quotient(left, right) for left, right in pairs]


def _quotient(left: int, right: int) -> int:
    magnitude = abs(left) // (abs(right) or 1)
    return magnitude if (left < 0) == (right < 0) else -magnitude


def _compare(relation: str, pairs: list[tuple[int, int]]) -> list[int]:
    if_less = relation in ("ne", "lt", "le")
    if_equal = relation in ("eq", "le", "ge")
    if_greater = relation in ("ne", "gt", "ge")
    return [int(if_less if left < right else if_equal if left == right else if_greater) for left, right in pairs]


def _intrinsic(name: str, pairs: list[tuple[int, int]]) -> list[int]:
    if name.endswith("min"):
        return [min(left, right) for left, right in pairs]
    if name.endswith("max"):
        return [max(left, right) for left, right in pairs]
    if name == "abs":
        return [abs(left) for left, _ in pairs]
    bias = 1 << 23 if name.endswith("i24") else 0
    return [(((left + bias) & 0xFFFFFF) - bias) * (((right + bias) & 0xFFFFFF) - bias) for left, right in pairs]
