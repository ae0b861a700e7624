"""One lowered function, with the schedules and allocations that have been made of it. Targets share them."""

from typing import Final, final

from kernelfit_service.engines.allocator.assignment import Assignment, assign
from kernelfit_service.engines.allocator.machine import VECTOR, Order, Program, Temp, peak_of
from kernelfit_service.engines.allocator.next_uses import Timeline
from kernelfit_service.engines.allocator.recomputation import never_worth_keeping
from kernelfit_service.engines.allocator.register_file import Alignment
from kernelfit_service.engines.allocator.scheduling import NO_LATENCY, Latencies, measure, schedule
from kernelfit_service.engines.allocator.spilling import OverBudgetError, SpillPlan, spill

_FEWEST_TO_SCHEDULE: Final = 3


@final
class Spills:
    """A spill plan with its stack slots, and what it costs."""

    def __init__(self, program: Program, plan: SpillPlan, slots: dict[Temp, int]) -> None:
        self.plan = plan
        self.slots = slots
        self.registers = len(slots)
        self.slot_count = max(slots.values(), default=-1) + 1
        blocks = program.kernel.blocks
        places = plan.store_blocks + plan.reload_blocks
        self.operations = len(places)
        self.operations_in_loops = len([index for index in places if blocks[index].loop is not None])
        self.weight = sum([blocks[index].weight for index in places], 0.0)


@final
class BankAllocation:
    def __init__(self, assignment: Assignment, spills: Spills | None) -> None:
        self.assignment = assignment
        self.spills = spills
        self.registers = assignment.registers


@final
class Scheduled:
    """The function in one order."""

    def __init__(self, program: Program, orders: list[Order]) -> None:
        self.program = program
        self.orders = orders
        # Vector temps that are computed again where they are read, and the budget that this meets with no spills.
        self.unkept: set[Temp] = set()
        self.unspilled_budget = 0
        self._timelines: dict[int, Timeline] = {}
        self._spills: dict[tuple[int, int], Spills] = {}
        # Allocations that never reached their budget, and so hold for any that is above them.
        self._unconstrained: dict[tuple[int, Alignment], BankAllocation] = {}
        self._constrained: dict[tuple[int, int, Alignment], BankAllocation] = {}

    def peak(self, bank: int) -> int:
        return peak_of(self.orders, bank)

    def spills(self, bank: int, budget: int) -> Spills | None:
        """None if it fits. Raises OverBudgetError if it cannot be made to."""
        if self.peak(bank) <= budget:
            return None
        if (bank, budget) not in self._spills:
            if bank not in self._timelines:
                self._timelines[bank] = Timeline(self.program, self.orders, bank)
            timeline = self._timelines[bank]
            plan = spill(self.program, self.orders, timeline, budget, self.unkept if bank == VECTOR else set())
            self._spills[bank, budget] = Spills(self.program, plan, timeline.slots(plan.spilled()))
        return self._spills[bank, budget]

    def allocate(self, bank: int, budget: int, alignment: Alignment) -> BankAllocation:
        """Spills further for as long as alignment takes the assignment past the budget."""
        roomy = self._unconstrained.get((bank, alignment))
        if roomy is not None and roomy.registers < budget:
            return roomy
        if (bank, budget, alignment) in self._constrained:
            return self._constrained[bank, budget, alignment]
        room = budget
        while True:
            spills = self.spills(bank, room)
            assignment = assign(
                self.program, self.orders, bank, alignment, room, None if spills is None else spills.plan
            )
            if assignment.registers <= budget:
                break
            room = min(room, self.peak(bank)) - 1
        allocation = BankAllocation(assignment, spills)
        if spills is None and allocation.registers < budget:
            self._unconstrained[bank, alignment] = allocation
        else:
            self._constrained[bank, budget, alignment] = allocation
        return allocation


@final
class Body:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.source_order = [measure(program, block, block.operations) for block in program.blocks]
        # By block and latencies: each order, with the limit that it was made for.
        self._orders: dict[tuple[int, Latencies], list[tuple[int, Order]]] = {}
        self._unkept: set[Temp] | None = None
        self._scheduled: dict[tuple[Order, ...], Scheduled] = {}

    def order(self, index: int, latencies: Latencies, limit: int) -> Order:
        block = self.program.blocks[index]
        if len(block.operations) < _FEWEST_TO_SCHEDULE:
            return self.source_order[index]
        made = self._orders.setdefault((index, latencies), [])
        for made_for, order in made:
            if made_for == limit or order.wanted <= min(made_for, limit):
                return order
        made.append((limit, schedule(self.program, block, latencies, limit)))
        return made[-1][1]

    def tightest(self, index: int) -> Order:
        """The greedy order for pressure, unless the source's is no worse."""
        greedy, source = self.order(index, NO_LATENCY, 0), self.source_order[index]
        return greedy if greedy.peaks[VECTOR] < source.peaks[VECTOR] else source

    def lowest_pressure(self) -> Scheduled:
        return self.scheduled([self.tightest(index) for index in range(len(self.source_order))])

    def by_recomputing(self, orders: list[Order], budget: int, alignment: Alignment) -> Scheduled | None:
        """The same orders under a lower budget, if computing values again is enough to meet it."""
        if self._unkept is None:
            self._unkept = never_worth_keeping(self.program)
        for block, order in zip(self.program.blocks, orders, strict=True):
            excess = order.peaks[VECTOR] - budget
            if excess > 0 and excess > len(self._unkept.intersection(block.live_in)):
                return None
        scheduled = Scheduled(self.program, orders)
        scheduled.unkept, scheduled.unspilled_budget = self._unkept, budget
        try:
            spills = scheduled.allocate(VECTOR, budget, alignment).spills
        except OverBudgetError:
            return None
        return scheduled if spills is not None and not spills.registers else None

    def scheduled(self, orders: list[Order]) -> Scheduled:
        key = tuple(orders)
        if key not in self._scheduled:
            self._scheduled[key] = Scheduled(self.program, orders)
        return self._scheduled[key]
