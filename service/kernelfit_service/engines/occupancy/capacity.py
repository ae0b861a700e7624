"""What one unit of a target can hold: the only place that knows each family's allocation rules."""

import bisect
import functools
import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from kernelfit.v1.occupancy_pb2 import UNIT_CORE, UNIT_CU, UNIT_WGP, Unit
from kernelfit_service.errors import InputError
from kernelfit_service.targets import EvergreenTarget, GcnTarget, MaliTarget, Target

# What a resource allows when it sets no limit: more than any unit holds.
UNLIMITED = 1 << 20


def round_up(amount: int, granule: int) -> int:
    return -(-amount // granule) * granule


@dataclass(frozen=True)
class Staircase:
    """How many users of a resource fit, by the amount that each takes: `fits[n]` for amounts up to `edges[n]`.

    `fits` falls strictly, and ends with a 0 for amounts past the last edge.
    """

    edges: tuple[int, ...]
    fits: tuple[int, ...]

    @classmethod
    def of(cls, steps: Iterable[tuple[int, int]]) -> "Staircase":
        edge_by_fit = {fit: amount for amount, fit in steps if fit}
        return cls(tuple(edge_by_fit.values()), (*edge_by_fit, 0))

    @classmethod
    def granular(cls, granule: int, most: int, fit: Callable[[int], int], *, free: bool = False) -> "Staircase":
        """For a resource allocated in granules, of which each user takes at least one unless none is `free`."""
        steps = [(min(amount, most), fit(amount)) for amount in range(granule, most + granule, granule)]
        return cls.of([(0, UNLIMITED), *steps] if free else steps)

    def at(self, amount: int) -> int:
        return self.fits[bisect.bisect_left(self.edges, amount)]

    def most_for(self, wanted: int) -> int | None:
        """The largest amount at which `wanted` users fit."""
        steps = bisect.bisect_right(self.fits, -max(wanted, 1), key=operator.neg)
        return self.edges[steps - 1] if steps else None


@dataclass(frozen=True, eq=False, kw_only=True)
class Capacity:
    """One CU, WGP or core in one execution mode."""

    unit: Unit.ValueType
    wave_size: int
    simds: int
    wave_slots: int
    # For workgroups of one wave, which need no barrier, and for larger ones.
    single_wave_workgroup_slots: int = UNLIMITED
    workgroup_slots: int = UNLIMITED
    # The first two count waves per unit; LDS counts workgroups.
    vector_registers: Staircase
    scalar_registers: Staircase = Staircase((0,), (UNLIMITED, 0))
    lds: Staircase


@functools.lru_cache(maxsize=1024)
def capacity_of(
    target: Target, wave_size: int | None = None, cu_mode: bool = False, trap_handler: bool = True
) -> Capacity:
    wave_size = wave_size or target.wave_sizes[0]
    if wave_size not in target.wave_sizes:
        sizes = " or ".join(map(str, target.wave_sizes))
        raise InputError(f"{target.id} runs waves of {sizes} work-items, not {wave_size}")
    if isinstance(target, GcnTarget):
        return _gcn(target, wave_size, cu_mode, trap_handler)
    if isinstance(target, EvergreenTarget):
        return _evergreen(target, wave_size)
    assert isinstance(target, MaliTarget)
    return _mali(target, wave_size)


def _gcn(target: GcnTarget, wave_size: int, cu_mode: bool, trap_handler: bool) -> Capacity:
    # In CU mode a workgroup sees half of a WGP, and a wave64 takes two lanes' worth of each wave32 register.
    halves = 2 if cu_mode and target.has_wgp else 1
    widening = wave_size // target.wave_sizes[0]
    simds = target.simds // halves
    vector_file = target.vector_file // widening
    most_vector = target.vector_file if target.unified_vector_file else target.max_vector_registers
    return Capacity(
        unit=UNIT_WGP if target.has_wgp and not cu_mode else UNIT_CU,
        wave_size=wave_size,
        simds=simds,
        wave_slots=target.wave_slots_per_simd * simds,
        workgroup_slots=target.barrier_slots // halves,
        vector_registers=Staircase.granular(
            target.vector_granule // widening, most_vector, lambda allocated: vector_file // allocated * simds
        ),
        scalar_registers=_gcn_scalar_registers(target, simds, trap_handler),
        lds=_lds(target.lds_bytes_per_unit // halves, target.lds_granule, target.max_lds_bytes),
    )


def _gcn_scalar_registers(target: GcnTarget, simds: int, trap_handler: bool) -> Staircase:
    most = target.max_scalar_registers
    if not target.scalar_file:
        return Staircase.of([(most, UNLIMITED)])
    reserved = target.trap_handler_scalar_registers if trap_handler else 0
    granule = target.fixed_scalar_registers or target.scalar_granule
    return Staircase.granular(granule, most, lambda allocated: target.scalar_file // (allocated + reserved) * simds)


def _evergreen(target: EvergreenTarget, wave_size: int) -> Capacity:
    return Capacity(
        unit=UNIT_CU,
        wave_size=wave_size,
        simds=target.simds,
        wave_slots=target.wave_slots_per_simd,
        single_wave_workgroup_slots=target.workgroup_slots,
        workgroup_slots=target.workgroup_slots,
        vector_registers=Staircase.granular(1, target.max_vector_registers, lambda used: target.vector_file // used),
        lds=_lds(target.lds_bytes_per_unit, target.lds_granule, target.max_lds_bytes),
    )


def _mali(target: MaliTarget, wave_size: int) -> Capacity:
    warps = [threads // wave_size for threads in target.threads_at_step]
    return Capacity(
        unit=UNIT_CORE,
        wave_size=wave_size,
        simds=target.simds,
        wave_slots=warps[0],
        vector_registers=Staircase.of(zip(target.register_steps, warps, strict=True)),
        # Local memory is cached system memory: the API limits it, but it costs no residency.
        lds=Staircase.of([(target.max_lds_bytes, UNLIMITED)]),
    )


def _lds(per_unit: int, granule: int, most: int) -> Staircase:
    return Staircase.granular(granule, most, lambda allocated: per_unit // allocated, free=True)
