"""The one IR editor: changes to canonical text, addressed by the kernel model's pointers into it.

Edits are collected and made together by `render`, so every pointer stays valid meanwhile. New lines use the
spellings of the model (`Value.text`, `Type.text`, `Block.label`) and names from `fresh`. The editor keeps the text
well formed; keeping the meaning is the caller's job.
"""

import re
from collections import defaultdict
from typing import Final

from kernelfit_service.ir.model import Block, Instruction, Kernel
from kernelfit_service.ir.operations import Op
from kernelfit_service.llvm_text.syntax import NAME, STRING, defined_global, replace_symbols, symbols_in

_RESULT: Final = re.compile(rf"\s*(%{NAME}) = ")
_NUMBERED_LABEL: Final = re.compile(r"(\d+):")
_DEBUG_LOCATION: Final = re.compile(r", !dbg !\d+")
_ATTRIBUTE: Final = re.compile(rf"{STRING}(?:={STRING})?|[\w-]+(?:\([^)]*\)|=\d+)?")
_PARENTHESIS: Final = re.compile(rf"[()]|{STRING}")
_GROUP_SLOT: Final = re.compile(r"((?: \w*unnamed_addr)?(?: addrspace\(\d+\))?)(?: #(\d+))?")
_GROUP: Final = re.compile(r"^attributes #(\d+) = \{(.*)\}$", re.MULTILINE)


class Editor:
    def __init__(self, ir: str, kernel: Kernel) -> None:
        """`kernel` was read from `ir`. Instructions and variables of its callees can be edited too."""
        self._ir = ir
        self._kernel = kernel
        self._lines = ir.split("\n")
        self._replaced: dict[int, list[str]] = {}
        self._before: defaultdict[int, list[str]] = defaultdict(list)
        self._after: defaultdict[int, list[str]] = defaultdict(list)
        self._substitutes: dict[str, str] = {}
        self._added: dict[str, str] = {}
        self._attributes: defaultdict[int, dict[str, str]] = defaultdict(dict)
        self._prefix = "kf"
        while f"{self._prefix}." in ir:
            self._prefix += "_"
        self._names = 0

    def fresh(self, hint: str = "value", sigil: str = "%") -> str:
        """A name that nothing else has. `hint` is a plain word; use the sigil "@" for a global."""
        self._names += 1
        return f"{sigil}{self._prefix}.{hint}.{self._names}"

    def line(self, text_line: int) -> str:
        """A line as it was read, without its indent."""
        return self._lines[text_line].strip()

    def typed(self, value: int) -> str:
        """A value of the kernel as an operand: "i32 %7"."""
        found = self._kernel.values[value]
        return f"{found.type.text} {found.text}"

    def expression(self, instruction: Instruction) -> str:
        """An instruction without its "%result = ", for making a copy."""
        text = self.line(instruction.text_line)
        result = _RESULT.match(text)
        return text[result.end() :] if result else text

    def debug_location(self, instruction: Instruction) -> str:
        """The ", !dbg !N" that gives a new line this instruction's source line; empty if it has none."""
        found = _DEBUG_LOCATION.search(self._lines[instruction.text_line])
        return found[0] if found else ""

    def replace_line(self, text_line: int, *lines: str) -> None:
        """Replace any one line, such as that of a `Variable` or a function's heading."""
        self._replaced[text_line] = list(lines)

    def replace(self, instruction: Instruction, *lines: str) -> None:
        """If the result is still used, one of the lines defines it under its old name, or `replace_uses` does."""
        self.replace_line(instruction.text_line, *lines)

    def delete(self, instruction: Instruction) -> None:
        self.replace(instruction)

    def insert_before(self, instruction: Instruction, *lines: str) -> None:
        """Repeated insertions at one place keep the order of the calls."""
        self._before[instruction.text_line] += lines

    def define_before(self, instruction: Instruction, expression: str, hint: str) -> str:
        """Insert an expression, and return its new name."""
        name = self.fresh(hint)
        self.insert_before(instruction, f"{name} = {expression}")
        return name

    def insert_after(self, instruction: Instruction, *lines: str) -> None:
        """Where the instruction's result is first available: for a phi, after the block's last phi."""
        if instruction.op is Op.PHI:
            block = self._kernel.blocks[instruction.block]
            instruction = next(other for other in reversed(block.instructions) if other.op is Op.PHI)
        self._after[instruction.text_line] += lines

    def insert_at_start(self, block: Block, *lines: str) -> None:
        """After the block's phis."""
        self.insert_before(next(first for first in block.instructions if first.op is not Op.PHI), *lines)

    def add_phi(self, block: Block, line: str) -> None:
        """Straight after the label, since debug records may stand before any other instruction."""
        self._after[block.text_line].append(line)

    def insert_at_entry(self, *lines: str) -> None:
        self.insert_at_start(self._kernel.blocks[0], *lines)

    def replace_operand(self, instruction: Instruction, old: str, new: str) -> None:
        """Replace a `%local` or `@global` in one instruction, as edited so far."""
        self.replace(instruction, *(_substitute(line, {old: new}) for line in self._edited(instruction)))

    def replace_incoming(self, phi: Instruction, block: Block, old: str, new: str) -> None:
        """Replace the value that a phi takes from one predecessor."""
        pair = f", {block.label} ]"
        self.replace(phi, *(line.replace(f"[ {old}{pair}", f"[ {new}{pair}") for line in self._edited(phi)))

    def _edited(self, instruction: Instruction) -> list[str]:
        return self._replaced.get(instruction.text_line, [self._lines[instruction.text_line]])

    def replace_uses(self, old: str, new: str) -> None:
        """Replace a `%local` or `@global` wherever the kernel's body reads it, new lines included."""
        self._substitutes[old] = new

    def add(self, definition: str) -> None:
        """Add a global variable, a declaration or a whole function, unless the module has that symbol."""
        self._added.setdefault(defined_global(definition), definition)

    def set_attribute(self, key: str, value: str | None = None, function: Kernel | None = None) -> None:
        """Set "key"="value", or with no value a keyword such as alwaysinline, on the kernel or a callee."""
        self._attributes[(function or self._kernel).text_line][key] = key if value is None else f'"{key}"="{value}"'

    def remove_attribute(self, key: str, function: Kernel | None = None) -> None:
        self._attributes[(function or self._kernel).text_line][key] = ""

    def render(self) -> str:
        """The edited module: valid IR if the edits are, but canonical only once LLVM has printed it."""
        lines = list(self._lines)
        replaced = dict(self._replaced)
        groups = self._new_attribute_groups(replaced)
        edited = sorted({*replaced, *self._before, *self._after})
        for index in edited:
            middle = replaced.get(index, [lines[index]])
            lines[index] = "\n".join([*self._before.get(index, ()), *middle, *self._after.get(index, ())])
        moved = self._replaced.keys() | self._before.keys() | self._after.keys()
        for function in self._kernel.call_tree():
            body = range(function.text_line + 1, function.text_end)
            substitutes = self._substitutes if function is self._kernel else {}
            if substitutes or not moved.isdisjoint(body):
                text = [_substitute(line, substitutes) for index in body for line in lines[index].split("\n")]
                old = self._lines[body.start : body.stop]
                lines[body.start : body.stop] = ["\n".join(_renumber(text, old)), *[""] * (len(body) - 1)]
        return "\n".join([*filter(None, lines), *self._new_globals(), *groups, ""])

    def _new_globals(self) -> list[str]:
        if not self._added:
            return []
        present = {defined_global(line) for line in self._lines if line.startswith(("@", "declare ", "define "))}
        return [definition for symbol, definition in self._added.items() if symbol not in present]

    def _new_attribute_groups(self, replaced: dict[int, list[str]]) -> list[str]:
        """Functions share attribute groups, so each changed heading in `replaced` gets a group of its own."""
        groups = dict(_GROUP.findall(self._ir)) if self._attributes else {}
        added = []
        for number, (index, changes) in enumerate(self._attributes.items(), max(map(int, groups), default=0) + 1):
            (heading,) = replaced.get(index, [self._lines[index]])
            slot = _attribute_slot(heading)
            old = {_attribute_key(text): text for text in _ATTRIBUTE.findall(groups.get(slot[2], ""))}
            attributes = " ".join(filter(None, (old | changes).values()))
            group = f" #{number}" if attributes else ""
            replaced[index] = [heading[: slot.end(1)] + group + heading[slot.end() :]]
            if attributes:
                added.append(f"attributes #{number} = {{ {attributes} }}")
        return added


def _attribute_key(attribute: str) -> str:
    return attribute.split('"')[1] if attribute.startswith('"') else re.split(r"[(=]", attribute)[0]


def _attribute_slot(heading: str) -> re.Match[str]:
    """What follows the parameter list, up to and including the attribute group."""
    depth = 0
    for token in _PARENTHESIS.finditer(heading, heading.index(defined_global(heading))):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if token[0] == ")" and not depth and (slot := _GROUP_SLOT.match(heading, token.end())):
            return slot
    raise ValueError(f"not a function heading: {heading}")


def _substitute(line: str, substitutes: dict[str, str]) -> str:
    if not substitutes:
        return line

    def final(symbol: str) -> str:
        for _ in substitutes:
            if symbol not in substitutes:
                break
            symbol = substitutes[symbol]
        return symbol

    result = _RESULT.match(line)
    start = result.end() if result else 0
    return line[:start] + replace_symbols(line[start:], final)


def _definitions(body: list[str]) -> list[str]:
    found = (_RESULT.match(line) or _NUMBERED_LABEL.match(line) for line in body)
    return ["%" + match[1].removeprefix("%") for match in found if match]


def _renumber(body: list[str], old_body: list[str]) -> list[str]:
    """LLVM wants unnamed values in rising order, which moving one breaks. Deal the same numbers out again."""
    defined = _definitions(body)
    numbered = [symbol for symbol in defined if symbol[1:].isdigit()]
    names = dict(zip(numbered, sorted(numbered, key=lambda symbol: int(symbol[1:])), strict=True))
    deleted = set(_definitions(old_body)).difference(defined)
    renumbered = []
    for line in body:
        if line.lstrip().startswith("#dbg_") and not deleted.isdisjoint(symbols_in(line)):
            continue
        if label := _NUMBERED_LABEL.match(line):
            renumbered.append(names[f"%{label[1]}"][1:] + ":")
        elif line:
            renumbered.append(replace_symbols(line, lambda symbol: names.get(symbol, symbol)))
    return renumbered
