"""Pads or swizzles a static LDS array. Every pointer into it must be in plain sight, since all of them move."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from kernelfit.v1 import advice_pb2
from kernelfit_service.advice.editor import Editor
from kernelfit_service.advice.lds.rewriting import with_alignment
from kernelfit_service.advice.proposal import Context, Proposal
from kernelfit_service.engines.lds.accesses import Access
from kernelfit_service.engines.lds.banks import Banks, describe_layout
from kernelfit_service.engines.lds.findings import Findings
from kernelfit_service.engines.lds.packing import proved_alignment
from kernelfit_service.engines.lds.remedies import Layout, find_layouts
from kernelfit_service.engines.lds.rules import WIDEST
from kernelfit_service.ir.address import Address, Addresses
from kernelfit_service.ir.model import NO_VALUE, Kernel, ValueKind, Variable
from kernelfit_service.ir.operations import Op
from kernelfit_service.ir.types import TypeKind
from kernelfit_service.llvm_text.syntax import symbols_in

# A pointer that takes more steps than this to reach is left alone.
_LONGEST_CHAIN: Final = 16
# A layout costs arithmetic and pairs, so one that leaves a conflict must shrink it by this factor.
_LEAST_GAIN: Final = 4


def change_layouts(context: Context, findings: Findings) -> Iterator[tuple[int, Proposal]]:
    """Each with the ways of the conflict that it repairs."""
    kernel = context.subject.kernel
    if kernel is None or not findings.accesses or not context.ir:
        return
    for array in Banks(findings, kernel).conflicted_arrays():
        touch, addresses = array.touches[0]
        worst = touch.piece.members[0]
        variable = worst.stream.variable
        if variable is None or not worst.stream.is_static or array.partly_unknown or addresses.kernel is not kernel:
            continue
        group = f"layout of {variable.symbol}"
        if group in context.tried or not _is_in_plain_sight(variable, kernel, context.ir):
            continue
        accesses = [access for access in findings.accesses if access.stream.variable is variable]
        for layout in find_layouts(array.touches, variable):
            worthwhile = layout.ways == 1 or _LEAST_GAIN * layout.ways <= touch.conflict.ways
            if worthwhile and all(_moves_whole(access, layout, addresses) for access in accesses):
                proposal = Proposal(
                    advice_pb2.ADVICE_TOPIC_BANKS,
                    group,
                    f"{'Pad' if layout.padding else 'Swizzle'} {worst.stream.array} against its bank conflicts",
                    describe_layout(layout, worst.size),
                    apply=partial(_rewrite, context, addresses, variable, accesses, layout),
                    location=variable.location or worst.instruction.location,
                )
                yield touch.conflict.ways, proposal


def _is_in_plain_sight(variable: Variable, kernel: Kernel, ir: str) -> bool:
    """Whether only this body names it, and only to index it and then load, store or update the element."""
    for number, line in enumerate(ir.split("\n")):
        elsewhere = number != variable.text_line and not kernel.text_line < number < kernel.text_end
        if elsewhere and variable.symbol in line and variable.symbol in symbols_in(line):
            return False
    named = [value for value in kernel.values if value.kind is not ValueKind.RESULT and variable.symbol in value.text]
    named = [value for value in named if variable.symbol in symbols_in(value.text)]
    if any(value.kind is not ValueKind.SYMBOL or value.type.space is not variable.space for value in named):
        return False
    users = kernel.users()
    pointers = [(value.id, 0) for value in named]
    for pointer, steps in pointers:
        for user in users[pointer]:
            if pointer in user.operands[1:] or steps > _LONGEST_CHAIN:
                return False
            indices = [kernel.values[index].type for index in user.operands[1:]]
            if user.op is Op.ADDRESS and all(index.kind is TypeKind.INTEGER for index in indices):
                pointers.append((user.result, steps + 1))
            elif user.op not in (Op.LOAD, Op.STORE, Op.ATOMIC):
                return False
    return True


def _row_of(access: Access, displacement: int, row: int, addresses: Addresses) -> int | None:
    """The row of one of its bytes, less the terms that count whole rows; None if the other terms can change it."""
    rest = tuple(term for term in access.stream.origin.terms if term[1] % row)
    bits = addresses.offset_bits(Address(NO_VALUE, rest, access.offset + displacement))
    return bits.low // row if bits.low // row == bits.high // row else None


def _moves_whole(access: Access, layout: Layout, addresses: Addresses) -> bool:
    """Whether its bytes stay together."""
    alignment = proved_alignment([access]).at(access.offset)
    if not layout.padding:
        return access.size <= min(alignment, layout.granule)
    first, last = (_row_of(access, byte, layout.row, addresses) for byte in (0, access.size - 1))
    return access.size <= min(alignment, layout.row & -layout.row) or (first is not None and first == last)


def _rewrite(context: Context, addresses: Addresses, variable: Variable, accesses: list[Access], layout: Layout) -> str:
    editor = context.editor()
    head, _, tail = editor.line(variable.text_line).partition(f" {variable.type.text} ")
    resized = f"{head} [{variable.size + layout.grown(variable.size)} x i8] {tail}"
    editor.replace_line(variable.text_line, with_alignment(resized, max(variable.alignment, WIDEST)))
    leaders: dict[tuple[int, int], tuple[Access, str]] = {}
    for access in accesses:
        writer = _OffsetWriter(editor, addresses.kernel, access)
        key = (access.block.index, access.stream.index)
        distance = _padded_distance(leaders[key][0], access, layout, addresses) if key in leaders else None
        if distance is None:
            pointer = writer.displaced(variable.symbol, writer.placed(layout))
            leaders[key] = (access, pointer)
        else:
            # A constant distance from one pointer lets the back end go on pairing them.
            pointer = writer.displaced(leaders[key][1], str(distance))
        step = layout.padding or layout.granule
        line = with_alignment(editor.line(access.instruction.text_line), min(access.alignment, step & -step))
        old = editor.typed(access.instruction.operands[0])
        editor.replace(access.instruction, line.replace(f"{old},", f"{writer.pointer_type} {pointer},", 1))
    return editor.render()


def _padded_distance(leader: Access, access: Access, layout: Layout, addresses: Addresses) -> int | None:
    distance = access.offset - leader.offset
    if not layout.padding:
        return None if distance % (layout.row * layout.turns) else distance
    if not distance % layout.row:
        return distance + distance // layout.row * layout.padding
    first, second = (_row_of(each, 0, layout.row, addresses) for each in (leader, access))
    return None if first is None or second is None else distance + (second - first) * layout.padding


class _OffsetWriter:
    """Writes the arithmetic for one access, just before it."""

    def __init__(self, editor: Editor, body: Kernel, access: Access) -> None:
        self._editor = editor
        self._body = body
        self._instruction = access.instruction
        self.pointer_type = body.values[access.instruction.operands[0]].type.text

    def displaced(self, pointer: str, distance: str) -> str:
        return self._define(f"getelementptr i8, {self.pointer_type} {pointer}, i32 {distance}")

    def placed(self, layout: Layout) -> str:
        """The access's byte offset in the new layout."""
        offset = self._offset()
        row = self._define(f"udiv i32 {offset}, {layout.row}")
        if layout.padding:
            return self._define(f"add i32 {offset}, {self._define(f'mul i32 {row}, {layout.padding}')}")
        turn = self._define(f"and i32 {row}, {layout.turns - 1}")
        return self._define(f"xor i32 {offset}, {self._define(f'mul i32 {turn}, {layout.granule}')}")

    def _offset(self) -> str:
        total, constant = "0", 0
        pointer = self._body.values[self._instruction.operands[0]]
        while (step := pointer.instruction) is not None:
            for index, scale in zip(step.operands[1:], step.immediates, strict=True):
                total = self._define(f"add i32 {total}, {self._define(f'mul i32 {self._word(index)}, {scale}')}")
            constant += step.offset
            pointer = self._body.values[step.operands[0]]
        return self._define(f"add i32 {total}, {constant + pointer.offset}")

    def _word(self, index: int) -> str:
        value = self._body.values[index]
        cast = "trunc" if value.type.bits > 32 else "sext" if value.type.bits < 32 else "bitcast"
        return self._define(f"{cast} {value.type.text} {value.text} to i32")

    def _define(self, expression: str) -> str:
        return self._editor.define_before(self._instruction, expression, "layout")
