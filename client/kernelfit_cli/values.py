"""The types of command-line values."""

import argparse
import math
import re

_LARGEST = 2**32 - 1


def count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,10}", text) or int(text) > _LARGEST:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 to {_LARGEST}")
    return int(text)


def positive_count(text: str) -> int:
    if not count(text):
        raise argparse.ArgumentTypeError("it must be 1 or more")
    return int(text)


def positive_number(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value <= _LARGEST:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")
    return value


def byte_count(text: str) -> int:
    parts = re.fullmatch(r"([0-9]{1,10}) ?(k|kib|b)?", text.lower())
    if not parts:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of bytes, such as 4096 or 4KiB")
    return count(str(int(parts[1]) * (1024 if parts[2] in ("k", "kib") else 1)))


def shape(text: str) -> list[int]:
    if not re.fullmatch(r"[0-9]+([xX,][0-9]+){0,2}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a workgroup size, such as 256 or 16x16")
    extents = [positive_count(extent) for extent in re.split("[xX,]", text)]
    count(str(math.prod(extents)))
    return extents


def name_list(text: str) -> list[str]:
    names = [name.strip() for name in text.split(",") if name.strip()]
    if not names:
        raise argparse.ArgumentTypeError("it names nothing")
    return names


def prefix_pair(text: str) -> tuple[str, str]:
    old, equals, new = text.partition("=")
    if not old or not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not OLD=NEW, such as /build/project=.")
    return old, new
