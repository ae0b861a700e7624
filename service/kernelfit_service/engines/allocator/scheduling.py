"""A bottom-up list scheduler for one block. It hides latency until the vector registers reach a limit.

With a limit it behaves as LLVM's GCNMaxOccupancySchedStrategy. With a limit of 0 and no latencies, it is the greedy
pressure scheduler of Mesa's Bifrost compiler.
"""

from typing import Final, final

from kernelfit_service.engines.allocator.machine import (
    ACCUMULATION,
    PHI,
    SCALAR,
    VECTOR,
    MachineBlock,
    Operation,
    Order,
    Program,
)

# Cycles by kind of operation: ALU, slow ALU, scalar ALU, scalar memory, LDS, memory, call, array.
Latencies = tuple[int, int, int, int, int, int, int, int]
NO_LATENCY: Final[Latencies] = (0, 0, 0, 0, 0, 0, 0, 0)
# Only the operations that became ready last compete, which keeps huge blocks linear.
_WINDOW: Final = 128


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
        unread = 0
        for temp in operation.writes:
            if temp.mark != live:
                unread += 1
        if operation.writes:
            count = len(operation.writes)
            bank = operation.writes[0].bank
            if bank == VECTOR:
                most_vector = max(most_vector, vector + unread)
                vector += unread - count
            elif bank == SCALAR:
                most_scalar = max(most_scalar, scalar + unread)
                scalar += unread - count
            else:
                most_accumulation = max(most_accumulation, accumulation + unread)
                accumulation += unread - count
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
    if len(block.operations) < 3:
        return measure(program, block, block.operations)
    return measure(program, block, _Scheduler(program, block, latencies, limit).run())


@final
class _Scheduler:
    def __init__(self, program: Program, block: MachineBlock, latencies: Latencies, limit: int) -> None:
        self.block = block
        self.latencies = list(latencies)
        self.limit = limit
        # A temp is live below the current point, or else awaited by the ready operations in its `readers`.
        self.live = program.stamp()
        self.awaited = program.stamp()
        self.pressure = 0
        self.cycle = 0
        self.ready: list[Operation] = []

    def run(self) -> list[Operation]:
        block = self.block
        for temp in block.live_out + block.exit.reads:
            if temp.mark != self.live and temp.bank == VECTOR:
                temp.mark = self.live
                self.pressure += 1
        self._link()
        for operation in block.operations:
            if operation.waiting == 0:
                self._release(operation)
        placed: list[Operation] = []
        while self.ready:
            operation = self.ready.pop(self._choose(len(block.operations) - len(placed)))
            self._place(operation)
            placed.append(operation)
        placed.reverse()
        return placed

    def _link(self) -> None:
        index = self.block.index
        position = 0
        for operation in self.block.operations:
            operation.position = position
            position += 1
            operation.waiting = operation.ready_cycle = 0
            depth = 0
            for temp in operation.reads:
                producer = temp.producer
                if producer.block == index and producer.kind != PHI:
                    producer.waiting += 1
                    depth = max(depth, producer.depth + self.latencies[producer.kind])
            for earlier in operation.after:
                earlier.waiting += 1
                depth = max(depth, earlier.depth)
            operation.depth = depth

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
        self.ready.append(operation)

    def _choose(self, remaining: int) -> int:
        """Least over the limit; then least stalled; then deepest, if latency bounds the rest; then last in the source."""
        ready = self.ready
        count = len(ready)
        if count == 1:
            return 0
        room = self.limit - self.pressure
        cycle = self.cycle
        latest = deepest = count - 1
        least_excess = least_stall = 1 << 30
        last_position = most_depth = longest_path = -1
        for index in range(count - 1, max(count - _WINDOW, 0) - 1, -1):
            operation = ready[index]
            longest_path = max(longest_path, operation.depth)
            excess = max(operation.growth - room + 1, 0)
            if excess > least_excess:
                continue
            stall = max(operation.ready_cycle - cycle, 0)
            if excess < least_excess or stall < least_stall:
                least_excess, least_stall = excess, stall
                last_position = most_depth = -1
            elif stall > least_stall:
                continue
            if operation.position > last_position:
                latest, last_position = index, operation.position
            if operation.depth > most_depth:
                deepest, most_depth = index, operation.depth
        return deepest if longest_path >= remaining else latest

    def _place(self, operation: Operation) -> None:
        self.pressure += operation.growth
        cycle = max(self.cycle, operation.ready_cycle)
        self.cycle = cycle + 1
        for temp in operation.reads:
            if temp.mark == self.awaited:
                temp.mark = self.live
                for reader in temp.readers:
                    reader.growth -= 1
        index = self.block.index
        for temp in operation.reads:
            producer = temp.producer
            if producer.block == index and producer.kind != PHI:
                producer.ready_cycle = max(producer.ready_cycle, cycle + self.latencies[producer.kind])
                producer.waiting -= 1
                if producer.waiting == 0:
                    self._release(producer)
        for earlier in operation.after:
            earlier.waiting -= 1
            if earlier.waiting == 0:
                self._release(earlier)
