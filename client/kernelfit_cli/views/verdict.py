"""The gate's verdict: each finding with its cause, its line, and the way out."""

import re
import shlex
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from kernelfit.budgets import LIMIT_KEYS
from kernelfit.diff import Status
from kernelfit.findings import Finding, Level, Verdict
from kernelfit.metrics import display_name
from kernelfit.names import bare_name, unqualified
from kernelfit.saved import identity
from kernelfit.v1 import advice_pb2
from kernelfit.v1.report_pb2 import Report
from kernelfit.wording import place, source_file
from kernelfit_cli.document import Block, Cell, Code, Column, Fact, Heading, Paragraph, Row, table_of
from kernelfit_cli.sources import Sources
from kernelfit_cli.views.diff import tally
from kernelfit_cli.views.labels import Labels
from kernelfit_cli.views.occupancy import facts_of
from kernelfit_cli.views.words import arrows, counted, input_name, left_out, listed

_ON_OCCUPANCY = {"cannot-launch", "occupancy-lost", *(key for key in LIMIT_KEYS if key.startswith("min_"))}
_MOST_IN_FULL = 20
_MOST_IN_BRIEF = 200
_EASY_TO_TYPE = re.compile(r"\w[\w:<>, .-]{0,60}")


def verdict_title(verdict: Verdict) -> str:
    entries = counted(len(verdict.reports), "entry", "entries")
    if verdict.passed:
        return f"kernelfit check passed: {entries}"
    return f"kernelfit check FAILED: {counted(len(verdict.failures), 'finding')} in {entries}"


class Accepting:
    """Writes the command that takes one finding's change, and no other, into the baseline."""

    def __init__(self, command: Sequence[str], verdict: Verdict) -> None:
        self.command = list(command)
        changes = verdict.diff.changes if verdict.diff and verdict.failures else []
        self._sharers = Counter(key for c in changes for key in {self._key(side) for side in (c.old, c.new) if side})

    @staticmethod
    def _key(report: Report) -> tuple[str, str]:
        return unqualified(bare_name(display_name(report))), report.target.partition(":")[0]

    def flags(self, findings: Sequence[Finding]) -> list[str]:
        """For one kernel's findings on several targets. None where accepting is no way out."""
        first, reports = findings[0], [finding.report for finding in findings]
        if not self.command or first.from_budget or first.rule == "analysis-failed":
            return []
        targets = ["-t", ",".join(report.target for report in reports)] * bool(first.report.target)
        if not first.report.kernel:
            return [f"--input={first.report.input}"] * bool(first.report.input) + targets
        name, _ = self._key(first.report)
        if _EASY_TO_TYPE.fullmatch(name) and all(self._sharers[self._key(report)] == 1 for report in reports):
            return ["-k", name, *targets]
        return [word for report in reports for word in ("--id", report.id)]


def verdict_view(verdict: Verdict, sources: Sources, accepting: Accepting) -> Iterator[Block]:
    yield Heading(verdict_title(verdict), 1, "good" if verdict.passed else "bad")
    if verdict.diff:
        harmless = Status.HURT in verdict.diff.counts() and not verdict.findings
        yield Paragraph(
            f"Against the baseline: {tally(verdict.diff)}." + " None loses occupancy or gains scratch." * harmless
        )
    yield from (Paragraph(notice, "warn") for notice in verdict.notices)
    labels = Labels([*verdict.reports, *(finding.report for finding in verdict.findings)] if verdict.findings else [])
    groups = _across_targets(verdict.failures)
    for group in groups[:_MOST_IN_FULL]:
        yield from _in_full(group, labels, sources)
        if flags := accepting.flags(group):
            yield Paragraph("If this change is meant, accept it alone:", "quiet")
            yield Code(shlex.join([*accepting.command, *flags]))
    yield from _in_brief("More failures", [finding for group in groups[_MOST_IN_FULL:] for finding in group], labels)
    for title, level in (("Warnings", Level.WARNING), ("Exceptions", Level.EXCEPTED)):
        yield from _in_brief(title, [finding for finding in verdict.findings if finding.level is level], labels)
    yield from _closing(verdict, accepting)


def _across_targets(findings: Sequence[Finding]) -> list[list[Finding]]:
    """Findings that say the same of one kernel are told once."""
    groups: dict[Hashable, list[Finding]] = {}
    for finding in findings:
        said = finding.rule, finding.message, str(finding.cause), finding.reason, *finding.gains, *finding.assumed
        groups.setdefault((identity(finding.report)[:-1], said, advice_for(finding.report)), []).append(finding)
    return list(groups.values())


def _in_full(group: Sequence[Finding], labels: Labels, sources: Sources) -> Iterator[Block]:
    finding, targets = group[0], ", ".join(each.report.target for each in group)
    report, location = finding.report, finding.location
    lines = sources.lines(source_file(report, location), report.input) if location.line else []
    quoted = lines[location.line - 1].strip()[:200] if 0 < location.line <= len(lines) else ""
    was = display_name(finding.before) if finding.before and finding.before.kernel != report.kernel else ""
    yield Heading(f"{' on '.join(filter(None, [labels.overall(report), targets]))}: {finding.rule}", tone="bad")
    yield from facts_of(
        Fact("Worse" if finding.gains else "Problem", finding.message, "strong"),
        Fact("Better", ", ".join(finding.gains), "good"),
        Fact("Cause", str(finding.cause or "")),
        Fact("At", place(report, location) or input_name(report) * bool(report.kernel)),
        Fact("", quoted and f"`{quoted}`", "quiet"),
        Fact("Was named", was, "quiet"),
        Fact("Assumed", assumption(finding), "warn"),
        Fact("Unconfirmed", "\n".join(report.occupancy.unconfirmed) * (finding.rule in _ON_OCCUPANCY), "warn"),
        Fact("Budget", finding.reason),
        Fact("Advice", advice_for(report)),
    )


def assumption(finding: Finding) -> str:
    if not finding.assumed:
        return ""
    return f"This verdict rests on an assumed launch ({listed(finding.assumed)}). Give the real one with --launch."


def advice_for(report: Report) -> str:
    items = [item for item in report.advice.items if item.decision == advice_pb2.DECISION_APPLIED]
    return "\n".join(f"{item.source_change or item.summary} ({arrows(', '.join(item.gains))})" for item in items[:3])


def _in_brief(title: str, findings: Sequence[Finding], labels: Labels) -> Iterator[Block]:
    if not findings:
        return
    rows: list[Row] = []
    for finding in findings[:_MOST_IN_BRIEF]:
        text = f"{finding.message}{' (assumed launch)' * bool(finding.assumed)}. {finding.reason}".strip()
        tone = Cell(text, "bad" if finding.level is Level.FAILED else "")
        rows.append([labels.overall(finding.report), finding.report.target, tone])
    yield Heading(f"{title} ({len(findings)})", tone="warn")
    yield table_of([Column("Kernel", "name"), Column("Target", "word"), Column("Finding", "prose")], rows)
    yield from left_out(len(findings) - _MOST_IN_BRIEF, "finding")


def _closing(verdict: Verdict, accepting: Accepting) -> Iterator[Block]:
    hints: list[Block] = []
    if any(f.cause and not f.report.HasField("advice") for f in verdict.failures):
        hints.append(Paragraph("For changes that are verified to help, analyse with --detail advise.", "quiet"))
    counts = verdict.diff.counts() if verdict.diff else {}
    if verdict.passed and (counts.get(Status.HELPED) or counts.get(Status.FIXED) or counts.get(Status.ADDED)):
        hints += [Paragraph("To hold later builds to these figures:", "quiet"), Code(shlex.join(accepting.command))]
    if hints:
        yield from (Heading("Next"), *hints)
