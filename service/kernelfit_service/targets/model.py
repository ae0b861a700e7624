"""What is known of a chip. The TOML files beside this one hold the figures and their sources."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Caveat:
    """A fact that the sources leave open, and when an occupancy rests on it. With no condition, always."""

    text: str
    when_limited_by: str = ""
    above_waves_per_simd: int = 0


@dataclass(frozen=True, eq=False, kw_only=True)
class Target:
    """One instance stands for each ID, so targets compare and hash by identity."""

    id: str
    # The chip's name without feature settings; for AMD, LLVM's name of its instruction set.
    processor: str
    vendor: str
    family: str
    aliases: tuple[str, ...] = ()
    # The default comes first.
    wave_sizes: tuple[int, ...]
    # SIMDs or execution engines in the block that holds a workgroup; for RDNA, in WGP mode.
    simds: int
    max_workgroup_size: int
    max_vector_registers: int
    max_lds_bytes: int
    # Whether the built-in LLVM has a back end for it.
    compilable: bool = False
    # The settings that an ID may carry, and those that this one does, such as ("sramecc+", "xnack-").
    optional_features: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    sources: Mapping[str, str] = field(default_factory=dict)
    caveats: tuple[Caveat, ...] = ()

    def covers(self, other: "Target") -> bool:
        """Whether code built for `other` answers a request for this target: an open feature matches any setting."""
        settings = {feature[:-1]: feature for feature in other.features}
        agree = all(settings.get(feature[:-1], feature) == feature for feature in self.features)
        return self.processor == other.processor and agree


@dataclass(frozen=True, eq=False, kw_only=True)
class GcnTarget(Target):
    """GCN, CDNA and RDNA. Register figures are per lane and per SIMD, at the default wave size."""

    # LLVM's ISA version: gfx90a is (9, 0) and gfx1030 is (10, 3).
    generation: int
    minor: int = 0
    wave_slots_per_simd: int
    vector_file: int
    vector_granule: int
    max_accumulation_registers: int = 0
    # AGPRs come out of the VGPR file, and tuples of either start on even registers.
    unified_vector_file: bool = False
    # 0 where each wave has its own fixed SGPRs.
    scalar_file: int = 0
    scalar_granule: int = 0
    addressable_scalar_registers: int
    # VCC, FLAT_SCRATCH and XNACK_MASK, which are allocated but not numbered.
    extra_scalar_registers: int
    trap_handler_scalar_registers: int = 0
    # With the SGPR initialisation bug every wave allocates this many, extras included.
    fixed_scalar_registers: int = 0
    has_wgp: bool = False
    lds_bytes_per_unit: int
    lds_granule: int
    barrier_slots: int
    scratch_granule: int
    # A chip for which LLVM has the same features and scheduling model, and so emits the same code.
    same_code_as: str = ""

    @property
    def max_scalar_registers(self) -> int:
        """The most SGPRs that a wave can have in total."""
        return self.fixed_scalar_registers or self.addressable_scalar_registers + self.extra_scalar_registers


@dataclass(frozen=True, eq=False, kw_only=True)
class EvergreenTarget(Target):
    """Evergreen and Northern Islands. A register has four 32-bit components."""

    vliw_slots: int
    wave_slots_per_simd: int
    workgroup_slots: int
    vector_file: int
    lds_bytes_per_unit: int
    lds_granule: int


@dataclass(frozen=True, eq=False, kw_only=True)
class MaliTarget(Target):
    """Midgard to the 5th generation. A wave is a warp, of one thread on Midgard."""

    # 128 on Midgard, 32 later.
    register_bits: int
    # The sizes that a thread's work registers round up to, and the threads per core at each.
    register_steps: tuple[int, ...]
    threads_at_step: tuple[int, ...]
