import random
import re

import pytest

from kernelfit_service.ir import Op
from kernelfit_service.ir.liveness import compute_liveness, storable_values
from kernelfit_service.readers.machine_code import read_machine_code
from kernelfit_service.targets import find_target
from tests.support.clang import clang
from tests.support.graphs import in_ssa_form, random_graph, random_kernel
from tests.support.machine_code import disassembly, function, holding, llc, names, read_body

CALLS = """
    define internal i32 @callee(i32 %a, i32 %b) noinline {
      %product = mul i32 %a, %b
      ret i32 %product
    }"""
CALL = "%result = call i32 @callee(i32 %id, i32 %n)\n store i32 %result, ptr addrspace(1) %own"


def live_in(kernel):
    return compute_liveness(kernel.blocks, storable_values(kernel)).live_in


def shape(kernel):
    """What two listings of the same code have in common."""
    code = [instruction for instruction in kernel.instructions if instruction.op is not Op.HINT]
    return [(i.name, i.operands, i.results, i.space, kernel.blocks[i.block].weight) for i in code]


def llvm_live_ins(printed):
    """By function and block number: the VGPRs in the `liveins` of LLVM's own machine IR."""
    for name, body in re.findall(r"# Machine code for function (\S+):(.*?)# End machine", printed, re.DOTALL):
        for number, heading in re.findall(r"^bb\.(\d+).*\n((?:(?:; pred|  succ|  livein).*\n)*)", body, re.MULTILINE):
            yield (name, number), {int(register) for register in re.findall(r"vgpr(\d+)", heading)}


@pytest.mark.needs("llc-22")
@pytest.mark.parametrize("target", ["gfx600", "gfx942", "gfx1201"])
def test_live_registers_are_those_that_llvm_records(target):
    rng = random.Random(9)
    ir = in_ssa_form(random_kernel(rng, random_graph(rng, 12, 0.15), f"k{n}") for n in range(25))
    compiled = llc(ir, target, "-print-after=branch-relaxation")
    expected = dict(llvm_live_ins(compiled.stderr))
    compared = stale = 0
    for name, kernel in read_machine_code(compiled.stdout, find_target(target)).items():
        for block, live in zip(kernel.blocks, live_in(kernel), strict=True):
            if block.label.startswith(".LBB"):
                vector = {register for register in live if register < 256}
                recorded = expected[name, block.label.rpartition("_")[2]]
                assert vector <= recorded, (name, block.label)
                compared += len(vector)
                stale += len(recorded - vector)
    assert compared > 200
    # LLVM's lists keep a register whose last reader a late pass has removed.
    assert stale <= compared / 50


@pytest.mark.needs("llc-22", "ld.lld-22", "llvm-objdump-22")
@pytest.mark.parametrize(("target", "flags"), [("gfx900", ()), ("gfx1100", ("--symbolize-operands",)), ("gfx1201", ())])
def test_a_disassembly_reads_like_the_assembly(tmp_path, target, flags):
    ir = holding(5, extra=CALL) + CALLS
    listings = llc(ir, target).stdout, disassembly(tmp_path, ir, target, *flags)
    assembled, disassembled = (read_machine_code(listing, find_target(target))["k"] for listing in listings)
    assert shape(disassembled) == shape(assembled)
    assert len(assembled.loops) == 1
    for kernel in (assembled, disassembled):
        (call,) = (instruction for instruction in kernel.instructions if instruction.op is Op.CALL)
        assert (call.name, list(kernel.callees), kernel.callees["callee"].stage) == ("callee", ["callee"], "function")
        assert [register for register in call.operands if register < 256] == [0, 1]


@pytest.mark.needs("llc-22", "ld.lld-22", "llvm-objdump-22")
def test_a_far_jump_closes_its_loop(tmp_path):
    ir = holding(1).replace("%next = add", 'call void asm sideeffect ".space 140000", ""()\n %next = add')
    for listing in (llc(ir, "gfx900").stdout, disassembly(tmp_path, ir, "gfx900")):
        assert "s_setpc_b64" in listing
        kernel = read_machine_code(listing, find_target("gfx900"))["k"]
        assert (kernel.stage, len(kernel.loops)) == ("kernel", 1)


@pytest.mark.needs("clang-22")
def test_a_header_line_goes_to_its_call(tmp_path):
    (tmp_path / "cube.h").write_text("static float cube(float x) {\n    return x * x * x;\n}\n")
    source = '#include "cube.h"\nkernel void k(global float *out) {\n    float x = *out;\n    *out = cube(x);\n}'
    assembly = clang(tmp_path, source, "--target=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-gline-tables-only", "-S")
    for text in (assembly, assembly.replace("\n", "\r\n")):
        kernel = read_machine_code(text, find_target("gfx900"))["k"]
        places = {(i.location.file, i.location.line) for i in kernel.instructions if i.name.startswith("v_mul")}
        assert places == {("kernel.cl", 4)}


def test_lanes_that_skip_a_short_if_keep_their_register():
    kernel = read_body("""
        v_mov_b32 v1, 0
        s_and_saveexec_b64 s[0:1], vcc
        v_mov_b32 v1, 5
        s_or_b64 exec, exec, s[0:1]
        flat_store_dword v[2:3], v1
        s_endpgm""")
    assert 1 in compute_liveness(kernel.blocks, storable_values(kernel)).live_out[0]


@pytest.mark.parametrize(
    "move", ["v_movrels_b32_e32 v20, v4", "s_set_gpr_idx_on s0, gpr_idx(SRC0)\n v_mov_b32_e32 v20, v4"]
)
def test_an_indexed_move_reads_its_whole_array(move):
    kernel = read_body(f"global_load_dwordx4 v[4:7], v0, s[0:1]\n global_load_dwordx2 v[8:9], v0, s[0:1]\n {move}")
    assert names(kernel, kernel.instructions[-1].operands) == "v4 v5 v6 v7 v8 v9"


def test_a_call_to_an_unknown_function_reads_what_was_set_up_for_it():
    kernel = read_body("v_mov_b32 v0, 1\n v_mov_b32 v40, 1\n s_swappc_b64 s[30:31], s[4:5]\n s_endpgm")
    assert names(kernel, kernel.instructions[2].operands) == "v0 s4 s5"


@pytest.mark.parametrize(
    "line",
    ["v_mov_b32 v[base+1], 0", "v_mov_b32 v256, 0", "s_branch nowhere", ".rept 4", ".macro step\n.endm\n step 1"],
)
def test_code_that_only_an_assembler_could_follow_is_left_out(line):
    text = function("k", f" {line}\n s_endpgm") + function("other", " s_endpgm")
    assert list(read_machine_code(text, find_target("gfx900"))) == ["other"]


def test_other_families_have_no_machine_code_model():
    assert read_machine_code(function("k", " s_endpgm"), find_target("cypress")) == {}
