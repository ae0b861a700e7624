"""LLVM's back end for GCN, CDNA and RDNA. It schedules for latency within the best occupancy that every block can
keep, and spills only when the declared workgroup size or waves leave no more registers (GCNSchedStrategy.cpp)."""

from typing import Final, final

from kernelfit_service.engines.allocator.body import Body, Scheduled
from kernelfit_service.engines.allocator.compilers.compiler import Compiler
from kernelfit_service.engines.allocator.lowering.traits import Traits
from kernelfit_service.engines.allocator.machine import ACCUMULATION, SCALAR, VECTOR, Order
from kernelfit_service.engines.allocator.register_file import EVEN
from kernelfit_service.engines.allocator.scheduling import Latencies
from kernelfit_service.engines.arrays.promotion import largest_workgroup, register_limit
from kernelfit_service.engines.occupancy import Usage, waves_per_simd, workgroups_per_unit
from kernelfit_service.ir.model import Kernel
from kernelfit_service.targets import GcnTarget

# SISchedule.td, in the order of `Latencies`.
_GCN_LATENCIES: Final[Latencies] = (1, 8, 1, 5, 5, 80, 1, 0)
_RDNA_LATENCIES: Final[Latencies] = (5, 20, 2, 20, 20, 320, 1, 0)
# The scheduler aims this far below a step, since its count of pressure is inexact.
_ERROR_MARGIN: Final = 3
# It aims this much lower again when it retries a block for one more wave.
_RETRY_BIAS: Final = 7
# A scratch descriptor and a copy of EXEC, which the allocator withholds.
_RESERVED_SGPRS: Final = 6
_VCC: Final = 2
_VCC_AND_XNACK: Final = 4


@final
class GcnCompiler(Compiler):
    def __init__(self, kernel: Kernel, target: GcnTarget, usage: Usage, static_lds_bytes: int) -> None:
        capacity = usage.capacity(target)
        limit = register_limit(kernel, target, usage)
        splits = target.unified_vector_file and _setting(kernel, "amdgpu-agpr-alloc", 0, -1) != 0
        accumulators = splits or (target.max_accumulation_registers > 0 and not target.unified_vector_file)
        limit = min(limit, _setting(kernel, "amdgpu-num-vgpr", 0, 0) * (1 + target.unified_vector_file) or limit)
        vector_limit = min(
            limit // 2 if splits and _multiplies_matrices(kernel) else limit, target.max_vector_registers
        )
        super().__init__(
            _traits(target, capacity.wave_size, accumulators and _multiplies_matrices(kernel)), vector_limit
        )
        self.unified = target.unified_vector_file
        self.accumulation_limit = min(
            limit - vector_limit if self.unified else limit, target.max_accumulation_registers
        )
        self.scalar_extras = _scalar_extras(target)
        self.wave_size = capacity.wave_size
        self.latencies = _RDNA_LATENCIES if target.generation >= 10 else _GCN_LATENCIES
        if self.unified:
            self.alignment = EVEN
        # The vector and numbered scalar registers at each count of waves, from the most that LLVM sees down to one.
        self.steps: list[tuple[int, int]] = []
        for waves in range(_starting_waves(kernel, target, usage, static_lds_bytes), 0, -1):
            vector = capacity.vector_registers.most_for(waves * capacity.simds) or 0
            scalar = capacity.scalar_registers.most_for(waves * capacity.simds) or 0
            step = (min(vector, limit), min(scalar - self.scalar_extras, target.addressable_scalar_registers))
            if step not in self.steps:
                self.steps.append(step)
        asked = capacity.scalar_registers.most_for(_setting(kernel, "amdgpu-waves-per-eu", 0, 1) * capacity.simds) or 0
        self.scalar_limit = min(self.steps[-1][1], (asked or 1 << 10) - self.scalar_extras) - _RESERVED_SGPRS
        most_waves = _setting(kernel, "amdgpu-waves-per-eu", 1, 0)
        if most_waves:
            self.allocated_registers = (capacity.vector_registers.most_for((most_waves + 1) * capacity.simds) or -1) + 1
        self.policy = (
            "LLVM keeps the most waves that it can reach by scheduling alone. It spills only past "
            f"{limit} registers, the most that the kernel's declared workgroup size and waves allow."
        )

    def schedule(self, body: Body) -> Scheduled:
        """Finds the step that the worst block sets, then lets every block use that step's registers."""
        count = len(body.source_order)
        orders = list(body.source_order)
        step = 0
        worst_first = sorted(range(count), key=lambda index: -orders[index].peaks[VECTOR])
        for index in worst_first:
            if self._step_of(orders[index]) > step:
                orders[index] = self._best_effort(body, index, step)
                step = max(step, self._step_of(orders[index]))
        for index in range(count):
            relaxed = body.order(index, self.latencies, self._aim(body, index, step))
            spills_more = relaxed.peaks[VECTOR] > max(self.vector_limit, orders[index].peaks[VECTOR])
            if self._step_of(relaxed) <= step and not spills_more:
                orders[index] = relaxed
        return body.scheduled(orders)

    def _best_effort(self, body: Body, index: int, step: int) -> Order:
        source = body.source_order[index]
        first = body.order(index, self.latencies, self._aim(body, index, 0))
        return first if first.peaks[VECTOR] <= source.peaks[VECTOR] else source

    def _aim(self, body: Body, index: int, step: int) -> int:
        shared = body.source_order[index].peaks[ACCUMULATION] if self.unified else 0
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
        # gfx8 has only flat instructions, which take no offset. gfx10's half and gfx12's larger reach are not told apart.
        global_reach=0 if generation == 8 else 1 << 12,
        local_reach=1 << 16,
        scalar_base=generation != 8,
        paired_local=True,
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


def _starting_waves(kernel: Kernel, target: GcnTarget, usage: Usage, static_lds_bytes: int) -> int:
    """The most waves per SIMD that the kernel's own LDS allows, at either end of its declared workgroup sizes."""
    largest = min(largest_workgroup(kernel, usage), target.max_workgroup_size)
    smallest = kernel.workgroup_size_bounds[0] if kernel.workgroup_size_bounds is not None else 1
    waves = 1
    for size in (max(min(smallest, largest), 1), largest):
        bare = Usage(workgroup_size=size, lds_bytes=static_lds_bytes, wave_size=usage.wave_size, cu_mode=usage.cu_mode)
        waves = max(waves, -int(-waves_per_simd(target, bare, workgroups_per_unit(target, bare)) // 1))
    return min(waves, _setting(kernel, "amdgpu-waves-per-eu", 1, 0) or waves)


def _setting(kernel: Kernel, name: str, position: int, default: int) -> int:
    numbers = kernel.attributes.get(name, "").split(",")
    text = numbers[position] if position < len(numbers) else ""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else default


def _multiplies_matrices(kernel: Kernel) -> bool:
    return any(source.name.startswith(("amdgcn.mfma", "amdgcn.smfmac")) for source in kernel.instructions)
