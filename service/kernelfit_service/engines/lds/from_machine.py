"""Finds the LDS accesses of machine code, for inputs that have no IR.

Machine code shows neither aliasing nor the barriers of a one-wave workgroup, so reads and writes never pass each other.
"""

import re
from collections import Counter
from typing import Final, final

from kernelfit_service.engines.lds.accesses import Access, Accesses, Stream
from kernelfit_service.engines.lds.ordering import Aliasing, Group, form_groups
from kernelfit_service.engines.lds.packing import Piece, Transfer
from kernelfit_service.engines.lds.plans import Plan, best_transfers
from kernelfit_service.engines.lds.reconcile import Shape
from kernelfit_service.engines.lds.rules import Rules
from kernelfit_service.ir.address import Address
from kernelfit_service.ir.address_bits import signed
from kernelfit_service.ir.model import NO_VALUE, Block, Instruction, Kernel
from kernelfit_service.ir.operations import Op
from kernelfit_service.ir.types import Space

# Other forms fill half a register, transpose, or have no address.
_PLAIN: Final = re.compile(r"ds_(?:read|write|load|store)(?:2|2st64|_2addr|_2addr_stride64)?_[bui]\d+")
_ADD: Final = re.compile(r"v_add(?:_nc|_co)?_[ui]32(?:_e32|_e64)?")
_MOVE: Final = re.compile(r"v_mov_b32(?:_e32|_e64)?")
_ORDERS: Final = re.compile(r"s_barrier|s_swappc|s_call|s_swap_pc|flat_|v_cmpx|\w*(?:atomic|saveexec|wrexec|_lds)")


def _is_transfer(instruction: Instruction) -> bool:
    return instruction.space is Space.LOCAL and (instruction.op is Op.LOAD or instruction.op is Op.STORE)


def _orders(instruction: Instruction) -> bool:
    """Whether it synchronises, may touch LDS unseen, or changes which lanes are active."""
    return instruction.op is Op.BARRIER or bool(_ORDERS.match(instruction.name)) or instruction.text.startswith("exec")


def count_shapes(machine: Kernel, write: bool) -> Counter[Shape]:
    op = Op.STORE if write else Op.LOAD
    return Counter(
        [
            (instruction.size, len(instruction.immediates) > 1)
            for body in machine.call_tree()
            for instruction in body.instructions
            if instruction.space is Space.LOCAL and instruction.op is op
        ]
    )


def find_machine_accesses(body: Kernel) -> Accesses:
    finder = _Finder()
    for block in body.blocks:
        if any(instruction.space is Space.LOCAL for instruction in block.instructions):
            finder.read_block(block)
    return finder.found


def plan_machine_code(accesses: Accesses, rules: Rules) -> list[Plan]:
    """Plans for the instructions that are not pairs already."""
    plans: list[Plan] = []
    aliasing = Aliasing(None)
    for segment in accesses.segments:
        for whole in form_groups(segment, aliasing):
            singles = [access for access in whole.members if len(access.instruction.immediates) == 1]
            # The compiler reads one address twice only if it is volatile, or if a barrier stood between.
            if singles and len({access.offset for access in singles}) == len(singles):
                group = Group(singles[0])
                group.members = singles
                compiled = [Transfer([Piece(access.offset, access.size, [access])]) for access in singles]
                plans.append(Plan(group, segment[0].index, compiled, best_transfers(singles, rules)))
    return plans


@final
class _Finder:
    def __init__(self) -> None:
        self.found = Accesses()
        self.streams: list[Stream] = []
        # For each register, what it holds: the origin of a stream, plus a constant.
        self.contents: dict[int, tuple[Stream, int]] = {}
        self.work = 0

    def read_block(self, block: Block) -> None:
        self.found.cut()
        self.contents = {}
        self.work = 0
        for instruction in block.instructions:
            held = None
            if instruction.space is Space.LOCAL:
                self._read_access(instruction, block)
            else:
                self.work += 1
                held = self._sum(instruction)
                if _orders(instruction):
                    self.found.cut()
            for register in instruction.results:
                self.contents.pop(register, None)
            if held is not None:
                self.contents[instruction.results[0]] = held

    def _content(self, register: int) -> tuple[Stream, int]:
        if register not in self.contents:
            self.streams.append(Stream(len(self.streams), Address(NO_VALUE, (), 0), ""))
            self.contents[register] = (self.streams[-1], 0)
        return self.contents[register]

    def _sum(self, instruction: Instruction) -> tuple[Stream, int] | None:
        """What a move, or the addition of a literal, leaves in its result."""
        operands, literals, name = instruction.operands, instruction.immediates, instruction.name
        if not instruction.results or len(operands) > 1 or len(literals) > 1:
            return None
        if not (_ADD.fullmatch(name) and operands and literals) and not _MOVE.fullmatch(name):
            return None
        if not operands and not literals:
            return None
        stream, constant = self._content(operands[0] if operands else NO_VALUE)
        return stream, signed(constant + sum(literals), 32)

    def _read_access(self, instruction: Instruction, block: Block) -> None:
        plain = _is_transfer(instruction) and _PLAIN.fullmatch(instruction.name) is not None
        stream, constant = self._content(instruction.operands[0] if instruction.operands else NO_VALUE)
        access = Access(instruction, block, stream, constant + instruction.offset, instruction.op is not Op.LOAD)
        access.atomic = not _is_transfer(instruction)
        access.alignment = 16 if instruction.size == 12 else max(instruction.size, 1)
        access.work_before = self.work
        if not plain:
            self.found.pin(access)
            return
        if self.found.all and self.found.all[-1].write != access.write:
            self.found.cut()
        self.found.add(access)
        if len(instruction.immediates) > 1:
            # The second half is not listed, but other writes must not pass it.
            second = Access(instruction, block, stream, constant + instruction.immediates[1], access.write)
            self.found.segments[-1].append(second)
