"""Reads LLVM IR into the kernel model.

The input is the text that LLVM itself prints for a module that it has verified. That form is so regular that splitting
lines into words is enough, which is several times faster than walking LLVM's objects from Python.
"""

from kernelfit_service.readers.llvm_ir.kernels import read_headings, read_kernels

__all__ = ["read_headings", "read_kernels"]
