"""Spill code in machine code, and what the scratch is for."""

from typing import Final, final

from kernelfit.v1 import common_pb2
from kernelfit.v1 import pressure_pb2 as pb
from kernelfit_service.engines.pressure.points import code_point
from kernelfit_service.ir.model import Instruction, Kernel, Loop
from kernelfit_service.ir.operations import RELOAD, SPILL, VOLATILE, Op
from kernelfit_service.ir.registers import FIRST_SCALAR
from kernelfit_service.ir.types import Space

MAX_LOOPS: Final = 8
_STORE: Final = 0
_RELOAD: Final = 1
_LANE_MOVE: Final = 2


@final
class Spills:
    """The spill code of a kernel's own body."""

    def __init__(self, kernel: Kernel, resources: common_pb2.Resources) -> None:
        self.kernel = kernel
        private = [instruction for instruction in kernel.instructions if instruction.space is Space.PRIVATE]
        found = _spill_accesses(private, resources.vector_spills if resources.HasField("vector_spills") else None)
        # Spills that are counted but make no access have gone to AGPRs.
        has_accumulators = bool(resources.accumulation_registers or resources.combined_vector_registers)
        self.identified = found is not None and bool(found or not resources.vector_spills or has_accumulators)
        self.accesses = found or []
        no_scalar_spills = resources.HasField("scalar_spills") and not resources.scalar_spills
        self.lane_moves = [] if no_scalar_spills else _lane_moves(kernel)

    def summary(self) -> pb.SpillCode | None:
        if not self.accesses and not self.lane_moves:
            return None
        kinds = [(access, _STORE if access.op is Op.STORE else _RELOAD) for access in self.accesses]
        kinds += [(move, _LANE_MOVE) for move in self.lane_moves]
        total, looped = [0, 0, 0], [0, 0, 0]
        by_loop: dict[Loop, list[int]] = {}
        for instruction, kind in kinds:
            total[kind] += 1
            loop = self.kernel.blocks[instruction.block].loop
            if loop is not None:
                looped[kind] += 1
                by_loop.setdefault(loop, [0, 0, 0])[kind] += 1
        code = pb.SpillCode(lane_moves=total[_LANE_MOVE], lane_moves_in_loops=looped[_LANE_MOVE])
        if self.identified:
            code.stores, code.stores_in_loops = total[_STORE], looped[_STORE]
            code.reloads, code.reloads_in_loops = total[_RELOAD], looped[_RELOAD]
        for loop in sorted(by_loop, key=lambda loop: (-loop.depth, -sum(by_loop[loop]), loop.header))[:MAX_LOOPS]:
            header = self.kernel.blocks[loop.header]
            first = next((i for i in header.instructions if i.location is not None), header.instructions[0])
            entry = code.loops.add(header=code_point(first, header), lane_moves=by_loop[loop][_LANE_MOVE])
            if self.identified:
                entry.stores, entry.reloads = by_loop[loop][_STORE], by_loop[loop][_RELOAD]
        return code

    def scratch_causes(self, scratch_bytes: int) -> pb.ScratchCauses:
        kernel = self.kernel
        calls = kernel.makes_calls()
        frame = scratch_bytes if not calls else kernel.frame_bytes
        if frame is None or not 0 <= frame <= scratch_bytes:
            return pb.ScratchCauses(unattributed_bytes=scratch_bytes)
        causes = pb.ScratchCauses(call_stack_bytes=scratch_bytes - frame)
        stores = [access for access in self.accesses if access.op is Op.STORE]
        if not self.identified or not all(store.immediates for store in stores):
            causes.unattributed_bytes = frame
            return causes
        slots = {dword for store in stores for dword in _dwords(store)}
        only_spills = bool(stores) and not calls and len(self.accesses) == _private_accesses(kernel)
        causes.spill_bytes = frame if only_spills else min(4 * len(slots), frame)
        causes.array_bytes = frame - causes.spill_bytes
        return causes


def _spill_accesses(accesses: list[Instruction], spilled: int | None) -> list[Instruction] | None:
    """None if they cannot be told from other accesses.

    LLVM's comments mark them, though not inside clauses before release 22, and a disassembly has none. But it puts
    spill slots above the variables and counts the dwords stored, so they are the top ones whose stores add up to that.
    """
    marked = [access for access in accesses if access.flags & (SPILL | RELOAD)]
    volatile = {access.offset for access in accesses if access.immediates and access.flags & VOLATILE}
    fixed = [access for access in accesses if access.immediates and access.offset not in volatile]
    stores = sorted([(access.offset, access.size) for access in fixed if access.op is Op.STORE], reverse=True)
    floors = [access.offset for access in marked if access.immediates]
    stored = 0
    for index, (offset, size) in enumerate(stores):
        stored += size // 4
        if spilled and stored == spilled and (index + 1 == len(stores) or stores[index + 1][0] != offset):
            floors.append(offset)
    if not floors:
        return marked if marked or spilled == 0 or not stores else None
    floor = min(floors)
    return marked + [access for access in fixed if access.offset >= floor and not access.flags & (SPILL | RELOAD)]


def _private_accesses(kernel: Kernel) -> int:
    """Forming a flat address of the scratch counts too: that is a variable whose address was taken."""
    return sum(i.space is Space.PRIVATE or "src_private_base" in i.text for i in kernel.instructions)


def _dwords(access: Instruction) -> range:
    return range(access.offset // 4, (access.offset + access.size + 3) // 4)


def _lane_moves(kernel: Kernel) -> list[Instruction]:
    """Writes of an SGPR to a fixed lane of a VGPR, and the reads of those same lanes."""
    writes: list[Instruction] = []
    reads: list[Instruction] = []
    for instruction in kernel.instructions:
        if "lane_b32" in instruction.name and len(instruction.immediates) == 1 and instruction.operands:
            if instruction.name.startswith("v_writelane") and instruction.results:
                writes.append(instruction)
            elif instruction.name.startswith("v_readlane") and instruction.operands[0] < FIRST_SCALAR:
                reads.append(instruction)
    lanes = {(write.results[0], write.immediates[0]) for write in writes}
    return writes + [read for read in reads if (read.operands[0], read.immediates[0]) in lanes]
