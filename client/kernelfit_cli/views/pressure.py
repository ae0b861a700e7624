"""Where a kernel's registers go, beside its source, and what fewer of them would cost."""

import textwrap
from collections.abc import Iterator, Sequence

from kernelfit.metrics import known, number
from kernelfit.v1 import common_pb2, pressure_pb2
from kernelfit.v1.report_pb2 import Report
from kernelfit.wording import is_mali, registers_name, source_file
from kernelfit_cli.document import Block, Cell, Column, Fact, Group, Heading, Paragraph, Row, Tone, table_of
from kernelfit_cli.sources import Sources
from kernelfit_cli.views.occupancy import facts_of
from kernelfit_cli.views.words import counted, enum_word, left_out, listed, short_place, shown

# Lines with no code of their own are quoted if there are no more than this many in a row.
_LONGEST_GAP = 4
_MOST_VALUES = 6


def pressure_view(report: Report, sources: Sources) -> Iterator[Block]:
    if not report.HasField("pressure"):
        return
    pressure = report.pressure
    yield Heading("Register pressure" + " (estimated)" * (pressure.origin == common_pb2.ORIGIN_ESTIMATED))
    yield from facts_of(
        *(Fact("Peak" * (not index), _peak(report, peak)) for index, peak in enumerate(pressure.peaks)),
        Fact("Scratch", _scratch(pressure.scratch)),
        Fact("Spill code", _spills(report, pressure.spills), "warn"),
        Fact("In AGPRs", _hidden_spills(pressure) if pressure.HasField("hidden_spills") else "", "warn"),
        Fact("Instructions", ", ".join(map(_instruction_count, pressure.instruction_mix))),
        Fact("Note", "\n".join(pressure.notes), "quiet"),
    )
    yield from _beside_source(report, sources)
    if pressure.peaks and pressure.peaks[0].values:
        yield from _live_values(report, pressure.peaks[0])


def _point(report: Report, point: pressure_pb2.CodePoint) -> str:
    where = short_place(report, point.location)
    return f"{where} ({point.operation})" if point.operation and where else point.operation or where


def _peak(report: Report, peak: pressure_pb2.Peak) -> str:
    names = {pressure_pb2.REGISTER_CLASS_ACCUMULATION: "AGPRs", pressure_pb2.REGISTER_CLASS_SCALAR: "SGPRs"}
    text = f"{peak.live_registers} {names.get(peak.register_class, registers_name(report))} live"
    text += f" at {_point(report, peak.point)}" + f" in {peak.function}" * bool(peak.function)
    return text + f"; the loop around it never reads {peak.unused_in_loop} of them" * bool(peak.unused_in_loop)


def _scratch(causes: pressure_pb2.ScratchCauses) -> str:
    parts = {
        "spills": causes.spill_bytes,
        "private variables": causes.array_bytes,
        "call stack": causes.call_stack_bytes,
        "unknown cause": causes.unattributed_bytes,
    }
    return listed(f"{size} bytes of {name}" for name, size in parts.items() if size)


def _spills(report: Report, spills: pressure_pb2.SpillCode) -> str:
    counts = [
        (spills.stores, "store", spills.stores_in_loops),
        (spills.reloads, "reload", spills.reloads_in_loops),
        (spills.lane_moves, "SGPR move", spills.lane_moves_in_loops),
    ]
    text = listed(f"{counted(count, noun)} ({looped} in loops)" for count, noun, looped in counts if count)
    if spills.loops and (where := short_place(report, spills.loops[0].header.location)):
        text += f"; the deepest such loop is at {where}"
    return text


def _hidden_spills(pressure: pressure_pb2.Pressure) -> str:
    hidden = pressure.hidden_spills
    text = f"{counted(hidden.registers, 'AGPR')} only park values, with {counted(hidden.moves, 'move')}"
    text += f" ({hidden.moves_in_loops} in loops)"
    if hidden.workgroups_per_unit_without > hidden.workgroups_per_unit:
        text += f"; without them {hidden.workgroups_per_unit_without} workgroups would fit"
    return text


def _instruction_count(count: pressure_pb2.InstructionCount) -> str:
    kind = enum_word(pressure_pb2.InstructionKind, count.kind).replace("alu", "ALU").replace("lds", "LDS")
    return f"{count.instructions} {kind}"


def _beside_source(report: Report, sources: Sources) -> Iterator[Block]:
    pressure = report.pressure
    if not pressure.lines:
        yield Paragraph("Build with -g or -gline-tables-only to see the pressure beside the source.", "quiet")
        return
    files: dict[str, list[pressure_pb2.LinePressure]] = {}
    for line in pressure.lines:
        files.setdefault(source_file(report, line.location), []).append(line)
    highest = max(line.vector_registers for line in pressure.lines) or 1
    rows: list[Row] = []
    for file, lines in files.items():
        text = sources.lines(file, report.input)
        if len(files) > 1 or not text or file != source_file(report, report.location):
            rows.append(Group(file, "" if text else "not found: see --source-root and --prefix-map"))
        rows += _source_rows(lines, text, highest)
    figures = map(Column, ("Line", "Regs" if is_mali(report) else "VGPR"))
    yield table_of([*figures, Column("", "bar"), Column("AGPR"), Column("Spill"), Column("", "code")], rows)
    yield from left_out(pressure.lines_omitted, "line")


def _source_rows(lines: Sequence[pressure_pb2.LinePressure], text: Sequence[str], highest: int) -> Iterator[Row]:
    measured = {line.location.line: line for line in lines if line.vector_registers}
    numbers: list[int] = []
    for line_number in sorted(measured):
        near = text and numbers and line_number - numbers[-1] <= _LONGEST_GAP + 1
        numbers += range(numbers[-1] + 1, line_number + 1) if near else [line_number]
    if not numbers:
        return
    listed_numbers = set(numbers)
    quoted = (text[line_number - 1].expandtabs(4) if 0 < line_number <= len(text) else "" for line_number in numbers)
    for line_number, code in zip(numbers, textwrap.dedent("\n".join(quoted)).split("\n"), strict=True):
        if text and line_number > numbers[0] and line_number - 1 not in listed_numbers:
            yield [Cell("…", "quiet"), "", "", "", "", ""]
        line = measured.get(line_number, pressure_pb2.LinePressure())
        tone: Tone = "warn" if line.vector_registers == highest else ""
        yield [
            Cell(str(line_number), "quiet"),
            Cell(shown(line, "vector_registers"), tone),
            Cell("", tone, line.vector_registers / highest),
            shown(line, "accumulation_registers"),
            Cell(str(line.spill_instructions or ""), "bad"),
            Cell(code[:200].rstrip(), "strong" if tone else ""),
        ]


def _live_values(report: Report, peak: pressure_pb2.Peak) -> Iterator[Block]:
    rows: list[Row] = [
        [
            value.name,
            shown(value, "registers"),
            _point(report, value.definition) if value.HasField("definition") else "the launch",
            _point(report, value.next_use) if value.HasField("next_use") else "never",
            shown(value, "next_use_distance"),
        ]
        for value in peak.values[:_MOST_VALUES]
    ]
    yield Heading("Live at the peak, those that wait longest first", 3)
    columns = [Column("Value", "code"), Column("Regs"), Column("From", "code"), Column("Next use", "code")]
    yield table_of([*columns, Column("Wait")], rows)
    shares = [f"{share.registers} from {short_place(report, share.location)}" for share in peak.defining_lines[:4]]
    if shares:
        yield Paragraph(f"The most 32-bit values: {listed(shares)}.")


def frontier_view(report: Report) -> Iterator[Block]:
    frontier = report.frontier
    if len(frontier.points) < 2:
        return
    dearest = max(point.spill_operations for point in frontier.points) or 1
    scalar = any(point.scalar_spills for point in frontier.points)
    rows: list[Row] = []
    for point in frontier.points:
        tone: Tone = "strong" if point.chosen else ""
        rough = "" if point.measured else "~"
        waves = known(point, "waves_per_simd")
        step = [shown(point, "workgroups_per_unit"), "" if waves is None else number(waves)]
        step += [shown(point, "threads_per_unit") * (waves is None), shown(point, "vector_register_budget")]
        fields = ("vector_spills", "scratch_bytes_per_lane", "spill_operations_in_loops", "scalar_spills")
        costs = [(cost := shown(point, field)) and rough * (cost != "0") + cost for field in fields]
        costs[-1] *= scalar
        remark = "now" if point.chosen else "" if point.feasible else "impossible"
        bar = Cell("", "warn", point.spill_operations / dearest)
        rows.append([*(Cell(text, tone) for text in (*step, *costs)), bar, Cell(remark, tone)])
    titles = ("Groups", "Waves", "Threads", "Cap", "Spills", "Scratch", "In loops", "SGPR spills")
    yield Heading("Spill frontier")
    yield Paragraph(
        f"What each step of occupancy would cost, if {registers_name(report)} were capped to reach it.", "quiet"
    )
    yield table_of([*map(Column, titles), Column("Spill code", "bar"), Column("", "word")], rows)
    least = frontier.minimum_vector_registers
    yield from facts_of(
        Fact("Choice", frontier.policy),
        Fact(
            "Least",
            f"about {least} {registers_name(report)} with no spills, if scheduled for low pressure" * bool(least),
        ),
    )
