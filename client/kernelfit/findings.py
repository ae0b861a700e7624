"""What the gate has to say."""

import enum
from collections.abc import Sequence
from dataclasses import dataclass

from kernelfit.causes import Cause
from kernelfit.diff import Diff
from kernelfit.v1.common_pb2 import SourceLocation
from kernelfit.v1.report_pb2 import Report

# Worst first. A budget's limits, such as `max_vector_registers`, are rules too.
RULES = {
    "analysis-failed": "An input or a kernel fails, and did not in the baseline.",
    "target-vanished": "A target of the baseline is missing, from the whole report or from one input.",
    "input-vanished": "An input of the baseline is missing, and so are all its kernels.",
    "cannot-launch": "Not even one workgroup fits, and one did in the baseline.",
    "occupancy-lost": "Fewer waves are resident than in the baseline.",
    "scratch-grew": "A kernel has scratch that the baseline lacks, or more of it.",
    "figure-lost": "The baseline knows a kernel's occupancy or scratch, and the report does not.",
}


class Level(enum.StrEnum):
    FAILED = "failed"
    # Within a tolerance, or within an estimate's range.
    WARNING = "warning"
    EXCEPTED = "excepted"


@dataclass(frozen=True)
class Finding:
    rule: str
    message: str
    # The entry that it is about. For what has vanished, one of the baseline's, with no kernel.
    report: Report
    # The entry's counterpart in the baseline.
    before: Report | None = None
    cause: Cause | None = None
    # The other side of a trade, such as "scratch B/lane 164 → 0".
    gains: Sequence[str] = ()
    # The launch settings that the verdict rests on, but that were assumed.
    assumed: Sequence[str] = ()
    level: Level = Level.FAILED
    # Why it does not fail or, for a budget, why the budget is there.
    reason: str = ""

    @property
    def location(self) -> SourceLocation:
        return self.cause.location if self.cause else self.report.location

    @property
    def from_budget(self) -> bool:
        return self.rule not in RULES


@dataclass(frozen=True)
class Verdict:
    # Failures first, and the worst of them first.
    findings: list[Finding]
    # The entries that were checked.
    reports: list[Report]
    # Beside the baseline, if there is one.
    diff: Diff | None
    # Changes of compiler or origin, passes that rest on an assumed launch, and exceptions that are no longer needed.
    notices: list[str]

    @property
    def failures(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.level is Level.FAILED]

    @property
    def passed(self) -> bool:
        return not self.failures
