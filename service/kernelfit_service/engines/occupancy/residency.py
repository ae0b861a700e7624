"""The forward direction: from what a kernel uses to the workgroups that each limiter allows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

from kernelfit.v1 import occupancy_pb2 as pb
from kernelfit_service.engines.occupancy.capacity import UNLIMITED, Capacity, Staircase, capacity_of
from kernelfit_service.targets import GcnTarget, Target

Limiter: TypeAlias = pb.Limiter.ValueType
# An int, or a NumPy column of them: the rules below serve one kernel and a million rows alike.
Amount: TypeAlias = Any


@dataclass(frozen=True, kw_only=True)
class Usage:
    """What a kernel takes, and how it is launched. A count of 0 limits nothing."""

    workgroup_size: int
    vector_registers: int = 0
    accumulation_registers: int = 0
    # In total, with VCC and the like.
    scalar_registers: int = 0
    # Static plus dynamic.
    lds_bytes: int = 0
    # The kernel descriptor's counts, which the hardware allocates where they are higher.
    allocated_vector_registers: int = 0
    allocated_scalar_registers: int = 0
    wave_size: int | None = None
    cu_mode: bool = False
    trap_handler: bool = True
    # The largest workgroup that the kernel was compiled for.
    max_workgroup_size: int | None = None

    def unpadded(self) -> "Usage":
        """For asking what other counts would give: a recompile pads the descriptor anew."""
        return replace(self, allocated_vector_registers=0, allocated_scalar_registers=0)

    def capacity(self, target: Target) -> Capacity:
        return capacity_of(target, self.wave_size, self.cu_mode, self.trap_handler)


class Arithmetic(NamedTuple):
    """The operations that are spelled differently for ints and for columns."""

    maximum: Callable[[Amount, Amount], Amount]
    climb: Callable[[Staircase, Amount], Amount]


class Holdings(NamedTuple):
    """What a unit's registers and LDS can hold of one kernel, whatever its workgroup size."""

    vector_waves: Amount
    scalar_waves: Amount
    lds_workgroups: Amount


_SCALAR = Arithmetic(max, Staircase.at)


def vector_charge(target: Target, usage: Usage, arithmetic: Arithmetic = _SCALAR) -> Amount:
    """The registers per lane that VGPRs and AGPRs cost together."""
    vector, accumulation = usage.vector_registers, usage.accumulation_registers
    if isinstance(target, GcnTarget) and target.unified_vector_file:
        # AGPRs start at the next multiple of four.
        return vector + (accumulation > 0) * (-vector % 4) + accumulation
    return arithmetic.maximum(vector, accumulation)


def waves_per_workgroup(capacity: Capacity, workgroup_size: Amount) -> Amount:
    return -(-workgroup_size // capacity.wave_size)


def max_accumulation_registers(target: Target) -> int:
    return target.max_accumulation_registers if isinstance(target, GcnTarget) else 0


def is_nameable(target: Target, usage: Usage) -> Amount:
    """Whether the instruction set can name this many VGPRs and AGPRs."""
    return (usage.vector_registers <= target.max_vector_registers) & (
        usage.accumulation_registers <= max_accumulation_registers(target)
    )


def size_limit(target: Target, usage: Usage) -> int:
    return min(target.max_workgroup_size, usage.max_workgroup_size or UNLIMITED)


def holdings(target: Target, usage: Usage, capacity: Capacity, arithmetic: Arithmetic = _SCALAR) -> Holdings:
    maximum, climb = arithmetic
    # A descriptor counts in granules, so it may state more than any kernel can use.
    allocated_vector = min(usage.allocated_vector_registers, capacity.vector_registers.edges[-1])
    allocated_scalar = min(usage.allocated_scalar_registers, capacity.scalar_registers.edges[-1])
    vector = maximum(vector_charge(target, usage, arithmetic), allocated_vector)
    return Holdings(
        climb(capacity.vector_registers, vector) * is_nameable(target, usage),
        climb(capacity.scalar_registers, maximum(usage.scalar_registers, allocated_scalar)),
        climb(capacity.lds, usage.lds_bytes),
    )


def limits_at(capacity: Capacity, held: Holdings, workgroup_size: Amount, largest_size: int) -> dict[Limiter, Amount]:
    waves = waves_per_workgroup(capacity, workgroup_size)
    return {
        pb.LIMITER_WAVE_SLOTS: capacity.wave_slots // waves,
        pb.LIMITER_VECTOR_REGISTERS: held.vector_waves // waves,
        pb.LIMITER_SCALAR_REGISTERS: held.scalar_waves // waves,
        pb.LIMITER_LDS: held.lds_workgroups,
        pb.LIMITER_WORKGROUP_SLOTS: (
            (waves > 1) * capacity.workgroup_slots + (waves == 1) * capacity.single_wave_workgroup_slots
        ),
        pb.LIMITER_WORKGROUP_SIZE: (workgroup_size <= largest_size) * UNLIMITED,
    }


def limits(target: Target, usage: Usage, arithmetic: Arithmetic = _SCALAR) -> dict[Limiter, Amount]:
    """The workgroups per unit that each limiter allows by itself."""
    capacity = usage.capacity(target)
    held = holdings(target, usage, capacity, arithmetic)
    return limits_at(capacity, held, usage.workgroup_size, size_limit(target, usage))


def binds(
    capacity: Capacity, allowed: dict[Limiter, Amount], workgroups: Amount, waves: Amount
) -> dict[Limiter, Amount]:
    """Whether each limiter holds the residency at `workgroups`."""
    binding = {limiter: allows == workgroups for limiter, allows in allowed.items()}
    # Mali's register file fills its thread slots exactly; on the first step, the slots are the cause.
    if capacity.vector_registers.fits[0] == capacity.wave_slots:
        binding[pb.LIMITER_VECTOR_REGISTERS] &= (workgroups < capacity.wave_slots // waves) | (workgroups == 0)
    return binding


def workgroups_per_unit(target: Target, usage: Usage) -> int:
    """Whole workgroups on one CU, WGP or core; 0 if the kernel cannot launch."""
    workgroups: int = min(limits(target, usage).values())
    return workgroups


def waves_per_simd(target: Target, usage: Usage, workgroups: int) -> float:
    """The mean, when `workgroups` are resident."""
    capacity = usage.capacity(target)
    return float(workgroups * waves_per_workgroup(capacity, usage.workgroup_size) / capacity.simds)
