"""Registers that instructions read or write without naming them: arguments, arrays, and halves that are kept."""

import re
from typing import Final

from kernelfit_service.ir.liveness import compute_liveness
from kernelfit_service.ir.model import Block, Instruction, Kernel
from kernelfit_service.ir.operations import INDEXED, LOW_HALF, Op
from kernelfit_service.ir.registers import FIRST_ACCUMULATION, FIRST_SCALAR, REGISTER_COUNT

# "Non-Kernel Functions" in LLVM's AMDGPUUsage: these pass arguments and results, and a callee need not preserve them.
_PASSED: Final = frozenset((*range(32), *range(FIRST_SCALAR + 4, FIRST_SCALAR + 30)))
_WIDEST_TUPLE: Final = 32
_HIGH_HALF: Final = re.compile(r"v(\d{1,3})\.h")
_ALL: Final = [True] * REGISTER_COUNT


def call_effects(callee: Kernel) -> tuple[list[int], list[int]]:
    """What a call to it reads and writes."""
    read = [register for register in compute_liveness(callee.blocks, _ALL).live_in[0] if register in _PASSED]
    written = {register for instruction in callee.instructions for register in instruction.results}
    return read, sorted(written & _PASSED)


def add_call_effects(kernel: Kernel, effects: dict[str, tuple[list[int], list[int]]]) -> None:
    """A callee that is not in `effects` is taken to read what its block wrote for it, and to return in any register."""
    for block in kernel.blocks:
        unread: set[int] = set()
        for instruction in block.instructions:
            unread.difference_update(instruction.operands)
            if instruction.op is Op.CALL:
                read, written = effects.get(instruction.name) or (sorted(unread & _PASSED), sorted(_PASSED))
                instruction.operands.extend(read)
                instruction.results.extend(written)
                unread.clear()
            else:
                unread.update(instruction.results)


def add_kept_halves(kernel: Kernel) -> None:
    """A write to the low half of a register keeps the high half, but there is seldom anything in it.

    There may be if the code ever names that half, or if what was last written to the register is yet to be read.
    """
    if not any(instruction.flags & LOW_HALF for instruction in kernel.instructions):
        return
    packed: set[int] = set()
    for instruction in kernel.instructions:
        if ".h" in instruction.text:
            packed.update([int(number) for number in _HIGH_HALF.findall(instruction.text)])
        elif "d16_hi" in instruction.name or "mixhi" in instruction.name:
            packed.update(instruction.results)
    for block in kernel.blocks:
        unread: set[int] = set()
        for instruction in block.instructions:
            if instruction.flags & LOW_HALF:
                instruction.operands.extend([kept for kept in instruction.results if kept in packed or kept in unread])
            unread.difference_update(instruction.operands)
            unread.update(instruction.results)


def add_indexed_reads(kernel: Kernel) -> None:
    """An indexed move names only the first register of its array.

    The others show themselves by being written, and then never read by name.
    """
    indexed = _indexed_moves(kernel)
    if not indexed:
        return
    live_out = compute_liveness(kernel.blocks, _ALL).live_out
    unread: set[int] = set()
    for block in kernel.blocks:
        unread.update(_dead_writes(block, live_out[block.index]))
    for instruction, first in indexed:
        instruction.flags |= INDEXED
        last = first
        for register in range(first + 1, min(first + _WIDEST_TUPLE, FIRST_ACCUMULATION)):
            # An element that is also read by name leaves a gap.
            if register in unread and register - last <= 3:
                last = register
        instruction.operands.extend(range(first, last + 1))


def _indexed_moves(kernel: Kernel) -> list[tuple[Instruction, int]]:
    moves: list[tuple[Instruction, int]] = []
    mode = ""
    for instruction in kernel.instructions:
        name = instruction.name
        if name.startswith("s_set_gpr_idx"):
            mode = "" if name.endswith("off") else instruction.text
        elif name.startswith("v_movrel") or (mode and name.startswith("v_")):
            side = instruction.results if name.startswith("v_movreld") or "DST" in mode else instruction.operands
            if side and side[0] < FIRST_ACCUMULATION:
                moves.append((instruction, side[0]))
    return moves


def _dead_writes(block: Block, live_out: list[int]) -> list[int]:
    live = set(live_out)
    dead: list[int] = []
    for instruction in reversed(block.instructions):
        if instruction.op is not Op.HINT and instruction.op is not Op.CALL:
            dead.extend([register for register in instruction.results if register not in live])
        live.difference_update(instruction.results)
        live.update(instruction.operands)
    return dead
