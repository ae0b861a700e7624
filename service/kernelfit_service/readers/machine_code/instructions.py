"""One statement to one instruction, with the registers that it reads and writes."""

import re
from typing import Final, final

from kernelfit_service.ir.model import Instruction
from kernelfit_service.ir.operations import LOW_HALF, Op
from kernelfit_service.ir.types import Space
from kernelfit_service.readers.machine_code.mnemonics import Mnemonic, Writes
from kernelfit_service.readers.machine_code.operands import Operand, OperandTable, modifier

_RETURNING: Final = re.compile(r" (?:glc|sc0|th:TH_ATOMIC_(?:NT_)?RETURN)\b")
_LONGEST_MNEMONIC: Final = 64
_ALL_LANES: Final = "row_mask:0xf bank_mask:0xf"


@final
class InstructionReader:
    def __init__(self) -> None:
        self.operands = OperandTable()
        self._mnemonics: dict[str, Mnemonic] = {}

    def mnemonic(self, name: str) -> Mnemonic:
        mnemonic = self._mnemonics.get(name)
        if mnemonic is None:
            mnemonic = self._mnemonics[name] = Mnemonic(name[:_LONGEST_MNEMONIC].lower())
        return mnemonic

    def read(self, mnemonic: Mnemonic, text: str, text_line: int) -> Instruction:
        instruction = Instruction(mnemonic.op, [], text_line)
        instruction.name = mnemonic.name
        instruction.text = text
        instruction.results = []
        instruction.immediates = []
        if mnemonic.is_dual:
            text, _, second = text.partition("::")
            name, _, operands = second.strip().partition(" ")
            self._add_registers(instruction, self.mnemonic(name), operands)
        elif mnemonic.is_export:
            # No comma need follow its target.
            text = text.strip().partition(" ")[2]
        self._add_registers(instruction, mnemonic, text)
        if mnemonic.space is not Space.NONE:
            _describe_access(instruction, mnemonic)
        return instruction

    def _add_registers(self, instruction: Instruction, mnemonic: Mnemonic, text: str) -> None:
        operands = self.operands.read(text)
        written = min(_written_count(mnemonic.writes, operands, text), len(operands))
        for position in range(written, len(operands)):
            operand = operands[position]
            instruction.operands.extend(operand.registers)
            if operand.integer is not None:
                instruction.immediates.append(operand.integer)
        tied = mnemonic.tied or (mnemonic.may_preserve and _preserves(text))
        for position in range(written):
            operand = operands[position]
            instruction.results.extend(operand.registers)
            if tied or operand.half == ".h":
                instruction.operands.extend(operand.registers)
            elif operand.half or mnemonic.writes_low_half:
                instruction.flags |= LOW_HALF


def _written_count(writes: Writes, operands: list[Operand], text: str) -> int:
    if writes is Writes.FIRST:
        return 1
    if writes is Writes.NOTHING:
        return 0
    if writes is Writes.FIRST_TWO:
        return 2
    if writes is Writes.CARRY_IF_FOUR:
        return 2 if len(operands) == 4 else 1
    if writes is Writes.FIRST_IF_THREE:
        return int(len(operands) == 3)
    if writes is Writes.FIRST_IF_RETURNING:
        return int(_RETURNING.search(text) is not None)
    return int(" lds" not in text)


def _preserves(text: str) -> bool:
    if "row_mask" not in text:
        return "UNUSED_PRESERVE" in text
    # A shift or broadcast has lanes with no source. Unless `bound_ctrl` zeroes them, they keep what they had.
    return _ALL_LANES not in text or ("bound_ctrl" not in text and ("_sh" in text or "bcast" in text))


def _describe_access(instruction: Instruction, mnemonic: Mnemonic) -> None:
    text = instruction.text
    if mnemonic.space is Space.LOCAL and text.endswith(" gds"):
        instruction.op = Op.MACHINE
        return
    instruction.space = mnemonic.space
    instruction.size = mnemonic.size
    stride = mnemonic.pair_stride
    if stride:
        instruction.immediates = [modifier(text, " offset0:") * stride, modifier(text, " offset1:") * stride]
    else:
        instruction.immediates = [modifier(text, " offset:")]
    instruction.offset = instruction.immediates[0]
