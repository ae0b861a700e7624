import pytest

from kernelfit.v1.advice_pb2 import ADVICE_TOPIC_ARRAYS, ADVICE_TOPIC_BANKS, ADVICE_TOPIC_WAVES, Measurement
from kernelfit.v1.common_pb2 import Resources
from kernelfit.v1.options_pb2 import GOAL_BALANCED, GOAL_LDS, GOAL_SCRATCH, GOAL_WAVES
from kernelfit_service.advice.goals import Comparison


def measured(workgroups=8, scratch=0, lds=0, registers=32, code=1000, size=256, **more):
    return Measurement(
        resources=Resources(vector_registers=registers, scratch_bytes_per_lane=scratch, code_bytes=code),
        workgroup_size=size,
        workgroups_per_unit=workgroups,
        waves_per_simd=workgroups * size / 256,
        lds_instructions=lds,
        **more,
    )


@pytest.mark.parametrize(
    ("before", "after", "goals"),
    [
        ({}, {"workgroups": 9}, {GOAL_BALANCED, GOAL_WAVES}),
        ({}, {"workgroups": 9, "code": 1500}, {GOAL_WAVES}),
        ({}, {"workgroups": 9, "scratch": 16}, {GOAL_WAVES}),
        ({}, {"workgroups": 9, "scratch": 200}, set()),
        ({"scratch": 400}, {"lds": 30, "code": 3000}, {GOAL_BALANCED, GOAL_SCRATCH}),
        ({"scratch": 400}, {"scratch": 392, "workgroups": 4}, set()),
        ({"lds": 20}, {"lds": 16}, {GOAL_BALANCED, GOAL_LDS}),
        ({"lds": 20}, {"lds": 10, "workgroups": 7}, {GOAL_LDS}),
        ({"lds": 20}, {"lds": 19, "workgroups": 4}, set()),
        ({"lds": 20}, {"lds": 10, "scratch": 4}, set()),
        ({"lds_bank_cycles": 64}, {"lds_bank_cycles": 2}, {GOAL_BALANCED, GOAL_LDS}),
        ({"lds": 4, "lds_bank_cycles": 264}, {"lds": 6, "lds_bank_cycles": 16}, {GOAL_BALANCED}),
        ({"lds": 4, "lds_bank_cycles": 20}, {"lds": 8, "lds_bank_cycles": 16}, set()),
        ({}, {"registers": 29}, set()),
    ],
)
def test_the_goal_decides(before, after, goals):
    comparison = Comparison(measured(**before), measured(**after))
    assert {goal for goal in (GOAL_BALANCED, GOAL_WAVES, GOAL_SCRATCH, GOAL_LDS) if comparison.serves(goal)} == goals


def test_half_the_waves_for_a_fifth_of_the_scratch_shows_both_sides():
    """The F1 2015 shader of mesa-dev's "radeonsi: improve handling of temporary arrays" (August 2016)."""
    trade = Comparison(measured(8, scratch=2064, registers=32), measured(4, scratch=416, registers=60))
    assert trade.gains() == ["scratch bytes per lane 2064 -> 416"]
    assert trade.costs() == ["workgroups 8 -> 4", "waves per SIMD 8 -> 4", "vector registers 32 -> 60"]
    assert trade.serves(GOAL_SCRATCH)
    assert not trade.serves(GOAL_BALANCED)


def test_a_kernel_that_cannot_launch_gains_nothing():
    assert not Comparison(measured(scratch=400), measured(0)).improves(ADVICE_TOPIC_ARRAYS)


def test_more_but_smaller_workgroups_are_no_gain():
    comparison = Comparison(measured(2, size=1024), measured(8, size=256))
    assert not comparison.improves(ADVICE_TOPIC_WAVES)
    assert comparison.gains() == []


def test_a_conflict_that_became_unknown_is_no_gain():
    assert not Comparison(measured(worst_bank_conflict=32), measured()).improves(ADVICE_TOPIC_BANKS)
