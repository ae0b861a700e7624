"""The progress of an analysis."""

import sys
import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kernelfit import Progress

_REDRAW_SECONDS = 0.1


class ProgressLine:
    """One line on a terminal, which is erased at the end."""

    def __init__(self) -> None:
        self._enabled = sys.stderr.isatty()
        self._start = self._drawn = time.monotonic()

    def __enter__(self) -> "ProgressLine":
        return self

    def __exit__(self, *_: object) -> None:
        if self._drawn != self._start:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)

    def show(self, progress: "Progress") -> None:
        now = time.monotonic()
        if not self._enabled or now - self._drawn < _REDRAW_SECONDS:
            return
        self._drawn = now
        bar = "#" * (20 * progress.finished // max(progress.inputs, 1))
        retries = f", retry {progress.retries}" if progress.retries else ""
        line = f"[{bar:-<20}] {progress.finished}/{progress.inputs} inputs, {progress.reports} reports"
        print(f"\r{line}, {now - self._start:.0f} s{retries}\x1b[K", end="", file=sys.stderr, flush=True)
