"""Strict reading of the TOML files that users write: a mistake is an error, and never a setting that does nothing."""

import difflib
import os
import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kernelfit.errors import KernelfitError


class ConfigError(KernelfitError):
    """A launch file, a budget file or a filter is wrong."""


def near(word: str, known: Collection[str]) -> str:
    """The end of a message about an unknown word: the nearest known one, or else all of them."""
    close = difflib.get_close_matches(word, known, n=1)
    return f"did you mean {close[0]}?" if close else f"use one of: {', '.join(known)}"


@dataclass(frozen=True)
class Section:
    """A TOML table, and the words that tell a user where it is."""

    place: str
    values: dict[str, Any]

    def error(self, problem: str) -> ConfigError:
        return ConfigError(f"{self.place}: {problem}")

    def allow(self, keys: Collection[str]) -> None:
        for key in self.values:
            if key not in keys:
                raise self.error(f"unknown key {key!r}; {near(key, keys)}")

    def sections(self, key: str) -> list["Section"]:
        tables = self.values.get(key, [])
        if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            raise self.error(f"write each {key} under its own [[{key}]], with double brackets")
        return [Section(f"{self.place}, {key} {number}", table) for number, table in enumerate(tables, 1)]

    def text(self, key: str) -> str:
        value = self.values.get(key, "")
        if not isinstance(value, str):
            raise self.error(f"{key} must be a string")
        return value.strip()

    def texts(self, key: str) -> tuple[str, ...]:
        """One string or a list of them; empty only if the key is absent."""
        if key not in self.values:
            return ()
        value = self.values[key]
        items = value if isinstance(value, list) else [value]
        if not items or not all(isinstance(item, str) and item for item in items):
            raise self.error(f"{key} must be a string or a list of strings, and not empty")
        return tuple(items)


def read_config(path: str | os.PathLike[str]) -> Section:
    try:
        return Section(os.fspath(path), tomllib.loads(Path(path).read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise ConfigError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise ConfigError(f"{path} is not TOML in UTF-8: {error}") from error
