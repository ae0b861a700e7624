"""A kernel's part must compile to the figures that llc gives it in the whole module."""

import random

import pytest

from kernelfit_service.llvm_text.module import Module
from kernelfit_service.llvm_text.split import Splitter
from tests.support.jobs import default_toolchain, figures
from tests.support.kernels import function_using, llc_resources, module_of, resources_of


def random_module(generator):
    """Kernels and functions that share LDS, call each other in every way, and take each other's addresses."""
    variables = [f"@lds{n} = internal addrspace(3) global [{generator.randint(1, 300)} x i32] poison" for n in range(3)]

    def body(callees, lds_chance):
        lines = [
            f'call void asm sideeffect "", "~{{v{generator.randrange(60)}}},~{{s{generator.randrange(40, 70)}}}"()'
        ]
        lines += [
            f"store volatile i32 1, ptr addrspace(3) @lds{n}" for n in range(3) if generator.random() < lds_chance
        ]
        for callee in generator.sample(callees, min(len(callees), generator.randint(0, 2))):
            choices = [f"call void {callee}()", f"tail call void {callee}()", f"store volatile ptr {callee}, ptr %p"]
            lines += generator.choices(choices, [6, 1, 1])
        lines += generator.choices(["", "call void %p()", "call void @unknown()"], [20, 1, 1])
        return "%p = load volatile ptr, ptr addrspace(1) null\n" + "\n".join(lines) + "\nret void"

    functions = [f"@f{n}" for n in range(4)]
    linkages = ["internal", "internal", ""]
    defined = [
        f"define {generator.choice(linkages)} void {name}() noinline norecurse {{ {body(functions[:n], 0.08)} }}"
        for n, name in enumerate(functions)
    ]
    kernels = [f"define amdgpu_kernel void @k{n}() {{ {body(functions, 0.4)} }}" for n in range(4)]
    return module_of("declare void @unknown()", *variables, *defined, *kernels)


def parts(ir):
    module = Module(default_toolchain().backend().canonical(ir.encode()))
    kernels = [key for key, text in module.entities.items() if "amdgpu_kernel" in text]
    return {part.kernels: part.ir for part in Splitter(module).split(kernels)}


@pytest.mark.needs("llc-22")
def test_parts_of_tangled_modules_get_the_whole_modules_figures():
    generator, alone = random.Random(11), 0
    for _ in range(60):
        ir = random_module(generator)
        assert resources_of(figures(ir, "gfx900")) == llc_resources(ir, "gfx900"), ir
        alone += sum("@f" in text and len(kernels) == 1 for kernels, text in parts(ir).items())
    assert alone > 20


def test_editing_one_kernel_leaves_the_others_parts_alone():
    last = 'define amdgpu_kernel void @b(ptr %p) "x"="#0 !0" { %v = load i32, ptr %p, !range !{i32 0, i32 9} ret void }'
    edited = 'define amdgpu_kernel void @a(ptr %p) "y" { %v = load i32, ptr %p, !range !{i32 0, i32 5} ret void }'
    before, after = parts(module_of(function_using("a", size=""), last)), parts(module_of(edited, last))
    assert before["@b",] == after["@b",]
    assert before["@a",] != after["@a",]
    assert '"#0 !0"' in after["@b",]


def test_kernels_that_share_a_large_callee_compile_it_once():
    callee = "define void @f() noinline {" + "store volatile i32 0, ptr null\n" * 2000 + "ret void }"
    callers = [f"define amdgpu_kernel void @{name}() {{ call void @f() ret void }}" for name in "ab"]
    assert list(parts(module_of(callee, *callers, function_using("c")))) == [("@a", "@b"), ("@c",)]
