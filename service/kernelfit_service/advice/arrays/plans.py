"""Ways to share a kernel's arrays among the homes, and the rewrite that carries one out."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import partial
from typing import Final

from kernelfit.v1 import arrays_pb2, common_pb2
from kernelfit_service.advice.arrays.code import Code
from kernelfit_service.advice.arrays.homes import Home, Lds, Registers, Scratch
from kernelfit_service.advice.arrays.move import MovedRegion, move_regions
from kernelfit_service.advice.arrays.prepare import keep_names, lasting_name, write_out_loops
from kernelfit_service.advice.arrays.vectors import expand_indices
from kernelfit_service.advice.arrays.work_item import can_number_work_items, work_item_number
from kernelfit_service.advice.editor import Editor
from kernelfit_service.engines.arrays.costs import takes_relative_moves
from kernelfit_service.engines.arrays.layout import WORD, Column, stored_span
from kernelfit_service.engines.arrays.placement import Candidate, Room, place
from kernelfit_service.engines.arrays.survey import HeldVector, MemoryArray, Survey
from kernelfit_service.engines.subject import Subject
from kernelfit_service.ir.operations import Op
from kernelfit_service.ir.types import TypeKind
from kernelfit_service.readers.llvm_ir import read_kernels
from kernelfit_service.targets import Target

# Compare and select instructions for one array. Past this the code is too slow to be good advice, or to compile.
_MOST_SELECTS: Final = 40_000


class Move(Enum):
    # Tuples where the indices are uniform, and scalars where they are not.
    REGISTERS = "registers"
    SCALARS = "scalars"
    LDS = "LDS"
    # It stays in scratch without its dead parts, where LLVM may now promote it.
    SHRINK = "shrink"


@dataclass(frozen=True)
class Plan:
    moves: dict[MemoryArray, Move] = field(default_factory=dict)
    vectors: list[HeldVector] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.moves or self.vectors)


class Planner:
    def __init__(self, subject: Subject, ir: str) -> None:
        assert subject.kernel is not None
        self.ir = ir
        self.survey = Survey(subject, subject.kernel)
        self.room: Room = self.survey.place(None)
        self.has_lds = self.room.has_lds and (not ir or can_number_work_items(ir, subject.kernel))
        # Smallest first, which moves the most variables.
        self.candidates: dict[MemoryArray, Candidate] = {
            array: array.candidate
            for array in reversed(self.survey.arrays)
            if array.candidate is not None and array.region.function is subject.kernel and not _has_aggregates(array)
        }
        self._vectors = [
            vector
            for vector in self.survey.vectors
            if vector.home == arrays_pb2.ARRAY_HOME_SCRATCH and vector.array.function is subject.kernel
        ]

    def placed(self, kept_share: float, lds: bool = True) -> Plan:
        """The engine's best placement among those that keep this share of the workgroups."""
        candidates = list(self.candidates.values())
        place(
            self.room,
            candidates,
            self.survey.subject.resources.scratch_bytes_per_lane,
            kept_share,
            lds and self.has_lds,
        )
        homes = {arrays_pb2.ARRAY_HOME_REGISTERS: Move.REGISTERS, arrays_pb2.ARRAY_HOME_LDS: Move.LDS}
        return self._completed(
            {array: homes[each.home] for array, each in self.candidates.items() if each.home in homes}
        )

    def filled(self, *order: Move) -> Plan:
        """Each array goes to the first of these homes that still has room, whatever that costs in workgroups."""
        registers, lds_words = self.room.registers, self.room.lds_words if self.has_lds else 0
        moves: dict[MemoryArray, Move] = {}
        for array, candidate in self.candidates.items():
            for move in order:
                if move is Move.LDS and array.layout.stored_words <= lds_words:
                    lds_words -= array.layout.stored_words
                elif move is not Move.LDS and candidate.registers <= registers and candidate.selects <= _MOST_SELECTS:
                    registers -= candidate.registers
                else:
                    continue
                moves[array] = move
                break
        return self._completed(moves)

    def shrunk(self) -> Plan:
        """Only dead parts go, and LLVM decides anew where the rest lives."""
        dead = [array for array in self.candidates if WORD * (array.layout.stored_words + 1) <= array.region.size]
        return Plan(dict.fromkeys(dead, Move.SHRINK), self._vectors)

    def _completed(self, moves: dict[MemoryArray, Move]) -> Plan:
        for array, candidate in self.candidates.items():
            columns = array.layout.columns
            move = moves.get(array)
            if move is None and candidate.kept_bytes + WORD <= candidate.size:
                moves[array] = Move.SHRINK
            elif move is Move.REGISTERS and not any(_suits_tuples(self.room.target, column) for column in columns):
                moves[array] = Move.SCALARS
        return Plan(moves, self._vectors)


Strategy = Callable[[Planner], Plan]
# Inlines what is marked, runs SROA, and gives canonical text.
Simplify = Callable[[str], str]


def replanned(planner: Planner, ir: str) -> Planner:
    """For a changed kernel that has not been compiled, so LLVM's rules alone say what is in scratch."""
    subject = planner.survey.subject
    (kernel,) = read_kernels(ir, [planner.survey.kernel.name])
    return Planner(replace(subject, kernel=kernel, machine=None, origin=common_pb2.ORIGIN_ESTIMATED), ir)


def carry_out(planner: Planner, strategy: Strategy, simplify: Simplify) -> str:
    plan = strategy(planner)
    if any(reach.is_loop for array in plan.moves for reach in array.layout.reaches):
        editor = Editor(planner.ir, planner.survey.kernel)
        keep_names(editor, planner.survey.arrays, planner.survey.kernel)
        write_out_loops(editor, [array.layout for array in planner.candidates])
        planner = replanned(planner, simplify(editor.render()))
        plan = strategy(planner)
    kernel = planner.survey.kernel
    editor = Editor(planner.ir, kernel)
    entry = Code(editor)
    work_item = work_item_number(entry, planner.ir, kernel) if Move.LDS in plan.moves.values() else ""
    regions = [
        MovedRegion(editor, array.layout, partial(_house, entry, planner.room, array, move, work_item))
        for array, move in plan.moves.items()
    ]
    move_regions(editor, kernel, regions)
    keep_names(editor, [array for array in planner.survey.arrays if array not in plan.moves], kernel)
    for vector in plan.vectors:
        expand_indices(editor, vector)
    editor.insert_at_entry(*entry.lines)
    return simplify(editor.render())


def _house(entry: Code, room: Room, array: MemoryArray, move: Move, work_item: str, column: Column) -> Home:
    if move is Move.LDS:
        return Lds(entry, column, room.copies, work_item)
    if move is Move.SHRINK and len(column.live) > 1:
        return Scratch(entry, column, lasting_name(entry.editor, array.region.variables[0]))
    return Registers(entry, column, move is Move.REGISTERS and _suits_tuples(room.target, column))


def _suits_tuples(target: Target, column: Column) -> bool:
    is_dense = len(column.live) == stored_span(column).count
    return is_dense and takes_relative_moves(target, len(column.live), not column.divergent)


def _has_aggregates(array: MemoryArray) -> bool:
    """Loads and stores of whole structs, which clang does not emit and SROA splits."""
    values = array.region.function.values
    instructions = [access.instruction for access in array.region.accesses]
    moved = [each.result if each.op is Op.LOAD else each.operands[1] for each in instructions]
    return any(values[value].type.kind in (TypeKind.STRUCT, TypeKind.ARRAY, TypeKind.OPAQUE) for value in moved)
