"""Finds the LDS accesses of a body of IR, and the places that they cannot move across."""

from typing import Final, final

from kernelfit_service.engines.lds.accesses import Access, Accesses, Stream
from kernelfit_service.engines.lds.rules import WIDEST
from kernelfit_service.ir.address import Address, Addresses, Terms
from kernelfit_service.ir.model import Block, Instruction, Kernel, Value, ValueKind, Variable
from kernelfit_service.ir.operations import DISJOINT, ORDERED, READS_MEMORY, VOLATILE, WRITES_MEMORY, Op
from kernelfit_service.ir.types import Space
from kernelfit_service.names import demangled

_MEMORY: Final = frozenset((Op.LOAD, Op.STORE, Op.ATOMIC, Op.COPY_MEMORY, Op.SET_MEMORY))
# Intrinsics that touch memory, but never LDS, unless their name says so.
_ELSEWHERE: Final = ("image", "buffer")


def uses_lds(body: Kernel) -> bool:
    declared = any(variable.space is Space.LOCAL for variable in body.variables)
    return declared or any(value.type.space is Space.LOCAL for value in body.values)


def has_generic_accesses(body: Kernel) -> bool:
    return any(instruction.op in _MEMORY and instruction.space is Space.GENERIC for instruction in body.instructions)


def makes_generic_pointers(body: Kernel) -> bool:
    """Whether it casts a pointer into LDS to a generic one."""
    for value in body.values:
        if value.type.space is Space.GENERIC:
            source = value.instruction
            if value.variable is not None and value.variable.space is Space.LOCAL:
                return True
            cast_from = source.operands[:1] if source is not None and source.op is Op.POINTER_CAST else []
            if any(body.values[pointer].type.space is Space.LOCAL for pointer in cast_from):
                return True
    return False


def display_name(value: Value) -> str:
    if value.variable is not None:
        return variable_name(value.variable)
    return value.name or (value.text if value.text[1:].isdigit() else value.text.removeprefix("%"))


def variable_name(variable: Variable) -> str:
    """Without the function that declares it, which clang puts in front: "gemm.tile", "gemm(float*)::tile"."""
    if source_name := demangled(variable.name):
        return source_name.rpartition(")::")[2]
    name = variable.name.partition(".")[2]
    return name if name.partition(".")[0].isidentifier() and not variable.name.startswith("llvm.") else variable.name


def find_accesses(addresses: Addresses, across_blocks: bool) -> Accesses:
    finder = _Finder(addresses)
    for block in addresses.kernel.blocks:
        if not across_blocks:
            finder.found.cut()
        finder.read_block(block)
    return finder.found


def is_last_in_block(access: Access, body: Kernel) -> bool:
    """Whether it could move to the end of its block, whatever the addresses are."""
    for instruction in body.instructions[access.position + 1 : access.block.instructions[-1].index]:
        if instruction.op in _MEMORY or _orders(instruction):
            return False
    return True


def _orders(instruction: Instruction) -> bool:
    """Whether an instruction that is no load or store may touch LDS, or keeps accesses on their side of it."""
    op = instruction.op
    if op is Op.INTRINSIC and instruction.flags & (READS_MEMORY | WRITES_MEMORY):
        name = instruction.name
        return "lds" in name or "atomic" in name or not any(word in name for word in _ELSEWHERE)
    return op is Op.BARRIER or op is Op.FENCE or op is Op.CALL


@final
class _Finder:
    def __init__(self, addresses: Addresses) -> None:
        self.addresses = addresses
        self.values = addresses.kernel.values
        self.found = Accesses()
        self.streams: dict[tuple[int, Terms], Stream] = {}
        self.registers: dict[tuple[int, ...], int] = {}
        self.work = 0
        # The furthest block that a branch has led to since the last access.
        self.reach = 0

    def read_block(self, block: Block) -> None:
        for instruction in block.instructions:
            op = instruction.op
            if op in _MEMORY:
                self._read_memory_operation(instruction, block)
            elif _orders(instruction):
                self.found.cut()
            elif op is not Op.ADDRESS and op is not Op.HINT:
                self.work += 1
        if not block.successors or min(block.successors) <= block.index:
            self.found.cut()
        self.reach = max([self.reach, *block.successors])

    def _add(self, access: Access) -> None:
        """A segment goes on past an `if` with no access in it, since the blocks on both sides always run together."""
        block = access.block
        last = self.found.all[-1].block if self.found.all else block
        if last is not block and not (self.reach == block.index and last.dominates(block) and last.loop is block.loop):
            self.found.cut()
        self.reach = 0
        self.found.add(access)

    def _read_memory_operation(self, instruction: Instruction, block: Block) -> None:
        op = instruction.op
        pinned = instruction.flags & (VOLATILE | ORDERED) or op is Op.ATOMIC
        if pinned:
            self.found.cut()
        for position in range(2 if op is Op.COPY_MEMORY else 1):
            pointer = instruction.operands[position]
            space = self.values[pointer].type.space
            if space is Space.GENERIC:
                # The back end turns it into an LDS instruction if it can see where the pointer comes from.
                base = self.values[self.addresses.of(pointer).base]
                space = base.type.space if base.variable is None else base.variable.space
            if space is Space.LOCAL:
                access = self._access(instruction, block, pointer, op is not Op.LOAD and not position)
                if pinned or access.size != instruction.size or (op is not Op.LOAD and op is not Op.STORE):
                    self.found.pin(access)
                else:
                    self._add(access)
            elif space is Space.GENERIC:
                self.found.has_untraced = True
                self.found.cut()
            else:
                self.work += 1

    def _access(self, instruction: Instruction, block: Block, pointer: int, write: bool) -> Access:
        address = self.addresses.of(pointer)
        key = (address.base, address.terms)
        if key not in self.streams:
            self.streams[key] = self._stream(address)
        access = Access(instruction, block, self.streams[key], address.constant, write)
        access.atomic = instruction.op is Op.ATOMIC
        access.work_before = self.work
        access.register = self._register(pointer) if address.terms else -1
        return access

    def _stream(self, address: Address) -> Stream:
        base = self.values[address.base]
        argument = base.kind is ValueKind.ARGUMENT
        origin, variable = Address(address.base, address.terms, 0), self.addresses.variable(address)
        stream = Stream(len(self.streams), origin, display_name(base) if argument or variable else "")
        stream.variable = variable
        stream.argument = argument and self.addresses.kernel.stage != "function"
        stream.exclusive = stream.is_static or base.no_alias
        stream.base_alignment = base.alignment if variable is None else WIDEST
        stream.stride = self.addresses.stride(address.terms)
        known_base = stream.argument or variable is not None
        stream.non_negative = known_base and self.addresses.offset_bits(origin).low >= 0
        return stream

    def _register(self, pointer: int) -> int:
        """Numbers the pointer as it is spelled, less the constants that LLVM would move into an offset field."""
        spelling: list[int] = []
        instruction = self.values[pointer].instruction
        for _ in range(4):
            if instruction is None or instruction.op is not Op.ADDRESS:
                break
            spelling += [self._without_constant(index) for index in instruction.operands[1:]]
            pointer = instruction.operands[0]
            instruction = self.values[pointer].instruction
        return self.registers.setdefault((self.addresses.of(pointer).base, *sorted(spelling)), len(self.registers))

    def _without_constant(self, index: int) -> int:
        instruction = self.values[index].instruction
        if instruction is None or not (instruction.op is Op.ADD or instruction.flags & DISJOINT):
            return index
        return index if self.values[instruction.operands[1]].integer is None else instruction.operands[0]
