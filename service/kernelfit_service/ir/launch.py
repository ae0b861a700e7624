"""What a kernel's declared workgroup size says about its work-item IDs."""

from typing import Final

from kernelfit_service.ir.model import NO_VALUE, Instruction, Kernel, Value
from kernelfit_service.ir.operations import DIVERGENT, UNIFORM, Op

# The most on any target. What holds for each group of 64 lanes holds for narrower waves too.
_MAX_WORKGROUP_SIZE: Final = 1024
_MAX_WAVE_SIZE: Final = 64


def apply_launch_facts(kernel: Kernel) -> None:
    """Bounds the IDs, and marks what is computed from them yet is the same across a wave."""
    shape = kernel.required_workgroup_size
    declared = kernel.workgroup_size_bounds
    most = declared[1] if declared is not None and declared[1] > 0 else _MAX_WORKGROUP_SIZE
    sizes = [most, most, most] if shape is None else list(shape)
    rows_fill_waves = shape is not None and sizes[0] % _MAX_WAVE_SIZE == 0
    one_row = sizes[1] == 1 and sizes[2] == 1
    for instruction in kernel.instructions:
        op = instruction.op
        if op is Op.WORK_ITEM_ID and instruction.offset >= 0 and instruction.result != NO_VALUE:
            size = sizes[instruction.offset]
            _narrow(kernel.values[instruction.result], 0, size - 1)
            if size == 1 or (instruction.offset > 0 and rows_fill_waves):
                instruction.flags = instruction.flags & ~DIVERGENT | UNIFORM
        elif op is Op.LAUNCH_SIZE and instruction.name == "local_size" and instruction.offset >= 0:
            size = sizes[instruction.offset]
            _narrow(kernel.values[instruction.result], 1 if shape is None else size, size)
        elif (rows_fill_waves or one_row) and _numbers_the_wave(kernel, instruction):
            instruction.flags |= UNIFORM


def _narrow(value: Value, low: int, high: int) -> None:
    known = value.bounds
    value.bounds = (low, high) if known is None else (max(low, known[0]), min(high, known[1]))


def _numbers_the_wave(kernel: Kernel, instruction: Instruction) -> bool:
    """Whether it drops the bits of the x ID that tell lanes apart."""
    op = instruction.op
    if op is not Op.LSHR and op is not Op.ASHR and op is not Op.AND:
        return False
    source = kernel.values[instruction.operands[0]].instruction
    constant = kernel.values[instruction.operands[1]].integer
    if source is None or source.op is not Op.WORK_ITEM_ID or source.offset != 0 or constant is None:
        return False
    return constant % _MAX_WAVE_SIZE == 0 if op is Op.AND else constant >= _MAX_WAVE_SIZE.bit_length() - 1
