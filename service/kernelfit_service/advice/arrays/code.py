"""Writes the IR lines that replace one instruction, and turns values into integer pieces and back."""

from dataclasses import dataclass

from kernelfit_service.advice.editor import Editor
from kernelfit_service.ir.model import Instruction
from kernelfit_service.ir.types import Type, TypeKind


class Code:
    def __init__(self, editor: Editor, origin: Instruction | None = None) -> None:
        """New lines take the source line of `origin`."""
        self.editor = editor
        self.lines: list[str] = []
        self._location = "" if origin is None else editor.debug_location(origin)

    def value(self, expression: str) -> str:
        name = self.editor.fresh("array")
        self.do(f"{name} = {expression}")
        return name

    def do(self, instruction: str) -> None:
        self.lines.append(f"  {instruction}{self._location}")

    def add(self, left: str, right: int) -> str:
        return self.value(f"add i32 {left}, {right}") if right else left

    def select(self, condition: str, yes: str, no: str) -> str:
        return self.value(f"select i1 {condition}, i32 {yes}, i32 {no}")

    def resize(self, value: str, bits: int, wanted: int, extend: str = "zext") -> str:
        if bits == wanted:
            return value
        return self.value(f"{extend if bits < wanted else 'trunc'} i{bits} {value} to i{wanted}")

    def split(self, value: str, type: Type, width: int) -> list[str]:
        """The bytes that storing the value would write, as integers of `width` bytes."""
        text = type.text
        if type.kind is TypeKind.VECTOR and type.scalar.bits < 8 * width:
            # One poison lane must not spoil the others in its piece.
            value = self.value(f"freeze {text} {value}")
        if type.scalar.kind is TypeKind.POINTER:
            value, text = self.value(f"ptrtoint {text} {value} to {_as_integers(type)}"), _as_integers(type)
        bits = type.bits + -type.bits % 8
        if bits != type.bits:
            value, text = self.resize(self._cast(value, text, f"i{type.bits}"), type.bits, bits), f"i{bits}"
        count = bits // (8 * width)
        pieces = _pieces_type(count, width)
        value = self._cast(value, text, pieces)
        return (
            [value] if count == 1 else [self.value(f"extractelement {pieces} {value}, i32 {n}") for n in range(count)]
        )

    def join(self, pieces: list[str], type: Type, width: int) -> str:
        """The inverse of `split`."""
        text, value = _pieces_type(len(pieces), width), pieces[0]
        if len(pieces) > 1:
            value = "poison"
            for position, piece in enumerate(pieces):
                value = self.value(f"insertelement {text} {value}, i{8 * width} {piece}, i32 {position}")
        bits = 8 * width * len(pieces)
        if bits != type.bits:
            value, text = self.resize(self._cast(value, text, f"i{bits}"), bits, type.bits), f"i{type.bits}"
        if type.scalar.kind is not TypeKind.POINTER:
            return self._cast(value, text, type.text)
        integers = _as_integers(type)
        return self.value(f"inttoptr {integers} {self._cast(value, text, integers)} to {type.text}")

    def _cast(self, value: str, old: str, new: str) -> str:
        return value if old == new else self.value(f"bitcast {old} {value} to {new}")


@dataclass(frozen=True)
class Position:
    """A dword that is chosen at run time, whose byte offset in its region is `value + bias`."""

    value: str
    bias: int
    # The dwords that it may be, by number.
    words: range

    def equals(self, code: Code, word: int) -> str:
        return code.value(f"icmp eq i32 {self.value}, {4 * word - self.bias}")

    def index(self, code: Code, first: int, step: int) -> str:
        """Its place among the dwords first, first + step... Negative if it comes before them."""
        distance = code.add(self.value, self.bias - 4 * first)
        if step & (step - 1):
            return code.value(f"sdiv exact i32 {distance}, {4 * step}")
        return code.value(f"ashr exact i32 {distance}, {step.bit_length() + 1}")


def _pieces_type(count: int, width: int) -> str:
    return f"i{8 * width}" if count == 1 else f"<{count} x i{8 * width}>"


def _as_integers(pointers: Type) -> str:
    scalar = f"i{pointers.scalar.bits}"
    return f"<{pointers.count} x {scalar}>" if pointers.kind is TypeKind.VECTOR else scalar
