"""Turns a set of bytes into the elements and channels that people know an array by."""

from __future__ import annotations

import re
from typing import Final

from kernelfit.v1 import arrays_pb2 as pb
from kernelfit_service.ir.types import Type, TypeKind

_MOST_RUNS: Final = 12
_MOST_CHANNELS: Final = 32


def element_count(type: Type) -> int:
    count = 1
    while type.kind is TypeKind.ARRAY and type.element is not None:
        count, type = count * type.count, type.element
    return count


def channels_of(element: Type) -> list[str]:
    return [name for name, _, _ in _channels(element)]


def footprint(reached: int, element: Type) -> pb.ArrayFootprint:
    """`reached` has a bit for each byte of an array of `element`."""
    bits = bin(reached)[:1:-1]
    size = max(element.size, 1)
    parts = [bits[start : start + size] for start in range(0, len(bits), size)]
    marks = "".join(["1" if "1" in part else "0" for part in parts])
    runs = [
        f"{run.start()}" if run.end() - run.start() == 1 else f"{run.start()}-{run.end() - 1}"
        for run in re.finditer("1+", marks)
    ]
    distinct = set(parts)
    return pb.ArrayFootprint(
        size_bytes=reached.bit_count(),
        elements=", ".join(runs if len(runs) <= _MOST_RUNS else [*runs[:_MOST_RUNS], "..."]),
        channels=[name for name, start, end in _channels(element) if any("1" in part[start:end] for part in distinct)],
    )


def _channels(element: Type) -> list[tuple[str, int, int]]:
    """Each one's name, first byte and end."""
    if element.kind is TypeKind.VECTOR:
        size = element.scalar.size
        lanes = range(min(element.count, _MOST_CHANNELS))
        return [
            ("xyzw"[lane] if element.count <= 4 else f"s{lane:x}", lane * size, (lane + 1) * size) for lane in lanes
        ]
    fields = list(zip(element.fields, element.offsets, strict=True))[:_MOST_CHANNELS]
    return [(f"field{number}", offset, offset + field.size) for number, (field, offset) in enumerate(fields)]
