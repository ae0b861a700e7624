"""The occupancy section of a report: residency, limiters, headroom, the next step and what stops a launch."""

from collections.abc import Iterator

from kernelfit.v1 import occupancy_pb2 as pb
from kernelfit_service.engines.occupancy.capacity import UNLIMITED, Capacity
from kernelfit_service.engines.occupancy.inverse import allowances, ceiling
from kernelfit_service.engines.occupancy.residency import (
    Limiter,
    Usage,
    binds,
    is_nameable,
    limits,
    max_accumulation_registers,
    vector_charge,
    waves_per_simd,
    waves_per_workgroup,
)
from kernelfit_service.engines.occupancy.sweeps import best_workgroup_size, sweeps
from kernelfit_service.targets import Target

_REGISTER_LIMITERS = (pb.LIMITER_VECTOR_REGISTERS, pb.LIMITER_SCALAR_REGISTERS)


def occupancy(target: Target, usage: Usage, *, size_is_free: bool = True, with_sweeps: bool = False) -> pb.Occupancy:
    capacity = usage.capacity(target)
    allowed = limits(target, usage)
    workgroups = min(allowed.values())
    waves = waves_per_workgroup(capacity, usage.workgroup_size)
    result = pb.Occupancy(
        workgroups_per_unit=workgroups,
        threads_per_unit=workgroups * usage.workgroup_size,
        waves_per_simd=waves_per_simd(target, usage, workgroups),
        limiters=_limiters(target, usage, allowed, workgroups),
        unit=capacity.unit,
        waves_per_unit=workgroups * waves,
        waves_per_workgroup=waves,
        fraction=workgroups * waves / capacity.wave_slots,
        idle_lanes=waves * capacity.wave_size - usage.workgroup_size,
        limits=_limit_details(target, usage, allowed, workgroups),
        next_step=_next_step(target, usage, allowed, workgroups),
        launch_obstacles=() if workgroups else _obstacles(target, usage, allowed),
        sweeps=sweeps(target, usage) if with_sweeps else None,
    )
    if size_is_free and (best := best_workgroup_size(target, usage)):
        result.best_workgroup_size, result.best_threads_per_unit = best
    result.unconfirmed.extend(_unconfirmed(target, capacity, result))
    return result


def _used(target: Target, usage: Usage) -> dict[Limiter, int]:
    return {
        pb.LIMITER_VECTOR_REGISTERS: vector_charge(target, usage),
        pb.LIMITER_SCALAR_REGISTERS: usage.scalar_registers,
        pb.LIMITER_LDS: usage.lds_bytes,
    }


def _limiters(target: Target, usage: Usage, allowed: dict[Limiter, int], workgroups: int) -> list[Limiter]:
    capacity = usage.capacity(target)
    waves = waves_per_workgroup(capacity, usage.workgroup_size)
    if usage.allocated_vector_registers or usage.allocated_scalar_registers:
        # LLVM pads the descriptor until registers tie with the real limit. That tie is an effect, not a cause.
        unpadded = limits(target, usage.unpadded())
        if min(unpadded.values()) == workgroups:
            allowed = unpadded
    return [limiter for limiter, binding in binds(capacity, allowed, workgroups, waves).items() if binding]


def _limit_details(target: Target, usage: Usage, allowed: dict[Limiter, int], workgroups: int) -> list[pb.Limit]:
    used, most = _used(target, usage), allowances(target, usage, workgroups)
    details = []
    for limiter, allows in allowed.items():
        if limiter in _REGISTER_LIMITERS and allows and not used[limiter]:
            # The count is unknown.
            continue
        bounded = allows < UNLIMITED // target.max_workgroup_size
        if most.get(limiter):
            headroom = (most[limiter] or 0) - used[limiter] if workgroups else None
            count = allows if bounded else None
            details.append(pb.Limit(limiter=limiter, workgroups_per_unit=count, used=used[limiter], headroom=headroom))
        elif bounded:
            details.append(pb.Limit(limiter=limiter, workgroups_per_unit=allows))
    return details


def _next_step(target: Target, usage: Usage, allowed: dict[Limiter, int], workgroups: int) -> pb.NextStep | None:
    reachable = ceiling(target, usage)
    if workgroups >= reachable or not is_nameable(target, usage):
        return None
    used, most = _used(target, usage), allowances(target, usage, workgroups + 1)
    reductions = [
        pb.Reduction(limiter=limiter, current=used[limiter], at_most=at_most, padded=used[limiter] <= (at_most or 0))
        for limiter, at_most in most.items()
        if allowed[limiter] <= workgroups
    ]
    # One granule fewer may gain several small workgroups at once.
    amounts = {limiter: min(used[limiter], at_most or 0) for limiter, at_most in most.items()}
    capacity = usage.capacity(target)
    waves = waves_per_workgroup(capacity, usage.workgroup_size)
    gained = min(
        reachable,
        capacity.vector_registers.at(amounts[pb.LIMITER_VECTOR_REGISTERS]) // waves,
        capacity.scalar_registers.at(amounts[pb.LIMITER_SCALAR_REGISTERS]) // waves,
        capacity.lds.at(amounts[pb.LIMITER_LDS]),
    )
    mean = waves_per_simd(target, usage, gained)
    return pb.NextStep(workgroups_per_unit=gained, waves_per_simd=mean, reductions=reductions)


def _obstacles(target: Target, usage: Usage, allowed: dict[Limiter, int]) -> Iterator[str]:
    size = usage.workgroup_size
    if size > target.max_workgroup_size:
        yield f"{target.id} takes workgroups of at most {target.max_workgroup_size} work-items, not {size}."
        return
    if not allowed[pb.LIMITER_WORKGROUP_SIZE]:
        yield f"The kernel was compiled for workgroups of at most {usage.max_workgroup_size} work-items, not {size}."
    used, most = _used(target, usage), allowances(target, usage, 1)
    if usage.accumulation_registers > (agprs := max_accumulation_registers(target)):
        yield f"{target.id} has {agprs or 'no'} AGPRs; the kernel takes {usage.accumulation_registers}."
    elif usage.vector_registers > target.max_vector_registers:
        yield f"{target.id} has {target.max_vector_registers} vector registers, not {usage.vector_registers}."
    elif not allowed[pb.LIMITER_VECTOR_REGISTERS]:
        taken = max(used[pb.LIMITER_VECTOR_REGISTERS], usage.allocated_vector_registers)
        fitting = most[pb.LIMITER_VECTOR_REGISTERS]
        yield f"A workgroup of {size} fits with at most {fitting} vector registers; the kernel takes {taken}."
    if not allowed[pb.LIMITER_SCALAR_REGISTERS]:
        fitting = most[pb.LIMITER_SCALAR_REGISTERS]
        yield f"A wave may have {fitting or 'no'} SGPRs; the kernel takes {usage.scalar_registers}."
    if not allowed[pb.LIMITER_LDS]:
        yield f"A workgroup may have {most[pb.LIMITER_LDS]} bytes of LDS; this one takes {usage.lds_bytes}."


def _unconfirmed(target: Target, capacity: Capacity, result: pb.Occupancy) -> Iterator[str]:
    for caveat in target.caveats:
        if caveat.when_limited_by:
            applies = pb.Limiter.Value(f"LIMITER_{caveat.when_limited_by.upper()}") in result.limiters
        else:
            applies = not caveat.above_waves_per_simd or result.waves_per_simd > caveat.above_waves_per_simd
        if applies:
            yield caveat.text
    waves, simds = result.waves_per_workgroup, capacity.simds
    per_wave_limit = any(limiter in result.limiters for limiter in (pb.LIMITER_WAVE_SLOTS, *_REGISTER_LIMITERS))
    uneven = waves % simds and simds % waves
    if uneven and per_wave_limit and result.workgroups_per_unit > 1 and capacity.unit != pb.UNIT_CORE:
        yield f"Workgroups of {waves} waves are taken to pack evenly over {simds} SIMDs."
