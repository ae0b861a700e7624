"""Metadata nodes, read only when asked for: source locations, variable names, ranges."""

import re
from typing import Final, final

from kernelfit_service.ir.model import Location
from kernelfit_service.ir.operations import APPROXIMATE, INVARIANT
from kernelfit_service.llvm_text.syntax import unquote
from kernelfit_service.readers.llvm_ir.words import MAX_NESTING

_PLACE: Final = re.compile(r"line: (\d+)(?:, column: (\d+))?, scope: (!\d+)(?:, inlinedAt: (!\d+))?")
_FIELD: Final = re.compile(r'(\w+): ("[^"]*"|[^,)]+)')
_INTEGER: Final = re.compile(r"\bi(\d+) (-?\d+)")
_FLAGS: Final = {"!invariant.load": INVARIANT, "!amdgpu.noclobber": INVARIANT, "!fpmath": APPROXIMATE}


@final
class Attachments:
    """What the `!name !N` pairs at the end of an instruction say."""

    def __init__(self) -> None:
        self.location: Location | None = None
        self.flags = 0
        self.bounds: tuple[int, int] | None = None


@final
class Metadata:
    def __init__(self) -> None:
        # By "!N", the line that defines it.
        self.nodes: dict[str, str] = {}
        self._attachments: dict[str, Attachments] = {}
        self._files: dict[str, str] = {}
        # By location node: the file of the outermost function, and the innermost place in that file.
        self._places: dict[str, tuple[str, Location]] = {}

    def attachments(self, text: str) -> Attachments:
        found = self._attachments.get(text)
        if found is None:
            found = self._attachments[text] = Attachments()
            for pair in text.split(", "):
                name, _, node = pair.partition(" ")
                if name == "!dbg":
                    place = self._place(node)[1]
                    found.location = place if place.line else None
                elif name == "!range":
                    numbers = _INTEGER.findall(self.nodes[node])
                    if len(numbers) == 2:
                        found.bounds = unsigned_bounds(int(numbers[0][1]), int(numbers[1][1]), int(numbers[0][0]))
                else:
                    found.flags |= _FLAGS.get(name, 0)
        return found

    def integers(self, node: str) -> list[int]:
        return [int(number) for _, number in _INTEGER.findall(self.nodes[node])]

    def declaration(self, node: str) -> tuple[str, Location | None]:
        """The name and place of a function or variable."""
        fields = self._fields(node)
        if "var" in fields:
            node = fields["var"]
            fields = self._fields(node)
        line = int(fields.get("line", "0"))
        return unquote(fields.get("name", "")), Location(self._file(node), line) if line else None

    def bits(self, variable: str) -> int:
        """The size of a variable's type, through typedefs and qualifiers; 0 if it has none."""
        node = self._fields(variable).get("type", "")
        for _ in range(MAX_NESTING):
            fields = self._fields(node)
            if fields.get("size", "").isdigit():
                return int(fields["size"])
            node = fields.get("baseType", "")
        return 0

    def _place(self, node: str) -> tuple[str, Location]:
        """Walks out through the calls that were inlined, then back in for as long as the file is the user's."""
        chain: list[tuple[str, Location]] = []
        while node and node not in self._places:
            match = _PLACE.search(self.nodes[node])
            if match is None or len(chain) > len(self.nodes):
                return "", Location("", 0)
            chain.append((node, Location(self._file(match[3]), int(match[1]), int(match[2] or 0))))
            node = match[4] or ""
        outer = self._places[node] if node else (chain[-1][1].file, chain[-1][1])
        for inner, location in reversed(chain):
            if location.file == outer[0]:
                outer = (outer[0], location)
            self._places[inner] = outer
        return outer

    def _file(self, scope: str) -> str:
        file = self._files.get(scope)
        if file is None:
            node = self._fields(scope).get("file", "")
            file = self._files[scope] = unquote(self._fields(node).get("filename", ""))
        return file

    def _fields(self, node: str) -> dict[str, str]:
        return dict(_FIELD.findall(self.nodes.get(node, "")))


def unsigned_bounds(low: int, end: int, bits: int) -> tuple[int, int] | None:
    """LLVM's ranges exclude their end, and may wrap."""
    low, high = low % (1 << bits), (end - 1) % (1 << bits)
    return (low, high) if low <= high else None
