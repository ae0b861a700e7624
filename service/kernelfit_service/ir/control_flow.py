"""Orders a reader's blocks, and finds their dominators and loops.

Loops are Havlak's ("Nesting of Reducible and Irreducible Loops", TOPLAS 1997), so any graph has them.
"""

from typing import Final, final

from kernelfit_service.errors import LimitError
from kernelfit_service.ir.graphs import DepthFirst, immediate_dominators, reverse_edges
from kernelfit_service.ir.model import NO_BLOCK, Block, Instruction, Kernel, Loop
from kernelfit_service.ir.operations import Op

MAX_LOOP_DEPTH: Final = 500
ASSUMED_TRIP_COUNT: Final = 10
_MAX_WEIGHT: Final = 1e30


def arrange_blocks(kernel: Kernel, blocks: list[Block]) -> None:
    """Gives the kernel its `blocks`, `instructions` and `loops`.

    On entry the blocks' `successors` and the instructions' `blocks` are positions in the list, which starts with the
    entry. They are renumbered.
    """
    successors = [sorted(set(block.successors)) for block in blocks]
    walk = DepthFirst(successors)
    predecessors = reverse_edges(successors, walk.preorder)
    nest = _LoopNest(walk, predecessors)
    order = nest.contiguous_order()
    renumbered = [NO_BLOCK] * len(blocks)
    for index, position in enumerate(order):
        renumbered[position] = index

    dominators = immediate_dominators(walk, predecessors)
    for index, position in enumerate(order):
        block = blocks[position]
        block.index = index
        block.successors = [renumbered[target] for target in successors[position]]
        block.predecessors = sorted([renumbered[source] for source in predecessors[position]])
        block.dominator = renumbered[dominators[position]] if index else NO_BLOCK
        kernel.blocks.append(block)
        for instruction in block.instructions:
            instruction.block = index
            instruction.index = len(kernel.instructions)
            kernel.instructions.append(instruction)
            if instruction.blocks:
                _renumber(instruction, renumbered)
    _number_dominator_tree(kernel.blocks)
    _attach_loops(kernel, nest, order, renumbered)


def weigh_blocks(kernel: Kernel) -> None:
    """Sets each block's `weight`, once the trip counts are in."""
    for block in kernel.blocks:
        loop = block.loop
        if loop is None:
            continue
        if loop.header != block.index:
            block.weight = kernel.blocks[loop.header].weight
            continue
        outer = 1.0 if loop.parent is None else kernel.blocks[loop.parent.header].weight
        block.weight = min(outer * float(loop.trip_count or ASSUMED_TRIP_COUNT), _MAX_WEIGHT)


@final
class _LoopNest:
    def __init__(self, walk: DepthFirst, predecessors: list[list[int]]) -> None:
        count = len(predecessors)
        self.walk = walk
        self.predecessors = predecessors
        self.is_header = [False] * count
        # The header of the innermost loop around a block; for a header, around its loop.
        self.enclosing = [NO_BLOCK] * count
        # By header, the outside blocks that jump into the middle of its loop.
        self.side_entries: dict[int, list[int]] = {}
        self.leader = list(range(count))
        self.height = [0] * count
        for node in reversed(walk.preorder):
            latches = [source for source in predecessors[node] if walk.is_ancestor(node, source)]
            if latches:
                self._collapse(node, latches)

    def _collapse(self, header: int, pending: list[int]) -> None:
        self.is_header[header] = True
        outside: set[int] = set()
        while pending:
            node = self._outermost(pending.pop())
            if node == header:
                continue
            if not self.walk.is_ancestor(header, node):
                outside.add(node)
                continue
            self.enclosing[node] = header
            self.leader[node] = header
            self.height[header] = max(self.height[header], self.height[node] + int(self.is_header[node]))
            pending.extend(self.predecessors[node])
            pending.extend(self.side_entries.get(node, []))
        if outside:
            self.side_entries[header] = list(outside)
        if self.height[header] >= MAX_LOOP_DEPTH:
            raise LimitError(f"loops are nested more than {MAX_LOOP_DEPTH} deep")

    def _outermost(self, node: int) -> int:
        leader = self.leader
        while leader[node] != node:
            leader[node] = leader[leader[node]]
            node = leader[node]
        return node

    def contiguous_order(self) -> list[int]:
        """Reverse postorder, with the whole of each loop moved up to its header."""
        members: dict[int, list[int]] = {}
        for node in self.walk.postorder:
            members.setdefault(self.enclosing[node], []).append(node)
        order: list[int] = []
        pending = members[NO_BLOCK]
        while pending:
            node = pending.pop()
            order.append(node)
            if node in members:
                pending.extend(members[node])
        return order


def _renumber(instruction: Instruction, renumbered: list[int]) -> None:
    blocks = [renumbered[position] for position in instruction.blocks]
    if instruction.op is Op.PHI and (NO_BLOCK in blocks or len(set(blocks)) < len(blocks)):
        incoming = {block: instruction.operands[slot] for slot, block in enumerate(blocks) if block != NO_BLOCK}
        blocks = list(incoming)
        instruction.operands = list(incoming.values())
    instruction.blocks = blocks


def _number_dominator_tree(blocks: list[Block]) -> None:
    sizes = [1] * len(blocks)
    for block in reversed(blocks[1:]):
        sizes[block.dominator] += sizes[block.index]
    next_child = [0] * len(blocks)
    for block in blocks:
        if block.index:
            block.tree_start = next_child[block.dominator]
            next_child[block.dominator] += sizes[block.index]
        block.tree_end = block.tree_start + sizes[block.index]
        next_child[block.index] = block.tree_start + 1


def _attach_loops(kernel: Kernel, nest: _LoopNest, order: list[int], renumbered: list[int]) -> None:
    for block in kernel.blocks:
        position = order[block.index]
        enclosing = nest.enclosing[position]
        outer = None if enclosing == NO_BLOCK else kernel.blocks[renumbered[enclosing]].loop
        block.loop = outer
        if nest.is_header[position]:
            loop = Loop(block.index)
            loop.parent = outer
            loop.depth = 1 if outer is None else outer.depth + 1
            loop.latches = [source for source in block.predecessors if source >= block.index]
            loop.irreducible = position in nest.side_entries
            block.loop = loop
            kernel.loops.append(loop)
        elif outer is not None:
            outer.end = block.index + 1
    for inner in reversed(kernel.loops):
        if inner.parent is not None:
            inner.parent.end = max(inner.parent.end, inner.end)
