"""The figures of a report that can be sorted, filtered, compared and given a budget."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from kernelfit.v1 import report_pb2
from kernelfit.v1.common_pb2 import ORIGIN_RECORDED, Range
from kernelfit.v1.report_pb2 import Report
from kernelfit.wording import is_mali

Span = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Metric:
    name: str
    label: str
    # The figure, or None if it is unknown.
    read: Callable[[Report], float | None]
    # For an estimate, the interval in which the real figure is expected.
    estimated_span: Callable[[Report], Span | None] = lambda _: None
    higher_is_better: bool = False
    # Every kernel on every target has this figure, even if a report does not know it.
    universal: bool = False
    # Where the figure is not recorded, the interval that the report's other figures prove.
    implied_span: Callable[[Report], Span | None] = lambda _: None

    def bounds(self, report: Report) -> Span | None:
        """The figure twice, or else what follows from the others."""
        value = self.read(report)
        return self.implied_span(report) if value is None else (value, value)

    def span(self, report: Report) -> Span | None:
        """The lowest and the highest that the real figure may be."""
        value = self.read(report)
        return None if value is None else self.estimated_span(report) or (value, value)

    def badness(self, value: float) -> float:
        return -value if self.higher_is_better else value

    def best(self, span: Span) -> float:
        return span[self.higher_is_better]

    def worst(self, span: Span) -> float:
        return span[not self.higher_is_better]

    def describe(self, report: Report) -> str:
        """The figure in words, with its range if it is an estimate: "40", "~40 (36 to 44)" or "unknown"."""
        value, span = self.read(report), self.span(report)
        if value is None or span is None:
            bounds = self.implied_span(report)
            return " to ".join(dict.fromkeys(map(number, bounds))) if bounds else "unknown"
        if span[0] == span[1]:
            return number(value)
        return f"~{number(value)} ({number(span[0])} to {number(span[1])})"


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def known(message: Any, field: str) -> Any:
    """A field's value, or None if it is unset."""
    return getattr(message, field) if message.HasField(field) else None


def display_name(report: Report) -> str:
    return report.demangled_name or report.kernel


def failed(report: Report) -> bool:
    return report.HasField("error")


def cannot_launch(report: Report) -> bool:
    return report.occupancy.HasField("workgroups_per_unit") and not report.occupancy.workgroups_per_unit


def assumes_size(report: Report) -> bool:
    return report.launch.workgroup_size_source == report_pb2.LAUNCH_SOURCE_ASSUMED


def assumed_lds(report: Report) -> str:
    """What is assumed of LDS, if anything. On Mali it costs no residency."""
    if is_mali(report):
        return ""
    if report.origin == ORIGIN_RECORDED and report.HasField("occupancy") and not report.resources.HasField("lds_bytes"):
        return "no static LDS" if report.launch.dynamic_lds_bytes else "no LDS"
    return "no dynamic LDS" * (report.launch.dynamic_lds_source == report_pb2.LAUNCH_SOURCE_ASSUMED)


def assumed_launch(report: Report) -> list[str]:
    """The launch settings behind a report's occupancy that nothing confirms."""
    size = f"workgroup size {report.launch.workgroup_size}" * assumes_size(report)
    return list(filter(None, [size, assumed_lds(report)]))


def _field(section: str, field: str) -> Callable[[Report], float | None]:
    def read(report: Report) -> float | None:
        message = getattr(report, section)
        value: float = getattr(message, field)
        return value if value or message.HasField(field) else None

    return read


def _span(interval: Range | None) -> Span | None:
    return None if interval is None else (interval.low, interval.high)


def _resource(name: str, label: str, *, ranged: bool = False, universal: bool = False) -> Metric:
    def span(report: Report) -> Span | None:
        return _span(known(report.resources, f"{name}_range")) if ranged else None

    return Metric(name, label, _field("resources", name), span, universal=universal)


def _residency(name: str, label: str) -> Metric:
    def span(report: Report) -> Span | None:
        occupancy = report.occupancy
        workgroups = _span(known(occupancy, "workgroups_per_unit_range"))
        if workgroups is None or name == "workgroups_per_unit":
            return workgroups
        if not occupancy.workgroups_per_unit:
            return 0, math.inf if workgroups[1] else 0
        each = getattr(occupancy, name) / occupancy.workgroups_per_unit
        return round(workgroups[0] * each, 9), round(workgroups[1] * each, 9)

    return Metric(name, label, _field("occupancy", name), span, higher_is_better=True, universal=True)


def _implied_vector_registers(report: Report) -> Span | None:
    """A binary records one count: the AGPRs plus the VGPRs rounded up to 4, or on gfx908 the larger of the two."""
    resources = report.resources
    combined, agprs = resources.combined_vector_registers, resources.accumulation_registers
    if 0 < agprs < combined:
        return max(combined - agprs - 3, 0), combined - agprs
    most = combined or resources.allocated_vector_registers
    return (0, most) if most else None


def _implied_combined_registers(report: Report) -> Span | None:
    return VECTOR_REGISTERS.span(report) or _implied_vector_registers(report)


def _total_lds(report: Report) -> float | None:
    static = known(report.resources, "lds_bytes")
    return None if static is None else static + report.launch.dynamic_lds_bytes


WAVES = _residency("waves_per_simd", "waves/SIMD")
WORKGROUPS = _residency("workgroups_per_unit", "workgroups/unit")
THREADS = _residency("threads_per_unit", "work-items/unit")
SCRATCH = _resource("scratch_bytes_per_lane", "scratch B/lane", ranged=True, universal=True)
VECTOR_SPILLS = _resource("vector_spills", "VGPR spills", ranged=True)
SCALAR_SPILLS = _resource("scalar_spills", "SGPR spills")
VECTOR_REGISTERS = replace(
    _resource("vector_registers", "VGPRs", ranged=True, universal=True), implied_span=_implied_vector_registers
)
ACCUMULATION_REGISTERS = _resource("accumulation_registers", "AGPRs")
COMBINED_REGISTERS = replace(
    _resource("combined_vector_registers", "VGPRs+AGPRs", universal=True), implied_span=_implied_combined_registers
)
SCALAR_REGISTERS = _resource("scalar_registers", "SGPRs", ranged=True)
LDS = Metric("lds_bytes", "LDS bytes", _total_lds, universal=True)
LDS_INSTRUCTIONS = Metric("lds_instructions", "LDS instructions", _field("lds", "instructions"))
BANK_CONFLICT = Metric("bank_conflict", "bank conflict ways", _field("lds", "worst_known_bank_conflict"))
CODE = _resource("code_bytes", "code bytes")

# Most important first.
METRICS = {
    metric.name: metric
    for metric in (
        WAVES,
        WORKGROUPS,
        THREADS,
        SCRATCH,
        VECTOR_SPILLS,
        SCALAR_SPILLS,
        VECTOR_REGISTERS,
        ACCUMULATION_REGISTERS,
        COMBINED_REGISTERS,
        SCALAR_REGISTERS,
        LDS,
        BANK_CONFLICT,
        LDS_INSTRUCTIONS,
        CODE,
    )
}
