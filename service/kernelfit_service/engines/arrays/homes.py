"""Holds the predicted homes against the scratch that the kernel really has."""

from __future__ import annotations

from typing import Final

from kernelfit.v1 import arrays_pb2 as pb
from kernelfit.v1 import common_pb2
from kernelfit_service.engines.arrays.promotion import Verdict, predict_homes
from kernelfit_service.engines.arrays.refusals import innermost
from kernelfit_service.engines.arrays.uses import Region
from kernelfit_service.engines.arrays.vectors import VectorArray, is_tuple
from kernelfit_service.engines.subject import Subject
from kernelfit_service.ir.model import Kernel
from kernelfit_service.targets import EvergreenTarget, GcnTarget

# LLVM adds a slot for its register scavenger to every frame.
_EMERGENCY_SLOT: Final = 4
_THROUGH_SCRATCH: Final = (
    "LLVM holds it as a vector, but no register tuple has that shape, so run-time indices copy it through scratch"
)
# AMDGPUFrameLowering::getStackWidth is 1.
_REGISTER_STACK: Final = (
    "LLVM's r600 back end has no scratch, and keeps its stack in registers, a whole one for each dword"
)


def settle_homes(subject: Subject, kernel: Kernel) -> list[Verdict]:
    resources = subject.resources
    if subject.origin == common_pb2.ORIGIN_ESTIMATED:
        return predict_homes(kernel, subject.target, subject.usage)
    real_lds = resources.lds_bytes if resources.HasField("lds_bytes") else None
    verdicts = predict_homes(kernel, subject.target, subject.usage, real_lds)
    scratch = resources.scratch_bytes_per_lane
    for verdict in verdicts:
        if verdict.home != pb.ARRAY_HOME_SCRATCH or not verdict.region.is_static:
            continue
        if not resources.HasField("scratch_bytes_per_lane"):
            _doubt(verdict, "the input has no scratch figure")
        elif isinstance(subject.target, EvergreenTarget) and verdict.region.size <= 4 * resources.vector_registers:
            verdict.home, verdict.over_budget = pb.ARRAY_HOME_REGISTERS, False
            verdict.reason = f"{_REGISTER_STACK}. It is not packed because {verdict.reason}"
        elif max(variable.size for variable in verdict.region.variables) > scratch:
            _doubt(verdict, f"the kernel has {scratch:,} bytes of scratch, too few to hold it")
    unexplained = unexplained_scratch(subject, verdicts)
    for verdict in verdicts:
        if verdict.home == pb.ARRAY_HOME_REGISTERS and verdict.region.size <= unexplained:
            if isinstance(subject.target, GcnTarget) and _may_pass_through_scratch(verdict.region):
                verdict.home, verdict.reason = pb.ARRAY_HOME_SCRATCH, _THROUGH_SCRATCH
            elif not kernel.callees:
                _doubt(verdict, f"{unexplained:,} bytes of scratch have no other known cause")
    return verdicts


def unexplained_scratch(subject: Subject, verdicts: list[Verdict]) -> int:
    """Bytes per lane beyond the most that spills and the variables in scratch can take."""
    explained = _EMERGENCY_SLOT + 4 * subject.resources.vector_spills
    for verdict in verdicts:
        if verdict.home == pb.ARRAY_HOME_SCRATCH:
            explained += sum(variable.size + max(variable.alignment - 4, 0) for variable in verdict.region.variables)
    # The slot is counted only to keep it from passing for an array; a frame of vectors alone has none.
    rest: int = subject.resources.scratch_bytes_per_lane - explained
    return rest + _EMERGENCY_SLOT if rest > 0 else 0


def vector_home(subject: Subject, array: VectorArray, unexplained: int) -> tuple[pb.ArrayHome.ValueType, str]:
    if isinstance(subject.target, GcnTarget) and array.may_pass_through_scratch:
        is_estimate = subject.origin == common_pb2.ORIGIN_ESTIMATED
        if is_estimate or array.type.bits <= 8 * unexplained:
            return pb.ARRAY_HOME_SCRATCH, _THROUGH_SCRATCH
        if array.type.bits <= 8 * subject.resources.scratch_bytes_per_lane:
            return pb.ARRAY_HOME_UNSPECIFIED, "it is a vector that LLVM may copy through scratch, which has other uses"
    return pb.ARRAY_HOME_REGISTERS, "the IR already holds it as a vector"


def _doubt(verdict: Verdict, evidence: str) -> None:
    home = "scratch" if verdict.home == pb.ARRAY_HOME_SCRATCH else "registers"
    verdict.reason = f"LLVM 22's rules put it in {home} ({verdict.reason}), but {evidence}"
    verdict.home = pb.ARRAY_HOME_UNSPECIFIED
    verdict.over_budget = False


def _may_pass_through_scratch(region: Region) -> bool:
    """Once promoted, two run-time stores in one block are a chain of inserts."""
    scalar = innermost(region.variables[0].type).scalar
    indexed: set[int] = set()
    for pointer in region.pointers:
        if pointer.immediates or (pointer.operands and pointer.operands[0] in indexed):
            indexed.add(pointer.result)
    stores = [access.instruction for access in region.accesses if access.writes and access.pointer in indexed]
    is_chained = len({store.block for store in stores}) < len(stores) or any(each.size > scalar.size for each in stores)
    return bool(stores) and (scalar.bits > 64 or (is_chained and not is_tuple(scalar, region.size // scalar.size)))
