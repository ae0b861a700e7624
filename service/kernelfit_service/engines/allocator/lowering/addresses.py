"""Addresses as the back end forms them: a shared base in registers, and a constant in the instruction."""

from typing import Final, final

from kernelfit_service.engines.allocator.lowering.arithmetic import sum_key
from kernelfit_service.engines.allocator.lowering.builder import OFFSET, POINTER, SCALE, Builder
from kernelfit_service.engines.allocator.machine import CONSTANT, NO_TEMPS, SCALAR, Temp
from kernelfit_service.ir.model import Instruction, ValueKind, Variable
from kernelfit_service.ir.operations import DISJOINT, NO_SIGNED_WRAP, NO_UNSIGNED_WRAP, NON_NEGATIVE, Op
from kernelfit_service.ir.types import Space, TypeKind

# How many additions deep a constant is looked for.
_SEARCH_DEPTH: Final = 6


@final
class Address:
    def __init__(self, base: list[Temp], offset: int, root: int) -> None:
        self.base = base
        self.offset = offset
        # The pointer that it was derived from.
        self.root = root
        # The same base as an SGPR pair and an unsigned 32-bit offset, where it has that form.
        self.scalar_base = NO_TEMPS
        self.lane_offset = CONSTANT


@final
class Addresses:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self._known: dict[int, Address] = {}
        self._symbols: dict[Variable, int] = {}

    def of(self, pointer: int) -> Address:
        address = self._known.get(pointer)
        if address is None:
            value = self.builder.values[pointer]
            address = self._known[pointer] = Address(self.builder.parts(pointer), 0, pointer)
            if value.kind is ValueKind.SYMBOL and value.variable is not None:
                address.offset, address.root = value.offset, self._symbols.setdefault(value.variable, pointer)
        return address

    def lower(self, source: Instruction) -> list[Temp]:
        builder = self.builder
        type = builder.values[source.result].type
        if type.kind is TypeKind.VECTOR:
            reads = builder.all_parts(source.operands)
            return builder.emit(source, reads, builder.bank_of(source, reads), builder.dwords(type)).writes
        start = self.of(source.operands[0])
        address = Address(start.base, start.offset + source.offset, start.root)
        address.scalar_base, address.lane_offset = start.scalar_base, start.lane_offset
        for position, scale in enumerate(source.immediates):
            self._add_term(source, address, source.operands[position + 1], scale)
        self._known[source.result] = address
        return self.plus(source, address.base, address.offset)

    def plus(self, source: Instruction, base: list[Temp], offset: int) -> list[Temp]:
        if not offset:
            return base
        return self.builder.linear(source, (OFFSET, base[0].id, offset), list(base), len(base))

    def _add_term(self, source: Instruction, address: Address, index: int, scale: int) -> None:
        builder = self.builder
        width = len(address.base)
        term, constant = self._split(source, index, _SEARCH_DEPTH if builder.traits.moves_code else 0, width > 1, 0)
        address.offset += constant * scale
        if scale != 1 or len(term) != width:
            scaled = builder.linear(source, (SCALE, term[0].id, scale * 8 + width), term[:width], width)
        else:
            scaled = term
        base = address.base
        address.scalar_base = NO_TEMPS
        if width == 2 and base[0].bank == SCALAR and scaled[0].bank < SCALAR and self._fits_32_bits(index, scale):
            address.scalar_base = base
            address.lane_offset = builder.linear(source, (SCALE, term[0].id, scale * 8 + 1), term[:1], 1)[0]
        if base[0] is CONSTANT and width == 1:
            address.base = scaled
        else:
            # Constants are all one temp, so the kernel's own values tell their sums apart.
            base_id = -1 - address.root if base[0] is CONSTANT else base[0].id
            scaled_id = -1 - index if scaled[0] is CONSTANT else scaled[0].id
            address.base = builder.linear(source, (POINTER, base_id, scaled_id), base + scaled, width)

    def _fits_32_bits(self, index: int, scale: int) -> bool:
        values = self.builder.values
        extension = values[index].instruction
        if not self.builder.traits.scalar_base or extension is None or extension.op is not Op.ZEXT:
            return False
        narrow = values[extension.operands[0]]
        maker = narrow.instruction
        if scale == 1 or narrow.type.bits < 32 or narrow.bounds is not None:
            return True
        return maker is not None and (maker.op is Op.AND or maker.op is Op.LSHR)

    def _split(self, source: Instruction, index: int, depth: int, wide: bool, no_wrap: int) -> tuple[list[Temp], int]:
        """An index as temps plus a constant. Under an extension, only sums with the flag `no_wrap` come apart."""
        builder = self.builder
        value = builder.values[index]
        maker = value.instruction
        if maker is None:
            return builder.parts(index), value.integer or 0
        op = maker.op
        if op is Op.SEXT or op is Op.ZEXT:
            if builder.values[maker.operands[0]].type.bits == 32:
                signed = op is Op.SEXT or maker.flags & NON_NEGATIVE
                flag = (NO_SIGNED_WRAP if signed else NO_UNSIGNED_WRAP) if wide else 0
                return self._split(source, maker.operands[0], depth, wide, flag)
        elif depth and (maker.flags & DISJOINT or (op is Op.ADD and maker.flags & no_wrap == no_wrap)):
            left, left_constant = self._split(source, maker.operands[0], depth - 1, wide, no_wrap)
            right, right_constant = self._split(source, maker.operands[1], depth - 1, wide, no_wrap)
            if left_constant or right_constant:
                return self._sum(source, left, right), left_constant + right_constant
        elif depth and (op is Op.SHL or op is Op.MUL) and not no_wrap:
            factor = builder.values[maker.operands[1]].integer
            if factor is not None:
                factor = 1 << factor % 64 if op is Op.SHL else factor
                term, constant = self._split(source, maker.operands[0], depth - 1, wide, no_wrap)
                if constant:
                    key = (SCALE, term[0].id, factor * 8 + len(term))
                    return builder.linear(source, key, list(term), len(term)), constant * factor
        return builder.parts(index), 0

    def _sum(self, source: Instruction, left: list[Temp], right: list[Temp]) -> list[Temp]:
        if right[0] is CONSTANT and self.builder.scalar_unit:
            return left
        if left[0] is CONSTANT and self.builder.scalar_unit:
            return right
        return self.builder.linear(source, sum_key(left[0], right[0]), left + right, max(len(left), len(right)))

    def reach(self, space: Space) -> int:
        traits = self.builder.traits
        return traits.local_reach if space is Space.LOCAL or space is Space.PRIVATE else traits.global_reach
