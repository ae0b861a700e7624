"""Loads, stores and atomics. Neighbouring accesses merge, since a wide load makes all its results live at once."""

from typing import Final, final

from kernelfit_service.engines.allocator.lowering.addresses import Address, Addresses
from kernelfit_service.engines.allocator.lowering.builder import Builder, distinct
from kernelfit_service.engines.allocator.lowering.merging import Access, AccessGroups
from kernelfit_service.engines.allocator.lowering.vectors import MOST_INDEXED
from kernelfit_service.engines.allocator.machine import (
    ALL_SPACES,
    ARRAY,
    CONSTANT,
    GLOBAL_SPACE,
    LOCAL_MEMORY,
    LOCAL_SPACE,
    MEMORY,
    NO_TEMPS,
    PRIVATE_SPACE,
    SCALAR,
    SCALAR_MEMORY,
    VECTOR,
    Operation,
    Temp,
)
from kernelfit_service.ir.model import Instruction, Kernel, Variable
from kernelfit_service.ir.operations import INVARIANT, ORDERED, VOLATILE, WRITES_MEMORY, Op
from kernelfit_service.ir.types import Space

# The most registers that one instruction moves.
_VECTOR_WIDTH: Final = 4
_SCALAR_WIDTH: Final = 16
_WIDEST_BYTES: Final = 16
# A copy of known length is unrolled, with this many registers in flight at most.
_COPY_WIDTH: Final = 16


def spaces_of(space: Space) -> int:
    if space is Space.LOCAL:
        return LOCAL_SPACE
    if space is Space.PRIVATE:
        return PRIVATE_SPACE
    if space is Space.CONSTANT:
        return 0
    return GLOBAL_SPACE if space is Space.GLOBAL or space is Space.BUFFER else ALL_SPACES


@final
class Memory:
    def __init__(self, builder: Builder, promoted: frozenset[Variable]) -> None:
        self.builder = builder
        self.addresses = Addresses(builder)
        self.groups = AccessGroups(builder.traits.paired_local)
        self._promoted = promoted
        self._elements: dict[int, list[Temp]] = {}
        self._first_clobber = _first_clobber(builder.kernel) if builder.scalar_unit else 0

    def allocate(self, source: Instruction) -> list[Temp]:
        """An array in registers is live from where its accesses first meet to the last of them."""
        variable = self.builder.values[source.result].variable
        if variable is not None and variable in self._promoted:
            elements: list[Temp] = []
            for _ in range((variable.size + 3) // 4):
                operation = self.builder.emit(source, NO_TEMPS, VECTOR)
                operation.kind = ARRAY
                elements.extend(operation.writes)
            self._elements[source.result] = elements
        return [CONSTANT]

    def load(self, source: Instruction) -> list[Temp]:
        builder = self.builder
        count = builder.dwords(builder.values[source.result].type)
        address = self.addresses.of(source.operands[0])
        if address.root in self._elements:
            return [self._in_registers(source, address, first, CONSTANT, 1)[0] for first in range(count)]
        if source.space is Space.CONSTANT and not builder.scalar_unit and address.base[0] is CONSTANT:
            return [CONSTANT] * count
        constant = self._never_changes(source, address)
        scalar = builder.bank_of(source, address.base) == SCALAR and self._scalar_cache_serves(source, constant)
        step = _SCALAR_WIDTH if scalar else _VECTOR_WIDTH
        result: list[Temp] = []
        for first in range(0, count, step):
            operation = self._access(source, address, 4 * first, NO_TEMPS, min(step, count - first), scalar)
            if constant and not operation.has_effect:
                operation.spaces = 0
            result.extend(operation.writes)
        return result

    def store(self, source: Instruction) -> list[Temp]:
        data = self.builder.parts(source.operands[1])
        address = self.addresses.of(source.operands[0])
        if address.root in self._elements:
            for first, temp in enumerate(data):
                self._in_registers(source, address, first, temp, 0)
            return NO_TEMPS
        for first in range(0, len(data), _VECTOR_WIDTH):
            self._access(source, address, 4 * first, data[first : first + _VECTOR_WIDTH], 0, False)
        return NO_TEMPS

    def atomic(self, source: Instruction) -> list[Temp]:
        builder = self.builder
        type = builder.values[source.result].type
        data = builder.all_parts(source.operands[1:])
        count = builder.dwords(type.fields[0] if type.fields else type)
        result = self._access(source, self.addresses.of(source.operands[0]), 0, data, count, False).writes
        if type.fields:
            # Whether a compare-and-swap succeeded is a comparison of what it returned.
            bank = SCALAR if builder.scalar_unit else VECTOR
            flag = builder.emit(source, result + data[:count], bank, builder.dwords(type) - count)
            return result + flag.writes
        return result

    def bulk(self, source: Instruction) -> list[Temp]:
        """A copy or fill, a fence or a barrier."""
        reads: list[Temp] = []
        for operand in source.operands:
            address = self.addresses.of(operand)
            reads.extend(address.base + self._elements.get(address.root, NO_TEMPS))
        operation = self.builder.emit(source, self.builder.fold(source, reads, MOST_INDEXED, PRIVATE_SPACE), VECTOR, 0)
        if source.op is Op.COPY_MEMORY or source.op is Op.SET_MEMORY:
            operation.temporaries = min(source.size // 4, _COPY_WIDTH) if source.op is Op.COPY_MEMORY else 0
            operation.temporaries = max(operation.temporaries, _VECTOR_WIDTH)
        self.order(operation, ALL_SPACES, True)
        return NO_TEMPS

    def order(self, operation: Operation, spaces: int, has_effect: bool) -> None:
        """Keeps an access that does not merge in its place among the others."""
        operation.spaces, operation.has_effect = spaces, has_effect
        self.groups.interrupt(spaces, has_effect)

    def _access(
        self, source: Instruction, address: Address, skip: int, data: list[Temp], count: int, scalar: bool
    ) -> Operation:
        builder = self.builder
        offset = address.offset + skip
        reach = self.addresses.reach(source.space)
        # What the instruction cannot encode is added to the base. An immediate may be negative.
        added = 0 if scalar or -reach <= offset < reach else offset - offset % reach if reach else address.offset
        if address.scalar_base and not added and not scalar:
            base = builder.gather(source, address.scalar_base)
            reads = [address.lane_offset]
        else:
            base = self.addresses.plus(source, address.base, added)
            reads = NO_TEMPS
            if len(base) > 1:
                wanted = builder.traits.scalar_base or scalar or not builder.scalar_unit
                base = builder.gather(source, base) if wanted else builder.gather(source, base, VECTOR)
            elif source.space is Space.LOCAL and builder.scalar_unit and base[0].bank != VECTOR:
                base = [builder.shared_copy(source, base[0], -1, VECTOR)]
        values = builder.gather(source, data, VECTOR) if data else NO_TEMPS
        if base and values and values[0] is base[0]:
            values = [builder.copy(source, values[0], VECTOR), *values[1:]]
        operation = builder.emit_with_tuples(source, reads, [base, values], SCALAR if scalar else VECTOR, count)
        operation.kind = SCALAR_MEMORY if scalar else LOCAL_MEMORY if source.space is Space.LOCAL else MEMORY
        if source.op is Op.LOAD and not scalar:
            operation.cluster = address.root
        plain = source.op is not Op.ATOMIC and not source.flags & (VOLATILE | ORDERED)
        if plain and source.size % 4 == 0 and source.alignment >= 4:
            operation.spaces, operation.has_effect = spaces_of(source.space), source.op is Op.STORE
            key = address.base[0].id if address.base[0] is not CONSTANT else -1 - address.root
            access = Access(operation, key, offset, distinct(base), distinct(reads), values)
            if key < 0 and source.space is Space.LOCAL:
                # The compiler lays out LDS, and aligns each variable for the widest access.
                access.alignment = max(access.alignment, min(offset & -offset or _WIDEST_BYTES, _WIDEST_BYTES))
            self.groups.add(access)
        else:
            self.order(operation, spaces_of(source.space), not plain or source.op is Op.STORE)
        return operation

    def _in_registers(self, source: Instruction, address: Address, skip: int, data: Temp, count: int) -> list[Temp]:
        """Reads or writes one word of an array."""
        elements = self._elements[address.root]
        if address.base[0] is CONSTANT:
            first = max(address.offset, 0) // 4 + skip
            elements = elements[first : first + 1]
        operation = self.builder.emit(
            source,
            self.builder.fold(source, elements, MOST_INDEXED, PRIVATE_SPACE) + address.base + [data],
            VECTOR,
            count,
        )
        if not count and address.base[0] is not CONSTANT and not self.builder.traits.moves_code:
            # Mesa stores through a tree of branches, whose phis give every element a second register.
            operation.temporaries = len(elements)
        self.order(operation, PRIVATE_SPACE, not count)
        return operation.writes

    def _never_changes(self, source: Instruction, address: Address) -> bool:
        if source.space is Space.CONSTANT or source.flags & INVARIANT:
            return True
        root = self.builder.values[address.root]
        return root.no_alias and root.read_only and self.builder.traits.moves_code

    def _scalar_cache_serves(self, source: Instruction, constant: bool) -> bool:
        """That cache does not see stores, and reads whole aligned words."""
        if source.space is Space.CONSTANT:
            return True
        if source.flags & (VOLATILE | ORDERED):
            return False
        unwritten = constant or source.index < self._first_clobber
        return source.space is Space.GLOBAL and source.alignment >= 4 and unwritten


def _first_clobber(kernel: Kernel) -> int:
    """The index of the first instruction that a store to global memory may precede."""
    if kernel.stage == "function":
        return 0
    for source in kernel.instructions:
        if source.flags & WRITES_MEMORY and source.op is not Op.BARRIER and source.op is not Op.FENCE:
            if source.op is Op.HINT or not spaces_of(source.space) & GLOBAL_SPACE:
                continue
            loop = kernel.blocks[source.block].loop
            while loop is not None and loop.parent is not None:
                loop = loop.parent
            return source.index if loop is None else kernel.blocks[loop.header].instructions[0].index
    return len(kernel.instructions)
