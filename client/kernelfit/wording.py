"""Words for limiters and places, which the gate's findings and the command line share."""

import posixpath

from kernelfit.v1 import occupancy_pb2
from kernelfit.v1.common_pb2 import SourceLocation
from kernelfit.v1.report_pb2 import Report

_LIMITERS: dict[int, str] = {
    occupancy_pb2.LIMITER_WAVE_SLOTS: "wave slots",
    occupancy_pb2.LIMITER_VECTOR_REGISTERS: "VGPRs",
    occupancy_pb2.LIMITER_SCALAR_REGISTERS: "SGPRs",
    occupancy_pb2.LIMITER_LDS: "LDS",
    occupancy_pb2.LIMITER_WORKGROUP_SLOTS: "workgroup slots",
    occupancy_pb2.LIMITER_WORKGROUP_SIZE: "workgroup size",
}


def is_mali(report: Report) -> bool:
    return report.target.startswith("mali")


def registers_name(report: Report) -> str:
    return "registers" if is_mali(report) else "VGPRs"


def limiter_name(report: Report, limiter: int) -> str:
    if limiter != occupancy_pb2.LIMITER_VECTOR_REGISTERS:
        return _LIMITERS.get(limiter, "another limit")
    return "VGPRs+AGPRs" if report.resources.HasField("combined_vector_registers") else registers_name(report)


def amount(report: Report, limiter: int, value: int) -> str:
    """Some of a limiter's resource: "40 VGPRs", "8192 bytes of LDS"."""
    unit = "bytes of LDS" if limiter == occupancy_pb2.LIMITER_LDS else limiter_name(report, limiter)
    return f"{value} {unit.replace('Rs', 'R').replace('ters', 'ter') if value == 1 else unit}"


def source_file(report: Report, location: SourceLocation) -> str:
    """A location that names no file is in the input itself."""
    return posixpath.normpath(location.file) if location.file else report.input


def place(report: Report, location: SourceLocation) -> str:
    """`file:line`, or nothing if the line is unknown."""
    return f"{source_file(report, location)}:{location.line}" if location.line else ""
