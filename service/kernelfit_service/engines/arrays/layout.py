"""Which bytes of a region are written and read, and the independent columns of dwords that they fall into.

An array of `float4` that is indexed one channel at a time is four columns. Only live columns need a home.
"""

from __future__ import annotations

from math import gcd
from typing import Final, final

from kernelfit.v1 import arrays_pb2 as pb
from kernelfit_service.engines.arrays.lanes import is_changed, is_used
from kernelfit_service.engines.arrays.offsets import Place, Steps, between, integer_steps, locate_pointers
from kernelfit_service.engines.arrays.uses import Access, Region
from kernelfit_service.ir.address_congruences import Congruences
from kernelfit_service.ir.operations import Op
from kernelfit_service.ir.types import TypeKind

WORD: Final = 4
# Above what any target can give one work-item. Larger variables are reported without their footprints.
MOST_BYTES: Final = 1 << 18
# A copy or fill of more pieces than this is a loop.
MOST_PIECES: Final = 1024


@final
class Reach:
    """The bytes that one access may touch, as `size // width` pieces that each lie within one dword."""

    def __init__(self, access: Access, offsets: Steps, size: int, indexing: pb.ArrayIndexing.ValueType) -> None:
        self.access = access
        self.offsets = offsets
        # For a copy or fill of run-time length, the most that it can be.
        self.size = size
        self.width = gcd(gcd(WORD, size), gcd(offsets.low, offsets.step))
        self.indexing = indexing

    @property
    def is_loop(self) -> bool:
        return not self.access.instruction.size or self.size // self.width > MOST_PIECES

    def words(self, distance: int) -> Steps:
        """The dwords that may hold the piece `distance` bytes in."""
        offsets = self.offsets
        step = 1 if offsets.step % WORD else offsets.step // WORD
        return Steps((offsets.low + distance) // WORD, (offsets.high + distance) // WORD, step)

    def pieces(self) -> list[Steps]:
        """The dwords of each piece. A loop has one piece, which it moves along."""
        if self.is_loop:
            return [Steps(self.offsets.low // WORD, (self.offsets.high + self.size - 1) // WORD, 1)]
        return [self.words(distance) for distance in range(0, self.size, self.width)]


@final
class Column:
    """Dwords that one run-time index chooses among, or a single dword that no such index reaches."""

    def __init__(self, words: Steps, live: list[int]) -> None:
        self.words = words
        # Those that are both written and read, in order.
        self.live = live
        self.divergent = False


@final
class Layout:
    def __init__(self, region: Region, facts: Congruences) -> None:
        self.region = region
        self.facts = facts
        self.places = locate_pointers(region, facts)
        # An access that cannot be in bounds never runs, and has no reach.
        self.reaches: list[Reach] = []
        # A bit for each byte.
        self.written = 0
        self.read = 0
        self.columns: list[Column] = []
        # By live dword.
        self.column_of: dict[int, Column] = {}
        self._live_word_bits = 0
        self.is_known = region.is_static and not region.escapes and region.size <= MOST_BYTES
        for access in region.accesses:
            reach = _reach(region, access, self.places[access.pointer], facts)
            if reach is not None:
                self.reaches.append(reach)
        if self.is_known:
            self._find_footprints()
            self._find_columns()

    @property
    def can_move(self) -> bool:
        return self.is_known and not self.region.volatile and all(_is_plain(reach) for reach in self.reaches)

    @property
    def live(self) -> int:
        return (1 << self.region.size) - 1 if self.region.volatile else self.written & self.read

    @property
    def live_words(self) -> int:
        return len(self.column_of)

    @property
    def stored_words(self) -> int:
        """Dwords in a memory home, where a column cannot have holes."""
        return sum(stored_span(column).count + is_trimmed(column) for column in self.columns)

    def live_among(self, words: Steps) -> int:
        return (words.mask() & self._live_word_bits).bit_count()

    def most_live_at_a_read(self) -> int:
        """Every dword that a run-time index may pick is live at that read, however the code is scheduled."""
        most = 0
        for reach in self.reaches:
            if reach.offsets.step and not reach.access.writes:
                picked = 0
                for words in reach.pieces():
                    picked |= words.mask()
                most = max(most, (picked & self._live_word_bits).bit_count())
        return most

    def _find_footprints(self) -> None:
        for reach in self.reaches:
            bits = 0
            for distance, size in _effective_parts(self.region, reach):
                bits |= reach.offsets.mask(size) << distance
            if reach.access.writes:
                self.written |= bits
            else:
                self.read |= bits
        whole = (1 << self.region.size) - 1
        self.written &= whole
        self.read &= whole

    def _find_columns(self) -> None:
        data = self.live.to_bytes(self.region.size // 8 + 1, "little")
        count = (self.region.size + WORD - 1) // WORD
        unplaced = {word for word in range(count) if data[word // 2] >> (word % 2 * WORD) & 0xF}
        self._live_word_bits = int("".join(["01"[word in unplaced] for word in range(count, -1, -1)]), 2)
        indexed: dict[tuple[int, int, int], Steps] = {}
        divergent = 0
        for reach in self.reaches:
            for words in reach.pieces() if reach.offsets.step or reach.is_loop else []:
                if words.step:
                    indexed[words.low, words.high, words.step] = words
                    divergent |= words.mask() if reach.indexing == pb.ARRAY_INDEXING_DIVERGENT else 0
        for words in _independent([indexed[key] for key in sorted(indexed)]):
            live = [word for word in words.numbers() if word in unplaced]
            unplaced.difference_update(live)
            if live:
                self.columns.append(Column(words, live))
                self.columns[-1].divergent = bool(divergent & words.mask())
        self.columns += [Column(Steps(word, word, 0), [word]) for word in sorted(unplaced)]
        self.column_of = {word: column for column in self.columns for word in column.live}


def stored_span(column: Column) -> Steps:
    return Steps(column.live[0], column.live[-1], column.words.step)


def is_trimmed(column: Column) -> bool:
    """Whether an index may fall outside the live span. In memory it is then sent to one spare dword."""
    return stored_span(column).count < column.words.count


def _independent(indexed: list[Steps]) -> list[Steps]:
    """Disjoint progressions, each of which holds whole ones of `indexed`, which is in order."""
    clusters: list[list[Steps]] = []
    end = -1
    for words in indexed:
        if words.low > end:
            clusters.append([])
        clusters[-1].append(words)
        end = max(end, words.high)
    columns: list[Steps] = []
    for cluster in clusters:
        period = 0
        for words in cluster:
            period = gcd(period, words.step)
        by_channel: dict[int, Steps] = {}
        for words in cluster:
            by_channel[words.low % period] = words.joined(by_channel.get(words.low % period, words))
        columns += by_channel.values()
    return columns


def _reach(region: Region, access: Access, place: Place, facts: Congruences) -> Reach | None:
    instruction = access.instruction
    size = instruction.size
    deciders = [access.pointer]
    if not size and (instruction.op is Op.COPY_MEMORY or instruction.op is Op.SET_MEMORY):
        deciders.append(instruction.operands[2])
    end = place.end if region.is_static else MOST_BYTES
    offsets = place.offsets.within(place.start, end - max(size, 1))
    if offsets is None:
        return None
    if instruction.op is Op.LOAD or instruction.op is Op.STORE:
        offsets = _aligned(offsets, min(instruction.alignment, region.alignment))
    if len(deciders) > 1:
        lengths = integer_steps(deciders[1], facts)
        size = min(end - offsets.low, lengths.high) if lengths.low >= 0 else end - offsets.low
    if not size:
        return None
    if not offsets.step and len(deciders) == 1:
        return Reach(access, offsets, size, pb.ARRAY_INDEXING_CONSTANT)
    uniform = all(_is_uniform_at(region, value, instruction.block) for value in deciders)
    return Reach(access, offsets, size, pb.ARRAY_INDEXING_UNIFORM if uniform else pb.ARRAY_INDEXING_DIVERGENT)


def _aligned(offsets: Steps, alignment: int) -> Steps:
    """A byte offset from which a dword is loaded is a multiple of four, whatever computed it."""
    step = offsets.step * alignment // gcd(offsets.step, alignment)
    first = next((offset for offset in offsets.numbers()[:alignment] if not offset % alignment), None)
    return between(offsets.low, offsets.high, first, step) if step and first is not None else offsets


def _is_uniform_at(region: Region, value_id: int, block: int) -> bool:
    value = region.function.values[value_id]
    if value.divergent_after_loop and value.instruction is not None:
        loop = region.function.blocks[value.instruction.block].loop
        return value.uniform and loop is not None and loop.contains(block)
    return value.uniform


def _effective_parts(region: Region, reach: Reach) -> list[tuple[int, int]]:
    """The distance and size of each part of an access that has any effect."""
    function, instruction = region.function, reach.access.instruction
    if region.volatile or (instruction.op is not Op.LOAD and instruction.op is not Op.STORE):
        return [(0, reach.size)]
    type = function.values[instruction.operands[1] if reach.access.writes else instruction.result].type
    if type.kind is not TypeKind.VECTOR or type.scalar.bits % 8:
        return [(0, reach.size)] if reach.access.writes or region.users[instruction.result] else []
    size = type.scalar.bits // 8
    if reach.access.writes:
        return [(lane * size, size) for lane in range(type.count) if is_changed(function, instruction, lane)]
    return [(lane * size, size) for lane in range(type.count) if is_used(function, region.users, instruction, lane)]


def _is_plain(reach: Reach) -> bool:
    return reach.access.instruction.op is not Op.ATOMIC
