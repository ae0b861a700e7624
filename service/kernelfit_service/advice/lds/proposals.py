"""Turns the LDS engine's findings into proposals."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from kernelfit.v1 import advice_pb2
from kernelfit_service.advice.lds.joins import JOIN, join_stores
from kernelfit_service.advice.lds.layouts import change_layouts
from kernelfit_service.advice.lds.multiplies import narrow_multiplies
from kernelfit_service.advice.lds.rewriting import GroupRewriter, align_variable, can_merge
from kernelfit_service.advice.proposal import Context, Proposal
from kernelfit_service.engines.lds.findings import Findings
from kernelfit_service.engines.lds.fusions import describe_plan, needs_alignment
from kernelfit_service.engines.lds.packing import Alignment, pack, pack_for_llvm, proved_alignment
from kernelfit_service.engines.lds.plans import Plan, may_pair
from kernelfit_service.engines.lds.rules import DWORD, WIDEST, Rules
from kernelfit_service.engines.wording import listed
from kernelfit_service.ir.model import Kernel
from kernelfit_service.targets import MaliTarget


@dataclass(frozen=True)
class _Change:
    """One group, and the alignment that its rewrite may state."""

    body: Kernel
    plan: Plan
    alignment: Alignment


def propose(context: Context) -> Iterator[Proposal]:
    if context.subject.kernel is None or isinstance(context.subject.target, MaliTarget):
        return
    findings = Findings(context.subject)
    if findings.rules.vliw_slots:
        yield from _evergreen_pairs(findings)
        return
    # Variables that LLVM has placed already can be neither aligned nor resized.
    if "!absolute_symbol" in context.ir:
        return
    groups = [
        _Change(body.addresses.kernel, plan, proved_alignment(plan.members))
        for body in findings.bodies
        if body.addresses is not None
        for plan in body.plans
        if plan.segment >= 0 and can_merge(plan.members, body.addresses.kernel)
    ]
    yield from _fusions(context, findings, groups, "fuse")
    yield from _promised_alignment(context, findings, groups)
    # Wider accesses conflict less, so layouts are judged after fusion.
    layouts = list(change_layouts(context, findings))
    # A joined store hides its pointer from a change of layout. So conflicts that fusing it cannot cure go first.
    yield from (proposal for ways, proposal in layouts if ways > WIDEST // DWORD)
    yield from join_stores(context, findings)
    if JOIN in context.tried:
        yield from _fusions(context, findings, groups, "fuse the joined")
    yield from (proposal for ways, proposal in layouts if ways <= WIDEST // DWORD)
    yield from narrow_multiplies(context, findings)


def _evergreen_pairs(findings: Findings) -> Iterator[Proposal]:
    fusions = findings.fusions()
    if fusions:
        hottest = max(fusions, key=lambda fusion: fusion.members[0].block.weight * (fusion.before - fusion.after))
        total = findings.compiled.total()
        yield Proposal(
            advice_pb2.ADVICE_TOPIC_LDS,
            "pair",
            f"Pair LDS accesses: {total} instructions could be {total - findings.removable}",
            f"No source change gets this: {hottest.reason}. The listing shows the sequence that gains most.",
            location=hottest.members[0].instruction.location,
            listing="\n".join(hottest.listing),
        )


def _fusions(context: Context, findings: Findings, groups: list[_Change], name: str) -> Iterator[Proposal]:
    gainful = [change for change in groups if change.plan.saving]
    if not gainful:
        return
    gainful.sort(key=lambda change: -change.plan.anchor.block.weight * change.plan.saving)
    advised = dict.fromkeys(describe_plan(change.plan, findings.rules).change for change in gainful)
    offer = partial(
        Proposal,
        advice_pb2.ADVICE_TOPIC_LDS,
        name,
        source_change=" ".join(list(advised)[:3]),
        location=gainful[0].plan.anchor.instruction.location,
    )
    aligns = any(needs_alignment(change.plan) for change in gainful)
    restated = "Address LDS accesses from one base" + (", and state their alignment" if aligns else "")
    yield offer(restated, apply=partial(_rewrite, context, gainful, merge=False))
    yield offer("Merge LDS accesses into wider and paired ones", apply=partial(_rewrite, context, gainful))
    cheap = [change for change in gainful if not change.plan.costs_occupancy]
    if 0 < len(cheap) < len(gainful):
        yield offer("Merge the LDS accesses that need few registers", apply=partial(_rewrite, context, cheap))
    near = [change for change in gainful if not change.plan.spans_blocks]
    if 0 < len(near) < len(gainful):
        yield offer("Merge the LDS accesses that no branch separates", apply=partial(_rewrite, context, near))
    # Counts of instructions show that a fusion was missed, but may blame the wrong one of several alike.
    several = [change for change in groups if len(change.plan.members) > 1]
    if len(several) > len(gainful):
        yield offer("Merge every group of LDS accesses", apply=partial(_rewrite, context, several), fallback=True)


def _promised_alignment(context: Context, findings: Findings, groups: list[_Change]) -> Iterator[Proposal]:
    """OpenCL aligns a `local` argument to its element type, which the IR states. Only the caller can promise more."""
    changes = []
    for change in groups:
        members, stream = change.plan.members, change.plan.anchor.stream
        promised = Alignment(stream.stride)
        if stream.argument and promised.modulus > change.alignment.modulus:
            transfers = pack(members, promised, findings.rules, may_pair(members[0], findings.rules))
            if len(transfers) < len(change.plan.best):
                changes.append(_Change(change.body, change.plan, promised))
    if changes:
        names = listed(change.plan.anchor.stream.array for change in changes)
        yield Proposal(
            advice_pb2.ADVICE_TOPIC_LDS,
            "promise",
            f"Align {names} to {WIDEST} bytes",
            f"Declare {names} with a {WIDEST}-byte element type, such as `float4`, and access whole elements.",
            apply=partial(_rewrite, context, changes),
            location=changes[0].plan.anchor.instruction.location,
            condition=f"every launch aligns {names} to {WIDEST} bytes",
        )


def _rewrite(context: Context, changes: list[_Change], merge: bool = True) -> str:
    editor, rules = context.editor(), Rules(context.subject.target, context.subject.usage.cu_mode)
    for change in changes:
        align_variable(editor, change.plan.anchor.stream.variable)
        rewriter = GroupRewriter(editor, change.body, change.plan.members, change.alignment)
        if merge:
            rewriter.merge(pack_for_llvm(change.plan.members, change.alignment, rules))
        else:
            rewriter.restate()
    return editor.render()
