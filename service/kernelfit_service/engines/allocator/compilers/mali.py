"""The Mali compilers. From Bifrost on they halve the threads before they spill; on Midgard they may spill to keep them.

Arm's compiler is closed, so code is selected and scheduled as Mesa's Panfrost compiler does it.
"""

from typing import Final, final

from kernelfit.v1 import options_pb2
from kernelfit_service.engines.allocator.body import Scheduled
from kernelfit_service.engines.allocator.compilers.compiler import COMPONENTS, Compiler
from kernelfit_service.engines.allocator.lowering.traits import Traits
from kernelfit_service.engines.allocator.machine import VECTOR
from kernelfit_service.engines.allocator.register_file import EVEN, NATURAL
from kernelfit_service.engines.allocator.spilling import OverBudgetError
from kernelfit_service.errors import InputError
from kernelfit_service.ir.model import Kernel
from kernelfit_service.targets import MaliTarget

_MIDGARD: Final = Traits(packed_bits=8, vector_alu=True, global_reach=1 << 17, local_reach=1 << 17)
_BIFROST: Final = Traits(packed_bits=8)
_VALHALL: Final = Traits(packed_bits=8, global_reach=1 << 15, local_reach=1 << 15)
# Midgard's work and uniform registers share this many slots; later cores have this many words of uniforms.
_MIDGARD_SLOTS: Final = 24
_UNIFORM_WORDS: Final = 128
# Midgard spills to keep a step while that adds less than this share of operations. Arm does not publish its rule.
_TOLERATED_SPILL_SHARE: Final = 0.1
# Mesa leaves SSA by copying every phi, and colours without coalescing or moving values: one more register for each so
# many. The IDs also arrive in fixed registers, which count although most are soon copied.
_SLACK: Final = 6
_PRELOADED: Final = 2
_THREAD_LIMIT_HINTS: Final = (64, 128, 256)


@final
class MaliCompiler(Compiler):
    def __init__(self, kernel: Kernel, target: MaliTarget, controls: options_pb2.MaliControls | None) -> None:
        self.target = target
        self.midgard = target.register_bits > 32
        units = COMPONENTS if self.midgard else 1
        traits = _MIDGARD if self.midgard else _BIFROST if target.family == "Bifrost" else _VALHALL
        shape = kernel.required_workgroup_size or (1, 1, 1)
        # The registers of each step that it may take. A declared workgroup must fit on a core.
        self.steps = [
            registers
            for registers, threads in zip(target.register_steps, target.threads_at_step, strict=True)
            if threads >= shape[0] * shape[1] * shape[2]
        ] or [target.register_steps[0]]
        super().__init__(traits, self.steps[-1] * units)
        self.units_per_register = units
        self.wave_size = target.wave_sizes[0]
        if self.midgard:
            self.alignment = NATURAL
            self.policy = "On Midgard the compiler spills to keep threads while that adds few operations."
        else:
            self.policy = f"From Bifrost on the compiler goes to {self.steps[-1]} registers before it spills."
            self.packing = "The count is above the peak by the copies, gaps and preloaded IDs that Mesa's compiler has."
        if traits is _VALHALL:
            self.alignment = EVEN
        if controls is not None and controls.HasField("thread_limit_hint"):
            self._apply_hint(controls.thread_limit_hint)
        if controls is not None and controls.HasField("register_allocation"):
            self._force(controls.register_allocation)

    def vector_budget(self, scheduled: Scheduled) -> int:
        """On Midgard, the first step that needs few spills. Where no step that it may take can hold one instruction's
        operands, the next: the kernel then cannot launch at its declared size."""
        if not self.midgard:
            return self.vector_limit
        blocks = scheduled.program.kernel.blocks
        work = sum([blocks[index].weight * len(order.operations) for index, order in enumerate(scheduled.orders)], 0.0)
        for registers in self.target.register_steps:
            weight = _spill_weight(scheduled, registers * COMPONENTS) if registers >= self.steps[0] else None
            if weight is not None and (registers >= self.steps[-1] or weight <= _TOLERATED_SPILL_SHARE * work):
                return registers * COMPONENTS
        return self.vector_limit

    def packed(self, bank: int, assigned: int) -> int:
        return assigned if self.midgard else assigned + assigned // _SLACK + _PRELOADED

    def usable(self, budget: int) -> int:
        return max([units for units in range(budget + 1) if self.packed(VECTOR, units) <= budget])

    def uniform_registers(self, words: int, work_registers: int) -> int:
        """What does not fit is loaded from memory."""
        if self.midgard:
            return min(-(-words // COMPONENTS), _MIDGARD_SLOTS - max(work_registers, 2 * COMPONENTS))
        return min(words, _UNIFORM_WORDS)

    def _apply_hint(self, hint: int) -> None:
        if hint not in _THREAD_LIMIT_HINTS:
            raise InputError(f"The thread limit hint must be 64, 128 or 256, not {hint}.")
        if not self.midgard:
            self.notes.append(
                f"The thread limit hint of {hint} changes no register allocation on {self.target.family}: at most it "
                "limits the work that a core is handed. Use -fregister-allocation to choose the registers."
            )
            return
        threads = dict(zip(self.target.register_steps, self.target.threads_at_step, strict=True))
        # Spilling cannot buy threads past the hint.
        useful = [registers for registers in self.steps if threads[registers] >= hint][-1:]
        self.steps = [registers for registers in self.steps if registers >= max(useful, default=0)]
        self.notes.append(
            f"The thread limit hint keeps at most {hint} threads on a core, so no spills are made to keep more. "
            "Arm only implies that effect on registers. The occupancy shown is what the registers allow."
        )

    def _force(self, registers: int) -> None:
        steps = self.target.register_steps
        if registers not in steps:
            choices = ", ".join(map(str, steps[:-1])) + f" or {steps[-1]}"
            raise InputError(f"-fregister-allocation on {self.target.id} must be {choices}, not {registers}.")
        self.steps = [registers]
        self.vector_limit = registers * self.units_per_register
        self.allocated_registers = registers
        self.policy = f"-fregister-allocation forces {registers} registers."
        self.notes.append(f"-fregister-allocation={registers} overrides the compiler's choice of registers.")


def _spill_weight(scheduled: Scheduled, budget: int) -> float | None:
    try:
        spills = scheduled.allocate(VECTOR, budget, NATURAL).spills
    except OverBudgetError:
        return None
    return 0.0 if spills is None else spills.weight
