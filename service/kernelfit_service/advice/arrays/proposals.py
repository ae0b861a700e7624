"""The changes to private arrays that are worth a recompile, best first."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from typing import Final

from kernelfit.v1 import advice_pb2
from kernelfit_service.advice.arrays import wording
from kernelfit_service.advice.arrays.plans import Move, Plan, Planner, Simplify, Strategy, carry_out, replanned
from kernelfit_service.advice.arrays.prepare import callees_to_inline, hides_arrays_in_calls, inline, keep_names
from kernelfit_service.advice.editor import Editor
from kernelfit_service.advice.proposal import Context, Proposal
from kernelfit_service.engines.arrays import analyze_arrays
from kernelfit_service.engines.arrays.hints import inline_setting
from kernelfit_service.engines.arrays.limits import SHARE_SETTING, largest_workgroup
from kernelfit_service.engines.arrays.placement import KEPT_SHARE
from kernelfit_service.engines.wording import apply_setting, listed, workgroup_setting
from kernelfit_service.ir.model import Location
from kernelfit_service.names import demangled
from kernelfit_service.targets import GcnTarget

_TOPIC: Final = advice_pb2.ADVICE_TOPIC_ARRAYS
_STRATEGIES: Final[tuple[Strategy, ...]] = (
    lambda planner: planner.placed(1.0),
    lambda planner: planner.placed(KEPT_SHARE),
    lambda planner: planner.filled(Move.REGISTERS),
    lambda planner: planner.filled(Move.LDS, Move.REGISTERS),
    lambda planner: planner.filled(Move.SCALARS),
    lambda planner: planner.filled(Move.REGISTERS, Move.LDS),
    lambda planner: planner.placed(1.0, lds=False),
    lambda planner: planner.shrunk(),
)


def propose(context: Context) -> Iterator[Proposal]:
    subject = context.subject
    if not subject.resources.scratch_bytes_per_lane:
        return
    if subject.kernel is None:
        if arrays := analyze_arrays(subject):
            yield Proposal(_TOPIC, "arrays", "Move private arrays out of scratch", " ".join(arrays.hints))
        return
    planner = Planner(subject, context.ir)
    if context.backend is None:
        if plan := planner.placed(KEPT_SHARE):
            yield _described(planner, plan)
        return
    simplify = partial(context.backend.simplify, deadline=context.deadline)
    yield from _after_inlining(planner, simplify)
    if "optnone" not in subject.kernel.attributes and _group(planner) not in context.tried:
        yield from _larger_budget(context, planner)
        yield from _moves(planner, simplify)
    yield from _with_smaller_workgroups(planner, simplify)


def _group(planner: Planner) -> str:
    """After one gain, another round finds what it has made movable, and shows the trades that remain."""
    return f"arrays in {planner.survey.subject.resources.scratch_bytes_per_lane} bytes"


def _larger_budget(context: Context, planner: Planner) -> Iterator[Proposal]:
    refused = [array for array in planner.candidates if array.verdict.over_budget]
    if refused and isinstance(context.subject.target, GcnTarget):
        editor = context.editor()
        editor.set_attribute(SHARE_SETTING, "1")
        flags = ("-Xclang=-default-function-attr", f"-Xclang={SHARE_SETTING}=1")
        yield Proposal(
            _TOPIC,
            _group(planner),
            f"Raise LLVM's register budget for arrays, to admit {listed([array.name for array in refused])}",
            f"Compile with `{' '.join(flags)}`.",
            editor.render,
            _location(Plan(dict.fromkeys(refused, Move.REGISTERS))),
            clang_arguments=flags,
        )


def _moves(planner: Planner, simplify: Simplify) -> Iterator[Proposal]:
    tried: list[Plan] = []
    for strategy in _STRATEGIES:
        plan = strategy(planner)
        if plan and plan not in tried:
            tried.append(plan)
            yield replace(_described(planner, plan), apply=partial(carry_out, planner, strategy, simplify))


def _described(planner: Planner, plan: Plan) -> Proposal:
    change = wording.source_change(plan, planner.room, planner.survey.subject.language)
    condition = ""
    in_lds = sum(array.layout.stored_words for array, move in plan.moves.items() if move is Move.LDS)
    if in_lds and planner.room.lds_is_unknown:
        room = planner.room
        free = room.target.max_lds_bytes - room.usage.lds_bytes - room.lds_bytes(in_lds)
        condition = f"no launch adds more than {free:,} bytes of dynamic LDS"
    return Proposal(
        _TOPIC, _group(planner), wording.summary(plan), change, location=_location(plan), condition=condition
    )


def _after_inlining(planner: Planner, simplify: Simplify) -> Iterator[Proposal]:
    kernel, language = planner.survey.kernel, planner.survey.subject.language
    # Once no array depends on a call, the frames of the other calls may be all that is left in scratch.
    has_arrays = hides_arrays_in_calls(planner.survey)
    group = "inlining for arrays" if has_arrays else "inlining for frames"
    callees = callees_to_inline(kernel, not has_arrays) if has_arrays or planner.survey.unexplained else []
    flags = ("-O3",) if "optnone" in kernel.attributes else ()
    if flags:
        summary, change = "Optimise the kernel", "Compile with `-O3`, and without `optnone`."
    elif callees:
        names = listed([demangled(callee.name) or callee.name for callee in callees])
        summary, change = f"Inline {names}", f"Mark {names} `{inline_setting(language)}`."
    else:
        return
    prepared = _once(planner, simplify, lambda editor: inline(editor, kernel, callees))
    yield Proposal(_TOPIC, group, summary, change, lambda: prepared().ir, clang_arguments=flags)
    if not has_arrays:
        return
    yield Proposal(
        _TOPIC,
        group,
        f"{summary}, and keep its arrays in registers",
        f"{change} Then give the arrays that remain in scratch constant indices only.",
        lambda: carry_out(prepared(), lambda inlined: inlined.filled(Move.REGISTERS), simplify),
        fallback=True,
    )


def _with_smaller_workgroups(planner: Planner, simplify: Simplify) -> Iterator[Proposal]:
    """The declared size sets both the register limit and the number of copies in LDS."""
    subject, kernel = planner.survey.subject, planner.survey.kernel
    size = subject.usage.workgroup_size
    if not planner.candidates or kernel.stage != "kernel" or size >= largest_workgroup(kernel, subject.usage):
        return
    setting = workgroup_setting(subject.language, subject.shape or (size, 1, 1), subject.resources.wave_size or 64)
    prepared = _once(planner, simplify, lambda editor: editor.set_attribute("amdgpu-flat-work-group-size", f"1,{size}"))
    homes = (Move.REGISTERS,) if planner.room.lds_is_unknown else (Move.REGISTERS, Move.LDS)
    for home in homes:
        yield Proposal(
            _TOPIC,
            "arrays in smaller workgroups",
            f"Declare workgroups of {size}, and move {listed([each.name for each in planner.candidates])} into "
            f"{home.value} as far as they fit",
            f"{apply_setting(subject.language, setting)} Then ask again, for the change to each array.",
            partial(_carry_out_prepared, prepared, home, simplify),
            condition=f"no launch has more than {size} work-items in a workgroup",
        )


def _carry_out_prepared(prepared: Callable[[], Planner], home: Move, simplify: Simplify) -> str:
    return carry_out(prepared(), lambda planner: planner.filled(home), simplify)


def _once(planner: Planner, simplify: Simplify, edit: Callable[[Editor], None]) -> Callable[[], Planner]:
    """The kernel after an edit that several proposals start from, made when the first of them is tried."""

    @cache
    def prepared() -> Planner:
        editor = Editor(planner.ir, planner.survey.kernel)
        edit(editor)
        keep_names(editor, planner.survey.arrays, planner.survey.kernel)
        return replanned(planner, simplify(editor.render()))

    return prepared


def _location(plan: Plan) -> Location | None:
    declared = [variable.location for array in plan.moves for variable in array.region.variables]
    used = [access.instruction.location for array in plan.moves for access in array.region.accesses]
    used += [access.location for vector in plan.vectors for access in vector.array.indexed]
    return next(filter(None, declared + used), None)
