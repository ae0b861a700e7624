"""Addresses as base + sum(scale * atom) + constant, in bytes.

The sum is exact modulo 2**32, which is enough for LDS and private memory, and so it needs no wrap flags. Two addresses
with one base and equal terms are a constant distance apart wherever both are defined.
"""

from __future__ import annotations

from enum import IntEnum
from typing import Final, final

from kernelfit_service.ir.address_bits import Bits, bounded, combine, either, exactly, resize, signed
from kernelfit_service.ir.address_inductions import Induction
from kernelfit_service.ir.address_ranges import Ranges, evaluation_order
from kernelfit_service.ir.model import NO_VALUE, Instruction, Kernel, Loop, Value, ValueKind, Variable
from kernelfit_service.ir.operations import DISJOINT, Op
from kernelfit_service.ir.types import TypeKind

WIDTH: Final = 32
ALL_BITS: Final = (1 << WIDTH) - 1
# A longer sum becomes one atom, which keeps the analysis linear.
_MOST_TERMS: Final = 12
_ARITHMETIC: Final = frozenset((Op.ADD, Op.SUB, Op.MUL, Op.SHL, Op.AND, Op.OR, Op.XOR))
_CASTS: Final = frozenset((Op.ZEXT, Op.SEXT, Op.TRUNC, Op.BITCAST))

# Pairs of an index into `Addresses.atoms` and its scale, in order of index.
Terms = tuple[tuple[int, int], ...]


class AtomKind(IntEnum):
    VALUE = 0  # `value & mask`, where a narrow value is sign-extended first
    ITERATION = 1  # of `loop`, counted from 0
    PROGRESS = 2  # how far the induction variable `value` of `loop` is from its start
    OFFSET = 3  # of the pointer `value`, a phi or select, from the base that all its choices share


@final
class Atom:
    """A 32-bit quantity that the analysis does not take apart."""

    def __init__(self, kind: AtomKind, value: int, bits: Bits, uniform: bool) -> None:
        self.kind = kind
        self.value = value
        self.mask = ALL_BITS
        # A value that equals the atom, mask and all, if there is one.
        self.holder = NO_VALUE
        self.loop: Loop | None = None
        self.bits = bits
        # The same in all active lanes where it is defined. See `Addresses.is_uniform`.
        self.uniform = uniform


@final
class Address:
    """A pointer, or an integer if it has no base. Never modified once made."""

    def __init__(self, base: int, terms: Terms, constant: int) -> None:
        # The pointer it derives from: one value for each variable, an argument, or a pointer of unknown origin.
        self.base = base
        self.terms = terms
        self.constant = signed(constant, WIDTH)

    def plus(self, other: Address, scale: int = 1) -> Address:
        terms = self.terms
        if other.terms:
            scales = dict(terms)
            for atom, factor in other.terms:
                scales[atom] = signed(scales.get(atom, 0) + factor * scale, WIDTH)
            terms = tuple(sorted([term for term in scales.items() if term[1]]))
        return Address(self.base, terms, self.constant + other.constant * scale)

    def moved(self, distance: int) -> Address:
        return Address(self.base, self.terms, self.constant + distance)

    def __repr__(self) -> str:
        return f"Address({self.base}, {self.terms}, {self.constant})"


_ZERO: Final = Address(NO_VALUE, (), 0)


def lanes_agree(loop: Loop | None, block: int) -> bool:
    """Whether the lanes that run the block together were last in the same iteration of the loop."""
    while loop is not None and not loop.contains(block):
        if loop.divergent:
            return False
        loop = loop.parent
    return True


@final
class Addresses:
    """The address analysis of one body. It works on demand, so making one costs nothing."""

    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel
        self.ranges = Ranges(kernel)
        self.atoms: list[Atom] = []
        self._addresses: dict[int, Address] = {}
        self._atom_indices: dict[tuple[int, int, int], int] = {}
        self._bases: dict[str, int] = {}
        self._work_item_ids: dict[int, int] = {}

    def of(self, value: int) -> Address:
        """The sum for a pointer or an integer."""
        found = self._addresses.get(value)
        if found is not None:
            return found
        for needed in evaluation_order(value, self._inputs, self._addresses):
            self._addresses[needed] = self._evaluate(self.kernel.values[needed])
        return self._addresses[value]

    def variable(self, address: Address) -> Variable | None:
        """The variable that it points into. Offsets count from the variable's start."""
        base = None if address.base == NO_VALUE else self.kernel.values[address.base]
        # A constant that is computed from a variable's address may point anywhere.
        return None if base is None or base.kind is ValueKind.CONSTANT else base.variable

    def stride(self, terms: Terms) -> int:
        """The largest power of two known to divide the terms' sum; 2**32 if there are none."""
        stride = 1 << WIDTH
        for atom, scale in terms:
            stride = min(stride, (scale & -scale) * self.atoms[atom].bits.alignment)
        return stride

    def offset_bits(self, address: Address) -> Bits:
        """Known bits and range of the distance from the base. An unbounded range spans all 32-bit numbers."""
        bits = exactly(address.constant, WIDTH)
        for atom, scale in address.terms:
            bits = combine(Op.ADD, bits, combine(Op.MUL, self.atoms[atom].bits, exactly(scale, WIDTH)))
        return bits

    def is_uniform(self, atom_index: int, block: int) -> bool:
        """Whether all lanes that run the block together agree on the atom."""
        atom = self.atoms[atom_index]
        return atom.uniform and lanes_agree(atom.loop, block)

    def _inputs(self, value_id: int) -> list[int]:
        value = self.kernel.values[value_id]
        instruction = value.instruction
        if instruction is None:
            return []
        op = instruction.op
        if value.type.kind is TypeKind.POINTER:
            if op is Op.ADDRESS or op is Op.BITCAST or (op is Op.POINTER_CAST and instruction.name == "addrspacecast"):
                return instruction.operands
            if op is Op.SELECT:
                return instruction.operands[1:]
            return self.ranges.phi_inputs(instruction) if op is Op.PHI else []
        if not self._is_wide(value_id):
            return []
        if op in _ARITHMETIC or (op in _CASTS and self._is_wide(instruction.operands[0])):
            return instruction.operands
        return self.ranges.phi_inputs(instruction) if op is Op.PHI and self.ranges.induction(instruction) else []

    def _is_wide(self, value: int) -> bool:
        type = self.kernel.values[value].type
        return type.kind is TypeKind.INTEGER and type.bits >= WIDTH

    def _evaluate(self, value: Value) -> Address:
        inputs = [self._addresses[operand] for operand in self._inputs(value.id)]
        instruction = value.instruction
        found = self._combine(instruction, inputs) if inputs and instruction is not None else None
        if value.type.kind is TypeKind.POINTER:
            if found is None:
                return self._root(value)
            return found if len(found.terms) <= _MOST_TERMS else self._somewhere_in(found.base, value.id, [found])
        if value.integer is not None:
            return _ZERO.moved(value.integer)
        if found is None or len(found.terms) > _MOST_TERMS:
            found = self._masked(value.id, ALL_BITS)
        if len(found.terms) == 1 and found.terms[0][1] == 1 and not found.constant:
            self.atoms[found.terms[0][0]].holder = value.id
        return found

    def _root(self, pointer: Value) -> Address:
        if pointer.variable is None or pointer.kind is ValueKind.CONSTANT:
            return Address(pointer.id, (), 0)
        return Address(self._bases.setdefault(pointer.variable.symbol, pointer.id), (), pointer.offset)

    def _combine(self, instruction: Instruction, inputs: list[Address]) -> Address | None:
        op, first = instruction.op, inputs[0]
        if op is Op.ADDRESS:
            for position, scale in enumerate(instruction.immediates):
                first = first.plus(inputs[position + 1], scale)
            return first.moved(instruction.offset)
        if op is Op.PHI or op is Op.SELECT:
            induction = self.ranges.induction(instruction) if op is Op.PHI else None
            if induction is not None:
                return self._iterated(instruction.result, induction, first)
            if op is Op.PHI and self._rejoins(instruction, inputs):
                return first
            shared = all(choice.base == first.base for choice in inputs)
            return self._somewhere_in(first.base, instruction.result, inputs) if shared else None
        return first if len(inputs) == 1 else self._arithmetic(instruction, first, inputs[1])

    def _rejoins(self, phi: Instruction, inputs: list[Address]) -> bool:
        """Whether the arms of a branch all bring one address."""
        blocks, first = self.kernel.blocks, inputs[0]
        arms = [arm for arm in phi.blocks if arm < phi.block and blocks[arm].loop is blocks[phi.block].loop]
        alike = all(each.base == first.base and each.terms == first.terms for each in inputs)
        return alike and len(arms) == len(inputs) == len(phi.blocks) and len({each.constant for each in inputs}) == 1

    def _arithmetic(self, instruction: Instruction, left: Address, right: Address) -> Address | None:
        op = instruction.op
        if op is Op.ADD or (op is Op.OR and instruction.flags & DISJOINT):
            return left.plus(right)
        if op is Op.SUB:
            return left.plus(right, -1)
        if op is Op.MUL and not left.terms:
            return _ZERO.plus(right, left.constant)
        if op is Op.MUL:
            return None if right.terms else _ZERO.plus(left, right.constant)
        if op is Op.SHL:
            return None if right.terms or not 0 <= right.constant < WIDTH else _ZERO.plus(left, 1 << right.constant)
        source = instruction.operands[0]
        bits = self.ranges.of(source)
        if right.terms:
            disjoint = op is not Op.AND and not bits.possible & self.ranges.of(instruction.operands[1]).possible
            return left.plus(right) if disjoint else None
        mask = right.constant & ALL_BITS
        if op is Op.AND:
            return self._keep_bits(source, mask)
        if op is Op.OR:
            return self._keep_bits(source, ALL_BITS & ~mask).moved(mask)
        return None if mask & ~(bits.zeros | bits.ones) else left.moved((mask & bits.zeros) - (mask & bits.ones))

    def _keep_bits(self, value: int, mask: int) -> Address:
        """`value & mask`, spelled so that `t & ~1` and `t | 1` have the same terms."""
        source, bits = self._addresses[value], self.ranges.of(value)
        if not ALL_BITS & ~mask & ~(bits.zeros | bits.ones):
            return source.moved(-(bits.ones & ~mask))
        if len(source.terms) == 1 and not source.constant:
            atom, scale = self.atoms[source.terms[0][0]], source.terms[0][1]
            if atom.kind is AtomKind.VALUE and scale > 0 and not scale & (scale - 1):
                return _ZERO.plus(self._masked(atom.value, atom.mask & mask // scale), scale)
        return self._masked(value, mask)

    def _masked(self, value_id: int, mask: int) -> Address:
        value = self.kernel.values[value_id]
        instruction = value.instruction
        if instruction is not None and instruction.op is Op.WORK_ITEM_ID and instruction.offset >= 0:
            value_id = self._work_item_ids.setdefault(instruction.offset, value_id)
        bits = resize(Op.SEXT, self.ranges.of(value_id), WIDTH)
        if bits.possible & ~mask:
            mask &= bits.possible
            bits = combine(Op.AND, bits, exactly(mask, WIDTH))
        else:
            mask = ALL_BITS
        if bits.low == bits.high:
            return _ZERO.moved(bits.low)
        atom = Atom(AtomKind.VALUE, value_id, bits, value.uniform)
        atom.mask = mask
        atom.loop = None if instruction is None else self.kernel.blocks[instruction.block].loop
        return self._term(atom, value_id)

    def _iterated(self, phi: int, induction: Induction, start: Address) -> Address:
        loop = induction.loop
        last = ALL_BITS if loop.trip_count is None else loop.trip_count - 1
        count = bounded(WIDTH, 0, last)
        if not induction.strides:
            atom = Atom(AtomKind.ITERATION, NO_VALUE, count, True)
            atom.loop = loop
            return start.plus(self._term(atom, loop.header), induction.step)
        uniform = all(
            self.is_uniform(index, loop.header)
            for stride, _ in induction.strides
            for index, _ in self._addresses[stride].terms
        )
        atom = Atom(AtomKind.PROGRESS, phi, combine(Op.MUL, count, self.ranges.step_bits(induction, WIDTH)), uniform)
        atom.loop = loop
        return start.plus(self._term(atom, phi))

    def _somewhere_in(self, base: int, pointer: int, choices: list[Address]) -> Address:
        offsets = [self.offset_bits(choice) for choice in choices]
        bits = offsets[0]
        for other in offsets:
            bits = either(bits, other)
        value = self.kernel.values[pointer]
        atom = Atom(AtomKind.OFFSET, pointer, bits, value.uniform)
        atom.loop = None if value.instruction is None else self.kernel.blocks[value.instruction.block].loop
        return Address(base, self._term(atom, pointer).terms, 0)

    def _term(self, atom: Atom, identity: int) -> Address:
        index = self._atom_indices.setdefault((atom.kind.value, identity, atom.mask), len(self.atoms))
        if index == len(self.atoms):
            self.atoms.append(atom)
        return Address(NO_VALUE, ((index, 1),), 0)
