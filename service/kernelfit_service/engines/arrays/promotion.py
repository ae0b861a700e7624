"""Where a target's compiler puts each private variable that is still in memory when its back end starts."""

from __future__ import annotations

from typing import Final, final

from kernelfit.v1 import arrays_pb2 as pb
from kernelfit_service.engines.arrays.limits import (
    array_budget,
    largest_promoted,
    largest_workgroup,
    lds_budget,
)
from kernelfit_service.engines.arrays.refusals import pinned_reason, register_refusal, suits_lds
from kernelfit_service.engines.arrays.uses import Region, find_regions
from kernelfit_service.engines.occupancy import Usage
from kernelfit_service.ir.model import Kernel, Variable
from kernelfit_service.ir.operations import Op
from kernelfit_service.targets import MaliTarget, Target

# LLVM takes the busiest array first. Each use scores 1, and this much more for each loop around it.
_LOOP_SCORE: Final = 4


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
            verdicts += [_on_mali(region, target) for region in regions]
        elif regions:
            verdicts += _on_llvm(regions, function, target, usage, real_lds_bytes)
    return verdicts


def _on_mali(region: Region, target: Target) -> Verdict:
    """Arm's compiler is closed, so this follows Mesa's."""
    if pinned := pinned_reason(region):
        return Verdict(region, pb.ARRAY_HOME_SCRATCH, pinned)
    is_indexed = any(each.op is Op.PHI or each.op is Op.SELECT or each.immediates for each in region.pointers)
    if not is_indexed and all(access.instruction.size for access in region.accesses):
        return Verdict(region, pb.ARRAY_HOME_REGISTERS, "every index is constant, so it splits into scalars")
    most = 4 * largest_promoted(region.function, target)
    rule = f"Mesa's compiler keeps up to {most} bytes with run-time indices in registers"
    if region.size <= most:
        return Verdict(region, pb.ARRAY_HOME_REGISTERS, f"{rule}, as selects or branches; Arm's may use the stack")
    return Verdict(region, pb.ARRAY_HOME_SCRATCH, f"{rule}, and it has {region.size:,}")


def _on_llvm(regions: list[Region], function: Kernel, target: Target, usage: Usage, lds: int | None) -> list[Verdict]:
    most_dwords, allowed = largest_promoted(function, target), array_budget(function, target, usage)
    spare_bytes, spare_lds = allowed, lds_budget(function, target, usage, lds)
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
