import random

import pytest

from kernelfit.v1 import common_pb2
from kernelfit.v1 import pressure_pb2 as pb
from kernelfit_service.engines.occupancy import Usage
from kernelfit_service.engines.pressure import explain_machine_code
from kernelfit_service.engines.subject import Subject
from kernelfit_service.errors import AnalysisError
from kernelfit_service.readers.assembly import read_figures
from kernelfit_service.readers.machine_code import read_machine_code
from kernelfit_service.targets import find_target
from tests.support.jobs import analyze
from tests.support.machine_code import disassembly, holding, llc, read_body

ARRAY = """
    %slot = getelementptr i32, ptr addrspace(5) %array, i32 %id
    store volatile i32 %n, ptr addrspace(5) %slot
    store i32 %n, ptr addrspace(5) %array
"""
FEW_REGISTERS = '"amdgpu-num-vgpr"="24"'
LOOP = """
    .file 1 "sum.cl"
    .loc 1 3 0
    global_load_dwordx4 v[4:7], v0, s[0:1]
    v_mov_b32 v1, 0
.Lloop:
    .loc 1 5 0
    ds_read_b64 v[2:3], v0
    s_waitcnt lgkmcnt(0)
    v_fma_f32 v1, v2, v3, v1
    s_cbranch_scc1 .Lloop
    .loc 1 7 0
    global_store_dword v0, v1, s[0:1]
    global_store_dwordx4 v0, v[4:7], s[0:1]
    s_endpgm"""


def explain(kernel, target="gfx900", resources=None):
    resources = resources or common_pb2.Resources()
    usage = Usage(workgroup_size=256, vector_registers=resources.vector_registers)
    return explain_machine_code(Subject(machine=kernel, target=find_target(target), resources=resources, usage=usage))


def test_a_peak_names_its_values_with_their_definitions_and_next_uses():
    pressure = explain(read_body(LOOP))
    vector, scalar = pressure.peaks
    assert (vector.live_registers, vector.point.operation, vector.point.loop_depth) == (8, "ds_read_b64", 1)
    assert [
        (value.name, value.registers, value.definition.location.line, value.next_use.location.line)
        for value in vector.values
    ] == [("v[4:7]", 4, 3, 7), ("v0", 1, 0, 5), ("v1", 1, 3, 5), ("v[2:3]", 2, 5, 5)]
    assert [value.next_use_distance for value in vector.values] == [4, 3, 1, 1]
    assert [(share.location.line, share.registers) for share in vector.defining_lines] == [(3, 5), (5, 2)]
    assert (vector.unused_in_loop, scalar.live_registers) == (4, 2)
    assert [(line.location.line, line.vector_registers) for line in pressure.lines] == [(3, 6), (5, 8), (7, 6)]
    assert not pressure.HasField("scratch")


def test_the_instruction_mix():
    mix = {count.kind: (count.instructions, count.in_loops) for count in explain(read_body(LOOP)).instruction_mix}
    assert mix == {
        pb.INSTRUCTION_KIND_VECTOR_MEMORY: (3, 0),
        pb.INSTRUCTION_KIND_VECTOR_ALU: (2, 1),
        pb.INSTRUCTION_KIND_BRANCH: (2, 1),
        pb.INSTRUCTION_KIND_LDS: (1, 1),
        pb.INSTRUCTION_KIND_WAIT: (1, 1),
    }


def test_the_undefined_part_of_a_tuple_is_not_live():
    kernel = read_body("v_mov_b32 v4, v0\n v_mad_u64_u32 v[0:1], null, s0, s1, v[4:5]\n flat_load_dword v0, v[0:1]")
    assert [value.name for value in explain(kernel).peaks[0].values] == ["v[0:1]"]


@pytest.mark.parametrize("target", ["gfx600", "gfx803", "gfx90a", "gfx1030", "gfx1100", "gfx1201"])
def test_the_peak_is_what_the_kernel_holds_and_what_llvm_allocates(target):
    (report,) = analyze(holding(60), target)
    assert 60 <= report.pressure.peaks[0].live_registers <= report.resources.vector_registers <= 64


@pytest.mark.parametrize("target", ["gfx700", "gfx900", "gfx1030", "gfx1100", "gfx1201"])
def test_scratch_is_split_between_spills_and_an_array(target):
    (report,) = analyze(holding(40, FEW_REGISTERS, ARRAY), target)
    resources, causes, spills = report.resources, report.pressure.scratch, report.pressure.spills
    assert resources.vector_spills > 10
    assert (spills.stores, spills.stores_in_loops) == (resources.vector_spills, 0)
    # The work-item ID is the one spilled value that the loop does not read.
    assert spills.reloads_in_loops == spills.loops[0].reloads == resources.vector_spills - 1
    assert causes.spill_bytes == 4 * resources.vector_spills
    assert 400 <= causes.array_bytes <= 416
    assert causes.spill_bytes + causes.array_bytes == resources.scratch_bytes_per_lane


def test_spill_slots_past_the_reach_of_an_offset():
    ir = holding(40, FEW_REGISTERS, ARRAY).replace("[100 x i32]", "[2000 x i32]")
    (report,) = analyze(ir, "gfx900")
    assert report.pressure.scratch.spill_bytes == 4 * report.resources.vector_spills > 0


@pytest.mark.needs("llc-22", "ld.lld-22", "llvm-objdump-22")
@pytest.mark.parametrize("target", ["gfx900", "gfx1100"])
def test_spills_and_call_stack_are_found_without_the_compilers_comments(tmp_path, target):
    ir = holding(70, '"amdgpu-num-vgpr"="48"', ARRAY + "call void @deep(i32 %id)")
    ir += """
        define internal void @deep(i32 %i) noinline {
          %frame = alloca [50 x i32], addrspace(5)
          %slot = getelementptr i32, ptr addrspace(5) %frame, i32 %i
          store volatile i32 1, ptr addrspace(5) %slot
          ret void
        }"""
    assembly = llc(ir, target).stdout
    (figures,) = read_figures(assembly)
    commented, bare = (
        explain(read_machine_code(listing, figures.target)["k"], target, figures.resources)
        for listing in (assembly, disassembly(tmp_path, ir, target))
    )
    assert 200 <= commented.scratch.call_stack_bytes <= 216
    assert commented.spills.stores == figures.resources.vector_spills > 0
    assert bare.scratch == commented.scratch
    assert (bare.spills.stores, bare.spills.reloads_in_loops) == (
        commented.spills.stores,
        commented.spills.reloads_in_loops,
    )


def test_scratch_that_cannot_be_told_apart_is_not_guessed():
    kernel = read_body("scratch_store_b32 off, v0, off offset:8\n s_endpgm", "gfx1100")
    pressure = explain(kernel, "gfx1100", common_pb2.Resources(scratch_bytes_per_lane=64, vector_spills=5))
    assert pressure.scratch == pb.ScratchCauses(call_stack_bytes=0, unattributed_bytes=64)
    assert "does not tell spills" in pressure.notes[0]


def test_scalar_spills_go_to_lanes():
    (report,) = analyze(holding(120, uniform=True), "gfx900")
    spills = report.pressure.spills
    assert spills.lane_moves - spills.lane_moves_in_loops >= report.resources.scalar_spills > 10
    assert spills.lane_moves_in_loops > 10
    assert spills.stores == 0


def test_agprs_that_only_park_values_cost_a_workgroup():
    (report,) = analyze(holding(258), "gfx942")
    hidden = report.pressure.hidden_spills
    assert hidden.registers == report.resources.accumulation_registers > 0
    assert (hidden.workgroups_per_unit, hidden.workgroups_per_unit_without) == (1, 2)


def test_agprs_of_matrix_instructions_are_not_spills():
    kernel = read_body(
        "v_accvgpr_write_b32 a0, v0\n v_mfma_f32_4x4x1f32 a[0:3], v0, v1, a[0:3]\n v_accvgpr_read_b32 v0, a1", "gfx908"
    )
    assert not explain(kernel, "gfx908").HasField("hidden_spills")


def test_mangled_listings_never_crash():
    rng = random.Random(10)
    body = (
        LOOP
        + """
        s_add_u32 s0, s0, s9
        buffer_store_dword v1, off, s[0:3], 0 offset:4 ; 4-byte Folded Spill
        s_clause 0x1 ; 8-byte Folded Reload
        scratch_load_b32 v1, off, s33 offset:4
        ; implicit-def: $vgpr1_vgpr2
        s_getpc_b64 s[4:5]
        s_add_u32 s4, s4, k@rel32@lo+4
        s_swappc_b64 s[30:31], s[4:5]
        v_writelane_b32 v1, s4, 2
        v_movrels_b32 v1, v2
        v_dual_mov_b32 v0, a1 :: v_dual_mov_b32 v1.l, 0
        s_and_saveexec_b64 s[0:1], vcc
        s_cbranch_execz 2 // 000000001828: BFA20002 <k+0x8c>
        0000000000001900 <L0>:
        s_setpc_b64 s[30:31]"""
    )
    words = body.replace("s_endpgm", "").replace("\n", " \n ").split(" ")
    explained = 0
    for _ in range(600):
        mangled = [rng.choice(["", *words]) if rng.random() < 0.02 else word for word in words]
        try:
            kernel = read_body(" ".join(mangled).replace(" \n ", "\n"))
        except AnalysisError:
            continue
        if kernel:
            explained += bool(explain(kernel, resources=common_pb2.Resources(scratch_bytes_per_lane=16)).peaks)
    assert explained > 30


@pytest.mark.parametrize("triple", ["amdgcn-mesa-mesa3d", "amdgcn-amd-amdpal"])
def test_a_shader_has_inputs_in_any_register_and_its_scratch_is_told_from_other_buffers(triple):
    (report,) = analyze(
        f"""target triple = "{triple}"
        define amdgpu_ps float @main(<4 x i32> inreg %buffer, i32 %index, <8 x float> %inputs) {{
          %array = alloca [500 x float], addrspace(5)
          %slot = getelementptr float, ptr addrspace(5) %array, i32 %index
          %loaded = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 0, i32 0, i32 0)
          store volatile float %loaded, ptr addrspace(5) %slot
          %sum = call float @llvm.vector.reduce.fadd(float %loaded, <8 x float> %inputs)
          ret float %sum
        }}""",
        "gfx803",
    )
    mix = {count.kind: count.instructions for count in report.pressure.instruction_mix}
    assert (mix[pb.INSTRUCTION_KIND_SCRATCH], mix[pb.INSTRUCTION_KIND_VECTOR_MEMORY]) == (1, 1)
    assert report.pressure.peaks[0].live_registers == 8 + 2


def test_an_empty_kernel_says_so():
    pressure = explain(read_body("s_endpgm"))
    assert not pressure.peaks
    assert "does nothing" in pressure.notes[0]


@pytest.mark.parametrize(("allocated", "is_noted"), [(12, False), (40, True)])
def test_a_wide_gap_between_live_and_allocated_is_explained(allocated, is_noted):
    notes = explain(read_body(LOOP), resources=common_pb2.Resources(vector_registers=allocated)).notes
    assert any(f"{allocated - 8} more than are ever live" in note for note in notes) == is_noted


def test_an_estimated_peak_lists_a_wide_value_once():
    text = """define amdgpu_kernel void @k(ptr addrspace(1) %out) {
        %id = call i32 @llvm.amdgcn.workitem.id.x()
        %at = getelementptr <4 x float>, ptr addrspace(1) %out, i32 %id
        %wide = load volatile <4 x float>, ptr addrspace(1) %at
        %squared = fmul <4 x float> %wide, %wide
        store volatile <4 x float> %squared, ptr addrspace(1) %at
        store volatile <4 x float> %wide, ptr addrspace(1) %at
        ret void }"""
    (report,) = analyze(text, "gfx900", estimate=True)
    assert [value.registers for value in report.pressure.peaks[0].values if value.name == "%wide"] == [4]
