"""How many registers are live at each instruction."""

from collections.abc import Callable
from typing import Final, final

from kernelfit_service.ir.liveness import compute_liveness
from kernelfit_service.ir.model import Block, Instruction, Location
from kernelfit_service.ir.operations import Op

# The numbers of `RegisterClass`, and a slot for none.
CLASS_COUNT: Final = 4


@final
class Demand:
    """What each value asks of the register files."""

    def __init__(
        self, classes: list[int], widths: list[int], name: Callable[[int], str], units_per_register: int = 1
    ) -> None:
        # By value: its `RegisterClass`, or 0 if it is in no register; and its size in 32-bit units.
        self.classes = classes
        self.widths = widths
        self.name = name
        self.units_per_register = units_per_register
        # For machine code. By register: the `index` of the first instruction after which it can hold a value. Compilers
        # name whole tuples of which only a part is defined, and the rest must not seem live since the launch.
        self.first_written: list[int] | None = None

    def registers(self, units: int) -> int:
        return -(-units // self.units_per_register)


@final
class HighPoint:
    def __init__(self) -> None:
        self.units = 0
        self.block = 0
        self.position = 0
        # Reached as the instruction writes its results, and not while it reads its operands.
        self.after = False


@final
class Profile:
    """The high points of each class, over the whole body and for each source location."""

    def __init__(self, blocks: list[Block], demand: Demand) -> None:
        self.blocks = blocks
        self.demand = demand
        self.live_out = compute_liveness(blocks, [register_class != 0 for register_class in demand.classes]).live_out
        self.peaks = [HighPoint() for _ in range(CLASS_COUNT)]
        # The most units of each class; in slot 0, the spill instructions.
        self.by_location: dict[Location, list[int]] = {}
        self._live = _LiveSet(demand)
        for block in reversed(blocks):
            self._measure(block)

    def count_spills(self, spill_code: list[Instruction]) -> None:
        for instruction in spill_code:
            if instruction.location is not None:
                self._line(instruction.location)[0] += 1

    def live_at(self, point: HighPoint, register_class: int) -> list[int]:
        live = self._live
        instructions = self.blocks[point.block].instructions
        live.restart(self.live_out[point.block], instructions[-1])
        for position in range(len(instructions) - 1, point.position, -1):
            live.step_back(instructions[position])
        if point.after:
            live.add_results(instructions[point.position])
        else:
            live.step_back(instructions[point.position])
        return [value for value in live.members() if self.demand.classes[value] == register_class]

    def _measure(self, block: Block) -> None:
        if not block.instructions:
            return
        live = self._live
        live.restart(self.live_out[block.index], block.instructions[-1])
        for position in range(len(block.instructions) - 1, -1, -1):
            instruction = block.instructions[position]
            if instruction.op is Op.PHI or instruction.op is Op.HINT:
                live.step_back(instruction)
                continue
            line = None if instruction.location is None else self._line(instruction.location)
            live.add_results(instruction)
            self._record(block.index, position, True, line)
            live.step_back(instruction)
            self._record(block.index, position, False, line)

    def _line(self, location: Location) -> list[int]:
        line = self.by_location.get(location)
        if line is None:
            line = self.by_location[location] = [0] * CLASS_COUNT
        return line

    def _record(self, block: int, position: int, after: bool, line: list[int] | None) -> None:
        totals = self._live.totals
        for register_class in range(1, CLASS_COUNT):
            units = totals[register_class]
            if line is not None and units > line[register_class]:
                line[register_class] = units
            peak = self.peaks[register_class]
            if units >= peak.units:
                peak.units, peak.block, peak.position, peak.after = units, block, position, after


@final
class _LiveSet:
    """The live values during a backward walk of one block."""

    def __init__(self, demand: Demand) -> None:
        self.classes = demand.classes
        self.widths = demand.widths
        self.first_written = demand.first_written
        self.totals = [0] * CLASS_COUNT
        # A value is live if its stamp is that of this walk, so that starting another clears nothing.
        self.stamps = [0] * len(demand.classes)
        self.stamp = 0

    def restart(self, live_out: list[int], last: Instruction) -> None:
        self.stamp += 1
        self.totals = [0] * CLASS_COUNT
        for value in live_out:
            self._add(value, last.index + 1)

    def add_results(self, instruction: Instruction) -> None:
        """A result takes a register even if nothing reads it. Those of a call only say what it may overwrite."""
        if instruction.op is not Op.CALL:
            for value in instruction.results:
                self._add(value, instruction.index + 1)

    def step_back(self, instruction: Instruction) -> None:
        for value in instruction.results:
            if self.stamps[value] == self.stamp:
                self.stamps[value] = 0
                self.totals[self.classes[value]] -= self.widths[value]
        if instruction.op is not Op.PHI and instruction.op is not Op.HINT:
            for value in instruction.operands:
                self._add(value, instruction.index)

    def members(self) -> list[int]:
        return [value for value, stamp in enumerate(self.stamps) if stamp == self.stamp]

    def _add(self, value: int, before: int) -> None:
        if self.stamps[value] != self.stamp and (self.first_written is None or self.first_written[value] < before):
            self.stamps[value] = self.stamp
            self.totals[self.classes[value]] += self.widths[value]
