"""Picking entries from a report, and moving the paths in them from one tree to another."""

import operator
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from google.protobuf.message import Message

from kernelfit.config import ConfigError, near
from kernelfit.metrics import METRICS, Metric
from kernelfit.names import matches, matches_kernel, matches_target
from kernelfit.v1.common_pb2 import SourceLocation
from kernelfit.v1.report_pb2 import Report

_CONDITION = re.compile(r"\s*(\w+)\s*(<=|>=|!=|==|=|<|>)\s*(\d+(?:\.\d+)?)\s*")
_OPERATORS = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "==": operator.eq,
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
}
_SHORT_NAMES = {
    "waves": "waves_per_simd",
    "workgroups": "workgroups_per_unit",
    "threads": "threads_per_unit",
    "scratch": "scratch_bytes_per_lane",
    "spills": "vector_spills",
    "registers": "vector_registers",
    "vgprs": "vector_registers",
    "agprs": "accumulation_registers",
    "sgprs": "scalar_registers",
    "lds": "lds_bytes",
    "code": "code_bytes",
}


def find_metric(name: str) -> Metric:
    """A metric by its full or its short name. Raises ConfigError."""
    metric = METRICS.get(_SHORT_NAMES.get(name.lower(), name.lower()))
    if metric is None:
        raise ConfigError(f"unknown figure {name!r}; {near(name, [*_SHORT_NAMES, *METRICS])}")
    return metric


def parse_condition(text: str) -> Callable[[Report], bool]:
    """A test such as `scratch>0`, which an unknown figure never meets. Raises ConfigError."""
    parts = _CONDITION.fullmatch(text)
    if not parts:
        raise ConfigError(f"{text!r} is not a condition such as 'scratch>0' or 'waves<=4'")
    metric, holds, bound = find_metric(parts[1]), _OPERATORS[parts[2]], float(parts[3])

    def met(report: Report) -> bool:
        span = metric.bounds(report)
        # The bound itself is tried too, so that `!=` fails on an interval around it.
        return span is not None and all(holds(value, bound) for value in (*span, sorted((*span, bound))[1]))

    return met


@dataclass(frozen=True)
class Selection:
    """An entry must match one pattern of each kind that is given, and meet every condition."""

    kernels: Sequence[str] = ()
    targets: Sequence[str] = ()
    inputs: Sequence[str] = ()
    ids: Sequence[str] = ()
    conditions: Sequence[Callable[[Report], bool]] = ()

    def __bool__(self) -> bool:
        return bool(self.kernels or self.targets or self.inputs or self.ids or self.conditions)

    def includes(self, report: Report) -> bool:
        return (
            _any(self.kernels, lambda pattern: matches_kernel(pattern, report.kernel, report.demangled_name))
            and _any(self.targets, lambda pattern: matches_target(pattern, report.target))
            and _any(self.inputs, lambda pattern: any(matches(p, report.input) for p in (pattern, f"*/{pattern}")))
            and _any(self.ids, report.id.startswith)
            and all(condition(report) for condition in self.conditions)
        )


def _any(patterns: Sequence[str], test: Callable[[str], bool]) -> bool:
    return not patterns or any(map(test, patterns))


def map_prefixes(reports: Iterable[Report], prefixes: Sequence[tuple[str, str]]) -> None:
    """Rewrites every input and source path in place. The longest prefix that ends at a `/` wins."""
    if not prefixes:
        return
    ordered = sorted(((old.rstrip("/") + "/", new) for old, new in prefixes), key=lambda pair: -len(pair[0]))

    def mapped(path: str) -> str:
        for old, new in ordered:
            if path.startswith(old):
                return path[len(old) :] if new in ("", ".") else f"{new.rstrip('/')}/{path[len(old) :]}"
        return path

    for report in reports:
        report.input = mapped(report.input)
        pending: list[Message] = [report]
        while pending:
            message = pending.pop()
            if isinstance(message, SourceLocation):
                message.file = mapped(message.file)
                continue
            for field, value in message.ListFields():
                if field.message_type and field.name not in ("resources", "launch", "occupancy"):
                    pending.extend(value if field.is_repeated else [value])
