"""What an array costs in registers: how many, and the instructions that run-time indices need."""

from __future__ import annotations

from typing import final

from kernelfit.v1 import arrays_pb2 as pb
from kernelfit_service.engines.arrays.layout import Layout
from kernelfit_service.engines.arrays.vectors import TUPLE_SIZES
from kernelfit_service.targets import EvergreenTarget, GcnTarget, MaliTarget, Target


@final
class Choice:
    """One read or write of a dword that a run-time index picks from `among` dwords."""

    def __init__(self, among: int, writes: bool, uniform: bool) -> None:
        self.among = among
        self.writes = writes
        self.uniform = uniform

    @property
    def selects(self) -> int:
        """A compare and a select for each dword; a read starts from one of them for nothing."""
        return 2 * (self.among - (not self.writes))


def choices_of(layout: Layout) -> list[Choice]:
    choices: list[Choice] = []
    counts: dict[tuple[int, int, int], int] = {}
    for reach in layout.reaches:
        for words in reach.pieces() if reach.indexing != pb.ARRAY_INDEXING_CONSTANT else []:
            key = words.low, words.high, words.step
            if key not in counts:
                counts[key] = layout.live_among(words)
            if words.step and counts[key]:
                choices.append(Choice(counts[key], reach.access.writes, reach.indexing == pb.ARRAY_INDEXING_UNIFORM))
    return choices


def words_per_register(target: Target) -> int:
    if isinstance(target, MaliTarget):
        return target.register_bits // 32
    return 4 if isinstance(target, EvergreenTarget) else 1


def registers_for(target: Target, words: int, longest_column: int) -> int:
    """Evergreen's relative addressing steps by whole registers, so a column takes one component of each."""
    packed = -(-words // words_per_register(target))
    return max(packed, longest_column) if isinstance(target, EvergreenTarget) else packed


def takes_relative_moves(target: Target, words: int, uniform: bool) -> bool:
    """SITargetLowering::shouldExpandVectorDynExt. gfx9 has only an index mode, which pays from one dword later."""
    if isinstance(target, GcnTarget):
        return uniform and words >= (9 if target.generation == 9 else 8)
    return isinstance(target, EvergreenTarget)


def register_cost(target: Target, words: int, longest_column: int, choices: list[Choice]) -> pb.ArrayRegisterCost:
    cost = pb.ArrayRegisterCost(exact_registers=registers_for(target, words, longest_column))
    if isinstance(target, GcnTarget) and 0 < words <= TUPLE_SIZES[-1]:
        cost.tuple_registers = next(size for size in TUPLE_SIZES if size >= words)
    selected = [choice for choice in choices if not takes_relative_moves(target, longest_column, choice.uniform)]
    # On GCN, a column past the largest tuple takes a move in each of its tuples.
    reach = TUPLE_SIZES[-1] if isinstance(target, GcnTarget) else max(words, 1)
    moved = [choice for choice in choices if takes_relative_moves(target, longest_column, choice.uniform)]
    cost.relative_moves = sum(-(-choice.among // reach) for choice in moved)
    cost.select_instructions = sum(choice.selects for choice in selected)
    cost.exact_select_instructions = sum(choice.selects for choice in choices)
    return cost


def layout_cost(target: Target, layout: Layout) -> pb.ArrayRegisterCost:
    longest = max([len(column.live) for column in layout.columns], default=0)
    return register_cost(target, layout.live_words, longest, choices_of(layout))
