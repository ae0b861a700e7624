"""What the allocator must know of the compiler that it stands in for."""

from kernelfit_service.engines.allocator.body import Body, Scheduled
from kernelfit_service.engines.allocator.lowering.traits import Traits
from kernelfit_service.engines.allocator.register_file import ANYWHERE, Alignment

# Components of a Midgard or Evergreen register.
COMPONENTS = 4


class Compiler:
    """One is made for each kernel, target and launch. Limits count 32-bit units."""

    def __init__(self, traits: Traits, vector_limit: int) -> None:
        self.traits = traits
        self.vector_limit = vector_limit
        self.accumulation_limit = 0
        # Numbered SGPRs that values may take, and the SGPRs that are allocated besides.
        self.scalar_limit = 0
        self.scalar_extras = 0
        self.alignment: Alignment = ANYWHERE
        self.units_per_register = 1
        self.wave_size = 1
        # The registers that the hardware is told to allocate, where that is more than those used.
        self.allocated_registers = 0
        # Why it takes the step that it does, and anything else that the user should know.
        self.policy = ""
        self.notes: list[str] = []
        # Kinds of instruction that the kernel needs and the target lacks.
        self.missing_instructions: list[str] = []
        # Why its count is well above the peak pressure, if it is.
        self.packing = ""

    def schedule(self, body: Body) -> Scheduled:
        return body.lowest_pressure()

    def vector_budget(self, scheduled: Scheduled) -> int:
        """The most vector units that it will use before it spills."""
        return self.vector_limit

    def packed(self, bank: int, assigned: int) -> int:
        """The units that it takes where this allocator takes `assigned`."""
        return assigned

    def usable(self, budget: int) -> int:
        """The vector units that this allocator may take where the compiler has `budget`."""
        return budget

    def scalar_room(self, total: int) -> int:
        """The SGPRs that values may take out of `total`."""
        return total - self.scalar_extras
