"""Loads the target tables and finds a target by any of its names."""

import dataclasses
import functools
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kernelfit_service.errors import InputError
from kernelfit_service.targets.model import Caveat, EvergreenTarget, GcnTarget, MaliTarget, Target

_TABLES: dict[str, type[Target]] = {"gcn.toml": GcnTarget, "evergreen.toml": EvergreenTarget, "mali.toml": MaliTarget}
# Words that people put in or leave out: "AMD Instinct MI300X" is "MI300X", and "Immortalis-G715" is "G715".
_BRAND_WORDS = re.compile(r"\b(?:amd|arm|radeon|instinct|immortalis|mali)|[\s_-]")
_LONGEST_NAME = 100


class UnknownTargetError(InputError):
    """No target has this name."""


@functools.cache
def all_targets() -> tuple[Target, ...]:
    return tuple(target for name, kind in _TABLES.items() for target in _load(name, kind))


@functools.lru_cache(maxsize=1024)
def find_target(name: str) -> Target:
    """The target for an ID such as "gfx90a:xnack-", a code name or a product name, in any letter case."""
    chip, *features = name[:_LONGEST_NAME].strip().lower().split(":")
    target = _by_name().get(_normalised(chip))
    if target is None:
        raise UnknownTargetError(f"unknown target {name[:_LONGEST_NAME]!r}; {_suggestion(chip)}")
    return _with_features(target, tuple(sorted(features))) if features else target


def _load(file_name: str, kind: type[Target]) -> Iterator[Target]:
    table = tomllib.loads(Path(__file__).with_name(file_name).read_text(encoding="utf-8"))
    for target_id, row in table["targets"].items():
        figures = {"id": target_id, "processor": target_id, **_inherit(row, table["families"])}
        figures["caveats"] = [Caveat(**caveat) for caveat in figures["caveats"]]
        frozen: dict[str, Any] = {key: tuple(value) if type(value) is list else value for key, value in figures.items()}
        yield kind(**frozen)


def _inherit(row: dict[str, Any], families: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """A row's figures replace those of the family that it is `like`; its sources and caveats add to them."""
    base = _inherit(families[row["like"]], families) if "like" in row else {"sources": {}, "caveats": []}
    return {
        **base,
        **{key: value for key, value in row.items() if key != "like"},
        "sources": base["sources"] | row.get("sources", {}),
        "caveats": base["caveats"] + row.get("caveats", []),
    }


def _normalised(name: str) -> str:
    return _BRAND_WORDS.sub("", name.lower())


@functools.cache
def _by_name() -> dict[str, Target]:
    return {_normalised(name): target for target in all_targets() for name in (target.id, *target.aliases)}


@functools.cache
def _with_features(target: Target, features: tuple[str, ...]) -> Target:
    names = [feature[:-1] for feature in features]
    valid = all(feature.endswith(("+", "-")) and feature[:-1] in target.optional_features for feature in features)
    if not valid or len(set(names)) < len(names):
        offered = " and ".join(f"{name}+ or {name}-" for name in target.optional_features) or "no feature settings"
        raise UnknownTargetError(f"{target.id} cannot take {':'.join(features)!r}; it takes {offered}")
    return dataclasses.replace(target, id=":".join((target.id, *features)), features=features)


def _suggestion(chip: str) -> str:
    import difflib

    spelled = {_normalised(name): name for target in all_targets() for name in (target.id, *target.aliases)}
    near = [spelled[match] for match in difflib.get_close_matches(_normalised(chip), spelled, n=4)]
    return (f"did you mean {', '.join(near)}? " if near else "") + "`kernelfit targets` lists them all"
