"""Emits operations, and remembers which temps hold each value of the kernel model."""

from typing import Final, final

from kernelfit_service.engines.allocator.lowering.traits import Traits
from kernelfit_service.engines.allocator.machine import (
    ALU,
    CONSTANT,
    NO_BANK,
    NO_TEMPS,
    SCALAR,
    SCALAR_ALU,
    VECTOR,
    MachineBlock,
    Operation,
    Program,
    Temp,
)
from kernelfit_service.errors import LimitError
from kernelfit_service.ir.model import Instruction, Kernel
from kernelfit_service.ir.types import Space, Type, TypeKind

_LARGEST_VALUE: Final = 1 << 16
# Reads up to this many are told apart by searching, and longer lists by a set.
_SHORT: Final = 8
# The first field of a key for shared results.
SUM: Final = 0
SIGN: Final = 1
SCALE: Final = 2
OFFSET: Final = 3
POINTER: Final = 4
_COPY: Final = 5


@final
class Builder:
    def __init__(self, kernel: Kernel, traits: Traits) -> None:
        self.kernel = kernel
        self.values = kernel.values
        self.traits = traits
        self.scalar_unit = traits.scalar_unit
        self.program = Program(kernel)
        self.block: MachineBlock = self.program.blocks[0]
        self.held: list[list[Temp]] = [NO_TEMPS] * len(kernel.values)
        self._numbered: dict[tuple[int, int, int], list[Temp]] = {}

    def lane_dwords(self, type: Type) -> int:
        """Temps for one element of a vector or for a scalar; 0 for elements that share a temp."""
        scalar = type.scalar
        if scalar.kind is TypeKind.POINTER:
            return 1 if scalar.space is Space.LOCAL or scalar.space is Space.PRIVATE else self._pointer_dwords(scalar)
        if scalar.bits == 1:
            return self.traits.mask_dwords or 1
        if scalar is not type and self.traits.packed_bits <= scalar.bits < 32:
            return 0
        return scalar.dwords

    def _pointer_dwords(self, pointer: Type) -> int:
        return pointer.dwords if self.scalar_unit else self.traits.pointer_dwords

    def dwords(self, type: Type) -> int:
        if type.bits == 32:
            if type.element is None and not type.fields:
                return 1
        elif type.kind is TypeKind.VOID:
            return 0
        elif type.size > _LARGEST_VALUE:
            raise LimitError(
                f"A value of {type.size} bytes is past the {_LARGEST_VALUE} that registers are estimated for."
            )
        elif not type.size:
            return 1
        if type.kind is TypeKind.STRUCT:
            return sum([self.dwords(field) for field in type.fields])
        if type.kind is TypeKind.ARRAY and type.element is not None:
            return type.count * self.dwords(type.element)
        return self.lane_dwords(type) * type.count or max(type.dwords, 1)

    def parts(self, value: int) -> list[Temp]:
        """The temps of a value, low end first."""
        parts = self.held[value]
        if parts is NO_TEMPS:
            parts = self.held[value] = [CONSTANT] * self.dwords(self.values[value].type)
        return parts

    def hold(self, value: int, parts: list[Temp]) -> None:
        """What the lowering of an unusual type leaves out is taken to need no register."""
        count = self.dwords(self.values[value].type)
        self.held[value] = parts if len(parts) == count else (parts + [CONSTANT] * count)[:count]

    def all_parts(self, values: list[int]) -> list[Temp]:
        return [part for value in values for part in self.parts(value)]

    def bank_of(self, source: Instruction, reads: list[Temp]) -> int:
        """Where the result of an operation that both units have will be."""
        if not self.scalar_unit or source.result < 0 or not self.values[source.result].uniform:
            return VECTOR
        return scalar_if_all(reads)

    def emit(self, source: Instruction, reads: list[Temp], bank: int, count: int = 1) -> Operation:
        """Takes over `reads`."""
        operation = Operation(SCALAR_ALU if bank == SCALAR else ALU, source, distinct(reads), self.block.index)
        self.define(operation, bank, count, source.result)
        self.block.operations.append(operation)
        return operation

    def define(self, operation: Operation, bank: int, count: int, value: int) -> None:
        temps = self.program.temps
        writes: list[Temp] = []
        for _ in range(count):
            temp = Temp(len(temps), bank, operation, value)
            temps.append(temp)
            writes.append(temp)
        operation.writes = writes

    def emit_with_tuples(
        self, source: Instruction, reads: list[Temp], tuples: list[list[Temp]], bank: int, count: int
    ) -> Operation:
        """Each tuple comes from `gather`. One that overlaps an earlier one is copied."""
        kept: list[list[Temp]] = []
        members: list[Temp] = []
        for group in tuples:
            if len(group) > 1 and group not in kept:
                if members:
                    group = [self.copy(source, temp, temp.bank) if temp in members else temp for temp in group]
                kept.append(group)
            members.extend(group)
        operation = self.emit(source, reads + members, bank, count)
        if kept:
            operation.tuples = kept
        return operation

    def gather(self, source: Instruction, parts: list[Temp], bank: int = NO_BANK) -> list[Temp]:
        """`parts` as distinct temps of `bank`, or of the lowest bank among them. Copies those that are not."""
        if bank == NO_BANK:
            for part in parts:
                bank = min(bank, part.bank)
            if bank == NO_BANK:
                return NO_TEMPS
        stamp = self.program.stamp()
        gathered: list[Temp] = []
        for part in parts:
            if part.bank != bank or part.mark == stamp:
                part = self.copy(source, part, bank)
            part.mark = stamp
            gathered.append(part)
        return gathered

    def fold(self, source: Instruction, reads: list[Temp], most: int, spaces: int = 0) -> list[Temp]:
        """At most `most` temps that stand for all of `reads`, which a chain of operations takes in a few at a time."""
        reads = distinct(reads)
        if len(reads) <= most:
            return reads
        carried = NO_TEMPS
        for first in range(0, len(reads), _SHORT):
            some = carried + reads[first : first + _SHORT]
            operation = self.emit(source, some, self.bank_of(source, some))
            operation.spaces = spaces
            carried = operation.writes
        return carried

    def copy(self, source: Instruction, temp: Temp, bank: int) -> Temp:
        return self.emit(source, [temp], bank).writes[0]

    def shared_copy(self, source: Instruction, temp: Temp, constant: int, bank: int) -> Temp:
        """A scalar temp, or the value `constant`, in a register of `bank`. It is shared, and made outside loops."""
        key = (_COPY + bank, temp.id, constant)
        found = self._find(key)
        if found is None:
            found = self._numbered[key] = self._emit_hoisted(source, distinct([temp]), bank, 1).writes
        return found[0]

    def linear(self, source: Instruction, key: tuple[int, int, int], reads: list[Temp], count: int) -> list[Temp]:
        """A step of address arithmetic. Steps with one key are computed once, and outside loops where LLVM would."""
        found = self._find(key)
        if found is not None:
            return found
        reads = distinct(reads)
        if not reads:
            return [CONSTANT] * count
        operation = self._emit_hoisted(source, reads, scalar_if_all(reads) if self.scalar_unit else VECTOR, count)
        operation.linear = True
        self._numbered[key] = operation.writes
        return operation.writes

    def remember(self, key: tuple[int, int, int], parts: list[Temp]) -> None:
        self._numbered[key] = parts

    def _find(self, key: tuple[int, int, int]) -> list[Temp] | None:
        found = self._numbered.get(key)
        if found is not None and self.kernel.blocks[found[0].producer.block].dominates(self.block.block):
            return found
        return None

    def _emit_hoisted(self, source: Instruction, reads: list[Temp], bank: int, count: int) -> Operation:
        here = self.block
        loop = here.block.loop
        if loop is not None and self.traits.moves_code:
            latest = max([temp.producer.block for temp in reads], default=0)
            while loop is not None and latest < loop.header and not loop.irreducible:
                self.block = self.program.blocks[self.kernel.blocks[loop.header].dominator]
                loop = loop.parent
        operation = self.emit(source, reads, bank, count)
        self.block = here
        return operation


def scalar_if_all(reads: list[Temp]) -> int:
    for temp in reads:
        if temp.bank < SCALAR:
            return VECTOR
    return SCALAR


def distinct(temps: list[Temp]) -> list[Temp]:
    """Without constants and repeats. Returns `temps` itself where it has none."""
    if len(temps) > _SHORT:
        return list({temp.id: temp for temp in temps if temp is not CONSTANT}.values())
    for position in range(len(temps)):
        temp = temps[position]
        if temp is CONSTANT or _among(temp, temps, position):
            break
    else:
        return temps
    kept: list[Temp] = []
    for temp in temps:
        if temp is not CONSTANT and not _among(temp, kept, len(kept)):
            kept.append(temp)
    return kept


def _among(temp: Temp, temps: list[Temp], count: int) -> bool:
    position = 0
    while position < count and temps[position] is not temp:
        position += 1
    return position < count
