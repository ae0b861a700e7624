"""Residency as one quantity varies, and the best workgroup size."""

import functools
from collections.abc import Callable
from dataclasses import replace

from kernelfit.v1 import occupancy_pb2 as pb
from kernelfit_service.engines.occupancy.capacity import Capacity, Staircase
from kernelfit_service.engines.occupancy.inverse import register_steps
from kernelfit_service.engines.occupancy.residency import (
    Holdings,
    Usage,
    holdings,
    limits_at,
    size_limit,
    waves_per_simd,
    workgroups_per_unit,
)
from kernelfit_service.targets import Target

# Midgard has no warps; sizes are tried in quads.
_SMALLEST_SIZE_STEP = 4


def sweeps(target: Target, usage: Usage) -> pb.Sweeps:
    capacity = usage.capacity(target)
    usage = usage.unpadded()
    return pb.Sweeps(
        vector_registers=[
            pb.Step(
                up_to=step.vector_registers, workgroups_per_unit=step.workgroups, waves_per_simd=step.waves_per_simd
            )
            for step in register_steps(target, usage)
        ],
        scalar_registers=_steps(
            target, usage, capacity.scalar_registers, lambda count: replace(usage, scalar_registers=count)
        ),
        lds_bytes=_steps(target, usage, capacity.lds, lambda size: replace(usage, lds_bytes=size)),
        workgroup_size=[
            _step(target, replace(usage, workgroup_size=size), size, workgroups)
            for size, workgroups in _by_size(target, usage)
        ],
    )


def best_workgroup_size(target: Target, usage: Usage) -> tuple[int, int] | None:
    """The size that keeps most work-items resident, and their number. None if no size can launch."""
    by_size = _by_size(target, usage)
    threads = max(size * workgroups for size, workgroups in by_size)
    best = (size for size, workgroups in by_size if size * workgroups == threads)
    return (min(best, key=lambda size: (abs(size - usage.workgroup_size), -size)), threads) if threads else None


def _by_size(target: Target, usage: Usage) -> tuple[tuple[int, int], ...]:
    """Each size that is worth trying, with its workgroups."""
    capacity = usage.capacity(target)
    held = holdings(target, usage, capacity)
    return _residencies(
        capacity, min(held.vector_waves, held.scalar_waves), held.lds_workgroups, size_limit(target, usage)
    )


@functools.lru_cache(maxsize=4096)
def _residencies(
    capacity: Capacity, register_waves: int, lds_workgroups: int, largest: int
) -> tuple[tuple[int, int], ...]:
    step, held = max(capacity.wave_size, _SMALLEST_SIZE_STEP), Holdings(register_waves, register_waves, lds_workgroups)
    sizes = (*range(step, largest, step), largest)
    return tuple((size, min(limits_at(capacity, held, size, largest).values())) for size in sizes)


def _steps(target: Target, usage: Usage, stairs: Staircase, using: Callable[[int], Usage]) -> list[pb.Step]:
    if len(stairs.edges) == 1:
        return []
    most = {workgroups_per_unit(target, using(edge)): edge for edge in stairs.edges}
    return [_step(target, usage, edge, workgroups) for workgroups, edge in most.items() if workgroups]


def _step(target: Target, usage: Usage, up_to: int, workgroups: int) -> pb.Step:
    return pb.Step(
        up_to=up_to, workgroups_per_unit=workgroups, waves_per_simd=waves_per_simd(target, usage, workgroups)
    )
