"""32-bit multiplies in LDS addresses that could be 24-bit ones, which run at four times the rate on GCN.

A small address does not by itself imply small operands: a product may wrap, or cancel against another term.
"""

from typing import Final, final

from kernelfit.v1 import common_pb2
from kernelfit_service.engines.lds.accesses import Access
from kernelfit_service.engines.lds.rules import Rules
from kernelfit_service.ir.address import ALL_BITS, Addresses, AtomKind
from kernelfit_service.ir.address_bits import Bits
from kernelfit_service.ir.model import Instruction, Kernel
from kernelfit_service.ir.operations import IN_BOUNDS, NO_SIGNED_WRAP, Op
from kernelfit_service.ir.types import Space

_LIMIT: Final = 1 << 24


@final
class Multiply:
    def __init__(self, body: Kernel, instruction: Instruction, signed: bool, proved: bool, rules: Rules) -> None:
        self.body = body
        self.instruction = instruction
        self.signed = signed
        # Otherwise only the author can know that the operands fit.
        self.proved = proved
        if rules.vliw_slots:
            self.mnemonic = "MUL_INT24" if signed else "MUL_UINT24"
        else:
            self.mnemonic = "v_mul_i32_i24" if signed else "v_mul_u32_u24"

    def change(self, language: common_pb2.Language.ValueType) -> str:
        if language == common_pb2.LANGUAGE_HIP:
            way = f"use `{'__mul24' if self.signed else '__umul24'}`"
        elif language == common_pb2.LANGUAGE_OPENCL:
            way = f"use `mul24` or `mad24` on `{'int' if self.signed else 'uint'}` operands"
        else:
            way = f"{'sign-extend both from' if self.signed else 'mask both to'} 24 bits"
        if self.proved:
            return f"Both operands fit 24 bits, so {way}."
        return f"If both operands fit 24 bits{'' if self.signed else ' and neither is negative'}, {way}."


def fits_24(bits: Bits, signed: bool) -> bool:
    least = -_LIMIT // 2 if signed else 0
    return least <= bits.low and bits.high < least + _LIMIT


def find_multiplies(accesses: list[Access], addresses: Addresses, rules: Rules) -> list[Multiply]:
    values = addresses.kernel.values
    products: dict[int, Instruction] = {}
    for stream in {access.stream.index: access.stream for access in accesses}.values():
        for index, _ in stream.origin.terms:
            atom = addresses.atoms[index]
            instruction = values[atom.value].instruction if atom.kind is AtomKind.VALUE else None
            # GCN multiplies uniform values in the scalar unit, at full rate.
            vector = rules.vliw_slots > 0 or not atom.uniform
            if instruction is not None and instruction.op is Op.MUL and atom.mask == ALL_BITS and vector:
                products[atom.value] = instruction
    users = addresses.kernel.users() if products else []
    found: list[Multiply] = []
    for product in products.values():
        left, right = addresses.ranges.of(product.operands[0]), addresses.ranges.of(product.operands[1])
        already_narrow = not rules.vliw_slots and (_is_visibly_narrow(left) and _is_visibly_narrow(right))
        if left.width == 32 and not already_narrow:
            signed, proved = _narrowing(left, right, _stays_in_lds(product, users, addresses), rules)
            found.append(Multiply(addresses.kernel, product, signed, proved, rules))
    return found


def _is_visibly_narrow(bits: Bits) -> bool:
    return fits_24(bits, False) or fits_24(bits, True)


def _narrowing(left: Bits, right: Bits, is_small: bool, rules: Rules) -> tuple[bool, bool]:
    """Whether the 24-bit multiply is signed, and whether it is proved to give the same product."""
    if (fits_24(left, False) and fits_24(right, False)) or (is_small and left.low >= 0 and right.low >= 0):
        return False, True
    signed = rules.has_signed_multiply_24
    return signed, signed and (is_small or (fits_24(left, True) and fits_24(right, True)))


def _stays_in_lds(product: Instruction, users: list[list[Instruction]], addresses: Addresses) -> bool:
    """Whether it does not wrap and serves only as an in-bounds index. Then an operand is 0, or both are small."""
    return bool(product.flags & NO_SIGNED_WRAP) and all(
        user.op is Op.ADDRESS
        and user.flags & IN_BOUNDS
        and addresses.kernel.values[user.result].type.space is Space.LOCAL
        for user in users[product.result]
    )
