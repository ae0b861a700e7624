import subprocess

import pytest

from kernelfit.v1 import common_pb2
from kernelfit.v1.options_pb2 import AnalyzeOptions
from kernelfit_service import options
from kernelfit_service.compilers.toolchain import Toolchain
from kernelfit_service.errors import InputError
from tests.support.jobs import analyze, default_toolchain, figures
from tests.support.kernels import llc_resources, resources_of

SOURCE = """#include "../common/scale.h"
kernel void k(global float *p, local float *shared) {
    local float tile[SIZE];
    tile[get_local_id(0)] = scaled(p[get_global_id(0)]);
    barrier(CLK_LOCAL_MEM_FENCE);
    p[get_global_id(0)] = sin(tile[SIZE - 1 - get_local_id(0)]);
}
"""
HEADER = "static float scaled(float x) { return x * 3; }\n"
REQUEST = {"attachments": {"../common/scale.h": HEADER}, "opencl_options": ["-DSIZE=64", "-cl-fast-relaxed-math"]}
needs_clang = pytest.mark.needs("clang-22")


@pytest.mark.needs("clang-22", "llc-22")
def test_figures_are_those_of_a_plain_clang_build():
    library = default_toolchain().libclc / "amdgcn-amd-amdhsa.bc"
    command = [
        "clang-22",
        "-x",
        "cl",
        "-target",
        "amdgcn-amd-amdhsa",
        "-mcpu=gfx900",
        "-O3",
        "-nogpulib",
        "-c",
        "-emit-llvm",
    ]
    command += ["-Xclang", "-mlink-builtin-bitcode", "-Xclang", library, *REQUEST["opencl_options"], "-o", "-", "-"]
    bitcode = subprocess.check_output(command, input=(HEADER + SOURCE.partition("\n")[2]).encode())
    (report,) = figures(SOURCE, "gfx900", **REQUEST)
    assert resources_of([report]) == llc_resources(bitcode, "gfx900")
    assert (report.language, report.location.line) == (common_pb2.LANGUAGE_OPENCL, 2)
    assert "libclc" in report.notes[0]
    assert any("dynamic LDS" in assumption for assumption in report.assumptions)


@needs_clang
def test_each_family_gets_its_own_origin():
    origins = {report.target: report.origin for report in analyze(SOURCE, "gfx1100", "cypress", "mali-g76", **REQUEST)}
    compiled, estimated = common_pb2.ORIGIN_COMPILED, common_pb2.ORIGIN_ESTIMATED
    assert origins == {"gfx1100": compiled, "cypress": compiled, "mali-g76": estimated}


@needs_clang
def test_an_estimate_that_stands_in_for_the_r600_back_end_says_so():
    source = "kernel void k(global int *p, int n) { int a[1000]; for (int i = 0; i < n; i++) a[i] = p[i]; *p = a[*p]; }"
    (report,) = figures(source, "cypress")
    assert report.origin == common_pb2.ORIGIN_ESTIMATED
    assert "r600 back end failed" in report.warnings[0]


@needs_clang
def test_an_unresolved_call_gets_no_count_and_costs_other_kernels_nothing():
    source = (
        "int missing(int); kernel void a(global int *p) { *p = missing(1); } kernel void b(global int *p) { *p = 1; }"
    )
    for target in ("gfx900", "mali-g76"):
        reports = {report.kernel: report for report in figures(source, target)}
        assert "missing" in reports["a"].error.message
        assert reports["b"].resources.vector_registers


@needs_clang
@pytest.mark.parametrize(
    "line",
    [
        '#include "{}"',
        '#define NAME "{}"\n#include NAME',
        '#inc\\\nlude "../../../../../../../../../../../../../../../../../..{}"',
        'constant char text[] = {{\n#embed "{}"\n}};',
        '#if !__has_include("{}")\n#error file not found\n#endif',
    ],
)
def test_source_sees_no_file_of_the_service(line, tmp_path):
    secret = tmp_path / "secret.h"
    secret.write_text("#error canary\n")
    (report,) = figures(line.format(secret) + "\nkernel void k() {}\n", "gfx900")
    assert "not found" in report.error.message
    assert "canary" not in str(report)


@needs_clang
def test_errors_and_warnings_name_their_line():
    (broken,) = figures("kernel void k() {\n  nothing = 1;\n}", "gfx900")
    (warned,) = figures("kernel void k(global int *p) {\n  *p = 1 / 0;\n}", "gfx900")
    assert broken.error.message.startswith("line 2:3: use of undeclared identifier")
    assert warned.warnings[0].startswith("line 2:")


@needs_clang
def test_arms_controls_reach_the_estimate():
    source = "__attribute__((arm_thread_limit_hint(64))) kernel void k(global int *p) { *p = 1; }"
    (hinted,), (forced,) = (figures(source, "mali-g76", opencl_options=o) for o in ([], ["-fregister-allocation=k:64"]))
    assert (hinted.occupancy.threads_per_unit, forced.occupancy.threads_per_unit) == (768, 384)
    assert any("hint" in note for note in hinted.notes)


def test_a_missing_clang_is_an_error_of_that_input():
    toolchain = Toolchain()
    toolchain.clang = None
    (report,) = figures("kernel void k() {}", "gfx900", toolchain=toolchain)
    assert report.error.code == common_pb2.ERROR_CODE_TOOL_MISSING


@pytest.mark.parametrize(
    "given",
    [
        ["-I/etc"],
        ["-include", "x"],
        ["@file"],
        ["-Xclang=-load"],
        ["-DA=1\n#error"],
        ["-Xclang=-default-function-attr"],
    ],
)
def test_options_off_the_allow_list_are_refused(given):
    with pytest.raises(InputError, match="allowed"):
        options.check(AnalyzeOptions(opencl_options=given))
