"""An index of a module's top-level lines. What they define is read on first use."""

import re
from typing import Final, final

from kernelfit_service.ir.model import Variable
from kernelfit_service.llvm_text.syntax import unquote
from kernelfit_service.readers.llvm_ir.callees import Callee, classify_callee
from kernelfit_service.readers.llvm_ir.metadata import Metadata
from kernelfit_service.readers.llvm_ir.type_table import TypeTable
from kernelfit_service.readers.llvm_ir.words import Words

_NAME: Final = r'(?:"[^"]*"|[-\w$.]+)'
_SYMBOL: Final = re.compile("@" + _NAME)
_TYPE_DEFINITION: Final = re.compile(f"(%{_NAME}) = type (.*)")
_ATTRIBUTE_GROUP: Final = re.compile(r" (#\d+)")
_ALIGNMENT: Final = re.compile(r", align (\d+)")
_DEBUG_NODE: Final = re.compile(r"!dbg (!\d+)")


@final
class Module:
    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.metadata = Metadata()
        # By symbol, with its "@": the index of the line that introduces it.
        self.definitions: dict[str, int] = {}
        self.declarations: dict[str, int] = {}
        self.globals: dict[str, int] = {}
        self._attribute_groups: dict[str, str] = {}
        self._named_types: dict[str, str] = {}
        self._target: dict[str, str] = {}
        self._variables: dict[str, Variable] = {}
        self._callees: dict[str, Callee] = {}
        index = 0
        while index < len(self.lines):
            index = self._index_line(self.lines[index], index) + 1
        self.triple = self._target.get("triple", "")
        self.types = TypeTable(self.triple, self._target.get("datalayout", ""), self._named_types)

    def attributes(self, heading: str) -> str:
        """The attribute group of a `define` or `declare` line."""
        symbol = _SYMBOL.search(heading)
        group = _ATTRIBUTE_GROUP.search(heading, 0 if symbol is None else symbol.end())
        return "" if group is None else self._attribute_groups.get(group[1], "")

    def callee(self, symbol: str) -> Callee:
        callee = self._callees.get(symbol)
        if callee is None:
            index = self.definitions.get(symbol, self.declarations.get(symbol, -1))
            attributes = self.attributes(self.lines[index]) if index >= 0 else ""
            may_be_builtin = self.types.is_spir and symbol in self.declarations
            callee = self._callees[symbol] = classify_callee(unquote(symbol[1:]), attributes, may_be_builtin)
        return callee

    def variable(self, symbol: str) -> Variable | None:
        """None for a function or an alias."""
        if symbol not in self._variables and symbol in self.globals:
            self._read_variable(symbol, self.globals[symbol])
        return self._variables.get(symbol)

    def _index_line(self, line: str, index: int) -> int:
        """Returns the index of the last line of what starts here."""
        if line.startswith("!"):
            self.metadata.nodes[line[: line.find(" ")]] = line
        elif line.startswith("define "):
            self.definitions[_symbol(line)] = index
            return self.lines.index("}", index)
        elif line.startswith("declare "):
            self.declarations[_symbol(line)] = index
        elif line.startswith("@"):
            self.globals[_symbol(line)] = index
        elif line.startswith("attributes "):
            self._attribute_groups[line.split(" ", 2)[1]] = line
        elif line.startswith("target "):
            self._target[line.split(" ", 2)[1]] = line.split('"')[1]
        elif definition := _TYPE_DEFINITION.match(line):
            self._named_types[definition[1]] = definition[2]
        return index

    def _read_variable(self, symbol: str, index: int) -> None:
        line = self.lines[index]
        words = Words(line)
        space = "0"
        word = words.take()
        while word != "global" and word != "constant":
            if word == "alias" or word == "ifunc":
                return
            if word == "addrspace":
                space = words.take_in_parentheses()
            word = words.take()
        type = self.types.read(words)
        trailer = line[line.rfind('"') + 1 :]
        alignment = _ALIGNMENT.search(trailer)
        variable = Variable(
            symbol, self.types.pointer(space).space, type, int(alignment[1]) if alignment else type.alignment, index
        )
        variable.read_only = word == "constant"
        if debug := _DEBUG_NODE.search(trailer):
            name, variable.location = self.metadata.declaration(debug[1])
            variable.name = name or variable.name
        self._variables[symbol] = variable


def _symbol(line: str) -> str:
    found = _SYMBOL.search(line)
    return "" if found is None else found[0]
