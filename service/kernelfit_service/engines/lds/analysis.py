"""Builds the LDS section of a report."""

from typing import Final

from kernelfit.v1 import common_pb2
from kernelfit.v1 import lds_pb2 as pb
from kernelfit_service.engines.lds.accesses import Access
from kernelfit_service.engines.lds.banks import Banks
from kernelfit_service.engines.lds.findings import Findings
from kernelfit_service.engines.lds.from_ir import uses_lds, variable_name
from kernelfit_service.engines.lds.fusions import Fusion
from kernelfit_service.engines.lds.near_misses import NearMiss
from kernelfit_service.engines.lds.packing import proved_alignment
from kernelfit_service.engines.lds.rules import DWORD
from kernelfit_service.engines.lds.spelling import spell_address
from kernelfit_service.engines.locations import source_location
from kernelfit_service.engines.subject import Subject
from kernelfit_service.ir.model import Kernel, Variable
from kernelfit_service.ir.operations import VOLATILE
from kernelfit_service.ir.types import Space
from kernelfit_service.targets import MaliTarget

_ACCESSES_LISTED: Final = 64
_FINDINGS_LISTED: Final = 8
_MEMBERS_LISTED: Final = 16

_MALI: Final = (
    "Mali has no LDS: local memory is system memory behind the load/store cache. "
    "It has no banks and no paired instructions, so there is nothing to fuse."
)
_NO_IR: Final = "Bank conflicts need the kernel's source or IR."
_FROM_MACHINE_CODE: Final = (
    "Machine code does not show which accesses are volatile, so a pair listed here may be illegal."
)
_GENERIC_POINTERS: Final = (
    "Generic pointers may also reach LDS. Those accesses are flat instructions: they are not counted, "
    "and their conflicts are unknown."
)
_PLACED_BY_COMPILER: Final = "The back end added LDS accesses that the IR does not show; their conflicts are unknown."


def analyze_lds(subject: Subject) -> pb.Lds | None:
    """None if there is no code to look at, or on Mali no local memory."""
    kernel = subject.kernel
    if isinstance(subject.target, MaliTarget):
        if kernel is not None and any(uses_lds(body) for body in kernel.call_tree()):
            return pb.Lds(notes=[_MALI], variables=_variables(kernel, []))
        return None
    if kernel is None and subject.machine is None:
        return None
    findings = Findings(subject)
    total = findings.compiled.total()
    section = pb.Lds(instructions=total, instructions_fused=total - findings.removable)
    section.instructions_estimated = subject.machine is None
    if findings.accesses or total:
        _add_findings(section, findings)
    else:
        section.worst_bank_conflict = 1
    if findings.has_hidden_accesses():
        section.ClearField("worst_bank_conflict")
        section.notes.append(_GENERIC_POINTERS)
    return section


def _add_findings(section: pb.Lds, findings: Findings) -> None:
    kernel = findings.subject.kernel
    fused = [count for (size, paired), count in findings.compiled.items() if paired or size > DWORD]
    section.instructions_already_fused = sum(fused)
    _add_fusions(section, findings)
    if kernel is None:
        section.unknown_bank_conflicts = len(findings.accesses)
        section.notes.extend([_NO_IR, _FROM_MACHINE_CODE] if findings.removable else [_NO_IR])
        _add_accesses(section, findings, None)
    else:
        section.variables.extend(_variables(kernel, findings.accesses))
        _add_accesses(section, findings, _add_banks(section, findings, kernel))
        _add_multiplies(section, findings)


def _variables(kernel: Kernel, accesses: list[Access]) -> list[pb.LdsVariable]:
    local = {
        found.symbol: found for body in kernel.call_tree() for found in body.variables if found.space is Space.LOCAL
    }
    first_places = {access.stream.variable: access.instruction.location for access in reversed(accesses)}
    return [
        pb.LdsVariable(
            name=variable_name(variable),
            size_bytes=min(variable.size, 0xFFFFFFFF) or None,
            location=source_location(variable.location or first_places.get(variable)),
        )
        for variable in sorted(local.values(), key=_size, reverse=True)[:_FINDINGS_LISTED]
    ]


def _size(variable: Variable) -> int:
    return variable.size


def _add_banks(section: pb.Lds, findings: Findings, kernel: Kernel) -> Banks:
    subject, banks = findings.subject, Banks(findings, kernel)
    banks.fill(section)
    declared = sum([variable.size_bytes for variable in section.variables])
    if findings.has_unexplained and subject.resources.lds_bytes >= declared + subject.usage.workgroup_size:
        section.ClearField("worst_bank_conflict")
        section.notes.append(_PLACED_BY_COMPILER)
    if banks.shape is not None and (subject.shape or kernel.required_workgroup_size) is None:
        section.notes.append(f"Bank conflicts are for a workgroup of {banks.shape[0]} work-items in one dimension.")
    if not all(conflict.confirmed for conflict in banks.known.values() if conflict.phases):
        section.notes.append(
            f"Bank conflicts rest on banks or lane phases that are unconfirmed on {subject.target.id}."
        )
    return banks


def _add_accesses(section: pb.Lds, findings: Findings, banks: Banks | None) -> None:
    accesses = findings.accesses
    ways = [0 if banks is None else banks.ways(access) for access in accesses]
    ranks = sorted([(-max(ways[access.index], 1), -access.block.weight, access.index) for access in accesses])
    listed = {index for _, _, index in ranks[:_ACCESSES_LISTED]}
    section.accesses_omitted = len(accesses) - len(listed)
    for body in findings.bodies:
        for access in body.accesses.all:
            if access.index in listed:
                entry = _describe_access(access)
                if body.addresses is not None:
                    entry.address = spell_address(access, body.addresses)
                if ways[access.index]:
                    entry.bank_conflict = ways[access.index]
                elif banks is not None:
                    entry.bank_conflict_unknown_reason = banks.unknown[access.index].obstacle
                section.accesses.append(entry)


def _describe_access(access: Access) -> pb.LdsAccess:
    instruction, loop = access.instruction, access.block.loop
    plain = pb.LDS_ACCESS_KIND_WRITE if access.write else pb.LDS_ACCESS_KIND_READ
    return pb.LdsAccess(
        index=access.index,
        kind=pb.LDS_ACCESS_KIND_ATOMIC if access.atomic else plain,
        location=source_location(instruction.location),
        array=access.stream.array,
        width_bytes=access.size * max(len(instruction.immediates), 1),
        alignment_bytes=proved_alignment([access]).at(access.offset),
        loop_depth=0 if loop is None else loop.depth,
        loop_weight=access.block.weight,
        is_volatile=bool(instruction.flags & VOLATILE),
    )


def _add_fusions(section: pb.Lds, findings: Findings) -> None:
    fusions = sorted(findings.fusions(), key=_gain, reverse=True)
    section.fusions.extend([_describe_fusion(fusion) for fusion in fusions[:_FINDINGS_LISTED]])
    section.fusions_omitted = max(len(fusions) - _FINDINGS_LISTED, 0)
    unplaced = findings.removable - sum([fusion.before - fusion.after for fusion in fusions])
    if unplaced:
        section.notes.append(
            f"Of the instructions that can be saved, {unplaced} could not be traced to their accesses."
        )
    misses = findings.near_misses()
    # Unrolling repeats a miss, and once is enough.
    distinct: dict[tuple[str, str, tuple[str, int]], NearMiss] = {}
    for miss in sorted(misses, key=_heat, reverse=True):
        distinct.setdefault((miss.reason, _array(miss.members), _line(miss.members[0])), miss)
    ranked = list(distinct.values())[:_FINDINGS_LISTED]
    section.near_misses.extend([_describe_miss(miss) for miss in ranked])
    section.near_misses_omitted = len(misses) - len(ranked)


def _gain(fusion: Fusion) -> float:
    return fusion.members[0].block.weight * (fusion.before - fusion.after)


def _heat(miss: NearMiss) -> float:
    return miss.members[0].block.weight


def _line(access: Access) -> tuple[str, int]:
    place = access.instruction.location
    return ("", 0) if place is None else (place.file, place.line)


def _indices(members: list[Access]) -> list[int]:
    return sorted({access.index for access in members})[:_MEMBERS_LISTED]


def _lines(members: list[Access]) -> list[common_pb2.SourceLocation]:
    lines = sorted({_line(access) for access in members})[:_MEMBERS_LISTED]
    return [common_pb2.SourceLocation(file=file, line=line) for file, line in lines if line]


def _array(members: list[Access]) -> str:
    names = {access.stream.array for access in members}
    return names.pop() if len(names) == 1 else ""


def _describe_fusion(fusion: Fusion) -> pb.LdsFusion:
    return pb.LdsFusion(
        accesses=_indices(fusion.members),
        locations=_lines(fusion.members),
        array=_array(fusion.members),
        instruction=fusion.instruction,
        instructions_before=fusion.before,
        instructions_after=fusion.after,
        loop_weight=fusion.members[0].block.weight,
        extra_registers=fusion.extra_registers,
        bundles_saved=fusion.bundles_saved,
        reason=fusion.reason,
        change=fusion.change,
        unverified_listing=fusion.listing,
    )


def _describe_miss(miss: NearMiss) -> pb.LdsNearMiss:
    return pb.LdsNearMiss(
        accesses=_indices(miss.members),
        locations=_lines(miss.members),
        array=_array(miss.members),
        obstacle=miss.obstacle,
        reason=miss.reason,
        change=miss.change,
        loop_weight=_heat(miss),
    )


def _add_multiplies(section: pb.Lds, findings: Findings) -> None:
    multiplies = findings.multiplies()
    listed = [multiply for proved in (True, False) for multiply in multiplies if multiply.proved == proved]
    for multiply in listed[:_FINDINGS_LISTED]:
        section.narrow_multiplies.add(
            location=source_location(multiply.instruction.location),
            instruction=multiply.mnemonic,
            proved=multiply.proved,
            change=multiply.change(findings.subject.language),
        )
    section.narrow_multiplies_omitted = max(len(listed) - _FINDINGS_LISTED, 0)
