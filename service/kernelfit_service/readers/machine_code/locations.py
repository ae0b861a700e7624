"""Source locations from the `.file` and `.loc` directives of assembly, and the `; file:line` lines of disassembly."""

import re
from typing import Final, final

from kernelfit_service.ir.model import Location

_FILE: Final = re.compile(r'\.file\s+(\d+)\s+"([^"]*)"(?:\s+"([^"]*)")?')
_LOC: Final = re.compile(r"\.loc\s+(\d+)\s+(\d{1,9})(?:\s+(\d{1,9}))?")
_PLACE: Final = re.compile(r"(.*?):(\d{1,9})(?::(\d{1,9}))?(?: \(discriminator \d+\))?")


@final
class Locations:
    def __init__(self) -> None:
        self._files: dict[str, str] = {}
        self._known: dict[str, Location | None] = {}

    def add_file(self, directive: str) -> None:
        if file := _FILE.match(directive):
            self._files[file[1]] = file[2] if file[3] is None else file[3]

    def from_directive(self, directive: str, comment: str) -> Location | None:
        if comment:
            return self.from_comment(comment)
        loc = _LOC.match(directive)
        if loc is None or not int(loc[2]):
            return None
        return Location(self._files.get(loc[1], ""), int(loc[2]), int(loc[3] or 0))

    def from_comment(self, comment: str) -> Location | None:
        """LLVM writes `header.h:2:11 @[ kernel.cl:7:7 ]`: the innermost place, then each call that was inlined."""
        if comment not in self._known:
            frames = [_PLACE.fullmatch(frame.strip()) for frame in comment.rstrip(" ]").split("@[")]
            places = [Location(frame[1], int(frame[2]), int(frame[3] or 0)) for frame in frames if frame]
            own = [place for place in places if place.file == places[-1].file]
            self._known[comment] = own[0] if own and own[0].line else None
        return self._known[comment]
