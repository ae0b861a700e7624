"""Estimates and frontiers through the pipeline, against LLVM's own figures and the Mali datasheet."""

import pytest

from kernelfit.v1 import common_pb2, options_pb2
from kernelfit_service.engines.allocator import Allocator
from kernelfit_service.engines.occupancy import Usage
from kernelfit_service.engines.subject import Subject
from kernelfit_service.targets import find_target
from tests.support.ir import read_kernel, value_named
from tests.support.jobs import analyze, figures

HEADER = 'target triple = "amdgcn-amd-amdhsa"\n'
GROUP = '"amdgpu-flat-work-group-size"="1,256"'


def accumulators(count, attributes=GROUP, idle=0, type="float"):
    """A loop that carries `count` sums. `idle` more values are loaded before it, and stored after it."""
    lines = ["%id = call i32 @llvm.amdgcn.workitem.id.x()", "%p = getelementptr float, ptr addrspace(1) %data, i32 %id"]
    lines += [f"%idle{n} = load volatile float, ptr addrspace(1) %p" for n in range(idle)]
    lines += ["br label %loop", "loop:", "%i = phi i32 [0, %entry], [%next, %loop]"]
    lines += [f"%sum{n} = phi {type} [{n}.0, %entry], [%new{n}, %loop]" for n in range(count)]
    lines += [f"%x = load volatile {type}, ptr addrspace(1) %p"]
    lines += [f"%new{n} = fadd {type} %sum{n}, %x" for n in range(count)]
    lines += [
        "%next = add i32 %i, 1",
        "%more = icmp slt i32 %next, %n",
        "br i1 %more, label %loop, label %done",
        "done:",
    ]
    lines += [f"store volatile {type} %new{n}, ptr addrspace(1) %p" for n in range(count)]
    lines += [f"store volatile float %idle{n}, ptr addrspace(1) %p" for n in range(idle)]
    return kernel("\n".join(lines), attributes)


def kernel(body, attributes=GROUP, preamble=""):
    heading = f"define amdgpu_kernel void @k(ptr addrspace(1) %data, i32 %n) {attributes}"
    return f"{HEADER}{preamble}\n{heading} {{\nentry:\n{body}\nret void\n}}\n"


def both(text, target):
    return figures(text, target, estimate=True)[0].resources, figures(text, target)[0].resources


def on_mali(text, target, **controls):
    (report,) = analyze(text, target, mali=options_pb2.MaliControls(**controls))
    return report


def chosen(report):
    (point,) = (point for point in report.frontier.points if point.chosen)
    return point


@pytest.mark.parametrize("target", ["gfx803", "gfx900", "gfx942", "gfx1100", "gfx1201"])
@pytest.mark.parametrize(("count", "type"), [(30, "float"), (90, "float"), (40, "double")])
def test_an_estimate_is_near_llvm_and_its_range_holds_the_real_count(target, count, type):
    estimate, real = both(accumulators(count, type=type), target)
    assert estimate.vector_registers == pytest.approx(real.vector_registers, rel=0.15)
    assert estimate.vector_registers_range.low <= real.vector_registers <= estimate.vector_registers_range.high
    assert (estimate.vector_spills, estimate.scratch_bytes_per_lane) == (0, 0)


@pytest.mark.parametrize("limit", ['"amdgpu-flat-work-group-size"="1,1024"', f'{GROUP} "amdgpu-waves-per-eu"="4"'])
def test_what_the_kernel_declares_forces_the_spills_that_llvm_makes(limit):
    estimate, real = both(accumulators(20, limit, idle=70), "gfx900")
    assert estimate.vector_registers == real.vector_registers == 64
    assert estimate.scratch_bytes_per_lane == pytest.approx(real.scratch_bytes_per_lane, rel=0.15)


def test_spills_park_in_free_agprs_before_they_go_to_scratch():
    text = accumulators(20, idle=270)
    estimate, real = both(text, "gfx942")
    assert estimate.scratch_bytes_per_lane == real.scratch_bytes_per_lane == 0
    assert estimate.accumulation_registers == pytest.approx(real.accumulation_registers, abs=6)
    hidden = analyze(text, "gfx942", estimate=True)[0].pressure.hidden_spills
    assert (hidden.workgroups_per_unit, hidden.workgroups_per_unit_without) == (1, 2)


def test_matrix_results_are_in_agprs_where_the_target_has_them():
    body = """%id = call i32 @llvm.amdgcn.workitem.id.x()
        %p = getelementptr <32 x float>, ptr addrspace(1) %data, i32 %id
        br label %loop
        loop:
        %sum = phi <32 x float> [zeroinitializer, %entry], [%new, %loop]
        %i = phi i32 [0, %entry], [%next, %loop]
        %x = load volatile float, ptr addrspace(1) %p
        %new = call <32 x float> @llvm.amdgcn.mfma.f32.32x32x1f32(
            float %x, float %x, <32 x float> %sum, i32 0, i32 0, i32 0)
        %next = add i32 %i, 1
        %more = icmp slt i32 %next, %n
        br i1 %more, label %loop, label %done
        done:
        store <32 x float> %new, ptr addrspace(1) %p"""
    estimate, real = both(kernel(body), "gfx908")
    assert estimate.accumulation_registers == real.accumulation_registers == 32
    assert "needs MFMA instructions" in figures(kernel(body), "gfx906", estimate=True)[0].error.message


def test_uniform_values_take_sgprs_and_spill_into_vgpr_lanes():
    loads = [f"%s{n} = load volatile i32, ptr addrspace(4) null" for n in range(150)]
    uses = [f'call void asm sideeffect "", "s"(i32 %s{n})' for n in range(150)]
    estimate, real = both(kernel("\n".join(loads + uses)), "gfx900")
    assert estimate.scalar_spills == pytest.approx(real.scalar_spills, rel=0.2)
    assert estimate.vector_registers == real.vector_registers == 1
    assert estimate.scratch_bytes_per_lane == 0


def test_lds_and_private_arrays_are_sized_as_llvm_sizes_them():
    body = """%array = alloca [100 x i32], addrspace(5)
        %slot = getelementptr i32, ptr addrspace(5) %array, i32 %n
        store volatile i32 1, ptr addrspace(5) %slot
        store volatile i32 1, ptr addrspace(3) @tile
        store volatile i32 1, ptr addrspace(3) @flag"""
    preamble = """target datalayout = "A5"
        @tile = addrspace(3) global [64 x i32] poison
        @flag = addrspace(3) global [3 x i32] poison"""
    estimate, real = both(kernel(body, preamble=preamble), "gfx900")
    assert (estimate.lds_bytes, estimate.scratch_bytes_per_lane) == (real.lds_bytes, real.scratch_bytes_per_lane)


def test_a_call_with_no_body_is_not_passed_off_as_known():
    (report,) = figures(kernel("call void @elsewhere()", preamble="declare void @elsewhere()"), "gfx900", estimate=True)
    assert report.resources.dynamic_stack
    assert any("elsewhere" in warning for warning in report.warnings)


def test_sharing_work_between_targets_changes_no_figure():
    text = accumulators(40, idle=30)
    targets = ("gfx1100", "gfx803", "gfx1030", "gfx900", "gfx906", "mali-g76", "mali-t860")
    together = {report.target: report.resources for report in analyze(text, *targets, estimate=True)}
    assert together == {target: figures(text, target, estimate=True)[0].resources for target in targets}


def test_the_frontier_starts_from_the_real_figures_and_prices_each_step_as_llvm_pays():
    (report,) = analyze(accumulators(10, idle=50), "gfx900")
    first, *higher = report.frontier.points
    assert first.chosen
    assert first.measured
    assert (first.workgroups_per_unit, first.vector_spills) == (report.occupancy.workgroups_per_unit, 0)
    assert [point.waves_per_simd for point in higher] == list(range(int(first.waves_per_simd) + 1, 11))
    for point in higher[::2]:
        capped = accumulators(10, f'{GROUP} "amdgpu-num-vgpr"="{point.vector_register_budget}"', idle=50)
        real = figures(capped, "gfx900")[0].resources
        assert point.scratch_bytes_per_lane == pytest.approx(real.scratch_bytes_per_lane, abs=16)
        assert not point.measured


def test_what_a_loop_does_not_read_is_spilled_around_it():
    points = analyze(accumulators(30, idle=40), "gfx900")[0].frontier.points
    by_budget = {point.vector_register_budget: point for point in points}
    assert by_budget[40].vector_spills > 0
    assert by_budget[40].spill_operations_in_loops == 0
    assert by_budget[24].spill_operations_in_loops > 0


def test_the_peak_names_the_values_that_wait_and_where_they_are_used():
    text = accumulators(4, idle=6)
    (report,) = analyze(text, "gfx900", estimate=True)
    peak = report.pressure.peaks[0]
    assert report.pressure.origin == common_pb2.ORIGIN_ESTIMATED
    assert (peak.point.loop_depth, peak.unused_in_loop) == (1, 6)
    assert [value.name for value in peak.values[:6]] == [f"%idle{n}" for n in reversed(range(6))]
    assert {value.next_use.operation for value in peak.values[:6]} == {"store"}
    model, usage = read_kernel(text), Usage(workgroup_size=64)
    subject = Subject(kernel=model, target=find_target("gfx900"), resources=report.resources, usage=usage)
    assert Allocator(model).peak_values(subject)[0] == value_named(model, "%idle5").id


@pytest.mark.parametrize(("count", "threads", "spills"), [(15, 768, False), (40, 384, False), (80, 384, True)])
def test_bifrost_halves_its_threads_before_it_spills(count, threads, spills):
    report = on_mali(accumulators(count), "mali-g76")
    assert report.origin == common_pb2.ORIGIN_ESTIMATED
    assert report.occupancy.threads_per_unit // 256 == threads // 256
    assert (report.resources.vector_spills > 0) == spills
    assert report.resources.uniform_registers == 3


def test_forcing_32_registers_costs_what_the_frontier_said():
    text = accumulators(10, idle=30)
    step = on_mali(text, "mali-g76").frontier.points[-1]
    forced = on_mali(text, "mali-g76", register_allocation=32)
    assert step.vector_register_budget == forced.resources.vector_registers == 32
    assert forced.resources.vector_spills == pytest.approx(step.vector_spills, abs=1)
    assert chosen(forced).vector_register_budget == 32
    assert forced.frontier.points[0].vector_spills == 0


def test_forcing_64_registers_halves_the_threads_of_a_small_kernel():
    free, forced = on_mali(accumulators(4), "mali-g710"), on_mali(accumulators(4), "mali-g710", register_allocation=64)
    assert (free.occupancy.threads_per_unit, forced.occupancy.threads_per_unit) == (2048, 1024)
    assert chosen(forced).threads_per_unit == 1024


def test_an_allocation_that_the_core_lacks_is_refused():
    assert "must be 4, 8 or 16, not 32" in on_mali(accumulators(4), "mali-t860", register_allocation=32).error.message


def test_the_thread_limit_hint_changes_nothing_on_bifrost_and_says_so():
    text = accumulators(20)
    hinted = on_mali(text, "mali-g76", thread_limit_hint=64)
    assert hinted.resources == on_mali(text, "mali-g76").resources
    assert any("changes no register allocation on Bifrost" in note for note in hinted.notes)


def test_midgard_spills_a_little_to_keep_threads_unless_the_hint_gives_them_up():
    text = accumulators(8, idle=10)
    kept, hinted = on_mali(text, "mali-t860").resources, on_mali(text, "mali-t860", thread_limit_hint=128).resources
    assert (kept.vector_registers, kept.vector_spills > 0) == (4, True)
    assert (4 < hinted.vector_registers <= 8, hinted.vector_spills) == (True, 0)
    busy = on_mali(accumulators(24), "mali-t860").resources
    assert (4 < busy.vector_registers <= 8, busy.vector_spills) == (True, 0)


def test_long_chains_in_deep_nests_reach_no_recursion_limit():
    length, depth = 3000, 50
    chain = [f"%v{n + 1} = add nsw i32 %v{n}, {n}" for n in range(length)]
    entering = [f"br label %head{n}\nhead{n}:" for n in range(depth)]
    leaving = [f"br i1 %more, label %head{n}, label %after{n}\nafter{n}:" for n in reversed(range(depth))]
    start = ["%v0 = call i32 @llvm.amdgcn.workitem.id.x()", "%more = icmp eq i32 %n, 0"]
    store = [f"%p = getelementptr i32, ptr addrspace(1) %data, i32 %v{length}", "store i32 0, ptr addrspace(1) %p"]
    (report,) = analyze(kernel("\n".join(start + entering + chain + store + leaving)), "gfx900", estimate=True)
    assert report.pressure.peaks[0].live_registers < 8
