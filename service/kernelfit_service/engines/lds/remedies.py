"""Searches for the padding, and the XOR swizzle, that best removes the conflicts on one array."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise
from typing import Final, final

from kernelfit_service.engines.lds.conflicts import Touch, ways_of
from kernelfit_service.engines.lds.rules import DWORD
from kernelfit_service.ir.address import Address, Addresses
from kernelfit_service.ir.model import NO_VALUE, Variable
from kernelfit_service.ir.types import TypeKind

# Terms that lanes share move a phase across the rows; this many of their values are tried.
_SHIFTS_TRIED: Final = 32
# Phases that the search for one array may evaluate. Past it, the best layout so far stands.
_WORK_LIMIT: Final = 20_000


@final
class Layout:
    """Where a byte offset goes: `padding` bytes follow each row, or the row's number picks one of `turns` XOR masks."""

    def __init__(self, row: int, padding: int = 0, granule: int = 0, turns: int = 1) -> None:
        self.row = row
        self.padding = padding
        self.granule = granule
        self.turns = turns
        # The array's worst conflict in this layout.
        self.ways = 0

    def place(self, offsets: list[int], shift: int) -> list[int]:
        row = self.row
        if self.padding:
            return [offset + shift + (offset + shift) // row * self.padding for offset in offsets]
        return [(offset + shift) ^ ((offset + shift) // row % self.turns * self.granule) for offset in offsets]

    def grown(self, size: int) -> int:
        """The bytes that it adds to an array of this size."""
        return -(-size // self.row) * self.padding if self.padding else -size % (self.granule * self.turns)


@final
class _Search:
    def __init__(self, touches: list[tuple[Touch, Addresses]]) -> None:
        self.work_left = _WORK_LIMIT
        # By unit, banks and a phase's offsets from its first lane: where that lane can be.
        self.starts: dict[tuple[int, int, tuple[int, ...]], set[int]] = {}
        shifts: dict[int, set[int]] = {}
        for touch, addresses in touches:
            shifts.setdefault(id(touch.conflict), set()).update(shifts_of(touch, addresses))
        for touch, _ in touches:
            conflict, moved = touch.conflict, shifts.pop(id(touch.conflict), None)
            for phase in conflict.phases if moved is not None else []:
                first = phase.offsets[0]
                key = (conflict.unit, conflict.banks, tuple([offset - first for offset in phase.offsets]))
                self.starts.setdefault(key, set()).update([first + shift for shift in moved or ()])

    def best(self, candidates: list[Layout], ways: int) -> Layout | None:
        best: Layout | None = None
        for layout in candidates:
            layout.ways = self._ways(layout, ways)
            if layout.ways < ways:
                best, ways = layout, layout.ways
            if ways == 1:
                break
        return best

    def _ways(self, layout: Layout, to_beat: int) -> int:
        period, worst = layout.row * layout.turns, 1
        for (unit, banks, relative), starts in self.starts.items():
            offsets = list(relative)
            for start in {start % period for start in starts}:
                self.work_left -= 1
                worst = max(worst, ways_of(layout.place(offsets, start), unit, banks))
                if worst >= to_beat or self.work_left < 0:
                    return to_beat
        return worst


def shifts_of(touch: Touch, addresses: Addresses) -> range:
    """Byte distances that the constant and the shared terms can add to a phase."""
    bits = addresses.offset_bits(Address(NO_VALUE, touch.shared, 0))
    step = max(bits.alignment, min(touch.conflict.size, touch.conflict.unit))
    low = 0 if bits.low < -(1 << 20) else bits.low + -bits.low % bits.alignment
    return range(low + touch.piece.offset, bits.high + touch.piece.offset + 1, step)[:_SHIFTS_TRIED]


def find_layouts(touches: list[tuple[Touch, Addresses]], variable: Variable | None) -> list[Layout]:
    """The touches are all known ones of an array, the worst first. The better layout comes first."""
    worst = touches[0][0].conflict
    unit = max([touch.conflict.unit for touch, _ in touches])
    line = worst.banks * DWORD
    # The rows of a flattened array show as the steps from lane to lane.
    strides = Counter([abs(later - earlier) for earlier, later in pairwise(worst.worst.offsets)])
    lengths = [*_declared_rows(variable), *[stride for stride, _ in strides.most_common(1)], line, 2 * line, 4 * line]
    rows = [row for row in dict.fromkeys(lengths) if row >= 4 * unit and not row % unit]
    steps = [unit << shift for shift in range(5)]
    paddings = [Layout(row, padding=step) for step in steps for row in rows if 2 * step <= row]
    swizzles = [
        Layout(row, granule=step, turns=min(row, line) // step)
        for step in steps
        for row in rows
        if not row & (row - 1) and step < min(row, line)
    ]
    search = _Search(touches)
    found = [search.best(paddings, worst.ways), search.best(swizzles, worst.ways)]
    return sorted([layout for layout in found if layout is not None], key=_ways)


def _ways(layout: Layout) -> int:
    return layout.ways


def _declared_rows(variable: Variable | None) -> list[int]:
    rows: list[int] = []
    element = None if variable is None else variable.type.element
    while element is not None and element.kind is TypeKind.ARRAY:
        rows.append(element.size)
        element = element.element
    return rows[::-1]
