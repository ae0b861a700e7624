"""The three homes of a column of dwords, each as the code that reads and writes one of them.

Registers are written as private scalars and vectors that are only ever loaded and stored whole, of which LLVM's SROA
pass then makes SSA values.
"""

from dataclasses import dataclass
from typing import Final, Protocol

from kernelfit_service.advice.arrays.code import Code, Position
from kernelfit_service.engines.arrays.layout import Column, is_trimmed, stored_span
from kernelfit_service.engines.arrays.vectors import TUPLE_SIZES

_PRIVATE: Final = "ptr addrspace(5)"
# A chain of selects keeps a lane mask in SGPRs for each dword, and a tree keeps partial results in VGPRs.
_LONGEST_CHAIN: Final = 24


class Home(Protocol):
    """A dword is named by its number in the region, or by a `Position`."""

    def read(self, code: Code, word: int | Position) -> str: ...

    def write(self, code: Code, word: int | Position, value: str) -> None: ...

    def mark(self, code: Code, hint: str) -> None:
        """The variable's lifetime starts or ends, so its content does not matter."""


@dataclass(frozen=True)
class _Tuple:
    slot: str
    words: range

    @property
    def type(self) -> str:
        return "i32" if len(self.words) == 1 else f"<{len(self.words)} x i32>"

    def load(self, code: Code) -> str:
        return code.value(f"load {self.type}, {_PRIVATE} {self.slot}")

    def store(self, code: Code, value: str) -> None:
        code.do(f"store {self.type} {value}, {_PRIVATE} {self.slot}")

    def get(self, code: Code, index: str) -> str:
        whole = self.load(code)
        return whole if len(self.words) == 1 else code.value(f"extractelement {self.type} {whole}, i32 {index}")

    def put(self, code: Code, index: str, value: str) -> None:
        if len(self.words) > 1:
            value = code.value(f"insertelement {self.type} {self.load(code)}, i32 {value}, i32 {index}")
        self.store(code, value)

    def find(self, code: Code, position: Position) -> tuple[str, str]:
        """Whether the position is in this tuple, and an index that is safe either way."""
        if len(self.words) == 1:
            return position.equals(code, self.words[0]), "0"
        index = position.index(code, self.words[0], self.words.step)
        if position.words[0] in self.words and position.words[-1] in self.words:
            return "true", index
        inside = code.value(f"icmp ult i32 {index}, {len(self.words)}")
        return inside, code.select(inside, index, "0")


class Registers:
    """At exact size: scalars, or the largest tuples that add up to the column, as 32 + 16 + 1 do to 49."""

    def __init__(self, entry: Code, column: Column, as_tuples: bool) -> None:
        groups = [range(word, word + 1) for word in column.live]
        if as_tuples:
            groups, rest = [], stored_span(column).numbers()
            while rest:
                size = max(size for size in TUPLE_SIZES if size <= len(rest))
                groups.append(rest[:size])
                rest = rest[size:]
        self._as_tuples = as_tuples
        self._tuples = []
        for words in groups:
            new = _Tuple(entry.editor.fresh("register"), words)
            entry.do(f"{new.slot} = alloca {new.type}, addrspace(5)")
            self._tuples.append(new)
        self._by_word = {word: each for each in self._tuples for word in each.words}

    def read(self, code: Code, word: int | Position) -> str:
        if isinstance(word, int):
            holder = self._by_word[word]
            return holder.get(code, str(holder.words.index(word)))
        first, *others = self._reached(word)
        if len(others) >= _LONGEST_CHAIN and not self._as_tuples:
            return self._select_tree(code, word)
        value = first.get(code, first.find(code, word)[1])
        for other in others:
            inside, index = other.find(code, word)
            value = code.select(inside, other.get(code, index), value)
        return value

    def write(self, code: Code, word: int | Position, value: str) -> None:
        if isinstance(word, int):
            holder = self._by_word[word]
            holder.put(code, str(holder.words.index(word)), value)
            return
        for holder in self._reached(word):
            inside, index = holder.find(code, word)
            holder.put(code, index, value if inside == "true" else code.select(inside, value, holder.get(code, index)))

    def mark(self, code: Code, hint: str) -> None:
        for each in self._tuples:
            each.store(code, "undef")

    def _select_tree(self, code: Code, position: Position) -> str:
        """Each level tests one bit of the index."""
        index = position.index(code, position.words[0], position.words.step)

        def among(words: range) -> str:
            if len(words) == 1:
                return self._by_word[words[0]].load(code) if words[0] in self._by_word else ""
            half = 1 << (len(words) - 1).bit_length() - 1
            low, high = among(words[:half]), among(words[half:])
            if not (low and high):
                return low or high
            return code.select(code.value(f"icmp eq i32 {code.value(f'and i32 {index}, {half}')}, 0"), low, high)

        return among(position.words)

    def _reached(self, position: Position) -> list[_Tuple]:
        return list(dict.fromkeys(self._by_word[word] for word in position.words if word in self._by_word))


class _Memory:
    """The column's live span, and one spare dword to which an index outside that span is sent."""

    def __init__(self, column: Column) -> None:
        self._words = stored_span(column).numbers()
        self.count = len(self._words) + is_trimmed(column)

    def read(self, code: Code, word: int | Position) -> str:
        return code.value(f"load i32, {self._pointer(code, self._index(code, word))}, align 4")

    def write(self, code: Code, word: int | Position, value: str) -> None:
        code.do(f"store i32 {value}, {self._pointer(code, self._index(code, word))}, align 4")

    def _index(self, code: Code, word: int | Position) -> str:
        if isinstance(word, int):
            return str(self._words.index(word))
        index = word.index(code, self._words[0], self._words.step)
        if word.words[0] in self._words and word.words[-1] in self._words:
            return index
        return code.select(code.value(f"icmp ult i32 {index}, {len(self._words)}"), index, str(len(self._words)))

    def _pointer(self, code: Code, index: str) -> str:
        raise NotImplementedError


class Scratch(_Memory):
    def __init__(self, entry: Code, column: Column, symbol: str) -> None:
        super().__init__(column)
        self._slot = symbol
        entry.do(f"{self._slot} = alloca [{self.count} x i32], align 4, addrspace(5)")

    def mark(self, code: Code, hint: str) -> None:
        code.do(f"call void @llvm.{hint}.p5({_PRIVATE} {self._slot})")

    def _pointer(self, code: Code, index: str) -> str:
        return f"{_PRIVATE} " + code.value(f"getelementptr inbounds i32, {_PRIVATE} {self._slot}, i32 {index}")


class Lds(_Memory):
    """Element e of work-item w is dword e * copies + w, so a lane keeps to one bank whatever its index."""

    def __init__(self, entry: Code, column: Column, copies: int, work_item: str) -> None:
        super().__init__(column)
        self._row = f"[{copies} x i32]"
        symbol = entry.editor.fresh("private", "@")
        entry.editor.add(
            f"{symbol} = internal unnamed_addr addrspace(3) global [{self.count} x {self._row}] poison, align 4"
        )
        self._own = entry.value(f"getelementptr inbounds i32, ptr addrspace(3) {symbol}, i32 {work_item}")

    def mark(self, code: Code, hint: str) -> None:
        """LDS is the kernel's for as long as it runs."""

    def _pointer(self, code: Code, index: str) -> str:
        address = code.value(f"getelementptr inbounds {self._row}, ptr addrspace(3) {self._own}, i32 {index}")
        return f"ptr addrspace(3) {address}"
