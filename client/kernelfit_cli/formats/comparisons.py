"""A diff or a verdict as JSON, and a diff as CSV."""

from collections.abc import Iterator
from typing import Any

from kernelfit.diff import COMPARED, Change, Diff
from kernelfit.findings import Finding, Verdict
from kernelfit.metrics import assumed_launch, failed
from kernelfit.v1.report_pb2 import Report
from kernelfit.wording import source_file
from kernelfit_cli.formats.spreadsheet import Value, csv_lines
from kernelfit_cli.views.diff import listed_changes

Json = dict[str, Any]

_NAMING = ("input", "member", "kernel", "demangled_name", "target", "id")


def _present(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value not in ("", [], None)}


def _naming(report: Report) -> Json:
    return {name: getattr(report, name) for name in _NAMING}


def _error(change: Change) -> str:
    return change.new.error.message if change.new else ""


def diff_json(diff: Diff, top: int | None) -> Json:
    return {
        "counts": diff.counts(),
        "notices": diff.notices,
        "totals": [
            {"target": total.target, "metric": total.metric.name}
            | {field: getattr(total, field) for field in ("kernels", "old", "new", "helped", "hurt")}
            for total in diff.totals
        ],
        "changes": [_change(change) for change in listed_changes(diff)[: top or None]],
    }


def _change(change: Change) -> Json:
    deltas = [{"metric": d.metric.name, "old": d.old, "new": d.new, "hurts": d.hurts} for d in change.deltas]
    fields = {
        "old_kernel": change.old.kernel if change.old and change.renamed else "",
        "deltas": deltas,
        "assumed_launch": assumed_launch(change.report),
        "error": _error(change),
    }
    return _present({"status": change.status} | _naming(change.report) | fields)


def diff_rows(diff: Diff, top: int | None) -> Iterator[str]:
    def row(change: Change) -> list[Value]:
        sides = [None if side is None or failed(side) else side for side in (change.old, change.new)]
        return [
            change.status,
            *_naming(change.report).values(),
            change.old.kernel if change.old and change.renamed else "",
            *(metric.read(side) if side else None for metric in COMPARED for side in sides),
            ", ".join(assumed_launch(change.report)),
            _error(change),
        ]

    figures = (f"{side}_{metric.name}" for metric in COMPARED for side in ("old", "new"))
    header = ["status", *_NAMING, "old_kernel", *figures, "assumed_launch", "error"]
    return csv_lines(header, map(row, listed_changes(diff)[: top or None]))


def verdict_json(verdict: Verdict) -> Json:
    return {
        "passed": verdict.passed,
        "entries": len(verdict.reports),
        "notices": verdict.notices,
        "findings": [_finding(finding) for finding in verdict.findings],
    }


def _finding(finding: Finding) -> Json:
    location = finding.location
    fields = {
        "message": finding.message,
        "gains": list(finding.gains),
        "cause": str(finding.cause or ""),
        "location": {"file": source_file(finding.report, location), "line": location.line} if location.line else None,
        "assumed_launch": list(finding.assumed),
        "reason": finding.reason,
    }
    return _present({"rule": finding.rule, "level": finding.level} | _naming(finding.report) | fields)
