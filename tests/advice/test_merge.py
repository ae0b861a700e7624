import re

import pytest

from kernelfit_service.advice.merge import merge_kernels
from kernelfit_service.llvm_text.module import Module
from kernelfit_service.llvm_text.split import Splitter
from kernelfit_service.readers.llvm_ir import read_kernels
from tests.support.ir import canonical

KERNEL = """
define amdgpu_kernel void @{name}(ptr addrspace(1) %out) #0 !dbg !{scope} {{
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr %pair, ptr addrspace(3) @tile, i32 %id, i32 1
  %more = call i32 @bump(i32 %id), !dbg !DILocation(line: {scope}, scope: !{scope})
  store i32 %more, ptr addrspace(3) %at
  %back = load i32, ptr addrspace(3) %at
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %back, ptr addrspace(1) %to
  store i32 1, ptr addrspace(1) @counter
  ret void
}}
!{scope} = distinct !DISubprogram(name: "k", file: !1, line: {scope}, type: !DISubroutineType(types: !{{}}), unit: !0)
"""
WHOLE = canonical(
    """
%pair = type { i32, i32 }
$tile = comdat any
@tile = linkonce_odr addrspace(3) global [64 x %pair] undef, comdat, align 4
@counter = internal addrspace(1) global i32 0, align 4
define internal i32 @bump(i32 %x) {
  %y = add i32 %x, 5
  ret i32 %y
}
attributes #0 = { "amdgpu-flat-work-group-size"="1,64" }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "k.cl", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
"""
    + KERNEL.format(name="one", scope=10)
    + KERNEL.format(name='"zw\\C3\\B6"', scope=20)
)
SYMBOLS = {"one": "@one", "zwö": '@"zw\\C3\\B6"'}


def part(name, *replacements):
    ir = Splitter(Module(WHOLE)).part([SYMBOLS[name]]).ir
    for old, new in replacements:
        assert old in ir
        ir = ir.replace(old, new)
    return canonical(ir)


def merged(**parts):
    ir = canonical(merge_kernels(WHOLE, parts))
    return ir, {kernel.name: kernel for kernel in read_kernels(ir)}


def tile(kernel):
    return next(variable for variable in kernel.variables if "tile" in variable.symbol)


def test_unchanged_kernels_add_no_symbol_and_keep_their_source_lines():
    ir, kernels = merged(one=part("one"), zwö=part("zwö"))
    assert re.findall(r"^(?:define.*?)?(@[^ (]+)", ir, re.M) == re.findall(r"^(?:define.*?)?(@[^ (]+)", WHOLE, re.M)
    assert [kernels[name].location.line for name in SYMBOLS] == [10, 20]


def test_an_attribute_reaches_only_its_kernel():
    _, kernels = merged(zwö=part("zwö", ('"1,64"', '"1,64" "amdgpu-waves-per-eu"="9"')))
    assert [kernels[name].attributes.get("amdgpu-waves-per-eu") for name in SYMBOLS] == [None, "9"]


def test_a_changed_lds_variable_is_copied_for_its_kernel():
    _, kernels = merged(one=part("one", ("comdat, align 4", "comdat, align 16")))
    assert [tile(kernels[name]).alignment for name in SYMBOLS] == [16, 4]


def test_a_variable_in_device_memory_is_never_copied():
    ir, _ = merged(one=part("one", ("global i32 0, align 4", "global i32 0, align 16")))
    assert len(re.findall(r"^@counter", ir, re.M)) == 1


@pytest.mark.parametrize(("names", "bodies"), [(["one"], 2), (["one", "zwö"], 2), ([], 1)])
def test_a_changed_callee_is_copied_and_the_old_one_stays_only_while_called(names, bodies):
    ir, _ = merged(**{name: part(name, ("add i32 %x, 5", "sub i32 %x, -5")) for name in names})
    assert len(re.findall(r"^define internal", ir, re.M)) == bodies
    assert ("add i32 %x, 5" in ir) == (len(names) < 2)


def test_two_kernels_may_add_different_globals_of_one_name():
    def with_table(name, length):
        added = f"@kf.tile = internal addrspace(3) global [{length} x i64] poison\n@counter ="
        return part(name, ("@counter =", added), ("ptr addrspace(3) @tile", "ptr addrspace(3) @kf.tile"))

    _, kernels = merged(one=with_table("one", 64), zwö=with_table("zwö", 128))
    assert [tile(kernels[name]).size for name in SYMBOLS] == [512, 1024]
