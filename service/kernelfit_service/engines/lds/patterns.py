"""Where the work-items of a workgroup point, relative to each other, and which of them run a block."""

from __future__ import annotations

from itertools import product
from math import prod
from typing import Final, final

from kernelfit_service.engines.lds.lane_arithmetic import wrapped
from kernelfit_service.engines.lds.lanes import FROM_CONTROL_FLOW, FROM_RUN_TIME, TOO_MUCH, Lanes, counter_of
from kernelfit_service.ir.address import ALL_BITS, WIDTH, AtomKind, Terms, lanes_agree
from kernelfit_service.ir.address_ranges import evaluation_order
from kernelfit_service.ir.model import NO_BLOCK, Block, Instruction
from kernelfit_service.ir.operations import Op

# Unknown uniform values are tried in every combination, up to this many.
_MOST_CASES: Final = 64
# A longer loop is judged by its first iterations, and only if they agree.
_SAMPLED_ITERATIONS: Final = 8
# Following one value backwards takes about as long as this many operations on single lanes.
_COST_OF_A_STEP: Final = 16
_CARRIES_UPWARD: Final = frozenset((Op.ADD, Op.SUB, Op.MUL, Op.SHL, Op.PHI))
_BITWISE: Final = frozenset((Op.AND, Op.OR, Op.XOR, Op.TRUNC, Op.BITCAST))


@final
class Pattern:
    """The byte offset of each work-item, in each case of the unknowns. With an `obstacle` there are no cases."""

    def __init__(self, obstacle: str = "") -> None:
        self.obstacle = obstacle
        self.cases: list[list[int]] = []
        # Every case happens. Otherwise a result holds only if all cases share it.
        self.all_happen = True


@final
class Patterns:
    def __init__(self, lanes: Lanes) -> None:
        self.lanes = lanes
        self.addresses = lanes.addresses
        self.kernel = lanes.addresses.kernel
        self._active: dict[int, int] = {NO_BLOCK: (1 << lanes.size) - 1}

    def of(self, terms: Terms, block: int) -> Pattern:
        """For terms that differ between lanes."""
        unknowns: set[int] = set()
        for index, _ in terms:
            atom = self.addresses.atoms[index]
            obstacle = self.lanes.obstacle(atom.value) if atom.kind is AtomKind.VALUE else FROM_CONTROL_FLOW
            if obstacle:
                return Pattern(obstacle)
            unknowns |= self.lanes.unknowns(atom.value)
        if not all(self._is_shared(unknown, block) for unknown in unknowns):
            return Pattern(FROM_CONTROL_FLOW)
        if self.lanes.work_left < 0:
            return Pattern(TOO_MUCH)
        pattern = Pattern()
        ordered = sorted(unknowns)
        choices = [self._choices(unknown, terms, pattern) for unknown in ordered]
        if not 0 < prod([len(numbers) for numbers in choices]) <= _MOST_CASES:
            choices = self._as_one_sum(terms, ordered, choices)
        if not 0 < prod([len(numbers) for numbers in choices]) <= _MOST_CASES:
            return Pattern(FROM_RUN_TIME)
        for chosen in product(*choices):
            if self.lanes.work_left < 0:
                return Pattern(TOO_MUCH)
            pattern.cases.append(self._offsets(terms, dict(zip(ordered, chosen, strict=True))))
        return pattern

    def active(self, block: Block) -> int:
        """A bit for each work-item that can run the block. A condition that is open until run time excludes none."""
        chain: list[Block] = []
        index = block.index
        while index not in self._active:
            chain.append(self.kernel.blocks[index])
            index = chain[-1].dominator
        for step in reversed(chain):
            self._active[step.index] = self._active[step.dominator] & self._entering(step)
        return self._active[block.index]

    def _entering(self, block: Block) -> int:
        entries = [source for source in block.predecessors if source < block.index]
        irreducible = block.loop is not None and block.loop.irreducible
        branch = self.kernel.blocks[entries[0]].instructions[-1] if len(entries) == 1 and not irreducible else None
        if branch is None or branch.op is not Op.BRANCH or branch.blocks[0] == branch.blocks[1]:
            return -1
        return self._where(branch.operands[0], branch.blocks[0] == block.index, 0)

    def _where(self, condition: int, wanted: bool, depth: int) -> int:
        """The work-items in which the condition may be as wanted."""
        test = self.kernel.values[condition].instruction
        if test is None or self.lanes.work_left < 0:
            return -1
        if not self.lanes.obstacle(condition) and not self.lanes.unknowns(condition):
            lanes = self.lanes.evaluate(condition, {})
            return int("".join(["1" if bool(lane) == wanted else "0" for lane in reversed(lanes)]), 2)
        if test.op is Op.ICMP and test.name == ("eq" if wanted else "ne") and self._picks_one(test):
            return 1
        mask = -1
        for part in self._conjuncts(test, wanted) if depth < 4 else []:
            mask &= self._where(part, wanted, depth + 1)
        return mask

    def _conjuncts(self, test: Instruction, wanted: bool) -> list[int]:
        if test.op is Op.SELECT and self.kernel.values[test.operands[2 if wanted else 1]].integer == int(not wanted):
            return [test.operands[0], test.operands[1 if wanted else 2]]
        return test.operands if test.op is (Op.AND if wanted else Op.OR) else []

    def _picks_one(self, test: Instruction) -> bool:
        """Whether it compares a uniform value with one that no two work-items share. Any one then stands for all."""
        varying = [value for value in test.operands if not self.kernel.values[value].uniform]
        if len(varying) != 1 or self.lanes.obstacle(varying[0]) or self.lanes.unknowns(varying[0]):
            return False
        return len(set(self.lanes.evaluate(varying[0], {}))) == self.lanes.size

    def _is_shared(self, unknown: int, block: int) -> bool:
        """Lanes that left a loop at different iterations no longer agree on what it computed."""
        if unknown < 0:
            return lanes_agree(self.kernel.blocks[counter_of(unknown)].loop, block)
        instruction = self.kernel.values[unknown].instruction
        return instruction is None or lanes_agree(self.kernel.blocks[instruction.block].loop, block)

    def _choices(self, unknown: int, terms: Terms, pattern: Pattern) -> list[int]:
        """The numbers that the unknown can be, as far as the terms can tell them apart; none if they are too many."""
        if unknown < 0:
            loop = self.kernel.blocks[counter_of(unknown)].loop
            if loop is not None and loop.trip_count is not None and loop.trip_count <= _MOST_CASES:
                return list(range(loop.trip_count))
            pattern.all_happen = False
            return list(range(_SAMPLED_ITERATIONS))
        pattern.all_happen = False
        bits = self.addresses.ranges.of(unknown)
        free = bits.possible & ~bits.ones & self._demanded_bits(unknown, terms)
        if bits.high - bits.low < min(_MOST_CASES, 1 << free.bit_count()):
            return list(range(bits.low, bits.high + 1))
        if 1 << free.bit_count() > _MOST_CASES:
            return []
        numbers = [bits.ones]
        for position in range(free.bit_length()):
            if free >> position & 1:
                numbers += [number | 1 << position for number in numbers]
        return numbers

    def _as_one_sum(self, terms: Terms, unknowns: list[int], choices: list[list[int]]) -> list[list[int]]:
        """In `(id + a + b) & mask`, as in a masked global ID, trying every `a` covers every `b` too."""
        atoms = self.addresses.atoms
        open_atoms = [atoms[index] for index, _ in terms if self.lanes.unknowns(atoms[index].value)]
        if len(open_atoms) != 1:
            return choices
        scales: dict[int, int] = {}
        for index, scale in self.addresses.of(open_atoms[0].value).terms:
            atom = atoms[index]
            if atom.kind is not AtomKind.VALUE or self.lanes.obstacle(atom.value):
                return choices
            if self.lanes.unknowns(atom.value) and not atom.uniform:
                return choices
            scales[atom.value] = scale if atom.mask == ALL_BITS else 0
        for unknown, numbers in zip(unknowns, choices, strict=True):
            if scales.get(unknown, 0) & 1 and len(numbers) == 1 << open_atoms[0].mask.bit_length():
                return [numbers if other == unknown else [0] for other in unknowns]
        return choices

    def _demanded_bits(self, unknown: int, terms: Terms) -> int:
        """The bits of the unknown that can change the terms."""
        total = 0
        for index, _ in terms:
            atom = self.addresses.atoms[index]
            narrow = self.kernel.values[atom.value].type.bits < WIDTH
            demanded = {atom.value: -1 if narrow else atom.mask}
            for value in reversed(evaluation_order(atom.value, self.lanes.open_inputs, ())):
                self.lanes.work_left -= _COST_OF_A_STEP
                instruction = self.kernel.values[value].instruction
                for source in self.lanes.open_inputs(value):
                    if instruction is not None:
                        demanded[source] = demanded.get(source, 0) | self._demands(instruction, source, demanded[value])
            total |= demanded.get(unknown, 0)
        return total

    def _demands(self, instruction: Instruction, source: int, bits: int) -> int:
        op = instruction.op
        constant = self.kernel.values[instruction.operands[-1]].integer
        if op in _BITWISE:
            return bits & constant if op is Op.AND and constant is not None else bits
        if op is Op.LSHR and constant is not None and 0 <= constant < 64:
            return bits << constant
        shifts_by = op is Op.SHL and source == instruction.operands[1]
        return (1 << bits.bit_length()) - 1 if op in _CARRIES_UPWARD and bits >= 0 and not shifts_by else -1

    def _offsets(self, terms: Terms, chosen: dict[int, int]) -> list[int]:
        offsets = [0] * self.lanes.size
        for index, scale in terms:
            atom = self.addresses.atoms[index]
            mask, lanes = atom.mask, self.lanes.evaluate(atom.value, chosen)
            offsets = [offset + (lane & mask) * scale for offset, lane in zip(offsets, lanes, strict=True)]
            self.lanes.work_left -= self.lanes.size
        return wrapped(offsets, WIDTH)
