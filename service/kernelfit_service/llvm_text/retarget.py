"""Clang pins a chip and its features on each function, and they override the back end's own target."""

import re
from dataclasses import dataclass

from kernelfit_service.targets import GcnTarget, Target, UnknownTargetError, find_target

_GROUP = re.compile(r"\nattributes #[^\n]*")
_CPU = re.compile(r' "target-cpu"="([^"]*)"')
_FEATURES = re.compile(r' "target-features"="([^"]*)"')
_WAVE_SIZES = ("wavefrontsize32", "wavefrontsize64")


@dataclass(frozen=True)
class Retargeted:
    ir: str
    # The chip whose features were dropped, if the IR was made for one that compiles differently.
    made_for: str = ""


def pinned_target(ir: str) -> Target | None:
    """The chip that the IR was made for, with its XNACK and SRAMECC settings. None if it names none."""
    for group in _GROUP.findall(ir):
        if (cpu := _CPU.search(group)) and not cpu[1].startswith("generic"):
            target, features = find_target(cpu[1]), _features(group)
            settings = [f"{name}{features[name]}" for name in target.optional_features if name in features]
            return find_target(":".join((target.id, *settings)))
    return None


def code_class(target: Target) -> str:
    """Targets of one class get the same code from the built-in LLVM."""
    chip = target.same_code_as if isinstance(target, GcnTarget) and target.same_code_as else target.processor
    return ":".join((chip, *target.features))


def requested_features(target: Target, wave_size: int = 0, cu_mode: bool = False) -> dict[str, str]:
    """What the target ID and the caller ask for, as "+" or "-" by feature name."""
    features = {setting[:-1]: setting[-1] for setting in target.features}
    if len(target.wave_sizes) > 1 and wave_size:
        features |= {name: "+" if name.endswith(str(wave_size)) else "-" for name in _WAVE_SIZES}
    if cu_mode and isinstance(target, GcnTarget) and target.has_wgp:
        features["cumode"] = "+"
    return features


def spell(features: dict[str, str]) -> str:
    return ",".join(sign + name for name, sign in features.items())


def retarget(ir: str, target: Target, wave_size: int = 0, cu_mode: bool = False) -> Retargeted:
    """Pin `target` in place of whatever chip is pinned. Modes that the user chose carry over where they can."""
    requested = requested_features(target, wave_size, cu_mode)
    made_for = set()

    def rewrite(match: re.Match[str]) -> str:
        group, features = match[0], _features(match[0])
        if cpu := _CPU.search(group):
            source = _known(cpu[1])
            if source is None or code_class(source) != code_class(find_target(target.processor)):
                made_for.add(cpu[1])
                features = {name: sign for name, sign in features.items() if _carries_over(name, source, target)}
            group = group.replace(cpu[0], f' "target-cpu"="{target.processor}"')
        merged = spell(features | requested)
        return _FEATURES.sub(lambda _: f' "target-features"="{merged}"' if merged else "", group)

    return Retargeted(_GROUP.sub(rewrite, ir), ", ".join(sorted(made_for)))


def _features(group: str) -> dict[str, str]:
    listed = _FEATURES.search(group)
    return {setting[1:]: setting[0] for setting in listed[1].split(",") if setting} if listed else {}


def _known(cpu: str) -> Target | None:
    try:
        return find_target(cpu)
    except UnknownTargetError:
        return None


def _carries_over(feature: str, source: Target | None, target: Target) -> bool:
    if feature in _WAVE_SIZES:
        # It was a choice only if both chips offer one.
        return source is not None and len(source.wave_sizes) > 1 and len(target.wave_sizes) > 1
    if feature == "cumode":
        return all(isinstance(chip, GcnTarget) and chip.has_wgp for chip in (source, target))
    return feature in target.optional_features
