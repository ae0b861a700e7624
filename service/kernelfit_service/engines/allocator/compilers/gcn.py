"""LLVM's back end for GCN, CDNA and RDNA. It schedules for latency within the best occupancy that every block can
keep, and spills only when the declared workgroup size or waves leave no more registers (GCNSchedStrategy.cpp)."""

from typing import Final, final

from kernelfit_service.engines.allocator.body import Body, Scheduled
from kernelfit_service.engines.allocator.compilers.compiler import Compiler
from kernelfit_service.engines.allocator.compilers.kernel_facts import KernelFacts
from kernelfit_service.engines.allocator.lowering.traits import Traits
from kernelfit_service.engines.allocator.machine import ACCUMULATION, SCALAR, VECTOR, Order, peak_of
from kernelfit_service.engines.allocator.register_file import ANYWHERE, EVEN
from kernelfit_service.engines.allocator.scheduling import Latencies
from kernelfit_service.engines.arrays.limits import attribute_number, register_limit, waves_range
from kernelfit_service.engines.occupancy import Usage
from kernelfit_service.targets import GcnTarget

# SISchedule.td, in the order of `Latencies`. LLVM takes FMA to be slow on every chip before gfx90a but two.
_GCN_LATENCIES: Final[Latencies] = (1, 16, 16, 32, 1, 5, 5, 80, 1, 0)
_CDNA_LATENCIES: Final[Latencies] = (1, 1, 1, 8, 1, 5, 5, 80, 1, 0)
_RDNA_LATENCIES: Final[Latencies] = (5, 5, 38, 32, 2, 20, 20, 320, 1, 0)
# The scheduler aims this far below a step, since its count of pressure is inexact.
_ERROR_MARGIN: Final = 3
# It lets a kernel that is bound by memory fall to this many waves.
_MEMORY_BOUND_WAVES: Final = 4
# One more register for each so many: LLVM never moves a value to close a gap, and it makes copies that are not
# modelled. For SGPRs that includes wide argument loads and the masks of structured control flow.
_VECTOR_SLACK: Final = 12
_MOST_VECTOR_SLACK: Final = 3
_SCALAR_SLACK: Final = 4
# A copy of EXEC, which the allocator withholds.
_RESERVED_SGPRS: Final = 2
_MFMA: Final = ("amdgcn.mfma", "amdgcn.smfmac")
_VCC: Final = 2
_VCC_AND_XNACK: Final = 4


@final
class GcnCompiler(Compiler):
    def __init__(self, facts: KernelFacts, target: GcnTarget, usage: Usage) -> None:
        kernel = facts.kernel
        capacity = usage.capacity(target)
        self.facts = facts
        self.unified = target.unified_vector_file
        limit = register_limit(kernel, target, usage)
        limit = min(
            limit, attribute_number(kernel.attributes.get("amdgpu-num-vgpr", ""), 0) * (1 + self.unified) or limit
        )
        # From gfx90a on, matrix instructions can do without AGPRs. A kernel that may use them gives them half.
        declined = self.unified and kernel.attributes.get("amdgpu-agpr-alloc", "").partition(",")[0] == "0"
        accumulators = target.max_accumulation_registers > 0 and not declined and facts.uses(*_MFMA)
        vector_limit = min(limit // 2 if self.unified and accumulators else limit, target.max_vector_registers)
        super().__init__(_traits(target, capacity.wave_size, accumulators), vector_limit)
        self.accumulation_limit = min(limit - vector_limit * self.unified, target.max_accumulation_registers)
        self.scalar_extras = _scalar_extras(target)
        self.wave_size = capacity.wave_size
        self.alignment = EVEN if self.unified else ANYWHERE
        older = _CDNA_LATENCIES if self.unified else _GCN_LATENCIES
        self.latencies = _RDNA_LATENCIES if target.generation >= 10 else older

        def registers_at(waves: int) -> tuple[int, int]:
            vector = capacity.vector_registers.most_for(waves * capacity.simds) or 0
            scalar = capacity.scalar_registers.most_for(waves * capacity.simds) or 0
            return min(vector, limit), min(scalar - self.scalar_extras, target.addressable_scalar_registers)

        # Vector and numbered scalar registers at each count of waves, from the most that LLVM aims for down to one.
        fewest_waves, waves = waves_range(kernel, target, usage)
        self.steps = list(dict.fromkeys([registers_at(count) for count in range(waves, 0, -1)]))
        self.memory_bound_registers = registers_at(_MEMORY_BOUND_WAVES)[0]
        self.scalar_limit = registers_at(fewest_waves)[1] - _RESERVED_SGPRS
        if "," in kernel.attributes.get("amdgpu-waves-per-eu", ""):
            # It enforces a ceiling of waves by asking for more registers than one more wave would leave.
            self.allocated_registers = (capacity.vector_registers.most_for((waves + 1) * capacity.simds) or -1) + 1
        self._find_missing(target)
        self.policy = (
            "LLVM keeps the most waves that it can reach by scheduling alone. It spills only past "
            f"{limit} registers, the most that the kernel's declared workgroup size and waves allow."
        )

    def _find_missing(self, target: GcnTarget) -> None:
        lacking = {
            "MFMA": not target.max_accumulation_registers and self.facts.uses(*_MFMA),
            "WMMA": target.generation < 11 and self.facts.uses("amdgcn.wmma", "amdgcn.swmmac"),
            "image": self.unified and target.minor >= 4 and self.facts.uses("amdgcn.image"),
        }
        self.missing_instructions = [name for name, lacks in lacking.items() if lacks]

    def schedule(self, body: Body) -> Scheduled:
        """Finds the step that the worst block sets, then lets every block use that step's registers."""
        orders = list(body.source_order)
        step = 0
        for _, index in sorted([(-order.peaks[VECTOR], index) for index, order in enumerate(orders)]):
            if self._step_of(orders[index]) > step or self.facts.is_memory_bound():
                first = body.order(index, self.latencies, self._aim(orders[index], 0))
                tolerated = self.memory_bound_registers if self.facts.is_memory_bound() else 0
                if first.peaks[VECTOR] <= max(orders[index].peaks[VECTOR], tolerated):
                    orders[index] = first
                step = max(step, self._step_of(orders[index]))
        if step and peak_of(orders, SCALAR) <= min(self.steps[step - 1][1], self.scalar_limit):
            # It rematerialises only where that gains a whole step.
            budget = min(self.steps[step - 1][0] - peak_of(orders, ACCUMULATION) * self.unified, self.vector_limit)
            if (recomputing := body.by_recomputing(list(orders), budget, self.alignment)) is not None:
                return recomputing
        for index, order in enumerate(orders):
            relaxed = body.order(index, self.latencies, self._aim(body.source_order[index], step))
            if self._step_of(relaxed) <= step and relaxed.peaks[VECTOR] <= max(self.vector_limit, order.peaks[VECTOR]):
                orders[index] = relaxed
        return body.scheduled(orders)

    def vector_budget(self, scheduled: Scheduled) -> int:
        return scheduled.unspilled_budget or self.vector_limit

    def packed(self, bank: int, assigned: int) -> int:
        if bank == ACCUMULATION:
            return assigned
        if bank == SCALAR:
            return assigned + assigned // _SCALAR_SLACK
        return assigned + min(assigned // _VECTOR_SLACK, _MOST_VECTOR_SLACK)

    def _aim(self, source: Order, step: int) -> int:
        shared = source.peaks[ACCUMULATION] if self.unified else 0
        return min(self.steps[step][0] - shared, self.vector_limit) - _ERROR_MARGIN

    def _step_of(self, order: Order) -> int:
        vector, accumulation = order.peaks[VECTOR], order.peaks[ACCUMULATION]
        charge = vector + accumulation if self.unified else max(vector, accumulation)
        scalar = min(order.peaks[SCALAR], self.steps[-1][1])
        for step, (most_vector, most_scalar) in enumerate(self.steps):
            if charge <= most_vector and scalar <= most_scalar:
                return step
        return len(self.steps) - 1


def _traits(target: GcnTarget, wave_size: int, accumulators: bool) -> Traits:
    generation = target.generation
    return Traits(
        scalar_unit=True,
        scalar_float=(generation, target.minor) >= (11, 5),
        mask_dwords=wave_size // 32,
        packed_bits=16 if generation >= 8 else 32,
        # gfx8's flat instructions take no offset. The reach of later ones differs too little to be told apart.
        global_reach=0 if generation == 8 else 1 << 12,
        local_reach=1 << 16,
        scalar_base=generation != 8,
        paired_local=True,
        constant_bus=1 if generation < 10 else 2,
        accumulators=accumulators,
        packed_ids=target.unified_vector_file,
        moves_code=True,
    )


def _scalar_extras(target: GcnTarget) -> int:
    """LLVM's getNumExtraSGPRs, for a kernel that uses VCC and no flat scratch."""
    if target.generation >= 10:
        return _VCC
    if target.unified_vector_file and target.minor >= 4:
        return target.extra_scalar_registers
    return _VCC_AND_XNACK if "xnack" in target.optional_features and "xnack-" not in target.features else _VCC
