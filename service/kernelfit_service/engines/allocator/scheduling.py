"""A bottom-up list scheduler for one block. It hides latency until the vector registers reach a limit.

With latencies it follows LLVM's GCNMaxOccupancySchedStrategy. With none and a limit of 0, it is the greedy pressure
scheduler of Mesa's Bifrost compiler.
"""

from typing import Final, final

from kernelfit_service.engines.allocator.machine import (
    ACCUMULATION,
    NO_CLUSTER,
    PHI,
    SCALAR,
    VECTOR,
    MachineBlock,
    Operation,
    Order,
    Program,
)

# Cycles by kind of operation: ALU, FMA, double, expansion, scalar ALU, scalar memory, LDS, memory, call, array.
Latencies = tuple[int, ...]
NO_LATENCY: Final[Latencies] = (0,) * PHI
# Only the operations that became ready last compete, which keeps huge blocks linear.
_WINDOW: Final = 64
_WORST: Final = 1 << 30


def measure(program: Program, block: MachineBlock, operations: list[Operation]) -> Order:
    """The most registers of each bank that the block needs in this order."""
    live = program.stamp()
    counts = [0, 0, 0]
    for temp in block.live_out + block.exit.reads:
        if temp.mark != live:
            temp.mark = live
            counts[temp.bank] += 1
    vector, accumulation, scalar = counts[VECTOR], counts[ACCUMULATION], counts[SCALAR]
    most_vector, most_accumulation, most_scalar = vector, accumulation, scalar
    for operation in reversed(operations):
        written = len(operation.writes)
        if written:
            # A result takes a register even if nothing reads it.
            unread = 0
            for temp in operation.writes:
                unread += temp.mark != live
            bank = operation.writes[0].bank
            if bank == VECTOR:
                most_vector = max(most_vector, vector + unread)
                vector += unread - written
            elif bank == SCALAR:
                most_scalar = max(most_scalar, scalar + unread)
                scalar += unread - written
            else:
                most_accumulation = max(most_accumulation, accumulation + unread)
                accumulation += unread - written
        for temp in operation.reads:
            if temp.mark != live:
                temp.mark = live
                if temp.bank == VECTOR:
                    vector += 1
                elif temp.bank == SCALAR:
                    scalar += 1
                else:
                    accumulation += 1
        most_vector = max(most_vector, vector + operation.temporaries)
    return Order(operations, [most_vector, max(most_accumulation, accumulation), max(most_scalar, scalar)])


def schedule(program: Program, block: MachineBlock, latencies: Latencies, limit: int) -> Order:
    scheduler = _Scheduler(program, block, latencies, limit)
    order = measure(program, block, scheduler.run())
    order.wanted = scheduler.wanted
    return order


@final
class _Scheduler:
    def __init__(self, program: Program, block: MachineBlock, latencies: Latencies, limit: int) -> None:
        self.block = block
        self.index = block.index
        self.latencies = list(latencies)
        self.hides_latency = any(latencies)
        # In a loop of one block, LLVM puts the critical path before stalls.
        self.path_first = self.hides_latency and block.index in block.block.successors
        self.limit = limit
        # The least limit that no choice has touched.
        self.wanted = 0
        # A temp is live below the current point, or else awaited by the ready operations in its `readers`.
        self.untouched = program.stamp()
        self.live = program.stamp()
        self.awaited = program.stamp()
        self.pressure = 0
        self.cycle = 0
        self.longest_path = 0
        self.cluster = NO_CLUSTER
        self.ready: list[Operation] = []

    def run(self) -> list[Operation]:
        operations = self.block.operations
        self._link()
        for operation in operations:
            if operation.waiting == 0:
                if operation.writes:
                    operation.height = operation.ready_cycle = self.latencies[operation.kind]
                self._release(operation)
        placed: list[Operation] = []
        while self.ready:
            operation = self.ready.pop(self._choose(len(operations) - len(placed)))
            self._place(operation)
            placed.append(operation)
        placed.reverse()
        return placed

    def _link(self) -> None:
        """LLVM's count of pressure misses what only passes through the block, so it aims too high, and so does this."""
        leaving = [temp for temp in self.block.live_out + self.block.exit.reads if temp.bank == VECTOR]
        for temp in leaving:
            temp.mark = self.untouched
        for position, operation in enumerate(self.block.operations):
            operation.position = position
            operation.waiting = operation.ready_cycle = operation.height = 0
            depth = 0
            for temp in operation.reads:
                producer = temp.producer
                if producer.block == self.index and producer.kind != PHI:
                    producer.waiting += 1
                    depth = max(depth, producer.depth + self.latencies[producer.kind])
                elif temp.mark == self.untouched:
                    temp.mark = self.live
                    self.pressure += 1
            for earlier in operation.after:
                earlier.waiting += 1
                depth = max(depth, earlier.depth)
            operation.depth = depth
        for temp in leaving:
            if temp.mark == self.untouched and temp.producer.block == self.index:
                temp.mark = self.live
                self.pressure += 1

    def _release(self, operation: Operation) -> None:
        """`growth` is how many more vector registers are live above the operation than below it."""
        growth = 0
        for temp in operation.writes:
            if temp.mark == self.live:
                growth -= 1
        for temp in operation.reads:
            if temp.bank == VECTOR and temp.mark != self.live:
                growth += 1
                if temp.mark == self.awaited:
                    temp.readers.append(operation)
                else:
                    temp.mark = self.awaited
                    temp.readers = [operation]
        operation.growth = growth
        self.longest_path = max(self.longest_path, operation.depth)
        self.ready.append(operation)

    def _choose(self, remaining: int) -> int:
        """Least over the limit, then least delayed, then deepest if latency bounds the rest, then latest."""
        ready = self.ready
        best = len(ready) - 1
        if best == 0:
            return 0
        by_depth = self.path_first or (self.hides_latency and self.longest_path + 1 >= remaining)
        room = self.limit - self.pressure - 1
        least_excess = least_delay = _WORST
        most_depth = last_position = longest_path = 0
        most_growth = -_WORST
        for index in range(best, max(best - _WINDOW, -1), -1):
            operation = ready[index]
            longest_path = max(longest_path, operation.depth)
            most_growth = max(most_growth, operation.growth)
            excess = max(operation.growth - room, 0)
            if excess > least_excess:
                continue
            delay = max((operation.height if self.path_first else operation.ready_cycle) - self.cycle, 0)
            if operation.cluster == self.cluster and self.cluster != NO_CLUSTER:
                delay = -1
            depth = operation.depth if by_depth else 0
            if excess == least_excess and delay >= least_delay:
                if delay > least_delay or depth < most_depth:
                    continue
                if depth == most_depth and operation.position < last_position:
                    continue
            best, least_excess, least_delay = index, excess, delay
            most_depth, last_position = depth, operation.position
        self.longest_path = longest_path
        self.wanted = max(self.wanted, self.pressure + most_growth + 1)
        return best

    def _place(self, operation: Operation) -> None:
        self.pressure += operation.growth
        cycle = max(self.cycle, operation.ready_cycle)
        self.cycle = cycle + 1
        if self.hides_latency:
            self.cluster = operation.cluster
        for temp in operation.reads:
            if temp.mark == self.awaited:
                temp.mark = self.live
                for reader in temp.readers:
                    reader.growth -= 1
        for temp in operation.reads:
            producer = temp.producer
            if producer.block == self.index and producer.kind != PHI:
                self._follow(producer, operation, cycle, self.latencies[producer.kind])
        for earlier in operation.after:
            self._follow(earlier, operation, cycle, 0)

    def _follow(self, earlier: Operation, operation: Operation, cycle: int, latency: int) -> None:
        earlier.ready_cycle = max(earlier.ready_cycle, cycle + latency)
        earlier.height = max(earlier.height, operation.height + latency)
        earlier.waiting -= 1
        if earlier.waiting == 0:
            self._release(earlier)
