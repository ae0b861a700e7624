"""Reads AMDGPU machine code, gfx6 to gfx12, into the kernel model: LLVM's assembly, or llvm-objdump's disassembly."""

from kernelfit_service.readers.machine_code.bodies import read_machine_code

__all__ = ["read_machine_code"]
