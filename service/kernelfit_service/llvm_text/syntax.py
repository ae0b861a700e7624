"""The tokens of canonical LLVM IR that editing needs. Each pattern skips strings, whose content is the user's."""

import re
from collections.abc import Callable
from typing import Final

STRING: Final = r'"[^"]*"'
NAME: Final = rf"(?:[-\w.$]+|{STRING})"

_SYMBOL: Final = re.compile(rf"([%@]{NAME})|{STRING}")
_NUMBERED: Final = re.compile(rf"([!#]\d+)|{STRING}")
_BARE_NAME: Final = re.compile(r"[-a-zA-Z._][-\w.]*", re.ASCII)
_ESCAPE: Final = re.compile(rb"\\([0-9A-Fa-f]{2}|\\)")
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


def symbol(sigil: str, escaped_name: str) -> str:
    """As LLVM prints it."""
    return sigil + (escaped_name if _BARE_NAME.fullmatch(escaped_name) else f'"{escaped_name}"')


def plain_name(symbol: str) -> str:
    """A symbol without its sigil, quotes and escapes."""
    return unquote(symbol[1:])


def unquote(text: str) -> str:
    """The characters that a name or string stands for."""
    text = text.strip('"')
    if "\\" not in text:
        return text
    return _ESCAPE.sub(_unescape, text.encode()).decode(errors="replace")


def _unescape(match: re.Match[bytes]) -> bytes:
    return b"\\" if match[1] == b"\\" else bytes.fromhex(match[1].decode())
