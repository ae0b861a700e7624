"""The values of machine code. Every body numbers the registers alike, and shares this one list."""

from typing import Final

from kernelfit_service.ir.model import Value, ValueKind
from kernelfit_service.ir.types import Type, TypeKind

FIRST_VECTOR: Final = 0
FIRST_ACCUMULATION: Final = 256
FIRST_SCALAR: Final = 512
# VCC, EXEC, M0 and the like are never allocated to values, so they are left out.
REGISTER_COUNT: Final = FIRST_SCALAR + 106


def _register(id: int, type: Type) -> Value:
    if id >= FIRST_SCALAR:
        return Value(id, ValueKind.SCALAR_REGISTER, type, f"s{id - FIRST_SCALAR}")
    if id >= FIRST_ACCUMULATION:
        value = Value(id, ValueKind.ACCUMULATION_REGISTER, type, f"a{id - FIRST_ACCUMULATION}")
    else:
        value = Value(id, ValueKind.VECTOR_REGISTER, type, f"v{id}")
    value.uniform = False
    return value


_DWORD: Final = Type(TypeKind.INTEGER, "b32", 32, 4, 4)
REGISTERS: Final = [_register(id, _DWORD) for id in range(REGISTER_COUNT)]
