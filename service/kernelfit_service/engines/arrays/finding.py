"""What the figures alone say: few registers, much scratch and no spills mean arrays in memory."""

from __future__ import annotations

from typing import Final

from kernelfit.v1 import arrays_pb2 as pb
from kernelfit_service.engines.arrays.costs import words_per_register
from kernelfit_service.engines.arrays.limits import largest_workgroup
from kernelfit_service.engines.arrays.placement import lds_copies
from kernelfit_service.engines.occupancy import budget, register_steps, waves_per_simd, workgroups_per_unit
from kernelfit_service.engines.subject import Subject
from kernelfit_service.targets import GcnTarget, MaliTarget

# Bytes per lane. A few volatile variables or one small call frame stay below it.
_MUCH_SCRATCH: Final = 64


def find_idle_registers(subject: Subject) -> pb.ScratchFinding | None:
    resources, target, usage = subject.resources, subject.target, subject.usage
    scratch = resources.scratch_bytes_per_lane
    # An old compiler may spill scalar registers to scratch, a dword for each.
    if scratch < _MUCH_SCRATCH + 4 * resources.scalar_spills or resources.vector_spills or not usage.vector_registers:
        return None
    room = budget(target, usage.unpadded())
    if room is None or 2 * usage.vector_registers > room.vector_registers:
        return None
    finding = pb.ScratchFinding(scratch_bytes_per_lane=scratch, room=_spare_room(subject))
    per_wave = resources.scratch_bytes_per_wave or scratch * usage.capacity(target).wave_size
    finding.scratch_bytes_per_wave = min(per_wave, 2**32 - 1)
    spills = "no spills" if resources.HasField("vector_spills") else "no spills on record"
    cause = "private arrays" if subject.kernel is not None and not subject.kernel.callees else "arrays or call frames"
    finding.summary = (
        f"Few registers ({usage.vector_registers} of {room.vector_registers}), much scratch ({scratch:,} bytes per "
        f"lane, {per_wave:,} per wave) and {spills}: the scratch holds {cause}."
    )
    return finding


def _spare_room(subject: Subject) -> list[pb.SpareRoom]:
    """From the present residency down, until all of the scratch fits."""
    target, usage = subject.target, subject.usage.unpadded()
    present = workgroups_per_unit(target, subject.usage)
    lower = [step.workgroups for step in register_steps(target, usage) if step.workgroups < present]
    is_stage = subject.kernel is not None and subject.kernel.stage not in ("kernel", "cs")
    has_lds = subject.resources.HasField("lds_bytes") and not is_stage and not isinstance(target, MaliTarget)
    rows: list[pb.SpareRoom] = []
    for workgroups in [present, *lower] if present else []:
        room = budget(target, usage, workgroups)
        assert room is not None
        registers = room.vector_registers
        if room.HasField("combined_vector_registers"):
            registers = min(registers, room.combined_vector_registers - _shared_accumulation(subject))
        spare = 4 * words_per_register(target) * max(0, registers - usage.vector_registers)
        row = pb.SpareRoom(workgroups_per_unit=workgroups, register_bytes_per_lane=spare)
        if not isinstance(target, MaliTarget):
            row.waves_per_simd = waves_per_simd(target, usage, workgroups)
        if has_lds:
            copies = lds_copies(target, largest_workgroup(subject.kernel, usage))
            row.lds_bytes_per_lane = max(0, room.lds_bytes - usage.lds_bytes) // (4 * copies) * 4
        remaining = subject.resources.scratch_bytes_per_lane - spare - row.lds_bytes_per_lane
        row.remaining_scratch_bytes_per_lane = max(0, remaining)
        rows.append(row)
        if remaining <= 0:
            break
    return rows


def _shared_accumulation(subject: Subject) -> int:
    """AGPRs that come out of the same file as the VGPRs."""
    target = subject.target
    return subject.usage.accumulation_registers if isinstance(target, GcnTarget) and target.unified_vector_file else 0
