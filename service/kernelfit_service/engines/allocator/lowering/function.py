"""Lowers one function: its inputs, each instruction in turn, then the joins between its blocks."""

from typing import Final, final

from kernelfit_service.engines.allocator.lowering.arithmetic import lanewise, lower_arithmetic, lower_cast
from kernelfit_service.engines.allocator.lowering.builder import Builder, distinct
from kernelfit_service.engines.allocator.lowering.cleanup import clean_up
from kernelfit_service.engines.allocator.lowering.constant_bus import limit_scalar_operands
from kernelfit_service.engines.allocator.lowering.induction import reduce_strength
from kernelfit_service.engines.allocator.lowering.intrinsics import lower_call, lower_intrinsic
from kernelfit_service.engines.allocator.lowering.memory import Memory
from kernelfit_service.engines.allocator.lowering.traits import Traits
from kernelfit_service.engines.allocator.lowering.vectors import (
    lower_extract,
    lower_extract_field,
    lower_insert,
    lower_insert_field,
    lower_shuffle,
)
from kernelfit_service.engines.allocator.machine import (
    ACCUMULATION,
    CONSTANT,
    NO_SOURCE,
    NO_TEMPS,
    PHI,
    SCALAR,
    SCALAR_MEMORY,
    VECTOR,
    MachineBlock,
    Operation,
    Program,
    Temp,
)
from kernelfit_service.ir.model import NO_BLOCK, Instruction, Kernel, Variable
from kernelfit_service.ir.operations import DIVERGENT, Op
from kernelfit_service.ir.types import TypeKind

# What a function whose body is not known may overwrite: the caller-saved VGPRs that pass arguments.
UNKNOWN_CALLEE_REGISTERS: Final = 32
_FIRST_CAST: Final = int(Op.ZEXT)
_FIRST_MEMORY: Final = int(Op.ADDRESS)
_FIRST_ID: Final = int(Op.WORK_ITEM_ID)


def lower(kernel: Kernel, traits: Traits, promoted: frozenset[Variable], callees: dict[str, int]) -> Program:
    """`promoted` are the private variables that live in registers; `callees` has each function's vector registers."""
    lowering = _Lowering(Builder(kernel, traits), promoted, callees)
    lowering.run()
    if traits.moves_code:
        reduce_strength(lowering.builder)
    if traits.constant_bus:
        limit_scalar_operands(lowering.builder)
    clean_up(lowering.builder.program, traits.moves_code)
    return lowering.builder.program


@final
class _Lowering:
    def __init__(self, builder: Builder, promoted: frozenset[Variable], callees: dict[str, int]) -> None:
        self.builder = builder
        self.memory = Memory(builder, promoted)
        self.callees = callees
        self.inputs: dict[str, list[Temp]] = {}
        self.accumulators = _accumulator_phis(builder.kernel) if builder.traits.accumulators else set()

    def run(self) -> None:
        builder = self.builder
        self._arguments()
        for block in builder.program.blocks:
            builder.block = block
            instructions = block.block.instructions
            for position in range(len(instructions) - 1):
                source = instructions[position]
                parts = self._instruction(source)
                if source.result >= 0:
                    builder.hold(source.result, parts)
            self.memory.groups.merge(block, builder.traits.moves_code)
            block.exit.reads = distinct(builder.all_parts(block.exit.source.operands))
        for block in builder.program.blocks:
            self._connect_phis(block)
        if builder.scalar_unit:
            self._save_exec_masks()

    def _instruction(self, source: Instruction) -> list[Temp]:
        op = source.op
        if op is Op.PHI:
            return self._phi(source)
        if op is Op.ICMP or op is Op.FCMP:
            return lanewise(self.builder, source, False, 0)
        if op is Op.INTRINSIC:
            return lower_intrinsic(self.builder, self.memory, source)
        code = int(op)
        if code < _FIRST_CAST or op is Op.CONVERT:
            return lower_arithmetic(self.builder, source)
        if code < _FIRST_MEMORY:
            return self._move(source)
        if code < _FIRST_ID:
            return self._memory(source)
        if op is Op.CALL:
            registers = self.callees.get(source.name, UNKNOWN_CALLEE_REGISTERS)
            return lower_call(self.builder, self.memory, source, registers)
        return NO_TEMPS if op is Op.HINT else self._launch_value(source)

    def _move(self, source: Instruction) -> list[Temp]:
        op = source.op
        if op is Op.EXTRACT:
            return lower_extract(self.builder, source)
        if op is Op.INSERT:
            return lower_insert(self.builder, source)
        if op is Op.SHUFFLE:
            return lower_shuffle(self.builder, source)
        if op is Op.EXTRACT_FIELD:
            return lower_extract_field(self.builder, source)
        if op is Op.INSERT_FIELD:
            return lower_insert_field(self.builder, source)
        return lower_cast(self.builder, source)

    def _memory(self, source: Instruction) -> list[Temp]:
        op = source.op
        if op is Op.ADDRESS:
            return self.memory.addresses.lower(source)
        if op is Op.LOAD:
            return self.memory.load(source)
        if op is Op.STORE:
            return self.memory.store(source)
        if op is Op.ATOMIC:
            return self.memory.atomic(source)
        if op is Op.ALLOCATE:
            return self.memory.allocate(source)
        return self.memory.bulk(source)

    def _input(self, source: Instruction, bank: int, count: int, value: int) -> list[Temp]:
        """Registers that hold a value when the function is entered."""
        parts: list[Temp] = []
        for _ in range(count):
            operation = Operation(PHI, source, NO_TEMPS, 0)
            self.builder.define(operation, bank, 1, value)
            self.builder.program.blocks[0].phis.append(operation)
            parts.extend(operation.writes)
        return parts

    def _arguments(self) -> None:
        builder = self.builder
        stage = builder.kernel.stage
        for argument in builder.kernel.arguments:
            value = builder.values[argument]
            count = builder.dwords(value.type)
            if stage != "kernel":
                scalar = builder.scalar_unit and (value.uniform or value.type.scalar.bits == 1)
                builder.held[argument] = self._input(NO_SOURCE, SCALAR if scalar else VECTOR, count, argument)
            elif not builder.scalar_unit:
                builder.program.uniform_words += count
            else:
                load = Operation(SCALAR_MEMORY, NO_SOURCE, self._launch_input(NO_SOURCE, "arguments", SCALAR, 2), 0)
                builder.define(load, SCALAR, count, argument)
                builder.block.operations.append(load)
                builder.held[argument] = load.writes

    def _launch_input(self, source: Instruction, name: str, bank: int, count: int) -> list[Temp]:
        found = self.inputs.get(name)
        if found is None:
            found = self.inputs[name] = self._input(source, bank, count, source.result)
        return found

    def _launch_value(self, source: Instruction) -> list[Temp]:
        """A work-item or workgroup ID, or a size of the launch."""
        builder = self.builder
        op = source.op
        high = [CONSTANT] * (builder.dwords(builder.values[source.result].type) - 1)
        if op is Op.LAUNCH_SIZE and not builder.scalar_unit:
            name = f"{source.name}{source.offset}"
            if name not in self.inputs:
                self.inputs[name] = NO_TEMPS
                builder.program.uniform_words += 1
            return [CONSTANT, *high]
        bank = SCALAR if builder.scalar_unit and (op is Op.WORKGROUP_ID or op is Op.LAUNCH_SIZE) else VECTOR
        if op is Op.WORK_ITEM_ID and builder.traits.packed_ids:
            packed = self._launch_input(source, "packed", VECTOR, 1)
            return builder.emit(source, packed, VECTOR).writes + high
        return self._launch_input(source, f"{op.name}{source.name}{source.offset}", bank, 1) + high

    def _phi(self, source: Instruction) -> list[Temp]:
        builder = self.builder
        value = builder.values[source.result]
        bank = VECTOR
        if source.result in self.accumulators:
            bank = ACCUMULATION
        elif builder.scalar_unit and value.type.scalar.bits == 1:
            bank = SCALAR
        elif value.type.scalar.kind is not TypeKind.FLOAT or builder.traits.scalar_float:
            # A value that comes round a loop in a vector register is read back from the first lane.
            bank = builder.bank_of(source, [part for operand in source.operands for part in builder.held[operand]])
        parts: list[Temp] = []
        for lane in range(builder.dwords(value.type)):
            operation = Operation(PHI, source, NO_TEMPS, builder.block.index)
            operation.position = lane
            builder.define(operation, bank, 1, source.result)
            builder.block.phis.append(operation)
            parts.extend(operation.writes)
        return parts

    def _connect_phis(self, block: MachineBlock) -> None:
        builder = self.builder
        if block.index == 0:
            return
        for phi in block.phis:
            bank = phi.writes[0].bank
            phi.reads = [CONSTANT] * len(block.edges)
            for operand, index in zip(phi.source.operands, phi.source.blocks, strict=True):
                temp = builder.parts(operand)[phi.position]
                if temp is not CONSTANT and temp.bank != bank:
                    builder.block = builder.program.blocks[index]
                    temp = builder.copy(phi.source, temp, bank)
                    temp.producer.pinned = True
                phi.reads[block.edges[index]] = temp

    def _save_exec_masks(self) -> None:
        """A divergent branch keeps the mask of active lanes until its paths join."""
        builder = self.builder
        blocks = builder.program.blocks
        joins = [NO_BLOCK] * len(blocks)
        for block in blocks[1:]:
            if len(block.block.predecessors) > 1 and block.block.predecessors[0] < block.index:
                joins[block.block.dominator] = block.index
        for block in blocks:
            branch = block.exit.source
            if branch.flags & DIVERGENT and joins[block.index] != NO_BLOCK:
                builder.block = block
                saved = builder.emit(branch, block.exit.reads, SCALAR, builder.traits.mask_dwords)
                builder.block = blocks[joins[block.index]]
                restore = builder.emit(branch, saved.writes, SCALAR, 0)
                saved.pinned = restore.has_effect = True
                builder.block.operations.insert(0, builder.block.operations.pop())


def _accumulator_phis(kernel: Kernel) -> set[int]:
    """Phis that carry the result of a matrix instruction round a loop unchanged, and so stay in AGPRs."""
    found: set[int] = set()
    for source in kernel.instructions:
        if source.op is Op.PHI:
            for operand in source.operands:
                maker = kernel.values[operand].instruction
                if maker is not None and (operand in found or maker.name.startswith("amdgcn.mfma")):
                    found.add(source.result)
    return found
