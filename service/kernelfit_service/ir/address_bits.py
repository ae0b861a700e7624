"""Known bits and a signed range for one integer, and what each operation does to them."""

from __future__ import annotations

from typing import final

from kernelfit_service.ir.operations import Op


@final
class Bits:
    """Facts about an integer of `width` bits. Build one with `bounded`, which lets bits and range refine each other."""

    def __init__(self, width: int, zeros: int, ones: int, low: int, high: int) -> None:
        self.width = width
        # Masks of the bits known to be 0 and to be 1.
        self.zeros = zeros
        self.ones = ones
        # Read as signed; both inclusive.
        self.low = low
        self.high = high

    @property
    def possible(self) -> int:
        """The bits that may be 1."""
        return ~self.zeros & ((1 << self.width) - 1)

    @property
    def alignment(self) -> int:
        """The largest power of two known to divide it."""
        return (self.zeros + 1) & ~self.zeros

    @property
    def unsigned_high(self) -> int:
        return self.high if self.low >= 0 else self.possible

    def __repr__(self) -> str:
        return f"i{self.width} [{self.low}, {self.high}] zeros={self.zeros:#x} ones={self.ones:#x}"


def signed(number: int, width: int) -> int:
    """The low `width` bits, read as two's complement."""
    half = 1 << (width - 1)
    return ((number + half) & (2 * half - 1)) - half


def exactly(number: int, width: int) -> Bits:
    mask = (1 << width) - 1
    value = signed(number, width)
    return Bits(width, ~number & mask, number & mask, value, value)


def anything(width: int) -> Bits:
    half = 1 << (width - 1)
    return Bits(width, 0, 0, -half, half - 1)


def bounded(width: int, low: int, high: int, zeros: int = 0, ones: int = 0) -> Bits:
    """A range that does not fit the width has wrapped around, and so says nothing."""
    half = 1 << (width - 1)
    mask = 2 * half - 1
    zeros &= mask
    ones &= mask
    if low < -half or high >= half:
        low, high = -half, half - 1
    possible = ~zeros & mask
    low = max(low, (ones & ~half) - (possible & half))
    high = min(high, (possible & ~half) - (ones & half))
    if low > high:
        # Only code that never runs, or whose result is poison, has contradictory facts.
        return anything(width)
    if low >= 0:
        zeros |= mask & -(1 << high.bit_length())
    return Bits(width, zeros, ones, low, high)


def either(left: Bits, right: Bits) -> Bits:
    low, high = min(left.low, right.low), max(left.high, right.high)
    return Bits(left.width, left.zeros & right.zeros, left.ones & right.ones, low, high)


def resize(op: Op, source: Bits, width: int) -> Bits:
    if op is Op.ZEXT:
        return bounded(width, max(source.low, 0), source.unsigned_high, ~source.possible, source.ones)
    return bounded(width, source.low, source.high, source.zeros, source.ones)


def extreme(name: str, left: Bits, right: Bits) -> Bits:
    """The result of smin, smax, umin or umax."""
    both = either(left, right)
    low, high = both.low, both.high
    if name == "smin":
        high = min(left.high, right.high)
    elif name == "smax":
        low = max(left.low, right.low)
    elif name == "umin" and (left.low >= 0 or right.low >= 0):
        low, high = max(low, 0), min(left.unsigned_high, right.unsigned_high)
    return bounded(left.width, low, high, both.zeros, both.ones)


def combine(op: Op, left: Bits, right: Bits) -> Bits:
    """The result of a binary integer operation. It relies on no wrap flag."""
    width = left.width
    if op is Op.AND:
        high = min(left.unsigned_high, right.unsigned_high)
        return bounded(width, 0, high, left.zeros | right.zeros, left.ones & right.ones)
    if op is Op.OR or op is Op.XOR:
        return _merge(op, left, right)
    if op is Op.ADD:
        return _sum(left, right, left.low + right.low, left.high + right.high, left.ones + right.ones)
    if op is Op.SUB:
        return _sum(left, right, left.low - right.high, left.high - right.low, left.ones - right.ones)
    if op is Op.MUL:
        corners = [left.low * right.low, left.low * right.high, left.high * right.low, left.high * right.high]
        return bounded(width, min(corners), max(corners), left.alignment * right.alignment - 1)
    if op is Op.SHL or op is Op.LSHR or op is Op.ASHR:
        return _shift(op, left, right)
    return _divide(op, left, right)


def _merge(op: Op, left: Bits, right: Bits) -> Bits:
    zeros, ones = left.zeros & right.zeros, left.ones | right.ones
    if op is Op.XOR:
        zeros |= left.ones & right.ones
        ones = (left.ones & right.zeros) | (left.zeros & right.ones)
    return bounded(left.width, 0, left.unsigned_high + right.unsigned_high, zeros, ones)


def _sum(left: Bits, right: Bits, low: int, high: int, known_sum: int) -> Bits:
    known = (left.zeros | left.ones) & (right.zeros | right.ones)
    trailing = known & ~(known + 1)
    return bounded(left.width, low, high, ~known_sum & trailing, known_sum & trailing)


def _shift(op: Op, source: Bits, amount: Bits) -> Bits:
    width = source.width
    least, most = (amount.low, amount.high) if amount.low >= 0 and amount.high < width else (0, width - 1)
    if op is Op.SHL:
        low, high = min(source.low << least, source.low << most), max(source.high << least, source.high << most)
        if least != most:
            return bounded(width, low, high, (source.alignment << least) - 1)
        return bounded(width, low, high, ~(source.possible << least), source.ones << least)
    if op is Op.ASHR and source.low < 0:
        return bounded(width, source.low >> least, max(source.high >> least, source.high >> most))
    low, high = max(source.low, 0) >> most, source.unsigned_high >> least
    if least != most:
        return bounded(width, low, high)
    return bounded(width, low, high, ~(source.possible >> least), source.ones >> least)


def _divide(op: Op, left: Bits, right: Bits) -> Bits:
    width = left.width
    if op is Op.UDIV:
        return bounded(width, 0, left.unsigned_high // max(right.low, 1))
    if op is Op.UREM:
        return bounded(width, 0, min(left.unsigned_high, right.unsigned_high - 1))
    if op is Op.SDIV and right.low > 0:
        return bounded(width, -(max(-left.low, 0) // right.low), max(left.high, 0) // right.low)
    if op is Op.SREM:
        largest = max(right.high, -right.low) - 1
        return bounded(width, max(min(left.low, 0), -largest), min(max(left.high, 0), largest))
    return anything(width)
