"""Decides whether a build passes. It needs no server."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from kernelfit import metrics
from kernelfit.budgets import LIMIT_KEYS, Budget, Budgets, Exemption, Tolerance
from kernelfit.causes import Cause, limiter_cause, occupancy_cause, scratch_cause
from kernelfit.config import ConfigError
from kernelfit.diff import compare
from kernelfit.findings import RULES, Finding, Level, Verdict
from kernelfit.metrics import Metric, assumed_launch, failed, number
from kernelfit.regressions import faults, regressions, soften
from kernelfit.saved import ReportError
from kernelfit.selection import Selection
from kernelfit.v1 import occupancy_pb2
from kernelfit.v1.common_pb2 import ORIGIN_ESTIMATED
from kernelfit.v1.report_pb2 import Report

_RULE_ORDER = {rule: rank for rank, rule in enumerate([*RULES, *LIMIT_KEYS])}
_HIDING = ("analysis-failed", "input-vanished", "target-vanished")
_LEVEL_ORDER = {level: rank for rank, level in enumerate(Level)}
_LIMITERS = {
    metrics.VECTOR_REGISTERS: occupancy_pb2.LIMITER_VECTOR_REGISTERS,
    metrics.COMBINED_REGISTERS: occupancy_pb2.LIMITER_VECTOR_REGISTERS,
    metrics.SCALAR_REGISTERS: occupancy_pb2.LIMITER_SCALAR_REGISTERS,
    metrics.LDS: occupancy_pb2.LIMITER_LDS,
}


def check(
    reports: Iterable[Report], baseline: Iterable[Report] | None = None, budgets: Budgets | None = None
) -> Verdict:
    """Holds reports against a baseline, budgets or both. With no baseline, every error and failed launch counts.

    Raises ReportError for an empty report or baseline, and ConfigError for a budget that applies to nothing.
    """
    entries, budgets = list(reports), budgets or Budgets()
    old = None if baseline is None else list(baseline)
    if not entries or old == []:
        raise ReportError(f"the {'baseline' if entries else 'report'} holds no entries, so nothing would be checked")
    diff = None if old is None else compare(old, entries)

    def tolerance_of(report: Report, metric: Metric) -> Tolerance | None:
        applying = (b for b in reversed(budgets.budgets) if metric in b.tolerances and b.scope.includes(report))
        return next((budget.tolerances[metric] for budget in applying), None)

    findings = list(regressions(diff, tolerance_of)) if diff else [f for entry in entries for f in faults(entry)]
    before = {id(change.new): change.old for change in diff.changes} if diff and budgets.budgets else {}
    mistakes: list[str] = []
    for budget in budgets.budgets:
        covered = list(filter(budget.scope.includes, entries))
        analysed = [entry for entry in covered if not failed(entry)]
        mistakes += (*_idle_patterns(budget, covered), *_idle_limits(budget, analysed))
        findings += _over_budget(budget, analysed, before)
    notices = [*(diff.notices if diff else ()), *_assumed_passes(entries, findings)]
    if not diff and not budgets.budgets:
        notices.append("With no baseline and no budget, only errors and kernels that cannot launch were checked.")
    for exception in budgets.exceptions:
        mistakes += _idle_patterns(exception, list(filter(exception.scope.includes, [*entries, *(old or ())])))
        excused = [_excuse(finding, exception) for finding in findings]
        if all(new is was for new, was in zip(excused, findings, strict=True)):
            notices.append(f"{exception.place} excuses nothing in this report.")
        findings = excused
    # An input that fails or vanishes starves the patterns for its kernels, and is then the thing to report.
    if mistakes and not any(f.rule in _HIDING and f.level is Level.FAILED for f in findings):
        raise ConfigError("\n".join(mistakes))
    findings.sort(key=lambda finding: (_LEVEL_ORDER[finding.level], _RULE_ORDER[finding.rule]))
    return Verdict(findings, entries, diff, notices)


def _assumed_passes(entries: Sequence[Report], findings: Sequence[Finding]) -> Iterator[str]:
    """A finding names its own assumptions. A pass rests on them too: large workgroups hide a small loss of waves."""
    told = {id(finding.report) for finding in findings if finding.assumed}
    if count := sum(bool(assumed_launch(entry)) for entry in entries if id(entry) not in told):
        yield (
            f"For {count} of {len(entries)} entries, occupancy was judged at an assumed launch, "
            "so a loss at the real one may go unseen. Give it to `analyze` with --launch."
        )


def _idle_patterns(owner: Budget | Exemption, covered: Sequence[Report]) -> Iterator[str]:
    """Each pattern of a list must match, or a misspelt one would hide behind the others."""
    patterns = [(kind, pattern) for kind in ("kernels", "targets", "inputs") for pattern in getattr(owner.scope, kind)]
    if patterns and not covered:
        yield f"{owner.place}: {' with '.join(repr(pattern) for _, pattern in patterns)} matches nothing in the report"
        return
    for kind, pattern in patterns:
        if not any(map(Selection(**{kind: [pattern]}).includes, covered)):
            yield f"{owner.place}: {pattern!r} matches nothing in the report"


def _idle_limits(budget: Budget, reports: Sequence[Report]) -> Iterator[str]:
    for key in budget.limits:
        metric = LIMIT_KEYS[key]
        if reports and not metric.universal and all(metric.read(report) is None for report in reports):
            yield f"{budget.place}: {key} checks nothing, since no kernel that it matches has this figure"


def _over_budget(budget: Budget, reports: Sequence[Report], before: dict[int, Report | None]) -> Iterator[Finding]:
    for key, limit in budget.limits.items():
        metric = LIMIT_KEYS[key]
        for report in reports:
            bounds = metric.bounds(report)
            unbounded = metric is metrics.SCRATCH and report.resources.dynamic_stack
            if bounds is None or unbounded:
                if metric.universal:
                    why = "has no bound, with a call stack of unknown size" if unbounded else "is unknown"
                    yield Finding(key, f"{metric.label} {why}; the budget is {number(limit)}", report)
            elif metric.badness(metric.worst(bounds)) > metric.badness(limit):
                finding = _breach(key, limit, report, before.get(id(report)), budget.reason)
                # Only an estimate gets the benefit of the doubt.
                judged = metric.best if report.origin == ORIGIN_ESTIMATED else metric.worst
                excess = metric.badness(judged(metric.span(report) or bounds)) - metric.badness(limit)
                yield soften(finding, limit, excess, budget.tolerances.get(metric))


def _breach(key: str, limit: float, report: Report, before: Report | None, reason: str) -> Finding:
    metric = LIMIT_KEYS[key]
    side = "under the least" if metric.higher_is_better else "over the budget"
    message = f"{metric.label} {metric.describe(report)}, {side} of {number(limit)}"
    if before and metric.read(before) is not None:
        message += f" (baseline: {metric.describe(before)})"
    assumed = assumed_launch(report) if metric.higher_is_better else []
    return Finding(key, message, report, before, _cause(metric, report), assumed=assumed, reason=reason)


def _cause(metric: Metric, report: Report) -> Cause | None:
    if metric.higher_is_better:
        return occupancy_cause(report)
    if metric in (metrics.SCRATCH, metrics.VECTOR_SPILLS):
        return scratch_cause(report)
    if metric is metrics.BANK_CONFLICT and report.lds.bank_conflicts:
        worst = report.lds.bank_conflicts[0]
        remedy = worst.remedies[0].change if worst.remedies else ""
        return Cause(worst.location, f"an access to `{worst.array}`" if worst.array else "", remedy)
    cause = limiter_cause(report, _LIMITERS[metric]) if metric in _LIMITERS else None
    return cause and replace(cause, brief="")


def _excuse(finding: Finding, exception: Exemption) -> Finding:
    applies = finding.level is Level.FAILED and (not exception.rules or finding.rule in exception.rules)
    if applies and exception.scope.includes(finding.report):
        return replace(finding, level=Level.EXCEPTED, reason=exception.reason)
    return finding
