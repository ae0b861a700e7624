"""The changes that were tried on a kernel, with its figures before and after."""

from collections.abc import Iterator

from kernelfit import metrics
from kernelfit.metrics import known, number
from kernelfit.v1 import advice_pb2, options_pb2
from kernelfit.v1.lds_pb2 import Lds
from kernelfit.v1.occupancy_pb2 import Occupancy
from kernelfit.v1.report_pb2 import Report
from kernelfit.wording import place
from kernelfit_cli.document import Block, Cell, Code, Column, Fact, Heading, Paragraph, Row, Table, Tone
from kernelfit_cli.views.occupancy import facts_of
from kernelfit_cli.views.words import arrows, counted, enum_word

_DECISIONS: dict[int, tuple[str, Tone]] = {
    advice_pb2.DECISION_APPLIED: ("Verified", "good"),
    advice_pb2.DECISION_DECLINED: ("A trade, not applied", ""),
    advice_pb2.DECISION_CONDITIONAL: ("If you can promise it", "warn"),
    advice_pb2.DECISION_SUGGESTED: ("Unverified", ""),
}


def advice_view(report: Report) -> Iterator[Block]:
    if not report.HasField("advice"):
        return
    advice = report.advice
    yield Heading("Advice")
    summary = f"Goal: {enum_word(options_pb2.Goal, advice.goal)}; {counted(advice.recompiles, 'recompile')}. "
    summary += "More waves are not always faster, so measure." if advice.items else "No change was found that helps."
    yield Paragraph(summary, "quiet")
    if advice.cut_short:
        yield Paragraph("The deadline cut the search short.", "warn")
    if advice.HasField("after"):
        yield _before_and_after(advice)
    for item in advice.items:
        status, tone = _DECISIONS.get(item.decision, ("Change", ""))
        yield Heading(f"{status}: {item.summary}", 3, tone)
        yield from facts_of(
            Fact("Change", item.source_change),
            Fact("At", place(report, item.location)),
            Fact("Only if", item.condition, "warn"),
            Fact("Gains", arrows(", ".join(item.gains)), "good"),
            Fact("Costs", arrows(", ".join(item.costs)), "warn"),
            Fact("Proof", item.proof, "quiet"),
        )
        if item.listing:
            yield Code(item.listing)
    yield from facts_of(Fact("Note", "\n".join(advice.notes), "quiet"))


def _as_report(measurement: advice_pb2.Measurement) -> Report:
    return Report(
        resources=measurement.resources,
        occupancy=Occupancy(
            **{field: known(measurement, field) for field in ("workgroups_per_unit", "waves_per_simd")}
        ),
        lds=Lds(
            instructions=known(measurement, "lds_instructions"),
            worst_known_bank_conflict=known(measurement, "worst_bank_conflict"),
        ),
    )


def _before_and_after(advice: advice_pb2.Advice) -> Table:
    before, after = _as_report(advice.before), _as_report(advice.after)
    rows: list[Row] = []
    for metric in metrics.METRICS.values():
        old, new = metric.read(before), metric.read(after)
        if old is not None and new is not None and old != new:
            tone: Tone = "good" if metric.badness(new) < metric.badness(old) else "warn"
            rows.append([metric.label, number(old), Cell(number(new), tone)])
    return Table([Column("With all that is verified", "word"), Column("Before"), Column("After")], rows)
