"""The registers and literals that an operand's text names."""

import re
from typing import Final, final

from kernelfit_service.ir.registers import FIRST_ACCUMULATION, FIRST_SCALAR, FIRST_VECTOR, REGISTER_COUNT

_FILES: Final = {
    "v": (FIRST_VECTOR, FIRST_ACCUMULATION),
    "a": (FIRST_ACCUMULATION, FIRST_SCALAR),
    "s": (FIRST_SCALAR, REGISTER_COUNT),
}
_REGISTER: Final = re.compile(
    r"(?:^|[-|(\[])(v|s|a|acc)(?:(\d{1,4})(?![\w@$])|\[(\d{1,4})(?::(\d{1,4}))?\]|(\[))(\.[lh])?"
)
_INTEGER: Final = re.compile(r"(?:lit(?:64)?\()?(-?(?:0x[0-9a-f]{1,16}|0|[1-9]\d{0,19}))\)?")


class UnreadableError(Exception):
    """Only an assembler could say what this code does: it uses macros, or expressions for registers."""


@final
class Operand:
    def __init__(self, text: str) -> None:
        words = text.lower().split()
        self.word = words[0] if words else ""
        # Modifiers follow the last operand after a space, and may hold commas of their own.
        self.has_modifiers = len(words) > 1
        self.registers: list[int] = []
        # ".l" or ".h" if it names 16 bits of a register.
        self.half = ""
        self.integer: int | None = None
        if register := _REGISTER.search(self.word):
            start, end = _FILES[register[1][0]]
            first = int(register[2] or register[3] or 0)
            last = int(register[4] or first)
            if register[5] or not first <= last < end - start:
                raise UnreadableError
            self.registers = list(range(start + first, start + last + 1))
            self.half = register[6] or ""
        elif integer := _INTEGER.fullmatch(self.word):
            self.integer = int(integer[1], 0)


@final
class OperandTable:
    """A listing names the same few operands over and over, so each text is read once."""

    def __init__(self) -> None:
        self._known: dict[str, Operand] = {}

    def read(self, text: str) -> list[Operand]:
        operands: list[Operand] = []
        for piece in text.split(","):
            operand = self._known.get(piece)
            if operand is None:
                operand = self._known[piece] = Operand(piece)
            operands.append(operand)
            if operand.has_modifiers:
                break
        return operands


def modifier(text: str, name: str) -> int:
    """The number after `name`, which includes its colon; 0 if it is not there."""
    start = text.find(name)
    if start < 0:
        return 0
    number = _INTEGER.match(text, start + len(name))
    if number is None:
        raise UnreadableError
    return int(number[1], 0)
