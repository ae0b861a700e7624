"""Kernel models from IR written in a test."""

import llvmlite.binding as llvm

from kernelfit_service.readers.llvm_ir import read_kernels


def canonical(text, triple="amdgcn-amd-amdhsa"):
    """The text as LLVM prints it, once verified. The triple applies if the text names none."""
    if "target triple" not in text:
        text = f'target triple = "{triple}"\n{text}'
    module = llvm.parse_assembly(text, context=llvm.create_context())
    module.verify()
    return str(module)


def read_kernel(text, triple="amdgcn-amd-amdhsa"):
    (kernel,) = read_kernels(canonical(text, triple))
    return kernel


def value_named(kernel, text):
    """The value that the IR spells `text`, such as "%sum"."""
    (value,) = (value for value in kernel.values if value.text == text)
    return value
