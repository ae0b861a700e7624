"""The bank conflicts of a whole kernel: for each access, and for each array with its remedies."""

from dataclasses import replace
from math import prod
from typing import Final, final

from kernelfit.v1 import lds_pb2 as pb
from kernelfit_service.engines.lds.accesses import Access
from kernelfit_service.engines.lds.conflicts import Conflict, Conflicts, Touch
from kernelfit_service.engines.lds.findings import Findings
from kernelfit_service.engines.lds.lanes import Lanes
from kernelfit_service.engines.lds.patterns import Patterns
from kernelfit_service.engines.lds.remedies import Layout, find_layouts, shifts_of
from kernelfit_service.engines.lds.rules import DWORD
from kernelfit_service.engines.locations import source_location
from kernelfit_service.engines.occupancy import workgroups_per_unit
from kernelfit_service.engines.subject import Subject
from kernelfit_service.ir.address import Addresses
from kernelfit_service.ir.model import Kernel
from kernelfit_service.ir.operations import Op

_ARRAYS_LISTED: Final = 4


@final
class ArrayBanks:
    def __init__(self) -> None:
        # Those with known addresses.
        self.touches: list[tuple[Touch, Addresses]] = []
        self.partly_unknown = False


@final
class Banks:
    def __init__(self, findings: Findings, kernel: Kernel) -> None:
        self.subject = subject = findings.subject
        self.shape = _shape(subject, kernel)
        # By access index: its worst known conflict, and the worst that it could have unknown to us.
        self.known: dict[int, Conflict] = {}
        self.unknown: dict[int, Conflict] = {}
        # For one wave. An unknown conflict counts as the worst that it could be.
        self.cycles = 0.0
        self._arrays: dict[tuple[int, int], ArrayBanks] = {}
        size = min(prod(self.shape or (subject.usage.workgroup_size,)), subject.target.max_workgroup_size)
        wave_size = subject.usage.wave_size or subject.target.wave_sizes[0]
        for number, body in enumerate(findings.bodies):
            if body.addresses is not None:
                conflicts = Conflicts(Patterns(Lanes(body.addresses, self.shape, size, wave_size)), subject.target)
                for plan in body.plans:
                    stream = plan.anchor.stream
                    array = (number, stream.origin.base) if stream.variable is None else (-1, stream.variable.text_line)
                    for touch in conflicts.of(plan):
                        self._record(touch, array, body.addresses)

    def _record(self, touch: Touch, array: tuple[int, int], addresses: Addresses) -> None:
        conflict = touch.conflict
        self.cycles += touch.piece.members[0].block.weight * conflict.phases_per_wave * conflict.ways
        worst = self.unknown if conflict.obstacle else self.known
        for access in touch.piece.members:
            if access.index not in worst or conflict.ways > worst[access.index].ways:
                worst[access.index] = conflict
        if array not in self._arrays:
            self._arrays[array] = ArrayBanks()
        if conflict.obstacle:
            self._arrays[array].partly_unknown = True
        else:
            self._arrays[array].touches.append((touch, addresses))

    def conflicted_arrays(self) -> list[ArrayBanks]:
        """The worst first."""
        found = [array for array in self._arrays.values() if any(touch.conflict.ways > 1 for touch, _ in array.touches)]
        for array in found:
            array.touches.sort(key=_severity)
        return sorted(found, key=_first_severity)

    def ways(self, access: Access) -> int:
        """0 if unknown."""
        return 0 if access.index in self.unknown or access.index not in self.known else self.known[access.index].ways

    def fill(self, section: pb.Lds) -> None:
        worst = max([conflict.ways for conflict in self.known.values()], default=1)
        if all(conflict.ways <= worst for conflict in self.unknown.values()):
            section.worst_bank_conflict = worst
        if self.known or not self.unknown:
            section.worst_known_bank_conflict = worst
        section.unknown_bank_conflicts = len(self.unknown)
        conflicted = self.conflicted_arrays()
        section.bank_conflicts.extend([self._describe(array) for array in conflicted[:_ARRAYS_LISTED]])
        section.bank_conflicts_omitted = max(len(conflicted) - _ARRAYS_LISTED, 0)

    def _describe(self, array: ArrayBanks) -> pb.BankConflict:
        touches = array.touches
        touch, addresses = touches[0]
        conflict, access = touch.conflict, touch.piece.members[0]
        troubled = {member.index for other, _ in touches if other.conflict.ways > 1 for member in other.piece.members}
        shift = shifts_of(touch, addresses)[0]
        described = pb.BankConflict(
            access=access.index,
            location=source_location(access.instruction.location),
            array=access.stream.array,
            ways=conflict.ways,
            conflicting_accesses=len(troubled),
            map=self._map(conflict, [offset + shift for offset in conflict.worst.offsets]),
            unconfirmed=not conflict.confirmed,
        )
        for layout in find_layouts(touches, access.stream.variable):
            remedy = self._remedy(layout, access)
            if array.partly_unknown:
                remedy.change += " This is judged by the known addresses only; the array has others."
            remedy.map.CopyFrom(self._map(conflict, layout.place(conflict.worst.offsets, shift)))
            described.remedies.append(remedy)
        return described

    def _map(self, conflict: Conflict, offsets: list[int]) -> pb.BankMap:
        wave_size = self.subject.usage.wave_size or self.subject.target.wave_sizes[0]
        line = conflict.banks * DWORD
        origin = min(min(offsets) // line * line, 0)
        return pb.BankMap(
            banks=conflict.banks,
            dwords_per_lane=-(-conflict.size // DWORD),
            lanes=[item % wave_size for item in conflict.worst.lanes],
            dwords=[(offset - origin) // DWORD for offset in offsets],
        )

    def _remedy(self, layout: Layout, access: Access) -> pb.BankRemedy:
        stream, target, usage = access.stream, self.subject.target, self.subject.usage
        kind = pb.BANK_REMEDY_KIND_PADDING if layout.padding else pb.BANK_REMEDY_KIND_SWIZZLE
        remedy = pb.BankRemedy(kind=kind, change=describe_layout(layout, access.size), ways=layout.ways)
        # All of the dynamic LDS bounds an array that the launch sizes.
        size = stream.variable.size if stream.variable and stream.is_static else self.subject.dynamic_lds_bytes
        if size or not layout.padding:
            remedy.extra_lds_bytes = layout.grown(size)
            remedy.workgroups_before = workgroups_per_unit(target, usage)
            grown = replace(usage, lds_bytes=usage.lds_bytes + layout.grown(size))
            remedy.workgroups_after = workgroups_per_unit(target, grown)
        return remedy


def _shape(subject: Subject, kernel: Kernel) -> tuple[int, int, int] | None:
    """A kernel that never asks for its y or z ID is taken to run in one dimension."""
    stated = subject.shape or kernel.required_workgroup_size
    if stated is not None:
        return stated
    for body in kernel.call_tree():
        if any(instruction.op is Op.WORK_ITEM_ID and instruction.offset for instruction in body.instructions):
            return None
    return (subject.usage.workgroup_size, 1, 1)


def _severity(entry: tuple[Touch, Addresses]) -> tuple[int, float]:
    return -entry[0].conflict.ways, -entry[0].piece.members[0].block.weight


def _first_severity(array: ArrayBanks) -> tuple[int, float]:
    return _severity(array.touches[0])


def describe_layout(layout: Layout, access_size: int) -> str:
    step = layout.padding or layout.granule
    element = min(access_size & -access_size, step & -step)
    row, units = layout.row // element, step // element
    scaled = "" if units == 1 else f" * {units}"
    subject = f"counting {element}-byte elements, replace index i"
    if layout.padding:
        return f"Pad each row of {row} by {units}: {subject} with `i + i / {row}{scaled}`."
    return f"Swizzle: {subject} with `i ^ (i / {row} % {layout.turns}{scaled})`."
