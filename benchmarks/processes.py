"""The memory and CPU time of process trees, from Linux's /proc."""

import contextlib
import os
import resource
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from tests.support.server import children

MEGABYTE = 10**6
_SAMPLE_SECONDS = 0.1


def descendants(pid: int) -> Iterator[int]:
    yield pid
    for child in children(pid):
        yield from descendants(child)


def _status(pid: int) -> list[str]:
    """The fields after the command's name; zeros for a process that has gone."""
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() or ["0"] * 22
    return ["0"] * 22


def cpu_seconds(pid: int) -> float:
    fields = _status(pid)
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def resident_bytes(pid: int) -> int:
    return int(_status(pid)[21]) * resource.getpagesize()


def tree_bytes(pid: int) -> int:
    return sum(map(resident_bytes, descendants(pid)))


def own_bytes(pid: int) -> int:
    """What a process and its descendants hold, less the mapped libraries, of which a machine keeps one copy."""
    pages = [Path(f"/proc/{member}/statm").read_text().split() for member in descendants(pid)]
    return sum(int(resident) - int(shared) for _, resident, shared, *_ in pages) * resource.getpagesize()


class Watch:
    """Samples a process and its descendants while it is entered."""

    def __init__(self, pid: int) -> None:
        self.peak_bytes = self.largest_bytes = 0
        self._pid = pid
        self._cpu_seconds: dict[int, float] = {}
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._sample)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_exception: object) -> None:
        self._done.set()
        self._thread.join()

    @property
    def cpu_seconds(self) -> float:
        return sum(self._cpu_seconds.values())

    def take_peak(self) -> int:
        """The most that all the processes held together since the last call."""
        peak, self.peak_bytes = max(self.peak_bytes, tree_bytes(self._pid)), 0
        return peak

    def _sample(self) -> None:
        while not self._done.wait(_SAMPLE_SECONDS):
            sizes = []
            for pid in descendants(self._pid):
                sizes.append(resident_bytes(pid))
                self._cpu_seconds[pid] = max(self._cpu_seconds.get(pid, 0), cpu_seconds(pid))
            self.peak_bytes, self.largest_bytes = max(self.peak_bytes, sum(sizes)), max(self.largest_bytes, *sizes)
