"""Bank conflicts. A phase takes as many cycles as the most distinct dwords that its lanes touch in any one bank."""

from __future__ import annotations

from typing import Final, final

from kernelfit_service.engines.lds.accesses import Access
from kernelfit_service.engines.lds.lanes import FROM_DATA, FROM_RUN_TIME
from kernelfit_service.engines.lds.packing import Piece, proved_alignment
from kernelfit_service.engines.lds.patterns import Pattern, Patterns
from kernelfit_service.engines.lds.plans import Plan
from kernelfit_service.engines.lds.rules import DWORD
from kernelfit_service.ir.address import Terms
from kernelfit_service.targets import Target
from kernelfit_service.targets.banks import Banking, banking

_MISALIGNED: Final = "the access is misaligned, and the hardware's handling of that is not documented"


def ways_of(offsets: list[int], unit: int, banks: int) -> int:
    """For lanes that each touch one aligned `unit` of bytes, or a part of it."""
    columns = banks * DWORD // unit
    depths = [0] * columns
    for distinct in {offset // unit for offset in offsets}:
        depths[distinct % columns] += 1
    return max(depths)


def _is_aligned(piece: Piece) -> bool:
    """The back end keeps a piece whole without alignment only if the IR states less than a dword's."""
    stated = piece.members[0].alignment >= min(piece.size, DWORD)
    return stated or proved_alignment(piece.members).at(piece.offset) >= piece.size


@final
class Phase:
    """Active lanes that are served together, and their byte offsets without the terms that they share."""

    def __init__(self, lanes: list[int], offsets: list[int]) -> None:
        self.lanes = lanes
        self.offsets = offsets


@final
class Conflict:
    """Of one shape of instruction on one pattern of addresses."""

    def __init__(self, layout: Banking, size: int) -> None:
        self.banks = layout.banks
        self.confirmed = layout.confirmed
        self.phases_per_wave = len(layout.phases)
        self.size = size
        self.unit = 16 if size == 12 else max(size, DWORD)
        # If there is an obstacle, `ways` is the most that the conflict could be.
        self.obstacle = ""
        self.ways = 1
        self.phases: list[Phase] = []
        self.worst = Phase([], [])


@final
class Touch:
    """One piece of an instruction, and its conflict."""

    def __init__(self, piece: Piece, conflict: Conflict, shared: Terms) -> None:
        self.piece = piece
        self.conflict = conflict
        # The terms that move all lanes alike.
        self.shared = shared


@final
class Conflicts:
    """The conflicts of one body, on the instructions as compiled."""

    def __init__(self, patterns: Patterns, target: Target) -> None:
        self.patterns = patterns
        self.addresses = patterns.addresses
        self.target = target
        self._patterns: dict[tuple[Terms, int], Pattern] = {}
        self._conflicts: dict[tuple[Pattern, int, bool, int, bool, int, int], Conflict] = {}
        self._opaque = Pattern(FROM_DATA)
        self._misaligned = Pattern(_MISALIGNED)

    def of(self, plan: Plan) -> list[Touch]:
        access = plan.anchor
        block, stream = access.block, access.stream
        terms = stream.origin.terms
        shared = tuple([term for term in terms if self.addresses.is_uniform(term[0], block.index)])
        pattern = self._pattern(access, tuple([term for term in terms if term not in shared]))
        active = self.patterns.active(block)
        # Bytes that share a dword do not conflict, so for narrow accesses the place within the dword matters.
        step = min(stream.base_alignment, self.addresses.stride(shared), DWORD)
        touches: list[Touch] = []
        for transfer in plan.compiled:
            for piece in transfer.pieces:
                narrow = piece.size < DWORD
                shift, moves = (piece.offset % DWORD, max(step, piece.size)) if narrow else (0, DWORD)
                whole = pattern if _is_aligned(piece) else self._misaligned
                key = (whole, active, access.write, piece.size, transfer.distance > 0, shift, moves)
                if key not in self._conflicts:
                    self._conflicts[key] = self._evaluate(*key)
                touches.append(Touch(piece, self._conflicts[key], shared))
        return touches

    def _pattern(self, access: Access, terms: Terms) -> Pattern:
        if not self.addresses.kernel.values[access.stream.origin.base].uniform:
            return self._opaque
        loop = access.block.loop
        key = (terms, -1 if loop is None else loop.header)
        if key not in self._patterns:
            pattern = self.patterns.of(terms, access.block.index)
            self._patterns[key] = self._opaque if pattern.obstacle == FROM_DATA else pattern
        return self._patterns[key]

    def _evaluate(
        self, pattern: Pattern, active: int, write: bool, size: int, paired: bool, shift: int, moves: int
    ) -> Conflict:
        lanes = self.patterns.lanes
        layout = banking(self.target, lanes.wave_size, write=write, size=size, paired=paired)
        conflict = Conflict(layout, size)
        waves = range(0, lanes.size, lanes.wave_size)
        served = [
            [wave + lane for lane in phase if active >> (wave + lane) & 1] for wave in waves for phase in layout.phases
        ]
        served = [items for items in served if items]
        results: set[int] = set()
        for offsets in pattern.cases:
            lanes.work_left -= lanes.size
            phases = [Phase(items, [offsets[item] for item in items]) for items in served]
            conflict.phases += phases
            for moved in range(shift % moves, DWORD, moves):
                results.add(max([self._judge(conflict, phase, moved) for phase in phases], default=1))
        if pattern.obstacle or (len(results) > 1 and not pattern.all_happen):
            conflict.ways = max(results or [len(items) for items in served], default=1)
            conflict.obstacle = (pattern.obstacle or FROM_RUN_TIME) if conflict.ways > 1 else ""
            conflict.phases = []
        return conflict

    def _judge(self, conflict: Conflict, phase: Phase, moved: int) -> int:
        # A wide access is aligned in every lane, so measuring from any one lane only rotates the banks.
        start = phase.offsets[0] % conflict.unit if conflict.size >= DWORD else -moved
        ways = ways_of([offset - start for offset in phase.offsets], conflict.unit, conflict.banks)
        if ways > conflict.ways:
            conflict.ways, conflict.worst = ways, phase
        return ways
