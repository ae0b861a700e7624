"""The byte offsets that each pointer into a region may have."""

from __future__ import annotations

from math import gcd
from typing import Final, final

from kernelfit_service.engines.arrays.uses import Region, pointer_sources
from kernelfit_service.ir.address_congruences import Congruences
from kernelfit_service.ir.model import Instruction
from kernelfit_service.ir.operations import IN_BOUNDS, NO_UNSIGNED_WRAP, Op

# Private pointers have 32 bits, so a sum past this may have wrapped around.
_FAR: Final = 1 << 31


@final
class Steps:
    """The numbers low, low + step, ... high. One number alone has step 0."""

    def __init__(self, low: int, high: int, step: int) -> None:
        self.low = low
        self.high = high if step else low
        self.step = step if high > low else 0

    @property
    def count(self) -> int:
        return (self.high - self.low) // self.step + 1 if self.step else 1

    def numbers(self) -> range:
        return range(self.low, self.high + 1, self.step or 1)

    def plus(self, other: Steps) -> Steps:
        return Steps(self.low + other.low, self.high + other.high, gcd(self.step, other.step))

    def times(self, scale: int) -> Steps:
        low, high = self.low * scale, self.high * scale
        return Steps(min(low, high), max(low, high), self.step * abs(scale))

    def joined(self, other: Steps) -> Steps:
        step = gcd(gcd(self.step, other.step), self.low - other.low)
        return Steps(min(self.low, other.low), max(self.high, other.high), step)

    def within(self, low: int, high: int) -> Steps | None:
        part = between(max(low, self.low), min(high, self.high), self.low, self.step or 1)
        return part if low <= part.low <= min(high, self.high) else None

    def mask(self, width: int = 1) -> int:
        """A bit for each number and for the `width - 1` after it. None may be negative."""
        bits, covered, count = (1 << width) - 1, 1, self.count
        while covered < count:
            more = min(covered, count - covered)
            bits |= bits << (more * self.step)
            covered += more
        return bits << self.low


def between(low: int, high: int, residue: int, modulus: int) -> Steps:
    """The numbers from `low` to `high` that equal `residue` modulo `modulus`."""
    return Steps(low + (residue - low) % modulus, high - (high - residue) % modulus, modulus)


@final
class Place:
    """Where a pointer may be, and the bytes of the region that its variables take, which an access cannot leave."""

    def __init__(self, offsets: Steps, start: int, end: int) -> None:
        self.offsets = offsets
        self.start = start
        self.end = end

    def joined(self, other: Place) -> Place:
        return Place(self.offsets.joined(other.offsets), min(self.start, other.start), max(self.end, other.end))

    def key(self) -> tuple[int, int, int, int, int]:
        return self.offsets.low, self.offsets.high, self.offsets.step, self.start, self.end


def locate_pointers(region: Region, facts: Congruences) -> dict[int, Place]:
    """By value, for every pointer of the region."""
    places: dict[int, Place] = {}
    changed = True
    while changed:
        changed = False
        for pointer in region.pointers:
            old, new = places.get(pointer.result), _locate(region, pointer, places, facts)
            if new is None:
                continue
            if old is not None:
                new = new.joined(old)
                if new.key() == old.key():
                    continue
                # Only a loop changes a pointer that is already placed, and it may go on doing so.
                new.offsets = _anywhere(new.offsets)
                if new.key() == old.key():
                    continue
            places[pointer.result] = new
            changed = True
    return places


def integer_steps(value: int, facts: Congruences) -> Steps:
    bits = facts.ranges.of(value)
    modulus, residue = facts.of(value)
    return between(bits.low, bits.high, residue, modulus) if modulus else Steps(residue, residue, 0)


def _locate(region: Region, pointer: Instruction, places: dict[int, Place], facts: Congruences) -> Place | None:
    variable = region.function.values[pointer.result].variable
    if pointer.op is Op.ALLOCATE and variable is not None:
        start = region.starts[variable]
        return Place(Steps(start, start, 0), start, start + variable.size)
    place: Place | None = None
    for source in pointer_sources(pointer):
        if source in places:
            place = places[source] if place is None else place.joined(places[source])
    if place is None or pointer.op is not Op.ADDRESS:
        return place
    offsets = place.offsets.plus(_displacement(pointer, facts))
    return Place(offsets if offsets.low > -_FAR and offsets.high < _FAR else _anywhere(offsets), place.start, place.end)


def _displacement(address: Instruction, facts: Congruences) -> Steps:
    total = Steps(address.offset, address.offset, 0)
    in_bounds = address.flags & IN_BOUNDS
    for position, scale in enumerate(address.immediates):
        term = integer_steps(address.operands[position + 1], facts).times(scale)
        if in_bounds:
            term = term.within(0 if address.flags & NO_UNSIGNED_WRAP else -_FAR // 4, _FAR // 4) or term
        elif term.low <= -_FAR or term.high >= _FAR:
            # Wrapping around keeps only the power of two in a stride.
            term = between(-_FAR, _FAR, term.low, gcd(term.step, _FAR))
        total = total.plus(term)
    return total


def _anywhere(offsets: Steps) -> Steps:
    return between(-2 * _FAR, 2 * _FAR, offsets.low, offsets.step or _FAR)
