"""Filters, sorts and writes reports, for `analyze` and `show`."""

import argparse
import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from kernelfit.errors import InvalidRequestError
from kernelfit.saved import identity
from kernelfit.v1.report_pb2 import Report
from kernelfit_cli import output

if TYPE_CHECKING:
    from kernelfit.selection import Selection


def selection_of(arguments: argparse.Namespace, targets: Sequence[str]) -> "Selection | None":
    if not (arguments.kernel or targets or arguments.input or arguments.id or arguments.where):
        return None
    from kernelfit.selection import Selection, parse_condition

    conditions = [parse_condition(text) for text in arguments.where]
    return Selection(arguments.kernel, targets, arguments.input, arguments.id, conditions)


def apply_prefix_map(arguments: argparse.Namespace, reports: list[Report]) -> list[Report]:
    if arguments.prefix_map:
        from kernelfit.selection import map_prefixes

        map_prefixes(reports, arguments.prefix_map)
    return reports


class Listing:
    """It is made before the analysis, so that a mistake in a flag costs no wait."""

    def __init__(self, arguments: argparse.Namespace, targets: Sequence[str]) -> None:
        self._arguments = arguments
        self._selection = selection_of(arguments, targets)
        self._order = _order(arguments.sort) if arguments.sort else None

    def write(self, reports: list[Report], given_paths: Sequence[str] = ()) -> list[Report]:
        """Returns the entries that the filters chose."""
        arguments = self._arguments
        chosen = self._choose(sorted(reports, key=identity))
        if self._order:
            chosen.sort(key=self._order)
        listed = chosen[: arguments.top or None]
        if arguments.format in ("json", "csv"):
            output.write_records(arguments, listed)
        else:
            from kernelfit_cli.presentation import present_reports

            present_reports(arguments, chosen, given_paths)
        return chosen

    def _choose(self, reports: list[Report]) -> list[Report]:
        selection = self._selection
        if selection is None:
            return reports
        chosen = [report for report in reports if selection.includes(report) or _hides_kernels(report, selection)]
        if reports and not chosen and not selection.conditions:
            raise InvalidRequestError(no_match_message(selection, reports))
        return chosen


def _hides_kernels(report: Report, selection: "Selection") -> bool:
    """An input that failed as a whole may hold the kernels that were asked for."""
    return not report.kernel and report.HasField("error") and not (selection.inputs or selection.ids)


def no_match_message(selection: "Selection", reports: Sequence[Report]) -> str:
    import difflib

    from kernelfit.metrics import display_name
    from kernelfit.names import bare_name, matches_target

    targets = sorted({report.target for report in reports if report.target})
    if any(not any(matches_target(pattern, target) for target in targets) for pattern in selection.targets):
        return f"no entry matches the filters; the targets, by their IDs, are {', '.join(targets)}"
    names = sorted({bare_name(display_name(report)) for report in reports})
    for pattern in selection.kernels:
        if pattern not in names and any(pattern in name for name in names):
            return f"no entry matches the filters; a pattern must match the whole name, as '*{pattern}*' would"
        if pattern not in names and (close := difflib.get_close_matches(pattern, names[:2000], n=1)):
            return f"no entry matches the filters; did you mean --kernel '{close[0]}'?"
    return "no entry matches the filters"


def _order(key: str) -> Callable[[Report], Any]:
    from kernelfit.metrics import display_name
    from kernelfit.names import bare_name
    from kernelfit.selection import find_metric
    from kernelfit_cli.views.attention import urgency

    plain: dict[str, Callable[[Report], Any]] = {
        "attention": urgency,
        "name": lambda report: bare_name(display_name(report)).casefold(),
        "target": lambda report: report.target,
        "input": identity,
    }
    if key in plain:
        return plain[key]
    metric = find_metric(key)
    return lambda report: -metric.badness(metric.worst(span)) if (span := metric.bounds(report)) else math.inf
