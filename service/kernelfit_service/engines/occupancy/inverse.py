"""The inverse direction: from a wanted residency to the registers and LDS that it leaves."""

import functools
from dataclasses import dataclass, replace

from kernelfit.v1 import occupancy_pb2 as pb
from kernelfit_service.engines.occupancy.residency import (
    Limiter,
    Usage,
    max_accumulation_registers,
    waves_per_simd,
    waves_per_workgroup,
    workgroups_per_unit,
)
from kernelfit_service.targets import GcnTarget, Target


@dataclass(frozen=True)
class RegisterStep:
    """A residency that the vector registers alone decide, and the most of them (AGPRs included) that keep it."""

    workgroups: int
    waves_per_simd: float
    vector_registers: int


def allowances(target: Target, usage: Usage, workgroups: int) -> dict[Limiter, int | None]:
    """The most of each resource that lets `workgroups` be resident; None where no amount does."""
    capacity = usage.capacity(target)
    waves = workgroups * waves_per_workgroup(capacity, usage.workgroup_size)
    return {
        pb.LIMITER_VECTOR_REGISTERS: capacity.vector_registers.most_for(waves),
        pb.LIMITER_SCALAR_REGISTERS: capacity.scalar_registers.most_for(waves),
        pb.LIMITER_LDS: capacity.lds.most_for(workgroups),
    }


def ceiling(target: Target, usage: Usage) -> int:
    """The workgroups that a kernel of this launch would reach if it used nothing."""
    launch = usage.workgroup_size, usage.wave_size, usage.cu_mode, usage.trap_handler, usage.max_workgroup_size
    return _ceiling(target, *launch)


@functools.lru_cache(maxsize=4096)
def _ceiling(target: Target, size: int, wave_size: int | None, cu_mode: bool, trap: bool, most: int | None) -> int:
    bare = Usage(workgroup_size=size, wave_size=wave_size, cu_mode=cu_mode, trap_handler=trap, max_workgroup_size=most)
    return workgroups_per_unit(target, bare)


def budget(target: Target, usage: Usage, workgroups: int = 1) -> pb.Budget | None:
    """What a kernel with the launch and modes of `usage` may take. None if no kernel reaches `workgroups`."""
    if workgroups > ceiling(target, usage):
        return None
    vector, scalar, lds = (allowed or 0 for allowed in allowances(target, usage, workgroups).values())
    result = pb.Budget(
        workgroups_per_unit=workgroups, vector_registers=min(vector, target.max_vector_registers), lds_bytes=lds
    )
    if max_accumulation_registers(target):
        result.combined_vector_registers = vector
    if isinstance(target, GcnTarget):
        result.scalar_registers = scalar
        # The extras lie outside the encoding's range, so they come off the allocation before that limit applies.
        numbered = scalar - target.extra_scalar_registers
        result.addressable_scalar_registers = min(numbered, target.addressable_scalar_registers)
    return result


def register_steps(target: Target, usage: Usage) -> list[RegisterStep]:
    """Every residency that a change of vector registers alone can give this kernel, the highest first."""
    capacity = usage.capacity(target)
    others = workgroups_per_unit(target, replace(usage.unpadded(), vector_registers=0, accumulation_registers=0))
    waves = waves_per_workgroup(capacity, usage.workgroup_size)
    stairs = capacity.vector_registers
    most = {min(fit // waves, others): edge for edge, fit in zip(stairs.edges, stairs.fits, strict=False)}
    return [RegisterStep(count, waves_per_simd(target, usage, count), edge) for count, edge in most.items() if count]
