"""Proves an allocation by running it symbolically, like regalloc2's checker. It shares no analysis with the allocator.

Each register and stack slot holds a set of temps: those whose current value is certainly there. The rules:

- A schedule has every operation once, and keeps the order of any two that touch one memory unless both only read.
- Each operand is in a register when it is read. Those of a tuple are neighbours, and start on an aligned register.
- A result replaces what its register held, and makes every older copy of itself stale.
- A value is computed again only by an operation that has no effect, and only from operands that are in registers.
- On an edge all moves happen at once, and then whatever holds a phi's operand holds the phi.
- Where paths join, a place holds only what it holds on all of them.
- No register is at or past the count that was reported.
"""

from collections import defaultdict

from kernelfit_service.engines.allocator.assignment import CLOBBER, COPY, LOAD, MAKE, STORE, SWAP
from kernelfit_service.engines.allocator.machine import ALU, CONSTANT, SCALAR, SCALAR_ALU, VECTOR
from kernelfit_service.engines.allocator.register_file import NATURAL


class AllocationError(AssertionError):
    pass


def require(condition, message):
    if not condition:
        raise AllocationError(message)


def check_plan(plan):
    """Every bank of every function of one kernel on one target."""
    for allocation in plan.allocations():
        reported = {VECTOR: allocation.vector - allocation.lane_registers, SCALAR: allocation.scalar}
        check_schedule(allocation.scheduled)
        for bank, made in allocation.banks.items():
            alignment = NATURAL if bank == SCALAR else plan.compiler.alignment
            check_bank(allocation.scheduled, bank, made, alignment, reported.get(bank, allocation.accumulation))


def check_schedule(scheduled):
    for block, order in zip(scheduled.program.blocks, scheduled.orders, strict=True):
        require(sorted(map(id, order.operations)) == sorted(map(id, block.operations)), "operations were lost or added")
        for space in (1, 2, 4):
            require(_epochs(order.operations, space) == _epochs(block.operations, space), "memory accesses crossed")


def _epochs(operations, space):
    """For each access to a space, how many effects on it come first."""
    epochs, effects = {}, 0
    for operation in operations:
        if operation.spaces & space:
            epochs[operation] = effects
            effects += operation.has_effect
    return epochs


def check_bank(scheduled, bank, made, alignment, registers):
    _Checker(scheduled, bank, made, alignment, registers).run()


class _State:
    """A set of (place, temp) pairs. A place is a register's number, or ("slot", number)."""

    def __init__(self, pairs=()):
        self.at, self.places = defaultdict(set), defaultdict(set)
        for place, temp in pairs:
            self.add(place, temp)

    def pairs(self):
        return {(place, temp) for place, temps in self.at.items() for temp in temps}

    def add(self, place, temp):
        self.at[place].add(temp)
        self.places[temp].add(place)

    def write(self, place, temps):
        temps = set(temps)
        for old in self.at.pop(place, ()):
            self.places[old].discard(place)
        for temp in temps:
            self.add(place, temp)

    def forget(self, temp):
        for place in self.places.pop(temp, ()):
            self.at[place].discard(temp)

    def registers_of(self, temp):
        return [place for place in self.places[temp] if isinstance(place, int)]


class _Checker:
    def __init__(self, scheduled, bank, made, alignment, registers):
        self.blocks, self.orders = scheduled.program.blocks, scheduled.orders
        self.bank, self.alignment, self.registers = bank, alignment, registers
        self.assignment = made.assignment
        self.plan = made.spills.plan if made.spills else None
        self.slots = made.spills.slots if made.spills else {}

    def run(self):
        """States only shrink, so an operand that is missing on the way to the fixed point is missing there too."""
        inputs = [phi.writes[0] for phi in self.blocks[0].phis if phi.writes[0].bank == self.bank]
        homes = {self._slot(temp) if (home := self.assignment.homes[temp.id]) < 0 else home: temp for temp in inputs}
        entries, pending = {0: set(homes.items())}, {0}
        while pending:
            index = min(pending)
            pending.remove(index)
            leaving = self._run_block(index, _State(entries[index])).pairs()
            for successor in self.blocks[index].block.successors:
                arriving = self._run_edge(index, self.blocks[successor], _State(leaving)).pairs()
                merged = entries.get(successor, arriving) & arriving
                if merged != entries.get(successor):
                    entries[successor] = merged
                    pending.add(successor)

    def _run_block(self, index, state):
        moves = defaultdict(list)
        for move in self.assignment.moves[index]:
            moves[move.position].append(move)
        for position, operation in enumerate([*self.orders[index].operations, self.blocks[index].exit]):
            for move in moves[position]:
                self._run_move(move, state)
            clobbered = {move.target for move in moves[position] if move.kind == CLOBBER}
            if self.bank == VECTOR and not self.plan:
                require(len(clobbered) >= operation.room(self.registers - 1), "an expansion has too few registers")
            self._run_operation(operation, state)
        return state

    def _run_move(self, move, state):
        if move.kind == SWAP:
            first, second = set(state.at[move.target]), set(state.at[move.source])
            state.write(self._register(move.target), second)
            state.write(self._register(move.source), first)
        elif move.kind == STORE:
            state.write(self._slot(move.temp), state.at[self._register(move.source)])
        else:
            state.write(self._register(move.target), self._fetch(move, state))

    def _fetch(self, move, state):
        if move.kind == COPY:
            return set(state.at[move.source])
        if move.kind == LOAD:
            return set(state.at[self._slot(move.temp)])
        return self._make(move.temp, state) if move.kind == MAKE else set()

    def _make(self, temp, state):
        if temp is not CONSTANT:
            maker = temp.producer
            pure = maker.kind in (ALU, SCALAR_ALU) and not (maker.has_effect or maker.spaces or maker.pinned)
            require(pure and len(maker.writes) == 1 and not maker.tuples, f"temp {temp.id} cannot be computed again")
            require(all(state.registers_of(read) for read in maker.reads), f"the operands of {temp.id} are gone")
        return {temp}

    def _run_operation(self, operation, state):
        for temp in operation.reads:
            require(temp.bank != self.bank or state.registers_of(temp), f"temp {temp.id} is in no register")
        for group in operation.tuples:
            if group[0].bank == self.bank:
                starts = [start for start in state.registers_of(group[0]) if self._is_aligned(start, len(group))]
                together = any(all(temp in state.at[start + n] for n, temp in enumerate(group)) for start in starts)
                require(together, f"the tuple of temp {group[0].id} is scattered")
        if operation.writes and operation.writes[0].bank == self.bank:
            homes = [self.assignment.homes[temp.id] for temp in operation.writes]
            require(homes == list(range(homes[0], homes[0] + len(homes))), "a result is scattered")
            require(self._is_aligned(homes[0], len(homes)), "a result is misaligned")
            for temp, home in zip(operation.writes, homes, strict=True):
                state.forget(temp)
                state.write(self._register(home), {temp})

    def _run_edge(self, source, block, state):
        phis = [phi for phi in block.phis if phi.writes[0].bank == self.bank]
        operands = {phi.writes[0]: phi.reads[block.block.predecessors.index(source)] for phi in phis}
        writes = []
        for move in self.assignment.edge_moves(source, block, self.plan):
            if move.kind != STORE:
                writes.append((self._register(move.target), self._fetch(move, state)))
            elif move.source >= 0:
                writes.append((self._slot(move.temp), set(state.at[move.source])))
            elif (operand := operands[move.temp]) in self.slots:
                writes.append((self._slot(move.temp), set(state.at[self._slot(operand)])))
            else:
                writes.append((self._slot(move.temp), self._make(operand, state)))
        require(len({place for place, _ in writes}) == len(writes), "an edge writes one place twice")
        for place, temps in writes:
            state.write(place, temps)
        received = {result: list(state.places[operand]) for result, operand in operands.items()}
        for temp in (*operands, CONSTANT):
            state.forget(temp)
        for result, places in received.items():
            for place in places:
                state.add(place, result)
        return state

    def _is_aligned(self, start, count):
        return count == 1 or start % (self.alignment.pair if count == 2 else self.alignment.wider) == 0

    def _register(self, number):
        require(0 <= number < self.registers, f"register {number} is not among the {self.registers} reported")
        return number

    def _slot(self, temp):
        require(temp in self.slots, f"temp {temp.id} has no stack slot")
        return ("slot", self.slots[temp])
