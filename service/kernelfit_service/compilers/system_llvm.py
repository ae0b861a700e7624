"""Code generation by the machine's own libLLVM, through LLVM's C API. Only `llvm_process` may load this.

llvmlite's LLVM is built with assertions, and takes half as long again for the same code.
"""

import ctypes
import functools
from ctypes import POINTER, byref, c_char_p, c_int, c_size_t, c_uint, c_void_p

_OUT = POINTER(c_void_p)
# From llvm-c/Core.h, IRReader.h, Analysis.h and TargetMachine.h: the result, then the parameters.
_SIGNATURES: dict[str, tuple[type | None, list[type]]] = {
    "LLVMGetVersion": (None, [POINTER(c_uint)] * 3),
    "LLVMContextCreate": (c_void_p, []),
    "LLVMContextDispose": (None, [c_void_p]),
    "LLVMCreateMemoryBufferWithMemoryRangeCopy": (c_void_p, [c_char_p, c_size_t, c_char_p]),
    "LLVMParseIRInContext": (c_int, [c_void_p, c_void_p, _OUT, POINTER(c_char_p)]),
    "LLVMVerifyModule": (c_int, [c_void_p, c_int, POINTER(c_char_p)]),
    "LLVMGetTargetFromTriple": (c_int, [c_char_p, _OUT, POINTER(c_char_p)]),
    "LLVMCreateTargetMachine": (c_void_p, [c_void_p, c_char_p, c_char_p, c_char_p, c_int, c_int, c_int]),
    "LLVMSetTargetMachineAsmVerbosity": (None, [c_void_p, c_int]),
    "LLVMTargetMachineEmitToMemoryBuffer": (c_int, [c_void_p, c_void_p, c_int, POINTER(c_char_p), _OUT]),
    "LLVMGetBufferStart": (c_void_p, [c_void_p]),
    "LLVMGetBufferSize": (c_size_t, [c_void_p]),
    "LLVMDisposeMemoryBuffer": (None, [c_void_p]),
}
_AGGRESSIVE, _PIC, _SMALL_CODE_MODEL = 3, 2, 3
_RETURN_STATUS, _ASSEMBLY_FILE = 2, 0


class SystemLlvm:
    def __init__(self, path: str) -> None:
        self._path = path
        self._machine = functools.cache(self._create_machine)

    @functools.cached_property
    def _library(self) -> ctypes.CDLL:
        """Loaded when first used, since a run that only reads logs or binaries need not map it."""
        library = ctypes.CDLL(self._path)
        for name, (result, parameters) in _SIGNATURES.items():
            function = getattr(library, name)
            function.restype, function.argtypes = result, parameters
        # Without the assembly parser, inline assembly is copied through, and can open no file.
        for part in ("TargetInfo", "Target", "TargetMC", "AsmPrinter"):
            getattr(library, f"LLVMInitializeAMDGPU{part}")()
        return library

    def version(self) -> str:
        numbers = [c_uint() for _ in range(3)]
        self._library.LLVMGetVersion(*map(byref, numbers))
        return f"LLVM {'.'.join(str(number.value) for number in numbers)}"

    def assemble(self, ir: str, triple: str, cpu: str, features: str) -> str:
        library, source = self._library, ir.encode()
        module, output, error = c_void_p(), c_void_p(), c_char_p()
        machine, context = self._machine(triple, cpu, features), library.LLVMContextCreate()
        try:
            # The parser takes the buffer over, and the context the module.
            buffer = library.LLVMCreateMemoryBufferWithMemoryRangeCopy(source, len(source), b"<string>")
            if (
                library.LLVMParseIRInContext(context, buffer, byref(module), byref(error))
                or library.LLVMVerifyModule(module, _RETURN_STATUS, byref(error))
                or library.LLVMTargetMachineEmitToMemoryBuffer(
                    machine, module, _ASSEMBLY_FILE, byref(error), byref(output)
                )
            ):
                raise _failure(error)
            assembly = ctypes.string_at(library.LLVMGetBufferStart(output), library.LLVMGetBufferSize(output))
            library.LLVMDisposeMemoryBuffer(output)
            return assembly.decode(errors="replace")
        finally:
            library.LLVMContextDispose(context)

    def _create_machine(self, triple: str, cpu: str, features: str) -> int:
        library, target, error = self._library, c_void_p(), c_char_p()
        if library.LLVMGetTargetFromTriple(triple.encode(), byref(target), byref(error)):
            raise _failure(error)
        names = (name.encode() for name in (triple, cpu, features))
        machine: int = library.LLVMCreateTargetMachine(target, *names, _AGGRESSIVE, _PIC, _SMALL_CODE_MODEL)
        library.LLVMSetTargetMachineAsmVerbosity(machine, 1)
        return machine


def _failure(error: c_char_p) -> RuntimeError:
    return RuntimeError((error.value or b"").decode(errors="replace"))
