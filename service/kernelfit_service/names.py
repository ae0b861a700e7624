"""Kernel names as people read them."""

import functools

import pycxxfilt

# Mangling is compressed, so a crafted symbol can grow exponentially. Real ones stay far below this.
_LONGEST_MANGLED_NAME = 16_384


@functools.lru_cache(maxsize=1024)
def demangled(symbol: str) -> str:
    """The C++ name of a symbol; empty if it is not mangled."""
    if not symbol.startswith("_Z") or len(symbol) > _LONGEST_MANGLED_NAME:
        return ""
    try:
        return pycxxfilt.demangle(symbol) or ""
    except ValueError:
        return ""


def names_of(symbol: str) -> tuple[str, ...]:
    """Each name by which a pattern may select a kernel."""
    full = demangled(symbol)
    return (symbol, full, _without_signature(full)) if full else (symbol,)


def _without_signature(name: str) -> str:
    depth = 0
    for position in range(len(name) - 1, -1, -1):
        depth += (name[position] == ")") - (name[position] == "(")
        if name[position] == "(" and not depth:
            return name[:position].removeprefix("void ")
    return name
