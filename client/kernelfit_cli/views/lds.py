"""A kernel's LDS accesses: bank conflicts, and what could be fused."""

from collections.abc import Iterable, Iterator

from kernelfit.v1 import lds_pb2
from kernelfit.v1.common_pb2 import SourceLocation
from kernelfit.v1.report_pb2 import Report
from kernelfit_cli.document import BankMap, Block, Cell, Code, Column, Fact, Heading, Row, table_of
from kernelfit_cli.views.occupancy import facts_of
from kernelfit_cli.views.words import counted, enum_word, left_out, listed, short_place, shown

_MOST_ACCESSES = 8
_MOST_LISTED = 3
_MOST_BANKS = 256


def lds_view(report: Report) -> Iterator[Block]:
    lds = report.lds
    if not (lds.instructions or lds.accesses or lds.notes):
        return
    yield Heading("LDS")
    yield from facts_of(
        Fact("Arrays", ", ".join(_variable(variable) for variable in lds.variables)),
        Fact("Instructions", _instructions(lds)),
        Fact("Bank conflicts", _worst_conflict(lds), "warn" if lds.worst_known_bank_conflict > 1 else ""),
        Fact("Note", "\n".join(lds.notes), "quiet"),
    )
    yield from _accesses(report)
    for conflict in lds.bank_conflicts[:_MOST_LISTED]:
        yield from _conflict(report, conflict)
    yield from left_out(len(lds.bank_conflicts[_MOST_LISTED:]) + lds.bank_conflicts_omitted, "conflict")
    for fusion in lds.fusions[:_MOST_LISTED]:
        counts = f"{fusion.instructions_before} → {fusion.instructions_after}"
        yield Heading(f"Fuse into {fusion.instruction} ({counts}){_where(report, fusion.array, fusion.locations)}", 3)
        yield from facts_of(
            Fact("Missed as", fusion.reason),
            Fact("Change", fusion.change, "good"),
            Fact("Costs", f"up to {counted(fusion.extra_registers, 'more register')}" * bool(fusion.extra_registers)),
            Fact("Saves", counted(fusion.bundles_saved, "bundle") * bool(fusion.bundles_saved)),
            Fact("Unverified", "no compiler emits this sequence:" * bool(fusion.unverified_listing), "warn"),
        )
        if fusion.unverified_listing:
            yield Code("\n".join(fusion.unverified_listing))
    yield from left_out(len(lds.fusions[_MOST_LISTED:]) + lds.fusions_omitted, "fusion")
    for miss in lds.near_misses[:_MOST_LISTED]:
        yield Heading(f"Not fused{_where(report, miss.array, miss.locations)}", 3)
        yield from facts_of(Fact("Why", miss.reason), Fact("Change", miss.change, "good"))
    yield from left_out(len(lds.near_misses[_MOST_LISTED:]) + lds.near_misses_omitted, "unfused group")
    for multiply in lds.narrow_multiplies[:_MOST_LISTED]:
        yield Heading(f"A multiply could be {multiply.instruction}{_where(report, '', [multiply.location])}", 3)
        yield from facts_of(Fact("Change" if multiply.proved else "Not proved", multiply.change))


def _variable(variable: lds_pb2.LdsVariable) -> str:
    return f"`{variable.name}`" + f" ({variable.size_bytes} B)" * variable.HasField("size_bytes")


def _instructions(lds: lds_pb2.Lds) -> str:
    if not lds.HasField("instructions"):
        return ""
    text = f"{'~' * lds.instructions_estimated}{lds.instructions} loads and stores"
    text += f", {lds.instructions_already_fused} of them paired or wide" * bool(lds.instructions_already_fused)
    fewer = lds.HasField("instructions_fused") and lds.instructions_fused < lds.instructions
    return text + f"; fusion could leave {lds.instructions_fused}" * fewer


def _worst_conflict(lds: lds_pb2.Lds) -> str:
    ways = lds.worst_known_bank_conflict or lds.worst_bank_conflict
    parts = [f"up to {ways}-way" if ways > 1 else "none" * bool(ways)]
    if lds.unknown_bank_conflicts:
        parts = [
            parts[0] and f"{parts[0]} where addresses are known",
            f"unknown for {counted(lds.unknown_bank_conflicts, 'access', 'accesses')}",
        ]
    return "; ".join(filter(None, parts))


def _where(report: Report, array: str, locations: Iterable[SourceLocation]) -> str:
    places = ", ".join(filter(None, [short_place(report, location) for location in locations][:3]))
    return f" on {array}" * bool(array) + f" at {places}" * bool(places)


def _accesses(report: Report) -> Iterator[Block]:
    """The copies that unrolling made of one access share a row."""
    groups: dict[tuple[str, str, int, int, str], list[lds_pb2.LdsAccess]] = {}
    for access in report.lds.accesses:
        key = (
            short_place(report, access.location),
            access.array,
            access.kind,
            access.width_bytes,
            shown(access, "bank_conflict"),
        )
        groups.setdefault(key, []).append(access)
    dearest = sorted(groups, key=lambda key: -groups[key][0].loop_weight * max(groups[key][0].bank_conflict, 1))
    chosen = set(dearest[:_MOST_ACCESSES])
    rows: list[Row] = [
        [
            *(line, enum_word(lds_pb2.LdsAccessKind, kind), str(len(group)), str(width)),
            Cell(ways or "?", "warn" if group[0].bank_conflict > 1 else "quiet"),
            f"{array} + {group[0].address}" if array else group[0].address,
        ]
        for (line, array, kind, width, ways), group in groups.items()
        if (line, array, kind, width, ways) in chosen
    ]
    if rows:
        columns = [Column("At", "word"), Column("Access", "word"), *map(Column, ("Copies", "Bytes", "Ways"))]
        yield table_of([*columns, Column("Byte address of the first", "code")], rows)
    unlisted = sum(len(groups[key]) for key in dearest[_MOST_ACCESSES:]) + report.lds.accesses_omitted
    yield from left_out(unlisted, "access", "accesses")


def _conflict(report: Report, conflict: lds_pb2.BankConflict) -> Iterator[Block]:
    yield Heading(f"{conflict.ways}-way bank conflict{_where(report, conflict.array, [conflict.location])}", 3, "warn")
    yield from _bank_map("Dwords that each bank must serve in the worst phase", conflict.map)
    yield from facts_of(
        *(Fact("Or" if index else "Remedy", _remedy(remedy)) for index, remedy in enumerate(conflict.remedies)),
        Fact("Unconfirmed", "the banks or phases of this instruction on this target" * conflict.unconfirmed, "warn"),
    )
    for remedy in conflict.remedies[:1]:
        yield from _bank_map(f"The same with the {enum_word(lds_pb2.BankRemedyKind, remedy.kind)}", remedy.map)


def _remedy(remedy: lds_pb2.BankRemedy) -> str:
    effects = ["no conflict" if remedy.ways <= 1 else f"a {remedy.ways}-way conflict"]
    if remedy.extra_lds_bytes:
        effects.append(f"{remedy.extra_lds_bytes} more bytes")
    if remedy.workgroups_after != remedy.workgroups_before and remedy.HasField("workgroups_after"):
        effects.append(f"workgroups {remedy.workgroups_before} → {remedy.workgroups_after}")
    return f"{remedy.change} That gives {listed(effects)}."


def _bank_map(title: str, phase: lds_pb2.BankMap) -> Iterator[BankMap]:
    if not 0 < phase.banks <= _MOST_BANKS:
        return
    banks: list[dict[int, list[int]]] = [{} for _ in range(phase.banks)]
    for lane, first in zip(phase.lanes, phase.dwords, strict=False):
        for dword in range(first, first + min(phase.dwords_per_lane or 1, phase.banks)):
            banks[dword % phase.banks].setdefault(dword, []).append(lane)
    yield BankMap(title, [list(dwords.values()) for dwords in banks])
