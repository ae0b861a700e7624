"""The allocator's entry points. Lowerings, schedules and assignments are kept, so further targets cost little."""

from collections.abc import Collection
from typing import final

from kernelfit.v1 import allocation_pb2, options_pb2, pressure_pb2
from kernelfit_service.engines.allocator.body import Body
from kernelfit_service.engines.allocator.compilers.compiler import Compiler
from kernelfit_service.engines.allocator.compilers.evergreen import EvergreenCompiler
from kernelfit_service.engines.allocator.compilers.gcn import GcnCompiler
from kernelfit_service.engines.allocator.compilers.kernel_facts import KernelFacts
from kernelfit_service.engines.allocator.compilers.mali import MaliCompiler
from kernelfit_service.engines.allocator.explanation import explain, values_at_peak
from kernelfit_service.engines.allocator.figures import Estimate, estimate_of
from kernelfit_service.engines.allocator.frontier import find_frontier
from kernelfit_service.engines.allocator.lowering.function import lower
from kernelfit_service.engines.allocator.lowering.traits import Traits
from kernelfit_service.engines.allocator.machine import VECTOR
from kernelfit_service.engines.allocator.memory_layout import MemoryLayout
from kernelfit_service.engines.allocator.plan import Plan, callees_first
from kernelfit_service.engines.occupancy import Usage
from kernelfit_service.engines.subject import Subject
from kernelfit_service.ir.model import Kernel, Variable
from kernelfit_service.targets import EvergreenTarget, GcnTarget, MaliTarget, Target

Controls = options_pb2.MaliControls


@final
class Allocator:
    """Serves one kernel on any number of targets. It does no work until it is asked."""

    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel
        self._facts = KernelFacts(kernel)
        self._bodies: dict[tuple[Traits, frozenset[Variable]], list[Body]] = {}

    def estimate(self, target: Target, usage: Usage, controls: Controls | None = None) -> Estimate:
        """What the target's compiler would make of the kernel. Of `usage`, only the sizes and modes are read."""
        return estimate_of(self.plan(target, usage, controls), target)

    def frontier(self, subject: Subject, controls: Controls | None = None) -> allocation_pb2.Frontier | None:
        """None where the kernel's registers are unknown, or where it cannot launch whatever they are."""
        return find_frontier(self.plan(subject.target, subject.usage, controls), subject)

    def pressure(self, subject: Subject, controls: Controls | None = None) -> pressure_pb2.Pressure:
        return explain(self.plan(subject.target, subject.usage, controls), subject)

    def peak_values(self, subject: Subject) -> list[int]:
        """The kernel's values that hold vector registers at its peak, those that wait longest for a use first."""
        return values_at_peak(self.plan(subject.target, subject.usage, None).bodies()[-1].lowest_pressure())

    def demand(self, subject: Subject, promoted: Collection[Variable]) -> int:
        """The fewest vector registers that need no spills, with exactly these private variables in registers."""
        compiler = self.plan(subject.target, subject.usage, None).compiler
        bodies = self._lowered(compiler.traits, frozenset(promoted))
        return -(-max([body.lowest_pressure().peak(VECTOR) for body in bodies]) // compiler.units_per_register)

    def plan(self, target: Target, usage: Usage, controls: Controls | None = None) -> Plan:
        layout = MemoryLayout(self.kernel, target, usage)
        compiler: Compiler
        if isinstance(target, GcnTarget):
            compiler = GcnCompiler(self._facts, target, usage)
        elif isinstance(target, MaliTarget):
            compiler = MaliCompiler(self.kernel, target, controls)
        else:
            assert isinstance(target, EvergreenTarget)
            compiler = EvergreenCompiler(target, usage)
        return Plan(compiler, layout, lambda: self._lowered(compiler.traits, layout.promoted))

    def _lowered(self, traits: Traits, promoted: frozenset[Variable]) -> list[Body]:
        if (traits, promoted) not in self._bodies:
            bodies: list[Body] = []
            registers: dict[str, int] = {}
            for function in callees_first(self.kernel):
                bodies.append(Body(lower(function, traits, promoted, registers)))
                if function is not self.kernel:
                    registers[function.name] = bodies[-1].lowest_pressure().peak(VECTOR)
            self._bodies[traits, promoted] = bodies
        return self._bodies[traits, promoted]
