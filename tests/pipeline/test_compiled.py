"""Compiled figures against llc-22's own."""

import math
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from kernelfit.v1 import common_pb2, report_pb2
from kernelfit.v1.options_pb2 import LaunchRule
from kernelfit_service import pipeline
from kernelfit_service.compilers.toolchain import Toolchain
from kernelfit_service.targets import all_targets
from tests.support.jobs import analyze, default_toolchain, figures, make_job
from tests.support.kernels import MESA, function_using, kernel_using, llc, llc_resources, module_of, resources_of

DEMO = (Path(__file__).parents[2] / "examples/kernels/demo.ll").read_text()
UNPINNED = re.sub(r' "target-(cpu|features)"="[^"]*"', "", DEMO)


@pytest.mark.needs("llc-22")
@pytest.mark.parametrize("target", ["gfx700", "gfx803", "gfx900", "gfx90a", "gfx942", "gfx1030", "gfx1100", "gfx1201"])
@pytest.mark.parametrize("system_llvm", [True, False])
def test_ir_made_for_one_chip_gets_llcs_figures_on_each(target, system_llvm):
    reports = figures(DEMO, target, toolchain=default_toolchain(system_llvm=system_llvm))
    assert system_llvm or "llvmlite" in reports[0].compiler
    assert resources_of(reports) == llc_resources(UNPINNED, target)
    assert all(report.origin == common_pb2.ORIGIN_COMPILED and "LLVM 22" in report.compiler for report in reports)
    assert all(any("made for gfx900" in note for note in report.notes) == (target != "gfx900") for report in reports)


@pytest.mark.needs("llc-22", "llvm-as-22")
def test_bitcode_names_its_own_target():
    bitcode = subprocess.check_output(["llvm-as-22"], input=DEMO.encode())
    reports = figures(bitcode)
    assert {report.target for report in reports} == {"gfx900"}
    assert resources_of(reports) == llc_resources(bitcode, "gfx900")


@pytest.mark.needs("llc-22")
@pytest.mark.parametrize("target", [t for t in all_targets() if getattr(t, "same_code_as", "")], ids=lambda t: t.id)
def test_chips_that_share_a_compile_get_the_same_code_from_llc(target):
    assert llc(UNPINNED, target.id).replace(target.id, target.same_code_as) == llc(UNPINNED, target.same_code_as)


def test_chips_with_the_same_code_share_one_job():
    job = make_job(kernel_using(), "gfx1030", "gfx1031", "gfx1100", "gfx1036")
    follow_ups = [list(output.follow_up.targets) for output in pipeline.run(job, default_toolchain(), math.inf)]
    assert follow_ups == [["gfx1030", "gfx1031", "gfx1036"], ["gfx1100"]]


@pytest.mark.needs("llc-22")
def test_wave_size_mode_and_xnack_reach_the_back_end():
    reports = figures(DEMO, "gfx1010:xnack-", wave_size=64, cu_mode=True)
    expected = llc_resources(UNPINNED, "gfx1010", "-mattr=+wavefrontsize64,+cumode,-xnack")
    assert resources_of(reports) == expected
    assert {(r.target, r.resources.wave_size, r.launch.cu_mode) for r in reports} == {("gfx1010:xnack-", 64, True)}


@pytest.mark.parametrize(("target", "combined", "workgroups"), [("gfx908", 100, 2), ("gfx942", 144, 3)])
def test_agprs_are_reported_apart_and_charged_by_family(target, combined, workgroups):
    (report,) = figures(kernel_using(vgprs=41, agprs=100), target)
    counts = report.resources
    assert (counts.vector_registers, counts.accumulation_registers, counts.combined_vector_registers) == (
        41,
        100,
        combined,
    )
    assert report.occupancy.workgroups_per_unit == workgroups


@pytest.mark.parametrize("triple", [MESA, "amdgcn--amdpal"])
def test_a_pixel_shader_has_no_workgroup_to_assume(triple):
    (report,) = analyze(kernel_using(triple, vgprs=60, convention="amdgpu_ps", size=""), "gfx803")
    assert (report.resources.vector_registers, report.occupancy.waves_per_simd) == (60, 4)
    assert (report.language, list(report.assumptions)) == (common_pb2.LANGUAGE_SHADER, [])


@pytest.mark.needs("llc-22")
def test_symbolic_counts_of_a_mesa_kernel_with_an_unknown_callee_are_resolved():
    body = """declare void @elsewhere()
define void @heavy() noinline { call void asm sideeffect "", "~{v70},~{s40}"() ret void }
define amdgpu_kernel void @k() { call void @elsewhere() ret void }"""
    (report,) = figures(module_of(body, triple=MESA), "gfx900")
    assert report.resources.vector_registers == llc_resources(module_of(body), "gfx900")["k"]["vgpr_count"]
    assert report.resources.dynamic_stack
    assert "elsewhere" in report.warnings[0]


def test_a_kernel_that_fails_on_one_target_costs_nothing_else():
    ir = module_of(function_using("large", lds=100_000), function_using("small"))
    errors = {(report.kernel, report.target): report.error.message for report in figures(ir, "gfx942", "gfx950")}
    assert "local memory (100000) exceeds limit" in errors.pop(("large", "gfx942"))
    assert list(errors.values()) == [""] * 3


def test_unoptimised_ir_is_pointed_out_and_can_be_optimised():
    ir = module_of("""define amdgpu_kernel void @k(ptr addrspace(1) %p) noinline optnone {
  %slot = alloca ptr addrspace(1), addrspace(5)
  store ptr addrspace(1) %p, ptr addrspace(5) %slot
  %q = load ptr addrspace(1), ptr addrspace(5) %slot
  store i32 1, ptr addrspace(1) %q
  ret void
}""")
    (plain,), (optimised,) = figures(ir, "gfx900"), figures(ir, "gfx900", optimize=True)
    assert "--optimize" in plain.warnings[0]
    assert plain.resources.scratch_bytes_per_lane > 0
    assert (optimised.resources.scratch_bytes_per_lane, list(optimised.warnings)) == (0, [])


def test_launch_rules_match_demangled_names_and_the_first_with_a_setting_decides():
    dynamic = "@shared = external addrspace(3) global [0 x i8]\n"
    user = "define amdgpu_kernel void @_Z4gemmILi4EEvPf() { store volatile i8 0, ptr addrspace(3) @shared ret void }"
    ir = module_of(dynamic, user, function_using("other", size="1,1024"))
    gemm, other = sorted(figures(ir, "gfx942"), key=lambda report: report.kernel)
    assert gemm.demangled_name == "void gemm<4>(float*)"
    assert (gemm.launch.workgroup_size, len(gemm.assumptions), len(other.assumptions)) == (1024, 2, 1)
    rules = [
        LaunchRule(pattern="gemm<*>", dynamic_lds_bytes=20000),
        LaunchRule(workgroup_size=[16, 8], dynamic_lds_bytes=0),
    ]
    gemm, other = sorted(figures(ir, "gfx942", launch_rules=rules), key=lambda report: report.kernel)
    assert (gemm.occupancy.workgroups_per_unit, other.occupancy.workgroups_per_unit) == (3, 16)
    assert (gemm.launch.workgroup_size_source, list(gemm.assumptions)) == (report_pb2.LAUNCH_SOURCE_GIVEN, [])


def test_a_launch_above_the_declared_maximum_cannot_happen():
    (report,) = figures(kernel_using(size="1,256"), "gfx900", launch_rules=[LaunchRule(workgroup_size=[512])])
    assert report.occupancy.workgroups_per_unit == 0
    assert "at most 256" in report.occupancy.launch_obstacles[0]


def test_a_declared_size_that_llvm_ignores_is_pointed_out():
    (report,) = figures(kernel_using(size="1,2048"), "gfx900")
    assert "2048" in report.warnings[0]
    assert report.launch.workgroup_size == 1024


@pytest.mark.needs("llc-22")
@pytest.mark.parametrize("wrapped", [False, True])
def test_a_named_llc_is_run_and_named(wrapped, tmp_path):
    program = Path(shutil.which("llc-22"))
    if wrapped:
        (tmp_path / "wrapper").write_text(f'#!/bin/sh\nexec {program} "$@"\n')
        program = tmp_path / "wrapper"
        program.chmod(0o755)
    toolchain = Toolchain({"farm": program})
    reports = analyze(DEMO, "gfx1100", toolchain=toolchain, compiler="farm")
    toolchain.stop()
    assert resources_of(reports) == llc_resources(UNPINNED, "gfx1100")
    assert reports[0].compiler in subprocess.check_output(["llc-22", "--version"], text=True)
