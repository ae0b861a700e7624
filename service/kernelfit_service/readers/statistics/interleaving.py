"""Puts the lines of resource remarks back into records, when parallel jobs have mixed them.

Only the first line of a record names its kernel. The others carry a source location, which template instances share
and which `llc` leaves unknown. What remains is their fixed order: a line belongs to a record that is waiting for that
field. If several are, they are tangled from there on, and stand only if they end with the same figures.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum

_MOST_AT_ONE_PLACE = 128
_MOST_PLACES = 1 << 14


class Step(IntEnum):
    NAME = 0
    SGPRS = 1
    VGPRS = 2
    AGPRS = 3
    SCRATCH = 4
    DYNAMIC_STACK = 5
    OCCUPANCY = 6
    SGPR_SPILLS = 7
    VGPR_SPILLS = 8
    LDS = 9


# The steps that each may follow: some targets and versions print no AGPRs, or no dynamic stack.
_FOLLOWS = {step: (step - 1, step - 2) if step in (Step.SCRATCH, Step.OCCUPANCY) else (step - 1,) for step in Step}


@dataclass(eq=False)
class Remark:
    place: str
    line: int
    # Empty where the line with the name is missing.
    kernel: str = ""
    location: tuple[str, int, int] | None = None
    step: Step = Step.NAME
    values: dict[Step, int] = field(default_factory=dict)
    # Old compilers also describe device functions, in records that end before the LDS line.
    may_be_function: bool = False
    problem: str = ""


@dataclass
class _Place:
    waiting: list[Remark] = field(default_factory=list)
    tangled: list[Remark] = field(default_factory=list)
    tangled_after: Step = Step.LDS


class Untangler:
    def __init__(self) -> None:
        self._places: dict[str, _Place] = {}
        self._taken_for_functions: deque[Remark] = deque(maxlen=_MOST_AT_ONE_PLACE)
        self._misjudged: set[str] = set()

    def start(self, remark: Remark) -> Iterator[Remark]:
        place = self._places.get(remark.place)
        if place and len(place.waiting) + len(place.tangled) > _MOST_AT_ONE_PLACE:
            yield from self._give_up(remark.place)
        elif not place and len(self._places) > _MOST_PLACES:
            for key in list(self._places)[: _MOST_PLACES // 2]:
                yield from self._give_up(key)
        place = self._places.setdefault(remark.place, _Place())
        # A known location has kernels or functions. Where it is unknown they alternate, and one must guess.
        for earlier in list(place.waiting) if remark.location is None else ():
            if _is_function(earlier) and earlier not in place.tangled:
                place.waiting.remove(earlier)
                self._taken_for_functions.append(earlier)
        place.waiting.append(remark)

    def add(self, key: str, line: int, step: Step, value: int, *, old: bool) -> Iterator[Remark]:
        place = self._places.get(key)
        takers = [remark for remark in place.waiting if remark.step in _FOLLOWS[step]] if place else []
        if not takers:
            guessed = [remark for remark in self._taken_for_functions if remark.place == key and step == Step.LDS]
            if guessed:
                self._taken_for_functions.remove(guessed[-1])
                self._misjudged.add(key)
            takers = guessed[-1:] or [Remark(key, line)]
            yield from self.start(takers[0])
        place = self._places[key]
        taker = takers[0]
        if len(takers) > 1:
            taker = max(takers, key=lambda remark: remark.step)
            place.tangled += [remark for remark in takers if remark not in place.tangled]
            place.tangled_after = min(place.tangled_after, *(remark.step for remark in takers))
        taker.step, taker.values[step] = step, value
        taker.may_be_function |= old
        if step == Step.LDS:
            place.waiting.remove(taker)
            if taker not in place.tangled:
                yield taker
            elif all(remark.step == Step.LDS for remark in place.tangled):
                yield from _settle(place)
            if not place.waiting:
                del self._places[key]

    def finish(self) -> Iterator[Remark]:
        for key in list(self._places):
            yield from self._give_up(key)

    def misjudged(self, key: str) -> bool:
        """Whether a record here was taken for a device function's, and its LDS line came after all."""
        return key in self._misjudged

    def _give_up(self, key: str) -> Iterator[Remark]:
        place = self._places.pop(key)
        for remark in place.waiting:
            if remark not in place.tangled and not _is_function(remark):
                remark.problem = "the kernel's remarks are cut short, or some were garbled by other output"
                yield remark
        if not all(map(_is_function, place.tangled)):
            yield from _settle(place)


def _is_function(remark: Remark) -> bool:
    return remark.may_be_function and remark.step == Step.VGPR_SPILLS


def _settle(place: _Place) -> list[Remark]:
    tangled, after = place.tangled, place.tangled_after
    place.tangled, place.tangled_after = [], Step.LDS
    endings = {tuple(item for item in remark.values.items() if item[0] > after) for remark in tangled}
    if len(endings) > 1 or any(remark.step != Step.LDS for remark in tangled):
        for remark in tangled:
            other = next(other for other in tangled if other is not remark)
            remark.problem = (
                f"ambiguous: its remarks are mixed with those from line {other.line} at the same source location; "
                "build with one job, or with make's --output-sync"
            )
    return sorted(tangled, key=lambda remark: remark.line)
