"""What every engine is given: one kernel on one target."""

from dataclasses import dataclass

from kernelfit.v1 import common_pb2
from kernelfit_service.engines.occupancy import Usage
from kernelfit_service.ir.model import Kernel
from kernelfit_service.targets import Target


@dataclass(frozen=True, kw_only=True)
class Subject:
    # The model of its IR. Missing for binaries, assembly and statistics.
    kernel: Kernel | None = None
    # The model of its real machine code. Missing for estimates and statistics.
    machine: Kernel | None = None
    target: Target
    resources: common_pb2.Resources
    # The resources and the launch, as the occupancy engine takes them.
    usage: Usage
    # Work-items in x, y and z, where the kernel or the caller states them. Otherwise only `usage` has a size.
    shape: tuple[int, int, int] | None = None
    # Included in `usage.lds_bytes`.
    dynamic_lds_bytes: int = 0
    language: common_pb2.Language.ValueType = common_pb2.LANGUAGE_UNSPECIFIED
    origin: common_pb2.Origin.ValueType = common_pb2.ORIGIN_UNSPECIFIED
