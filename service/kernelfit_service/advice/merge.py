"""Put rewritten kernels back into the module that they were split from.

Each comes in a module of its own, with its own numbering. The kernel is copied over the old one with all that it
names. A callee or LDS variable that the rewrite changed comes as a renamed copy, since other kernels may use the old.
"""

import itertools
import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Final

from kernelfit_service.llvm_text import syntax
from kernelfit_service.llvm_text.module import Module, closure, without_use_list_orders

_COMDAT: Final = re.compile(rf",? comdat(?:\(\${syntax.NAME}\))?(?=[, ]|$)")
_DEVICE_VARIABLE: Final = re.compile(rf"@{syntax.NAME} = (?![a-z_ ]*addrspace\(3\))[a-z_ ()\d]*?\bglobal ")
_LOCAL_LINKAGE: Final = re.compile(rf"(?:define|@{syntax.NAME} =) (?:internal|private) ")
_COMPILE_UNITS: Final = "!llvm.dbg.cu"


def merge_kernels(ir: str, rewritten: Mapping[str, str]) -> str:
    """`ir` with each named kernel taken from its own module. All are canonical, and for one target."""
    whole = Module(without_use_list_orders(ir))
    offset = _next_number(whole)
    superseded: set[str] = set()
    for name, text in rewritten.items():
        part = Module(text)
        kernel = next(key for key in part.entities if key.startswith("@") and syntax.plain_name(key) == name)
        superseded.update(closure([kernel], lambda key: _named_symbols(whole, key)))
        _copy_kernel(kernel, part, whole, offset)
        offset += _next_number(part)
    _drop_unused(whole, superseded)
    return whole.render()


def _is_numbered(key: str) -> bool:
    return key[0] in "!#" and key[1:].isdigit()


def _next_number(module: Module) -> int:
    return 1 + max((int(key[1:]) for key in module.entities if _is_numbered(key)), default=0)


def _named_symbols(module: Module, key: str) -> list[str]:
    return [name for name in module.references(key) if name.startswith("@")]


def _compile_units(module: Module) -> list[str]:
    return syntax.numbered_in(module.entities.get(_COMPILE_UNITS, ""))


def _copy_kernel(kernel: str, part: Module, whole: Module, offset: int) -> None:
    names = {key: _unused_name(key, part, whole, offset) for key in _changed_symbols(kernel, part, whole)}

    def renumber(token: str) -> str:
        return f"{token[0]}{int(token[1:]) + offset}"

    def is_needed(key: str) -> bool:
        return _is_numbered(key) or key in names or key not in whole.entities

    needed = set(closure([kernel], lambda key: filter(is_needed, part.references(key))))
    for key in (key for key in part.entities if key in needed):
        text = syntax.replace_numbered(part.entities[key], renumber)
        if names:
            text = syntax.replace_symbols(text, lambda symbol: names.get(symbol, symbol))
        if key in names:
            heading, newline, body = text.partition("\n")
            text = _COMDAT.sub("", heading) + newline + body
        whole.entities[renumber(key) if _is_numbered(key) else names.get(key, key)] = text
    # LLVM drops all debug information if a compile unit is not listed.
    if units := [renumber(unit) for unit in _compile_units(part) if unit in needed]:
        whole.entities[_COMPILE_UNITS] = f"{_COMPILE_UNITS} = !{{{', '.join(_compile_units(whole) + units)}}}"


def _changed_symbols(kernel: str, part: Module, whole: Module) -> list[str]:
    """Symbols whose name stands for something else in `whole`, and whatever names one of them."""

    def can_copy(key: str) -> bool:
        # Kernels talk through variables in device memory, so there must stay one of each.
        text = part.entities[key]
        return key != kernel and not text.startswith("declare ") and not _DEVICE_VARIABLE.match(text)

    def differs(key: str) -> bool:
        return _shape(part, key) != _shape(whole, key) if key in whole.entities else key[1:].isdigit()

    symbols = [key for key in part.entities if key[0] in "%@" and can_copy(key)]
    users = defaultdict(list)
    for key in symbols:
        for used in part.references(key):
            users[used].append(key)
    return closure(filter(differs, symbols), users.__getitem__)


def _shape(module: Module, key: str) -> str:
    """An entity's text, less the numbering that differs from module to module."""

    def spell(token: str) -> str:
        return module.entities.get(token, "").partition("=")[2] if token.startswith("#") else "!"

    return syntax.replace_numbered(module.entities[key], spell)


def _unused_name(key: str, part: Module, whole: Module, first_number: int) -> str:
    """LLVM lays LDS out in order of name, which a suffix keeps."""
    stem = key[1:].strip('"')
    names = (syntax.symbol(key[0], f"{stem}.{number}") for number in itertools.count(first_number))
    return next(name for name in names if name not in whole.entities and name not in part.entities)


def _drop_unused(module: Module, candidates: set[str]) -> None:
    """The back end would still compile a callee that no kernel calls any more."""
    if local := {key for key in candidates if _LOCAL_LINKAGE.match(module.entities[key])}:
        for key in local.difference(closure(module.entities.keys() - local, module.references)):
            del module.entities[key]
