"""The HTML pages of an analysis, a diff and a verdict."""

from collections.abc import Iterator, Sequence

from kernelfit import metrics
from kernelfit.diff import COMPARED, Change, Diff, Status
from kernelfit.findings import Verdict
from kernelfit.metrics import Metric, display_name, failed
from kernelfit.v1.report_pb2 import Report
from kernelfit_cli.document import Block, Cell, Column, Heading, Paragraph, Tone
from kernelfit_cli.formats.html import Entry, Page, Tag, render_html
from kernelfit_cli.sources import Sources
from kernelfit_cli.views import attention
from kernelfit_cli.views.diff import TONES, before_and_after, delta_text, diff_summary, listed_changes, tally
from kernelfit_cli.views.kernel import kernel_view
from kernelfit_cli.views.labels import Labels, shared_directory_length
from kernelfit_cli.views.overview import figure_cells, figure_columns, headline, origins, target_summary
from kernelfit_cli.views.verdict import verdict_title
from kernelfit_cli.views.words import figure, input_name, legend

_TAGS = {"analysis-failed": "failed", "spills": "spill", "near-step": "near a step"}


class _Entries:
    def __init__(self, reports: Sequence[Report]) -> None:
        self._labels = Labels(reports)
        self._shared = shared_directory_length({report.input for report in reports})

    def of(self, report: Report, cells: Sequence[tuple[Cell, float | None]], tags: Sequence[str]) -> Entry:
        name, source = self._labels.within_input(report), input_name(report)[self._shared :]
        keywords = f"{report.kernel} {report.demangled_name}" * bool(report.demangled_name)
        return Entry(report.id, name if report.kernel else source, source, report.target, cells, tags, keywords)


def analysis_page(reports: Sequence[Report], sources: Sources) -> Iterator[str]:
    if len(reports) == 1:
        heading, *rest = kernel_view(reports[0], sources)
        return render_html(Page(heading.text if isinstance(heading, Heading) else "", rest, _missing_charts(reports)))
    flagged = sorted(((report, attention.concerns(report)) for report in reports), key=lambda p: attention.rank(p[1]))
    entries = _Entries(reports)
    return render_html(
        Page(
            title=headline(reports),
            summary=[*origins(reports), target_summary(reports)],
            footer=_footer(reports),
            columns=[*figure_columns(reports), Column("Needs attention", "prose")],
            entries=[entries.of(r, _analysis_cells(r, found), _tags(found)) for r, found in flagged],
            tags=[
                Tag(kind, _TAGS.get(kind, kind.replace("-", " ")), attention.tone_of(kind), meaning)
                for kind, meaning in attention.KINDS.items()
            ],
            details=(kernel_view(report, sources) for report, _ in flagged),
        )
    )


def _tags(found: Sequence[attention.Concern]) -> list[str]:
    kinds = [concern.kind for concern in found]
    return kinds + ["scratch"] * ("spills" in kinds)


def _footer(reports: Sequence[Report]) -> list[Paragraph]:
    return [*legend(reports), *_missing_charts(reports)]


def _missing_charts(reports: Sequence[Report]) -> list[Paragraph]:
    missing = any(report.HasField("occupancy") and not report.occupancy.HasField("sweeps") for report in reports)
    return [Paragraph("For occupancy charts, save the report with `--sweep`.", "quiet")] * missing


def _analysis_cells(report: Report, found: Sequence[attention.Concern]) -> list[tuple[Cell, float | None]]:
    order = [
        metrics.COMBINED_REGISTERS.read(report) or metrics.VECTOR_REGISTERS.read(report),
        *(m.read(report) for m in (metrics.SCALAR_REGISTERS, metrics.LDS, metrics.SCRATCH, metrics.VECTOR_SPILLS)),
        metrics.known(report.occupancy, "fraction"),
        metrics.known(report.occupancy, "compiler_waves_per_simd"),
        None,
    ]
    note = Cell("; ".join(concern.text for concern in found).replace("`", ""), found[0].tone if found else "")
    return [*zip(figure_cells(report), order, strict=True), (note, -attention.rank(found)[0])]


def diff_page(diff: Diff, sources: Sources) -> Iterator[str]:
    return render_html(_page_of_changes(diff, sources))


def verdict_page(verdict: Verdict, blocks: Sequence[Block], sources: Sources) -> Iterator[str]:
    page = _page_of_changes(verdict.diff, sources) if verdict.diff else Page("", ())
    tone: Tone = "good" if verdict.passed else "bad"
    return render_html(page._replace(title=verdict_title(verdict), summary=blocks[1:], tone=tone))


def _page_of_changes(diff: Diff, sources: Sources) -> Page:
    changes = listed_changes(diff)
    reports = [change.report for change in changes]
    entries = _Entries([change.report for change in diff.changes])
    moved = {delta.metric for change in changes for delta in change.deltas}
    shown = [m for m in COMPARED if m in moved or m in (metrics.WAVES, metrics.SCRATCH, metrics.VECTOR_REGISTERS)]

    def cells(change: Change, position: int) -> list[tuple[Cell, float | None]]:
        status = Cell(change.status + ", renamed" * change.renamed, TONES.get(change.status, ""))
        return [(status, -position), *(_change_cell(change, metric) for metric in shown)]

    return Page(
        title=f"Changes: {tally(diff)}",
        summary=list(diff_summary(diff)),
        footer=_footer(reports),
        columns=[Column("Status", "word"), *(Column(metric.label) for metric in shown)],
        entries=[entries.of(c.report, cells(c, at), [c.status]) for at, c in enumerate(changes)],
        tags=[Tag(status, status, TONES.get(status, "")) for status in Status],
        details=(_change_details(change, sources) for change in changes),
    )


def _change_cell(change: Change, metric: Metric) -> tuple[Cell, float | None]:
    delta = next((delta for delta in change.deltas if delta.metric is metric), None)
    if delta is None:
        return Cell("" if failed(change.report) else figure(metric, change.report), "quiet"), 0
    return Cell(delta_text(change, delta), "bad" if delta.hurts else "good"), delta.relative * (delta.hurts or -1)


def _change_details(change: Change, sources: Sources) -> list[Block]:
    heading, facts, *rest = kernel_view(change.report, sources)
    was = [Paragraph(f"Was `{display_name(change.old)}`.", "quiet")] if change.old and change.renamed else []
    return [heading, *was, facts, *before_and_after(change), *rest]
