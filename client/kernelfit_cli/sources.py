"""Finds the source files that reports point to."""

import re
from collections.abc import Iterable
from pathlib import Path

# An input names these paths and the lines end up in CI artefacts, so only source code in known trees is quoted.
_SOURCE_SUFFIX = re.compile(
    r"\.([ch](pp|xx)?|cc|hh|[it]pp|in[cl]|cl(h|cpp)?|ocl|opencl|hip|cuh?|py|[gh]lsl|slang|comp|frag|vert)",
    re.IGNORECASE,
)
_LARGEST_BYTES = 8 << 20


class Sources:
    def __init__(self, roots: Iterable[str] = ()) -> None:
        """The working directory is always a root. A file stands for the directory that holds it."""
        resolved = (Path(root).resolve() for root in (".", *roots))
        self._roots = list(dict.fromkeys(root if root.is_dir() else root.parent for root in resolved))
        self._lines: dict[tuple[str, str], list[str]] = {}

    def lines(self, file: str, beside: str) -> list[str]:
        """The lines of a file, or none. A relative path is tried beside the input, and then in each root."""
        if (file, beside) not in self._lines:
            found = (self._read(base / file) for base in (Path(), Path(beside).parent, *self._roots))
            self._lines[file, beside] = next(filter(None, found), [])
        return self._lines[file, beside]

    def _read(self, path: Path) -> list[str]:
        try:
            path = path.resolve()
            allowed = _SOURCE_SUFFIX.fullmatch(path.suffix) and any(map(path.is_relative_to, self._roots))
            if allowed and path.is_file() and path.stat().st_size <= _LARGEST_BYTES:
                return path.read_text(encoding="utf-8-sig", errors="replace").split("\n")
        except (OSError, ValueError, RuntimeError):
            pass
        return []
