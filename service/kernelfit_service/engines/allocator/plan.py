"""One kernel on one target: its compiler, its memory, and the lowered bodies of all that it calls."""

from collections.abc import Callable
from typing import final

from kernelfit_service.engines.allocator.allocation import Allocation
from kernelfit_service.engines.allocator.body import Body
from kernelfit_service.engines.allocator.compilers.compiler import Compiler
from kernelfit_service.engines.allocator.memory_layout import MemoryLayout
from kernelfit_service.engines.allocator.spilling import OverBudgetError
from kernelfit_service.errors import CompileError
from kernelfit_service.ir.model import Kernel
from kernelfit_service.ir.operations import Op


@final
class Plan:
    def __init__(self, compiler: Compiler, layout: MemoryLayout, bodies: Callable[[], list[Body]]) -> None:
        self.compiler = compiler
        self.layout = layout
        # Callees come before their callers, so the kernel is last. They are lowered when first asked for.
        self.bodies = bodies
        self._allocations: list[Allocation] = []

    def functions(self) -> list[Kernel]:
        return [body.program.kernel for body in self.bodies()]

    def allocations(self) -> list[Allocation]:
        """One for each body."""
        if not self._allocations:
            try:
                self._allocations = [Allocation(body, self.compiler) for body in self.bodies()]
            except OverBudgetError:
                most = self.compiler.vector_limit // self.compiler.units_per_register
                raise CompileError(
                    f"One instruction needs more than the {most} registers that the kernel may use."
                ) from None
        return self._allocations

    def scratch_bytes(self, slots: list[int]) -> tuple[int, int, int]:
        """Given each body's spill slots: the kernel's spills, its variables, and the deepest stack of callees."""
        depths: dict[str, int] = {}
        spills = variables = calls = 0
        for index, function in enumerate(self.functions()):
            spills, variables = 4 * slots[index], self.layout.variable_bytes(function)
            if spills and not variables:
                spills += self.layout.emergency_bytes
            calls = max([depths.get(name, 0) for name in function.callees], default=0)
            depths[function.name] = spills + variables + calls
        return spills, variables, calls

    def unknown_callees(self) -> list[str]:
        """Calls whose stack and registers cannot be known: undefined, indirect (an empty name) or recursive."""
        known: set[str] = set()
        unknown: set[str] = set()
        for function in self.functions():
            for source in function.instructions:
                if source.op is Op.CALL and source.name not in known:
                    unknown.add(source.name)
            known.add(function.name)
        return sorted(unknown)


def callees_first(kernel: Kernel) -> list[Kernel]:
    ordered: list[Kernel] = []
    seen = {kernel.name}
    stack = [(kernel, list(kernel.callees.values()))]
    while stack:
        function, pending = stack[-1]
        if not pending:
            ordered.append(function)
            stack.pop()
        elif (callee := pending.pop()).name not in seen:
            seen.add(callee.name)
            stack.append((callee, list(callee.callees.values())))
    return ordered
