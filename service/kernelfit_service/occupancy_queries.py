"""Answers to the calls that take bare numbers. They take microseconds, so the front process serves them itself."""

import math
from typing import Any

from kernelfit.v1 import common_pb2, occupancy_pb2, report_pb2, target_pb2
from kernelfit_service.engines.occupancy import Usage, budget, capacity_of, occupancy
from kernelfit_service.engines.occupancy.inverse import ceiling
from kernelfit_service.engines.occupancy.residency import max_accumulation_registers, waves_per_workgroup
from kernelfit_service.errors import InputError, LimitError
from kernelfit_service.launch import describe_modes
from kernelfit_service.targets import Target, find_target

MAX_TABLE_ROWS = 1_000_000
# Far above any hardware, and low enough for sums to stay within 32 bits.
_LARGEST_AMOUNT = 1 << 24
_AMOUNTS = ("workgroup_size", "vector_registers", "accumulation_registers", "scalar_registers", "lds_bytes")


def answer_query(query: occupancy_pb2.OccupancyQuery) -> report_pb2.Report:
    """Raises InputError for a query that makes no sense."""
    target = find_target(query.target)
    amounts = {name: getattr(query, name) for name in _AMOUNTS}
    _check_amounts(query.workgroup_size, max(amounts.values()))
    usage = Usage(**amounts, **_mode(query.mode))
    result = occupancy(target, usage, with_sweeps=query.sweeps)
    if allowed := budget(target, usage, _wanted_workgroups(target, usage, query)):
        result.budget.CopyFrom(allowed)
    given = {field.name: value for field, value in query.ListFields() if field.name in _AMOUNTS[1:]}
    report = report_pb2.Report(
        target=target.id,
        resources=common_pb2.Resources(wave_size=usage.capacity(target).wave_size, **given),
        launch=report_pb2.Launch(
            workgroup_size=usage.workgroup_size, workgroup_size_source=report_pb2.LAUNCH_SOURCE_GIVEN
        ),
        occupancy=result,
    )
    describe_modes(report.launch, target, cu_mode=usage.cu_mode, trap_handler=usage.trap_handler)
    if not query.HasField("vector_registers"):
        report.assumptions.append("No register count was given, so registers are taken not to limit.")
    if report.launch.HasField("trap_handler") and not query.HasField("scalar_registers"):
        report.assumptions.append("No SGPR count was given, so SGPRs are taken not to limit.")
    return report


def answer_table(table: occupancy_pb2.OccupancyTable) -> occupancy_pb2.OccupancyColumns:
    """Raises InputError for a table that makes no sense, and LimitError for one that is too long."""
    # Imported here to keep NumPy out of the service's start-up.
    import numpy as np

    from kernelfit_service.engines.occupancy.columns import residency_columns

    target = find_target(table.target)
    given = {name: column for name in _AMOUNTS if (column := getattr(table, name))}
    rows = max(map(len, given.values()), default=0)
    if rows > MAX_TABLE_ROWS:
        raise LimitError(f"the table has {rows:,} rows; the limit is {MAX_TABLE_ROWS:,}")
    if "workgroup_size" not in given:
        raise InputError("the table has no workgroup_size")
    if ragged := [f"{name} has {len(column)}" for name, column in given.items() if len(column) not in (1, rows)]:
        raise InputError(f"each column needs 1 or {rows} values, but {' and '.join(ragged)}")
    columns = {name: np.array(column, dtype=np.uint32) for name, column in given.items()}
    _check_amounts(int(columns["workgroup_size"].min()), max(int(column.max()) for column in columns.values()))
    signed: dict[str, Any] = {name: column.view(np.int32) for name, column in columns.items()}
    usage = Usage(**signed, **_mode(table.mode))
    workgroups, waves, limiter_mask = residency_columns(target, usage, rows)
    capacity = usage.capacity(target)
    return occupancy_pb2.OccupancyColumns(
        target=target.id,
        workgroups_per_unit=workgroups.tolist(),
        waves_per_unit=waves.tolist(),
        limiter_mask=limiter_mask.tolist(),
        simds_per_unit=capacity.simds,
        unit=capacity.unit,
        unconfirmed=[caveat.text for caveat in target.caveats],
    )


def describe(target: Target) -> target_pb2.Target:
    capacity = capacity_of(target)
    return target_pb2.Target(
        id=target.id,
        vendor=target.vendor,
        family=target.family,
        aliases=target.aliases,
        wave_sizes=target.wave_sizes,
        unit=capacity.unit,
        simds_per_unit=capacity.simds,
        waves_per_unit=capacity.wave_slots,
        max_vector_registers=target.max_vector_registers,
        max_accumulation_registers=max_accumulation_registers(target) or None,
        lds_bytes_per_unit=getattr(target, "lds_bytes_per_unit", None),
        max_lds_bytes=target.max_lds_bytes,
        max_workgroup_size=target.max_workgroup_size,
        compilable=target.compilable,
        sources=[f"{figure}: {source}" for figure, source in target.sources.items() if getattr(target, figure)],
        unconfirmed=[caveat.text for caveat in target.caveats],
    )


def _mode(mode: occupancy_pb2.ExecutionMode) -> dict[str, Any]:
    return {"wave_size": mode.wave_size or None, "cu_mode": mode.cu_mode, "trap_handler": not mode.no_trap_handler}


def _check_amounts(smallest_workgroup: int, largest_amount: int) -> None:
    if smallest_workgroup < 1:
        raise InputError("a workgroup has at least 1 work-item")
    if largest_amount > _LARGEST_AMOUNT:
        raise InputError(f"{largest_amount:,} is no plausible size or count; the limit is {_LARGEST_AMOUNT:,}")


def _wanted_workgroups(target: Target, usage: Usage, query: occupancy_pb2.OccupancyQuery) -> int:
    if query.WhichOneof("wanted") is None:
        return 1
    capacity = usage.capacity(target)
    per_workgroup = waves_per_workgroup(capacity, usage.workgroup_size) / capacity.simds
    wanted = query.wanted_workgroups_per_unit or query.wanted_waves_per_simd / per_workgroup
    most = ceiling(target, usage)
    if not 0 < wanted <= most:
        reach = f"{most} workgroups, or {most * per_workgroup:g} waves per SIMD"
        raise InputError(f"with {usage.workgroup_size} work-items a workgroup, {target.id} holds from 1 to {reach}")
    return math.ceil(wanted)
