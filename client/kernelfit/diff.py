"""What changed between two builds. It needs no server."""

import enum
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from kernelfit import metrics
from kernelfit.matching import match_inputs, match_kernels
from kernelfit.metrics import METRICS, Metric, cannot_launch, failed
from kernelfit.saved import identity
from kernelfit.selection import Selection
from kernelfit.v1 import common_pb2
from kernelfit.v1.report_pb2 import Report

# Workgroups and work-items per unit say again what waves per SIMD say, but depend on the launch and the mode.
COMPARED = tuple(metric for metric in METRICS.values() if metric not in (metrics.WORKGROUPS, metrics.THREADS))


class Status(enum.StrEnum):
    """What became of an entry, worst first."""

    NEWLY_FAILING = "newly failing"
    HURT = "hurt"
    TRADED = "traded"
    REMOVED = "removed"
    ADDED = "added"
    HELPED = "helped"
    FIXED = "fixed"
    STILL_FAILING = "still failing"
    # An old kernel whose whole input now fails.
    NOT_ANALYSED = "not analysed"
    UNCHANGED = "unchanged"


_RANKS = {status: rank for rank, status in enumerate(Status)}


@dataclass(frozen=True, slots=True)
class Delta:
    metric: Metric
    old: float
    new: float
    hurts: bool

    @property
    def relative(self) -> float:
        """The size of the change against the larger figure, from 0 to 1."""
        return abs(self.new - self.old) / max(self.new, self.old)

    def __str__(self) -> str:
        return f"{self.metric.label} {metrics.number(self.old)} → {metrics.number(self.new)}"


@dataclass(frozen=True, slots=True)
class Change:
    status: Status
    old: Report | None
    new: Report | None
    # Most important first.
    deltas: Sequence[Delta] = ()

    @property
    def report(self) -> Report:
        """The newer of the two sides."""
        report = self.new or self.old
        assert report is not None
        return report

    @property
    def renamed(self) -> bool:
        return self.old is not None and self.new is not None and self.old.kernel != self.new.kernel


@dataclass(slots=True)
class Total:
    """One figure on one target, summed over the kernels for which both builds know it."""

    target: str
    metric: Metric
    kernels: int = 0
    old: float = 0
    new: float = 0
    helped: int = 0
    hurt: int = 0


@dataclass(frozen=True)
class Diff:
    # Every entry of either build, worst first.
    changes: list[Change]
    totals: list[Total]
    # Changes of compiler, origin or launch that may explain the rest, as sentences.
    notices: list[str]
    # The new path of each old input that has one.
    moved_inputs: dict[str, str] = field(repr=False)

    def counts(self) -> dict[Status, int]:
        return dict(Counter(change.status for change in self.changes))


def compare(old: Iterable[Report], new: Iterable[Report], only: Selection | None = None) -> Diff:
    """Matches the kernels of two builds, and says how each figure moved. `only` may pick a kernel by either side."""
    old, new = list(old), list(new)
    moved = match_inputs((report.input for report in old), (report.input for report in new))
    kernels = match_kernels((r for r in old if r.kernel), (r for r in new if r.kernel), moved)
    totals: dict[str, list[Total]] = {}
    pairs = [pair for pair in kernels.pairs if any(map(only.includes, pair))] if only else kernels.pairs
    changes = [_paired(before, after, totals) for before, after in pairs]
    # An entry with no kernel is an input that failed as a whole.
    old_left = kernels.old + [report for report in old if not report.kernel]
    new_left = kernels.new + [report for report in new if not report.kernel]
    changes += (c for c in _unpaired(old_left, new_left, new, moved) if not only or only.includes(c.report))
    changes.sort(key=_severity)
    counted = [total for target in sorted(totals) for total in totals[target] if total.kernels]
    return Diff(changes, counted, _notices(pairs), moved)


def _paired(old: Report, new: Report, totals: dict[str, list[Total]]) -> Change:
    if failed(new):
        return Change(Status.STILL_FAILING if failed(old) else Status.NEWLY_FAILING, old, new)
    if failed(old):
        return Change(Status.FIXED, old, new)
    if new.target not in totals:
        totals[new.target] = [Total(new.target, metric) for metric in COMPARED]
    deltas = []
    for total in totals[new.target]:
        metric = total.metric
        if (before := metric.read(old)) is None or (after := metric.read(new)) is None:
            continue
        total.kernels += 1
        total.old += before
        total.new += after
        if before != after:
            hurts = (after < before) == metric.higher_is_better
            deltas.append(Delta(metric, before, after, hurts))
            total.hurt += hurts
            total.helped += not hurts
    return Change(_status(deltas), old, new, deltas)


def _status(deltas: Sequence[Delta]) -> Status:
    """Occupancy and scratch decide; where neither moved, the most important figure that did."""
    if not deltas:
        return Status.UNCHANGED
    sides = {delta.hurts for delta in deltas if delta.metric in (metrics.WAVES, metrics.SCRATCH)} or {deltas[0].hurts}
    return Status.TRADED if len(sides) == 2 else Status.HURT if True in sides else Status.HELPED


def _unpaired(old: list[Report], new: list[Report], all_new: list[Report], moved: dict[str, str]) -> Iterator[Change]:
    """Kernels that came and went, and the failures of whole inputs, which hide the kernels in them."""

    def old_scope(report: Report) -> Scope:
        return moved.get(report.input, report.input), report.member, report.target

    old_failures = {old_scope(report): report for report in old if not report.kernel}
    new_failures = {_scope(report) for report in new if not report.kernel}
    newly_hidden: set[Scope] = set()
    new_inputs = {report.input for report in all_new}
    failing_before = {old_scope(report)[0] for report in old if failed(report)}
    for report in old:
        covering = new_failures.intersection(_enclosing(old_scope(report)))
        if report.kernel and covering:
            newly_hidden.update(() if failed(report) else covering)
            yield Change(Status.NOT_ANALYSED, report, None)
        elif report.kernel or old_scope(report)[0] not in new_inputs:
            yield Change(Status.REMOVED, report, None)
        elif old_scope(report) not in new_failures:
            yield Change(Status.FIXED, report, None)
    for report in new:
        scope = _scope(report)
        earlier = next((old_failures[wider] for wider in _enclosing(scope) if wider in old_failures), None)
        if not failed(report):
            yield Change(Status.ADDED, None, report)
        elif earlier or (not report.kernel and report.input in failing_before and scope not in newly_hidden):
            yield Change(Status.STILL_FAILING, old_failures.get(scope) if not report.kernel else None, report)
        else:
            yield Change(Status.NEWLY_FAILING, None, report)


# An input, a member and a target; an empty member or target stands for all.
Scope = tuple[str, str, str]


def _scope(report: Report) -> Scope:
    return report.input, report.member, report.target


def _enclosing(scope: Scope) -> list[Scope]:
    source, member, target = scope
    return [scope, (source, member, ""), (source, "", target), (source, "", "")]


def _severity(change: Change) -> tuple[object, ...]:
    """Within a status: kernels that can no longer launch, then by the most important figure, then by its size."""
    hurts = change.status is not Status.HELPED
    leading = next((delta for delta in change.deltas if delta.hurts == hurts), None)
    weight = (not cannot_launch(change.report), COMPARED.index(leading.metric), -leading.relative) if leading else ()
    return _RANKS[change.status], weight, identity(change.report)


def _notices(pairs: Iterable[tuple[Report, Report]]) -> list[str]:
    found: Counter[tuple[str, str, str]] = Counter()
    for old, new in pairs:
        if failed(old) or failed(new):
            continue
        if old.origin != new.origin:
            names = [common_pb2.Origin.Name(side.origin).removeprefix("ORIGIN_").lower() for side in (old, new)]
            found["The origin of the figures", names[0], names[1]] += 1
        if old.compiler != new.compiler:
            found["The compiler", old.compiler or "unknown", new.compiler or "unknown"] += 1
        if old.resources.wave_size != new.resources.wave_size:
            found["The wave size", str(old.resources.wave_size or "?"), str(new.resources.wave_size or "?")] += 1
        if old.launch.workgroup_size_source != new.launch.workgroup_size_source:
            sources = ["assumed" if metrics.assumes_size(side) else "known" for side in (old, new)]
            found["The workgroup size", sources[0], sources[1]] += sources[0] != sources[1]
    return [
        f"{what} changed from {before} to {after}, for {count} {'entry' if count == 1 else 'entries'}."
        for (what, before, after), count in (+found).most_common()
    ]
