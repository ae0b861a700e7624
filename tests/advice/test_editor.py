import pytest

from kernelfit_service.advice.editor import Editor
from kernelfit_service.readers.llvm_ir import read_kernels
from tests.support.cpu import assert_equivalent
from tests.support.ir import canonical, value_named

MODULE = canonical("""
define internal i32 @twice(i32 %0) #0 {
  %2 = shl i32 %0, 1
  ret i32 %2
}
define amdgpu_kernel void @"odd(name) #0"(ptr addrspace(1) captures(none) %0, i32 %1) #0 !dbg !3 {
  %3 = call i32 @llvm.amdgcn.workitem.id.x()
  %4 = add i32 %3, 7, !dbg !4
    #dbg_value(i32 %4, !5, !DIExpression(), !4)
  %5 = call i32 @twice(i32 %3), !dbg !4
  %6 = icmp ult i32 %3, %1
  br i1 %6, label %7, label %9
7:
  %8 = mul i32 %4, %5
  br label %9
9:
  %10 = phi i32 [ %8, %7 ], [ %5, %2 ]
  %11 = phi i32 [ %5, %7 ], [ %5, %2 ]
  %12 = getelementptr i32, ptr addrspace(1) %0, i32 %3
  %13 = add i32 %10, %11
  store i32 %13, ptr addrspace(1) %12
  ret void
}
attributes #0 = { noinline memory(argmem: readwrite) "note"="%4 and #0" "amdgpu-waves-per-eu"="2,4" }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.cl", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", file: !1, line: 1, type: !DISubroutineType(types: !{}), unit: !0)
!4 = !DILocation(line: 3, scope: !3)
!5 = !DILocalVariable(name: "sum", scope: !3, type: !DIBasicType(name: "int", size: 32))
""")


@pytest.fixture
def kernel():
    return read_kernels(MODULE)[0]


@pytest.fixture
def editor(kernel):
    return Editor(MODULE, kernel)


def definition(kernel, name):
    return value_named(kernel, name).instruction


def test_no_edit_changes_nothing(editor):
    assert canonical(editor.render()) == MODULE


def test_an_unnamed_value_can_move_past_others(kernel, editor):
    add = definition(kernel, "%4")
    editor.delete(add)
    editor.insert_before(definition(kernel, "%8"), f"%4 = {editor.expression(add)}")
    moved = canonical(editor.render())
    (after,) = read_kernels(moved)
    assert [each.op.name for each in after.blocks[1].instructions] == ["ADD", "MUL", "JUMP"]
    assert after.blocks[1].instructions[0].location.line == 3
    assert_equivalent(MODULE, moved, kernel=kernel.name)


def test_replacing_a_value_drops_its_debug_record_and_leaves_strings_alone(kernel, editor):
    add, name = definition(kernel, "%4"), editor.fresh("sum")
    editor.replace(add, f"{name} = sub i32 %3, -7{editor.debug_location(add)}")
    editor.insert_before(definition(kernel, "%8"), 'call void asm "; %4", ""()')
    editor.replace_operand(definition(kernel, "%8"), "%4", name)
    edited = canonical(editor.render())
    assert "#dbg_value" not in edited
    assert 'asm "; %4"' in edited
    assert f"mul i32 {name}," in edited


def test_a_use_of_a_deleted_value_is_an_error_and_never_another_value(kernel, editor):
    editor.delete(definition(kernel, "%4"))
    with pytest.raises(RuntimeError, match="undefined value"):
        canonical(editor.render())


def test_uses_are_replaced_through_a_chain(kernel, editor):
    editor.replace_uses("%11", "%8")
    editor.replace_uses("%8", "%5")
    assert "add i32 %10, %5" in canonical(editor.render())


def test_one_incoming_value_of_a_phi_changes(kernel, editor):
    editor.replace_incoming(definition(kernel, "%11"), kernel.blocks[1], "%5", "%8")
    assert "%11 = phi i32 [ %8, %7 ], [ %5, %2 ]" in canonical(editor.render())


def test_lines_after_a_phi_follow_the_last_phi(kernel, editor):
    editor.insert_after(definition(kernel, "%10"), f"{editor.fresh()} = xor i32 %10, 1")
    (after,) = read_kernels(canonical(editor.render()))
    assert [each.op.name for each in after.blocks[2].instructions[:3]] == ["PHI", "PHI", "XOR"]


def test_attributes_change_on_one_function_only(kernel, editor):
    editor.set_attribute("amdgpu-waves-per-eu", "8")
    editor.remove_attribute("noinline", kernel.callees["twice"])
    editor.set_attribute("alwaysinline", function=kernel.callees["twice"])
    edited = canonical(editor.render())
    (after,) = read_kernels(edited)
    assert after.attributes["amdgpu-waves-per-eu"] == "8"
    assert '{ alwaysinline memory(argmem: readwrite) "amdgpu-waves-per-eu"="2,4" "note"="%4 and #0" }' in edited


def test_a_function_without_attributes_gets_some():
    ir = canonical("define amdgpu_kernel void @k(i32 range(i32 0, 9) %n) local_unnamed_addr align 256 {\n ret void\n}")
    editor = Editor(ir, read_kernels(ir)[0])
    editor.set_attribute("amdgpu-waves-per-eu", "3")
    assert read_kernels(canonical(editor.render()))[0].attributes == {"amdgpu-waves-per-eu": "3"}


def test_a_global_is_added_once_and_fresh_names_stay_fresh(kernel, editor):
    first = editor.fresh("table", "@")
    editor.add(f"{first} = internal addrspace(3) global [4 x i32] poison")
    editor.add("declare i32 @llvm.amdgcn.workitem.id.x()")
    edited = canonical(editor.render())
    assert first in edited
    assert Editor(edited, read_kernels(edited)[0]).fresh("table", "@") != first
