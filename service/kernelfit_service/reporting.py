"""Turns figures of any origin into a report with its occupancy, and a report into what the engines take."""

from dataclasses import replace

from kernelfit.v1 import common_pb2, options_pb2, report_pb2
from kernelfit_service.engines.occupancy import Usage, occupancy, round_up, workgroups_per_unit
from kernelfit_service.engines.occupancy.differences import compiler_differences
from kernelfit_service.engines.occupancy.residency import vector_charge
from kernelfit_service.engines.subject import Subject
from kernelfit_service.ir.model import Kernel
from kernelfit_service.launch import describe_modes, settle_launch
from kernelfit_service.names import demangled
from kernelfit_service.readers.figures import Figures
from kernelfit_service.targets import GcnTarget, Target


def build_report(
    figures: Figures, origin: common_pb2.Origin.ValueType, options: options_pb2.AnalyzeOptions
) -> report_pb2.Report:
    report = _launched(figures, options)
    report.origin = origin
    resources, usage = report.resources, usage_of(report, figures.target)
    _derive_resources(resources, figures.target, usage)
    if usage.vector_registers or usage.accumulation_registers or resources.HasField("vector_registers"):
        _add_occupancy(report, figures, usage, options.sweeps)
    return report


def launch_of(figures: Figures, options: options_pb2.AnalyzeOptions) -> Usage:
    """The launch alone, for a kernel whose resources are yet to be estimated."""
    return usage_of(_launched(figures, options), figures.target)


def subject_of(report: report_pb2.Report, target: Target, kernel: Kernel | None, machine: Kernel | None) -> Subject:
    shape = report.launch.workgroup_shape
    return Subject(
        kernel=kernel,
        machine=machine,
        target=target,
        resources=report.resources,
        usage=usage_of(report, target),
        shape=(shape[0], shape[1], shape[2]) if shape else None,
        dynamic_lds_bytes=report.launch.dynamic_lds_bytes,
        language=report.language,
        origin=report.origin,
    )


def _launched(figures: Figures, options: options_pb2.AnalyzeOptions) -> report_pb2.Report:
    report = report_pb2.Report(
        kernel=figures.kernel,
        demangled_name=demangled(figures.kernel),
        target=figures.target.id,
        compiler=figures.compiler,
        language=figures.language,
        location=figures.location,
        resources=figures.resources,
        assumptions=figures.assumptions,
        warnings=figures.warnings,
        notes=figures.notes,
    )
    _settle_modes(report, figures, options)
    settle_launch(report, figures, options.launch_rules)
    return report


def usage_of(report: report_pb2.Report, target: Target) -> Usage:
    """What the occupancy engine takes. Where the counts used are unknown, the nearest that are known stand in."""
    resources, launch = report.resources, report.launch
    agprs = resources.accumulation_registers
    if resources.HasField("vector_registers"):
        vector = resources.vector_registers
    else:
        charged = resources.combined_vector_registers or resources.allocated_vector_registers
        if isinstance(target, GcnTarget) and target.unified_vector_file:
            vector = min(max(charged - agprs, 0), target.max_vector_registers)
            agprs = max(charged - vector, agprs)
        else:
            # An allocation is rounded up, possibly past what a kernel can name.
            vector = min(charged, target.max_vector_registers)
    scalar = resources.scalar_registers
    if not resources.HasField("scalar_registers") and isinstance(target, GcnTarget):
        scalar = min(resources.allocated_scalar_registers, target.max_scalar_registers)
    return Usage(
        workgroup_size=launch.workgroup_size,
        vector_registers=vector,
        accumulation_registers=agprs,
        scalar_registers=scalar,
        lds_bytes=resources.lds_bytes + launch.dynamic_lds_bytes,
        allocated_vector_registers=resources.allocated_vector_registers,
        allocated_scalar_registers=resources.allocated_scalar_registers,
        wave_size=resources.wave_size or None,
        cu_mode=launch.cu_mode,
        trap_handler=launch.trap_handler,
        max_workgroup_size=launch.max_workgroup_size or None,
    )


def _settle_modes(report: report_pb2.Report, figures: Figures, options: options_pb2.AnalyzeOptions) -> None:
    target = figures.target
    if not report.resources.wave_size:
        if len(target.wave_sizes) == 1:
            report.resources.wave_size = target.wave_sizes[0]
        elif options.wave_size:
            report.resources.wave_size = options.wave_size
        else:
            report.assumptions.append(f"Wave size {target.wave_sizes[0]}. If it was otherwise, give --wave-size.")
    cu_mode = options.cu_mode if figures.cu_mode is None else figures.cu_mode
    describe_modes(report.launch, target, cu_mode=cu_mode, trap_handler=figures.trap_handler)
    if report.launch.HasField("cu_mode") and figures.cu_mode is None and not cu_mode and not figures.graphics:
        report.assumptions.append("WGP mode. If it was CU mode, give --cu-mode.")


def _derive_resources(resources: common_pb2.Resources, target: Target, usage: Usage) -> None:
    if resources.accumulation_registers and resources.HasField("vector_registers"):
        resources.combined_vector_registers = vector_charge(target, usage)
    derivable = resources.wave_size and resources.HasField("scratch_bytes_per_lane")
    if derivable and isinstance(target, GcnTarget) and not resources.HasField("scratch_bytes_per_wave"):
        per_wave = round_up(resources.scratch_bytes_per_lane * resources.wave_size, target.scratch_granule)
        resources.scratch_bytes_per_wave = min(per_wave, (1 << 32) - 1)


def _add_occupancy(report: report_pb2.Report, figures: Figures, usage: Usage, with_sweeps: bool) -> None:
    target, result = figures.target, report.occupancy
    size_is_free = not figures.required_size and not figures.graphics
    result.CopyFrom(occupancy(target, usage, size_is_free=size_is_free, with_sweeps=with_sweeps))
    if not report.resources.HasField("lds_bytes") and hasattr(target, "lds_bytes_per_unit"):
        report.assumptions.append("No static LDS, since the input states none.")
    if figures.compiler_waves_per_simd is not None and isinstance(target, GcnTarget):
        printed = result.compiler_waves_per_simd = figures.compiler_waves_per_simd
        dynamic_lds = report.launch.dynamic_lds_bytes
        result.compiler_differences.extend(
            compiler_differences(target, usage, printed, dynamic_lds_bytes=dynamic_lds, size_is_free=size_is_free)
        )
    if report.resources.HasField("vector_registers_range"):
        vector, scalar = report.resources.vector_registers_range, report.resources.scalar_registers_range
        most = replace(usage, vector_registers=vector.high, scalar_registers=scalar.high or usage.scalar_registers)
        least = replace(usage, vector_registers=vector.low, scalar_registers=scalar.low or usage.scalar_registers)
        result.workgroups_per_unit_range.low = workgroups_per_unit(target, most)
        result.workgroups_per_unit_range.high = workgroups_per_unit(target, least)
