"""Allocates every bank of one function as a target's compiler would."""

from typing import final

from kernelfit_service.engines.allocator.body import BankAllocation, Body, Spills
from kernelfit_service.engines.allocator.compilers.compiler import Compiler
from kernelfit_service.engines.allocator.machine import ACCUMULATION, SCALAR, VECTOR
from kernelfit_service.engines.allocator.register_file import NATURAL


@final
class Allocation:
    """Counts are in 32-bit units. Raises OverBudgetError where an operation cannot fit."""

    def __init__(self, body: Body, compiler: Compiler) -> None:
        self.program = body.program
        self.scheduled = compiler.schedule(body)
        self.banks: dict[int, BankAllocation] = {}
        self.scalar = self._allocate(SCALAR, compiler.scalar_limit, compiler)
        # Spilled SGPRs go to the lanes of VGPRs that are set aside for them.
        self.lane_registers = lane_registers(self.spills(SCALAR), compiler.wave_size)
        budget = compiler.vector_budget(self.scheduled)
        self.vector = self._allocate(VECTOR, budget - self.lane_registers, compiler) + self.lane_registers
        self.accumulation = self._allocate(ACCUMULATION, compiler.accumulation_limit, compiler)
        # Spilled VGPRs are parked in the AGPRs that are left, and only the rest go to scratch.
        self.parked = min(slot_count(self.spills(VECTOR)), compiler.accumulation_limit - self.accumulation)
        self.accumulation += self.parked
        self.scratch_slots = slot_count(self.spills(VECTOR)) + slot_count(self.spills(ACCUMULATION)) - self.parked

    def spills(self, bank: int) -> Spills | None:
        return self.banks[bank].spills if bank in self.banks else None

    def _allocate(self, bank: int, budget: int, compiler: Compiler) -> int:
        if not self.program.has_bank[bank]:
            return 0
        room = compiler.usable(budget) if bank == VECTOR else budget
        self.banks[bank] = self.scheduled.allocate(bank, room, NATURAL if bank == SCALAR else compiler.alignment)
        if self.banks[bank].spills is not None:
            return budget
        return min(compiler.packed(bank, self.banks[bank].registers), budget)


def slot_count(spills: Spills | None) -> int:
    return 0 if spills is None else spills.slot_count


def spilled_registers(spills: Spills | None) -> int:
    return 0 if spills is None else spills.registers


def lane_registers(scalar_spills: Spills | None, wave_size: int) -> int:
    return -(-slot_count(scalar_spills) // wave_size)
