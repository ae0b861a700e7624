"""Gives each temp of one bank a register, walking the blocks so that dominators come first (Hack, Grund and Goos,
"Register Allocation for Programs in SSA-Form", CC 2006).

Phis and tuples are coalesced by preference: a temp goes where its partners are. Where that fails, registers are
exchanged, or moved on an edge. The file starts at the peak pressure. As in LLVM and Mesa it grows to find a
tuple room, but at the budget it moves others aside, and grows further only if alignment leaves no layout.
"""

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
    peak_of,
)
from kernelfit_service.engines.allocator.recomputation import is_constant
from kernelfit_service.engines.allocator.register_file import FREE, NOWHERE, Alignment, RegisterFile
from kernelfit_service.engines.allocator.spilling import DROP, EVICT, RELOAD, Event, SpillPlan

# Kinds of move. Those of one position run in order, before the operation there; those of an edge run all at once.
SWAP: Final = 0  # registers `target` and `source`
COPY: Final = 1  # register `source` to register `target`
LOAD: Final = 2  # the slot of `temp` to register `target`
MAKE: Final = 3  # computes `temp` again, into register `target`
STORE: Final = 4  # register `source` to the slot of `temp`; on an edge, whatever the phi `temp` receives
CLOBBER: Final = 5  # the operation uses register `target` for itself


@final
class Move:
    def __init__(self, position: int, kind: int, target: int, source: int, temp: Temp) -> None:
        self.position = position
        self.kind = kind
        self.target = target
        self.source = source
        self.temp = temp


@final
class Assignment:
    def __init__(self, program: Program) -> None:
        self.registers = 0
        # By ID, the register that each temp is written to. A phi that arrives in memory has none.
        self.homes = [NOWHERE] * len(program.temps)
        self.moves: list[list[Move]] = [[] for _ in program.blocks]
        # For each block, what each register holds at its top and at its end.
        self.entries: list[list[Temp]] = []
        self.exits: list[list[Temp]] = []

    def edge_moves(self, source: int, block: MachineBlock, plan: SpillPlan | None) -> list[Move]:
        held = {temp.id: register for register, temp in enumerate(self.exits[source]) if temp is not FREE}
        moves: list[Move] = []
        for target, temp in enumerate(self.entries[block.index]):
            if temp is not FREE:
                temp = _arriving_as(temp, source, block)
                register = held.get(temp.id, NOWHERE)
                if register != target:
                    made = temp is CONSTANT or is_constant(temp)
                    kind = COPY if register != NOWHERE else MAKE if made else LOAD
                    moves.append(Move(0, kind, target, register, temp))
        for phi in block.phis:
            if plan is not None and phi.writes[0] in plan.memory_phis:
                operand = _arriving_as(phi.writes[0], source, block)
                moves.append(Move(0, STORE, NOWHERE, held.get(operand.id, NOWHERE), phi.writes[0]))
        return moves


def _arriving_as(temp: Temp, source: int, block: MachineBlock) -> Temp:
    phi = temp.producer
    return phi.reads[block.edges[source]] if phi.block == block.index else temp


def assign(
    program: Program, schedule: list[Order], bank: int, alignment: Alignment, budget: int, plan: SpillPlan | None
) -> Assignment:
    """`plan`, if there is one, was made for this budget."""
    size = min(peak_of(schedule, bank), budget)
    return _Assigner(program, bank, RegisterFile(size, alignment, budget), plan).run(schedule)


@final
class _Assigner:
    def __init__(self, program: Program, bank: int, file: RegisterFile, plan: SpillPlan | None) -> None:
        self.program = program
        self.bank = bank
        self.file = file
        self.budget = len(file.holders)
        self.plan = plan
        self.result = Assignment(program)
        self.moves: list[Move] = []
        self.position = 0
        self.index = 0

    def run(self, schedule: list[Order]) -> Assignment:
        for temp in self.program.temps:
            temp.place = NOWHERE
        for block in self.program.blocks:
            self.index, self.position = block.index, 0
            self.moves = self.result.moves[block.index]
            self._enter(block)
            self.result.entries.append(list(self.file.holders))
            self._walk(block, [*schedule[block.index].operations, block.exit])
            self.result.exits.append(list(self.file.holders))
        self.result.registers = len(self.file.holders)
        return self.result

    def _enter(self, block: MachineBlock) -> None:
        """Each temp stays where an earlier predecessor left it, if that is free."""
        file = self.file
        file.clear()
        if self.plan is None:
            temps = [temp for temp in block.live_in + [phi.writes[0] for phi in block.phis] if temp.bank == self.bank]
        else:
            temps = self.plan.entries[block.index]
        source = min(block.block.predecessors) if block.index else NOWHERE
        before = self.program.stamp()
        for register, temp in enumerate(self.result.exits[source] if block.index else NO_TEMPS):
            if temp is not FREE:
                temp.mark, temp.cursor = before, register
        for temp in temps:
            if temp.mark == before:
                file.put(temp, temp.cursor)
        rest = [temp for temp in temps if temp.place == NOWHERE]
        for temp in rest:
            operand = _arriving_as(temp, source, block) if block.index else CONSTANT
            if operand.mark == before and file.is_free(operand.cursor):
                file.put(temp, operand.cursor)
        for temp in rest:
            if temp.place == NOWHERE:
                file.put(temp, self._choose(temp))
            if temp.producer.block == block.index:
                self.result.homes[temp.id] = temp.place
        if self.plan is not None:
            self._store(temps)

    def _walk(self, block: MachineBlock, operations: list[Operation]) -> None:
        events = self.plan.events[block.index] if self.plan is not None else []
        self._find_last_reads(block, operations)
        cursor = 0
        for operation in operations:
            dropped = NO_TEMPS
            while cursor < len(events) and events[cursor].position == self.position:
                if events[cursor].kind == DROP:
                    dropped = [*dropped, events[cursor].temp]
                else:
                    self._replay(events[cursor])
                cursor += 1
            self._operation(operation, dropped)
            self.position += 1
            if self.plan is not None:
                self._store(operation.writes)

    def _find_last_reads(self, block: MachineBlock, operations: list[Operation]) -> None:
        """`next_use` becomes the position of a temp's last read here: -1 if it has none, or past the end."""
        position = 0
        for operation in operations:
            for temp in operation.reads:
                temp.next_use = position
            for temp in operation.writes:
                temp.next_use = -1
            position += 1
        for temp in block.live_out:
            temp.next_use = position

    def _replay(self, event: Event) -> None:
        if event.kind == EVICT:
            self.file.free(event.temp)
        else:
            register = self._choose(event.temp)
            self.file.put(event.temp, register)
            self.moves.append(
                Move(self.position, LOAD if event.kind == RELOAD else MAKE, register, NOWHERE, event.temp)
            )

    def _store(self, temps: list[Temp]) -> None:
        assert self.plan is not None
        for temp in temps:
            if self.plan.stores.get(temp) == self.index:
                self.moves.append(Move(self.position, STORE, NOWHERE, temp.place, temp))

    def _operation(self, operation: Operation, dropped: list[Temp]) -> None:
        file = self.file
        writes = operation.writes if operation.writes and operation.writes[0].bank == self.bank else NO_TEMPS
        start = self._arrange(operation, writes, dropped) if operation.tuples or len(writes) > 1 else NOWHERE
        if operation.temporaries and self.bank == VECTOR:
            for register in file.free_registers(operation.room(self.budget)):
                self.moves.append(Move(self.position, CLOBBER, register, NOWHERE, CONSTANT))
        for temp in operation.reads:
            if temp.next_use == self.position and temp.bank == self.bank:
                file.free(temp)
        for temp in dropped:
            file.free(temp)
        if writes:
            if start == NOWHERE:
                start = self._choose(writes[0])
            for temp in writes:
                self.result.homes[temp.id] = start
                if temp.next_use >= 0:
                    file.put(temp, start)
                start += 1

    def _arrange(self, operation: Operation, writes: list[Temp], dropped: list[Temp]) -> int:
        """Lines up the operand tuples, and returns the first register of a result tuple."""
        file = self.file
        ending = [temp for temp in operation.reads if temp.next_use == self.position and temp.bank == self.bank]
        file.begin_operation(ending + dropped if dropped else ending)
        for group in operation.tuples:
            if group[0].bank == self.bank:
                file.line_up(group)
        start = file.clear_window(len(writes), self._wish(writes[0])) if len(writes) > 1 else NOWHERE
        if file.swaps:
            self.moves.extend([Move(self.position, SWAP, first, second, CONSTANT) for first, second in file.swaps])
            file.swaps = []
        return start

    def _wish(self, temp: Temp) -> int:
        """The register that would save a move: beside the others of its tuple, or that of the phi it flows into."""
        group = temp.group
        if group:
            own = placed = NOWHERE
            for lane, member in enumerate(group):
                if member is temp:
                    own = lane
                elif placed == NOWHERE and member.place != NOWHERE:
                    placed = lane
            if placed != NOWHERE:
                return group[placed].place - placed + own
        phi = temp.phi
        if phi is None:
            return NOWHERE
        if self.result.homes[phi.id] != NOWHERE:
            return self.result.homes[phi.id]
        first = phi.producer.reads[0]
        return NOWHERE if first is CONSTANT else self.result.homes[first.id]

    def _choose(self, temp: Temp) -> int:
        wish = self._wish(temp)
        if self.file.is_free(wish):
            return wish
        if temp.group and (start := self.file.free_window(len(temp.group))) != NOWHERE:
            return start + temp.group.index(temp)
        return self.file.first_free()
