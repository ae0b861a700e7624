"""Which values are live at block boundaries. Written over definitions and uses, so it serves SSA and machine code.

Each value is followed backwards from its uses until its definitions (Brandner et al., "Computing Liveness Sets for
SSA-Form Programs", 2011, path exploration), so the time is that of writing down the answer, on any graph.
"""

from typing import final

from kernelfit_service.ir.model import NO_VALUE, Block, Instruction, Kernel, ValueKind
from kernelfit_service.ir.operations import Op


@final
class Liveness:
    """Value IDs for each block, in increasing order.

    A phi reads its operand at the end of the predecessor and writes at the top of its own block. So the operand is in
    that predecessor's `live_out`, and the result is not in `live_in`. Arguments are live into the entry.
    """

    def __init__(self, block_count: int) -> None:
        self.live_in: list[list[int]] = [[] for _ in range(block_count)]
        self.live_out: list[list[int]] = [[] for _ in range(block_count)]


def storable_values(kernel: Kernel) -> list[bool]:
    """For each value, whether it needs a place to live. Constants do not."""
    return [
        value.kind is not ValueKind.CONSTANT
        and value.kind is not ValueKind.UNDEFINED
        and value.kind is not ValueKind.SYMBOL
        for value in kernel.values
    ]


def compute_liveness(blocks: list[Block], tracked: list[bool]) -> Liveness:
    """Liveness of the values with `tracked[id]`.

    Reads only the blocks' `index`, `predecessors` and `instructions`, and the instructions' `op`, `operands`, `results`
    and a phi's `blocks`, so it also serves code that an engine has derived from a kernel.
    """
    mentions = _Mentions(tracked)
    for block in blocks:
        for instruction in block.instructions:
            mentions.record(instruction, block.index)

    liveness = Liveness(len(blocks))
    # Each holds, for a block, the last value for which that fact was true. It saves clearing a set for each value.
    defines = [NO_VALUE] * len(blocks)
    enters = [NO_VALUE] * len(blocks)
    leaves = [NO_VALUE] * len(blocks)
    for value in sorted(mentions.read_on_entry.keys() | mentions.read_on_exit.keys()):
        for index in mentions.defining_blocks(value):
            defines[index] = value
        exits = mentions.read_on_exit.get(value, [])
        for index in mentions.read_on_entry.get(value, []):
            enters[index] = value
            liveness.live_in[index].append(value)
            exits.extend(blocks[index].predecessors)
        while exits:
            index = exits.pop()
            if leaves[index] == value:
                continue
            leaves[index] = value
            liveness.live_out[index].append(value)
            if defines[index] != value and enters[index] != value:
                enters[index] = value
                liveness.live_in[index].append(value)
                exits.extend(blocks[index].predecessors)
    return liveness


@final
class _Mentions:
    """For each value, the blocks that write it and those that need it from elsewhere."""

    def __init__(self, tracked: list[bool]) -> None:
        self.tracked = tracked
        self.read_on_entry: dict[int, list[int]] = {}
        self.read_on_exit: dict[int, list[int]] = {}
        self.last_mention = [-1] * len(tracked)
        self.last_definition = [-1] * len(tracked)
        self.earlier_definitions: dict[int, list[int]] = {}

    def record(self, instruction: Instruction, block: int) -> None:
        if instruction.op is Op.PHI:
            for position, value in enumerate(instruction.operands):
                if self.tracked[value]:
                    self.read_on_exit.setdefault(value, []).append(instruction.blocks[position])
        elif instruction.op is not Op.HINT:
            for value in instruction.operands:
                if self.last_mention[value] != block and self.tracked[value]:
                    self.last_mention[value] = block
                    self.read_on_entry.setdefault(value, []).append(block)
        for value in instruction.results:
            self.last_mention[value] = block
            previous = self.last_definition[value]
            if previous != block:
                self.last_definition[value] = block
                if previous >= 0:
                    self.earlier_definitions.setdefault(value, []).append(previous)

    def defining_blocks(self, value: int) -> list[int]:
        last = self.last_definition[value]
        return [] if last < 0 else [last, *self.earlier_definitions.get(value, [])]
