"""Turns an LDS address's arithmetic into Evergreen's ALU operations, with 24-bit multiplies where they are exact."""

from typing import Final, final

from kernelfit_service.engines.lds.accesses import Access
from kernelfit_service.engines.lds.bundles import Operation
from kernelfit_service.engines.lds.from_ir import display_name
from kernelfit_service.engines.lds.multiplies import fits_24
from kernelfit_service.ir.address import Addresses
from kernelfit_service.ir.address_bits import combine
from kernelfit_service.ir.model import NO_VALUE, Instruction
from kernelfit_service.ir.operations import DISJOINT, IN_BOUNDS, Op

_OPCODES: Final = {
    Op.ADD: "ADD_INT",
    Op.SUB: "SUB_INT",
    Op.MUL: "MULLO_INT",
    Op.SHL: "LSHL_INT",
    Op.LSHR: "LSHR_INT",
    Op.ASHR: "ASHR_INT",
    Op.AND: "AND_INT",
    Op.OR: "OR_INT",
    Op.XOR: "XOR_INT",
}
# Arithmetic further than this from the access is taken to be done already.
_DEPTH: Final = 6


@final
class AddressCode:
    """The operations of one run of accesses. What earlier blocks or instructions up to `after` compute is ready."""

    def __init__(self, addresses: Addresses, block: int, after: int) -> None:
        self.addresses = addresses
        self.values = addresses.kernel.values
        self.block = block
        self.after = after
        self._lowered: dict[int, Operation] = {}

    def address(self, access: Access, displacement: int = 0) -> Operation:
        """The address of the byte that is `displacement` into the access."""
        stream = access.stream
        terms = stream.origin.terms
        if stream.is_static and len(terms) <= 1:
            # A static array's address is a literal, so any constant folds into it.
            start = _ready(f"{stream.array}{access.offset + displacement:+}".removesuffix("+0"))
            if not terms:
                return start
            atom, scale = self.addresses.atoms[terms[0][0]], terms[0][1]
            if atom.holder != NO_VALUE and fits_24(atom.bits, False) and 0 < scale < 1 << 24:
                return Operation("MULADD_UINT24", [self._lower(atom.holder, 1), _ready(str(scale)), start])
        return _plus(self._lower(access.instruction.operands[0], 0), displacement)

    def _lower(self, value: int, depth: int) -> Operation:
        if value not in self._lowered:
            instruction = self._pending(value) if depth < _DEPTH else None
            operation = None if instruction is None else self._select(instruction, depth + 1)
            self._lowered[value] = operation or _ready(display_name(self.values[value]))
        return self._lowered[value]

    def _pending(self, value: int) -> Instruction | None:
        instruction = self.values[value].instruction
        pending = instruction is not None and instruction.block == self.block and instruction.index > self.after
        return instruction if pending else None

    def _select(self, instruction: Instruction, depth: int) -> Operation | None:
        op, operands = instruction.op, instruction.operands
        if op is Op.ADDRESS:
            merged = self._merge_indices(instruction, depth)
            if merged is not None:
                return merged
            total = self._lower(operands[0], depth)
            for position, scale in enumerate(instruction.immediates):
                total = self._index(total, operands[position + 1], scale, instruction, depth)
            return _plus(total, instruction.offset)
        if op is Op.ADD or instruction.flags & DISJOINT:
            for side in (0, 1):
                product = self._pending(operands[side])
                if product is not None and self._is_narrow_product(product):
                    inputs = [*product.operands, operands[1 - side]]
                    return Operation("MULADD_UINT24", [self._lower(value, depth) for value in inputs])
        opcode = "MUL_UINT24" if self._is_narrow_product(instruction) else _OPCODES.get(op)
        return None if opcode is None else Operation(opcode, [self._lower(value, depth) for value in operands])

    def _merge_indices(self, address: Instruction, depth: int) -> Operation | None:
        """LLVM splits `p[a * b + c]` into `(p + a * b)[c]`. Joined again, it is two multiply-adds."""
        inner = self._pending(address.operands[0])
        if inner is None or inner.op is not Op.ADDRESS or inner.offset or len(inner.immediates) != 1:
            return None
        product = self._pending(inner.operands[1])
        if product is None or not self._is_narrow_product(product) or inner.immediates != address.immediates:
            return None
        ranges, scale = self.addresses.ranges, address.immediates[0]
        if scale <= 0 or not fits_24(combine(Op.ADD, ranges.of(product.result), ranges.of(address.operands[1])), False):
            return None
        index = [self._lower(value, depth) for value in (*product.operands, address.operands[1])]
        inputs = [Operation("MULADD_UINT24", index), _ready(str(scale)), self._lower(inner.operands[0], depth)]
        return _plus(Operation("MULADD_UINT24", inputs), address.offset)

    def _is_narrow_product(self, instruction: Instruction) -> bool:
        ranges = self.addresses.ranges
        return instruction.op is Op.MUL and all(fits_24(ranges.of(value), False) for value in instruction.operands)

    def _index(self, pointer: Operation, index: int, scale: int, address: Instruction, depth: int) -> Operation:
        lowered, bits = self._lower(index, depth), self.addresses.ranges.of(index)
        if scale == 1:
            return Operation("ADD_INT", [pointer, lowered])
        # An index that stays inside LDS is small, unless it is negative.
        if scale > 0 and (fits_24(bits, False) or (bits.low >= 0 and address.flags & IN_BOUNDS)):
            return Operation("MULADD_UINT24", [lowered, _ready(str(scale)), pointer])
        if scale & (scale - 1):
            return Operation("ADD_INT", [pointer, Operation("MULLO_INT", [lowered, _ready(str(scale))])])
        return Operation("ADD_INT", [pointer, Operation("LSHL_INT", [lowered, _ready(str(scale.bit_length() - 1))])])


def _ready(name: str) -> Operation:
    return Operation(name, [])


def _plus(operation: Operation, constant: int) -> Operation:
    return Operation("ADD_INT", [operation, _ready(str(constant))]) if constant else operation
