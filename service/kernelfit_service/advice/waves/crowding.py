"""Which values wait in vector registers, and where they are read: what every pressure rewrite starts from."""

from dataclasses import dataclass
from typing import Final

from kernelfit_service.advice.editor import Editor
from kernelfit_service.ir.liveness import compute_liveness, storable_values
from kernelfit_service.ir.model import Block, Instruction, Kernel, Value
from kernelfit_service.ir.operations import CONVERGENT, Op
from kernelfit_service.ir.types import TypeKind

_FLOAT_OPS: Final = frozenset((Op.FADD, Op.FSUB, Op.FMUL, Op.FDIV, Op.FREM, Op.CONVERT))
_WIDER_MODES: Final = frozenset(f"amdgcn.{mode}" for mode in ("wqm", "softwqm", "wwm", "strict.wqm", "strict.wwm"))


@dataclass(frozen=True)
class Reads:
    """The reads of one value in one block. A phi reads at the end of the predecessor."""

    value: Value
    block: Block
    users: list[Instruction]

    @property
    def first(self) -> Instruction:
        return next((user for user in self.users if user.op is not Op.PHI), self.block.instructions[-1])

    def redirect(self, editor: Editor, name: str) -> None:
        for user in self.users:
            if user.op is Op.PHI:
                editor.replace_incoming(user, self.block, self.value.text, name)
            else:
                editor.replace_operand(user, self.value.text, name)


class Crowding:
    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel
        self.in_vector_registers = _in_vector_registers(kernel)
        self._users = kernel.users()
        # Such a block may read a lane that is off there, which holds the original value but no copy of it.
        self._reads_other_lanes = [
            block.divergent and any(each.flags & CONVERGENT and each.results for each in block.instructions)
            for block in kernel.blocks
        ]
        liveness = compute_liveness(kernel.blocks, self.in_vector_registers)
        # The values in vector registers that outlive a block. Within a block, the back end's scheduler decides.
        self.long_lived = [kernel.values[value] for value in sorted(set().union(*liveness.live_out))]

    def reads(self, value: Value) -> list[Reads]:
        """Those that a copy of the value can serve."""
        users: dict[int, list[Instruction]] = {}
        for user in dict.fromkeys(self._users[value.id]):
            if user.op is Op.PHI:
                for operand, block in zip(user.operands, user.blocks, strict=True):
                    if operand == value.id:
                        users.setdefault(block, []).append(user)
            elif user.op is not Op.HINT:
                users.setdefault(user.block, []).append(user)
        return [
            Reads(value, self.kernel.blocks[block], found)
            for block, found in users.items()
            if not self._reads_other_lanes[block]
        ]


def runs_idle_lanes(kernel: Kernel) -> bool:
    """Helper lanes and whole-wave code compute where the IR's control flow says that nothing runs."""
    return kernel.stage not in ("kernel", "cs") or any(each.name in _WIDER_MODES for each in kernel.instructions)


def can_hide(value: Value) -> bool:
    """Pointers are left in the open, since alias analysis and address folding need to see where they come from."""
    return value.type.kind in (TypeKind.INTEGER, TypeKind.FLOAT) and value.type.bits in (32, 64)


def hidden_copy(name: str, value: Value) -> str:
    """An empty asm statement. The back end can neither hoist it nor see through it, so it cannot undo a rewrite."""
    call = f'call {value.type.text} asm sideeffect "", "=v,0"({value.type.text} {value.text})'
    return f"{name} = {call} nounwind memory(inaccessiblemem: readwrite)"


def _in_vector_registers(kernel: Kernel) -> list[bool]:
    """Divergent values, and uniform ones that come out of the vector unit, as floating point does."""
    storable = storable_values(kernel)
    vector = [storable[value.id] and not value.uniform and value.type.scalar.bits > 1 for value in kernel.values]
    for instruction in kernel.instructions:
        for result in instruction.results:
            scalar = kernel.values[result].type.scalar
            if scalar.bits > 1 and instruction.name != "amdgcn.readfirstlane":
                is_math = instruction.op is Op.INTRINSIC and scalar.kind is TypeKind.FLOAT
                inherits = any(vector[operand] for operand in instruction.operands)
                vector[result] |= is_math or inherits or instruction.op in _FLOAT_OPS
    return vector
