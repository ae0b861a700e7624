import random
from collections import deque

from kernelfit.v1 import pressure_pb2 as pb
from kernelfit_service.engines.pressure import Demand, summarise_pressure
from kernelfit_service.engines.pressure.summary import MAX_LINES, MAX_VECTOR_VALUES
from kernelfit_service.ir import Instruction, Location, Op
from tests.support.graphs import arranged, random_graph

VALUES = 10


def instruction_at(line, operands, results):
    instruction = Instruction(Op.MACHINE, operands, line)
    instruction.results = results
    instruction.location = Location("k.cl", line + 1)
    return instruction


def following(blocks, block, position):
    more = position + 1 < len(blocks[block].instructions)
    return [(block, position + 1)] if more else [(successor, 0) for successor in blocks[block].successors]


def distance_to_use(blocks, starts, value):
    """Breadth first, one instruction at a time. None if the value is dead."""
    pending, seen = deque((start, 0) for start in starts), set(starts)
    while pending:
        (block, position), distance = pending.popleft()
        instruction = blocks[block].instructions[position]
        if value in instruction.operands:
            return distance
        for point in [] if value in instruction.results else following(blocks, block, position):
            if point not in seen:
                seen.add(point)
                pending.append((point, distance + 1))
    return None


def live_sets(blocks):
    """In order, for each instruction: what is live as it reads and as it writes, with the distance to each use."""
    for block in blocks:
        for position, instruction in enumerate(block.instructions):
            for starts, written in (
                ([(block.index, position)], []),
                (following(blocks, block.index, position), instruction.results),
            ):
                distances = {value: distance_to_use(blocks, starts, value) for value in range(VALUES)}
                yield instruction, {v: far for v, far in distances.items() if far is not None or v in written}


def test_peaks_lines_and_next_uses_agree_with_a_walk_of_every_path():
    rng = random.Random(11)
    for _ in range(100):
        blocks = arranged(random_graph(rng, 7)).blocks
        lines = iter(range(100))
        for block in blocks:
            for _ in range(rng.randint(1, 4)):
                operands, results = (rng.sample(range(VALUES), rng.randint(1, 2)) for _ in range(2))
                block.instructions.append(instruction_at(next(lines), operands, results))
        widths = rng.choices([1, 2, 4], k=VALUES)
        pressure = summarise_pressure(blocks, Demand([pb.REGISTER_CLASS_VECTOR] * VALUES, widths, str))

        points = [(sum(widths[value] for value in live), instruction, live) for instruction, live in live_sets(blocks)]
        height, instruction, live = max(points, key=lambda point: point[0])
        (peak,) = pressure.peaks
        assert (peak.live_registers, peak.point.listing_line) == (height, instruction.text_line + 1)
        assert {
            int(value.name): value.next_use_distance if value.HasField("next_use") else None for value in peak.values
        } == live
        assert [line.vector_registers for line in pressure.lines] == [
            max(before[0], after[0]) for before, after in zip(points[::2], points[1::2], strict=True)
        ]


def test_long_lists_are_cut_and_components_round_up_to_registers():
    count = 101
    (block,) = arranged([[]]).blocks
    block.instructions = [instruction_at(n, [], [n]) for n in range(count)] + [
        instruction_at(count, [*range(count)], [])
    ]
    pressure = summarise_pressure([block], Demand([pb.REGISTER_CLASS_VECTOR] * count, [1] * count, str, 4))
    (peak,) = pressure.peaks
    assert (peak.live_registers, len(peak.values), peak.values_omitted) == (
        26,
        MAX_VECTOR_VALUES,
        count - MAX_VECTOR_VALUES,
    )
    assert pressure.lines_omitted == count + 1 - MAX_LINES
    assert pressure.lines[-1].vector_registers == 26
