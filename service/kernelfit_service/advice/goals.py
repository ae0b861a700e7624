"""What counts as a gain, and which side of a trade each goal takes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from kernelfit.v1 import advice_pb2, options_pb2
from kernelfit.v1.advice_pb2 import AdviceTopic, Measurement
from kernelfit.v1.options_pb2 import Goal

# The waves goal accepts this much new scratch, in bytes per work-item, for one more step: eight spilled registers.
SPILL_ALLOWANCE: Final = 32
# Code size moves a little with any change, so a smaller share than this is not worth a mention.
_CODE_NOISE: Final = 0.05


@dataclass(frozen=True)
class _Figure:
    label: str
    read: Callable[[Measurement], float]
    more_is_better: bool = False


_WORKGROUPS: Final = _Figure("workgroups", lambda m: m.workgroups_per_unit, more_is_better=True)
_WAVES: Final = _Figure("waves per SIMD", lambda m: m.waves_per_simd, more_is_better=True)
_SCRATCH: Final = _Figure("scratch bytes per lane", lambda m: m.resources.scratch_bytes_per_lane)
_LDS_INSTRUCTIONS: Final = _Figure("LDS instructions", lambda m: m.lds_instructions)
_CONFLICT: Final = _Figure("worst bank conflict", lambda m: m.worst_bank_conflict)
_BANK_CYCLES: Final = _Figure("modelled bank cycles", lambda m: m.lds_bank_cycles)
_MULTIPLIES: Final = _Figure("32-bit multiplies", lambda m: m.full_multiplies)
_CODE: Final = _Figure("code bytes", lambda m: m.resources.code_bytes)
_FIGURES: Final = (
    _WORKGROUPS,
    _WAVES,
    _SCRATCH,
    _LDS_INSTRUCTIONS,
    _CONFLICT,
    _BANK_CYCLES,
    _MULTIPLIES,
    _Figure("vector registers", lambda m: m.resources.vector_registers),
    _Figure("accumulation registers", lambda m: m.resources.accumulation_registers),
    _Figure("vector spills", lambda m: m.resources.vector_spills),
    _Figure("scalar spills", lambda m: m.resources.scalar_spills),
    _Figure("LDS bytes", lambda m: m.resources.lds_bytes),
    _CODE,
)
_AIMS: Final = {
    advice_pb2.ADVICE_TOPIC_WAVES: (_WAVES,),
    advice_pb2.ADVICE_TOPIC_ARRAYS: (_SCRATCH, _WAVES),
    advice_pb2.ADVICE_TOPIC_SPILLS: (_SCRATCH, _WAVES),
    advice_pb2.ADVICE_TOPIC_LDS: (_LDS_INSTRUCTIONS,),
    advice_pb2.ADVICE_TOPIC_BANKS: (_BANK_CYCLES,),
    advice_pb2.ADVICE_TOPIC_MULTIPLIES: (_MULTIPLIES,),
}


@dataclass(frozen=True)
class Comparison:
    before: Measurement
    after: Measurement

    def _gain(self, figure: _Figure) -> float:
        """The improvement as a share of the larger of the two values; negative for a loss."""
        old, new = figure.read(self.before), figure.read(self.after)
        unknown = figure is _CONFLICT and not (old and new)
        unlike = figure is _WORKGROUPS and self.before.workgroup_size != self.after.workgroup_size
        if old == new or unknown or unlike:
            return 0.0
        return (new - old if figure.more_is_better else old - new) / max(old, new)

    @property
    def adds_scratch(self) -> bool:
        return self._gain(_SCRATCH) < 0

    def improves(self, topic: AdviceTopic.ValueType) -> bool:
        """Whether the change did what it set out to. Nothing is a gain if the kernel cannot launch."""
        return self.after.workgroups_per_unit > 0 and any(self._gain(figure) > 0 for figure in _AIMS[topic])

    def serves(self, goal: Goal.ValueType) -> bool:
        waves, scratch, lds = self._gain(_WAVES), self._gain(_SCRATCH), self._gain(_LDS_INSTRUCTIONS)
        # The share of LDS work that is saved, less that of any instructions added.
        lds_work = max(lds, self._gain(_BANK_CYCLES), self._gain(_MULTIPLIES)) + min(lds, 0)
        match goal:
            case options_pb2.GOAL_WAVES:
                return waves > 0 and _SCRATCH.read(self.after) <= _SCRATCH.read(self.before) + SPILL_ALLOWANCE
            case options_pb2.GOAL_SCRATCH:
                # Halving the scratch is worth any loss of waves; a few bytes are not.
                return scratch > 0 and 2 * scratch >= -waves
            case options_pb2.GOAL_LDS:
                return scratch >= 0 and lds >= max(0, -waves) and lds_work > 0
        # Other gains must outweigh the code that they add. Scratch is slow enough to be worth it anyway.
        worth_the_code = scratch > 0 or max(waves, lds_work) > max(0, -self._gain(_CODE))
        return waves >= 0 and scratch >= 0 and worth_the_code

    def merit(self, goal: Goal.ValueType) -> tuple[float, ...]:
        """Orders changes to one kernel: the greatest is the best."""
        waves, scratch, lds = self._gain(_WAVES), self._gain(_SCRATCH), self._gain(_LDS_INSTRUCTIONS)
        first = {options_pb2.GOAL_WAVES: min(scratch, 0), options_pb2.GOAL_LDS: lds}.get(goal, scratch)
        return self.serves(goal), first, waves, scratch, self._gain(_BANK_CYCLES), lds, self._gain(_MULTIPLIES)

    def gains(self) -> list[str]:
        return self._changes(1)

    def costs(self) -> list[str]:
        return self._changes(-1)

    def _changes(self, sign: int) -> list[str]:
        return [
            f"{figure.label} {figure.read(self.before):.10g} -> {figure.read(self.after):.10g}"
            for figure in _FIGURES
            if sign * self._gain(figure) > (_CODE_NOISE if figure is _CODE else 0)
        ]
