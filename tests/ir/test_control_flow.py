import random

import pytest

from kernelfit_service.errors import LimitError
from kernelfit_service.ir.control_flow import MAX_LOOP_DEPTH
from tests.support.graphs import arranged, random_graph, reachable


def random_kernels():
    rng = random.Random(1)
    for _ in range(300):
        graph = random_graph(rng, rng.randint(1, 16))
        kernel = arranged(graph)
        yield graph, kernel, [block.successors for block in kernel.blocks]


def test_arranging_keeps_exactly_the_reachable_graph():
    for graph, kernel, _ in random_kernels():
        node = [int(block.label) for block in kernel.blocks]
        assert node[0] == 0
        assert sorted(node) == sorted(reachable(graph, [0]))
        for block in kernel.blocks:
            assert sorted(node[target] for target in block.successors) == sorted(set(graph[node[block.index]]))
            assert block.predecessors == [other.index for other in kernel.blocks if block.index in other.successors]


def test_a_block_dominates_what_cannot_be_reached_without_it():
    for _, kernel, successors in random_kernels():
        for block in kernel.blocks:
            others = reachable(successors, [0], avoiding={block.index})
            assert [block.dominates(other) for other in kernel.blocks] == [
                other.index not in others for other in kernel.blocks
            ]
            above = [other.index for other in kernel.blocks if other is not block and other.dominates(block)]
            assert block.dominator == max(above, default=-1)


def test_each_loop_is_the_cycle_through_its_header_that_avoids_outer_headers():
    irreducible = 0
    for _, kernel, successors in random_kernels():
        predecessors = [block.predecessors for block in kernel.blocks]
        for loop in kernel.loops:
            outer = {other.header for other in kernel.loops if other is not loop and other.contains(loop.header)}
            cycle = reachable(successors, [loop.header], outer) & reachable(predecessors, [loop.header], outer)
            assert cycle == set(range(loop.header, loop.end))
            assert loop.depth == len(outer) + 1
            entries = {node for node in cycle if not cycle.issuperset(predecessors[node])}
            assert loop.irreducible == (entries != {loop.header})
            irreducible += loop.irreducible
    assert irreducible > 20


def test_only_latches_jump_backwards():
    for _, kernel, successors in random_kernels():
        backward = {
            (source, target) for source, targets in enumerate(successors) for target in targets if target <= source
        }
        assert backward == {(latch, loop.header) for loop in kernel.loops for latch in loop.latches}
        for block in kernel.blocks:
            around = [loop for loop in kernel.loops if loop.contains(block.index)]
            assert block.loop is (around[-1] if around else None)


def test_a_long_chain_needs_no_recursion():
    size = 20_000
    kernel = arranged([[node + 1, size] for node in range(size)] + [[]])
    assert kernel.blocks[size - 1].dominator == size - 2
    assert kernel.blocks[size].dominator == 0


def nested(depth):
    return [[node + 1] for node in range(depth + 1)] + [[depth - i, depth + i + 2] for i in range(depth)] + [[]]


def test_loops_may_nest_up_to_the_limit():
    assert arranged(nested(MAX_LOOP_DEPTH)).loops[-1].depth == MAX_LOOP_DEPTH
    with pytest.raises(LimitError, match="nested more than"):
        arranged(nested(MAX_LOOP_DEPTH + 1))
