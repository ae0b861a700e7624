"""The best homes for all of a kernel's arrays together, from its real pressure and the occupancy engine."""

from __future__ import annotations

from dataclasses import replace
from typing import Final, final

from kernelfit.v1 import arrays_pb2 as pb
from kernelfit_service.engines.arrays.limits import has_dynamic_lds, largest_workgroup, register_limit
from kernelfit_service.engines.occupancy import round_up, workgroups_per_unit
from kernelfit_service.engines.subject import Subject
from kernelfit_service.ir.model import Kernel
from kernelfit_service.targets import MaliTarget, Target
from kernelfit_service.targets.banks import banking

# Keeps the search small. Lesser arrays than this many stay where they are.
_MOST_CANDIDATES: Final = 16
# The best placement gives up no more of the resident workgroups than this leaves.
KEPT_SHARE: Final = 0.5
# What one LDS access, with its address and its wait, is weighed as in selects. It only breaks ties.
_LDS_ACCESS_COST: Final = 4


def lds_copies(target: Target, work_items: int) -> int:
    """Copies of each dword, padded to divide the banks or be a multiple of them, so that no two lanes share a bank."""
    banks = banking(target, target.wave_sizes[0], write=False, size=4).banks
    return round_up(work_items, banks) if work_items > banks else 1 << (work_items - 1).bit_length()


@final
class Room:
    """What the kernel can add to its registers and LDS, and at what cost in residency."""

    def __init__(self, subject: Subject, kernel: Kernel) -> None:
        self.target = subject.target
        self.usage = subject.usage.unpadded()
        self.workgroups = workgroups_per_unit(subject.target, subject.usage)
        limit = min(register_limit(kernel, self.target, self.usage), self.target.max_vector_registers)
        self.registers = max(0, limit - self.usage.vector_registers)
        # Graphics stages launch no workgroups to index copies by, and Mali's local memory is no faster than its stack.
        self.has_lds = kernel.stage in ("kernel", "cs") and not isinstance(self.target, MaliTarget)
        self.copies = lds_copies(self.target, largest_workgroup(kernel, self.usage)) if self.has_lds else 0
        # The launch adds an amount of LDS that nobody has stated, so none is known to be free.
        self.lds_is_unknown = has_dynamic_lds(kernel) and not subject.dynamic_lds_bytes
        free = max(0, self.target.max_lds_bytes - self.usage.lds_bytes)
        self.lds_words = free // (4 * self.copies) if self.has_lds else 0
        self._found: dict[tuple[int, int], int] = {}

    def lds_bytes(self, words: int) -> int:
        return 4 * words * self.copies

    def workgroups_with(self, registers: int, lds_words: int) -> int:
        if registers > self.registers or lds_words > self.lds_words:
            return 0
        if (registers, lds_words) not in self._found:
            usage = replace(
                self.usage,
                vector_registers=self.usage.vector_registers + registers,
                lds_bytes=self.usage.lds_bytes + self.lds_bytes(lds_words),
            )
            self._found[registers, lds_words] = min(self.workgroups, workgroups_per_unit(self.target, usage))
        return self._found[registers, lds_words]


@final
class Candidate:
    """An array in scratch that could move, with what it would add to the kernel's peak in each home."""

    def __init__(
        self, size: int, kept_bytes: int, registers: int, lds_words: int | None, selects: int, pieces: int = 0
    ) -> None:
        self.size = size
        # What it takes if it stays in scratch without its dead parts.
        self.kept_bytes = min(size, kept_bytes)
        self.registers = registers
        self.lds_words = lds_words
        self.selects = selects
        # Dword loads and stores in a memory home.
        self.pieces = pieces
        self.home: pb.ArrayHome.ValueType = pb.ARRAY_HOME_SCRATCH


@final
class _Option:
    def __init__(self, saved: int, work: int, homes: tuple[pb.ArrayHome.ValueType, ...]) -> None:
        self.saved = saved
        self.work = work
        self.homes = homes


def place(
    room: Room, candidates: list[Candidate], scratch: int, kept_share: float = KEPT_SHARE, lds: bool = True
) -> None:
    """Sets each candidate's home.

    A placement must keep `kept_share` of the resident workgroups. Among those that do, the best has the largest
    share of scratch removed less the share of workgroups lost; then the least added work; then the least LDS.
    """
    chosen = sorted(candidates, key=lambda candidate: -candidate.size)[:_MOST_CANDIDATES]
    lds = lds and not room.lds_is_unknown
    options = {(0, 0): _Option(0, 0, ())}
    for candidate in chosen:
        options = _extended(room, options, candidate, max(1.0, kept_share * room.workgroups), lds)
    best, best_merit = options[0, 0], (-1.0, 0, 0)
    for (registers, lds_words), option in options.items():
        lost = 1 - room.workgroups_with(registers, lds_words) / max(room.workgroups, 1)
        merit = min(option.saved / max(scratch, 1), 1.0) - lost, -option.work, -lds_words
        if merit > best_merit:
            best, best_merit = option, merit
    for candidate, home in zip(chosen, best.homes, strict=True):
        candidate.home = home


def _extended(
    room: Room, options: dict[tuple[int, int], _Option], candidate: Candidate, least_workgroups: float, lds: bool
) -> dict[tuple[int, int], _Option]:
    """A knapsack in two dimensions: for each amount of registers and LDS, the best use of it so far."""
    moves = [
        (pb.ARRAY_HOME_SCRATCH, 0, 0, candidate.size - candidate.kept_bytes, 0),
        (pb.ARRAY_HOME_REGISTERS, candidate.registers, 0, candidate.size, candidate.selects),
    ]
    if lds and candidate.lds_words is not None:
        moves.append((pb.ARRAY_HOME_LDS, 0, candidate.lds_words, candidate.size, _LDS_ACCESS_COST * candidate.pieces))
    extended: dict[tuple[int, int], _Option] = {}
    for (registers, lds_words), option in options.items():
        for home, more_registers, more_lds, saved, work in moves:
            key = registers + more_registers, lds_words + more_lds
            if key != (0, 0) and room.workgroups_with(key[0], key[1]) < least_workgroups:
                continue
            new, old = _Option(option.saved + saved, option.work + work, (*option.homes, home)), extended.get(key)
            if old is None or (new.saved, -new.work) > (old.saved, -old.work):
                extended[key] = new
    return extended


def totals(candidates: list[Candidate]) -> tuple[int, int, int]:
    """With each in its home: registers and LDS dwords added, and bytes of scratch saved, all per work-item."""
    registers = sum(each.registers for each in candidates if each.home == pb.ARRAY_HOME_REGISTERS)
    lds_words = sum(each.lds_words or 0 for each in candidates if each.home == pb.ARRAY_HOME_LDS)
    kept = sum(each.kept_bytes for each in candidates if each.home == pb.ARRAY_HOME_SCRATCH)
    return registers, lds_words, sum(each.size for each in candidates) - kept
