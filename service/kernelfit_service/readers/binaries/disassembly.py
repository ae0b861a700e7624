"""Turns llvm-objdump's listing of a code object into each kernel's assembly, as a compiler would have printed it."""

import bisect
import re
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

from kernelfit_service.errors import AnalysisError, InputError
from kernelfit_service.readers.binaries.elf import Elf, Symbol
from kernelfit_service.readers.items import Disassembler

# A listing is some twenty times as long as its code. Larger objects are disassembled in windows of this size.
WINDOW_BYTES = 1 << 20

_HEADING = re.compile(r"\n(?:Disassembly of section (.*):|([0-9a-f]{16}) <(?!L\d+>).*>:)(?=\n)")
_LABEL = re.compile(r"(?:[0-9a-f]{16} )?<(.*)>:")
_POSITION = re.compile(r"; (.*):(\d+)(?: \(discriminator \d+\))?")
_BRANCH = re.compile(r"(s_c?branch\w*+ )(?:(L\d+)|(\S+))")


class Disassembly:
    """Shared by the kernels of one code object. Nothing is run until a kernel's code is asked for."""

    def __init__(self, elf: Elf, kernels: Mapping[str, Symbol], disassemble: Disassembler) -> None:
        self._elf, self._kernels, self._disassemble = elf, kernels, disassemble
        self._starts = sorted((symbol.section, symbol.value) for symbol in kernels.values())
        self._directory: tempfile.TemporaryDirectory[str] | None = None
        self._error: AnalysisError | None = None
        self._listing = ""
        # Where each symbol stands in the listing, by section name and address; and the addresses listed.
        self._positions: dict[tuple[str, int], int] = {}
        self._window: tuple[str, int, int] | None = None

    def of(self, kernel: str) -> str:
        symbol = self._kernels[kernel]
        section = self._elf.section(symbol.section)
        name, end = self._elf.name(section), self._end(symbol)
        if (name, symbol.value) not in self._positions or (self._window and end > self._window[2]):
            whole = self._elf.span.size <= 2 * WINDOW_BYTES
            self._load(None if whole else (name, symbol.value, max(end, symbol.value + WINDOW_BYTES)))
        if (name, symbol.value) not in self._positions:
            raise InputError("the disassembler did not list this kernel")
        return _as_assembly(kernel, self._listing, self._positions[name, symbol.value], end)

    def _end(self, symbol: Symbol) -> int:
        """Hand-written kernels often have no size."""
        if symbol.size:
            return symbol.value + symbol.size
        index = bisect.bisect_right(self._starts, (symbol.section, symbol.value))
        if index < len(self._starts) and self._starts[index][0] == symbol.section:
            return self._starts[index][1]
        section = self._elf.section(symbol.section)
        return section.address + section.size

    def _load(self, window: tuple[str, int, int] | None) -> None:
        if self._error:
            raise self._error
        if self._listing and not window:
            return
        try:
            self._listing = self._disassemble(self._file(), window)
        except AnalysisError as error:
            self._error = error
            raise
        finally:
            if not window and self._directory:
                self._directory.cleanup()
        self._window, self._positions, section = window, {}, ""
        for heading in _HEADING.finditer(self._listing):
            if heading[2] is None:
                section = heading[1]
            else:
                self._positions.setdefault((section, int(heading[2], 16)), heading.end())

    def _file(self) -> Path:
        if self._directory:
            return Path(self._directory.name, "code.o")
        self._directory = tempfile.TemporaryDirectory(prefix="kernelfit-")
        with self._file().open("wb") as copy:
            shutil.copyfileobj(self._elf.span.stream(), copy)
        return self._file()


def _as_assembly(kernel: str, listing: str, position: int, end_address: int) -> str:
    lines = [f"\t.type\t{kernel},@function", f"{kernel}:"]
    files: dict[str, int] = {}
    kept = len(lines)
    while (line_end := listing.find("\n", position + 1)) >= 0:
        line, position = listing[position + 1 : line_end], line_end
        if line.startswith("\t"):
            instruction, _, comment = line.partition("//")
            if comment and int(comment.partition(":")[0], 16) >= end_address:
                break
            if line.startswith(("\t.long", "\t.byte", "\t<unknown>")):
                raise InputError("the disassembler does not know some of this kernel's instructions")
            if "branch" in instruction:
                instruction = _BRANCH.sub(lambda branch: branch[1] + _label(branch[2] or branch[3]), instruction)
            lines.append(instruction.rstrip())
            kept = len(lines)
        elif label := _LABEL.fullmatch(line):
            lines.append(f"{_label(label[1])}:")
        elif source := _POSITION.fullmatch(line):
            if source[1] not in files:
                files[source[1]] = len(files) + 1
                path = source[1].replace("\\", "\\\\").replace('"', '\\"')
                lines.append(f'\t.file\t{files[source[1]]} "{path}"')
            lines.append(f"\t.loc\t{files[source[1]]} {source[2]} 0")
        elif line.startswith("Disassembly of section"):
            break
    return "\n".join([*lines[:kept], ".Lfunc_end0:", ""])


def _label(name: str) -> str:
    return f".LBB0_{name.removeprefix('L')}"
