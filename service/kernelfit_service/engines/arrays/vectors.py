"""Arrays that the optimiser has already turned into vectors. They show by their run-time indices."""

from __future__ import annotations

from typing import Final, final

from kernelfit_service.ir.model import Instruction, Kernel, ValueKind
from kernelfit_service.ir.operations import Op
from kernelfit_service.ir.types import Type

# SIRegisterInfo.td: the sizes of register tuples, in dwords.
TUPLE_SIZES: Final = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16, 32)
# The widths of the languages' own vector types.
_VECTOR_WIDTHS: Final = (2, 3, 4, 8, 16)


@final
class VectorArray:
    """The versions of one vector, as inserts, phis and selects link them."""

    def __init__(self, function: Kernel, type: Type) -> None:
        self.function = function
        self.type = type
        self.values: list[int] = []
        # Inserts and extracts, in order.
        self.accesses: list[Instruction] = []
        # Whether it is also made, or used, as a whole.
        self.written_whole = False
        self.read_whole = False

    @property
    def indexed(self) -> list[Instruction]:
        return [access for access in self.accesses if is_indexed(self.function, access)]

    @property
    def may_pass_through_scratch(self) -> bool:
        """LLVM lowers a run-time index through the stack where no register tuple has the vector's shape."""
        if self.type.dwords > TUPLE_SIZES[-1] or self.type.scalar.bits > 64:
            return True
        inserts = {access.result: access.block for access in self.indexed if access.op is Op.INSERT}
        is_chained = any(each.op is Op.INSERT and inserts.get(each.operands[0]) == each.block for each in self.indexed)
        return is_chained and not is_tuple(self.type.scalar, self.type.count)


def is_tuple(scalar: Type, count: int) -> bool:
    """Whether LLVM has a register class for the vector (SITargetLowering's constructor)."""
    if scalar.bits == 32:
        return count in TUPLE_SIZES
    return count in ((2, 3, 4, 8, 16) if scalar.bits == 64 else (2, 4, 8, 16, 32) if scalar.bits == 16 else ())


def is_indexed(function: Kernel, instruction: Instruction) -> bool:
    is_access = instruction.op is Op.INSERT or instruction.op is Op.EXTRACT
    return is_access and function.values[instruction.operands[-1]].integer is None


def find_vector_arrays(function: Kernel) -> list[VectorArray]:
    indexed = [instruction for instruction in function.instructions if is_indexed(function, instruction)]
    users = function.users() if indexed else []
    seen: set[int] = set()
    arrays: list[VectorArray] = []
    for access in indexed:
        start = access.result if access.op is Op.INSERT else access.operands[0]
        if start not in seen and function.values[start].kind is ValueKind.RESULT:
            array = _collect(function, start, users, seen)
            if _is_array(array):
                arrays.append(array)
    return arrays


def _is_array(array: VectorArray) -> bool:
    """A lane picked from a `float4`, as `shuffle` does it, is not worth a report."""
    count = array.type.count
    if count not in _VECTOR_WIDTHS or any(access.op is Op.INSERT for access in array.indexed):
        return True
    return count > 4 and any(access.op is Op.INSERT for access in array.accesses)


def _versions(instruction: Instruction) -> list[int]:
    """The operands of which the result is a later version."""
    if instruction.op is Op.PHI:
        return instruction.operands
    if instruction.op is Op.SELECT:
        return instruction.operands[1:]
    return instruction.operands[:1] if instruction.op is Op.INSERT else []


def _collect(function: Kernel, start: int, users: list[list[Instruction]], seen: set[int]) -> VectorArray:
    values = function.values
    array = VectorArray(function, values[start].type)
    array.values.append(start)
    seen.add(start)
    for value in array.values:
        source = values[value].instruction
        linked = [] if source is None else list(_versions(source))
        if source is not None and source.op is Op.INSERT:
            array.accesses.append(source)
        elif not linked and not _is_uninitialised(function, value):
            array.written_whole = True
        for user in users[value]:
            if value in _versions(user):
                linked.append(user.result)
            elif user.op is Op.EXTRACT:
                array.accesses.append(user)
            else:
                array.read_whole = True
        for other in linked:
            if values[other].kind is not ValueKind.RESULT:
                array.written_whole = array.written_whole or values[other].kind is not ValueKind.UNDEFINED
            elif other not in seen:
                seen.add(other)
                array.values.append(other)
    array.accesses.sort(key=lambda access: access.index)
    return array


def _is_uninitialised(function: Kernel, value: int) -> bool:
    """LLVM starts a promoted array as `freeze poison`."""
    source = function.values[value].instruction
    if source is None or source.op is not Op.BITCAST:
        return False
    return function.values[source.operands[0]].kind is ValueKind.UNDEFINED
