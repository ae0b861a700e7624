"""What in a report deserves a look, apart from any baseline or budget."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kernelfit.causes import scratch_cause
from kernelfit.metrics import SCRATCH, cannot_launch, failed, number
from kernelfit.v1 import advice_pb2, occupancy_pb2
from kernelfit.v1.common_pb2 import SourceLocation
from kernelfit.v1.report_pb2 import Report
from kernelfit.wording import amount, limiter_name, place
from kernelfit_cli.document import Tone
from kernelfit_cli.views.words import arrows, counted, figure, is_estimate, listed, marks

_LOW_OCCUPANCY = 0.25
_SERIOUS_CONFLICT = 4
# A step is near if shedding this share of every resource that binds would reach it.
_NEAR = 0.05

# Most urgent first, each with what it means.
KINDS = {
    "analysis-failed": "The input or kernel could not be analysed.",
    "cannot-launch": "Not even one workgroup fits.",
    "spills": "Vector registers are spilled to scratch memory.",
    "scratch": "The kernel uses scratch memory.",
    "low-occupancy": "A quarter of the wave slots, or fewer, can be filled.",
    "bank-conflict": "An LDS access has a bank conflict of four ways or more.",
    "advice": "A recompile has proved a change to help.",
    "near-step": "Five percent less of a resource would let another workgroup in.",
}
_RANKS = {kind: rank for rank, kind in enumerate(KINDS)}


class Concern(NamedTuple):
    kind: str
    text: str
    location: SourceLocation
    # Orders the concerns of one kind.
    size: float = 0

    @property
    def on_launch(self) -> bool:
        """Whether another launch might settle it."""
        return self.kind in ("cannot-launch", "low-occupancy", "near-step")

    @property
    def tone(self) -> Tone:
        return tone_of(self.kind)


def tone_of(kind: str) -> Tone:
    return "bad" if _RANKS[kind] <= _RANKS["cannot-launch"] else "warn" if _RANKS[kind] < _RANKS["advice"] else ""


def describe(report: Report, concern: Concern) -> str:
    """Its text, and its line if that says more than the kernel's own."""
    line = place(report, concern.location).rpartition("/")[2] if concern.location != report.location else ""
    return concern.text + f" at {line}" * bool(line)


def rank(found: Sequence[Concern]) -> tuple[int, float]:
    return (_RANKS[found[0].kind], -found[0].size) if found else (len(_RANKS), 0)


def urgency(report: Report) -> tuple[int, float]:
    return rank(concerns(report))


def concerns(report: Report) -> list[Concern]:
    """Most urgent first."""
    if failed(report):
        return [Concern("analysis-failed", report.error.message, report.location)]
    return sorted([*_of_residency(report), *_of_memory(report)], key=lambda concern: _RANKS[concern.kind])


def _of_residency(report: Report) -> Iterator[Concern]:
    occupancy, mark = report.occupancy, marks(report)
    if cannot_launch(report):
        verb = "may not" if occupancy.workgroups_per_unit_range.high else "cannot"
        yield Concern("cannot-launch", f"{verb} launch{mark}: {' '.join(occupancy.launch_obstacles)}", report.location)
    elif 0 < occupancy.fraction <= _LOW_OCCUPANCY:
        limiters = listed(limiter_name(report, limiter) for limiter in occupancy.limiters)
        text = f"{'~' * is_estimate(report)}{occupancy.fraction:.0%} occupancy{mark}, limited by {limiters}"
        yield Concern("low-occupancy", text, report.location, -occupancy.fraction)
    cuts = occupancy.next_step.reductions
    if cuts and not is_estimate(report) and all(_is_near(cut) for cut in cuts):
        excess = listed(amount(report, cut.limiter, cut.current - cut.at_most) for cut in cuts)
        text = f"{excess} over the step to {counted(occupancy.next_step.waves_per_simd, 'wave')}{mark}"
        gain = occupancy.next_step.workgroups_per_unit / max(occupancy.workgroups_per_unit, 1)
        yield Concern("near-step", text, report.location, gain)
    applied = [item for item in report.advice.items if item.decision == advice_pb2.DECISION_APPLIED]
    if applied:
        gains = "; ".join(gain for item in applied for gain in item.gains[:1])
        yield Concern("advice", f"verified advice: {arrows(gains)}", applied[0].location)


def _is_near(cut: occupancy_pb2.Reduction) -> bool:
    return not cut.padded and cut.current - cut.at_most <= _NEAR * cut.current


def _of_memory(report: Report) -> Iterator[Concern]:
    resources, lds = report.resources, report.lds
    scratch, spills = resources.scratch_bytes_per_lane, resources.vector_spills
    if scratch:
        cause = scratch_cause(report)
        text = f"{figure(SCRATCH, report)} B of scratch" + (f": {cause.brief}" if cause.brief else "")
        yield Concern("spills" if spills else "scratch", text, cause.location, scratch)
    elif resources.dynamic_stack:
        yield Concern("scratch", "a call stack of unknown size", report.location)
    if (ways := lds.worst_known_bank_conflict) >= _SERIOUS_CONFLICT:
        worst = lds.bank_conflicts[0] if lds.bank_conflicts else None
        text = f"{number(ways)}-way bank conflict" + (f" on `{worst.array}`" if worst and worst.array else "")
        yield Concern("bank-conflict", text, worst.location if worst else report.location, ways)
