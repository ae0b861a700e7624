"""Two builds side by side: totals, and then the changes, worst first."""

from collections.abc import Iterator, Sequence

from kernelfit import metrics
from kernelfit.diff import COMPARED, Change, Delta, Diff, Status, Total
from kernelfit.metrics import cannot_launch, display_name, failed, number
from kernelfit.names import bare_name, unqualified
from kernelfit_cli.document import Block, Cell, Column, Group, Heading, Paragraph, Row, Table, Tone, table_of
from kernelfit_cli.views.labels import Labels
from kernelfit_cli.views.words import figure, is_estimate, legend, marks

TONES: dict[Status, Tone] = {
    Status.NEWLY_FAILING: "bad",
    Status.HURT: "bad",
    Status.TRADED: "warn",
    Status.HELPED: "good",
    Status.FIXED: "good",
    Status.STILL_FAILING: "warn",
}


def listed_changes(diff: Diff) -> list[Change]:
    quiet = (Status.UNCHANGED, Status.NOT_ANALYSED)
    return [change for change in diff.changes if change.status not in quiet or change.renamed]


def tally(diff: Diff) -> str:
    return ", ".join(f"{count} {status}" for status, count in diff.counts().items())


def diff_summary(diff: Diff) -> Iterator[Block]:
    yield from (Paragraph(notice, "warn") for notice in diff.notices)
    yield from totals_view(diff)


def totals_view(diff: Diff) -> Iterator[Block]:
    moved = [total for total in diff.totals if total.helped or total.hurt]
    if not moved:
        return
    rows: list[Row] = []
    for index, total in enumerate(moved):
        if not index or total.target != moved[index - 1].target:
            rows.append(Group(total.target))
        rows.append(_total_row(total))
    yield Heading("Totals over the kernels in both builds")
    yield Table([Column("Figure", "word"), *map(Column, ("Before", "After", "Change", "Helped", "Hurt"))], rows)


def _total_row(total: Total) -> Row:
    worse = total.metric.badness(total.new) - total.metric.badness(total.old)
    change = f"{total.new / total.old - 1:+.1%}" if total.old else "new"
    return [
        *(total.metric.label, number(total.old), number(total.new)),
        Cell(change, "bad" if worse > 0 else "good" if worse else ""),
        Cell(str(total.helped), "good" if total.helped else "quiet"),
        Cell(str(total.hurt), "bad" if total.hurt else "quiet"),
    ]


def diff_view(diff: Diff, top: int | None) -> Iterator[Block]:
    changes = listed_changes(diff)
    yield Heading(f"kernelfit diff: {tally(diff)}", 1)
    yield from diff_summary(diff)
    if not changes:
        yield Paragraph("No figure changed.", "good")
        return
    yield Heading("Changes, worst first")
    yield from change_table(diff, changes[: top or None])
    if top and len(changes) > top:
        yield Paragraph(f"And {len(changes) - top} more: --top 0 lists all.", "quiet")


def change_table(diff: Diff, changes: Sequence[Change]) -> Iterator[Block]:
    labels = Labels(change.report for change in diff.changes)
    several_targets = len({change.report.target for change in diff.changes}) > 1
    rows: list[Row] = []
    for index, change in enumerate(changes):
        if not index or change.status != changes[index - 1].status:
            rows.append(Group(change.status.capitalize()))
        for line, cell in enumerate(describe(change)):
            lead = ["", ""] if line else [labels.overall(change.report), change.report.target * several_targets]
            rows.append([*lead, cell])
    peers = {labels.overall(change.report) for change in diff.changes}
    yield table_of([Column("Kernel", "name", peers), Column("Target", "word"), Column("Change", "prose")], rows)
    yield from legend([change.report for change in changes])


def describe(change: Change) -> list[Cell]:
    report = change.report
    if change.status is Status.FIXED and failed(report):
        return [Cell("it can be analysed again", "good")]
    if failed(report):
        return [Cell(report.error.message, TONES.get(change.status, ""))]
    cells = [Cell(f"cannot launch{marks(report)}", "bad")] * cannot_launch(report)
    if not (change.old and change.new) or failed(change.old):
        figures = (metrics.WAVES, metrics.VECTOR_REGISTERS, metrics.LDS, metrics.SCRATCH)
        texts = [
            f"{m.label} {figure(m, report)}{marks(report) * (m is metrics.WAVES)}" for m in figures if m.read(report)
        ]
        return [*cells, Cell(", ".join(texts))]
    # Code size moves with nearly every edit, so it is named only when nothing else is.
    deltas = [delta for delta in change.deltas if delta.metric is not metrics.CODE] or change.deltas
    cells += [
        Cell(f"{delta.metric.label} {delta_text(change, delta)}", "bad" if delta.hurts else "good") for delta in deltas
    ]
    if change.renamed:
        old, new = (unqualified(bare_name(display_name(side))) for side in (change.old, report))
        cells.append(Cell("its symbol changed" if old == new else f"was {old}", "quiet"))
    return cells


def delta_text(change: Change, delta: Delta) -> str:
    assert change.old and change.new
    text = f"{figure(delta.metric, change.old)} → {figure(delta.metric, change.new)}"
    return text + (marks(change.new) or marks(change.old)) * (delta.metric is metrics.WAVES)


def before_and_after(change: Change) -> Iterator[Block]:
    old, new = change.old, change.new
    if old is None or new is None or failed(old) or failed(new):
        return
    tones: dict[metrics.Metric, Tone] = {delta.metric: "bad" if delta.hurts else "good" for delta in change.deltas}
    rows: list[Row] = [
        [metric.label, metric.describe(old), Cell(metric.describe(new), tones.get(metric, "quiet"))]
        for metric in COMPARED
        if metric.read(old) or metric.read(new)
    ]
    yield Heading("Before and after" + " (estimated)" * is_estimate(new))
    yield Table([Column("Figure", "word"), Column("Before"), Column("After")], rows)
