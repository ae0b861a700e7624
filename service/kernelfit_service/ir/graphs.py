"""Depth-first numbering and dominators of a graph given as lists of neighbours. Node 0 is the root."""

from typing import final


@final
class DepthFirst:
    """A depth-first walk that takes each node's successors last to first. Unreached nodes have number -1."""

    def __init__(self, successors: list[list[int]]) -> None:
        count = len(successors)
        self.preorder = [0]
        self.postorder: list[int] = []
        # For each node: its index in `preorder`, the index just past its descendants, and its parent in the walk.
        self.number = [-1] * count
        self.end = [-1] * count
        self.parent = [-1] * count
        self.number[0] = 0
        remaining = [len(targets) for targets in successors]
        node = 0
        while node >= 0:
            if remaining[node] == 0:
                self.end[node] = len(self.preorder)
                self.postorder.append(node)
                node = self.parent[node]
                continue
            remaining[node] -= 1
            target = successors[node][remaining[node]]
            if self.number[target] < 0:
                self.number[target] = len(self.preorder)
                self.preorder.append(target)
                self.parent[target] = node
                node = target

    def is_ancestor(self, node: int, other: int) -> bool:
        """True of a node and itself too."""
        return self.number[node] <= self.number[other] < self.end[node]


def reverse_edges(successors: list[list[int]], sources: list[int]) -> list[list[int]]:
    """Each node's predecessors among `sources`, in their order."""
    predecessors: list[list[int]] = [[] for _ in successors]
    for source in sources:
        for target in successors[source]:
            predecessors[target].append(source)
    return predecessors


def immediate_dominators(walk: DepthFirst, predecessors: list[list[int]]) -> list[int]:
    """Lengauer and Tarjan's algorithm (TOPLAS 1979), with path compression. The root and unreached nodes get -1."""
    forest = _Forest(walk.number)
    dominators = [-1] * len(predecessors)
    waiting: dict[int, list[int]] = {}
    for node in reversed(walk.preorder[1:]):
        for source in predecessors[node]:
            forest.semi[node] = min(forest.semi[node], forest.semi[forest.lowest(source)])
        waiting.setdefault(walk.preorder[forest.semi[node]], []).append(node)
        parent = walk.parent[node]
        forest.ancestor[node] = parent
        for other in waiting.pop(parent, []):
            lowest = forest.lowest(other)
            dominators[other] = lowest if forest.semi[lowest] < forest.semi[other] else parent
    for node in walk.preorder[1:]:
        if dominators[node] != walk.preorder[forest.semi[node]]:
            dominators[node] = dominators[dominators[node]]
    return dominators


@final
class _Forest:
    def __init__(self, number: list[int]) -> None:
        self.semi = number.copy()
        self.ancestor = [-1] * len(number)
        self.best = list(range(len(number)))

    def lowest(self, node: int) -> int:
        """The node with the lowest semidominator on the way from this one to the root of its tree, root excluded."""
        ancestor = self.ancestor
        path: list[int] = []
        top = node
        while ancestor[top] >= 0 and ancestor[ancestor[top]] >= 0:
            path.append(top)
            top = ancestor[top]
        for below in reversed(path):
            above = ancestor[below]
            if self.semi[self.best[above]] < self.semi[self.best[below]]:
                self.best[below] = self.best[above]
            ancestor[below] = ancestor[above]
        return self.best[node]
