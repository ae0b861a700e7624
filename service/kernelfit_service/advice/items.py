"""Turns a proposal, and what came of it, into an item of the report."""

from dataclasses import dataclass

from kernelfit.v1 import advice_pb2, common_pb2
from kernelfit.v1.advice_pb2 import AdviceItem, Decision, Measurement
from kernelfit_service.advice.goals import Comparison
from kernelfit_service.advice.lab import Version
from kernelfit_service.advice.proposal import Proposal
from kernelfit_service.engines.locations import source_location
from kernelfit_service.engines.subject import Subject
from kernelfit_service.targets import MaliTarget


@dataclass(frozen=True)
class Trial:
    proposal: Proposal
    version: Version
    comparison: Comparison
    # What the setting does to the source, where this trial builds on changes that were made only in the IR.
    in_source_alone: Comparison | None = None


def verified_item(trial: Trial, decision: Decision.ValueType) -> AdviceItem:
    item = _item(trial.proposal, decision, trial.comparison.before)
    item.after.CopyFrom(trial.comparison.after)
    item.gains.extend(trial.comparison.gains())
    item.costs.extend(trial.comparison.costs())
    if trial.version.clang_arguments is None:
        item.verification = advice_pb2.VERIFICATION_IR
        item.proof = "Only the change to the IR was recompiled. Check the figures again after changing the source."
        if alone := trial.in_source_alone:
            effects = ", ".join(alone.gains() + alone.costs()) or "no change"
            item.proof += f" Without the earlier changes to the IR, the source with this one gives: {effects}."
    else:
        item.verification = advice_pb2.VERIFICATION_SOURCE
        item.proof = "The source was recompiled with this change."
    return item


def unverified_item(proposal: Proposal, subject: Subject, before: Measurement) -> AdviceItem:
    item = _item(proposal, advice_pb2.DECISION_SUGGESTED, before)
    item.verification = advice_pb2.VERIFICATION_UNVERIFIED
    item.proof = f"Not recompiled: {_why_unverified(proposal, subject)}."
    return item


def _why_unverified(proposal: Proposal, subject: Subject) -> str:
    if isinstance(subject.target, MaliTarget):
        return "Arm's compiler is not available to the service"
    if subject.origin == common_pb2.ORIGIN_RECORDED:
        return "the input holds a compiler's results; send the IR or source to have it tried"
    if subject.origin == common_pb2.ORIGIN_ESTIMATED:
        return "an estimate runs no compiler"
    return "no compiler can emit it" if proposal.listing else "it cannot be made in the IR"


def _item(proposal: Proposal, decision: Decision.ValueType, before: Measurement) -> AdviceItem:
    return AdviceItem(
        topic=proposal.topic,
        summary=proposal.summary,
        source_change=proposal.source_change,
        location=source_location(proposal.location),
        decision=decision,
        condition=proposal.condition,
        before=before,
        listing=proposal.listing,
    )
