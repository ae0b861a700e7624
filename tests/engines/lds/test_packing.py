import random

import pytest

from kernelfit_service.engines.lds.packing import match
from kernelfit_service.engines.lds.rules import Rules
from kernelfit_service.targets import find_target


def most_pairs(elements, reaches):
    if len(elements) < 2:
        return 0
    first, *rest = elements
    taken = [1 + most_pairs([e for e in rest if e != other], reaches) for other in rest if reaches(other - first)]
    return max([most_pairs(rest, reaches), *taken])


@pytest.mark.parametrize(
    ("target", "reaches"),
    [("gfx900", lambda d: d < 256 or (d % 64 == 0 and d // 64 < 256)), ("cypress", lambda d: d < 64)],
)
def test_the_matching_is_as_large_as_exhaustive_search_finds(target, reaches):
    generator, rules = random.Random(1), Rules(find_target(target))
    for _ in range(400):
        spread = generator.choice([8, 24, 300])
        elements = sorted({64 * generator.randrange(spread) + generator.randrange(4) for _ in range(8)})
        partners = match([4 * element for element in elements], 4, rules)
        pairs = [(index, partner) for index, partner in enumerate(partners) if partner > index]
        assert all(partners[second] == first and reaches(elements[second] - elements[first]) for first, second in pairs)
        assert len(pairs) == most_pairs(elements, reaches), elements
