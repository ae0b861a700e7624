"""The control-flow graph of a function of machine code."""

import re
from typing import Final

from kernelfit_service.ir.model import Block, Instruction
from kernelfit_service.ir.operations import Op
from kernelfit_service.readers.machine_code.listing import Function
from kernelfit_service.readers.machine_code.operands import UnreadableError

_RELATIVE_SYMBOL: Final = re.compile(r'\(?("[^"]*"|[\w.$]+)(?:@\w+32@lo|-\.Lpost_getpc)')


def resolve_addresses(function: Function) -> list[str]:
    """Finds where calls and far jumps go, and returns each symbol or address that the code forms from its own."""
    if function.addresses and len(function.addresses) == len(function.instructions):
        function.labels.update({str(address): position for position, address in enumerate(function.addresses)})
    formed: list[str] = []
    # By the first register of a pair: the position of the `s_getpc` that wrote it, then what was added to that.
    bases: dict[int, int] = {}
    held: dict[int, str] = {}
    for position, instruction in enumerate(function.instructions):
        if instruction.op is Op.CALL or instruction.op is Op.RETURN:
            target = held.get(instruction.operands[0], "") if instruction.operands else ""
            _direct(function, position, target)
        elif instruction.name == "s_getpc_b64" and instruction.results:
            bases[instruction.results[0]] = position
        elif bases and instruction.results and instruction.results[0] in bases:
            target = _added_address(function, bases.pop(instruction.results[0]), instruction)
            held[instruction.results[0]] = target
            formed.append(target)
        elif held and instruction.results:
            # A copy, or a load from the global offset table, passes it on.
            copies = instruction.name.startswith(("s_mov_b64", "s_load")) and bool(instruction.operands)
            held[instruction.results[0]] = held.get(instruction.operands[0], "") if copies else ""
    return formed


def _added_address(function: Function, base: int, addition: Instruction) -> str:
    if symbol := _RELATIVE_SYMBOL.match(addition.text.rpartition(", ")[2]):
        return symbol[1].strip('"')
    if len(function.addresses) != len(function.instructions) or not addition.immediates:
        return ""
    return str((function.addresses[base] + 4 + addition.immediates[0]) % (1 << 32))


def _direct(function: Function, position: int, target: str) -> None:
    instruction = function.instructions[position]
    if instruction.op is Op.RETURN and function.labels.get(target, 0) > 0:
        instruction.op = Op.JUMP
    if target:
        function.targets[position] = target


def split_blocks(function: Function) -> list[Block]:
    """Blocks in the order of the text, with their successors."""
    instructions = function.instructions
    jumps = _skipped_regions(instructions)
    for position, label in function.targets.items():
        if instructions[position].op is Op.JUMP or instructions[position].op is Op.BRANCH:
            if label not in function.labels:
                raise UnreadableError
            jumps[position] = function.labels[label]
    ends = [position + 1 for position, instruction in enumerate(instructions) if instruction.op is Op.RETURN]
    starts = sorted({0, len(instructions), *ends, *jumps.values(), *[position + 1 for position in jumps]})
    block_at = {start: index for index, start in enumerate(starts[:-1])}
    label_at = {position: label for label, position in function.labels.items() if position in block_at}
    blocks: list[Block] = []
    for start, index in block_at.items():
        end = starts[index + 1]
        block = Block(index, label_at.get(start, ""), instructions[start].text_line)
        block.instructions = instructions[start:end]
        last = instructions[end - 1]
        following = [jumps[end - 1]] if end - 1 in jumps else []
        if last.op is not Op.JUMP and last.op is not Op.RETURN:
            following.append(end)
        block.successors = [block_at[position] for position in following if position in block_at]
        if last.op is Op.JUMP or last.op is Op.BRANCH:
            last.blocks = block.successors
        blocks.append(block)
    return blocks


def _skipped_regions(instructions: list[Instruction]) -> dict[int, int]:
    """From each instruction that switches lanes off with no branch after it, to the one that switches them back on.

    Compilers drop the branch around a short `if`. The lanes that are off keep their registers all the same, so a write
    in between ends no value's life. An edge for those lanes tells liveness so.
    """
    skips: dict[int, int] = {}
    open_regions: list[int] = []
    whole_wave = False
    for position, instruction in enumerate(instructions):
        name = instruction.name
        if instruction.op is Op.BRANCH or instruction.op is Op.JUMP or instruction.op is Op.RETURN:
            open_regions = []
        elif "saveexec" in name or name.startswith("v_cmpx") or instruction.text.startswith("exec"):
            was_whole_wave, whole_wave = whole_wave, instruction.text.endswith("-1")
            if whole_wave or was_whole_wave:
                continue
            is_else = name.startswith(("s_andn2_saveexec", "s_and_not1_saveexec"))
            if (is_else or name.startswith("s_or_")) and open_regions:
                skips[open_regions.pop()] = position
            if not name.startswith("s_or_"):
                open_regions.append(position)
    return skips
