import time
import types

import pytest

from kernelfit.v1 import advice_pb2 as pb
from kernelfit.v1.options_pb2 import GOAL_BALANCED, GOAL_SCRATCH, GOAL_WAVES
from kernelfit_service.advice import lab, search
from kernelfit_service.advice.proposal import Proposal
from kernelfit_service.errors import CompileError
from tests.support import crowded
from tests.support.advice import advice_for, subject_of
from tests.support.ir import canonical

WAVES = "amdgpu-waves-per-eu"
# Few registers, but a descriptor that LLVM pads to allow two waves: any higher limit is a sure gain.
HELD_DOWN = crowded.loaded_values(2, attributes=f'"{WAVES}"="2,2"')


def limit(context, waves, group="limit", **more):
    def apply():
        editor = context.editor()
        editor.set_attribute(WAVES, f"{waves},{waves}")
        return editor.render()

    return Proposal(pb.ADVICE_TOPIC_WAVES, group, f"Allow {waves}", "Change it.", apply, **more)


def search_with(propose, **options):
    return advice_for(HELD_DOWN, proposers=[propose], **options)


def steps(advice):
    return [(item.decision, item.before.workgroups_per_unit, item.after.workgroups_per_unit) for item in advice.items]


def test_the_best_alternative_is_applied_and_what_gains_nothing_is_dropped():
    outcome = search_with(lambda context: [limit(context, waves) for waves in (1, 4, 8, 2)])
    assert steps(outcome.advice) == [(pb.DECISION_APPLIED, 2, 8)]
    assert outcome.advice.recompiles == 4
    assert outcome.advice.items[0].verification == pb.VERIFICATION_IR
    assert lab.measure(subject_of(outcome.rewritten)) == outcome.advice.after


def test_with_no_gain_nothing_is_rewritten():
    outcome = search_with(lambda context: [limit(context, 1)])
    assert (outcome.rewritten, list(outcome.advice.items), outcome.advice.HasField("after")) == (None, [], False)


def test_each_group_builds_on_those_applied_before_it():
    outcome = search_with(lambda context: [limit(context, 4, "first"), limit(context, 8, "second")])
    assert steps(outcome.advice) == [(pb.DECISION_APPLIED, 2, 4), (pb.DECISION_APPLIED, 4, 8)]


def test_a_fallback_costs_no_recompile_once_an_alternative_serves():
    outcome = search_with(lambda context: [limit(context, waves, fallback=True) for waves in (1, 4, 8)])
    assert (outcome.advice.after.workgroups_per_unit, outcome.advice.recompiles) == (4, 2)


def test_a_bolder_form_replaces_the_first_while_it_gains_more():
    def rung(context, waves, *rest):
        return limit(context, waves, bolder=lambda reached: rung(context, *rest))

    outcome = search_with(lambda context: [rung(context, 4, 8, 5, 10)])
    assert steps(outcome.advice) == [(pb.DECISION_APPLIED, 2, 8)]


def test_a_change_that_needs_a_promise_is_measured_but_never_applied():
    outcome = search_with(lambda context: [limit(context, 8, condition="it is sunny"), limit(context, 4)])
    assert steps(outcome.advice) == [(pb.DECISION_CONDITIONAL, 2, 8), (pb.DECISION_APPLIED, 2, 4)]
    assert outcome.advice.items[0].condition == "it is sunny"
    assert '"4,4"' in outcome.rewritten


def test_a_change_that_does_not_compile_costs_only_itself():
    broken = Proposal(pb.ADVICE_TOPIC_WAVES, "limit", "Break it", "", lambda: "define nonsense")
    advice = search_with(lambda context: [broken, limit(context, 4)]).advice
    assert steps(advice) == [(pb.DECISION_APPLIED, 2, 4)]
    assert advice.notes[0].startswith('"Break it" did not compile')


def test_what_cannot_be_recompiled_is_unverified_and_has_no_figures_after():
    listed = Proposal(pb.ADVICE_TOPIC_LDS, "pairs", "Pair them", "", listing="LDS_READ2_RET\n")
    (item,) = search_with(lambda context: [listed]).advice.items
    assert (item.decision, item.verification) == (pb.DECISION_SUGGESTED, pb.VERIFICATION_UNVERIFIED)
    assert not item.HasField("after")


def test_a_deadline_in_the_past_leaves_the_figures_as_they_are():
    advice = search_with(lambda context: [limit(context, 4)], deadline=time.monotonic() - 1).advice
    assert (advice.cut_short, advice.recompiles, advice.before.workgroups_per_unit) == (True, 0, 2)


@pytest.mark.parametrize("shape", ["alternative", "group", "bolder"])
def test_the_deadline_returns_the_best_found_so_far(shape, monkeypatch):
    deadline = time.monotonic() + 3600

    def propose(context):
        def late(reached=None):
            monkeypatch.setattr(lab, "time", types.SimpleNamespace(monotonic=lambda: deadline))
            return limit(context, 8, "later" if shape == "group" else "limit")

        def apply_then_run_out():
            late()
            return limit(context, 4).apply()

        if shape == "bolder":
            return [limit(context, 4, bolder=late)]
        first = Proposal(pb.ADVICE_TOPIC_WAVES, "limit", "Allow 4", "", apply_then_run_out)
        return [first, limit(context, 8, "later" if shape == "group" else "limit")]

    outcome = search_with(propose, deadline=deadline)
    assert outcome.advice.cut_short
    assert steps(outcome.advice) == [(pb.DECISION_APPLIED, 2, 4)]
    assert '"4,4"' in outcome.rewritten


def test_a_proposer_without_end_is_stopped():
    def propose(context):
        return [Proposal(pb.ADVICE_TOPIC_LDS, str(number), "Pair them", "") for number in range(100)]

    advice = search_with(propose).advice
    assert len(advice.items) == search.MAX_GROUPS
    assert "Only the first" in advice.notes[0]


def through_source(compile_source):
    outcome = search_with(lambda context: [limit(context, 8, clang_arguments=("-DX",))], compile_source=compile_source)
    return [(item.verification, item.after.workgroups_per_unit) for item in outcome.advice.items]


def source_giving(waves):
    return lambda arguments: canonical(HELD_DOWN.replace('"2,2"', f'"{waves},{waves}"'))


def test_the_figures_that_the_source_gives_are_the_ones_reported():
    assert through_source(source_giving(5)) == [(pb.VERIFICATION_SOURCE, 5)]


def test_a_change_that_the_source_disproves_is_dropped():
    assert through_source(source_giving(1)) == []


def test_a_change_that_cannot_be_made_in_the_source_is_proved_in_the_ir_only():
    def refuse(arguments):
        raise CompileError("no")

    assert through_source(refuse) == through_source(source_giving(2)) == [(pb.VERIFICATION_IR, 8)]


@pytest.mark.parametrize(
    ("goal", "decision"), [(GOAL_BALANCED, pb.DECISION_DECLINED), (GOAL_WAVES, pb.DECISION_APPLIED)]
)
def test_waves_for_spills_is_a_trade_that_shows_both_sides(goal, decision):
    (item,) = advice_for(crowded.loaded_values(38), goal).advice.items
    assert item.decision == decision
    assert "workgroups 5 -> 6" in item.gains
    assert any(cost.startswith("scratch bytes per lane 0 -> ") for cost in item.costs)


@pytest.mark.parametrize(
    ("goal", "decision"), [(GOAL_BALANCED, pb.DECISION_DECLINED), (GOAL_SCRATCH, pb.DECISION_APPLIED)]
)
def test_spills_for_waves_is_the_reverse_trade(goal, decision):
    advice = advice_for(crowded.loaded_values(50, attributes=f'"{WAVES}"="8"'), goal).advice
    item = next(item for item in advice.items if item.topic == pb.ADVICE_TOPIC_SPILLS)
    # Fifty values fit the 64 registers of four waves, and not the 48 of five.
    assert (item.decision, item.after.resources.scratch_bytes_per_lane) == (decision, 0)
    assert "workgroups 8 -> 4" in item.costs


def test_a_setting_that_builds_on_an_ir_change_also_says_what_it_does_to_the_source():
    def propose(context):
        return [limit(context, 4, "in the IR"), limit(context, 8, "setting", clang_arguments=("-DX",))]

    _, item = search_with(propose, compile_source=source_giving(5)).advice.items
    assert (item.verification, item.after.workgroups_per_unit) == (pb.VERIFICATION_IR, 8)
    assert "the source with this one gives: workgroups 2 -> 5" in item.proof


def test_a_proposer_that_gives_up_costs_only_its_own_changes():
    def give_up(context):
        raise CompileError("too hard")

    advice = advice_for(HELD_DOWN, proposers=[give_up, lambda context: [limit(context, 4)]]).advice
    assert (steps(advice), list(advice.notes)) == (
        [(pb.DECISION_APPLIED, 2, 4)],
        ["Some changes were not tried: too hard"],
    )
