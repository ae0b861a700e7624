"""LLVM's back end for Evergreen and Northern Islands."""

from typing import Final, final

from kernelfit_service.engines.allocator.body import Body, Scheduled
from kernelfit_service.engines.allocator.compilers.compiler import COMPONENTS, Compiler
from kernelfit_service.engines.allocator.lowering.traits import Traits
from kernelfit_service.engines.allocator.register_file import NATURAL
from kernelfit_service.engines.allocator.scheduling import Latencies
from kernelfit_service.engines.occupancy import Usage
from kernelfit_service.targets import EvergreenTarget

_TRAITS: Final = Traits(global_reach=1 << 16, moves_code=True, pointer_dwords=1)
# A bundle holds up to five independent operations, and a fetch clause up to sixteen loads (R600MachineScheduler.cpp).
_LATENCIES: Final[Latencies] = (5, 5, 5, 5, 0, 0, 5, 80, 1, 0)
# A result takes the component of the slot that computes it, and most bundles fill the same few slots. So of a
# register's four components, about this many hold a value.
_COMPONENTS_FILLED: Final = 1.5


@final
class EvergreenCompiler(Compiler):
    def __init__(self, target: EvergreenTarget, usage: Usage) -> None:
        super().__init__(_TRAITS, target.max_vector_registers * COMPONENTS)
        self.alignment = NATURAL
        self.units_per_register = COMPONENTS
        self.wave_size = usage.capacity(target).wave_size
        self.policy = "LLVM's r600 back end fills bundles and fetch clauses, and never spills to gain waves."
        self.packing = (
            "LLVM's r600 back end leaves most components empty, so it takes far more registers than are live."
        )

    def packed(self, bank: int, assigned: int) -> int:
        return int(assigned * COMPONENTS / _COMPONENTS_FILLED)

    def usable(self, budget: int) -> int:
        return int(budget * _COMPONENTS_FILLED / COMPONENTS)

    def schedule(self, body: Body) -> Scheduled:
        count = len(body.source_order)
        return body.scheduled([body.order(index, _LATENCIES, self.vector_limit) for index in range(count)])
