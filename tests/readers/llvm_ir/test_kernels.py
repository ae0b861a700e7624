import pytest

from kernelfit_service.ir import Op, Space
from kernelfit_service.ir.operations import READS_MEMORY, WRITES_MEMORY
from kernelfit_service.readers.llvm_ir import read_headings, read_kernels
from tests.support.clang import clang
from tests.support.ir import canonical, read_kernel, value_named

MODULE = canonical("""
    declare void @elsewhere()
    define void @leaf() { call void @middle()  call void @elsewhere()  ret void }
    define void @middle() { call void @leaf()  ret void }
    define void @unused(ptr %list) { %x = va_arg ptr %list, i32  ret void }
    define amdgpu_kernel void @"first one"(ptr addrspace(1) noalias readonly align 16 %in, i32 range(i32 1, 65) %n) #0 {
      call void @middle()
      ret void
    }
    define amdgpu_kernel void @second() { call void @leaf()  ret void }
    attributes #0 = { noinline optnone "amdgpu-flat-work-group-size"="64,128" "amdgpu-no-queue-ptr" }""")

SOURCE = """#include "square.h"
static float twice(float x) { return x + sqrt(x); }
kernel void k(global float *out, global int *count, int n) {
    local float tile[64];
    float table[40];
    for (int i = 0; i < n; i++) table[i] = out[i];
    tile[get_local_id(0)] = square(table[get_global_id(1)]);
    barrier(CLK_LOCAL_MEM_FENCE);
    vstore4(vload4(n, out) * twice(tile[n]), atomic_inc(count), out);
}
"""


def test_only_entry_points_and_what_they_call_are_read():
    first, second = read_kernels(MODULE)
    assert [body.name for body in first.call_tree()] == ["first one", "middle", "leaf"]
    assert first.callees["middle"].callees["leaf"] is second.callees["leaf"]
    assert list(second.callees["leaf"].callees) == ["middle"]
    assert [kernel.name for kernel in read_kernels(MODULE, {"second"})] == ["second"]


def test_a_heading_is_read_without_the_body():
    kernel, _ = read_headings(MODULE)
    pointer, count = (kernel.values[argument] for argument in kernel.arguments)
    assert (pointer.no_alias, pointer.read_only, pointer.alignment, count.bounds) == (True, True, 16, (1, 64))
    assert kernel.workgroup_size_bounds == (64, 128)
    assert set(kernel.attributes) == {"noinline", "optnone", "amdgpu-flat-work-group-size", "amdgpu-no-queue-ptr"}
    assert kernel.blocks == []


def test_a_shader_has_uniform_arguments_only_in_scalar_registers():
    kernel = read_kernel(
        """
        define amdgpu_ps <{ i32, float }> @main(ptr addrspace(6) inreg %table, i32 inreg %mask, <2 x float> %ij) {
          %descriptor = load <4 x i32>, ptr addrspace(6) %table
          %scale = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %descriptor, i32 0, i32 0)
          %colour = call float @llvm.amdgcn.interp.mov(i32 2, i32 0, i32 0, i32 %mask)
          %result = insertvalue <{ i32, float }> <{ i32 1, float poison }>, float %colour, 1
          ret <{ i32, float }> %result
        }""",
        "amdgcn-mesa-mesa3d",
    )
    assert kernel.stage == "ps"
    assert {value.text for value in kernel.values if not value.uniform} == {"%ij", "%colour", "%result"}
    assert (value_named(kernel, "%table").type.bits, kernel.instructions[0].space) == (32, Space.CONSTANT)


def test_evergreen_work_items():
    kernel = read_kernel(
        """
        define amdgpu_kernel void @k(ptr addrspace(1) %out) {
          %id = call i32 @llvm.r600.read.tidig.y()
          %size = call i32 @llvm.r600.read.local.size.z()
          call void @llvm.r600.group.barrier()
          ret void
        }""",
        "r600--",
    )
    assert [(i.op, i.offset) for i in kernel.instructions[:3]] == [
        (Op.WORK_ITEM_ID, 1),
        (Op.LAUNCH_SIZE, 2),
        (Op.BARRIER, 0),
    ]
    assert value_named(kernel, "%out").type.bits == 32


def from_source(directory, *flags):
    (directory / "square.h").write_text("static float square(float x) {\n    return x * x;\n}\n")
    (kernel,) = read_kernels(canonical(clang(directory, SOURCE, "-S", "-emit-llvm", *flags)))
    return kernel


@pytest.mark.needs("clang-22")
def test_opencl_builtins_left_as_calls(tmp_path):
    kernel = from_source(tmp_path, "--target=spir64")
    named = {instruction.name: instruction for instruction in kernel.instructions}
    by_op = {instruction.op: instruction for instruction in kernel.instructions}
    assert Op.CALL not in by_op
    assert (by_op[Op.WORK_ITEM_ID].offset, by_op[Op.GLOBAL_ID].offset) == (0, 1)
    assert (by_op[Op.ATOMIC].name, by_op[Op.ATOMIC].space, Op.BARRIER in by_op) == ("inc", Space.GLOBAL, True)
    effects = [named[name].flags & (READS_MEMORY | WRITES_MEMORY) for name in ("sqrt", "vload4", "vstore4")]
    assert effects == [0, READS_MEMORY, READS_MEMORY | WRITES_MEMORY]
    assert [(variable.space, variable.size) for variable in kernel.variables] == [
        (Space.PRIVATE, 160),
        (Space.LOCAL, 256),
    ]


@pytest.mark.needs("clang-22")
@pytest.mark.parametrize("target", ["spir64", "amdgcn-amd-amdhsa"])
@pytest.mark.parametrize("debug", ["-g", "-gline-tables-only"])
def test_header_lines_go_to_the_call_but_the_users_own_helper_keeps_its_line(tmp_path, target, debug):
    kernel = from_source(tmp_path, f"--target={target}", debug)
    square = next(i for i in kernel.instructions if i.op is Op.FMUL and i.operands[0] == i.operands[1])
    addition = next(i for i in kernel.instructions if i.op is Op.FADD)
    assert (kernel.location.line, square.location.line, addition.location.line) == (3, 7, 2)
    assert {i.location.file for i in kernel.instructions if i.location} == {"kernel.cl"}
    assert kernel.variables[0].location.line == 5
    if debug == "-g":
        assert [variable.name for variable in kernel.variables] == ["table", "tile"]
        assert {"out", "count", "n"} <= {value.name for value in kernel.values}


@pytest.mark.needs("clang-22")
def test_an_array_that_the_optimiser_promoted_keeps_its_name_and_size(tmp_path):
    source = """typedef int row[6];
        kernel void k(global int *out, int n) {
            row small;
            for (int i = 0; i < 6; i++) small[i] = out[i];
            out[0] = small[n];
        }"""
    flags = ("--target=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-g", "-S", "-emit-llvm")
    (kernel,) = read_kernels(canonical(clang(tmp_path, source, *flags)))
    assert [(name, place.line, bits) for name, place, bits in kernel.promoted_variables] == [("small", 3, 6 * 32)]
