"""Tells accesses to scratch from those to other buffers, and finds their place in the frame."""

import re
from typing import Final, final

from kernelfit_service.ir.model import Instruction, Kernel
from kernelfit_service.ir.operations import RELOAD, SPILL, VOLATILE, Op
from kernelfit_service.ir.registers import FIRST_SCALAR
from kernelfit_service.ir.types import Space
from kernelfit_service.readers.machine_code.operands import Operand, OperandTable

_STACK_POINTER: Final = FIRST_SCALAR + 32
_FRAME_POINTER: Final = FIRST_SCALAR + 33
_ADD_TID_ENABLE: Final = 1 << 23
_UNCACHED: Final = re.compile(r" (?:glc|dlc|sc0 sc1|scope:SCOPE_SYS)\b")


def describe_scratch(kernel: Kernel, table: OperandTable, wave_size: int) -> None:
    """`wave_size` is the scale of scalar offsets into the scratch buffer, which count the bytes of a whole wave."""
    accesses = [i for i in kernel.instructions if i.space is Space.BUFFER or i.space is Space.PRIVATE]
    if not accesses:
        return
    descriptor = _scratch_descriptor(kernel, accesses, table)
    for access in accesses:
        if access.space is Space.BUFFER and _descriptor(access, table) == descriptor and "addr64" not in access.text:
            access.space = Space.PRIVATE
        elif access.space is Space.BUFFER:
            access.op, access.space, access.immediates = Op.MACHINE, Space.NONE, []
    for block in kernel.blocks:
        frame = _Frame(kernel, table, wave_size)
        for instruction in block.instructions:
            frame.follow(instruction)


def stack_pointer_at_launch(kernel: Kernel) -> int | None:
    """A kernel that calls points the stack just past its own frame."""
    for instruction in kernel.blocks[0].instructions:
        if instruction.results == [_STACK_POINTER] and instruction.name.startswith("s_mov"):
            return instruction.immediates[0] if instruction.immediates else None
    return None


def _descriptor(access: Instruction, table: OperandTable) -> int:
    operands = table.read(access.text)
    return operands[2].registers[0] if len(operands) == 4 and operands[2].registers else -1


def _scratch_descriptor(kernel: Kernel, accesses: list[Instruction], table: OperandTable) -> int | None:
    for access in accesses:
        if access.flags & (SPILL | RELOAD):
            return _descriptor(access, table)
    written: dict[int, Instruction] = {}
    for instruction in kernel.blocks[0].instructions:
        # A kernel starts by adding its wave's offset to the descriptor that it was given.
        if instruction.name == "s_add_u32" and len(instruction.operands) == 2:
            base, wave_offset = instruction.operands
            is_from_launch = wave_offset not in written or written[wave_offset].name == "s_mov_b32"
            if instruction.results == [base] and is_from_launch and _is_swizzled(base, written):
                return base
        for register in instruction.results:
            written[register] = instruction
    return FIRST_SCALAR if kernel.stage == "function" and FIRST_SCALAR not in written else None


def _is_swizzled(descriptor: int, written: dict[int, Instruction]) -> bool:
    """Whether these four SGPRs may describe scratch: they came whole from outside, or the code set ADD_TID_ENABLE."""
    last_word = written.get(descriptor + 3)
    if last_word is not None and last_word.name == "s_mov_b32" and last_word.immediates:
        return bool(last_word.immediates[0] & _ADD_TID_ENABLE)
    source = written.get(descriptor)
    return descriptor % 4 == 0 and (source is None or source.name.startswith("s_mov") or "x4" in source.name)


@final
class _Frame:
    """Follows, through one block, the SGPRs that hold a known offset into the frame."""

    def __init__(self, kernel: Kernel, table: OperandTable, wave_size: int) -> None:
        self.table = table
        self.wave_size = wave_size
        self.fixed = {_STACK_POINTER: 0, _FRAME_POINTER: 0} if kernel.stage == "function" else {}
        self.offsets: dict[int, int] = {}
        # LLVM comments on a clause of spills as a whole, and not on its members.
        self.clause_flags = 0
        self.clause_left = 0

    def follow(self, instruction: Instruction) -> None:
        in_clause = self.clause_left > 0
        self.clause_left -= 1
        if instruction.space is Space.PRIVATE:
            self._place(instruction)
            if in_clause and instruction.immediates:
                instruction.flags |= self.clause_flags & (SPILL if instruction.op is Op.STORE else RELOAD)
        elif instruction.name == "s_clause" and instruction.immediates:
            self.clause_flags, instruction.flags = instruction.flags, 0
            self.clause_left = instruction.immediates[0] % 64 + 1
        elif instruction.results and instruction.results[0] >= FIRST_SCALAR:
            self._compute(instruction)

    def _compute(self, instruction: Instruction) -> None:
        known = [self._offset_in(register) for register in instruction.operands]
        for register in instruction.results:
            self.offsets.pop(register, None)
        if instruction.name.startswith(("s_mov", "s_add")) and len(instruction.immediates) == 1 and None not in known:
            self.offsets[instruction.results[0]] = instruction.immediates[0] + sum([part or 0 for part in known])

    def _offset_in(self, register: int) -> int | None:
        return self.fixed.get(register, self.offsets.get(register))

    def _place(self, access: Instruction) -> None:
        operands = self.table.read(access.text)
        is_buffer = access.name.startswith("buffer")
        lane_address = operands[min(int(is_buffer or access.op is Op.LOAD), len(operands) - 1)]
        base = self._scalar_part(operands[-1])
        if lane_address.word != "off" or base is None:
            access.immediates = []
        else:
            access.offset += base // self.wave_size if is_buffer else base
            access.immediates = [access.offset]
        if _UNCACHED.search(access.text):
            access.flags |= VOLATILE

    def _scalar_part(self, operand: Operand) -> int | None:
        return self._offset_in(operand.registers[0]) if operand.registers else operand.integer or 0
