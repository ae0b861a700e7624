"""Where each temp of one bank is read, on a line through all blocks. One timeline serves every budget."""

from bisect import bisect_left
from typing import Final, final

from kernelfit_service.engines.allocator.machine import Order, Program, Temp

NEVER: Final = 1 << 60
# The line leaves this gap after each loop. Reads on the next trip go into it, and so come before all that follow.
_LOOP_GAP: Final = 1 << 20


@final
class Timeline:
    def __init__(self, program: Program, schedule: list[Order], bank: int) -> None:
        self.bank = bank
        self.temps = [temp for temp in program.temps if temp.bank == bank]
        # For each block: the position of its first operation, and that at which its successors' phis read.
        self.starts: list[int] = []
        self.ends: list[int] = []
        # For the header of each loop, the peak of all its blocks.
        self.loop_peaks: dict[int, int] = {}
        self._defined = [-1] * len(program.temps)
        self._last_live: dict[int, int] = {}
        for temp in self.temps:
            temp.uses = []
        self._record_reads(program, schedule)
        self._record_next_trips(program)
        for temp in self.temps:
            temp.uses.append(NEVER)
        self._uses = [temp.uses for temp in self.temps]
        self._find_loop_peaks(program, schedule)

    def rewind(self) -> None:
        """Puts this timeline in the temps' working state."""
        for temp, uses in zip(self.temps, self._uses, strict=True):
            temp.uses = uses
            temp.place = -1

    def slots(self, spilled: list[Temp]) -> dict[Temp, int]:
        """A 32-bit stack slot for each. Those whose lives do not overlap on the line share one."""
        self.rewind()
        ends = sorted([(self._end_of(temp), index) for index, temp in enumerate(spilled)], reverse=True)
        slots: dict[Temp, int] = {}
        free: list[int] = []
        count = 0
        for temp in sorted(spilled, key=self._start_of):
            while ends[-1][0] < self._start_of(temp):
                free.append(slots[spilled[ends.pop()[1]]])
            if not free:
                free.append(count)
                count += 1
            slots[temp] = free.pop()
        return slots

    def _start_of(self, temp: Temp) -> int:
        return max(self._defined[temp.id], self.starts[temp.producer.block])

    def _end_of(self, temp: Temp) -> int:
        return max(temp.uses[-2], self._last_live.get(temp.id, 0))

    def _record_reads(self, program: Program, schedule: list[Order]) -> None:
        bank = self.bank
        now = 0
        ending = {loop.end - 1 for loop in program.kernel.loops}
        for block in program.blocks:
            self.starts.append(now)
            for operation in [*schedule[block.index].operations, block.exit]:
                for temp in operation.reads:
                    if temp.bank == bank:
                        temp.uses.append(now)
                for temp in operation.writes:
                    self._defined[temp.id] = now
                now += 1
            for successor in block.block.successors:
                for phi in program.blocks[successor].phis:
                    temp = phi.reads[program.blocks[successor].edges[block.index]]
                    if temp.bank == bank:
                        temp.uses.append(now)
            for temp in block.live_out:
                self._last_live[temp.id] = now
            self.ends.append(now)
            now += _LOOP_GAP + 1 if block.index in ending else 1

    def _record_next_trips(self, program: Program) -> None:
        next_trips: dict[Temp, list[int]] = {}
        for loop in program.kernel.loops:
            start, end = self.starts[loop.header], self.ends[loop.end - 1]
            for temp in program.blocks[loop.header].live_in:
                if temp.bank == self.bank:
                    uses = temp.uses
                    first = bisect_left(uses, start)
                    # One that is live but never read again along the line is read before an irreducible entry.
                    distance = uses[first] - start if first < len(uses) else _LOOP_GAP
                    if first == len(uses) or uses[first] <= end:
                        next_trips.setdefault(temp, []).append(end + min(distance + 1, _LOOP_GAP))
        for temp, positions in next_trips.items():
            temp.uses = sorted(temp.uses + positions)

    def _find_loop_peaks(self, program: Program, schedule: list[Order]) -> None:
        peaks = self.loop_peaks
        for block in program.kernel.blocks:
            if block.loop is not None:
                header = block.loop.header
                peaks[header] = max(peaks.get(header, 0), schedule[block.index].peaks[self.bank])
        for loop in reversed(program.kernel.loops):
            if loop.parent is not None:
                peaks[loop.parent.header] = max(peaks[loop.parent.header], peaks[loop.header])
