"""The kernel model that readers fill and engines read. Start at `model.py`."""

from kernelfit_service.ir.model import (
    NO_BLOCK,
    NO_VALUE,
    Block,
    Instruction,
    Kernel,
    Location,
    Loop,
    Value,
    ValueKind,
    Variable,
)
from kernelfit_service.ir.operations import Op
from kernelfit_service.ir.types import Space, Type, TypeKind

__all__ = [
    "NO_BLOCK",
    "NO_VALUE",
    "Block",
    "Instruction",
    "Kernel",
    "Location",
    "Loop",
    "Op",
    "Space",
    "Type",
    "TypeKind",
    "Value",
    "ValueKind",
    "Variable",
]
