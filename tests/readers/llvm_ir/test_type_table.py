import random

import llvmlite.binding as llvm
import pytest

from kernelfit_service.errors import LimitError
from kernelfit_service.readers.llvm_ir.words import MAX_NESTING
from tests.support.ir import read_kernel

SCALARS = ["i8", "i16", "i32", "i64", "half", "float", "double"]
OTHERS = ["i1", "i24", "i128", "ptr", "ptr addrspace(1)", "ptr addrspace(3)", "ptr addrspace(5)", "ptr addrspace(7)"]


def random_type(rng, depth):
    choice = rng.randrange(5 if depth else 2)
    if choice == 0:
        return rng.choice(SCALARS + OTHERS)
    if choice == 1:
        return f"<{rng.choice([1, 2, 3, 4, 8, 16])} x {rng.choice(SCALARS)}>"
    if choice == 2:
        return f"[{rng.randrange(5)} x {random_type(rng, depth - 1)}]"
    fields = "{ " + ", ".join(random_type(rng, depth - 1) for _ in range(rng.randint(1, 4))) + " }"
    return fields if choice == 3 else f"<{fields}>"


@pytest.mark.parametrize(("triple", "chip"), [("amdgcn-amd-amdhsa", "gfx900"), ("r600--", "cypress")])
def test_layouts_are_those_of_llvm(triple, chip):
    rng = random.Random(8)
    types = [random_type(rng, 3) for _ in range(300)]
    llvm.initialize_all_targets()
    layout = llvm.Target.from_triple(triple).create_target_machine(cpu=chip).target_data
    module = llvm.parse_assembly("\n".join(f"@g{n} = external global {type}" for n, type in enumerate(types)))
    expected = [variable.global_value_type for variable in module.global_variables]
    allocas = "\n".join(f"alloca {type}, addrspace(5)" for type in types)
    kernel = read_kernel(f"define amdgpu_kernel void @k() {{ {allocas}\n ret void }}", triple)
    assert [(variable.type.text, variable.size, variable.type.alignment) for variable in kernel.variables] == [
        (type, layout.get_abi_size(real), layout.get_abi_alignment(real))
        for type, real in zip(types, expected, strict=True)
    ]


def test_deep_nesting_is_refused():
    type = "[1 x " * (MAX_NESTING + 1) + "i8" + "]" * (MAX_NESTING + 1)
    with pytest.raises(LimitError, match="nested more than"):
        read_kernel(f"define amdgpu_kernel void @k() {{ alloca {type}, addrspace(5)\n ret void }}")
