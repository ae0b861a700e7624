"""Launch files: the workgroup size and dynamic LDS of kernels that do not record them."""

import os

from kernelfit.config import Section, read_config
from kernelfit.v1.options_pb2 import LaunchRule

_LARGEST = 2**32 - 1


def load_launch_rules(path: str | os.PathLike[str]) -> list[LaunchRule]:
    """The rules for `AnalyzeOptions.launch_rules`, in the file's order. Raises ConfigError."""
    file = read_config(path)
    file.allow(["launch"])
    rules = [rule for section in file.sections("launch") for rule in _rules(section)]
    if not rules:
        raise file.error("it holds no [[launch]]")
    return rules


def _rules(section: Section) -> list[LaunchRule]:
    section.allow(["kernels", "workgroup_size", "dynamic_lds_bytes"])
    size, lds = section.values.get("workgroup_size"), section.values.get("dynamic_lds_bytes")
    if size is None and lds is None:
        raise section.error("give workgroup_size, dynamic_lds_bytes or both")
    shape = [] if size is None else size if isinstance(size, list) else [size]
    if size is not None and not (1 <= len(shape) <= 3 and all(_is_count(extent, 1) for extent in shape)):
        raise section.error("workgroup_size must be a whole number above 0, or a list of up to three")
    if lds is not None and not _is_count(lds, 0):
        raise section.error("dynamic_lds_bytes must be a whole number of bytes")
    patterns = section.texts("kernels") or ("",)
    return [LaunchRule(pattern=pattern, workgroup_size=shape, dynamic_lds_bytes=lds) for pattern in patterns]


def _is_count(value: object, least: int) -> bool:
    return type(value) is int and least <= value <= _LARGEST
