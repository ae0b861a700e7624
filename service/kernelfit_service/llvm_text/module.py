"""A module as its top-level entities, and the references between them."""

import re
from collections.abc import Callable, Iterable
from typing import Final

from kernelfit_service.llvm_text import syntax

_KEY: Final = re.compile(rf"(?:attributes )?([%@$!#]{syntax.NAME}) = ")
# One branch for each first character lets the regex engine skip ahead to the next candidate.
_REFERENCE: Final = re.compile(rf"@{syntax.NAME}|!\d+|#\d+|\${syntax.NAME}|{syntax.STRING}")
_PERCENT_NAME: Final = re.compile(rf"%{syntax.NAME}")
_TRIPLE: Final = re.compile(r'target triple = "([^"]*)"')
_USE_LIST_ORDERS: Final = re.compile(r"\n\n; uselistorder directives(?:\n *uselistorder[^\n]*)*")


class Module:
    """Entities are keyed by what refers to them: `%type`, `$comdat`, `@global`, `#group` or `!node`."""

    def __init__(self, canonical_ir: str) -> None:
        self.header: list[str] = []
        self.entities: dict[str, str] = {}
        position = 0
        while position < len(canonical_ir):
            is_body = canonical_ir.startswith("define ", position)
            end = canonical_ir.find("\n}\n", position) + 2 if is_body else canonical_ir.find("\n", position)
            end = end if end >= position else len(canonical_ir)
            self._add(canonical_ir[position:end])
            position = end + 1
        self._has_types = any(key.startswith("%") for key in self.entities)
        self.triple = next((match[1] for line in self.header if (match := _TRIPLE.match(line))), "")

    def heading(self, key: str) -> str:
        """An entity's first line."""
        text = self.entities[key]
        return text[: text.find("\n")] if text.startswith("define ") else text

    def references(self, key: str) -> list[str]:
        """The entities that this one names, each once, in an order that depends only on its text."""
        text = self.entities[key]
        named = _REFERENCE.findall(text)
        if self._has_types:
            named += _PERCENT_NAME.findall(text)
        if key.startswith("@"):
            # A comdat of the symbol's own name is not spelled out.
            named.append(f"${key[1:]}")
        return [name for name in dict.fromkeys(named) if name in self.entities and name != key]

    def render(self) -> str:
        return render(self.header, self.entities.items())

    def _add(self, text: str) -> None:
        if text.startswith(("define ", "declare ")):
            self.entities[syntax.defined_global(text)] = text
        elif key := _KEY.match(text):
            self.entities[key[1]] = text
        elif text.startswith(("source_filename", "target ", "module ")):
            self.header.append(text)


def render(header: Iterable[str], entities: Iterable[tuple[str, str]]) -> str:
    # The parser needs a type before any instruction that takes its size.
    ordered = sorted(entities, key=lambda entity: "%$@#!".index(entity[0][0]))
    return "\n".join([*header, *(text for _, text in ordered), ""])


def closure(roots: Iterable[str], neighbours: Callable[[str], Iterable[str]]) -> list[str]:
    """All that the roots reach, in the order of discovery."""
    found = list(dict.fromkeys(roots))
    seen = set(found)
    for key in found:
        for neighbour in neighbours(key):
            if neighbour not in seen:
                seen.add(neighbour)
                found.append(neighbour)
    return found


def without_use_list_orders(canonical_ir: str) -> str:
    """Bitcode's order of uses sways the back end a little, so it is kept for compiling. An edit would break it."""
    return _USE_LIST_ORDERS.sub("", canonical_ir)
