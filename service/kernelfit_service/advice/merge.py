"""Put rewritten kernels back into the module that they were split from.

Each comes in a module of its own, with its own numbering. The kernel is copied over the old one with all that it
names. A callee or LDS variable that the rewrite changed comes as a renamed copy, since other kernels may use the old.
"""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Final

from kernelfit_service.advice import syntax

_KEY: Final = re.compile(rf"(?:attributes )?([%@$!#]{syntax.NAME}) = ")
_COMDAT: Final = re.compile(rf",? comdat(?:\(\${syntax.NAME}\))?(?=[, ]|$)")
_DEVICE_VARIABLE: Final = re.compile(rf"@{syntax.NAME} = (?![a-z_ ]*addrspace\(3\))[a-z_ ()\d]*?\bglobal ")
_LOCAL_LINKAGE: Final = re.compile(rf"(?:define|@{syntax.NAME} =) (?:internal|private) ")
_COMPILE_UNITS: Final = "!llvm.dbg.cu"


class _Module:
    """Top-level entities by what refers to them: `%type`, `$comdat`, `@global`, `#group`, `!node`."""

    def __init__(self, ir: str) -> None:
        self.header: list[str] = []
        self.entities: dict[str, str] = {}
        lines = iter(ir.split("\n"))
        for line in lines:
            if line.startswith("define "):
                body = "\n".join(iter(lines.__next__, "}"))
                self.entities[syntax.defined_global(line)] = f"{line}\n{body}\n}}"
            elif line.startswith("declare "):
                self.entities[syntax.defined_global(line)] = line
            elif key := _KEY.match(line):
                self.entities[key[1]] = line
            elif line and not line.startswith(";"):
                self.header.append(line)
        self.next_number = 1 + max((int(key[1:]) for key in self.entities if _is_numbered(key)), default=0)

    def references(self, key: str) -> list[str]:
        text = self.entities[key]
        return [name for name in (*syntax.symbols_in(text), *syntax.numbered_in(text)) if name in self.entities]

    def shape(self, key: str) -> str:
        """An entity's text, less the numbering that differs from module to module."""

        def spell(token: str) -> str:
            return self.entities.get(token, "").partition("=")[2] if token.startswith("#") else "!"

        return syntax.replace_numbered(self.entities[key], spell)

    def compile_units(self) -> list[str]:
        return syntax.numbered_in(self.entities.get(_COMPILE_UNITS, ""))

    def render(self) -> str:
        # The parser needs a type before any instruction that takes its size.
        ordered = sorted(self.entities.items(), key=lambda entity: "%$@#!".index(entity[0][0]))
        return "\n".join([*self.header, *(text for _, text in ordered), ""])


def merge_kernels(ir: str, rewritten: Mapping[str, str]) -> str:
    """`ir` with each named kernel taken from its one-kernel module. All are canonical, and for one target."""
    whole = _Module(ir)
    superseded: set[str] = set()
    for name, part in rewritten.items():
        module = _Module(part)
        kernel = next(key for key in module.entities if key.startswith("@") and syntax.plain_name(key) == name)
        superseded.update(whole.references(kernel))
        superseded.update(_copy_kernel(kernel, module, whole))
    _drop_unused(whole, superseded)
    return whole.render()


def _is_numbered(key: str) -> bool:
    return key[0] in "!#" and key[1:].isdigit()


def _copy_kernel(kernel: str, part: _Module, whole: _Module) -> set[str]:
    """Returns the symbols that came as renamed copies."""
    changed = _changed_symbols(kernel, part, whole)
    names = {key: _unused_name(key, part, whole) for key in changed}
    units = {whole.shape(unit): unit for unit in whole.compile_units()}
    shared_units = {unit: units[part.shape(unit)] for unit in part.compile_units() if part.shape(unit) in units}

    def renumber(token: str) -> str:
        return shared_units.get(token) or f"{token[0]}{int(token[1:]) + whole.next_number}"

    def is_needed(key: str) -> bool:
        return key not in shared_units and (_is_numbered(key) or key in changed or key not in whole.entities)

    needed = _closure([kernel], lambda key: filter(is_needed, part.references(key)))
    for key in (key for key in part.entities if key in needed):
        text = syntax.replace_numbered(part.entities[key], renumber)
        if names:
            text = syntax.replace_symbols(text, lambda symbol: names.get(symbol, symbol))
        if key in names:
            heading, newline, body = text.partition("\n")
            text = _COMDAT.sub("", heading) + newline + body
        whole.entities[renumber(key) if _is_numbered(key) else names.get(key, key)] = text
    if new_units := [renumber(unit) for unit in part.compile_units() if unit in needed]:
        whole.entities[_COMPILE_UNITS] = f"{_COMPILE_UNITS} = !{{{', '.join(whole.compile_units() + new_units)}}}"
    whole.next_number += part.next_number
    return changed


def _changed_symbols(kernel: str, part: _Module, whole: _Module) -> set[str]:
    """Symbols whose name stands for something else in `whole`, and whatever names one of them."""

    def can_copy(key: str) -> bool:
        # Kernels talk through variables in device memory, so there must stay one of each.
        text = part.entities[key]
        return key != kernel and not text.startswith("declare ") and not _DEVICE_VARIABLE.match(text)

    def differs(key: str) -> bool:
        return part.shape(key) != whole.shape(key) if key in whole.entities else key[1:].isdigit()

    symbols = [key for key in part.entities if key[0] in "%@" and can_copy(key)]
    users = defaultdict(list)
    for key in symbols:
        for used in part.references(key):
            users[used].append(key)
    return _closure(filter(differs, symbols), users.__getitem__)


def _closure(roots: Iterable[str], neighbours: Callable[[str], Iterable[str]]) -> set[str]:
    found = set(roots)
    pending = list(found)
    while pending:
        for key in neighbours(pending.pop()):
            if key not in found:
                found.add(key)
                pending.append(key)
    return found


def _unused_name(key: str, part: _Module, whole: _Module) -> str:
    """LLVM lays LDS out in order of name, which a suffix keeps."""
    stem = key[1:].strip('"')
    names = (syntax.symbol(key[0], f"{stem}.{number}") for number in itertools.count(whole.next_number))
    return next(name for name in names if name not in whole.entities and name not in part.entities)


def _drop_unused(module: _Module, candidates: set[str]) -> None:
    """The back end would still compile a callee that no kernel calls any more."""
    local = {key for key in candidates if _LOCAL_LINKAGE.match(module.entities.get(key, ""))}
    if local:
        for key in local - _closure(module.entities.keys() - local, module.references):
            del module.entities[key]
