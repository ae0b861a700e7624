"""Follows the address of each private variable to everything that is done with it."""

from __future__ import annotations

from typing import final

from kernelfit_service.ir.model import NO_VALUE, Instruction, Kernel, ValueKind, Variable
from kernelfit_service.ir.operations import VOLATILE, Op
from kernelfit_service.ir.types import Space, TypeKind


@final
class Access:
    """A read or write through `pointer`. A copy between private variables is two of them."""

    def __init__(self, instruction: Instruction, pointer: int, writes: bool) -> None:
        self.instruction = instruction
        self.pointer = pointer
        self.writes = writes


@final
class Region:
    """Variables that must share a home, since one pointer may refer to any of them. Usually there is just one."""

    def __init__(self, function: Kernel, users: list[list[Instruction]]) -> None:
        self.function = function
        self.users = users
        self.variables: list[Variable] = []
        # They are laid end to end. This is where each one starts.
        self.starts: dict[Variable, int] = {}
        self.size = 0
        # Instructions whose results point into the region, in order. The allocations are among them.
        self.pointers: list[Instruction] = []
        self.accesses: list[Access] = []
        self.comparisons: list[Instruction] = []
        self.hints: list[Instruction] = []
        # Uses past which the address cannot be followed.
        self.escapes: list[Instruction] = []
        self.volatile = False
        # Each variable is allocated once, at a size known at compile time.
        self.is_static = True
        # The least that any of the variables has.
        self.alignment = 1 << 32

    def span(self, variable: Variable) -> range:
        return range(self.starts[variable], self.starts[variable] + variable.size)


def find_regions(function: Kernel) -> list[Region]:
    if not any(variable.space is Space.PRIVATE for variable in function.variables):
        return []
    users = function.users()
    allocations = [instruction for instruction in function.instructions if instruction.op is Op.ALLOCATE]
    derived = _derived_pointers(allocations, users, function)
    regions: list[Region] = []
    seen: set[int] = set()
    for allocation in allocations:
        if allocation.result not in seen:
            region = Region(function, users)
            members = _connected(allocation, derived, users)
            seen.update(members)
            region.pointers = sorted(members.values(), key=lambda pointer: pointer.index)
            _classify(region, members)
            regions.append(region)
    return regions


def pointer_sources(instruction: Instruction) -> list[int]:
    """The operands whose address it passes on, changed at most by an offset."""
    op = instruction.op
    if op is Op.PHI:
        return instruction.operands
    if op is Op.SELECT:
        return instruction.operands[1:]
    if op is Op.ADDRESS or op is Op.BITCAST or (op is Op.POINTER_CAST and instruction.name == "addrspacecast"):
        return instruction.operands[:1]
    return []


def _derived_pointers(
    allocations: list[Instruction], users: list[list[Instruction]], function: Kernel
) -> dict[int, Instruction]:
    derived = {allocation.result: allocation for allocation in allocations}
    pending = list(derived)
    while pending:
        for user in users[pending.pop()]:
            is_new = user.result != NO_VALUE and user.result not in derived
            if is_new and pointer_sources(user) and function.values[user.result].type.kind is TypeKind.POINTER:
                derived[user.result] = user
                pending.append(user.result)
    return derived


def _connected(
    allocation: Instruction, derived: dict[int, Instruction], users: list[list[Instruction]]
) -> dict[int, Instruction]:
    members = {allocation.result: allocation}
    pending = [allocation]
    while pending:
        pointer = pending.pop()
        for value in [*pointer_sources(pointer), *[user.result for user in users[pointer.result]]]:
            if value in derived and value not in members:
                members[value] = derived[value]
                pending.append(derived[value])
    return members


def _classify(region: Region, members: dict[int, Instruction]) -> None:
    values = region.function.values
    others: dict[int, Instruction] = {}
    for pointer in region.pointers:
        variable = values[pointer.result].variable
        if pointer.op is Op.ALLOCATE and variable is not None:
            alignment = max(variable.alignment, 4)
            region.starts[variable] = region.size + -region.size % alignment
            region.size = region.starts[variable] + variable.size
            region.variables.append(variable)
            region.alignment = min(region.alignment, variable.alignment)
            region.is_static = region.is_static and not pointer.operands and not pointer.block
        sources = pointer_sources(pointer)
        if any(source not in members and values[source].kind is not ValueKind.UNDEFINED for source in sources):
            region.escapes.append(pointer)
        for user in region.users[pointer.result]:
            if user.result not in members:
                others[user.index] = user
    for index in sorted(others):
        _classify_use(region, others[index], members)


def _classify_use(region: Region, use: Instruction, members: dict[int, Instruction]) -> None:
    op, operands = use.op, use.operands
    if op is Op.LOAD or op is Op.SET_MEMORY or (op is Op.STORE and operands[1] not in members):
        region.accesses.append(Access(use, operands[0], op is not Op.LOAD))
    elif op is Op.COPY_MEMORY:
        region.accesses += [Access(use, operands[side], not side) for side in (1, 0) if operands[side] in members]
    elif op is Op.ATOMIC and not any(operand in members for operand in operands[1:]):
        region.accesses += [Access(use, operands[0], False), Access(use, operands[0], True)]
    elif op is Op.ICMP and operands[0] in members and operands[1] in members:
        region.comparisons.append(use)
    elif op is Op.HINT and use.result == NO_VALUE:
        region.hints.append(use)
    else:
        region.escapes.append(use)
        return
    if use.flags & VOLATILE:
        region.volatile = True
