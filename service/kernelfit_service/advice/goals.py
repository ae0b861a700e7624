"""What counts as a gain, and which side of a trade each goal takes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from kernelfit.v1 import options_pb2
from kernelfit.v1.advice_pb2 import Measurement
from kernelfit.v1.options_pb2 import Goal

# The waves goal accepts this much new scratch, in bytes per work-item, for one more step: eight spilled registers.
SPILL_ALLOWANCE: Final = 32
# Code size moves a little with any change, so a smaller share than this is not worth a mention.
_CODE_NOISE: Final = 0.05


@dataclass(frozen=True)
class _Figure:
    label: str
    read: Callable[[Measurement], int]
    more_is_better: bool = False


_WORKGROUPS: Final = _Figure("workgroups", lambda m: m.workgroups_per_unit, more_is_better=True)
_SCRATCH: Final = _Figure("scratch bytes per lane", lambda m: m.resources.scratch_bytes_per_lane)
_LDS_INSTRUCTIONS: Final = _Figure("LDS instructions", lambda m: m.lds_instructions)
_CONFLICT: Final = _Figure("worst bank conflict", lambda m: m.worst_bank_conflict)
_CODE: Final = _Figure("code bytes", lambda m: m.resources.code_bytes)
_FIGURES: Final = (
    _WORKGROUPS,
    _SCRATCH,
    _LDS_INSTRUCTIONS,
    _CONFLICT,
    _Figure("vector registers", lambda m: m.resources.vector_registers),
    _Figure("accumulation registers", lambda m: m.resources.accumulation_registers),
    _Figure("vector spills", lambda m: m.resources.vector_spills),
    _Figure("scalar spills", lambda m: m.resources.scalar_spills),
    _Figure("LDS bytes", lambda m: m.resources.lds_bytes),
    _CODE,
)


@dataclass(frozen=True)
class Comparison:
    before: Measurement
    after: Measurement

    def _gain(self, figure: _Figure) -> float:
        """The improvement as a share of the larger of the two values; negative for a loss."""
        old, new = figure.read(self.before), figure.read(self.after)
        if figure is _CONFLICT and not (old and new):
            return 0.0
        return (new - old if figure.more_is_better else old - new) / max(old, new, 1)

    @property
    def added_scratch(self) -> int:
        return _SCRATCH.read(self.after) - _SCRATCH.read(self.before)

    @property
    def gains_workgroups(self) -> bool:
        return self._gain(_WORKGROUPS) > 0

    @property
    def is_worth_showing(self) -> bool:
        """Registers alone are no gain, and nothing is one if the kernel cannot launch."""
        ends = (_WORKGROUPS, _SCRATCH, _LDS_INSTRUCTIONS, _CONFLICT)
        return self.after.workgroups_per_unit > 0 and any(self._gain(figure) > 0 for figure in ends)

    def serves(self, goal: Goal.ValueType) -> bool:
        if not self.is_worth_showing:
            return False
        workgroups, scratch, lds = self._gain(_WORKGROUPS), self._gain(_SCRATCH), self._gain(_LDS_INSTRUCTIONS)
        match goal:
            case options_pb2.GOAL_WAVES:
                return workgroups > 0 and self.added_scratch <= SPILL_ALLOWANCE
            case options_pb2.GOAL_SCRATCH:
                # Halving the scratch is worth any loss of waves; a few bytes are not.
                return scratch > 0 and 2 * scratch >= -workgroups
            case options_pb2.GOAL_LDS:
                return scratch >= 0 and lds >= max(0.0, -workgroups) and (lds > 0 or self._gain(_CONFLICT) > 0)
        return workgroups >= 0 and scratch >= 0 and (lds >= 0 or workgroups > 0 or scratch > 0)

    def merit(self, goal: Goal.ValueType) -> tuple[float, ...]:
        """Orders changes to one kernel: the greatest is the best."""
        workgroups, scratch, lds = self._gain(_WORKGROUPS), self._gain(_SCRATCH), self._gain(_LDS_INSTRUCTIONS)
        own = {options_pb2.GOAL_WAVES: min(scratch, 0), options_pb2.GOAL_SCRATCH: scratch, options_pb2.GOAL_LDS: lds}
        return self.serves(goal), own.get(goal, scratch), workgroups, scratch, self._gain(_CONFLICT), lds

    def gains(self) -> list[str]:
        return self._changes(1)

    def costs(self) -> list[str]:
        return self._changes(-1)

    def _changes(self, sign: int) -> list[str]:
        return [
            f"{figure.label} {figure.read(self.before)} -> {figure.read(self.after)}"
            for figure in _FIGURES
            if sign * self._gain(figure) > (_CODE_NOISE if figure is _CODE else 0)
        ]
