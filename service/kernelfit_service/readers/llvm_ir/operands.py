"""The values of one function: named ones, constants, and constant expressions."""

import math
import struct
from typing import Final, final

from kernelfit_service.ir.model import Kernel, Value, ValueKind, Variable
from kernelfit_service.ir.types import Type, TypeKind
from kernelfit_service.readers.llvm_ir.metadata import unsigned_bounds
from kernelfit_service.readers.llvm_ir.module import Module
from kernelfit_service.readers.llvm_ir.type_table import starts_type
from kernelfit_service.readers.llvm_ir.words import Words

_CLOSING: Final = {"<": ">", "[": "]", "{": "}"}
_CASTS: Final = frozenset(("addrspacecast", "bitcast", "inttoptr", "ptrtoint", "ptrtoaddr", "trunc"))
_EXPRESSIONS: Final = frozenset(("getelementptr", "add", "sub", "xor", "extractelement", "insertelement", *_CASTS))
_COMPOUND: Final = frozenset(("splat", *_CLOSING, *_EXPRESSIONS))
_NAMED_INTEGERS: Final = {"true": 1, "false": 0, "null": 0, "zeroinitializer": 0}
_STARTS_CONSTANT: Final = frozenset(("undef", "poison", "none", "asm", *_NAMED_INTEGERS, *_COMPOUND))


@final
class Address:
    """The parts of a `getelementptr`."""

    def __init__(self, base: Value) -> None:
        self.type = base.type
        self.operands = [base.id]
        self.scales: list[int] = []
        self.offset = 0


@final
class Operands:
    def __init__(self, module: Module, kernel: Kernel) -> None:
        self.module = module
        self.types = module.types
        self.values = kernel.values
        self.named: dict[str, Value] = {}
        self.constants: dict[str, Value] = {}
        self.globals: dict[str, Variable] = {}

    def local(self, name: str, type: Type) -> Value:
        """A use may come before the definition, so whichever comes first makes the value."""
        value = self.named.get(name)
        if value is None:
            value = self.named[name] = self._add(ValueKind.RESULT, type, name)
        return value

    def typed(self, words: Words) -> Value:
        return self.read(words, self.types.read(words))

    def read(self, words: Words, type: Type) -> Value:
        word = words.take()
        if word.startswith("%"):
            return self.local(word, type)
        if word in _COMPOUND:
            words.descend()
            value = self._compound(word, words, type)
            words.depth -= 1
            return value
        known = self.constants.get(type.text + " " + word)
        return known if known is not None else self._simple(word, type)

    def argument(self, words: Words) -> Value:
        """An argument of a call: a type, attributes, then a value."""
        type = self.types.read(words)
        if type.text == "metadata":
            if starts_type(words.peek()):
                return self.typed(words)
            value = self._constant(type, words.take())
            words.skip_parentheses()
            return value
        self.skip_attributes(words)
        return self.read(words, type)

    def skip_attributes(self, words: Words) -> None:
        while True:
            word = words.peek()
            if word.startswith("%") or word in _STARTS_CONSTANT or not (word[0].islower() or word.startswith('"')):
                return
            words.at += 2 if word == "align" else 1
            words.skip_parentheses()

    def bounds(self, words: Words) -> tuple[int, int] | None:
        """Reads the `(type low, end)` of a `range` attribute."""
        words.at += 1
        bits = self.types.read(words).bits
        low, end = words.take(), words.take()
        words.at += 1
        return unsigned_bounds(_integer(low), _integer(end), bits)

    def address(self, words: Words) -> Address:
        """Reads from the element type of a `getelementptr` to its last index."""
        type = self.types.read(words)
        address = Address(self.typed(words))
        first = True
        while starts_type(words.peek()):
            index = self.typed(words)
            if index.type.kind is TypeKind.VECTOR:
                address.type = self.types.vector(address.type.scalar, index.type.count)
            if not first and type.kind is TypeKind.STRUCT:
                field = index.integer or 0
                address.offset += type.offsets[field]
                type = type.fields[field]
                continue
            if not first and type.element is not None:
                type = type.element
            first = False
            if index.integer is not None:
                address.offset += index.integer * type.size
            else:
                address.operands.append(index.id)
                address.scales.append(type.size)
        return address

    def _add(self, kind: ValueKind, type: Type, text: str) -> Value:
        value = Value(len(self.values), kind, type, text)
        self.values.append(value)
        return value

    def _constant(self, type: Type, text: str) -> Value:
        key = type.text + " " + text
        value = self.constants.get(key)
        if value is None:
            value = self.constants[key] = self._add(ValueKind.CONSTANT, type, text)
        return value

    def _simple(self, word: str, type: Type) -> Value:
        value = self._constant(type, word)
        kind = type.scalar.kind
        if word == "undef" or word == "poison":
            value.kind = ValueKind.UNDEFINED
        elif word.startswith("@"):
            value.kind = ValueKind.SYMBOL
            variable = value.variable = self.module.variable(word)
            if variable is not None:
                value.alignment = variable.alignment
                self.globals[word] = variable
        elif kind is TypeKind.FLOAT:
            value.real = _real(word)
        elif kind is TypeKind.INTEGER or word in _NAMED_INTEGERS:
            value.integer = _integer(word)
        return value

    def _compound(self, word: str, words: Words, type: Type) -> Value:
        if word in _CLOSING:
            return self._aggregate(word, words, type)
        start = words.at - 1
        while not words.accept("("):
            if words.take() == "inrange":
                # Only a promise about a vtable, and not needed to spell the address.
                words.at -= 1
                del words.words[words.at : words.at + 5]
        offset = 0
        if word == "getelementptr":
            address = self.address(words)
            source, offset = self.values[address.operands[0]], address.offset
            is_symbol = not address.scales
        else:
            source = self.typed(words)
            is_symbol = word == "addrspacecast" or word == "bitcast"
            if words.accept("to"):
                self.types.read(words)
            while words.peek() != ")":
                other = self.typed(words)
                source = source if other.variable is None else other
        words.at += 1
        value = self._constant(type, _spell(words.words[start : words.at]))
        value.variable = source.variable
        if word == "splat":
            value.integer, value.real = source.integer, source.real
        elif is_symbol and source.kind is ValueKind.SYMBOL:
            value.kind = ValueKind.SYMBOL
            value.offset = source.offset + offset
            value.alignment = math.gcd(source.alignment, offset)
        elif word == "inttoptr":
            value.integer = source.integer
        return value

    def _aggregate(self, opening: str, words: Words, type: Type) -> Value:
        packed = opening == "<" and type.kind is TypeKind.STRUCT
        closing = "}" if packed else _CLOSING[opening]
        words.at += int(packed)
        elements: list[Value] = []
        while not words.accept(closing):
            elements.append(self.typed(words))
        words.at += int(packed)
        text = ", ".join([f"{element.type.text} {element.text}" for element in elements])
        text = "{ " + text + " }" if closing == "}" else opening + text + closing
        value = self._constant(type, f"<{text}>" if packed else text)
        value.elements = [element.id for element in elements]
        return value


def _spell(words: list[str]) -> str:
    """Puts back the spaces and commas of a constant expression."""
    parts = [words[0]]
    for index in range(1, len(words)):
        previous, word = words[index - 1], words[index]
        if previous in ("(", "<", "[") or word in (")", ">", "]") or previous == "addrspace":
            parts.append(word)
        elif starts_type(word) and previous not in ("x", "to", "{", ">"):
            parts.append(", " + word)
        else:
            parts.append(" " + word)
    return "".join(parts)


def _integer(word: str) -> int:
    return _NAMED_INTEGERS[word] if word in _NAMED_INTEGERS else int(word)


def _real(word: str) -> float | None:
    if not word.startswith("0x"):
        return 0.0 if word == "zeroinitializer" else float(word)
    if word[2] == "H":
        return float(struct.unpack(">e", bytes.fromhex(word[3:]))[0])
    if word[2] == "R":
        return float(struct.unpack(">f", bytes.fromhex(word[3:] + "0000"))[0])
    # Floats are printed as doubles. Longer formats have a letter, and no GPU has them.
    return None if word[2] in "KLM" else float(struct.unpack(">d", int(word, 16).to_bytes(8, "big"))[0])
