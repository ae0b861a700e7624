"""The launch that an occupancy holds for: what the caller gave, else what the kernel states, else an assumption."""

import math
from collections.abc import Iterable

from kernelfit.names import matches_kernel
from kernelfit.v1 import options_pb2, report_pb2
from kernelfit_service.errors import InputError
from kernelfit_service.names import demangled
from kernelfit_service.readers.figures import Figures
from kernelfit_service.targets import GcnTarget, MaliTarget, Target

_LARGEST_SIZE = 1 << 16
_LARGEST_DYNAMIC_LDS = 1 << 24
# With nothing declared, a size that launches whatever the register count: Arm's advice, and OpenCL's default on AMD.
_UNDECLARED_MALI_SIZE = 64
_UNDECLARED_AMD_SIZE = 256


def check_rules(rules: Iterable[options_pb2.LaunchRule]) -> None:
    for rule in rules:
        if len(rule.workgroup_size) > 3 or not 0 < math.prod(rule.workgroup_size) <= _LARGEST_SIZE:
            shape = "x".join(map(str, rule.workgroup_size[:4]))
            raise InputError(f"a workgroup has 1 to {_LARGEST_SIZE} work-items in at most 3 dimensions, not {shape}")
        if rule.dynamic_lds_bytes > _LARGEST_DYNAMIC_LDS:
            raise InputError(f"{rule.dynamic_lds_bytes:,} bytes of dynamic LDS is past {_LARGEST_DYNAMIC_LDS:,}")


def settle_launch(report: report_pb2.Report, figures: Figures, rules: Iterable[options_pb2.LaunchRule]) -> None:
    """Fill in `report.launch`, and list what had to be assumed."""
    names = figures.kernel, demangled(figures.kernel)
    matching = [rule for rule in rules if not rule.pattern or matches_kernel(rule.pattern, *names)]
    if figures.max_workgroup_size:
        report.launch.max_workgroup_size = figures.max_workgroup_size
    _settle_size(report, figures, next((tuple(rule.workgroup_size) for rule in matching if rule.workgroup_size), ()))
    given_lds = next((rule.dynamic_lds_bytes for rule in matching if rule.HasField("dynamic_lds_bytes")), None)
    _settle_dynamic_lds(report, figures, given_lds)


def describe_modes(launch: report_pb2.Launch, target: Target, *, cu_mode: bool, trap_handler: bool) -> None:
    if isinstance(target, GcnTarget) and target.has_wgp:
        launch.cu_mode = cu_mode
    if isinstance(target, GcnTarget) and target.trap_handler_scalar_registers:
        launch.trap_handler = trap_handler


def _settle_size(report: report_pb2.Report, figures: Figures, given: tuple[int, ...]) -> None:
    launch, required = report.launch, figures.required_size
    if figures.graphics:
        launch.workgroup_size = report.resources.wave_size or figures.target.wave_sizes[0]
        launch.workgroup_size_source = report_pb2.LAUNCH_SOURCE_KERNEL
        return
    if shape := required or given:
        launch.workgroup_size = math.prod(shape)
        launch.workgroup_size_source = report_pb2.LAUNCH_SOURCE_KERNEL if required else report_pb2.LAUNCH_SOURCE_GIVEN
        # One number is a total, which says nothing of the shape.
        known = max((required, given), key=lambda sizes: len(sizes) * (math.prod(sizes) == launch.workgroup_size))
        if len(known) > 1:
            launch.workgroup_shape.extend((*known, 1)[:3])
        if given and math.prod(given) != launch.workgroup_size:
            report.notes.append(f"The kernel runs only with {math.prod(required)} work-items, not {math.prod(given)}.")
        return
    launch.workgroup_size_source = report_pb2.LAUNCH_SOURCE_ASSUMED
    if figures.max_workgroup_size:
        launch.workgroup_size = min(figures.max_workgroup_size, figures.target.max_workgroup_size)
        basis = "the declared maximum"
    else:
        launch.workgroup_size = (
            _UNDECLARED_MALI_SIZE if isinstance(figures.target, MaliTarget) else _UNDECLARED_AMD_SIZE
        )
        basis = "since the input states none"
    report.assumptions.append(
        f"Workgroup size {launch.workgroup_size}, {basis}. Give the real one with --workgroup-size or a launch file."
    )


def _settle_dynamic_lds(report: report_pb2.Report, figures: Figures, given: int | None) -> None:
    launch = report.launch
    if given is not None:
        launch.dynamic_lds_bytes, launch.dynamic_lds_source = given, report_pb2.LAUNCH_SOURCE_GIVEN
    elif figures.dynamic_lds_bytes is not None:
        launch.dynamic_lds_bytes, launch.dynamic_lds_source = figures.dynamic_lds_bytes, report_pb2.LAUNCH_SOURCE_KERNEL
    else:
        launch.dynamic_lds_bytes, launch.dynamic_lds_source = 0, report_pb2.LAUNCH_SOURCE_ASSUMED
        # On Mali local memory costs no residency.
        if not isinstance(figures.target, MaliTarget):
            report.assumptions.append("No dynamic LDS. Give the real amount with --dynamic-lds or a launch file.")
