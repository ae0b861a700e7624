"""Residency as one quantity varies, and the best workgroup size."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from kernelfit.v1 import occupancy_pb2 as pb
from kernelfit_service.engines.occupancy.capacity import Staircase
from kernelfit_service.engines.occupancy.inverse import register_steps
from kernelfit_service.engines.occupancy.residency import (
    Usage,
    limits,
    size_limit,
    waves_per_simd,
    waves_per_workgroup,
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
    threads, _, size = max(
        (size * workgroups, -abs(size - usage.workgroup_size), size) for size, workgroups in _by_size(target, usage)
    )
    return (size, threads) if threads else None


def _by_size(target: Target, usage: Usage) -> Iterator[tuple[int, int]]:
    capacity = usage.capacity(target)
    # For single waves the per-wave limits count waves, so one evaluation serves every size.
    allowed = limits(target, replace(usage, workgroup_size=1))
    resident_waves = min(
        allowed[pb.LIMITER_WAVE_SLOTS], allowed[pb.LIMITER_VECTOR_REGISTERS], allowed[pb.LIMITER_SCALAR_REGISTERS]
    )
    step, largest = max(capacity.wave_size, _SMALLEST_SIZE_STEP), size_limit(target, usage)
    for size in (*range(step, largest, step), largest):
        waves = waves_per_workgroup(capacity, size)
        slots = capacity.workgroup_slots if waves > 1 else capacity.single_wave_workgroup_slots
        yield size, min(resident_waves // waves, allowed[pb.LIMITER_LDS], slots)


def _steps(target: Target, usage: Usage, stairs: Staircase, using: Callable[[int], Usage]) -> list[pb.Step]:
    if len(stairs.edges) == 1:
        return []
    most = {workgroups_per_unit(target, using(edge)): edge for edge in stairs.edges}
    return [_step(target, usage, edge, workgroups) for workgroups, edge in most.items() if workgroups]


def _step(target: Target, usage: Usage, up_to: int, workgroups: int) -> pb.Step:
    return pb.Step(
        up_to=up_to, workgroups_per_unit=workgroups, waves_per_simd=waves_per_simd(target, usage, workgroups)
    )
