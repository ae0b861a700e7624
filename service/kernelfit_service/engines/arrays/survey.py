"""Everything known of a kernel's arrays. The report and the advice are both made from it."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Final, final

from kernelfit.v1 import arrays_pb2 as pb
from kernelfit_service.engines.arrays.costs import Choice, layout_cost, register_cost, registers_for
from kernelfit_service.engines.arrays.homes import settle_homes, unexplained_scratch, vector_home
from kernelfit_service.engines.arrays.layout import WORD, Layout
from kernelfit_service.engines.arrays.limits import largest_promoted
from kernelfit_service.engines.arrays.offsets import Steps, integer_steps
from kernelfit_service.engines.arrays.placement import Candidate, Room, place
from kernelfit_service.engines.arrays.promotion import Verdict
from kernelfit_service.engines.arrays.vectors import VectorArray, find_vector_arrays
from kernelfit_service.engines.subject import Subject
from kernelfit_service.engines.wording import listed
from kernelfit_service.ir.address_congruences import Congruences
from kernelfit_service.ir.address_ranges import Ranges
from kernelfit_service.ir.model import Instruction, Kernel, Location, Variable
from kernelfit_service.ir.operations import Op

# `Allocator.demand` for the subject: the least vector registers with exactly these variables in registers.
Demand = Callable[[Collection[Variable]], int]
# Each question to the allocator costs a schedule, so smaller arrays than these are taken to be live at the peak.
_MOST_QUESTIONS: Final = 4
# Dwords for the index and the value read.
_BESIDE_A_READ: Final = 2


@final
class MemoryArray:
    """A region, which the IR keeps in memory."""

    def __init__(self, verdict: Verdict, layout: Layout, cost: pb.ArrayRegisterCost | None) -> None:
        self.verdict = verdict
        self.region = verdict.region
        self.layout = layout
        # Unset if it cannot move.
        self.cost = cost
        # Set if it is in scratch and can move.
        self.candidate: Candidate | None = None

    @property
    def name(self) -> str:
        return listed(self.parts, 2)

    @property
    def parts(self) -> dict[str, list[Variable]]:
        """By source name. There are several where SROA has split a variable, or its function was inlined twice."""
        parts: dict[str, list[Variable]] = {}
        for variable in self.region.variables:
            parts.setdefault(_source_name(variable), []).append(variable)
        return parts


@final
class HeldVector:
    def __init__(self, subject: Subject, array: VectorArray, facts: Congruences, unexplained: int) -> None:
        self.array = array
        self.facts = facts
        self.name, self.location = _identity(array)
        self.home, self.reason = vector_home(subject, array, unexplained)
        words = array.type.scalar.dwords
        choices = [
            Choice(array.type.count, access.op is Op.INSERT, array.function.values[access.operands[-1]].uniform)
            for access in array.indexed
        ]
        self.cost = register_cost(subject.target, array.type.dwords, array.type.dwords, choices * words)
        self.candidate = Candidate(array.type.size, array.type.size, 0, None, self.cost.exact_select_instructions)

    def lanes(self, access: Instruction) -> Steps | None:
        return integer_steps(access.operands[-1], self.facts).within(0, self.array.type.count - 1)


@final
class Survey:
    def __init__(self, subject: Subject, kernel: Kernel) -> None:
        self.subject = subject
        self.kernel = kernel
        verdicts = settle_homes(subject, kernel)
        # Bytes per lane that are neither spills nor variables in memory: call frames, or copies of vectors.
        self.unexplained = unexplained_scratch(subject, verdicts)
        facts = {function.name: Congruences(Ranges(function)) for function in kernel.call_tree()}
        self.arrays: list[MemoryArray] = []
        for verdict in sorted(verdicts, key=lambda each: -each.region.size):
            layout = Layout(verdict.region, facts[verdict.region.function.name])
            cost = layout_cost(subject.target, layout) if layout.can_move else None
            self.arrays.append(MemoryArray(verdict, layout, cost))
        self.vectors = [
            HeldVector(subject, array, facts[function.name], self.unexplained)
            for function in kernel.call_tree()
            for array in find_vector_arrays(function)
        ]

    @property
    def candidates(self) -> list[Candidate]:
        in_memory = [array.candidate for array in self.arrays if array.candidate is not None]
        return in_memory + [vector.candidate for vector in self.vectors if vector.home == pb.ARRAY_HOME_SCRATCH]

    def place(self, demand: Demand | None) -> Room:
        """Makes a candidate of each array that can leave scratch, and gives it its best home."""
        room = Room(self.subject, self.kernel)
        movable = [each for each in self.arrays if each.cost is not None and each.verdict.home == pb.ARRAY_HOME_SCRATCH]
        added = {} if demand is None else self._added_pressure(movable, room, demand)
        for array in movable:
            assert array.cost is not None
            registers, words = added.get(array, array.cost.exact_registers), array.layout.stored_words
            # What shrinks far enough is promoted, so it cannot both shrink and stay.
            limit = largest_promoted(array.region.function, self.subject.target)
            stays = not words or any(len(column.live) > limit for column in array.layout.columns)
            kept = WORD * words if stays else array.region.size
            pieces = sum(len(reach.pieces()) for reach in array.layout.reaches)
            lds_words = words if room.has_lds else None
            array.candidate = Candidate(
                array.region.size, kept, registers, lds_words, array.cost.select_instructions, pieces
            )
        place(room, self.candidates, self.subject.resources.scratch_bytes_per_lane)
        return room

    def _added_pressure(self, movable: list[MemoryArray], room: Room, demand: Demand) -> dict[MemoryArray, int]:
        """An array adds less than its size if it is not live at the kernel's peak."""
        exact = {each: each.cost.exact_registers for each in movable if each.cost is not None}
        asked = [array for array, registers in exact.items() if 0 < registers <= room.registers][:_MOST_QUESTIONS]
        if not asked:
            return {}
        held = [array for array in self.arrays if array.verdict.home == pb.ARRAY_HOME_REGISTERS]

        def pressure(moved: list[MemoryArray]) -> int:
            # The allocator counts dead dwords too.
            dead = [registers_for(room.target, -(-each.region.size // WORD), 0) - exact[each] for each in moved]
            variables = [variable for array in held + moved for variable in array.region.variables]
            return demand(variables) - sum(max(0, registers) for registers in dead)

        present = pressure([])
        together, total = pressure(asked) - present, sum(exact[array] for array in asked)
        added: dict[MemoryArray, int] = {}
        for array in asked:
            # Arrays that each fit beside the peak may make a new one together.
            alone = pressure([array]) - present if len(asked) > 1 else together
            floor = registers_for(room.target, array.layout.most_live_at_a_read() + _BESIDE_A_READ, 0)
            least = max(0, floor - room.usage.vector_registers)
            added[array] = min(exact[array], max(least, alone, -(-together * exact[array] // total)))
        return added


def _source_name(variable: Variable) -> str:
    """Passes add suffixes after a dot: `best.i.sroa.5`."""
    name = variable.name.partition(".")[0]
    return f"%{name}" if name.isdigit() else name or variable.symbol


def _identity(array: VectorArray) -> tuple[str, Location | None]:
    """Debug information keeps the declaration of a promoted array, but only its size ties it to the vector."""
    declared = {name: where for name, where, bits in array.function.promoted_variables if bits == array.type.bits}
    versions = [array.function.values[value] for value in sorted(array.values)]
    name = next((version.name for version in versions if version.name), "")
    if len(declared) == 1 and not name:
        return declared.popitem()
    used_at = next((access.location for access in array.accesses if access.location), None)
    return name or f"unnamed {versions[0].text}", used_at
