"""LDS accesses, as the rest of the engine sees them, whether they come from IR or from machine code."""

from __future__ import annotations

from typing import Final, final

from kernelfit_service.ir.address import Address
from kernelfit_service.ir.model import Block, Instruction, Variable

# A longer copy, like one of unknown length, becomes a loop. It counts as one step of that loop.
_LARGEST: Final = 1024


@final
class Stream:
    """Addresses that differ only by a constant: one base, and the same terms."""

    def __init__(self, index: int, origin: Address, array: str) -> None:
        self.index = index
        # Its constant is 0.
        self.origin = origin
        self.array = array
        self.variable: Variable | None = None
        # No other base reaches this base's memory.
        self.exclusive = False
        # A pointer that the launch passes.
        self.argument = False
        # Powers of two that divide the base and the terms. The compiler can raise a variable's alignment at will.
        self.base_alignment = 1
        self.stride = 1
        self.non_negative = False

    @property
    def is_static(self) -> bool:
        return self.variable is not None and self.variable.size > 0


@final
class Access:
    def __init__(self, instruction: Instruction, block: Block, stream: Stream, offset: int, write: bool) -> None:
        self.instruction = instruction
        self.block = block
        self.stream = stream
        # Bytes from the stream's origin, and bytes moved.
        self.offset = offset
        self.size = instruction.size if 0 < instruction.size <= _LARGEST else instruction.alignment
        self.write = write
        self.atomic = False
        # The alignment that the input states.
        self.alignment = instruction.alignment
        # Among the kernel's accesses, and among the instructions of its body.
        self.index = 0
        self.position = instruction.index
        # Instructions before it in its body, other than accesses and their addresses.
        self.work_before = 0
        # Accesses of one stream that the back end is expected to address from one register share this number.
        self.register = 0

    def where(self) -> str:
        location = self.instruction.location
        return f"access {self.index}" if location is None or not location.line else f"line {location.line}"


@final
class Accesses:
    """Those of one body."""

    def __init__(self) -> None:
        self.all: list[Access] = []
        # Accesses that always run together, with no barrier, fence, atomic, volatile access or call between them.
        self.segments: list[list[Access]] = []
        # Accesses that never move or fuse.
        self.pinned: list[Access] = []
        # It has an access through a generic pointer that may lead anywhere.
        self.has_untraced = False
        self._open = False

    def add(self, access: Access) -> None:
        if not self._open:
            self.segments.append([])
            self._open = True
        self.segments[-1].append(access)
        self.all.append(access)

    def pin(self, access: Access) -> None:
        self.pinned.append(access)
        self.all.append(access)
        self.cut()

    def cut(self) -> None:
        self._open = False
