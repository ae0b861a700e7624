"""The kernels of a module, each with the functions that it calls."""

from collections.abc import Collection

from kernelfit_service.ir.model import Kernel
from kernelfit_service.llvm_text.syntax import unquote
from kernelfit_service.readers.llvm_ir.functions import FunctionReader, stage_of
from kernelfit_service.readers.llvm_ir.module import Module


def read_kernels(canonical_ir: str, names: Collection[str] | None = None) -> list[Kernel]:
    """The kernels and shaders in the order of the text, or only those with the given names.

    `canonical_ir` is what LLVM prints for a verified module. Functions that none of them calls are never read.
    """
    module = Module(canonical_ir)
    entries = [symbol for symbol in _entries(module) if names is None or unquote(symbol[1:]) in names]
    bodies: dict[str, Kernel] = {}
    calls: list[tuple[Kernel, str, str]] = []
    pending = entries.copy()
    while pending:
        symbol = pending.pop()
        if symbol in bodies:
            continue
        reader = FunctionReader(module, symbol)
        bodies[symbol] = reader.read()
        for name, callee in reader.instructions.called.items():
            if callee in module.definitions:
                calls.append((bodies[symbol], name, callee))
                pending.append(callee)
    for caller, name, callee in calls:
        caller.callees[name] = bodies[callee]
    return [bodies[symbol] for symbol in entries]


def read_headings(canonical_ir: str) -> list[Kernel]:
    """The kernels and shaders with their stage, location, sizes, attributes and arguments, but with no body."""
    module = Module(canonical_ir)
    return [FunctionReader(module, symbol).kernel for symbol in _entries(module)]


def _entries(module: Module) -> list[str]:
    return [symbol for symbol, index in module.definitions.items() if stage_of(module.lines[index]) != "function"]
