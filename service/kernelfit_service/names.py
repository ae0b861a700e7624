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
