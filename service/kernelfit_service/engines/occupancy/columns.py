"""Residency for many rows at once: the same rules, on NumPy columns."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kernelfit_service.engines.occupancy.capacity import Staircase
from kernelfit_service.engines.occupancy.residency import Arithmetic, Usage, binds, limits, waves_per_workgroup
from kernelfit_service.targets import Target

Column = NDArray[np.int32]


@functools.lru_cache(maxsize=64)
def _table(stairs: Staircase) -> Column:
    """`stairs.at` for every amount up to one past the last edge."""
    steps = np.searchsorted(stairs.edges, np.arange(stairs.edges[-1] + 2))
    return np.array(stairs.fits, dtype=np.int32)[steps]


def _climb(stairs: Staircase, amounts: Any) -> Column:
    column: Column = _table(stairs).take(amounts, mode="clip")
    return column


def residency_columns(target: Target, usage: Usage, rows: int) -> tuple[Column, Column, Column]:
    """Workgroups per unit, waves per unit and the limiter mask, for a `usage` whose counts are columns."""
    capacity = usage.capacity(target)
    allowed = limits(target, usage, Arithmetic(np.maximum, _climb))
    workgroups = np.broadcast_to(functools.reduce(np.minimum, allowed.values()), rows)
    waves = waves_per_workgroup(capacity, usage.workgroup_size)
    allowed = {limiter: np.broadcast_to(allows, rows) for limiter, allows in allowed.items()}
    mask = np.zeros(rows, dtype=np.int32)
    for limiter, binding in binds(capacity, allowed, workgroups, waves).items():
        mask |= binding.astype(np.int32) << limiter
    return workgroups, workgroups * waves, mask
