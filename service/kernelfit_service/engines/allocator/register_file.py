"""The registers of one bank at one point of the code, and how tuples find room in them."""

from typing import Final, NamedTuple, final

from kernelfit_service.engines.allocator.machine import CONSTANT, Temp

FREE: Final = CONSTANT
NOWHERE: Final = -1
_IMPOSSIBLE: Final = 1 << 30


class Alignment(NamedTuple):
    """Where a tuple may start: on a multiple of `pair` if it has two registers, and of `wider` if it has more."""

    pair: int
    wider: int


ANYWHERE: Final = Alignment(1, 1)
EVEN: Final = Alignment(2, 2)
# For SGPRs, and for the components of one four-wide register.
NATURAL: Final = Alignment(2, 4)


@final
class RegisterFile:
    """A temp that it holds has its register in `place`."""

    def __init__(self, size: int, alignment: Alignment, budget: int) -> None:
        self.holders = [FREE] * size
        self._budget = budget
        self._pair, self._wider = alignment
        # A register is locked while this holds the current lock; and its temp ends here while `_ending` does.
        self._locks = [0] * size
        self._ending = [0] * size
        self._lock = 0
        # No register below this one is free.
        self._lowest_free = 0
        # Exchanges made since this was last emptied, as pairs of registers.
        self.swaps: list[tuple[int, int]] = []

    def clear(self) -> None:
        for register, temp in enumerate(self.holders):
            if temp is not FREE:
                temp.place = NOWHERE
                self.holders[register] = FREE
        self._lowest_free = 0

    def put(self, temp: Temp, register: int) -> None:
        self.holders[register] = temp
        temp.place = register

    def free(self, temp: Temp) -> None:
        self.holders[temp.place] = FREE
        self._lowest_free = min(self._lowest_free, temp.place)
        temp.place = NOWHERE

    def is_free(self, register: int) -> bool:
        return 0 <= register < len(self.holders) and self.holders[register] is FREE

    def first_free(self) -> int:
        while self._lowest_free < len(self.holders) and self.holders[self._lowest_free] is not FREE:
            self._lowest_free += 1
        if self._lowest_free == len(self.holders):
            self._grow()
        return self._lowest_free

    def free_registers(self, count: int) -> list[int]:
        return [register for register, temp in enumerate(self.holders) if temp is FREE][:count]

    def free_window(self, count: int) -> int:
        step = self.step(count)
        run = 0
        for register in range(self._lowest_free, len(self.holders)):
            if self.holders[register] is not FREE:
                run = 0
            elif run or register % step == 0:
                run += 1
                if run == count:
                    return register - count + 1
        return NOWHERE

    def step(self, count: int) -> int:
        return self._pair if count == 2 else self._wider

    def begin_operation(self, ending: list[Temp]) -> None:
        self._lock += 1
        for temp in ending:
            self._ending[temp.place] = self._lock

    def line_up(self, group: list[Temp]) -> None:
        """Brings the temps of an operand together, and locks them there for this operation."""
        start = group[0].place
        if start % self.step(len(group)) or self._misplaced(group, start):
            start = self._best_for_operand(group)
            for lane, temp in enumerate(group):
                if temp.place != start + lane:
                    self._swap(temp.place, start + lane)
        for lane in range(len(group)):
            self._locks[start + lane] = self._lock

    def clear_window(self, count: int, wish: int) -> int:
        """Where a tuple can be written once the operands that end here are gone. Moves others out of the way."""
        if wish >= 0 and wish % self.step(count) == 0 and self._cost_of_result(wish, count) == 0:
            return wish
        start = self._best_for_result(count)
        spare = 0
        for register in range(start, start + count):
            if self._stays(register):
                while start <= spare < start + count or not self._is_spare(spare):
                    spare += 1
                self._swap(register, spare)
        return start

    def _misplaced(self, group: list[Temp], start: int) -> int:
        count = 0
        for lane, temp in enumerate(group):
            if temp.place != start + lane:
                count += 1
        return count

    def _best_for_operand(self, group: list[Temp]) -> int:
        count = len(group)
        step = self.step(count)
        starts = [temp.place - lane for lane, temp in enumerate(group) if (temp.place - lane) % step == 0]
        best, least = NOWHERE, _IMPOSSIBLE
        for start in starts:
            if self._is_unlocked(start, count) and self._misplaced(group, start) < least:
                best, least = start, self._misplaced(group, start)
        start = 0
        while best == NOWHERE:
            while start + count > len(self.holders):
                self._grow()
            if self._is_unlocked(start, count):
                best = start
            start += step
        return best

    def _is_unlocked(self, start: int, count: int) -> bool:
        if start < 0 or start + count > len(self.holders):
            return False
        register = start
        while register < start + count and self._locks[register] != self._lock:
            register += 1
        return register == start + count

    def _best_for_result(self, count: int) -> int:
        """The window with the fewest temps to move, for which there are spare registers outside it."""
        while True:
            best, least = NOWHERE, _IMPOSSIBLE
            spares = -1
            for start in range(0, len(self.holders) - count + 1, self.step(count)):
                cost = self._cost_of_result(start, count)
                if cost == 0:
                    return start
                if cost < least and len(self.holders) >= self._budget:
                    if spares < 0:
                        spares = self._spares(0, len(self.holders))
                    if spares - self._spares(start, start + count) >= cost:
                        best, least = start, cost
            if best != NOWHERE:
                return best
            self._grow()

    def _cost_of_result(self, start: int, count: int) -> int:
        if start + count > len(self.holders):
            return _IMPOSSIBLE
        cost = 0
        for register in range(start, start + count):
            if self._stays(register):
                if self._locks[register] == self._lock:
                    return _IMPOSSIBLE
                cost += 1
        return cost

    def _spares(self, start: int, end: int) -> int:
        count = 0
        for register in range(start, end):
            if self._is_spare(register):
                count += 1
        return count

    def _stays(self, register: int) -> bool:
        return self.holders[register] is not FREE and self._ending[register] != self._lock

    def _is_spare(self, register: int) -> bool:
        return self._locks[register] != self._lock and not self._stays(register)

    def _swap(self, first: int, second: int) -> None:
        one, other = self.holders[first], self.holders[second]
        self.holders[first], self.holders[second] = other, one
        self._ending[first], self._ending[second] = self._ending[second], self._ending[first]
        if one is not FREE:
            one.place = second
        if other is not FREE:
            other.place = first
        self._lowest_free = min(self._lowest_free, first, second)
        self.swaps.append((first, second))

    def _grow(self) -> None:
        self.holders.append(FREE)
        self._locks.append(0)
        self._ending.append(0)
