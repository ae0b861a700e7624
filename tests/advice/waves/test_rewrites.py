import functools
import re

import pytest

from kernelfit_service.advice.editor import Editor
from kernelfit_service.advice.waves import changes
from kernelfit_service.advice.waves.crowding import Crowding
from kernelfit_service.targets import find_target
from tests.support import crowded
from tests.support.advice import backend, subject_of
from tests.support.cpu import assert_equivalent
from tests.support.ir import canonical, read_kernel

REWRITES = {
    "rematerialise": changes.REMATERIALISE_ALL,
    "fence": changes.FENCE_LOADS,
    "split": changes.SPLIT_VECTORS,
    "scalars": changes.MOVE_TO_SCALARS,
    "counters": changes.HIDE_COUNTERS,
}
SEEDS = range(12)


def rewritten(ir, *rewrites):
    touched = []
    for rewrite in rewrites:
        kernel = read_kernel(ir)
        editor = Editor(ir, kernel)
        touched += [kernel.values[each.result].text for each in rewrite.edit(Crowding(kernel), editor)]
        ir = canonical(editor.render())
    return ir, touched


@functools.cache
def generated(seed):
    return canonical(backend().optimise(canonical(crowded.random_kernel(seed)), find_target("gfx900")))


def runnable(ir):
    """On the CPU, lanes meet at a readfirstlane only where all of them pass. Elsewhere each keeps its own value."""
    kernel = read_kernel(ir)
    editor = Editor(ir, kernel)
    for call in kernel.instructions:
        if call.name == "amdgcn.readfirstlane" and kernel.blocks[call.block].divergent:
            editor.replace(call, f"{kernel.values[call.result].text} = freeze {editor.typed(call.operands[0])}")
    return editor.render()


@pytest.mark.parametrize("name", REWRITES)
def test_a_rewrite_keeps_the_meaning_of_generated_kernels(name):
    changed = 0
    for seed in SEEDS:
        ir, touched = rewritten(generated(seed), REWRITES[name])
        if touched:
            changed += 1
            assert_equivalent(generated(seed), runnable(ir), seeds=[seed])
    assert changed >= len(SEEDS) / 3


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_rewrites_compose(seed):
    ir, touched = rewritten(generated(seed), *reversed(REWRITES.values()))
    assert touched
    assert_equivalent(generated(seed), runnable(ir), seeds=[seed])


def test_the_comparison_catches_a_wrong_rematerialisation():
    original = canonical(crowded.derived_values(8))
    right, _ = rewritten(original, changes.REMATERIALISE_ALL)
    assert_equivalent(original, right)
    wrong, count = re.subn(r'("=v,0"\(i32) %id\)', r"\1 %lane)", right)
    assert count == 1
    with pytest.raises(AssertionError, match="differs"):
        assert_equivalent(original, wrong)


def registers(ir):
    return subject_of(ir).resources.vector_registers


def test_values_derived_from_one_input_leave_their_registers():
    ir = canonical(crowded.derived_values(40))
    after, touched = rewritten(ir, changes.REMATERIALISE_ALL)
    assert sorted(touched) == sorted(f"%x{number}" for number in range(40))
    assert registers(ir) > 40
    assert registers(after) <= 24


def test_loaded_values_are_not_made_again():
    assert rewritten(canonical(crowded.loaded_values(8)), changes.REMATERIALISE_ALL)[1] == []


def test_uniform_results_move_to_scalar_registers():
    ir = canonical(crowded.uniform_values(40))
    assert registers(ir) > 40
    assert registers(rewritten(ir, changes.MOVE_TO_SCALARS)[0]) <= 24


def test_a_value_that_lanes_take_out_of_a_loop_at_different_times_stays_a_vector():
    ir = canonical("""
define amdgpu_kernel void @k(ptr addrspace(1) %out, float %step) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %shared = fmul float %step, %step
  %own = uitofp i32 %lane to float
  br label %loop
loop:
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %more = fadd float %sum, %shared
  %again = fcmp olt float %more, %own
  br i1 %again, label %loop, label %done
done:
  %at = getelementptr float, ptr addrspace(1) %out, i32 %lane
  store float %more, ptr addrspace(1) %at
  ret void
}""")
    assert rewritten(ir, changes.MOVE_TO_SCALARS)[1] == ["%shared"]


@pytest.mark.parametrize(("reader", "touched"), [("amdgcn.readlane", []), ("umax", ["%next"])])
def test_a_value_is_not_made_again_where_a_lane_that_is_off_may_be_read(reader, touched):
    ir = canonical(f"""
define amdgpu_kernel void @k(ptr addrspace(1) %out) {{
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %next = add i32 %lane, 1
  %low = icmp ult i32 %lane, 8
  br i1 %low, label %some, label %done
some:
  %far = call i32 @llvm.{reader}.i32(i32 %next, i32 63)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %far, ptr addrspace(1) %at
  br label %done
done:
  ret void
}}""")
    assert rewritten(ir, changes.REMATERIALISE_ALL)[1] == touched
