"""Types of values, and their layout in memory."""

from __future__ import annotations

from enum import IntEnum
from typing import Final, final


class Space(IntEnum):
    """An address space, by what it means. Each input format numbers them in its own way."""

    NONE = 0
    GENERIC = 1
    GLOBAL = 2
    CONSTANT = 3
    LOCAL = 4  # LDS on AMD; OpenCL's `local`
    PRIVATE = 5
    BUFFER = 6  # a buffer descriptor, with or without an offset
    OTHER = 7


class TypeKind(IntEnum):
    VOID = 0
    INTEGER = 1
    FLOAT = 2
    POINTER = 3
    VECTOR = 4
    ARRAY = 5
    STRUCT = 6
    OPAQUE = 7  # a handle, such as an OpenCL image


@final
class Type:
    """One object stands for each distinct type of a module, so `is` compares types. Never modified once read."""

    def __init__(self, kind: TypeKind, text: str, bits: int, size: int, alignment: int) -> None:
        self.kind = kind
        # As the input spells it.
        self.text = text
        # Bits that hold data: 1 for a boolean, 96 for three floats, 64 for four halves. No padding.
        self.bits = bits
        # 32-bit registers that hold the bits when packed.
        self.dwords = (bits + 31) // 32
        # Bytes from one array element to the next: 16 for three floats.
        self.size = size
        self.alignment = alignment
        # VECTOR and ARRAY: the element and how many. Otherwise None and 1.
        self.element: Type | None = None
        self.count = 1
        # STRUCT: the members and their byte offsets.
        self.fields: list[Type] = []
        self.offsets: list[int] = []
        # POINTER, and a VECTOR of pointers.
        self.space = Space.NONE

    @property
    def scalar(self) -> Type:
        """A vector's element; any other type itself."""
        return self.element if self.kind is TypeKind.VECTOR and self.element is not None else self

    def __repr__(self) -> str:
        return self.text


VOID: Final = Type(TypeKind.VOID, "void", 0, 0, 1)
