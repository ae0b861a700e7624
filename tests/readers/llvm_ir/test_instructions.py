import subprocess

import llvmlite.binding as llvm
import pytest

from kernelfit_service.errors import InputError
from kernelfit_service.ir import Op, Space, ValueKind, operations
from tests.support.ir import canonical, read_kernel, value_named

PREAMBLE = """
    %"struct.pair<a, b>" = type { i8, [3 x <3 x float>], i64 }
    @tile = addrspace(3) global [64 x float] poison, align 16
    declare i32 @printf(ptr addrspace(4), ...)
    !0 = !{}
    !1 = !{i32 1, i32 9}
"""
ARGUMENTS = "i32 %i, i64 %w, float %f, <4 x half> %h, ptr addrspace(1) %g, ptr addrspace(3) %l, ptr %flat"


def read_line(line):
    kernel = read_kernel(f"{PREAMBLE} define amdgpu_kernel void @k({ARGUMENTS}) {{\n {line}\n ret void }}")
    instruction = kernel.instructions[-2]
    return kernel, instruction, [kernel.values[operand] for operand in instruction.operands]


@pytest.mark.parametrize(
    ("line", "op", "name", "operands", "result"),
    [
        ("add nuw i32 %i, -1", Op.ADD, "", "%i -1", "i32"),
        ("fneg fast <4 x half> %h", Op.FNEG, "", "%h", "<4 x half>"),
        ("fcmp nnan olt <4 x half> %h, zeroinitializer", Op.FCMP, "olt", "%h zeroinitializer", "<4 x i1>"),
        ("icmp samesign ult i64 %w, 7", Op.ICMP, "ult", "%w 7", "i1"),
        ("select i1 true, ptr %flat, ptr null", Op.SELECT, "", "true %flat null", "ptr"),
        ("uitofp nneg i32 %i to double", Op.CONVERT, "uitofp", "%i", "double"),
        ("addrspacecast ptr addrspace(3) %l to ptr", Op.POINTER_CAST, "addrspacecast", "%l", "ptr"),
        ("freeze i64 %w", Op.BITCAST, "", "%w", "i64"),
        ("extractelement <4 x half> %h, i32 %i", Op.EXTRACT, "", "%h %i", "half"),
        ("insertelement <2 x float> poison, float %f, i64 1", Op.INSERT, "", "poison %f 1", "<2 x float>"),
        ("extractvalue { i8, [2 x i64] } poison, 1, 0", Op.EXTRACT_FIELD, "", "poison", "i64"),
        ("insertvalue <{ i8, i32 }> undef, i32 %i, 1", Op.INSERT_FIELD, "", "undef %i", "<{ i8, i32 }>"),
        (
            'atomicrmw fadd ptr addrspace(1) %g, float %f syncscope("agent") monotonic',
            Op.ATOMIC,
            "fadd",
            "%g %f",
            "float",
        ),
        (
            "cmpxchg weak ptr addrspace(3) %l, i32 0, i32 %i seq_cst acquire",
            Op.ATOMIC,
            "cmpxchg",
            "%l 0 %i",
            "{ i32, i1 }",
        ),
        ("tail call fast float @llvm.sqrt.f32(float noundef nofpclass(nan) %f)", Op.INTRINSIC, "sqrt", "%f", "float"),
        ("call { float, i32 } @llvm.frexp.f32.i32(float %f)", Op.INTRINSIC, "frexp", "%f", "{ float, i32 }"),
        ("call i32 @llvm.read_register.i32(metadata !0)", Op.INTRINSIC, "read_register", "!0", "i32"),
        (
            "call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) null, i32 %i)",
            Op.CALL,
            "printf",
            "null %i",
            "i32",
        ),
        ('call i32 asm sideeffect "v_mov_b32 $0, ($1), !x", "=v,s"(i32 %i), !a !0', Op.INTRINSIC, "asm", "%i", "i32"),
        ("call fastcc i64 %flat(i32 signext %i)", Op.CALL, "", "%i %flat", "i64"),
    ],
)
def test_operations(line, op, name, operands, result):
    kernel, instruction, values = read_line(f'%"the result" = {line}')
    assert (instruction.op, instruction.name) == (op, name)
    assert [value.text for value in values] == operands.split()
    assert value_named(kernel, '%"the result"').type.text == result


def test_an_address_is_a_base_scaled_terms_and_a_constant():
    _, address, operands = read_line(
        '%p = getelementptr inbounds %"struct.pair<a, b>", ptr addrspace(1) %g, i64 %w, i32 1, i32 %i, i32 2'
    )
    assert [operand.text for operand in operands] == ["%g", "%w", "%i"]
    assert (address.immediates, address.offset) == ([80, 16], 16 + 8)
    assert address.flags & operations.IN_BOUNDS


def test_a_vector_index_gives_a_vector_of_addresses():
    kernel, _, _ = read_line("%p = getelementptr float, ptr addrspace(3) %l, <2 x i32> <i32 1, i32 5>")
    assert value_named(kernel, "%p").type.bits == 64


def test_a_store_has_its_address_first():
    _, store, operands = read_line("store volatile <4 x half> %h, ptr addrspace(3) %l, align 2")
    assert [operand.text for operand in operands] == ["%l", "%h"]
    assert (store.space, store.size, store.alignment) == (Space.LOCAL, 8, 2)
    assert store.flags == operations.VOLATILE | operations.WRITES_MEMORY


def test_metadata_on_a_load():
    kernel, load, _ = read_line("%x = load i32, ptr addrspace(1) %g, !range !1, !invariant.load !0")
    assert load.flags == operations.INVARIANT | operations.READS_MEMORY
    assert value_named(kernel, "%x").bounds == (1, 8)


def test_a_copy_of_memory():
    _, copy, operands = read_line(
        "call void @llvm.memcpy.p3.p1.i32(ptr addrspace(3) align 8 %l, ptr addrspace(1) align 4 %g, i32 48, i1 true)"
    )
    assert [operand.text for operand in operands] == ["%l", "%g", "48"]
    assert (copy.op, copy.space, copy.size, copy.alignment) == (Op.COPY_MEMORY, Space.LOCAL, 48, 4)
    assert copy.flags & operations.VOLATILE


@pytest.mark.parametrize(
    ("mask", "lanes"), [("<i32 7, i32 poison>", [7, -1]), ("zeroinitializer", [0, 0]), ("<i32 3, i32 3>", [3, 3])]
)
def test_shuffle_masks(mask, lanes):
    assert read_line(f"%s = shufflevector <4 x half> %h, <4 x half> %h, <2 x i32> {mask}")[1].immediates == lanes


@pytest.mark.parametrize(
    ("constant", "number"),
    [
        ("half 1.5", 1.5),
        ("bfloat -2.0", -2.0),
        ("float 0x3FB99999A0000000", pytest.approx(0.1)),
        ("<2 x float> splat (float 4.0)", 4),
    ],
)
def test_real_constants(constant, number):
    assert read_line(f"%x = fneg {constant}")[2][0].real == number


def test_a_constant_address_keeps_its_variable_offset_and_spelling():
    spelling = "addrspacecast (ptr addrspace(3) getelementptr inbounds (i8, ptr addrspace(3) @tile, i32 40) to ptr)"
    kernel, _, (address,) = read_line(f"%x = load float, ptr {spelling}")
    (tile,) = kernel.variables
    assert (address.kind, address.variable, address.offset, address.alignment) == (ValueKind.SYMBOL, tile, 40, 8)
    assert address.text == spelling
    assert (tile.space, tile.size, tile.alignment) == (Space.LOCAL, 256, 16)


def test_private_variables():
    kernel, _, _ = read_line("""
        %fixed.i12 = alloca i16, i32 5, align 8, addrspace(5)
        %sized = alloca float, i32 %i, addrspace(5)""")
    assert [(variable.name, variable.size, variable.alignment) for variable in kernel.variables] == [
        ("fixed", 10, 8),
        ("sized", 0, 4),
    ]


def test_a_switch_and_an_unreachable_block():
    source = """
        define amdgpu_kernel void @k(i32) {
          switch i32 %0, label %"the: end" [i32 -3, label %"the: end"  i32 5, label %five]
        five:
          br label %"the: end"
        dead:
          %never = add i32 %0, 1
          br label %"the: end"
        "the: end":
          %x = phi i32 [1, %1], [1, %1], [2, %five], [%never, %dead]
          ret void
        }"""
    kernel = read_kernel(source)
    switch, _, phi, _ = kernel.instructions
    assert [block.label for block in kernel.blocks] == ["%1", "%five", '%"the: end"']
    assert (switch.blocks, switch.immediates) == ([2, 2, 1], [-3, 5])
    assert (phi.blocks, [kernel.values[operand].integer for operand in phi.operands]) == ([0, 1], [1, 2])
    lines = canonical(source).split("\n")
    assert [lines[i.text_line].split()[0] for i in kernel.instructions] == ["switch", "br", "%x", "ret"]


def test_an_instruction_that_no_gpu_runs_is_named():
    with pytest.raises(InputError, match="'va_arg'"):
        read_line("%x = va_arg ptr %flat, i32")


def test_an_address_in_a_vtable():
    _, _, (address,) = read_line(
        "load i8, ptr addrspace(3) getelementptr inrange(-4, 8) (i8, ptr addrspace(3) @tile, i32 4)"
    )
    assert (address.offset, address.text) == (4, "getelementptr (i8, ptr addrspace(3) @tile, i32 4)")


@pytest.mark.needs("llvm-stress-22")
@pytest.mark.parametrize("seed", range(8))
def test_random_code_has_the_types_that_llvm_gives_it(seed):
    command = ["llvm-stress-22", "-size=200", f"-seed={seed}"]
    source = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    source = source.replace("define void", "define spir_kernel void")
    (function,) = llvm.parse_assembly(source).functions
    expected = {f"%{i.name}": str(i.type) for block in function.blocks for i in block.instructions if i.name}
    kernel = read_kernel(source, "spir64")
    assert len(expected) > 100
    assert {value.text: value.type.text for value in kernel.values if value.instruction} == expected
