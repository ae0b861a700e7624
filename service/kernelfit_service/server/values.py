"""Parsers for the values of settings. Each raises ArgumentTypeError with what it expected."""

import math
import os
import re
import shutil
from argparse import ArgumentTypeError
from pathlib import Path

_SHIFTS = {"": 0, "k": 10, "m": 20, "g": 30, "t": 40}
LOG_LEVELS = ("debug", "info", "warning", "error")


def size(text: str) -> int:
    match = re.fullmatch(r"(\d+) ?(?:([kmgt])i?)?b?", text.lower())
    if not match:
        raise ArgumentTypeError(f"{text!r} is not a size such as 512MiB or 4GiB")
    return int(match[1]) << _SHIFTS[match[2] or ""]


def count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def seconds(text: str) -> float:
    try:
        value = float(text.removesuffix("s"))
    except ValueError:
        value = math.nan
    if not 0 <= value < 1e9:
        raise ArgumentTypeError(f"{text!r} is not a number of seconds")
    return value


def switch(text: str) -> bool:
    if text.lower() not in ("1", "true", "yes", "0", "false", "no"):
        raise ArgumentTypeError(f"{text!r} is neither true nor false")
    return text.lower() in ("1", "true", "yes")


def log_level(text: str) -> str:
    if text.lower() not in LOG_LEVELS:
        raise ArgumentTypeError(f"{text!r} is not one of {', '.join(LOG_LEVELS)}")
    return text.lower()


def host_and_port(text: str) -> str:
    host, _, port = text.rpartition(":")
    if not host or not port.isdecimal() or int(port) > 65535:
        raise ArgumentTypeError(f"{text!r} is not HOST:PORT, such as 127.0.0.1:50051")
    return text


def address(text: str) -> str:
    return text if text.startswith("unix:") else host_and_port(text)


def redis_url(text: str) -> str:
    if not text.startswith(("redis://", "rediss://", "unix://")):
        # The value may hold a password, so it is not echoed.
        raise ArgumentTypeError("the URL must start with redis://, rediss:// or unix://")
    return text


def readable_path(text: str) -> Path:
    if not os.access(text, os.R_OK):
        raise ArgumentTypeError(f"cannot read {text}")
    return Path(text).absolute()


def readable_paths(text: str) -> list[Path]:
    return [readable_path(part.strip()) for part in text.split(",")]


def program(text: str) -> Path:
    found = shutil.which(text)
    if not found:
        raise ArgumentTypeError(f"{text} is not an executable program")
    return Path(found).absolute()


def named_programs(text: str) -> list[tuple[str, Path]]:
    pairs = [part.strip().partition("=") for part in text.split(",")]
    if not all(name and path for name, _, path in pairs):
        raise ArgumentTypeError(f"{text!r} is not NAME=PATH, such as rocm=/opt/rocm/llvm/bin/llc")
    return [(name, program(path)) for name, _, path in pairs]
