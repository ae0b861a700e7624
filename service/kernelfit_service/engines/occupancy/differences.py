"""Why a compiler prints another occupancy. Each reason is tested by taking its rule out of our calculation."""

import math
from collections.abc import Iterator
from dataclasses import replace

from kernelfit.v1 import occupancy_pb2 as pb
from kernelfit_service.engines.occupancy.residency import Usage, limits, waves_per_simd, workgroups_per_unit
from kernelfit_service.engines.occupancy.sweeps import sweeps
from kernelfit_service.targets import GcnTarget


def compiler_differences(
    target: GcnTarget, usage: Usage, printed: int, *, dynamic_lds_bytes: int = 0, size_is_free: bool = False
) -> list[str]:
    workgroups = workgroups_per_unit(target, usage)
    mean = waves_per_simd(target, usage, workgroups)
    if mean == printed:
        return []
    if not workgroups:
        return ["The compiler does not check that the workgroup fits, and never prints less than 1."]
    if printed == math.ceil(mean):
        return ["The compiler prints the waves on the busiest SIMD, not the mean."]
    if printed < mean:
        reasons = list(_why_lower(target, usage, printed))
    else:
        reasons = [
            *_missed_rules(target, usage, printed, dynamic_lds_bytes),
            *_launch(target, usage, printed, size_is_free),
        ]
    return reasons or ["The compiler counts by another rule, which kernelfit does not know."]


def _why_lower(target: GcnTarget, usage: Usage, printed: int) -> Iterator[str]:
    if target.generation == 6 and usage.lds_bytes:
        yield "The compiler takes gfx6's LDS as 32 KiB per CU, not 64 KiB."
    if target.has_wgp and usage.capacity(target).wave_size == 32:
        as_wave64 = replace(usage, wave_size=64, workgroup_size=64, lds_bytes=0)
        if printed == waves_per_simd(target, as_wave64, workgroups_per_unit(target, as_wave64)):
            yield "The compiler divides the wave64 register file, although the kernel runs wave32."


def _missed_rules(target: GcnTarget, usage: Usage, printed: int, dynamic_lds_bytes: int) -> Iterator[str]:
    capacity = usage.capacity(target)
    allowed = limits(target, usage)

    def below_printed(workgroups: int) -> bool:
        return math.ceil(waves_per_simd(target, usage, workgroups)) < printed

    def per_simd(single_waves: Usage, limiter: pb.Limiter.ValueType) -> int:
        return int(limits(target, replace(single_waves, workgroup_size=1))[limiter] // capacity.simds)

    if printed > target.wave_slots_per_simd:
        yield f"The compiler counts more than the {target.wave_slots_per_simd} wave slots of a {target.id} SIMD."
    if below_printed(allowed[pb.LIMITER_LDS]):
        static = usage.lds_bytes - dynamic_lds_bytes
        if capacity.lds.at(static) > allowed[pb.LIMITER_LDS]:
            yield f"The compiler cannot see the {dynamic_lds_bytes} bytes of dynamic LDS."
        pool = target.lds_bytes_per_unit * capacity.simds // target.simds
        if static and pool // static > capacity.lds.at(static):
            yield f"The compiler does not round LDS up to the {target.lds_granule}-byte granule."
    scalar = per_simd(usage, pb.LIMITER_SCALAR_REGISTERS)
    if scalar < printed:
        untrapped = replace(usage, trap_handler=False)
        if per_simd(usage.unpadded(), pb.LIMITER_SCALAR_REGISTERS) > scalar:
            yield f"The compiler pads the descriptor to {usage.allocated_scalar_registers} SGPRs, all allocated."
        if per_simd(untrapped, pb.LIMITER_SCALAR_REGISTERS) > scalar:
            yield f"The compiler leaves out the trap handler's {target.trap_handler_scalar_registers} SGPRs per wave."
        if per_simd(untrapped.unpadded(), pb.LIMITER_SCALAR_REGISTERS) < printed:
            yield f"The compiler's SGPR table ignores the file's size and its granule of {target.scalar_granule}."
    by_registers = min(scalar, per_simd(usage, pb.LIMITER_VECTOR_REGISTERS))
    whole = min(allowed[pb.LIMITER_VECTOR_REGISTERS], allowed[pb.LIMITER_SCALAR_REGISTERS])
    if below_printed(whole) and math.ceil(waves_per_simd(target, usage, whole)) < by_registers:
        yield "The compiler counts waves by registers alone, but a workgroup is resident whole or not at all."


def _launch(target: GcnTarget, usage: Usage, printed: int, size_is_free: bool) -> Iterator[str]:
    bare = replace(usage.unpadded(), vector_registers=0, accumulation_registers=0, scalar_registers=0)
    here = waves_per_simd(target, bare, workgroups_per_unit(target, bare))
    if math.ceil(here) >= printed:
        return
    if size_is_free and any(step.waves_per_simd > here for step in sweeps(target, bare).workgroup_size):
        yield f"The compiler takes the best workgroup size in the declared range, not {usage.workgroup_size}."
    elif limits(target, bare)[pb.LIMITER_WORKGROUP_SLOTS] == workgroups_per_unit(target, bare):
        yield f"The compiler leaves out the {usage.capacity(target).workgroup_slots} barrier slots."
