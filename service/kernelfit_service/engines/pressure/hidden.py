"""AGPRs that only park values. LLVM moves VGPRs there before it spills to scratch, and counts no spill for it."""

from dataclasses import replace

from kernelfit.v1 import pressure_pb2 as pb
from kernelfit_service.engines.occupancy import workgroups_per_unit
from kernelfit_service.engines.subject import Subject
from kernelfit_service.ir.model import Instruction, Kernel
from kernelfit_service.ir.operations import Op
from kernelfit_service.ir.registers import FIRST_ACCUMULATION, FIRST_SCALAR


def hidden_spills(subject: Subject, kernel: Kernel) -> pb.HiddenSpills | None:
    computed: set[int] = set()
    moves: list[Instruction] = []
    highest_vector = -1
    for body in kernel.call_tree():
        for instruction in body.instructions:
            if "mfma" in instruction.name:
                computed.update(_accumulators(instruction))
            elif body is kernel and instruction.op is not Op.HINT and _accumulators(instruction):
                moves.append(instruction)
            for register in instruction.results:
                if highest_vector < register < FIRST_ACCUMULATION:
                    highest_vector = register
    parked = {register for move in moves for register in _accumulators(move)} - computed
    if not parked:
        return None
    moves = [move for move in moves if not parked.isdisjoint(_accumulators(move))]
    # A binary records only the sum of VGPRs and AGPRs, but its code shows each.
    is_split = subject.usage.accumulation_registers > 0
    without = replace(
        subject.usage.unpadded(),
        vector_registers=subject.usage.vector_registers if is_split else highest_vector + 1,
        accumulation_registers=len(computed),
    )
    return pb.HiddenSpills(
        registers=len(parked),
        moves=len(moves),
        moves_in_loops=sum(kernel.blocks[move.block].loop is not None for move in moves),
        workgroups_per_unit=workgroups_per_unit(subject.target, subject.usage),
        workgroups_per_unit_without=workgroups_per_unit(subject.target, without),
    )


def _accumulators(instruction: Instruction) -> list[int]:
    registers = instruction.operands + instruction.results
    return [register for register in registers if FIRST_ACCUMULATION <= register < FIRST_SCALAR]
