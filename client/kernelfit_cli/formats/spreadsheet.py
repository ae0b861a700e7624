"""CSV. An unknown figure is an empty cell."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from kernelfit.metrics import METRICS, assumed_launch, known
from kernelfit.v1 import common_pb2, occupancy_pb2
from kernelfit.v1.report_pb2 import Report
from kernelfit.v1.target_pb2 import Target
from kernelfit_cli.messages import printable
from kernelfit_cli.views.words import enum_word

Value = str | float | None


def csv_lines(header: Sequence[str], rows: Iterable[Iterable[Value]]) -> Iterator[str]:
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    for row in chain([header], rows):
        writer.writerow(map(_inert, row))
        yield buffer.getvalue()
        buffer.seek(0)
        buffer.truncate()


def _inert(value: Value) -> Value:
    """A spreadsheet would run text that starts as a formula does."""
    if isinstance(value, str):
        return "'" * value.lstrip().startswith(("=", "+", "-", "@")) + printable(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _report_values(report: Report) -> dict[str, Value]:
    occupancy, launch, resources = report.occupancy, report.launch, report.resources
    step = occupancy.next_step
    return {
        "input": report.input,
        "member": report.member,
        "kernel": report.kernel,
        "demangled_name": report.demangled_name,
        "target": report.target,
        "origin": enum_word(common_pb2.Origin, report.origin),
        "workgroup_size": known(launch, "workgroup_size"),
        **{name: metric.read(report) for name, metric in METRICS.items()},
        "dynamic_lds_bytes": known(launch, "dynamic_lds_bytes"),
        "dynamic_stack": None if known(resources, "dynamic_stack") is None else int(resources.dynamic_stack),
        "wave_size": known(resources, "wave_size"),
        "limiters": " ".join(enum_word(occupancy_pb2.Limiter, limiter, "_") for limiter in occupancy.limiters),
        "next_step_workgroups": known(step, "workgroups_per_unit"),
        "next_step_needs": " ".join(
            f"{enum_word(occupancy_pb2.Limiter, cut.limiter, '_')}<={cut.at_most}" for cut in step.reductions
        ),
        "best_workgroup_size": known(occupancy, "best_workgroup_size"),
        "compiler_waves_per_simd": known(occupancy, "compiler_waves_per_simd"),
        "compiler_differences": " ".join(occupancy.compiler_differences),
        "vector_registers_low": known(resources.vector_registers_range, "low"),
        "vector_registers_high": known(resources.vector_registers_range, "high"),
        "assumed_launch": ", ".join(assumed_launch(report)),
        "assumptions": " ".join(report.assumptions),
        "unconfirmed": " ".join(occupancy.unconfirmed),
        "warnings": " ".join(report.warnings),
        "what_if_from": report.what_if_from,
        "compiler": report.compiler,
        "id": report.id,
        "error": report.error.message,
    }


def report_rows(reports: Iterable[Report]) -> Iterator[str]:
    return csv_lines(list(_report_values(Report())), (_report_values(report).values() for report in reports))


def target_rows(targets: Iterable[Target]) -> Iterator[str]:
    figures = [field.name for field in Target.DESCRIPTOR.fields if field.has_presence]
    rows = (
        [
            *(target.id, target.vendor, target.family, ", ".join(target.aliases)),
            *(" ".join(map(str, target.wave_sizes)), enum_word(occupancy_pb2.Unit, target.unit)),
            *(known(target, figure) for figure in figures),
            int(target.compilable),
        ]
        for target in targets
    )
    return csv_lines(["id", "vendor", "family", "aliases", "wave_sizes", "unit", *figures, "compilable"], rows)
