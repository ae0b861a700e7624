"""Opens one container after another, down to the code objects and the bitcode inside."""

from collections import Counter
from collections.abc import Iterator

from kernelfit_service.errors import InputError, LimitError
from kernelfit_service.readers import triton
from kernelfit_service.readers.binaries import archives, bundles, coff, elf, magic
from kernelfit_service.readers.binaries.code_object import read_code_object
from kernelfit_service.readers.binaries.compression import Allowance
from kernelfit_service.readers.items import Failure, Item, Module, Request, Source
from kernelfit_service.readers.span import Span
from kernelfit_service.readers.target_ids import is_amdgpu, target_in

DEEPEST_NESTING = 8

_BUNDLE_SECTIONS = (".hip_fatbin", ".llvm.offloading")
# With -fgpu-rdc each entry has a section of its own, named with this and the entry's ID.
_ENTRY_SECTION = magic.PLAIN_BUNDLE.decode()


class Containers:
    """One input's walk. A part that cannot be read gives a `Failure`, and the walk goes on."""

    def __init__(self, size: int, request: Request) -> None:
        self._request = request
        self._allowance = Allowance(size)

    def read(self, span: Span, depth: int = 0) -> Iterator[Item]:
        if depth > DEEPEST_NESTING:
            raise LimitError(f"containers are nested more than {DEEPEST_NESTING} deep")
        head = span.read(0, magic.HEAD_BYTES)
        if head.startswith(magic.ELF):
            yield from self._elf(elf.Elf(span), depth)
        elif head.startswith(magic.BUNDLES):
            yield from self._bundles(span, depth)
        elif head.startswith(magic.STATIC_ARCHIVE):
            yield from self._static_archive(span, depth)
        elif head.startswith(magic.ZIP):
            yield from self._zip(archives.Zip(span, self._allowance), depth)
        elif head.startswith(magic.WINDOWS) and (section := coff.fat_binary(span)):
            yield from self._bundles(section, depth)

    def _elf(self, file: elf.Elf, depth: int) -> Iterator[Item]:
        if file.is_amdgpu:
            yield from read_code_object(file, self._request.disassemble)
        elif any(map(file.may_have_section, (*_BUNDLE_SECTIONS, _ENTRY_SECTION))):
            for section in file.sections():
                # A file of debug information keeps the section's name, but not its content.
                name = file.name(section) if section.kind != "SHT_NOBITS" else ""
                if name in _BUNDLE_SECTIONS:
                    yield from self._bundles(file.content(section), depth)
                elif name.startswith(_ENTRY_SECTION):
                    yield from self._entry(
                        bundles.Entry(name.removeprefix(_ENTRY_SECTION), file.content(section)), depth
                    )

    def _bundles(self, span: Span, depth: int) -> Iterator[Item]:
        for entry in bundles.read_entries(span, self._allowance):
            if isinstance(entry, bundles.Entry):
                yield from self._entry(entry, depth)
            else:
                yield Failure(entry)

    def _entry(self, entry: bundles.Entry, depth: int) -> Iterator[Item]:
        if not is_amdgpu(entry.identifier) or not entry.content.size:
            return
        target, head = target_in(entry.identifier), entry.content.read(0, magic.HEAD_BYTES)
        try:
            if head.startswith(magic.BITCODE):
                yield Module(entry.content.whole("bitcode"), embedded=True, target=target)
            elif head.startswith(magic.CONTAINERS):
                yield from self.read(entry.content, depth + 1)
            else:
                raise InputError("corrupt: an offload bundle's entry is neither a code object nor bitcode")
        except (InputError, LimitError) as error:
            yield Failure(error, target=target)

    def _static_archive(self, span: Span, depth: int) -> Iterator[Item]:
        seen: Counter[str] = Counter()
        try:
            for name, content in archives.read_static_archive(span):
                # CMake puts the base names of all objects in one archive.
                seen[name] += 1
                unique = name if seen[name] == 1 else f"{name}#{seen[name]}"
                yield from _inside(unique, self.read(content, depth + 1))
        except InputError as error:
            yield Failure(error)

    def _zip(self, file: archives.Zip, depth: int) -> Iterator[Item]:
        for name in file.members:
            yield from _inside(name, self._zip_member(file, name, depth))

    def _zip_member(self, file: archives.Zip, name: str, depth: int) -> Iterator[Item]:
        if not file.head(name, magic.HEAD_BYTES).startswith(magic.CONTAINERS):
            return
        items = self.read(file.extract(name), depth + 1)
        beside = name.removesuffix(".hsaco") + ".json"
        if name.endswith(".hsaco") and beside in file.members:
            metadata = file.head(beside, triton.LARGEST_JSON_BYTES)
            if triton.is_metadata(metadata):
                items = triton.join(items, metadata)
        yield from items


def _inside(member: str, items: Iterator[Item]) -> Iterator[Item]:
    try:
        for item in items:
            assert not isinstance(item, Source)
            item.member = f"{member}/{item.member}" if item.member else member
            yield item
    except (InputError, LimitError) as error:
        yield Failure(error, member)
