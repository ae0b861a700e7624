"""Why a kernel has the scratch or the occupancy that it has, and which line to look at."""

from dataclasses import dataclass

from kernelfit.metrics import LDS, number
from kernelfit.v1 import arrays_pb2, occupancy_pb2, pressure_pb2
from kernelfit.v1.common_pb2 import SourceLocation
from kernelfit.v1.report_pb2 import Report
from kernelfit.wording import amount, limiter_name, registers_name

_CLASSES: dict[int, int] = {
    occupancy_pb2.LIMITER_VECTOR_REGISTERS: pressure_pb2.REGISTER_CLASS_VECTOR,
    occupancy_pb2.LIMITER_SCALAR_REGISTERS: pressure_pb2.REGISTER_CLASS_SCALAR,
}


@dataclass(frozen=True)
class Cause:
    # Where the line is unknown, the kernel's own location, which may be unknown too.
    location: SourceLocation
    brief: str = ""
    # More on it, as sentences.
    detail: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, [self.brief and f"{self.brief}.", self.detail]))


def _located(report: Report, location: SourceLocation) -> SourceLocation:
    return location if location.line else report.location


def scratch_cause(report: Report, before: Report | None = None) -> Cause:
    """The largest share of the scratch or, beside an earlier report, of its growth."""
    before = before or Report()
    earlier = {array.name: array.size_bytes for array in _in_scratch(before)}
    grown = [(array.size_bytes - earlier.get(array.name, 0), array) for array in _in_scratch(report)]
    growth, array = max(grown, key=lambda pair: pair[0], default=(0, None))
    spills, earlier_spills = report.resources.vector_spills, before.resources.vector_spills
    if spills > earlier_spills and 4 * (spills - earlier_spills) >= growth:
        brief = f"{spills} {registers_name(report)} spilled" + (f", up from {earlier_spills}" if earlier_spills else "")
        return _at_peak(report, occupancy_pb2.LIMITER_VECTOR_REGISTERS, brief)
    if array and growth > 0:
        size = f"{earlier[array.name]} → {array.size_bytes}" if array.name in earlier else array.size_bytes
        kind = "array" if array.elements > 1 else "variable"
        others = sum(growth > 0 for growth, _ in grown) - 1
        brief = f"{kind} `{array.name}` ({size} B)" + f" and {others} more" * bool(others)
        return Cause(_located(report, array.location), brief, array.reason)
    if report.resources.dynamic_stack or report.pressure.scratch.call_stack_bytes:
        return Cause(report.location, "a call stack")
    return Cause(report.location)


def _in_scratch(report: Report) -> list[arrays_pb2.PrivateArray]:
    return [array for array in report.arrays.arrays if array.home == arrays_pb2.ARRAY_HOME_SCRATCH]


def occupancy_cause(report: Report, before: Report | None = None) -> Cause:
    """What limits residency, how it moved since an earlier report, and what the next step up would take."""
    causes = [cause for limiter in report.occupancy.limiters if (cause := limiter_cause(report, limiter, before))]
    briefs = [cause.brief for cause in causes]
    if before:
        briefs += _launch_changes(report, before)
    limiters = " and ".join(limiter_name(report, limiter) for limiter in report.occupancy.limiters)
    details = [cause.detail for cause in causes if cause.detail] + list(report.occupancy.launch_obstacles)
    step = report.occupancy.next_step
    if step.reductions and not any(cut.padded for cut in step.reductions):
        needs = " and ".join(amount(report, cut.limiter, cut.at_most) for cut in step.reductions)
        details.append(f"The next step up, {number(step.waves_per_simd)} waves/SIMD, needs at most {needs}.")
    brief = "; ".join(briefs) or (limiters and f"limited by {limiters}")
    return Cause(causes[0].location if causes else report.location, brief, " ".join(details))


def limiter_cause(report: Report, limiter: int, before: Report | None = None) -> Cause | None:
    """Where a resource goes. None if it is not a resource, or did not grow."""
    used, earlier = _use(report, limiter), _use(before, limiter) if before else None
    if used is None or (earlier is not None and used <= earlier):
        return None
    name = "LDS bytes" if limiter == occupancy_pb2.LIMITER_LDS else limiter_name(report, limiter)
    brief = amount(report, limiter, used) if earlier is None else f"{name} {earlier} → {used}"
    if limiter != occupancy_pb2.LIMITER_LDS:
        return _at_peak(report, limiter, brief)
    before = before or Report()
    sizes = {variable.name: variable.size_bytes for variable in before.lds.variables}
    grown = [(variable.size_bytes - sizes.get(variable.name, 0), variable) for variable in report.lds.variables]
    growth, variable = max(grown, key=lambda pair: pair[0], default=(0, None))
    dynamic = report.launch.dynamic_lds_bytes
    if dynamic - before.launch.dynamic_lds_bytes > growth:
        return Cause(report.location, brief, f"The launch adds {dynamic} bytes of dynamic LDS.")
    if variable and growth > 0:
        was = f", up from {sizes[variable.name]}" if variable.name in sizes else ""
        detail = f"`{variable.name}` takes {variable.size_bytes} bytes{was}."
        return Cause(_located(report, variable.location), brief, detail)
    return Cause(report.location, brief)


def _use(report: Report, limiter: int) -> int | None:
    resources = report.resources
    if limiter == occupancy_pb2.LIMITER_LDS:
        total = LDS.read(report)
        return None if total is None else int(total)
    if limiter == occupancy_pb2.LIMITER_VECTOR_REGISTERS:
        return resources.combined_vector_registers or resources.vector_registers or None
    return resources.scalar_registers or None if limiter == occupancy_pb2.LIMITER_SCALAR_REGISTERS else None


def _at_peak(report: Report, limiter: int, brief: str) -> Cause:
    peak = next((peak for peak in report.pressure.peaks if peak.register_class == _CLASSES[limiter]), None)
    if peak is None or not peak.point.location.line:
        return Cause(report.location, brief)
    detail = f"{peak.live_registers} registers are live at line {peak.point.location.line}"
    # Where a register has four channels, the shares count channels.
    if peak.defining_lines and peak.defining_lines[0].registers <= peak.live_registers:
        share = peak.defining_lines[0]
        detail += f", and line {share.location.line} defines {share.registers} of them"
    return Cause(peak.point.location, brief, f"{detail}.")


def _launch_changes(report: Report, before: Report) -> list[str]:
    pairs = {
        "workgroup size": (before.launch.workgroup_size, report.launch.workgroup_size),
        "wave size": (before.resources.wave_size, report.resources.wave_size),
        "CU mode": tuple("on" if side.launch.cu_mode else "off" for side in (before, report)),
        "trap handler": tuple("on" if side.launch.trap_handler else "off" for side in (before, report)),
    }
    return [f"{name} {old} → {new}" for name, (old, new) in pairs.items() if old != new]
