"""The interval around an estimate. `benchmarks/accuracy.py` measures these, and docs/allocator.md gives the method."""

import math
from typing import Final, NamedTuple

from kernelfit.v1 import common_pb2


class Spread(NamedTuple):
    """The 5th and 95th percentiles of the real figure over the estimate."""

    low: float
    high: float


GCN_VECTOR: Final = Spread(0.65, 1.55)
RDNA_VECTOR: Final = Spread(0.75, 1.85)
GCN_SCALAR: Final = Spread(0.7, 2.05)
EVERGREEN: Final = Spread(0.5, 2.0)
MALI: Final = Spread(0.65, 1.45)


def expected(estimate: int, spread: Spread, most: int) -> common_pb2.Range:
    low, high = math.floor(estimate * spread.low), math.ceil(estimate * spread.high)
    return common_pb2.Range(low=min(max(low, 1), estimate, most), high=min(high, most))
