"""From a point in the code, the nearest instruction that reads each value, or that wrote it."""

from heapq import heappop, heappush
from typing import final

from kernelfit_service.ir.model import Block, Instruction
from kernelfit_service.ir.operations import Op


@final
class Found:
    def __init__(self, instruction: Instruction, block: Block, distance: int) -> None:
        self.instruction = instruction
        self.block = block
        self.distance = distance


def next_uses(blocks: list[Block], block: int, position: int, values: list[int]) -> dict[int, Found]:
    """Searches from just before the instruction at `position`, on paths that do not overwrite the value first."""
    return _Search(blocks, forward=True).run(block, position, values)


def last_definitions(blocks: list[Block], block: int, position: int, values: list[int]) -> dict[int, Found]:
    return _Search(blocks, forward=False).run(block, position, values)


@final
class _Search:
    """Dijkstra's search over blocks, for all the values at once. Each block is scanned once."""

    def __init__(self, blocks: list[Block], forward: bool) -> None:
        self.blocks = blocks
        self.forward = forward
        self.found: dict[int, Found] = {}
        # By block, then by value: how far in it first appears, and there the instruction sought, or None if it dies.
        self.mentions: dict[int, dict[int, tuple[int, Instruction | None]]] = {}
        self.queue: list[tuple[int, int, int]] = []
        self.carried: list[set[int]] = []

    def run(self, start: int, position: int, values: list[int]) -> dict[int, Found]:
        wanted = set(values)
        block = self.blocks[start]
        rest = block.instructions[position:] if self.forward else block.instructions[:position]
        self._cross(block, self._scan(rest, wanted), wanted, 0, len(rest))
        entered: dict[int, set[int]] = {}
        while self.queue:
            distance, ticket, index = heappop(self.queue)
            seen = entered.setdefault(index, set())
            carried = {value for value in self.carried[ticket] - seen if self._may_improve(value, distance)}
            if carried:
                seen.update(carried)
                block = self.blocks[index]
                if index not in self.mentions:
                    self.mentions[index] = self._scan(block.instructions, wanted)
                self._cross(block, self.mentions[index], carried, distance, len(block.instructions))
        return self.found

    def _may_improve(self, value: int, distance: int) -> bool:
        found = self.found.get(value)
        return found is None or distance < found.distance

    def _scan(self, instructions: list[Instruction], wanted: set[int]) -> dict[int, tuple[int, Instruction | None]]:
        mentions: dict[int, tuple[int, Instruction | None]] = {}
        count = len(instructions)
        for step in range(count):
            instruction = instructions[step if self.forward else count - 1 - step]
            is_hint = instruction.op is Op.HINT
            if self.forward and not is_hint:
                for value in instruction.operands:
                    if value in wanted and value not in mentions:
                        mentions[value] = (step, instruction)
            for value in instruction.results:
                if value in wanted and value not in mentions:
                    mentions[value] = (step, None if self.forward or is_hint else instruction)
            if len(mentions) == len(wanted):
                break
        return mentions

    def _cross(
        self,
        block: Block,
        mentions: dict[int, tuple[int, Instruction | None]],
        carried: set[int],
        distance: int,
        length: int,
    ) -> None:
        for value, (step, instruction) in mentions.items():
            if instruction is not None and value in carried and self._may_improve(value, distance + step):
                self.found[value] = Found(instruction, block, distance + step)
        onward = carried.difference(mentions)
        if onward:
            self.carried.append(onward)
            for neighbour in block.successors if self.forward else block.predecessors:
                heappush(self.queue, (distance + length, len(self.carried) - 1, neighbour))
