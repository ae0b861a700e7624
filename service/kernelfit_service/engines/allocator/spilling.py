"""Brings one bank under a budget, after Braun and Hack, "Register Spilling and Live-Range Splitting for SSA-Form
Programs" (CC 2009): evict what is needed last, with leaving a loop counted as a long way.

A value is stored at most once, where it is defined or at a colder place. One that is cheap to compute from what is
in registers anyway is computed again instead.
"""

from bisect import bisect_left
from typing import Final, final

from kernelfit_service.engines.allocator.machine import (
    CONSTANT,
    NO_TEMPS,
    VECTOR,
    MachineBlock,
    Operation,
    Order,
    Program,
    Temp,
)
from kernelfit_service.engines.allocator.next_uses import NEVER, Timeline
from kernelfit_service.engines.allocator.recomputation import is_cheap, is_constant
from kernelfit_service.ir.model import Loop

# Kinds of event. All but DROP happen before their operation; DROP happens once it has read its operands.
EVICT: Final = 0
RELOAD: Final = 1
RECOMPUTE: Final = 2
DROP: Final = 3


class OverBudgetError(Exception):
    """One operation alone needs more registers than there are."""


@final
class Event:
    def __init__(self, position: int, kind: int, temp: Temp) -> None:
        # The index of an operation in its block's order; one past the last for the block's exit.
        self.position = position
        self.kind = kind
        self.temp = temp


@final
class SpillPlan:
    def __init__(self, block_count: int) -> None:
        # For each block: the temps in registers at its top, phis included, and at its end.
        self.entries: list[list[Temp]] = [NO_TEMPS] * block_count
        self.exits: list[list[Temp]] = [NO_TEMPS] * block_count
        self.events: list[list[Event]] = [[] for _ in range(block_count)]
        # The block that stores each temp: after its definition if that is there, else at the top.
        self.stores: dict[Temp, int] = {}
        # Phis whose result arrives in memory.
        self.memory_phis: set[Temp] = set()
        # The block of each store and reload, for counting.
        self.store_blocks: list[int] = []
        self.reload_blocks: list[int] = []
        self.recomputed: set[Temp] = set()

    def spilled(self) -> list[Temp]:
        return sorted([*self.stores, *self.memory_phis], key=lambda temp: temp.id)


def spill(program: Program, schedule: list[Order], timeline: Timeline, budget: int, unkept: set[Temp]) -> SpillPlan:
    """The temps in `unkept` never enter a block in a register."""
    return _Spiller(program, schedule, timeline, budget, unkept).run()


@final
class _Spiller:
    def __init__(
        self, program: Program, schedule: list[Order], timeline: Timeline, budget: int, unkept: set[Temp]
    ) -> None:
        self.unkept = unkept
        self.program = program
        self.blocks = program.kernel.blocks
        self.schedule = schedule
        self.timeline = timeline
        self.bank = timeline.bank
        self.budget = budget
        self.plan = SpillPlan(len(program.blocks))
        # The temps in registers. Each has its index here in `place`, which is -1 for all others.
        self.resident: list[Temp] = []
        self.index = 0
        self.position = 0
        # For each temp, the block that dominates all that evict it; and the temps that are ever loaded.
        self.evicted_under: dict[Temp, int] = {}
        self.loaded: set[Temp] = set()

    def run(self) -> SpillPlan:
        self.timeline.rewind()
        for block in self.program.blocks:
            self.index = block.index
            self._enter(block)
            self._walk(block)
        for block in self.program.blocks:
            for predecessor in block.block.predecessors:
                self._couple(predecessor, block)
        self._place_stores()
        return self.plan

    def _enter(self, block: MachineBlock) -> None:
        for temp in self.resident:
            temp.place = -1
        self.resident = []
        phis = [phi.writes[0] for phi in block.phis if phi.writes[0].bank == self.bank]
        arriving = [temp for temp in block.live_in if temp.bank == self.bank]
        start = self.timeline.starts[block.index]
        for temp in phis + arriving:
            temp.cursor = bisect_left(temp.uses, start)
            temp.next_use = temp.uses[temp.cursor]
        if self.unkept:
            arriving = [temp for temp in arriving if temp not in self.unkept]
        loop = block.block.loop
        if loop is not None and loop.header == block.index and not self.unkept:
            chosen = self._for_loop(block, loop, phis, arriving)
        else:
            always, sometimes = self._held_on_arrival(block, arriving)
            chosen = self._soonest(always + phis, self.budget)
            chosen += self._soonest(sometimes, self.budget - len(chosen))
        for temp in chosen:
            self._admit(temp)
        self.plan.entries[block.index] = chosen
        self.plan.memory_phis.update([temp for temp in phis if temp.place < 0])

    def _held_on_arrival(self, block: MachineBlock, arriving: list[Temp]) -> tuple[list[Temp], list[Temp]]:
        """Those in a register on every forward edge into the block, and on only some."""
        sources = [index for index in block.block.predecessors if index < block.index]
        counts: dict[int, int] = {}
        if len(sources) == 1:
            held = self.program.stamp()
            for temp in self.plan.exits[sources[0]]:
                temp.mark = held
            return [temp for temp in arriving if temp.mark == held], []
        for index in sources:
            for temp in self.plan.exits[index]:
                counts[temp.id] = counts.get(temp.id, 0) + 1
        always = [temp for temp in arriving if counts.get(temp.id, 0) == len(sources)]
        return always, [temp for temp in arriving if 0 < counts.get(temp.id, 0) < len(sources)]

    def _for_loop(self, block: MachineBlock, loop: Loop, phis: list[Temp], arriving: list[Temp]) -> list[Temp]:
        """What the loop reads comes first. What only passes through stays if the loop never needs its register."""
        end = self.timeline.ends[loop.end - 1]
        chosen = self._soonest(phis + [temp for temp in arriving if temp.next_use <= end], self.budget)
        passing = [temp for temp in arriving if temp.next_use > end]
        own_peak = self.timeline.loop_peaks[loop.header] - len(passing)
        room = self.budget - max(own_peak, len(chosen))
        return chosen + self._soonest(self._held_on_arrival(block, passing)[0], room)

    def _soonest(self, temps: list[Temp], count: int) -> list[Temp]:
        if len(temps) <= count:
            return temps
        return sorted(temps, key=_next_use)[: max(count, 0)]

    def _walk(self, block: MachineBlock) -> None:
        now = self.timeline.starts[block.index]
        end = self.timeline.ends[block.index]
        # No block starts another stamp while it is walked.
        leaving = self.program.stamp()
        for temp in block.live_out:
            temp.mark = leaving
        self.position = 0
        for operation in self.schedule[block.index].operations:
            self._step(operation, now + self.position, end, leaving)
            self.position += 1
        self._step(block.exit, now + self.position, end, leaving)
        self.plan.exits[block.index] = list(self.resident)

    def _step(self, operation: Operation, now: int, end: int, leaving: int) -> None:
        bank = self.bank
        needed = operation.room(self.budget) if operation.temporaries and bank == VECTOR else 0
        missing = 0
        for temp in operation.reads:
            if temp.bank == bank and temp.place < 0:
                missing += 1
        if len(self.resident) + missing + needed > self.budget:
            self._make_room(missing + needed, EVICT, now)
        if missing:
            for temp in operation.reads:
                if temp.bank == bank and temp.place < 0:
                    self._bring_back(temp)
        for temp in operation.reads:
            if temp.bank == bank:
                temp.cursor += 1
                temp.next_use = temp.uses[temp.cursor]
                if temp.next_use > end and temp.mark != leaving:
                    self._release(temp)
        writes = operation.writes
        if writes and writes[0].bank == bank:
            if len(self.resident) + len(writes) > self.budget:
                self._make_room(len(writes), DROP, now)
            for temp in writes:
                temp.cursor = 0
                temp.next_use = temp.uses[0]
                if temp.next_use != NEVER:
                    self._admit(temp)

    def _make_room(self, count: int, kind: int, now: int) -> None:
        """The operands of the operation at `now` are needed soonest, so they go only if nothing else can."""
        while len(self.resident) + count > self.budget:
            victim = CONSTANT
            furthest = now
            for temp in self.resident:
                if temp.next_use > furthest:
                    victim, furthest = temp, temp.next_use
            if victim is CONSTANT:
                raise OverBudgetError
            self._release(victim)
            self._note_eviction(victim, self.index)
            self.plan.events[self.index].append(Event(self.position, kind, victim))

    def _bring_back(self, temp: Temp) -> None:
        available = is_cheap(temp.producer)
        for operand in temp.producer.reads:
            available = available and operand.bank == self.bank and operand.place >= 0
        if available:
            self.plan.recomputed.add(temp)
        else:
            self._note_load(temp, self.index)
        self.plan.events[self.index].append(Event(self.position, RECOMPUTE if available else RELOAD, temp))
        self._admit(temp)

    def _admit(self, temp: Temp) -> None:
        temp.place = len(self.resident)
        self.resident.append(temp)

    def _release(self, temp: Temp) -> None:
        last = self.resident.pop()
        if last is not temp:
            self.resident[temp.place] = last
            last.place = temp.place
        temp.place = -1

    def _note_eviction(self, temp: Temp, index: int) -> None:
        under = self.evicted_under.get(temp, index)
        while not self.blocks[under].dominates(self.blocks[index]):
            under = self.blocks[under].dominator
        self.evicted_under[temp] = under

    def _note_load(self, temp: Temp, index: int) -> None:
        self.loaded.add(temp)
        self.plan.reload_blocks.append(index)

    def _couple(self, source: int, block: MachineBlock) -> None:
        """Accounts for the code that the edge needs, which runs no more often than either of its ends."""
        plan = self.plan
        colder = source if self.blocks[source].weight <= block.block.weight else block.index
        kept = self.program.stamp()
        for temp in plan.entries[block.index]:
            temp.mark = kept
        arriving = [temp for temp in block.live_in if temp.bank == self.bank]
        wanted = [temp for temp in arriving if temp.mark == kept]
        dropped = [temp for temp in arriving if temp.mark != kept]
        for phi in block.phis:
            result = phi.writes[0]
            if result.bank == self.bank and phi.reads:
                operand = phi.reads[block.edges[source]]
                if operand is not CONSTANT and (operand is not result or result.mark == kept):
                    wanted.append(operand)
                if result.mark != kept and operand is not result:
                    plan.store_blocks.append(colder)
        held = self.program.stamp()
        for temp in plan.exits[source]:
            temp.mark = held
        for temp in dropped:
            if temp.mark == held:
                self._note_eviction(temp, source)
        for temp in wanted:
            if temp.mark != held:
                if is_constant(temp):
                    plan.recomputed.add(temp)
                else:
                    self._note_load(temp, colder)

    def _place_stores(self) -> None:
        for temp, under in self.evicted_under.items():
            if temp in self.loaded and temp not in self.plan.memory_phis:
                home = temp.producer.block
                index = under if self.blocks[under].weight < self.blocks[home].weight else home
                self.plan.stores[temp] = index
                self.plan.store_blocks.append(index)


def _next_use(temp: Temp) -> int:
    return temp.next_use
