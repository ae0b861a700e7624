import functools

import pytest

from kernelfit_service.advice.arrays import homes
from kernelfit_service.advice.arrays.code import Position
from kernelfit_service.advice.arrays.plans import Move, Plan, Planner, carry_out
from kernelfit_service.engines.lds import analyze_lds
from tests.support.advice import backend, subject_of
from tests.support.array_kernels import random_array_kernel
from tests.support.arrays import array_in_a_loop, array_kernel, estimated_subject
from tests.support.cpu import assert_equivalent

LAUNCH = {"workgroup": (8, 4), "groups": (1,), "seeds": (0,)}


@functools.cache
def generated(seed):
    return backend().simplify(backend().canonical(random_array_kernel(seed).encode()))


def moved(ir, move):
    planner = Planner(estimated_subject(ir, workgroup_size=32), ir)
    return carry_out(planner, lambda each: Plan(dict.fromkeys(each.candidates, move)), backend().simplify)


@pytest.mark.parametrize("move", Move)
def test_generated_kernels_keep_their_meaning(move):
    emptied = 0
    for seed in range(12):
        original = generated(12 * list(Move).index(move) + seed)
        rewritten = moved(original, move)
        assert_equivalent(original, rewritten, **LAUNCH)
        emptied += "%array0 = " in original and "%array0 = " not in rewritten
    assert emptied >= 9


@pytest.mark.parametrize(
    ("move", "owner", "name", "wrong"),
    [
        (Move.SCALARS, Position, "equals", lambda self, code, word: code.value(f"icmp eq i32 {self.value}, {word}")),
        (Move.LDS, homes.Lds, "_pointer", lambda self, code, index: f"ptr addrspace(3) {self._own}"),
        (Move.SHRINK, Position, "index", lambda self, code, first, step: "0"),
    ],
)
def test_a_deliberately_wrong_rewrite_is_caught(monkeypatch, move, owner, name, wrong):
    monkeypatch.setattr(owner, name, wrong)
    with pytest.raises(AssertionError, match="differs"):
        for seed in range(40):
            assert_equivalent(generated(seed), moved(generated(seed), move), **LAUNCH)


@pytest.mark.parametrize("count", [13, 17, 49, 100])
def test_registers_are_taken_at_exact_size_and_past_the_limit_of_32(count):
    original = array_in_a_loop(count)
    rewritten = moved(original, Move.REGISTERS)
    assert_equivalent(original, rewritten)
    before, after = subject_of(original).resources, subject_of(rewritten).resources
    assert (before.scratch_bytes_per_lane >= 4 * count, after.scratch_bytes_per_lane) == (True, 0)
    assert count < after.vector_registers <= count + 8


@pytest.mark.parametrize(("size", "copies"), [(256, 256), (48, 64), (8, 8)])
def test_copies_in_lds_are_free_of_bank_conflicts(size, copies):
    attributes = f'"amdgpu-flat-work-group-size"="1,{size}"'
    ir = array_kernel(("{ [60 x i32] }", "i32", ""), attributes=attributes)
    ir = backend().simplify(ir.replace("inbounds ", ""))
    rewritten = moved(ir, Move.LDS)
    assert f"[60 x [{copies} x i32]]" in rewritten
    subject = subject_of(rewritten)
    assert (subject.resources.lds_bytes, subject.resources.scratch_bytes_per_lane) == (240 * copies, 0)
    assert analyze_lds(subject).worst_bank_conflict <= 1
