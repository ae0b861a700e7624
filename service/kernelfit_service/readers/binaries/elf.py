"""The sections, notes and symbols of an ELF file, with every offset checked against its size."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile

from kernelfit_service.errors import InputError
from kernelfit_service.readers.span import Span

_LONGEST_NAME = 1 << 16


@dataclass(frozen=True)
class Section:
    name_offset: int
    kind: str | int
    address: int
    offset: int
    size: int
    link: int


@dataclass(frozen=True)
class Symbol:
    value: int
    size: int
    section: int


class Elf:
    """pyelftools decodes the records. Its section objects are not used: they trust sizes and links in the file."""

    def __init__(self, span: Span) -> None:
        self.span = span
        try:
            self._file = ELFFile(span.stream())
            self._section_count = self._file.num_sections()
        except (ELFError, OverflowError, ValueError) as error:
            raise InputError(f"truncated or corrupt: its ELF headers cannot be read ({error})") from error
        self.is_amdgpu: bool = self._file["e_machine"] == "EM_AMDGPU"
        self.flags: int = self._file["e_flags"]
        self.os_abi, self.abi_version = span.read(7, 2)
        layout = self._file.structs.Elf_Shdr
        self._headers = span.part(self._file["e_shoff"], self._section_count * layout.sizeof(), "the ELF section table")
        self._names = b""
        if self._section_count:
            self._names = self.table(self.section(self._file.get_shstrndx()))

    def section(self, index: int) -> Section:
        layout = self._file.structs.Elf_Shdr
        size = layout.sizeof()
        header = layout.parse(self._headers.part(index * size, size, f"the header of ELF section {index}").read())
        return Section(header.sh_name, header.sh_type, header.sh_addr, header.sh_offset, header.sh_size, header.sh_link)

    def sections(self) -> list[Section]:
        sections = [self.section(index) for index in range(self._section_count)]
        stored = [section for section in sections if section.kind not in ("SHT_NULL", "SHT_NOBITS")]
        if sum(section.size for section in stored) > self.span.size:
            raise InputError("truncated or corrupt: its ELF sections add up to more than the file")
        return sections

    def may_have_section(self, name: str) -> bool:
        """A quick test, since most objects of a build have thousands of sections and no GPU code."""
        return name.encode() in self._names

    def name(self, section: Section) -> str:
        return _string(self._names, section.name_offset, _LONGEST_NAME)

    def find(self, sections: Iterable[Section], name: str) -> Section | None:
        terminated = name.encode() + b"\0"
        return next((section for section in sections if self._names.startswith(terminated, section.name_offset)), None)

    def content(self, section: Section) -> Span:
        return self.span.part(section.offset, section.size, "an ELF section")

    def table(self, section: Section) -> bytes:
        return self.content(section).whole("an ELF table")

    def notes(self, section: Section) -> Iterator[tuple[bytes, int, bytes]]:
        """Each note's owner, type and content."""
        notes = Span.of(self.table(section))
        offset = 0
        while offset < notes.size:
            owner_size, size, kind = notes.unpack("<III", offset, "an ELF note")
            start = offset + 12 + owner_size + -owner_size % 4
            yield notes.read(offset + 12, owner_size).rstrip(b"\0"), kind, notes.part(start, size, "an ELF note").read()
            offset = start + size + -size % 4

    def symbols(self, section: Section, wanted: Collection[str]) -> dict[str, Symbol]:
        """Those of the wanted symbols that this table defines."""
        layout = self._file.structs.Elf_Sym
        size = layout.sizeof()
        entries, names = self.table(section), self.table(self.section(section.link))
        longest = max((len(name.encode()) for name in wanted), default=0)
        symbols = {}
        for offset in range(0, len(entries) - size + 1, size):
            # Most symbols are not wanted, and decoding one in full takes ten times as long.
            name = _string(names, int.from_bytes(entries[offset : offset + 4], "little"), longest + 1)
            if name in wanted and isinstance((entry := layout.parse(entries[offset : offset + size])).st_shndx, int):
                symbols[name] = Symbol(entry.st_value, entry.st_size, entry.st_shndx)
        return symbols

    def at(self, symbol: Symbol, size: int, what: str) -> Span:
        section = self.section(symbol.section)
        return self.content(section).part(symbol.value - section.address, size, what)


def _string(table: bytes, offset: int, longest: int) -> str:
    end = table.find(b"\0", offset, offset + longest)
    return table[offset : end if end >= 0 else offset + longest].decode(errors="replace")
