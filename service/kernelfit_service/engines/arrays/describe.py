"""The report's entry for one array."""

from __future__ import annotations

from typing import Final

from kernelfit.v1 import arrays_pb2 as pb
from kernelfit_service.engines.arrays.layout import Reach
from kernelfit_service.engines.arrays.placement import Candidate, Room
from kernelfit_service.engines.arrays.refusals import innermost
from kernelfit_service.engines.arrays.shapes import channels_of, element_count, footprint
from kernelfit_service.engines.arrays.survey import HeldVector, MemoryArray
from kernelfit_service.engines.arrays.vectors import is_indexed
from kernelfit_service.engines.locations import source_location
from kernelfit_service.ir.model import Instruction, Kernel, Variable
from kernelfit_service.ir.operations import Op

_MOST_ACCESSES: Final = 8
_LARGEST: Final = 2**32 - 1


def describe_variable(array: MemoryArray, name: str, parts: list[Variable], room: Room) -> pb.PrivateArray:
    region, layout, variable = array.region, array.layout, parts[0]
    spans = [region.span(part) for part in parts]
    hull = range(spans[0].start, spans[-1].stop)
    reaches = [reach for reach in layout.reaches if _touches(reach, hull) or len(region.variables) == 1]
    used_at = next((reach.access.instruction.location for reach in reaches if reach.access.instruction.location), None)
    element = innermost(variable.type)
    entry = pb.PrivateArray(
        name=name,
        location=source_location(variable.location or used_at),
        type=variable.type.text if len(parts) == 1 else f"{len(parts)} parts, such as {variable.type.text}",
        channels=channels_of(element),
        escapes=bool(region.escapes),
        is_volatile=region.volatile,
        home=array.verdict.home,
        reason=_sentence(array.verdict.reason),
    )
    if region.function.stage == "function":
        entry.function = region.function.name
    if variable.size:
        _set_size(entry, sum(part.size for part in parts), sum(element_count(part.type) for part in parts), room)
    if layout.is_known:
        entry.live_bytes = sum(_within(layout.live, span).bit_count() for span in spans)
    if layout.is_known and len(parts) == 1:
        entry.written.CopyFrom(footprint(_within(layout.written, hull), element))
        entry.read.CopyFrom(footprint(_within(layout.read, hull), element))
    accesses = [
        _access(
            region.function,
            reach.access.instruction,
            reach.access.writes,
            reach.indexing,
            reach.access.instruction.size,
        )
        for reach in reaches
    ]
    _set_accesses(entry, accesses)
    if array.cost is not None:
        _set_costs(entry, array.cost, array.candidate, layout.stored_words, room)
    _set_best_home(entry, array.candidate, room)
    return entry


def describe_vector(vector: HeldVector, room: Room) -> pb.PrivateArray:
    array = vector.array
    function, element = array.function, array.type.scalar
    size = element.size * array.type.count
    entry = pb.PrivateArray(
        name=vector.name,
        location=source_location(vector.location),
        type=array.type.text,
        home=vector.home,
        reason=_sentence(vector.reason),
    )
    if function.stage == "function":
        entry.function = function.name
    _set_size(entry, size, array.type.count, room)
    whole = (1 << size) - 1
    masks = [whole if array.read_whole else 0, whole if array.written_whole else 0]
    accesses: list[pb.ArrayAccess] = []
    for access in array.accesses:
        writes, lanes = access.op is Op.INSERT, vector.lanes(access)
        masks[writes] |= 0 if lanes is None else lanes.times(element.size).mask(element.size)
        indexing: pb.ArrayIndexing.ValueType = pb.ARRAY_INDEXING_CONSTANT
        if is_indexed(function, access):
            uniform = function.values[access.operands[-1]].uniform
            indexing = pb.ARRAY_INDEXING_UNIFORM if uniform else pb.ARRAY_INDEXING_DIVERGENT
        accesses.append(_access(function, access, writes, indexing, element.size))
    entry.read.CopyFrom(footprint(masks[0], element))
    entry.written.CopyFrom(footprint(masks[1], element))
    entry.live_bytes = (masks[0] & masks[1]).bit_count()
    _set_accesses(entry, accesses)
    candidate = vector.candidate if vector.home == pb.ARRAY_HOME_SCRATCH else None
    _set_costs(entry, vector.cost, candidate, array.type.dwords, room)
    _set_best_home(entry, candidate, room)
    return entry


def _sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."


def _within(bits: int, span: range) -> int:
    return bits >> span.start & ((1 << len(span)) - 1)


def _touches(reach: Reach, span: range) -> bool:
    return reach.offsets.low < span.stop and span.start < reach.offsets.high + reach.size


def _set_size(entry: pb.PrivateArray, size: int, elements: int, room: Room) -> None:
    per_wave = size * room.usage.capacity(room.target).wave_size
    if per_wave <= _LARGEST:
        entry.size_bytes, entry.elements = size, elements
        entry.scratch.bytes_per_lane, entry.scratch.bytes_per_wave = size, per_wave


def _access(
    function: Kernel, instruction: Instruction, writes: bool, indexing: pb.ArrayIndexing.ValueType, size: int
) -> pb.ArrayAccess:
    loop = function.blocks[instruction.block].loop
    return pb.ArrayAccess(
        location=source_location(instruction.location),
        writes=writes,
        indexing=indexing,
        size_bytes=size if 0 < size <= _LARGEST else None,
        loop_depth=0 if loop is None else loop.depth,
    )


def _set_accesses(entry: pb.PrivateArray, accesses: list[pb.ArrayAccess]) -> None:
    accesses.sort(key=lambda access: (-access.indexing, -access.loop_depth))
    entry.accesses.extend(accesses[:_MOST_ACCESSES])
    entry.accesses_omitted = len(accesses) - len(entry.accesses)
    if accesses:
        entry.indexing = accesses[0].indexing


def _set_costs(
    entry: pb.PrivateArray, cost: pb.ArrayRegisterCost, candidate: Candidate | None, lds_words: int, room: Room
) -> None:
    entry.registers.CopyFrom(cost)
    if entry.home == pb.ARRAY_HOME_REGISTERS:
        entry.registers.workgroups_per_unit = room.workgroups
    elif candidate is not None and candidate.registers <= room.registers:
        entry.registers.workgroups_per_unit = room.workgroups_with(candidate.registers, 0)
    if room.has_lds:
        added = 0 if entry.home == pb.ARRAY_HOME_LDS else lds_words
        entry.lds.bytes_per_workgroup = room.lds_bytes(lds_words)
        entry.lds.total_bytes_per_workgroup = room.usage.lds_bytes + room.lds_bytes(added)
        entry.lds.workgroups_per_unit = room.workgroups_with(0, added)


def _set_best_home(entry: pb.PrivateArray, candidate: Candidate | None, room: Room) -> None:
    entry.best_home = entry.home if candidate is None else candidate.home
    if candidate is None:
        if entry.home == pb.ARRAY_HOME_SCRATCH:
            entry.best_reason = "It cannot leave memory." if entry.is_volatile else "It cannot move as it is written."
        elif entry.home != pb.ARRAY_HOME_UNSPECIFIED:
            entry.best_reason = "It is already out of scratch."
    elif not candidate.kept_bytes:
        entry.best_reason = "Nothing that is written to it is read, so it needs no home."
    elif candidate.home == pb.ARRAY_HOME_REGISTERS:
        peak = room.usage.vector_registers
        entry.best_reason = f"At exact size it adds {candidate.registers or 'no'} registers to the peak of {peak}."
    elif candidate.home == pb.ARRAY_HOME_LDS:
        entry.best_reason = (
            f"Its copies take {entry.lds.bytes_per_workgroup:,} bytes of LDS, and need no select chains."
        )
    else:
        entry.best_reason = _why_it_stays(entry, candidate, room)


def _why_it_stays(entry: pb.PrivateArray, candidate: Candidate, room: Room) -> str:
    def outcome(workgroups: int, free: str) -> str:
        if not workgroups:
            return f"but only {free} are free"
        return (
            f"{'leaving' if workgroups < room.workgroups else 'keeping'} {workgroups} of {room.workgroups} workgroups"
        )

    in_registers = outcome(entry.registers.workgroups_per_unit, f"{room.registers:,}")
    reason = f"It would take {entry.registers.exact_registers:,} registers, {in_registers}"
    if room.has_lds and room.lds_is_unknown:
        reason += "; and the LDS that is free depends on --dynamic-lds, which was not given."
    elif room.has_lds:
        in_lds = outcome(entry.lds.workgroups_per_unit, f"{room.lds_bytes(room.lds_words):,}")
        reason += f"; or {entry.lds.bytes_per_workgroup:,} bytes of LDS, {in_lds}."
    else:
        reason += "; and there is no LDS home."
    in_lds_alone = 0 if room.lds_is_unknown else entry.lds.workgroups_per_unit
    if 0 < room.workgroups == max(entry.registers.workgroups_per_unit, in_lds_alone):
        reason += " Other arrays make better use of that room."
    if candidate.kept_bytes < candidate.size:
        reason += f" Without its dead parts it takes {candidate.kept_bytes:,} bytes of scratch."
    return reason
