import subprocess
from pathlib import Path

import pytest

from kernelfit.v1 import advice_pb2, options_pb2
from kernelfit_service.advice.arrays import propose
from tests.support.advice import advice_for, subject_of
from tests.support.arrays import array_in_a_loop, array_kernel, kernel_with
from tests.support.cpu import assert_equivalent
from tests.support.jobs import analyze

SCRATCH = options_pb2.GOAL_SCRATCH
LANGUAGES = {
    "cl": (
        ["-target", "amdgcn-amd-amdhsa", "-mcpu=gfx900", "-mllvm", "-amdgpu-internalize-symbols"],
        "#define KERNEL kernel\n#define DEVICE\n#define GLOBAL global\n",
    ),
    "hip": (
        ["--offload-arch=gfx900", "--offload-device-only", "-nogpuinc"],
        '#define KERNEL extern "C" __attribute__((global, amdgpu_flat_work_group_size(1, 256)))\n'
        "#define DEVICE __attribute__((device))\n#define GLOBAL\n",
    ),
}
# A struct that is copied and passed to a call, two buffers that swap, a pointer walk and a fill of run-time length.
SOURCE = """
typedef struct { unsigned state[9]; unsigned char bytes[12]; unsigned unused[20]; } Context;

static DEVICE __attribute__((noinline)) void absorb(Context *context, unsigned word) {
    context->state[word % 9] += word;
    context->bytes[(word >> 4) % 12] ^= word;
}

KERNEL void k(GLOBAL unsigned *data, int count) {
    GLOBAL unsigned *own = data + 64 * __builtin_amdgcn_workitem_id_x();
    Context context = {{1, 2, 3}};
    unsigned first[10], second[10], *from = first, *to = second;
    for (int i = 0; i < 10; i++) first[i] = second[i] = own[i];
    for (int i = 0; i < count; i++) second[i] = 0;
    for (int round = 0; round < count; round++) {
        for (unsigned *p = from; p < from + count; p++) to[*p % 10] += *p;
        absorb(&context, to[round]);
        unsigned *swap = from; from = to; to = swap;
    }
    Context copy = context;
    absorb(&copy, count);
    own[0] = copy.state[own[11] % 9] + context.bytes[own[12] % 12] + from[own[13] % 10];
}
"""


@pytest.mark.needs("clang-22")
@pytest.mark.parametrize("level", ["-O0", "-O0 -Xclang -disable-O0-optnone", "-O1", "-O3"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_what_clang_emits_leaves_scratch_with_its_meaning(language, level):
    flags, prelude = LANGUAGES[language]
    command = [
        "clang-22",
        "-x",
        language,
        *flags,
        "-nogpulib",
        *level.split(),
        "-g",
        "-S",
        "-emit-llvm",
        "-o",
        "-",
        "-",
    ]
    ir = subprocess.run(command, input=prelude + SOURCE, capture_output=True, text=True, check=True).stdout
    outcome = advice_for(ir, SCRATCH, [propose], kernel="k")
    assert not outcome.advice.notes
    assert outcome.advice.before.resources.scratch_bytes_per_lane > 200
    assert outcome.advice.after.resources.scratch_bytes_per_lane == 0
    assert_equivalent(ir, outcome.rewritten, kernel="k", groups=(1,))


def test_the_goal_decides_a_trade():
    ir = array_in_a_loop(49)
    (declined,) = advice_for(ir, options_pb2.GOAL_BALANCED, [propose]).advice.items
    outcome = advice_for(ir, SCRATCH, [propose])
    (applied,) = outcome.advice.items
    assert (declined.decision, applied.decision) == (advice_pb2.DECISION_DECLINED, advice_pb2.DECISION_APPLIED)
    assert "scratch" in declined.gains[0]
    assert "workgroups" in declined.costs[0]
    assert subject_of(outcome.rewritten).resources == applied.after.resources


@pytest.mark.parametrize(
    "array", [("[1000 x float]", "float", ""), ("[8 x i32]", "i32", "store volatile i32 0, ptr addrspace(5) %a")]
)
def test_what_must_stay_is_left_alone(array):
    outcome = advice_for(array_kernel(array), SCRATCH, [propose])
    assert (outcome.rewritten, outcome.advice.recompiles) == (None, 0)


def test_lds_beside_unknown_dynamic_lds_needs_a_promise():
    # With 1,024 work-items the kernel may use 64 registers, which an array and a vector of 52 dwords fill.
    busy = "%t = load volatile <52 x i32>, ptr addrspace(1) %out\nstore volatile <52 x i32> %t, ptr addrspace(1) %out"
    ir = array_kernel(("{ [15 x i32] }", "i32", busy), parameters=", ptr addrspace(3) %shared", attributes="")
    outcome = advice_for(ir, SCRATCH, [propose])
    (item,) = outcome.advice.items
    assert (item.decision, outcome.rewritten) == (advice_pb2.DECISION_CONDITIONAL, None)
    assert "4,096 bytes of dynamic LDS" in item.condition
    rules = [options_pb2.LaunchRule(dynamic_lds_bytes=1024)]
    assert advice_for(ir, SCRATCH, [propose], rules=rules).advice.after.resources.lds_bytes == 15 * 4096


def test_a_smaller_workgroup_is_offered_and_never_applied():
    ir = array_kernel(("[100 x i32]", "i32", ""), attributes="")
    outcome = advice_for(ir, SCRATCH, [propose], rules=[options_pb2.LaunchRule(workgroup_size=[64])])
    (item,) = outcome.advice.items
    assert (item.decision, outcome.rewritten) == (advice_pb2.DECISION_CONDITIONAL, None)
    assert item.after.resources.scratch_bytes_per_lane == 0
    assert "64 work-items" in item.condition


def test_a_vector_that_passes_through_scratch_gets_selects():
    ir = kernel_with("""
        %own = getelementptr <18 x i32>, ptr addrspace(1) %out, i32 %d
        %v = load volatile <18 x i32>, ptr addrspace(1) %own, align 4
        %i = urem i32 %d, 18
        %w = insertelement <18 x i32> %v, i32 %d, i32 %u
        %x = insertelement <18 x i32> %w, i32 %u, i32 %i
        %e = extractelement <18 x i32> %x, i32 %u
        %y = insertelement <18 x i32> %x, i32 %e, i32 17
        store volatile <18 x i32> %y, ptr addrspace(1) %own, align 4""")
    outcome = advice_for(ir, SCRATCH, [propose])
    assert outcome.advice.before.resources.scratch_bytes_per_lane > 0
    assert outcome.advice.after.resources.scratch_bytes_per_lane == 0
    assert_equivalent(ir, outcome.rewritten, groups=(1,))


def test_a_free_gain_is_followed_by_the_trade_that_remains():
    ir = kernel_with("""%0 = alloca [400 x i32], addrspace(5)
        %1 = alloca [49 x i32], addrspace(5)
        %own = getelementptr i32, ptr addrspace(1) %out, i32 %d
        call void @llvm.memcpy.p5.p1.i32(ptr addrspace(5) %1, ptr addrspace(1) %own, i32 196, i1 false)
        store i32 %u, ptr addrspace(5) %0
        %r = getelementptr inbounds i32, ptr addrspace(5) %1, i32 %d
        %v = load i32, ptr addrspace(5) %r
        store volatile i32 %v, ptr addrspace(1) %out""")
    applied, declined = advice_for(ir, options_pb2.GOAL_BALANCED, [propose]).advice.items
    assert (applied.decision, declined.decision) == (advice_pb2.DECISION_APPLIED, advice_pb2.DECISION_DECLINED)
    # The second array is still known by the number that it has in the input.
    assert ("%0" in applied.summary, "%1" in declined.summary) == (True, True)


@pytest.mark.needs("clang-22")
def test_the_budget_is_verified_through_opencl_source():
    source = """kernel __attribute__((reqd_work_group_size(1024, 1, 1))) void k(global int *data, int n) {
        int table[32];
        global int *own = data + 32 * __builtin_amdgcn_workitem_id_x();
        for (int i = 0; i < n; i++) table[i] = own[i] + i;
        own[0] = table[own[1]];
    }"""
    (report,) = analyze(source, "gfx900", detail=options_pb2.DETAIL_ADVISE, goal=SCRATCH)
    assert report.advice.items[0].verification == advice_pb2.VERIFICATION_SOURCE
    assert report.advice.after.resources.scratch_bytes_per_lane == 0


@pytest.mark.needs("clang-22")
def test_optimising_is_verified_through_opencl_source():
    source = "kernel void k(global int *data) { int pair[2] = {data[1], data[2]}; data[0] = pair[data[3]]; }"
    (report,) = analyze(source, "gfx900", detail=options_pb2.DETAIL_ADVISE, opencl_options=["-O0"])
    assert {array.reason for array in report.arrays.arrays} == {"The function was compiled without optimisation."}
    assert report.advice.items[0].verification == advice_pb2.VERIFICATION_SOURCE
    assert report.advice.after.resources.scratch_bytes_per_lane == 0


def test_a_low_budget_is_raised_by_an_attribute():
    ir = array_kernel(("[16 x float]", "float", ""), ("[12 x float]", "float", ""), attributes="")
    (item,) = advice_for(ir, SCRATCH, [propose]).advice.items
    assert "vgpr-ratio=1" in item.source_change
    assert item.after.resources.scratch_bytes_per_lane == 0


def test_call_frames_go_with_their_calls_unless_they_recur():
    def calling(innermost):
        functions = f"""
            define internal i32 @inner(i32 %x) noinline {{ %y = {innermost} ret i32 %y }}
            define internal i32 @outer(i32 %x) noinline {{
              %y = call i32 @inner(i32 %x) %z = add i32 %y, %x ret i32 %z
            }}"""
        return kernel_with("%v = call i32 @outer(i32 %d)\nstore i32 %v, ptr addrspace(1) %out", module=functions)

    advice = advice_for(calling("mul i32 %x, %x"), SCRATCH, [propose]).advice
    assert advice.before.resources.scratch_bytes_per_lane > advice.after.resources.scratch_bytes_per_lane == 0
    assert advice_for(calling("call i32 @outer(i32 %x)"), SCRATCH, [propose]).rewritten is None


def test_advice_for_mali_is_unverified():
    ir = kernel_with("""%a = alloca [90 x i32], addrspace(5)
        %w = getelementptr inbounds i32, ptr addrspace(5) %a, i32 %u
        store i32 %d, ptr addrspace(5) %w
        %v = load i32, ptr addrspace(5) %a
        store i32 %v, ptr addrspace(1) %out""")
    (report,) = analyze(ir, "mali-g76", detail=options_pb2.DETAIL_ADVISE, goal=SCRATCH)
    (item,) = (item for item in report.advice.items if item.topic == advice_pb2.ADVICE_TOPIC_ARRAYS)
    assert item.verification == advice_pb2.VERIFICATION_UNVERIFIED


@pytest.mark.needs("clang-22")
def test_the_example_trades_waves_for_most_of_its_scratch():
    source = (Path(__file__).parents[3] / "examples/arrays/lighting.cl").read_text()
    (report,) = analyze(source, "gfx900", detail=options_pb2.DETAIL_ADVISE, goal=SCRATCH)
    assert [(array.name, array.size_bytes, array.live_bytes) for array in report.arrays.arrays] == [
        ("falloff", 4096, 1024),
        ("bands", 320, 160),
    ]
    before, after = report.advice.before, report.advice.after
    assert after.resources.scratch_bytes_per_lane < before.resources.scratch_bytes_per_lane / 4
    assert after.workgroups_per_unit < before.workgroups_per_unit
