"""Wording that several views share."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from kernelfit.metrics import WAVES, Metric, assumed_launch, assumed_lds, assumes_size, known, number
from kernelfit.v1 import common_pb2, occupancy_pb2
from kernelfit.v1.report_pb2 import Report
from kernelfit.wording import place, source_file
from kernelfit_cli.document import Paragraph

UNITS = {occupancy_pb2.UNIT_CU: "CU", occupancy_pb2.UNIT_WGP: "WGP", occupancy_pb2.UNIT_CORE: "core"}
# The assumptions that the mark `*` stands for.
_OF_THE_LAUNCH = re.compile(r"Workgroup size \d|No (dynamic|static) LDS")
_MOST_ASSUMPTIONS = 4


def enum_word(enum: Any, value: int, separator: str = " ") -> str:
    """`LIMITER_WAVE_SLOTS` as "wave slots"; empty for the unspecified value, and for one from a later version."""
    names = enum.DESCRIPTOR.values_by_number
    if not value or value not in names:
        return ""
    name: str = names[value].name.removeprefix(names[0].name.removesuffix("UNSPECIFIED"))
    return name.lower().replace("_", separator)


def counted(count: float, noun: str, plural: str = "") -> str:
    return f"{number(count)} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[str]) -> str:
    words = list(items)
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def arrows(changes: str) -> str:
    return changes.replace(" -> ", " → ")


def left_out(count: int, noun: str, plural: str = "") -> list[Paragraph]:
    more = counted(count, f"more {noun}", plural and f"more {plural}")
    return [Paragraph(f"And {more}.", "quiet")] if count > 0 else []


def is_estimate(report: Report) -> bool:
    return report.origin == common_pb2.ORIGIN_ESTIMATED


def figure(metric: Metric, report: Report) -> str:
    """A table cell: empty if unknown, and `~` before an estimate."""
    value, span = metric.read(report), metric.estimated_span(report)
    return "" if value is None else "~" * bool(span and span[0] != span[1]) + number(value)


def most_waves(report: Report) -> float | None:
    occupancy = report.occupancy
    return occupancy.waves_per_simd / occupancy.fraction if occupancy.fraction else None


def marks(report: Report) -> str:
    return "*" * bool(assumed_launch(report)) + "?" * bool(report.occupancy.unconfirmed)


def waves_cell(report: Report) -> str:
    ceiling, waves = most_waves(report), figure(WAVES, report)
    return waves and waves + (f"/{number(ceiling)}" if ceiling else "") + marks(report)


def legend(reports: Sequence[Report]) -> list[Paragraph]:
    lines = []
    if assumed := sum(bool(assumed_launch(report)) for report in reports):
        sizes = sorted({report.launch.workgroup_size for report in reports if assumes_size(report)})
        size = f"workgroup size {' to '.join(map(str, sorted({sizes[0], sizes[-1]})))}" if sizes else ""
        lds = sorted(set(filter(None, map(assumed_lds, reports))))
        what = listed(filter(None, [size, " or ".join(lds)]))
        flags = ", ".join(["--workgroup-size"] * bool(size) + ["--dynamic-lds"] * bool(lds))
        lines.append(f"* The launch is assumed for {assumed} of {len(reports)}: {what}. Give {flags} or --launch.")
    others = Counter(text for report in reports for text in report.assumptions if not _OF_THE_LAUNCH.match(text))
    lines += (f"Assumed for {count} of {len(reports)}: {text}" for text, count in others.most_common(_MOST_ASSUMPTIONS))
    if any(report.occupancy.unconfirmed for report in reports):
        lines.append("? Rests on a fact that published sources do not confirm.")
    if any(map(is_estimate, reports)):
        lines.append("~ An estimate by kernelfit's allocator, not a compiler's figure.")
    return [Paragraph(line, "quiet") for line in lines]


def provenance(report: Report) -> str:
    origin = enum_word(common_pb2.Origin, report.origin)
    if report.what_if_from:
        return f"a what-if from figures recorded for {report.what_if_from}"
    if not report.compiler or is_estimate(report):
        return origin
    return f"{origin} {'by' if report.origin == common_pb2.ORIGIN_COMPILED else 'from'} {report.compiler}"


def input_name(report: Report) -> str:
    return f"{report.input}({report.member})" if report.member else report.input


def shown(message: Any, field: str) -> str:
    value = known(message, field)
    return "" if value is None else str(value)


def short_place(report: Report, location: common_pb2.SourceLocation) -> str:
    """A line of the kernel's own file needs no file name."""
    if location.line and report.location.line and source_file(report, location) == source_file(report, report.location):
        return f"line {location.line}"
    return place(report, location).rpartition("/")[2]
