"""A kernel's private arrays: where each lives, why, and where it could."""

from collections.abc import Iterator

from kernelfit.v1 import arrays_pb2
from kernelfit.v1.report_pb2 import Report
from kernelfit_cli.document import Block, Cell, Column, Fact, Heading, Paragraph, Row, table_of
from kernelfit_cli.views.occupancy import facts_of
from kernelfit_cli.views.words import arrows, counted, enum_word, left_out, short_place, shown

_MOST_EXPLAINED = 4


def arrays_view(report: Report) -> Iterator[Block]:
    section = report.arrays
    if not (section.arrays or section.HasField("finding") or section.hints):
        return
    yield Heading("Private arrays")
    if section.finding.summary:
        yield Paragraph(section.finding.summary, "warn")
    if section.arrays:
        columns = [Column("Name", "name"), Column("At", "word"), Column("Bytes"), Column("Live")]
        columns += [Column(title, "word") for title in ("Index", "Home", "Best home")]
        yield table_of(columns, [_row(report, array) for array in section.arrays])
        yield from left_out(section.arrays_omitted, "variable")
    elif section.finding.room:
        fields = (
            "workgroups_per_unit",
            "register_bytes_per_lane",
            "lds_bytes_per_lane",
            "remaining_scratch_bytes_per_lane",
        )
        titles = ("Workgroups", "Room in registers", "Room in LDS", "Left in scratch")
        yield table_of(
            [*map(Column, titles)], [[shown(room, field) for field in fields] for room in section.finding.room]
        )
    costly = [array for array in section.arrays if array.home != arrays_pb2.ARRAY_HOME_REGISTERS]
    for array in costly[:_MOST_EXPLAINED]:
        yield Heading(f"{array.name}: {array.type}", 3)
        yield from facts_of(
            Fact("Why there", array.reason),
            Fact("Used", _footprints(array)),
            Fact("In registers", _register_cost(array.registers) if array.HasField("registers") else ""),
            Fact("In LDS", _lds_cost(array.lds) if array.HasField("lds") else ""),
            Fact("Best home", array.best_reason * (array.best_reason != array.reason)),
        )
    yield from facts_of(
        Fact("Best placement", arrows(section.best_placement.summary)),
        *(Fact("To try" * (not index), hint) for index, hint in enumerate(section.hints)),
    )


def _home(home: int) -> str:
    return enum_word(arrays_pb2.ArrayHome, home).replace("lds", "LDS")


def _row(report: Report, array: arrays_pb2.PrivateArray) -> Row:
    return [
        array.name,
        short_place(report, array.location),
        shown(array, "size_bytes") or "?",
        shown(array, "live_bytes"),
        enum_word(arrays_pb2.ArrayIndexing, array.indexing),
        Cell(_home(array.home) or "unknown", "warn" if array.home == arrays_pb2.ARRAY_HOME_SCRATCH else ""),
        Cell(_home(array.best_home), "quiet" if array.best_home == array.home else "good"),
    ]


def _footprints(array: arrays_pb2.PrivateArray) -> str:
    if not array.HasField("written") or array.live_bytes == array.size_bytes:
        return ""
    parts = []
    for verb, footprint in (("written", array.written), ("read", array.read)):
        channels = f" (.{', .'.join(footprint.channels)})" if footprint.channels else ""
        parts.append(f"{verb}: {f'elements {footprint.elements}' if footprint.elements else 'nothing'}{channels}")
    return "; ".join(parts)


def _register_cost(cost: arrays_pb2.ArrayRegisterCost) -> str:
    text = counted(cost.exact_registers, "register")
    text += f" ({cost.tuple_registers} as a tuple)" * (cost.tuple_registers > cost.exact_registers)
    text += f", {counted(cost.select_instructions, 'select')}" * bool(cost.select_instructions)
    text += f", {counted(cost.relative_moves, 'relative move')}" * bool(cost.relative_moves)
    fits = cost.HasField("workgroups_per_unit")
    return f"{text}; {counted(cost.workgroups_per_unit, 'workgroup') + ' resident' if fits else 'it would spill'}"


def _lds_cost(cost: arrays_pb2.ArrayLdsCost) -> str:
    outcome = (
        f"{counted(cost.workgroups_per_unit, 'workgroup')} resident" if cost.workgroups_per_unit else "it does not fit"
    )
    return f"{cost.bytes_per_workgroup} bytes per workgroup; {outcome}"
