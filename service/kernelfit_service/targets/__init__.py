"""The hardware, as sourced data, and its look-up by ID or product name."""

from kernelfit_service.targets.catalog import UnknownTargetError, all_targets, find_target
from kernelfit_service.targets.model import Caveat, EvergreenTarget, GcnTarget, MaliTarget, Target

__all__ = [
    "Caveat",
    "EvergreenTarget",
    "GcnTarget",
    "MaliTarget",
    "Target",
    "UnknownTargetError",
    "all_targets",
    "find_target",
]
