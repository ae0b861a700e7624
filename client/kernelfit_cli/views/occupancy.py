"""One kernel's resources and occupancy."""

from collections.abc import Iterator

from kernelfit import metrics
from kernelfit.metrics import cannot_launch, known, number
from kernelfit.v1 import occupancy_pb2, report_pb2
from kernelfit.v1.report_pb2 import Report
from kernelfit.wording import amount, is_mali, limiter_name, registers_name
from kernelfit_cli.document import Block, Cell, Column, Fact, Facts, Heading, Row, Series, StepCharts, Tone, table_of
from kernelfit_cli.views.words import UNITS, counted, listed, most_waves

_SOURCES: dict[int, str] = {
    report_pb2.LAUNCH_SOURCE_GIVEN: "given",
    report_pb2.LAUNCH_SOURCE_KERNEL: "from the kernel",
    report_pb2.LAUNCH_SOURCE_ASSUMED: "assumed",
}


def facts_of(*facts: Fact) -> list[Facts]:
    """The facts that have something to say, as no block or one."""
    said = [fact for fact in facts if fact.text]
    return [Facts(said)] if said else []


def resources_view(report: Report) -> Iterator[Block]:
    resources, launch = report.resources, report.launch

    def stated(metric: metrics.Metric, rest: str = "") -> str:
        return "" if metric.read(report) is None else metric.describe(report) + rest

    def allocated(count: int, used: int) -> str:
        return f", of {count} allocated" if count > used else ""

    vector = resources.combined_vector_registers or resources.vector_registers
    padding = allocated(resources.allocated_vector_registers, vector)
    dynamic = f", of which the launch adds {launch.dynamic_lds_bytes}" if launch.dynamic_lds_bytes else ""
    per_wave = f", {resources.scratch_bytes_per_wave} per wave" if resources.scratch_bytes_per_wave else ""
    stack = "; a call stack of unknown size comes on top" if resources.dynamic_stack else ""
    spills = [
        stated(metrics.VECTOR_SPILLS, f" {registers_name(report)}") * bool(resources.vector_spills),
        stated(metrics.SCALAR_SPILLS, " SGPRs") * bool(resources.scalar_spills),
    ]
    yield from facts_of(
        Fact(
            "Registers" if is_mali(report) else "VGPRs",
            stated(metrics.VECTOR_REGISTERS, "" if resources.combined_vector_registers else padding),
        ),
        Fact("AGPRs", stated(metrics.ACCUMULATION_REGISTERS)),
        Fact("VGPRs+AGPRs", stated(metrics.COMBINED_REGISTERS, padding)),
        Fact(
            "SGPRs",
            stated(
                metrics.SCALAR_REGISTERS, allocated(resources.allocated_scalar_registers, resources.scalar_registers)
            ),
        ),
        Fact("Uniforms", f"{resources.uniform_registers} registers" * resources.HasField("uniform_registers")),
        Fact("Local memory" if is_mali(report) else "LDS", stated(metrics.LDS, f" bytes per workgroup{dynamic}")),
        Fact(
            "Scratch",
            stated(metrics.SCRATCH, f" bytes per work-item{per_wave}{stack}"),
            "warn" if resources.scratch_bytes_per_lane or stack else "",
        ),
        Fact("Spills", listed(filter(None, spills)), "warn"),
        Fact("Code", stated(metrics.CODE, " bytes")),
        Fact("Launch", _launch(report), "warn" if metrics.assumed_launch(report) else ""),
    )


def _launch(report: Report) -> str:
    launch, resources = report.launch, report.resources
    extents = list(launch.workgroup_shape)
    while extents and extents[-1] == 1:
        extents.pop()
    shape = f" as {'x'.join(map(str, extents))}" if len(extents) > 1 else ""
    source = _SOURCES.get(launch.workgroup_size_source)
    parts = [
        launch.workgroup_size
        and f"{counted(launch.workgroup_size, 'work-item')}{shape}" + (f" ({source})" if source else ""),
        f"{lds} (assumed)" if (lds := metrics.assumed_lds(report)) else None,
        resources.wave_size
        and (f"warps of {resources.wave_size}" if is_mali(report) else f"wave{resources.wave_size}"),
        launch.HasField("cu_mode") and ("CU mode" if launch.cu_mode else "WGP mode"),
        launch.HasField("trap_handler") and ("trap handler" if launch.trap_handler else "no trap handler"),
    ]
    return ", ".join(part for part in parts if isinstance(part, str))


def occupancy_view(report: Report) -> Iterator[Block]:
    if not report.HasField("occupancy"):
        return
    occupancy = report.occupancy
    yield Heading("Occupancy")
    yield from facts_of(
        Fact("Cannot launch", "\n".join(occupancy.launch_obstacles), "bad"),
        Fact("Resident", "" if cannot_launch(report) else _residency(report), "strong"),
        Fact("Limited by", listed(limiter_name(report, limiter) for limiter in occupancy.limiters)),
        Fact("Next step", _next_step(report), "good"),
        Fact("Best size", _best_size(report)),
        Fact(
            "Idle lanes", f"{occupancy.idle_lanes} in each workgroup's last wave" * bool(occupancy.idle_lanes), "warn"
        ),
        Fact("Budget", _budget(report)),
        Fact("LLVM prints", _compiler_figure(report)),
        Fact("Unconfirmed", "\n".join(occupancy.unconfirmed), "warn"),
    )
    if occupancy.limits:
        columns = [
            Column("Limit", "word"),
            Column("Used"),
            Column("Headroom"),
            Column("Workgroups"),
            Column("", "word"),
        ]
        yield table_of(columns, [_limit_row(report, limit) for limit in occupancy.limits])
    yield from _sweeps(report)


def _residency(report: Report) -> str:
    occupancy, ceiling = report.occupancy, most_waves(report)
    noun = "workgroup" if occupancy.workgroups_per_unit == 1 else "workgroups"
    text = f"{metrics.WORKGROUPS.describe(report)} {noun} per {UNITS.get(occupancy.unit, 'unit')}"
    text += f", {occupancy.threads_per_unit} work-items"
    if ceiling:
        waves = "warps per engine" if is_mali(report) else "waves per SIMD"
        text += f"\n{number(occupancy.waves_per_simd)} of {number(ceiling)} {waves} ({occupancy.fraction:.0%})"
    return text


def _next_step(report: Report) -> str:
    step = report.occupancy.next_step
    needs = [
        f"at most {amount(report, cut.limiter, cut.at_most)} "
        + (f"(the compiler pads its count to {cut.current})" if cut.padded else f"({cut.current - cut.at_most} fewer)")
        for cut in step.reductions
    ]
    waves = counted(step.waves_per_simd, "warp" if is_mali(report) else "wave")
    return f"{counted(step.workgroups_per_unit, 'workgroup')} ({waves}) with {listed(needs)}" if needs else ""


def _best_size(report: Report) -> str:
    occupancy = report.occupancy
    if not occupancy.best_workgroup_size:
        return ""
    if occupancy.best_threads_per_unit <= occupancy.threads_per_unit:
        return "no other workgroup size keeps more work-items resident"
    return f"{occupancy.best_workgroup_size} would keep {occupancy.best_threads_per_unit} work-items resident"


def _budget(report: Report) -> str:
    if not report.occupancy.HasField("budget"):
        return ""
    budget = report.occupancy.budget
    named = f" ({budget.addressable_scalar_registers} without VCC and the like)" * bool(
        budget.addressable_scalar_registers
    )
    parts = {
        "vector_registers": f" {registers_name(report)}",
        "combined_vector_registers": " VGPRs+AGPRs",
        "scalar_registers": f" SGPRs{named}",
        "lds_bytes": " bytes of LDS",
    }
    limits = listed(f"{value}{unit}" for field, unit in parts.items() if (value := known(budget, field)) is not None)
    wanted = counted(budget.workgroups_per_unit, "workgroup")
    return f"for {wanted}, at most {limits}" if limits else f"none: {wanted} of this size cannot be resident"


def _compiler_figure(report: Report) -> str:
    occupancy = report.occupancy
    if not occupancy.compiler_differences:
        return ""
    return f"{counted(occupancy.compiler_waves_per_simd, 'wave')} per SIMD. " + " ".join(occupancy.compiler_differences)


def _limit_row(report: Report, limit: occupancy_pb2.Limit) -> Row:
    binds = limit.limiter in report.occupancy.limiters
    tone: Tone = "strong" if binds else ""
    figures = (known(limit, field) for field in ("used", "headroom", "workgroups_per_unit"))
    texts = [limiter_name(report, limit.limiter), *("" if value is None else str(value) for value in figures)]
    return [Cell(text, tone) for text in (*texts, "binds" * binds)]


def _sweeps(report: Report) -> Iterator[Block]:
    sweeps = report.occupancy.sweeps
    used: dict[int, int | None] = {limit.limiter: known(limit, "used") for limit in report.occupancy.limits}
    vector = occupancy_pb2.LIMITER_VECTOR_REGISTERS
    quantities = [
        (limiter_name(report, vector).replace("reg", "Reg"), sweeps.vector_registers, used.get(vector)),
        ("SGPRs", sweeps.scalar_registers, used.get(occupancy_pb2.LIMITER_SCALAR_REGISTERS)),
        ("LDS bytes", sweeps.lds_bytes, used.get(occupancy_pb2.LIMITER_LDS, 0)),
        ("Workgroup size", sweeps.workgroup_size, known(report.launch, "workgroup_size")),
    ]
    series = [
        Series(name, [(step.up_to, step.workgroups_per_unit, step.waves_per_simd) for step in steps], here)
        for name, steps, here in quantities
        if steps
    ]
    if series:
        highest = max(waves for one in series for _, _, waves in one.steps)
        yield Heading("Occupancy as one quantity varies", 3)
        yield StepCharts(series, most_waves(report) or highest or 1)
