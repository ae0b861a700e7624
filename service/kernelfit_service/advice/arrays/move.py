"""Moves the accesses of private arrays to new homes.

Each pointer into an array becomes a 32-bit byte offset, so pointer phis, selects and comparisons become integer ones.
Each load, store, copy and fill becomes pieces that lie within one dword. Pieces of dead dwords are dropped.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import gcd

from kernelfit_service.advice.arrays.code import Code, Position
from kernelfit_service.advice.arrays.homes import Home
from kernelfit_service.advice.editor import Editor
from kernelfit_service.engines.arrays.layout import WORD, Column, Layout, Reach
from kernelfit_service.engines.arrays.uses import pointer_sources
from kernelfit_service.ir.model import Instruction, Kernel
from kernelfit_service.ir.operations import Op


class MovedRegion:
    def __init__(self, editor: Editor, layout: Layout, house: Callable[[Column], Home]) -> None:
        self.layout = layout
        self._editor = editor
        self._function = layout.region.function
        self._homes = {column: house(column) for column in layout.columns}
        self._offsets: dict[int, str] = {}
        for pointer in layout.region.pointers:
            offsets = layout.places[pointer.result].offsets
            self._offsets[pointer.result] = editor.fresh("offset") if offsets.step else str(offsets.low)

    def replace_pointers(self) -> None:
        region, editor = self.layout.region, self._editor
        for pointer in region.pointers:
            code = Code(editor, pointer)
            if self.layout.places[pointer.result].offsets.step:
                code.do(f"{self._offsets[pointer.result]} = {self._offset_expression(code, pointer)}")
            editor.replace(pointer, *code.lines)
        for comparison in region.comparisons:
            left, right = (self._offsets[operand] for operand in comparison.operands)
            # An offset, unlike an address, can be negative.
            predicate = comparison.name.replace("u", "s")
            result = self._function.values[comparison.result].text
            editor.replace(comparison, f"  {result} = icmp {predicate} i32 {left}, {right}")
        for hint in region.hints:
            editor.replace(hint, *self._lifetime(hint))

    def read(self, code: Code, reach: Reach, distance: int, width: int) -> str:
        piece = self._piece(code, reach, distance)
        if piece is None:
            return "0"
        value = piece.home.read(code, piece.word)
        if piece.shift != "0":
            value = code.value(f"lshr i32 {value}, {piece.shift}")
        return code.resize(value, 32, 8 * width)

    def write(self, code: Code, reach: Reach, distance: int, width: int, value: str) -> None:
        piece = self._piece(code, reach, distance)
        if piece is None:
            return
        if width < WORD:
            # Poison in one byte of a dword would spread to the others.
            old = code.value(f"freeze i32 {piece.home.read(code, piece.word)}")
            new = code.resize(code.value(f"freeze i{8 * width} {value}"), 8 * width, 32)
            hole = code.value(f"xor i32 {code.value(f'shl i32 {256**width - 1}, {piece.shift}')}, -1")
            kept = code.value(f"and i32 {old}, {hole}")
            value = code.value(f"or i32 {kept}, {code.value(f'shl i32 {new}, {piece.shift}')}")
        piece.home.write(code, piece.word, value)

    def _piece(self, code: Code, reach: Reach, distance: int) -> "_Piece | None":
        words = reach.words(distance)
        column = next((self.layout.column_of[word] for word in words.numbers() if word in self.layout.column_of), None)
        if column is None:
            return None
        offset = self._offsets[reach.access.pointer]
        if reach.offsets.step % WORD:
            byte = code.add(offset, distance)
            offset, bias = code.value(f"and i32 {byte}, -4"), 0
            shift = code.value(f"shl i32 {code.value(f'and i32 {byte}, 3')}, 3")
        else:
            within = (reach.offsets.low + distance) % WORD
            bias, shift = distance - within, str(8 * within)
        return _Piece(self._homes[column], Position(offset, bias, words.numbers()) if words.step else words.low, shift)

    def _offset_expression(self, code: Code, pointer: Instruction) -> str:
        values = self._function.values
        sources = [self._offsets.get(source, "poison") for source in pointer_sources(pointer)]
        if pointer.op is Op.PHI:
            return "phi i32 " + ", ".join(self._incoming(pointer, sources))
        if pointer.op is Op.SELECT:
            return f"select i1 {values[pointer.operands[0]].text}, i32 {sources[0]}, i32 {sources[1]}"
        total = sources[0]
        for index, scale in zip(pointer.operands[1:], pointer.immediates, strict=True):
            narrow = code.resize(values[index].text, values[index].type.bits, 32, "sext")
            total = code.value(f"add i32 {total}, {code.value(f'mul i32 {narrow}, {scale}')}")
        return f"add i32 {total}, {pointer.offset}"

    def _incoming(self, phi: Instruction, sources: list[str]) -> list[str]:
        """A phi lists a block once for each of its edges, and a switch may have several."""
        blocks = self._function.blocks
        return [
            f"[ {source}, {blocks[block].label} ]"
            for source, block in zip(sources, phi.blocks, strict=True)
            for successor in blocks[block].instructions[-1].blocks
            if successor == phi.block
        ]

    def _lifetime(self, hint: Instruction) -> list[str]:
        code = Code(self._editor, hint)
        if hint.name in ("lifetime.start", "lifetime.end"):
            place = self.layout.places[hint.operands[-1]]
            for column, home in self._homes.items():
                if place.start <= WORD * column.live[0] and WORD * column.live[-1] < place.end:
                    home.mark(code, hint.name)
        return code.lines


@dataclass(frozen=True)
class _Piece:
    home: Home
    word: int | Position
    # Its first bit in the dword.
    shift: str


@dataclass(frozen=True)
class _Side:
    """The source or the destination of an access, where that is in a moved region."""

    region: MovedRegion
    # None if it cannot be in bounds, and so never runs.
    reach: Reach | None


def move_regions(editor: Editor, kernel: Kernel, regions: list[MovedRegion]) -> None:
    sides: dict[Instruction, dict[bool, _Side]] = {}
    for region in regions:
        region.replace_pointers()
        reaches = {reach.access: reach for reach in region.layout.reaches}
        for access in region.layout.region.accesses:
            sides.setdefault(access.instruction, {})[access.writes] = _Side(region, reaches.get(access))
    for instruction, by_direction in sides.items():
        code = Code(editor, instruction)
        reached = {writes: (side.region, side.reach) for writes, side in by_direction.items() if side.reach is not None}
        if len(reached) == len(by_direction):
            _transfer(code, kernel, instruction, reached.get(False), reached.get(True))
        elif instruction.op is Op.LOAD:
            result = kernel.values[instruction.result]
            code.do(f"{result.text} = freeze {result.type.text} poison")
        editor.replace(instruction, *code.lines)


def _transfer(
    code: Code,
    kernel: Kernel,
    instruction: Instruction,
    source: tuple[MovedRegion, Reach] | None,
    destination: tuple[MovedRegion, Reach] | None,
) -> None:
    """All pieces are read before any is written, as `memmove` needs."""
    width = min(side[1].width for side in (source, destination) if side is not None)
    distances = range(0, instruction.size, width)
    if source is not None:
        pieces = [source[0].read(code, source[1], distance, width) for distance in distances]
    else:
        pieces = _outside_pieces(code, kernel, instruction, width)
    if destination is not None:
        for distance, piece in zip(distances, pieces, strict=True):
            destination[0].write(code, destination[1], distance, width, piece)
    elif instruction.op is Op.LOAD:
        result = kernel.values[instruction.result]
        joined = code.join(pieces, result.type, width)
        code.do(f"{result.text} = bitcast {result.type.text} {joined} to {result.type.text}")
    else:
        for distance, piece in zip(distances, pieces, strict=True):
            code.do(f"store i{8 * width} {piece}, {_outside(code, kernel, instruction, 0, distance, width)}")


def _outside_pieces(code: Code, kernel: Kernel, instruction: Instruction, width: int) -> list[str]:
    data = kernel.values[instruction.operands[1]]
    distances = range(0, instruction.size, width)
    if instruction.op is Op.STORE:
        return code.split(data.text, data.type, width)
    if instruction.op is Op.SET_MEMORY:
        return [repeated_byte(code, data.text, width)] * len(distances)
    return [code.value(f"load i{8 * width}, {_outside(code, kernel, instruction, 1, at, width)}") for at in distances]


def repeated_byte(code: Code, byte: str, width: int) -> str:
    return code.value(f"mul i{8 * width} {code.resize(byte, 8, 8 * width)}, {(256**width - 1) // 255}")


def _outside(code: Code, kernel: Kernel, copy: Instruction, operand: int, distance: int, width: int) -> str:
    """The pointer and alignment of a piece on the side of a copy that stays in memory."""
    base = kernel.values[copy.operands[operand]]
    pointer = code.value(f"getelementptr inbounds i8, {base.type.text} {base.text}, i32 {distance}")
    return f"{base.type.text} {pointer}, align {gcd(copy.alignment, distance, width)}"
