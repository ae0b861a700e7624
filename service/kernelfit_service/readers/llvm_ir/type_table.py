"""LLVM's types, laid out as its GPU targets lay them out."""

import re
from typing import Final, final

from kernelfit_service.ir.types import VOID, Space, Type, TypeKind
from kernelfit_service.readers.llvm_ir.words import Words

_FLOAT_BITS: Final = {"half": 16, "bfloat": 16, "float": 32, "double": 64, "fp128": 128}
_SPIR_SPACES: Final = {0: Space.PRIVATE, 1: Space.GLOBAL, 2: Space.CONSTANT, 3: Space.LOCAL, 4: Space.GENERIC}
# "Address Spaces" in LLVM's AMDGPUUsage.
_R600_SPACES: Final = {0: Space.GENERIC, 1: Space.GLOBAL, 2: Space.OTHER, 3: Space.LOCAL, 5: Space.PRIVATE}
_AMDGCN_SPACES: Final = {**_R600_SPACES, 7: Space.BUFFER, 8: Space.BUFFER, 9: Space.BUFFER}
_AMDGCN_POINTER_BITS: Final = {2: 32, 3: 32, 5: 32, 6: 32, 7: 160, 8: 128, 9: 192}
_STARTS_TYPE: Final = frozenset(("ptr", "<", "[", "{", "void", "metadata", "token", "target", *_FLOAT_BITS))


def starts_type(word: str) -> bool:
    return word in _STARTS_TYPE or word.startswith("%") or (word.startswith("i") and word[1:].isdigit())


@final
class TypeTable:
    """The types of one module, each made once."""

    def __init__(self, triple: str, data_layout: str, definitions: dict[str, str]) -> None:
        self.is_spir = triple.startswith("spir")
        is_amdgcn = triple.startswith("amdgcn")
        self.spaces = _SPIR_SPACES if self.is_spir else _AMDGCN_SPACES if is_amdgcn else _R600_SPACES
        self.default_pointer_bits = 64 if is_amdgcn or "64" in triple.partition("-")[0] else 32
        self.pointer_bits = dict(_AMDGCN_POINTER_BITS) if is_amdgcn else {}
        for space, bits in re.findall(r"(?:^|-)p(\d*):(\d+)", data_layout):
            self.pointer_bits[int(space or 0)] = int(bits)
        self.definitions = definitions
        self.known: dict[str, Type] = {"void": VOID}
        self.pointers: dict[str, Type] = {}
        self.boolean = self._word_type("i1", Words(""))

    def read(self, words: Words) -> Type:
        word = words.take()
        known = self.known.get(word)
        if known is not None:
            return known
        if word == "ptr":
            return self.pointer(words.take_in_parentheses() if words.accept("addrspace") else "0")
        words.descend()
        if word == "{" or (word == "<" and words.peek() == "{"):
            result = self._read_struct(words, word == "<", "")
        elif word == "<" or word == "[":
            count = words.take()
            words.at += 1
            element = self.read(words)
            words.at += 1
            result = self.vector(element, int(count)) if word == "<" else self._array(element, int(count))
        elif word == "target":
            result = self._read_handle(words)
        else:
            result = self._word_type(word, words)
        words.depth -= 1
        return result

    def pointer(self, number: str) -> Type:
        result = self.pointers.get(number)
        if result is None:
            bits = self.pointer_bits.get(int(number), self.default_pointer_bits)
            size = _power_of_two(bits // 8)
            result = Type(TypeKind.POINTER, "ptr" if number == "0" else f"ptr addrspace({number})", bits, size, size)
            result.space = self.spaces.get(int(number), Space.CONSTANT)
            self.pointers[number] = result
        return result

    def vector(self, element: Type, count: int) -> Type:
        text = f"<{count} x {element.text}>"
        result = self.known.get(text)
        if result is None:
            size = _power_of_two((element.bits * count + 7) // 8)
            result = self.known[text] = Type(TypeKind.VECTOR, text, element.bits * count, size, size)
            result.element = element
            result.count = count
            result.space = element.space
        return result

    def struct(self, fields: list[Type], packed: bool = False, name: str = "") -> Type:
        members = "{ " + ", ".join([field.text for field in fields]) + " }" if fields else "{}"
        text = name or (f"<{members}>" if packed else members)
        result = self.known.get(text)
        if result is None:
            offsets: list[int] = []
            size, alignment = 0, 1
            for field in fields:
                step = 1 if packed else field.alignment
                offsets.append(size + -size % step)
                size = offsets[-1] + field.size
                alignment = max(alignment, step)
            bits = sum([field.bits for field in fields])
            result = self.known[text] = Type(TypeKind.STRUCT, text, bits, size + -size % alignment, alignment)
            result.fields = fields
            result.offsets = offsets
        return result

    def _array(self, element: Type, count: int) -> Type:
        text = f"[{count} x {element.text}]"
        result = self.known.get(text)
        if result is None:
            result = Type(TypeKind.ARRAY, text, element.bits * count, element.size * count, element.alignment)
            result.element = element
            result.count = count
            self.known[text] = result
        return result

    def _read_struct(self, words: Words, packed: bool, name: str) -> Type:
        words.at += int(packed)
        fields: list[Type] = []
        while not words.accept("}"):
            fields.append(self.read(words))
        words.at += int(packed)
        return self.struct(fields, packed, name)

    def _read_handle(self, words: Words) -> Type:
        start = words.at
        words.skip_parentheses()
        text = "target(" + ", ".join(words.words[start + 1 : words.at - 1]) + ")"
        size = self.default_pointer_bits // 8
        return self.known.setdefault(text, Type(TypeKind.OPAQUE, text, size * 8, size, size))

    def _word_type(self, word: str, words: Words) -> Type:
        definition = self.definitions.get(word, "opaque")
        if definition != "opaque":
            body = Words(definition)
            body.depth = words.depth
            return self._read_struct(body, body.take() == "<", word)
        if word in _FLOAT_BITS:
            size = _FLOAT_BITS[word] // 8
            result = Type(TypeKind.FLOAT, word, size * 8, size, size)
        elif word.startswith("i"):
            bits = int(word[1:])
            alignment = min(_power_of_two((bits + 7) // 8), 8)
            result = Type(TypeKind.INTEGER, word, bits, -(-bits // (8 * alignment)) * alignment, alignment)
        else:
            result = Type(TypeKind.OPAQUE, word, 0, 0, 1)
        self.known[word] = result
        return result


def _power_of_two(size: int) -> int:
    return 1 << max(size - 1, 0).bit_length()
