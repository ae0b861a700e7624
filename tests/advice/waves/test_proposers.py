import re
import subprocess

import pytest

from kernelfit.v1 import advice_pb2 as pb
from kernelfit.v1 import common_pb2
from kernelfit.v1.options_pb2 import DETAIL_ADVISE, GOAL_WAVES, LaunchRule
from tests.support import crowded
from tests.support.advice import advice_for
from tests.support.cpu import assert_equivalent
from tests.support.ir import canonical
from tests.support.jobs import analyze, figures, make_job, outputs_of

# The scheduler issues all the loads of this stencil first, which costs a step of occupancy.
STENCIL = """
#define NAME(x) blur_##x
kernel void NAME(rows)(global TYPE *out, global const TYPE *in, int w) {
  int i = get_global_id(0);
  TYPE sum = 0;
  #pragma unroll
  for (int y = 0; y < ROWS; y++) sum += in[i + y * w] * in[i + y * w + 1] + in[i + y * w + 2];
  out[i] = sum;
}
"""
HOISTED = """
kernel void taps(global float *out, int n) {
  uint id = get_global_id(0);
  float sum = 1;
  for (int k = 0; k < n; k++) {
    uint x = id;
    /* here */
    #pragma unroll
    for (uint tap = 1; tap <= 40; tap++) sum = sum * 0.5f + (float)(x ^ tap);
  }
  out[id] = sum;
}
"""


def quoted(item):
    return re.findall(r"`([^`]+)`", item.source_change)


@pytest.mark.needs("clang-22")
@pytest.mark.parametrize("sizes", ["#define TYPE float4\n#define ROWS 3", "#define TYPE float\n#define ROWS 9"])
def test_the_advised_change_to_the_source_regains_the_occupancy(sizes):
    source = sizes + STENCIL
    (report,) = analyze(source, "gfx900", detail=DETAIL_ADVISE)
    item = report.advice.items[0]
    assert (item.decision, item.verification) == (pb.DECISION_APPLIED, pb.VERIFICATION_SOURCE)
    attributes = " ".join(text for text in quoted(item) if text.startswith("__attribute__"))
    flags = [flag for text in quoted(item) if text.startswith("-") for flag in text.split()]
    (changed,) = figures(source.replace("kernel void", f"{attributes} kernel void"), "gfx900", opencl_options=flags)
    assert changed.resources == item.after.resources
    assert changed.occupancy.workgroups_per_unit > report.occupancy.workgroups_per_unit


@pytest.mark.needs("clang-22")
def test_a_rewrite_of_the_ir_says_so_and_its_wording_works_in_the_source():
    (report,) = analyze(HOISTED, "gfx900", detail=DETAIL_ADVISE)
    (item,) = report.advice.items
    assert (item.verification, item.location.line) == (pb.VERIFICATION_IR, 9)
    assert "Only the change to the IR" in item.proof
    statement, attribute = quoted(item)[-2:]
    source = HOISTED.replace("/* here */", f"{statement};").replace("kernel void", f"{attribute} kernel void")
    (changed,) = figures(source, "gfx900")
    assert report.occupancy.workgroups_per_unit < changed.occupancy.workgroups_per_unit == 10


@pytest.mark.needs("llc-22")
@pytest.mark.parametrize("target", ["gfx900", "gfx942", "gfx1100"])
def test_llc_compiles_the_rewritten_module_to_the_promised_figures(target):
    other = crowded.uniform_values(2).replace("@crowded", "@other").replace("#0", "#1")
    original = canonical(crowded.derived_values(110) + other)
    outputs = list(outputs_of(make_job(original, target, detail=DETAIL_ADVISE, goal=GOAL_WAVES, rewrite=True)))
    advice = next(output.report.advice for output in outputs if output.report.kernel == "crowded")
    (rewritten,) = (output.rewritten.ir for output in outputs if output.HasField("rewritten"))
    llc = subprocess.run(["llc-22", "-O3", f"-mcpu={target}"], input=rewritten, capture_output=True, check=True)
    counts = [int(count) for count in re.findall(rb"\.vgpr_count: +(\d+)", llc.stdout)]
    assert len(counts) == 2
    assert counts[0] == advice.after.resources.vector_registers < advice.before.resources.vector_registers / 2
    assert advice.after.workgroups_per_unit > advice.before.workgroups_per_unit
    assert_equivalent(original, rewritten.decode(), kernel="crowded")


def test_a_kernel_with_nothing_to_gain_costs_no_recompile():
    advice = advice_for(crowded.loaded_values(2)).advice
    assert (advice.recompiles, list(advice.items)) == (0, [])


def test_spills_go_where_values_can_be_made_again():
    advice = advice_for(crowded.derived_values(70, size=1024)).advice
    assert advice.items[0].topic == pb.ADVICE_TOPIC_SPILLS
    assert advice.before.resources.vector_spills > 0 == advice.after.resources.vector_spills


@pytest.mark.parametrize(
    ("language", "setting"),
    [
        (common_pb2.LANGUAGE_OPENCL, "__attribute__((amdgpu_waves_per_eu(10)))"),
        (common_pb2.LANGUAGE_HIP, "__launch_bounds__(256, 10)"),
        (common_pb2.LANGUAGE_TRITON, "waves_per_eu=10"),
        (common_pb2.LANGUAGE_UNSPECIFIED, '"amdgpu-waves-per-eu"="10"'),
    ],
)
def test_a_limit_on_waves_is_lifted_in_the_kernels_language(language, setting):
    held_down = crowded.loaded_values(2, attributes='"amdgpu-waves-per-eu"="2, 2"')
    (item,) = advice_for(held_down, language=language).advice.items
    assert (item.summary, quoted(item)[0], item.after.workgroups_per_unit) == ("Allow 10 waves per SIMD", setting, 10)


@pytest.mark.parametrize(
    ("language", "launch", "setting"),
    [
        (common_pb2.LANGUAGE_OPENCL, [16, 8], "__attribute__((reqd_work_group_size(16, 8, 1)))"),
        (common_pb2.LANGUAGE_HIP, [], "__launch_bounds__(256)"),
    ],
)
def test_a_smaller_workgroup_is_offered_on_the_callers_promise(language, launch, setting):
    rules = [LaunchRule(workgroup_size=launch)]
    outcome = advice_for(crowded.loaded_values(70, size=1024), language=language, rules=rules)
    (item,) = (item for item in outcome.advice.items if item.decision == pb.DECISION_CONDITIONAL)
    assert quoted(item) == [setting]
    assert "launch" in item.condition
    assert item.before.resources.vector_spills > 0 == item.after.resources.vector_spills
    assert outcome.rewritten is None


def test_an_estimate_gets_an_unverified_suggestion():
    (report,) = analyze(canonical(crowded.loaded_values(40)), "gfx900", detail=DETAIL_ADVISE, estimate=True)
    (item,) = report.advice.items
    assert (item.verification, item.proof) == (
        pb.VERIFICATION_UNVERIFIED,
        "Not recompiled: an estimate runs no compiler.",
    )


def test_whole_wave_code_gets_settings_only():
    whole_wave = "done:\n  %all = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %id)"
    assert advice_for(crowded.derived_values(40).replace("done:", whole_wave)).rewritten is None
