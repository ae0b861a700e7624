"""The rules that hold a report against its baseline."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace

from kernelfit import metrics
from kernelfit.budgets import Tolerance
from kernelfit.causes import occupancy_cause, scratch_cause
from kernelfit.diff import Change, Delta, Diff, Status
from kernelfit.findings import Finding, Level
from kernelfit.matching import family
from kernelfit.metrics import SCRATCH, WAVES, WORKGROUPS, Metric, assumed_launch, cannot_launch, failed
from kernelfit.v1.common_pb2 import Resources
from kernelfit.v1.report_pb2 import Report

ToleranceOf = Callable[[Report, Metric], Tolerance | None]

WITHIN_RANGE = "An estimate fails only if its whole range does."

_NOTHING = Report(resources=Resources(scratch_bytes_per_lane=0))


def faults(report: Report, before: Report | None = None) -> Iterator[Finding]:
    """What is wrong with an entry whatever the budgets say."""
    if failed(report):
        yield Finding("analysis-failed", report.error.message, report, before)
    elif cannot_launch(report):
        message = "can no longer launch" if before else "cannot launch"
        cause = occupancy_cause(report, before)
        finding = Finding("cannot-launch", message, report, before, cause, assumed=assumed_launch(report))
        _, most = WORKGROUPS.span(report) or (0, 0)
        yield replace(finding, level=Level.WARNING, reason=WITHIN_RANGE) if most else finding


def regressions(diff: Diff, tolerance_of: ToleranceOf) -> Iterator[Finding]:
    yield from _vanished(diff)
    for change in _ranked_variants(diff):
        yield from _lost_occupancy(change, tolerance_of)
    # A kernel that may be one of several removed ones, renamed, is held against the worst of them.
    removed: dict[Hashable, list[Report]] = {}
    repaired = set()
    for change in diff.changes:
        if change.status is Status.REMOVED:
            removed.setdefault(family(change.report), []).append(change.report)
        elif change.status is Status.FIXED and change.new is None:
            repaired.add(diff.moved_inputs.get(change.report.input))
    worst = {key: max(reports, key=lambda r: r.resources.scratch_bytes_per_lane) for key, reports in removed.items()}
    unlaunchable = {key for key, reports in removed.items() if any(map(cannot_launch, reports))}
    for change in diff.changes:
        report = change.report
        if change.status is Status.NEWLY_FAILING:
            yield from faults(report, change.old)
        elif change.status is Status.ADDED and report.input not in repaired:
            key = family(report) if removed else None
            yield from () if key in unlaunchable else faults(report)
            yield from _grown_scratch(change, worst.get(key, _NOTHING), tolerance_of)
        elif change.old and change.new and not (failed(change.old) or failed(change.new)):
            yield from _lost_figures(change.old, change.new)
            yield from _lost_occupancy(change, tolerance_of)
            yield from _grown_scratch(change, change.old, tolerance_of)


def _by_symbol(diff: Diff, status: Status) -> dict[tuple[str, str], list[Report]]:
    groups: dict[tuple[str, str], list[Report]] = {}
    for change in diff.changes:
        if change.status is status and change.report.kernel:
            groups.setdefault((change.report.kernel, change.report.target), []).append(change.report)
    return groups


def _ranked_variants(diff: Diff) -> Iterator[Change]:
    """Unmatched variants of one symbol, as after an edit to a Triton kernel, are paired by rank of occupancy.

    That is the kindest pairing, so a loss in it is a loss however the variants really correspond.
    """
    removed = _by_symbol(diff, Status.REMOVED)
    for symbol, added in _by_symbol(diff, Status.ADDED).items():
        old, new = ([r for r in side if r.occupancy.waves_per_simd] for side in (removed.get(symbol, []), added))
        best_first = len(new) > len(old)
        for side in (old, new):
            side.sort(key=lambda report: report.occupancy.waves_per_simd, reverse=best_first)
        for before, after in zip(old, new, strict=False):
            waves = before.occupancy.waves_per_simd, after.occupancy.waves_per_simd
            yield Change(Status.HURT, before, after, [Delta(WAVES, *waves, hurts=waves[1] < waves[0])])


def _vanished(diff: Diff) -> Iterator[Finding]:
    added = _by_symbol(diff, Status.ADDED)
    removed = [c.report for c in diff.changes if c.status is Status.REMOVED]
    removed = [report for report in removed if (report.kernel, report.target) not in added]
    if not removed:
        return
    kept = [change for change in diff.changes if change.status is not Status.REMOVED]
    new_pairs = {(change.new.input, change.new.target) for change in kept if change.new}
    old_pairs = {(change.old.input, change.old.target) for change in kept if change.old}
    targets = {target for _, target in new_pairs | old_pairs}
    inputs = {source for source, _ in old_pairs}
    missing: dict[tuple[str, str], int] = {}
    for report in removed:
        source, target = report.input, report.target
        if (source, target) in old_pairs or (diff.moved_inputs.get(source), target) in new_pairs:
            continue
        if source not in diff.moved_inputs and source not in inputs:
            key = source, ""
        else:
            key = source if target in targets else "", target
        missing[key] = missing.get(key, 0) + 1
    for (source, target), count in missing.items():
        message = (
            f"{count} {'entry' if count == 1 else 'entries'} of the baseline had this {'target' if target else 'input'}"
        )
        rule = "target-vanished" if target else "input-vanished"
        yield Finding(rule, f"missing: {message}", Report(input=source, target=target))


def _lost_figures(old: Report, new: Report) -> Iterator[Finding]:
    for metric in (WAVES, SCRATCH):
        if metric.read(new) is None and metric.read(old) is not None:
            yield Finding("figure-lost", f"{metric.label} {metric.describe(old)} → unknown", new, old)


def _lost_occupancy(change: Change, tolerance_of: ToleranceOf) -> Iterator[Finding]:
    old, new = change.old, change.report
    if not old or not any(delta.metric is WAVES and delta.hurts for delta in change.deltas):
        return
    # An estimate that may yet launch says nothing of waves, so its range of workgroups is what is judged.
    _, most = WORKGROUPS.span(new) or (0, 0)
    fewest, _ = WORKGROUPS.span(old) or (0, 0)
    if cannot_launch(new) and not 0 < most < fewest:
        yield from (replace(finding, gains=_gains(change)) for finding in faults(new, old))
        return
    # Half as many waves of twice the size are no loss.
    lanes = [side.occupancy.waves_per_simd * side.resources.wave_size for side in (old, new)]
    if lanes[1] >= lanes[0] > 0:
        return
    message = f"{WAVES.label} {WAVES.describe(old)} → {WAVES.describe(new)}"
    if WORKGROUPS.read(old) != WORKGROUPS.read(new):
        message += f", workgroups {old.occupancy.workgroups_per_unit} → {new.occupancy.workgroups_per_unit}"
    assumed = assumed_launch(new) or [f"{setting} in the baseline" for setting in assumed_launch(old)]
    finding = Finding("occupancy-lost", message, new, old, occupancy_cause(new, old), _gains(change), assumed)
    yield finding if cannot_launch(new) else _weigh(finding, WAVES, old, tolerance_of)


def _grown_scratch(change: Change, old: Report, tolerance_of: ToleranceOf) -> Iterator[Finding]:
    new = change.report
    before, after = SCRATCH.read(old), SCRATCH.read(new)
    new_stack = new.resources.dynamic_stack and not old.resources.dynamic_stack
    if before is None or after is None or (after <= before and not new_stack):
        return
    message = f"{SCRATCH.label} {SCRATCH.describe(old)} → {SCRATCH.describe(new)}"
    if change.old is None:
        message = f"a new kernel with {SCRATCH.describe(new)} bytes of scratch per lane"
    if new_stack:
        message += ", and a call stack of unknown size"
    finding = Finding("scratch-grew", message, new, change.old, scratch_cause(new, old), _gains(change))
    yield finding if new_stack else _weigh(finding, SCRATCH, old, tolerance_of)


def _gains(change: Change) -> list[str]:
    traded = (WAVES, SCRATCH, metrics.VECTOR_SPILLS, metrics.BANK_CONFLICT)
    return [str(delta) for delta in change.deltas if delta.metric in traded and not delta.hurts]


def _weigh(finding: Finding, metric: Metric, old: Report, tolerance_of: ToleranceOf) -> Finding:
    """The best that the new figure may be is held against the worst that the old one may have been."""
    old_span, new_span = metric.span(old), metric.span(finding.report)
    assert old_span and new_span
    reference = metric.worst(old_span)
    excess = metric.badness(metric.best(new_span)) - metric.badness(reference)
    return soften(finding, reference, excess, tolerance_of(finding.report, metric))


def soften(finding: Finding, reference: float, excess: float, tolerance: Tolerance | None) -> Finding:
    """Turns a failure into a warning if the figure need not be worse than the reference, or is within tolerance."""
    if excess <= 0:
        return replace(finding, level=Level.WARNING, reason=WITHIN_RANGE)
    if tolerance and tolerance.allows(reference, excess):
        return replace(finding, level=Level.WARNING, reason=f"Within the tolerance of {tolerance}.")
    return finding
