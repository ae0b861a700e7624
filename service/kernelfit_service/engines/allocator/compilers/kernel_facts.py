"""What LLVM finds out about a kernel before it schedules, which is the same on every chip."""

from typing import Final, final

from kernelfit_service.ir.model import Block, Instruction, Kernel
from kernelfit_service.ir.operations import Op
from kernelfit_service.ir.types import Space

# An indirect access, or one far from the last, counts as this many instructions.
_SCATTERED_WEIGHT: Final = 1000
_LARGE_STRIDE: Final = 64
# How many instructions back an address is followed in search of a load.
_MOST_STEPS: Final = 32


@final
class KernelFacts:
    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel
        self._intrinsics: set[str] | None = None
        self._memory_bound: bool | None = None

    def uses(self, *prefixes: str) -> bool:
        """Whether it, or a function that it calls, has an intrinsic whose name begins with one of these."""
        if self._intrinsics is None:
            functions = self.kernel.call_tree()
            self._intrinsics = {
                each.name for body in functions for each in body.instructions if each.op is Op.INTRINSIC
            }
        return any(name.startswith(prefixes) for name in self._intrinsics)

    def is_memory_bound(self) -> bool:
        if self._memory_bound is None:
            self._memory_bound = _is_memory_bound(self.kernel)
        return self._memory_bound


def _is_memory_bound(kernel: Kernel) -> bool:
    """Over half of its cost is memory (AMDGPUPerfHintAnalysis.cpp)."""
    cost = memory = 0
    for block in kernel.blocks:
        if _loads_densely(kernel, block):
            return True
        last_base, last_offset = -1, 0
        for source in block.instructions:
            if source.op is not Op.LOAD and source.op is not Op.STORE and source.op is not Op.ATOMIC:
                cost += source.op is not Op.ADDRESS or bool(source.immediates)
                continue
            dwords = (source.size + 3) // 4
            cost += dwords
            memory += dwords
            if _is_global(source) and _is_indirect(kernel, source):
                memory += dwords * _SCATTERED_WEIGHT
            if source.space is not Space.LOCAL:
                base, offset = _base_and_offset(kernel, source.operands[0])
                if base == last_base and abs(offset - last_offset) > _LARGE_STRIDE:
                    memory += dwords * _SCATTERED_WEIGHT
                last_base, last_offset = base, offset
        if 2 * memory > len(kernel.instructions):
            return True
    return 2 * memory > cost


def _is_global(source: Instruction) -> bool:
    return source.space is Space.GLOBAL or source.space is Space.GENERIC


def _loads_densely(kernel: Kernel, block: Block) -> bool:
    dwords = 0
    for source in block.instructions:
        if source.op is Op.LOAD and _is_global(source):
            dwords += (source.size + 3) // 4
    if 2 * dwords <= len(block.instructions):
        return False
    read = {operand for source in block.instructions for operand in source.operands}
    used = [each for each in block.instructions if each.op is Op.LOAD and _is_global(each) and each.result in read]
    return 2 * sum([(source.size + 3) // 4 for source in used]) > len(block.instructions)


def _is_indirect(kernel: Kernel, access: Instruction) -> bool:
    pending = [access.operands[0]]
    for value in pending:
        maker = kernel.values[value].instruction
        if maker is None or len(pending) > _MOST_STEPS:
            continue
        if maker.op is Op.LOAD:
            if _is_global(maker):
                return True
        elif maker.op is not Op.PHI and maker.op is not Op.INTRINSIC and maker.op is not Op.CALL:
            pending.extend([operand for operand in maker.operands if operand not in pending])
    return False


def _base_and_offset(kernel: Kernel, pointer: int) -> tuple[int, int]:
    maker = kernel.values[pointer].instruction
    if maker is not None and maker.op is Op.ADDRESS and not maker.immediates:
        return maker.operands[0], maker.offset
    return pointer, 0
