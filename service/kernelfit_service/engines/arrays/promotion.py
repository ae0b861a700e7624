"""Where a target's compiler puts each private variable that is still in memory when its back end starts."""

from __future__ import annotations

from dataclasses import replace
from typing import Final, final

from kernelfit.v1 import arrays_pb2 as pb
from kernelfit_service.engines.arrays.refusals import pinned_reason, register_refusal, suits_lds
from kernelfit_service.engines.arrays.uses import Region, find_regions
from kernelfit_service.engines.occupancy import Usage, budget, round_up, waves_per_simd, workgroups_per_unit
from kernelfit_service.ir.model import Kernel, Variable
from kernelfit_service.ir.operations import Op
from kernelfit_service.ir.types import Space
from kernelfit_service.targets import EvergreenTarget, GcnTarget, MaliTarget, Target

# AMDGPUPromoteAlloca.cpp: arrays share a quarter of the registers, of which a callable function is taken to have 32.
_SHARE: Final = 4
SHARE_SETTING: Final = "amdgpu-promote-alloca-to-vector-vgpr-ratio"
_CALLEE_REGISTERS: Final = 32
_EVERGREEN_REGISTERS: Final = 128
_LOOP_SCORE: Final = 4
_DEFAULT_LARGEST_WORKGROUP: Final = 1024


@final
class Verdict:
    def __init__(self, region: Region, home: pb.ArrayHome.ValueType, reason: str) -> None:
        self.region = region
        self.home = home
        # A clause, such as "it is volatile".
        self.reason = reason
        # Only LLVM's register budget, which follows the declared workgroup size, kept it out of registers.
        self.over_budget = False


def promoted_arrays(
    kernel: Kernel, target: Target, usage: Usage, home: pb.ArrayHome.ValueType = pb.ARRAY_HOME_REGISTERS
) -> list[Variable]:
    """The private variables of the kernel and its callees that the target's compiler will keep in `home`."""
    verdicts = predict_homes(kernel, target, usage)
    return [variable for verdict in verdicts if verdict.home == home for variable in verdict.region.variables]


def predict_homes(kernel: Kernel, target: Target, usage: Usage, real_lds_bytes: int | None = None) -> list[Verdict]:
    """With `real_lds_bytes`, the static LDS that was really compiled says how much went there."""
    verdicts: list[Verdict] = []
    for function in kernel.call_tree():
        regions = find_regions(function)
        if isinstance(target, MaliTarget):
            verdicts += [_on_mali(region) for region in regions]
        elif regions:
            verdicts += _on_llvm(regions, function, target, usage, real_lds_bytes)
    return verdicts


def largest_workgroup(kernel: Kernel | None, usage: Usage) -> int:
    """The size that a copy for each work-item must allow for."""
    if kernel is not None and kernel.workgroup_size_bounds is not None:
        return kernel.workgroup_size_bounds[1]
    if kernel is not None and kernel.stage in ("kernel", "cs"):
        return usage.max_workgroup_size or _DEFAULT_LARGEST_WORKGROUP
    return usage.max_workgroup_size or usage.workgroup_size


def has_dynamic_lds(kernel: Kernel) -> bool:
    takes_pointer = any(kernel.values[argument].type.space is Space.LOCAL for argument in kernel.arguments)
    return takes_pointer or any(not variable.size for variable in _lds_variables(kernel))


def register_limit(kernel: Kernel, target: Target, usage: Usage) -> int:
    """The vector registers that the compiler may use, given the workgroup size and waves that the kernel declares."""
    size = usage.workgroup_size if isinstance(target, MaliTarget) else largest_workgroup(kernel, usage)
    launch = replace(usage, workgroup_size=min(size, target.max_workgroup_size), max_workgroup_size=None)
    room = budget(target, launch)
    limit = target.max_vector_registers if room is None else room.combined_vector_registers or room.vector_registers
    capacity = usage.capacity(target)
    asked = capacity.vector_registers.most_for(_requested_waves(kernel, 0) * capacity.simds)
    return min(limit, asked) if asked is not None and isinstance(target, GcnTarget) else limit


def _on_mali(region: Region) -> Verdict:
    reason = pinned_reason(region)
    is_indexed = any(each.op is Op.PHI or each.op is Op.SELECT or each.immediates for each in region.pointers)
    if not reason and (is_indexed or not all(access.instruction.size for access in region.accesses)):
        reason = "Mali cannot index registers, and it is indexed at run time"
    if reason:
        return Verdict(region, pb.ARRAY_HOME_SCRATCH, reason)
    return Verdict(region, pb.ARRAY_HOME_REGISTERS, "every index is constant, so it splits into scalars")


def _on_llvm(regions: list[Region], function: Kernel, target: Target, usage: Usage, lds: int | None) -> list[Verdict]:
    is_evergreen = isinstance(target, EvergreenTarget)
    most_dwords = _setting(function, "amdgpu-promote-alloca-to-vector-max-regs", 16 if is_evergreen else 32)
    registers = _EVERGREEN_REGISTERS if is_evergreen else register_limit(function, target, usage)
    if function.stage == "function" and "alwaysinline" not in function.attributes and not is_evergreen:
        registers = _CALLEE_REGISTERS
    allowed = 4 * registers // _setting(function, SHARE_SETTING, _SHARE)
    spare_bytes, spare_lds = allowed, _spare_lds(function, target, usage, lds)
    verdicts: list[Verdict] = []
    for region in sorted(regions, key=_score, reverse=True):
        pinned = pinned_reason(region)
        if "optnone" in function.attributes and not region.volatile:
            pinned = "the function was compiled without optimisation"
        verdict = Verdict(region, pb.ARRAY_HOME_SCRATCH, pinned or register_refusal(region, most_dwords))
        verdicts.append(verdict)
        if not verdict.reason and region.size <= spare_bytes:
            spare_bytes -= region.size
            verdict.home = pb.ARRAY_HOME_REGISTERS
            verdict.reason = f"it fits LLVM's budget of {allowed // 4} registers for all arrays"
            continue
        if not verdict.reason:
            verdict.over_budget = True
            verdict.reason = (
                f"it needs {(region.size + 3) // 4} registers, and {spare_bytes // 4} are left of the {allowed // 4} "
                "that LLVM allows all arrays, a fixed share that ignores real pressure"
            )
        copies = region.size * largest_workgroup(function, usage)
        if not pinned and copies <= spare_lds and suits_lds(region):
            spare_lds -= copies
            verdict.home = pb.ARRAY_HOME_LDS
            verdict.reason += "; a copy for each work-item fits in LDS below LLVM's occupancy ceiling"
    return verdicts


def _score(region: Region) -> int:
    uses = [access.instruction for access in region.accesses] + region.hints
    loops = [region.function.blocks[use.block].loop for use in uses]
    return sum(1 if loop is None else 1 + _LOOP_SCORE * loop.depth for loop in loops)


def _spare_lds(kernel: Kernel, target: Target, usage: Usage, real_lds_bytes: int | None) -> int:
    """LLVM fills LDS up to the point where its ceiling of waves, at the best declared workgroup size, would fall."""
    if kernel.stage != "kernel" or has_dynamic_lds(kernel):
        return 0
    declared = 0
    for variable in sorted(_lds_variables(kernel), key=lambda each: -each.alignment):
        declared = round_up(declared, variable.alignment) + variable.size
    if real_lds_bytes is not None:
        return real_lds_bytes - declared
    largest = min(largest_workgroup(kernel, usage), target.max_workgroup_size)
    waves = 1
    for size in (largest, kernel.workgroup_size_bounds[0] if kernel.workgroup_size_bounds else 1):
        bare = Usage(workgroup_size=size, lds_bytes=declared, wave_size=usage.wave_size, cu_mode=usage.cu_mode)
        waves = max(waves, -int(-waves_per_simd(target, bare, workgroups_per_unit(target, bare)) // 1))
    capacity = usage.capacity(target)
    waves = min(waves, _requested_waves(kernel, 1) or waves)
    workgroups = max(1, waves * capacity.simds // -(-largest // capacity.wave_size))
    assert isinstance(target, GcnTarget | EvergreenTarget)
    per_unit = target.lds_bytes_per_unit * capacity.simds // target.simds
    return min(per_unit // workgroups, target.max_lds_bytes) - declared


def _lds_variables(kernel: Kernel) -> list[Variable]:
    by_symbol = {variable.symbol: variable for function in kernel.call_tree() for variable in function.variables}
    return [variable for variable in by_symbol.values() if variable.space is Space.LOCAL]


def _requested_waves(kernel: Kernel, position: int) -> int:
    """The least (position 0) or most (1) waves per SIMD that the kernel asks for; 0 if it does not."""
    bounds = kernel.attributes.get("amdgpu-waves-per-eu", "").split(",")
    return _number(bounds[position], 0) if position < len(bounds) else 0


def _setting(function: Kernel, name: str, default: int) -> int:
    return _number(function.attributes.get(name, ""), default) or default


def _number(text: str, default: int) -> int:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else default
