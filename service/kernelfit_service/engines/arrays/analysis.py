"""The array section of a report."""

from __future__ import annotations

from typing import Final

from kernelfit.v1 import arrays_pb2 as pb
from kernelfit_service.engines.arrays.describe import describe_variable, describe_vector
from kernelfit_service.engines.arrays.finding import find_idle_registers
from kernelfit_service.engines.arrays.hints import hints_from_figures, hints_from_ir
from kernelfit_service.engines.arrays.placement import Room, totals
from kernelfit_service.engines.arrays.survey import Demand, Survey
from kernelfit_service.engines.subject import Subject

_MOST_ARRAYS: Final = 16


def analyze_arrays(subject: Subject, demand: Demand | None = None) -> pb.Arrays | None:
    """None if there is nothing to say. Without `demand`, every array is taken to be live at the kernel's peak."""
    finding = find_idle_registers(subject)
    if subject.kernel is None:
        return None if finding is None else pb.Arrays(finding=finding, hints=hints_from_figures(subject, finding))
    survey = Survey(subject, subject.kernel)
    if not survey.arrays and not survey.vectors:
        return None
    room = survey.place(demand)
    variables = [(array, name, parts) for array in survey.arrays for name, parts in array.parts.items()]
    entries = [describe_variable(array, name, parts, room) for array, name, parts in variables[:_MOST_ARRAYS]]
    vectors = sorted(survey.vectors, key=lambda vector: -vector.array.type.bits)
    entries += [describe_vector(vector, room) for vector in vectors[:_MOST_ARRAYS]]
    entries.sort(key=lambda entry: -entry.size_bytes)
    return pb.Arrays(
        arrays=entries[:_MOST_ARRAYS],
        arrays_omitted=max(0, len(variables) + len(vectors) - _MOST_ARRAYS),
        best_placement=_best_placement(survey, room),
        finding=finding,
        hints=hints_from_ir(survey),
    )


def _best_placement(survey: Survey, room: Room) -> pb.ArrayPlacement | None:
    registers, lds_words, saved = totals(survey.candidates)
    if not saved:
        return None
    scratch = survey.subject.resources.scratch_bytes_per_lane
    placement = pb.ArrayPlacement(
        vector_registers=room.usage.vector_registers + registers,
        lds_bytes=room.usage.lds_bytes + room.lds_bytes(lds_words),
        scratch_bytes_per_lane=_remaining_scratch(survey, saved),
        workgroups_per_unit=room.workgroups_with(registers, lds_words),
    )
    changes = [
        ("scratch bytes per lane", scratch, placement.scratch_bytes_per_lane),
        ("registers", room.usage.vector_registers, placement.vector_registers),
        ("LDS bytes", room.usage.lds_bytes, placement.lds_bytes),
        ("workgroups", room.workgroups, placement.workgroups_per_unit),
    ]
    listed = ", ".join([f"{label} {old:,} -> {new:,}" for label, old, new in changes if old != new])
    kept = ", with no loss of workgroups" if placement.workgroups_per_unit == room.workgroups else ""
    placement.summary = f"Estimated with each array in its best home: {listed or 'no change'}{kept}."
    return placement


def _remaining_scratch(survey: Survey, saved: int) -> int:
    """Padding goes with the last array. Arrays may share their bytes, so the largest that stays is a floor."""
    in_scratch = [array for array in survey.arrays if array.verdict.home == pb.ARRAY_HOME_SCRATCH]
    staying = [array.region.size for array in in_scratch if array.candidate is None]
    staying += [each.kept_bytes for each in survey.candidates if each.home == pb.ARRAY_HOME_SCRATCH]
    resources = survey.subject.resources
    if not any(staying) and not resources.vector_spills and not survey.kernel.callees:
        return 0
    scratch: int = resources.scratch_bytes_per_lane
    return min(scratch, max([scratch - saved, *staying]))
