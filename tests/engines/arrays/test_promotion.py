import random
from dataclasses import replace

import pytest

from kernelfit.v1 import arrays_pb2 as pb
from kernelfit.v1 import common_pb2
from kernelfit_service.engines.arrays import analyze_arrays, promoted_arrays
from kernelfit_service.engines.arrays.limits import declared_lds
from tests.support.advice import subject_of
from tests.support.arrays import array_kernel, estimated_subject, kernel_with
from tests.support.ir import canonical
from tests.support.jobs import analyze

PRIVATE = "ptr addrspace(5)"
ELEMENTS = {"i8": 1, "i16": 2, "float": 4, "i64": 8, "<2 x float>": 8, "<4 x i32>": 16, "{ i32, float }": 8}
USES = {
    "": "",
    "volatile": f"%t = load volatile i8, {PRIVATE} %w",
    "memset": f"call void @llvm.memset.p5.i32({PRIVATE} %a, i8 1, i32 2, i1 false)",
    "memcpy": f"call void @llvm.memcpy.p5.p1.i32({PRIVATE} %a, ptr addrspace(1) %out, i32 4, i1 false)",
    "chosen by a condition": f"""%tc = icmp ult i32 %d, %u
        %tp = select i1 %tc, {PRIVATE} %w, {PRIVATE} %a
        store i8 7, {PRIVATE} %tp""",
    "two run-time indices": f"""%t = getelementptr inbounds i128, {PRIVATE} %w, i32 %d
        store i8 7, {PRIVATE} %t""",
    "cast to another address space": f"%t = addrspacecast {PRIVATE} %w to ptr\nstore i8 7, ptr %t",
    "stored to memory": f"store {PRIVATE} %a, ptr addrspace(1) %out",
    "used as a value": f"%t = ptrtoint {PRIVATE} %a to i32\nstore i32 %t, ptr addrspace(1) %out",
}


def real_home(resources, declared_lds=0):
    if resources.scratch_bytes_per_lane:
        return pb.ARRAY_HOME_SCRATCH
    return pb.ARRAY_HOME_LDS if resources.lds_bytes > declared_lds else pb.ARRAY_HOME_REGISTERS


def random_case(seed):
    generator = random.Random(seed)
    element, size = generator.choice(list(ELEMENTS.items()))
    count = max(2, generator.choice([8, 16, 24, 32, 48, 64, 68, 128, 132, 256]) // size)
    further = generator.choice(["", "", "", *USES.values()] if size > 1 else [""])
    attributes = f'"amdgpu-flat-work-group-size"="1,{generator.choice([64, 256, 512, 1024])}"'
    attributes += generator.choice(["", "", ' "amdgpu-waves-per-eu"="8"', ' "amdgpu-waves-per-eu"="1,2"'])
    lds = generator.choice([0, 0, 1024, 20000])
    module = f"@tile = internal addrspace(3) global [{lds} x i8] poison" if lds else ""
    further += "\nstore volatile i8 1, ptr addrspace(3) @tile" if lds else ""
    ir = array_kernel((f"[{count} x {element}]", element, further), attributes=attributes, module=module)
    return ir, generator.choice(["gfx803", "gfx900", "gfx942", "gfx1100"]), lds


def test_predicted_homes_are_those_that_llvm_chooses():
    homes = set()
    for seed in range(120):
        ir, target, lds = random_case(seed)
        subject = subject_of(ir, target)
        if subject.resources.vector_spills:
            continue
        expected = real_home(subject.resources, lds)
        homes.add(expected)
        # An estimate has no figures to lean on.
        for origin in (common_pb2.ORIGIN_COMPILED, common_pb2.ORIGIN_ESTIMATED):
            (array,) = analyze_arrays(replace(subject, origin=origin)).arrays
            assert array.home == expected, (seed, target, array.reason)
    assert len(homes) == 3


@pytest.mark.parametrize("cause", [cause for cause in USES if cause])
def test_the_reason_names_the_cause(cause):
    (array,) = analyze_arrays(subject_of(array_kernel(("[24 x float]", "float", USES[cause])))).arrays
    assert array.home == pb.ARRAY_HOME_SCRATCH
    assert cause in array.reason
    assert array.escapes == (cause in ("stored to memory", "used as a value"))


def test_arrays_share_one_budget_and_the_busiest_comes_first():
    busy = f"%t = load float, {PRIVATE} %a\nstore volatile float %t, ptr addrspace(1) %out"
    ir = array_kernel(("[16 x float]", "float", ""), ("[12 x float]", "float", busy), attributes="")
    subject = subject_of(ir)
    assert 64 <= subject.resources.scratch_bytes_per_lane < 64 + 48
    assert [each.symbol for each in promoted_arrays(subject.kernel, subject.target, subject.usage)] == ["%a1"]
    assert "4 are left of the 16" in analyze_arrays(subject).arrays[0].reason


def test_a_home_that_the_figures_contradict_is_unknown():
    recorded = {"origin": common_pb2.ORIGIN_RECORDED}
    (large,) = analyze_arrays(estimated_subject(array_kernel(("[40 x i32]", "i32", "")), scratch=0, **recorded)).arrays
    (small,) = analyze_arrays(estimated_subject(array_kernel(("[16 x i32]", "i32", "")), scratch=68, **recorded)).arrays
    assert (large.home, small.home) == (pb.ARRAY_HOME_UNSPECIFIED, pb.ARRAY_HOME_UNSPECIFIED)
    assert "too few to hold it" in large.reason
    assert "no other known cause" in small.reason


@pytest.mark.parametrize(("count", "home"), [(16, pb.ARRAY_HOME_REGISTERS), (18, pb.ARRAY_HOME_SCRATCH)])
def test_a_vector_that_fits_no_tuple_passes_through_scratch(count, home):
    vector = f"<{count} x i32>"
    subject = subject_of(
        kernel_with(f"""
            %v = load volatile {vector}, ptr addrspace(1) %out
            %w = insertelement {vector} %v, i32 %d, i32 %u
            %x = insertelement {vector} %w, i32 %u, i32 %d
            store volatile {vector} %x, ptr addrspace(1) %out""")
    )
    assert real_home(subject.resources) == home
    assert [array.home for array in analyze_arrays(subject).arrays] == [home]


@pytest.mark.parametrize(("count", "home"), [(12, pb.ARRAY_HOME_REGISTERS), (13, pb.ARRAY_HOME_SCRATCH)])
def test_so_does_an_array_that_llvm_promotes_to_such_a_vector(count, home):
    second = f"%t = getelementptr inbounds i32, {PRIVATE} %a, i32 %d\nstore i32 %u, {PRIVATE} %t"
    subject = subject_of(array_kernel((f"[{count} x i32]", "i32", second)))
    assert real_home(subject.resources) == home
    assert [array.home for array in analyze_arrays(subject).arrays] == [home]


def test_mali_keeps_constant_indices_and_up_to_256_bytes_in_registers():
    fixed = kernel_with(f"""%a = alloca [90 x i32], addrspace(5)
        store i32 %d, {PRIVATE} %a
        %v = load i32, {PRIVATE} %a
        store i32 %v, ptr addrspace(1) %out""")
    largest, too_large = (array_kernel((f"[{count} x i32]", "i32", "")) for count in (64, 65))
    for ir, promoted in ((fixed, 1), (largest, 1), (too_large, 0)):
        subject = estimated_subject(ir, "mali-g76")
        assert len(promoted_arrays(subject.kernel, subject.target, subject.usage)) == promoted


@pytest.mark.needs("clang-22")
def test_evergreen_keeps_its_stack_in_registers():
    source = (
        "kernel void k(global float *o, int n) { float a[40]; for (int i = 0; i < n; i++) a[i] = o[i]; *o = a[n / 2]; }"
    )
    (report,) = analyze(source, "cypress", name="k.cl")
    (array,) = report.arrays.arrays
    assert report.resources.vector_registers > 40
    assert (report.resources.scratch_bytes_per_lane, array.home) == (0, pb.ARRAY_HOME_REGISTERS)


@pytest.mark.parametrize("type", ["[256 x <8 x float>]", "[256 x float]", "[3 x double]", "[64 x <4 x i32>]"])
def test_declared_lds_is_what_llvm_allocates(type):
    text = f"""@a = internal addrspace(3) global {type} poison
        @b = internal addrspace(3) global i32 poison
        define amdgpu_kernel void @k() {{
        store volatile i8 1, ptr addrspace(3) @a
        store volatile i8 1, ptr addrspace(3) @b
        ret void }}"""
    subject = subject_of(canonical(text))
    assert declared_lds(subject.kernel, subject.target) == subject.resources.lds_bytes
