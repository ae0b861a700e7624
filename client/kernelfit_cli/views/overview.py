"""Many kernels at a glance: what needs attention, a summary for each target, and then the table."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kernelfit import metrics
from kernelfit.metrics import cannot_launch, failed
from kernelfit.v1 import occupancy_pb2
from kernelfit.v1.report_pb2 import Report
from kernelfit.wording import is_mali, limiter_name
from kernelfit_cli.document import Block, Cell, Column, Group, Heading, Paragraph, Row, Table, Tone, table_of
from kernelfit_cli.views.attention import Concern, concerns, describe, rank
from kernelfit_cli.views.labels import Labels
from kernelfit_cli.views.words import counted, figure, input_name, left_out, legend, provenance, waves_cell

_MOST_CONCERNS = 10
_MOST_FAILURES = 20
_SHORT_NAME = 16
_SHORT_LIMITERS = {"wave slots": "slots", "workgroup slots": "WGs", "workgroup size": "size", "registers": "regs"}


def headline(reports: Sequence[Report]) -> str:
    kernels = len(
        {(report.input, report.member, report.kernel, report.occurrence) for report in reports if report.kernel}
    )
    targets = list(dict.fromkeys(report.target for report in reports if report.target))
    text = f"{counted(kernels, 'kernel')} in {counted(len({report.input for report in reports}), 'input')}"
    return text + (
        f" on {', '.join(targets) if len(targets) <= 3 else counted(len(targets), 'target')}" if targets else ""
    )


def origins(reports: Sequence[Report]) -> list[Paragraph]:
    found = [text for text in dict.fromkeys(provenance(report) for report in reports if not failed(report)) if text]
    text = "; ".join(found[:3]) + ("; and others" if len(found) > 3 else "")
    return [Paragraph(f"{text[0].upper()}{text[1:]}.", "quiet")] if found else []


def overview(reports: Sequence[Report], *, top: int | None, grouped: bool) -> Iterator[Block]:
    labels = Labels(reports)
    analysed = [report for report in reports if not failed(report)]
    yield Heading(headline(reports), 1)
    yield from origins(reports)
    yield from failures(reports, labels)
    if not analysed:
        return
    several_targets = len({report.target for report in reports if report.target}) > 1
    yield from _needs_attention(analysed, labels, several_targets=several_targets)
    yield Heading("By target")
    yield target_summary(reports)
    yield Heading("Kernels")
    shown = analysed[: top or None]
    yield _kernel_table(shown, labels, grouped=grouped, several_targets=several_targets)
    if len(shown) < len(analysed):
        yield Paragraph(
            f"And {len(analysed) - len(shown)} more: --top 0 lists all, and --sort picks the first.", "quiet"
        )
    yield from legend(analysed)
    if any(report.occupancy.compiler_differences for report in shown):
        yield Paragraph(
            "LLVM: the waves that the compiler printed, where they differ. The full view says why.", "quiet"
        )
    if warned := sum(bool(report.warnings) for report in analysed):
        yield Paragraph(f"Warnings on {warned} of {len(analysed)}, such as: {_commonest_warning(analysed)}", "warn")
    yield Paragraph("Open a kernel in full with --kernel NAME.", "quiet")


def _commonest_warning(reports: Sequence[Report]) -> str:
    return Counter(warning for report in reports for warning in report.warnings).most_common(1)[0][0]


def failures(reports: Sequence[Report], labels: Labels) -> Iterator[Block]:
    """An entry that fails alike on several targets is listed once."""
    found: dict[tuple[str, str, str], list[str]] = {}
    for report in sorted(filter(failed, reports), key=lambda report: bool(report.kernel)):
        name, source = labels.within_input(report), input_name(report)
        found.setdefault((name, source if report.kernel else "", report.error.message), []).append(report.target)
    if not found:
        return
    rows: list[Row] = []
    for (name, source, message), targets in list(found.items())[:_MOST_FAILURES]:
        where = [source and f"in {source}", any(targets) and f"on {', '.join(targets)}"]
        rows += [Group(name, " ".join(part for part in where if part)), [Cell(message, "bad")]]
    yield Heading(f"Failed ({len(found)})", tone="bad")
    yield Table([Column("", "prose")], rows)
    if len(found) > _MOST_FAILURES:
        yield Paragraph(f"And {len(found) - _MOST_FAILURES} more, which --format csv lists.", "quiet")


def _needs_attention(reports: Sequence[Report], labels: Labels, *, several_targets: bool) -> Iterator[Block]:
    """A kernel is listed once, on the target where it fares worst."""
    kernels: dict[str, list[tuple[Report, list[Concern]]]] = {}
    flagged = [(report, found) for report in reports if (found := concerns(report))]
    for report, found in sorted(flagged, key=lambda pair: rank(pair[1])):
        kernels.setdefault(labels.overall(report), []).append((report, found))
    if not kernels:
        yield Heading("Needs attention (0)", tone="good")
        yield Paragraph("No kernel is known to have scratch, low occupancy or a serious bank conflict.")
        return
    rows: list[Row] = []
    for name, ((report, found), *others) in list(kernels.items())[:_MOST_CONCERNS]:
        target = report.target + (f" +{len(others)}" if others else "") if several_targets else ""
        for number, concern in enumerate(found[:2]):
            text = Cell(describe(report, concern), concern.tone)
            rows.append(["", "", text] if number else [name, target, text])
    peers = {labels.overall(report) for report in reports}
    yield Heading(f"Needs attention ({len(kernels)})", tone="warn")
    yield table_of([Column("", "name", peers), Column("", "word"), Column("", "prose")], rows)
    yield from left_out(len(kernels) - _MOST_CONCERNS, "kernel")


def target_summary(reports: Sequence[Report]) -> Table:
    by_target: dict[str, list[Report]] = {}
    for report in reports:
        if report.target and report.kernel:
            by_target.setdefault(report.target, []).append(report)
    rows: list[Row] = []
    for target, entries in sorted(by_target.items()):
        shares = sorted(entry.occupancy.fraction for entry in entries if entry.occupancy.HasField("fraction"))
        middle = len(shares) // 2
        limiters = Counter(limiter for entry in entries for limiter in _binding(entry))
        counts: list[tuple[int, Tone]] = [
            (sum(map(failed, entries)), "bad"),
            (sum(map(cannot_launch, entries)), "bad"),
            (sum(bool(entry.resources.scratch_bytes_per_lane) for entry in entries), "warn"),
            (sum(bool(entry.resources.vector_spills) for entry in entries), "warn"),
        ]
        rows.append(
            [
                target,
                str(len(entries)),
                *(Cell(str(count or ""), tone) for count, tone in counts),
                f"{(shares[middle] + shares[~middle]) / 2:.0%}" if shares else "",
                ", ".join(f"{name} {count}" for name, count in limiters.most_common()),
            ]
        )
    titles = ("Kernels", "Failed", "No fit", "Scratch", "Spill", "Median occ.")
    return table_of([Column("Target", "word"), *map(Column, titles), Column("Limited by", "prose")], rows)


def _binding(report: Report) -> list[str]:
    """A resource that only ties with the ceiling holds nothing back."""
    limiters = list(report.occupancy.limiters)
    if occupancy_pb2.LIMITER_WAVE_SLOTS in limiters:
        limiters = [occupancy_pb2.LIMITER_WAVE_SLOTS]
    names = (limiter_name(report, limiter).removesuffix("+AGPRs") for limiter in limiters)
    return [_SHORT_LIMITERS.get(name, name.removesuffix("s")) for name in names]


def registers_cell(report: Report) -> str:
    resources, vector = report.resources, figure(metrics.VECTOR_REGISTERS, report)
    if not vector:
        return f"={resources.combined_vector_registers}" if resources.combined_vector_registers else ""
    return vector + (f"+{resources.accumulation_registers}" if resources.accumulation_registers else "")


def figure_columns(reports: Sequence[Report]) -> list[Column]:
    titles = ("Regs" if all(map(is_mali, reports)) else "VGPR", "SGPR", "LDS", "Scratch", "Spill", "Waves", "LLVM")
    return [*map(Column, titles), Column("Limit", "word")]


def figure_cells(report: Report) -> list[Cell]:
    resources, occupancy = report.resources, report.occupancy
    scratch = figure(metrics.SCRATCH, report) + "+" * resources.dynamic_stack
    return [
        Cell(registers_cell(report)),
        Cell(figure(metrics.SCALAR_REGISTERS, report)),
        Cell(figure(metrics.LDS, report), "" if metrics.LDS.read(report) else "quiet"),
        Cell(scratch, "quiet" if scratch == "0" else "warn"),
        Cell(figure(metrics.VECTOR_SPILLS, report) if resources.vector_spills else "", "warn"),
        Cell(waves_cell(report), "bad" if cannot_launch(report) else "strong", occupancy.fraction),
        Cell(str(occupancy.compiler_waves_per_simd) if occupancy.compiler_differences else "", "quiet"),
        Cell("+".join(_binding(report))),
    ]


def _kernel_table(reports: Sequence[Report], labels: Labels, *, grouped: bool, several_targets: bool) -> Table:
    several_inputs = len({input_name(report) for report in reports}) > 1
    # A short name fits beside the target, and a long one heads its targets' rows.
    name_heads = several_targets and any(len(labels.within_input(report)) > _SHORT_NAME for report in reports)
    rows: list[Row] = []
    heading, previous = None, None
    for report in reports:
        source, name = input_name(report), labels.within_input(report)
        if not grouped:
            group, lead = None, [labels.overall(report), report.target * several_targets]
        elif name_heads:
            group, lead = Group(name, source * several_inputs), ["", report.target]
        else:
            group = Group(source) if several_inputs else None
            lead = [name * ((source, name) != previous), report.target * several_targets]
        if group and group != heading:
            rows.append(group)
        heading, previous = group, (source, name)
        rows.append([*lead, *figure_cells(report)])
    return table_of([Column("Kernel", "name"), Column("Target", "word"), *figure_columns(reports)], rows)
