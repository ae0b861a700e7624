"""What a compiler, a build or an estimate states of one kernel on one target."""

from dataclasses import dataclass, field

from kernelfit.v1 import common_pb2
from kernelfit_service.targets import Target


@dataclass(kw_only=True)
class Figures:
    """What the source does not state stays None, or unset in `resources`.

    Where a source gives only a class of count, it goes in the `allocated_*` resources and the used count stays unset.
    `scratch_bytes_per_wave` and `combined_vector_registers` are derived later if they are left out.
    """

    kernel: str
    target: Target
    resources: common_pb2.Resources = field(default_factory=common_pb2.Resources)
    compiler: str = ""
    language: common_pb2.Language.ValueType = common_pb2.LANGUAGE_UNSPECIFIED
    location: common_pb2.SourceLocation | None = None
    # The one size, in one to three dimensions, that the kernel must be launched with.
    required_size: tuple[int, ...] = ()
    max_workgroup_size: int | None = None
    # A graphics stage, whose waves launch singly.
    graphics: bool = False
    # Known to be 0 where the kernel cannot take any.
    dynamic_lds_bytes: int | None = None
    cu_mode: bool | None = None
    trap_handler: bool = True
    compiler_waves_per_simd: int | None = None
    assumptions: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
