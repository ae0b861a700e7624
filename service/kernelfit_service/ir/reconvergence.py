"""Where lanes that part at a branch can meet again.

After Rosemann, Moll and Hack, "An Abstract Interpretation for SPMD Divergence on Reducible Control Flow Graphs"
(POPL 2021). Cycles are cut by sending each back edge to a node that stands for "a later iteration", from which all of
the loop's exits can be reached. Each way out of the branch then carries its own label forward, and a node that
receives two labels is a join. Labels hop along dominance frontiers, so the code between is never walked.
"""

from heapq import heappop, heappush
from typing import Final, final

from kernelfit_service.errors import LimitError
from kernelfit_service.ir.graphs import DepthFirst, immediate_dominators, reverse_edges
from kernelfit_service.ir.model import NO_BLOCK, Kernel, Loop

# Real kernels need a few steps for each block. Only webs of thousands of gotos need quadratically many.
_FREE_STEPS: Final = 1_000_000
_STEPS_PER_BLOCK: Final = 20


@final
class Reconvergence:
    """The acyclic graph of one kernel. Nodes are numbered in forward order; the last is the end of the kernel."""

    def __init__(self, kernel: Kernel) -> None:
        self.node_of_block: list[int] = []
        # By header, the node for later iterations of its loop. It follows the loop's blocks.
        self.later_iteration: dict[int, int] = {}
        # For each node its block, or the header that it leads to.
        self.block_of_node: list[int] = []
        self.steps_left = _FREE_STEPS + _STEPS_PER_BLOCK * len(kernel.blocks)
        for block in kernel.blocks:
            self.node_of_block.append(len(self.block_of_node))
            self.block_of_node.append(block.index)
            loop = block.loop
            while loop is not None and loop.end == block.index + 1:
                self.later_iteration[loop.header] = len(self.block_of_node)
                self.block_of_node.append(loop.header)
                loop = loop.parent
        self.block_of_node.append(NO_BLOCK)
        self.successors = self._edges(kernel)
        predecessors = reverse_edges(self.successors, list(range(len(self.successors))))
        self.dominators = immediate_dominators(DepthFirst(self.successors), predecessors)
        self.frontiers = self._frontiers(predecessors)

    def split(self, block: int) -> tuple[list[int], list[int]]:
        """The nodes that only some lanes reach after a divergent branch, and the nodes at which lanes join."""
        labels = {node: node for node in self.successors[self.node_of_block[block]]}
        pending = sorted(labels)
        apart: list[int] = []
        joins: list[int] = []
        while len(pending) > 1:
            node = heappop(pending)
            apart.append(node)
            label = labels[node]
            for target in self.frontiers[node]:
                self._step()
                if target not in labels:
                    labels[target] = label
                    heappush(pending, target)
                elif labels[target] != label:
                    labels[target] = target
                    joins.append(target)
        return apart, joins

    def is_outside(self, node: int, loop: Loop) -> bool:
        return node > self.later_iteration[loop.header]

    def _edges(self, kernel: Kernel) -> list[list[int]]:
        targets: list[set[int]] = [set() for _ in self.block_of_node]
        for block in kernel.blocks:
            for successor in block.successors:
                target = self.node_of_block[successor] if successor > block.index else self.later_iteration[successor]
                targets[self.node_of_block[block.index]].add(target)
                loop = block.loop
                while loop is not None and not loop.contains(successor):
                    targets[self.later_iteration[loop.header]].add(target)
                    loop = loop.parent
        end = len(targets) - 1
        return [sorted(nodes) if nodes or node == end else [end] for node, nodes in enumerate(targets)]

    def _frontiers(self, predecessors: list[list[int]]) -> list[list[int]]:
        frontiers: list[list[int]] = [[] for _ in predecessors]
        for node, sources in enumerate(predecessors):
            for source in sources:
                while source != self.dominators[node] and not (frontiers[source] and frontiers[source][-1] == node):
                    self._step()
                    frontiers[source].append(node)
                    source = self.dominators[source]
        return frontiers

    def _step(self) -> None:
        self.steps_left -= 1
        if self.steps_left < 0:
            raise LimitError("the control flow is too tangled: over a thousand branches cross one another")
