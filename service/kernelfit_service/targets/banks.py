"""LDS banks and lane phases, from `banks.toml`."""

import functools
import tomllib
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from kernelfit_service.targets.model import Target

_LANE_SET_PERIOD = 32


@dataclass(frozen=True)
class Banking:
    """How one instruction meets the banks."""

    banks: int
    # The lanes of one wave, split into those that are served together. Only these can conflict.
    phases: tuple[tuple[int, ...], ...]
    confirmed: bool


@functools.cache
def banking(target: Target, wave_size: int, *, write: bool, size: int, paired: bool = False) -> Banking:
    """For an access of `size` bytes per lane; for a paired instruction, that is the size of one of its halves."""
    layouts = _table()["layouts"]
    named = (layout for layout in layouts.values() if _matches(target, layout.get("processors", [])))
    layout = next(named, layouts["default"])
    instruction = f"{'write' if write else 'read'}{max(size, 4)}"
    entry = layout.get(instruction) or {"phase": layouts["default"][instruction]["phase"]}
    measured_here = _matches(target, layout["confirmed_on"]) and wave_size == target.wave_sizes[0]
    confirmed = measured_here and "source" in entry and not (paired and layout.get("pairs_unconfirmed"))
    return Banking(entry.get("banks", layout["banks"]), _phases(entry["phase"], wave_size), confirmed)


@functools.cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("banks.toml").read_text(encoding="utf-8"))


def _matches(target: Target, patterns: list[str]) -> bool:
    return any(fnmatchcase(target.processor, pattern) for pattern in patterns)


def _phases(phase: int | str, wave_size: int) -> tuple[tuple[int, ...], ...]:
    if isinstance(phase, int):
        return tuple(tuple(range(first, min(first + phase, wave_size))) for first in range(0, wave_size, phase))
    return tuple(
        tuple(start + lane for first, last in spans for lane in range(first, last + 1))
        for start in range(0, wave_size, _LANE_SET_PERIOD)
        for spans in _table()["lane_sets"][phase]
    )
