"""Rewrites a group of LDS accesses so that the back end emits the instructions that the engine planned."""

import re
from math import gcd
from typing import Final

from kernelfit_service.advice.editor import Editor
from kernelfit_service.engines.lds.accesses import Access
from kernelfit_service.engines.lds.packing import Alignment, Piece, Transfer
from kernelfit_service.engines.lds.rules import DWORD, WIDEST
from kernelfit_service.ir.model import Kernel, Value, Variable
from kernelfit_service.ir.types import TypeKind

_ALIGN: Final = re.compile(r', align \d+(?=(?:[^"]*"[^"]*")*[^"]*$)')


def data_of(access: Access, body: Kernel) -> Value:
    instruction = access.instruction
    return body.values[instruction.operands[1] if access.write else instruction.result]


def can_merge(members: list[Access], body: Kernel) -> bool:
    """Whether every value is plain bits that fill its bytes."""
    types = [data_of(access, body).type for access in members]
    return all(kind.scalar.kind in (TypeKind.INTEGER, TypeKind.FLOAT) and not kind.scalar.bits % 8 for kind in types)


def with_alignment(line: str, alignment: int) -> str:
    """The line of a variable, load or store, with another alignment."""
    aligned, count = _ALIGN.subn(f", align {alignment}", line)
    head, mark, metadata = line.partition(", !")
    return aligned if count else f"{head}, align {alignment}{mark}{metadata}"


def align_variable(editor: Editor, variable: Variable | None) -> None:
    if variable is not None and variable.alignment < WIDEST:
        editor.replace_line(variable.text_line, with_alignment(editor.line(variable.text_line), WIDEST))


class GroupRewriter:
    """Both rewrites address the group from one pointer, which derives from that of its first access."""

    def __init__(self, editor: Editor, body: Kernel, members: list[Access], alignment: Alignment) -> None:
        self._editor = editor
        self._body = body
        self._members = sorted(members, key=lambda access: access.position)
        self._alignment = alignment
        self._lowest = min(access.offset for access in members)
        first = self._members[0]
        pointer = body.values[first.instruction.operands[0]]
        self._pointer_type = pointer.type.text
        self._base = self._define(first, self._displaced(pointer.text, self._lowest - first.offset), "base")
        # Values are taken apart into lanes of this many bytes. A wider lane would let poison spread.
        scalars = [data_of(access, body).type.scalar.bits // 8 for access in members]
        self._lane = gcd(DWORD, *scalars, *(access.offset - self._lowest for access in members))
        self._lane_type = f"i{8 * self._lane}"

    def restate(self) -> None:
        """Leave each access where it is, as the base plus a constant, with the alignment that it has."""
        for access in self._members:
            data, place = data_of(access, self._body), self._place(access, access.offset)
            text = f"store {data.type.text} {data.text}" if access.write else f"{data.text} = load {data.type.text}"
            self._editor.replace(access.instruction, f"{text}, {place}")

    def merge(self, transfers: list[Transfer]) -> None:
        """Make each transfer's accesses together: reads at the first of them, writes at the last."""
        lanes: dict[int, str] = {}
        if self._members[0].write:
            for access in self._members:
                data = data_of(access, self._body)
                vector = self._define(access, f"bitcast {data.type.text} {data.text} to {self._vector(access.size)}")
                lanes |= self._split(access, vector, access.offset, access.size)
                self._editor.delete(access.instruction)
            for transfer in transfers:
                self._store(max(transfer.members, key=lambda access: access.position), transfer.pieces, lanes)
            return
        for transfer in transfers:
            lanes |= self._load(min(transfer.members, key=lambda access: access.position), transfer.pieces)
        for access in self._members:
            data, vector = data_of(access, self._body), self._join(access, lanes, access.offset, access.size)
            self._editor.replace(access.instruction, f"{data.text} = bitcast {vector} to {data.type.text}")

    def _load(self, at: Access, pieces: list[Piece]) -> dict[int, str]:
        lanes: dict[int, str] = {}
        for piece in pieces:
            vector = self._define(at, f"load {self._vector(piece.size)}, {self._place(at, piece.offset)}")
            lanes |= self._split(at, vector, piece.offset, piece.size)
        return lanes

    def _store(self, at: Access, pieces: list[Piece], lanes: dict[int, str]) -> None:
        for piece in pieces:
            vector = self._join(at, lanes, piece.offset, piece.size)
            self._editor.insert_before(at.instruction, f"store {vector}, {self._place(at, piece.offset)}")

    def _split(self, at: Access, vector: str, offset: int, size: int) -> dict[int, str]:
        """Names for the lanes of a vector, by their offset."""
        return {
            offset + index * self._lane: self._define(at, f"extractelement {self._vector(size)} {vector}, i32 {index}")
            for index in range(size // self._lane)
        }

    def _join(self, at: Access, lanes: dict[int, str], offset: int, size: int) -> str:
        """A typed vector of the lanes in these bytes."""
        vector = f"{self._vector(size)} poison"
        for index in range(size // self._lane):
            lane = f"{self._lane_type} {lanes[offset + index * self._lane]}"
            vector = f"{self._vector(size)} {self._define(at, f'insertelement {vector}, {lane}, i32 {index}')}"
        return vector

    def _vector(self, size: int) -> str:
        return f"<{size // self._lane} x {self._lane_type}>"

    def _place(self, at: Access, offset: int) -> str:
        """What follows the value or type in a load or store of this offset."""
        pointer = self._define(at, self._displaced(self._base, offset - self._lowest), "address")
        location = self._editor.debug_location(at.instruction)
        return f"{self._pointer_type} {pointer}, align {self._alignment.at(offset)}{location}"

    def _displaced(self, pointer: str, distance: int) -> str:
        return f"getelementptr i8, {self._pointer_type} {pointer}, i32 {distance}"

    def _define(self, at: Access, expression: str, hint: str = "lds") -> str:
        return self._editor.define_before(at.instruction, expression, hint)
