"""The tokens of canonical LLVM IR that editing needs. Each pattern skips strings, whose content is the user's."""

import re
from collections.abc import Callable
from typing import Final

STRING: Final = r'"[^"]*"'
NAME: Final = rf"(?:[-\w.$]+|{STRING})"

_SYMBOL: Final = re.compile(rf"([%@]{NAME})|{STRING}")
_NUMBERED: Final = re.compile(rf"([!#]\d+)|{STRING}")
_GLOBAL: Final = re.compile(rf"(@{NAME})|{STRING}")


def replace_symbols(text: str, replace: Callable[[str], str]) -> str:
    """Map each `%local`, `%type` and `@global`."""
    return _SYMBOL.sub(lambda match: replace(match[1]) if match[1] else match[0], text)


def replace_numbered(text: str, replace: Callable[[str], str]) -> str:
    """Map each metadata node `!7` and attribute group `#7`."""
    return _NUMBERED.sub(lambda match: replace(match[1]) if match[1] else match[0], text)


def symbols_in(text: str) -> list[str]:
    return [symbol for symbol in _SYMBOL.findall(text) if symbol]


def numbered_in(text: str) -> list[str]:
    return [token for token in _NUMBERED.findall(text) if token]


def defined_global(line: str) -> str:
    """The `@symbol` of a variable's, declaration's or definition's first line."""
    return next(match[1] for match in _GLOBAL.finditer(line) if match[1])
