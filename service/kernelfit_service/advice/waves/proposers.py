"""Which changes to try for more waves or fewer spills: the easiest to make in the source first."""

import functools
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from kernelfit.v1 import advice_pb2, common_pb2, options_pb2
from kernelfit_service.advice.proposal import Context, Proposal
from kernelfit_service.advice.waves import changes
from kernelfit_service.advice.waves.crowding import runs_idle_lanes
from kernelfit_service.advice.waves.recipes import Recipe
from kernelfit_service.engines.occupancy import RegisterStep, register_steps, workgroups_per_unit
from kernelfit_service.engines.occupancy.residency import vector_charge
from kernelfit_service.engines.subject import Subject
from kernelfit_service.targets import GcnTarget, MaliTarget

# Without a recompile, a cap is suggested only if it takes at most this share of the registers.
_PLAUSIBLE_CUT: Final = 0.15
# OpenCL's default limit on AMD: the largest workgroup that leaves GCN its full register file.
_ROOMY_WORKGROUP: Final = 256


def gain_waves(context: Context) -> Iterator[Proposal]:
    """Changes that reach the next occupancy step with no more scratch."""
    subject = context.subject
    step = _next_step(subject)
    if step and context.backend is None:
        yield from _suggest_cap(subject, step)
    elif step and isinstance(subject.target, GcnTarget):
        yield from _lower_pressure(context, step)


def relieve_spills(context: Context) -> Iterator[Proposal]:
    """The same changes, to fit the registers that the kernel already has."""
    if _can_experiment(context) and _spills(context.subject):
        yield from _lower_pressure(context, None)


def offer_trades(context: Context) -> Iterator[Proposal]:
    """Waves for spills and the reverse, and the room that a smaller workgroup would give."""
    if not _can_experiment(context):
        return
    subject = context.subject
    if context.goal != options_pb2.GOAL_WAVES and (looser := _looser_cap(context, subject)):
        yield looser
    if context.goal != options_pb2.GOAL_SCRATCH and (step := _next_step(subject)):
        cap = changes.register_cap(subject, _waves(step))
        yield Recipe(context, "tighter cap").proposal(advice_pb2.ADVICE_TOPIC_WAVES, [cap])
    yield from _tighter_workgroup(context)


def _can_experiment(context: Context) -> bool:
    return context.backend is not None and isinstance(context.subject.target, GcnTarget)


def _spills(subject: Subject) -> bool:
    return bool(subject.resources.scratch_bytes_per_lane and subject.resources.vector_spills)


def _next_step(subject: Subject) -> RegisterStep | None:
    """The nearest higher step; or, if only a limit on waves holds the kernel down, the highest that it fits."""
    now, used = workgroups_per_unit(subject.target, subject.usage), vector_charge(subject.target, subject.usage)
    higher = [step for step in register_steps(subject.target, subject.usage) if step.workgroups > now]
    return next((step for step in higher if step.vector_registers >= used), higher[-1] if higher else None)


def _waves(step: RegisterStep) -> int:
    return math.ceil(step.waves_per_simd)


def _lower_pressure(context: Context, step: RegisterStep | None) -> Iterator[Proposal]:
    """Aim for `step`, or with none for fewer spills."""
    subject = context.subject
    topic = advice_pb2.ADVICE_TOPIC_WAVES if step else advice_pb2.ADVICE_TOPIC_SPILLS

    def attempt(recipe: Recipe, aim: RegisterStep | None) -> Proposal:
        """With the register cap of `aim`; and, if that holds, with the cap of the step after the one reached."""
        proposal = recipe.proposal(topic, [changes.register_cap(subject, _waves(aim))] if aim else [])

        def bolder(reached: Subject) -> Proposal | None:
            further = _next_step(reached) if aim else None
            return attempt(recipe, further) if further else None

        return replace(proposal, fallback=True, must_not_spill=True, bolder=bolder)

    unclustered = changes.no_load_clusters(subject)
    if step:
        yield attempt(Recipe(context, "settings"), step)
    for setting, aim in (
        (unclustered, step),
        # This scheduler aims for occupancy by itself, and a cap makes it spill.
        (changes.scheduler(subject, "iterative-maxocc"), None),
        (changes.scheduler(subject, "iterative-minreg"), step),
    ):
        if recipe := Recipe(context, "settings", [setting]):
            yield attempt(recipe, aim)
    if subject.kernel is None or "rewrites" in context.tried or runs_idle_lanes(subject.kernel):
        return
    reshaping = [changes.SPLIT_VECTORS, changes.MOVE_TO_SCALARS, changes.HIDE_COUNTERS, changes.REMATERIALISE_ALL]
    for rewrites, settings in (
        ([changes.rematerialise_peak(subject)], []),
        ([changes.REMATERIALISE_ALL], [unclustered]),
        ([changes.FENCE_LOADS], []),
        (reshaping, [unclustered]),
    ):
        recipe = Recipe(context, "rewrites", settings, rewrites)
        if recipe.rewrites:
            yield attempt(recipe, step)


def _looser_cap(context: Context, reached: Subject) -> Proposal | None:
    """A kernel that spills under its own request for waves: ask for one fewer, and again while it spills."""
    waves, _ = changes.requested_waves(reached)
    if not _spills(reached) or waves <= 1:
        return None
    cap = changes.register_cap(context.subject, waves - 1)
    proposal = Recipe(context, "looser cap").proposal(advice_pb2.ADVICE_TOPIC_SPILLS, [cap])
    return replace(proposal, bolder=functools.partial(_looser_cap, context))


def _tighter_workgroup(context: Context) -> Iterator[Proposal]:
    """The declared maximum sets the compiler's budgets of registers and LDS."""
    subject = context.subject
    declared, launched = subject.usage.max_workgroup_size, subject.usage.workgroup_size
    scratch = subject.resources.scratch_bytes_per_lane
    if not declared or subject.kernel is None or subject.kernel.required_workgroup_size:
        return
    # Triton's IR is generated for one size, so a new limit on it would prove nothing.
    if subject.language == common_pb2.LANGUAGE_TRITON:
        return
    size = launched if launched < declared else _ROOMY_WORKGROUP
    if size < declared and (scratch or (size == launched and _next_step(subject))):
        setting, promise = changes.workgroup_limit(subject, size)
        topic = advice_pb2.ADVICE_TOPIC_SPILLS if scratch else advice_pb2.ADVICE_TOPIC_WAVES
        yield replace(Recipe(context, "workgroup").proposal(topic, [setting]), condition=promise)


def _suggest_cap(subject: Subject, step: RegisterStep) -> Iterator[Proposal]:
    used = vector_charge(subject.target, subject.usage)
    if _spills(subject) or not 0 < used - step.vector_registers <= _PLAUSIBLE_CUT * used:
        return
    if isinstance(subject.target, MaliTarget):
        sentence = f"Build with `-fregister-allocation={step.vector_registers}`."
    elif isinstance(subject.target, GcnTarget) and subject.language != common_pb2.LANGUAGE_SHADER:
        sentence = changes.register_cap(subject, _waves(step)).source_change
    else:
        return
    summary = f"Cap registers at {step.vector_registers}, from {used}, for {step.workgroups} workgroups"
    yield Proposal(advice_pb2.ADVICE_TOPIC_WAVES, "settings", summary, f"{sentence} Then check that nothing spills.")
