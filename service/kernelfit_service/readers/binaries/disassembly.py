"""Cuts llvm-objdump's listing of a code object into one for each kernel, with the functions that it calls."""

import bisect
import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO

from kernelfit_service.errors import AnalysisError, InputError
from kernelfit_service.readers.binaries.elf import Elf, Symbol
from kernelfit_service.readers.items import Disassembler
from kernelfit_service.readers.listings import with_callees

# A listing is some twenty times as long as its code. Larger objects are disassembled in windows of this size.
WINDOW_BYTES = 1 << 20

_TITLE = "code.o:\tfile format elf64-amdgpu\n"
_HEADING = re.compile(r"\n(?:Disassembly of section (.*):|([0-9a-f]{16}) <.*>:)(?=\n)")
# The address of `s_getpc`, and the offset that is then added to form a callee's.
_CALL = re.compile(r"s_getpc_b64 [^/]*+// (\w++):.*+\n(?:.*+\n){0,3}?\ts_add(?:_co)?_u32 \w++, \w++, (0x\w++|-?\d++)")
_UNDECODED = re.compile(r"\n\t(?:\.long|\.byte|<unknown>)")


class Disassembly:
    """Shared by the kernels of one code object. Nothing is run until a kernel's code is asked for."""

    def __init__(self, elf: Elf, kernels: Mapping[str, Symbol], disassemble: Disassembler) -> None:
        self._elf, self._kernels, self._disassemble = elf, kernels, disassemble
        self._starts = sorted((symbol.section, symbol.value) for symbol in kernels.values())
        self._copy: IO[bytes] | None = None
        self._error: AnalysisError | None = None
        self._listing = ""
        self._window: tuple[str, int, int] | None = None
        # By section name and address: where each symbol's heading starts and ends, and where the next one starts.
        self._headings: dict[tuple[str, int], tuple[int, int, int]] = {}
        self._section_ends: dict[str, int] = {}

    def of(self, kernel: str) -> str:
        symbol = self._kernels[kernel]
        section, end = self._elf.name(self._elf.section(symbol.section)), self._end(symbol)
        if self._elf.span.size > 2 * WINDOW_BYTES:
            if not self._window or (section, symbol.value) not in self._headings or end > self._window[2]:
                self._load((section, symbol.value, max(end, symbol.value + WINDOW_BYTES)))
        elif not self._listing:
            self._load(None)
        if (section, symbol.value) not in self._headings:
            raise InputError("the disassembler did not list this kernel")
        start, limit = self._headings[section, symbol.value][1], self._section_ends[section]
        # Headings cannot tell where it ends: padding follows it, and hand-written code has symbols inside.
        after = self._listing.find(f"// {end:012X}:", start, limit)
        code = self._listing[start : self._listing.rfind("\n", start, after) if after >= 0 else limit]
        if _UNDECODED.search(code):
            raise InputError("the disassembler does not know some of this kernel's instructions")
        code = f"\n{symbol.value:016x} <{kernel}>:{_HEADING.sub('', code)}"
        return _TITLE + with_callees(symbol.value, code, lambda caller: self._callees(section, caller))

    def _callees(self, section: str, caller: str) -> Iterator[tuple[int, str]]:
        for call in _CALL.finditer(caller):
            address = (int(call[1], 16) + 4 + int(call[2], 0)) % (1 << 32)
            if heading := self._headings.get((section, address)):
                yield address, self._listing[heading[0] : heading[2]]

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
        try:
            self._listing = self._disassemble(self._file(), window)
        except AnalysisError as error:
            self._error = error
            raise
        self._window, self._headings, section = window, {}, ""
        headings = list(_HEADING.finditer(self._listing))
        ends = [*(heading.start() for heading in headings[1:]), len(self._listing)]
        for heading, end in zip(headings, ends, strict=False):
            if heading[2] is None:
                section = heading[1]
            else:
                self._headings.setdefault((section, int(heading[2], 16)), (*heading.span(), end))
                self._section_ends[section] = end
        if window and self._headings:
            # The window may end in the middle of its last function.
            last = max(self._headings)
            self._headings = {key: value for key, value in self._headings.items() if key != last or key[1] == window[1]}

    def _file(self) -> Path:
        """A copy, which is removed with this object."""
        if not self._copy:
            self._copy = tempfile.NamedTemporaryFile(prefix="kernelfit-")  # noqa: SIM115
            shutil.copyfileobj(self._elf.span.stream(), self._copy)
            self._copy.flush()
        return Path(self._copy.name)
