"""Baselines: saved reports cut down to what the gate compares, so that they change only when a figure does."""

from collections.abc import Iterable

from google.protobuf.message import Message

from kernelfit.diff import Change, Status, compare
from kernelfit.saved import ReportError, identity
from kernelfit.selection import Selection
from kernelfit.v1.report_pb2 import Report

# What a baseline keeps of each message. Lines, sentences and IDs move with edits and build directories, so they go.
_KEPT = {
    "Report": {"input", "member", "kernel", "occurrence", "demangled_name", "target", "origin", "compiler", "error"}
    | {"what_if_from", "resources", "launch", "occupancy", "arrays", "lds"},
    "Occupancy": {"workgroups_per_unit", "threads_per_unit", "waves_per_simd", "limiters", "unit", "fraction"}
    | {"workgroups_per_unit_range"},
    "Arrays": {"arrays"},
    "PrivateArray": {"name", "size_bytes", "home"},
    "Lds": {"instructions", "worst_known_bank_conflict", "variables"},
    "LdsVariable": {"name", "size_bytes"},
}


def baseline_entry(report: Report) -> Report:
    entry = Report()
    entry.CopyFrom(report)
    pending: list[Message] = [entry]
    while pending:
        message = pending.pop()
        for field, value in message.ListFields():
            if field.name not in _KEPT[message.DESCRIPTOR.name]:
                message.ClearField(field.name)
            elif field.message_type and field.message_type.name in _KEPT:
                pending.extend(value if field.is_repeated else [value])
    # A cleared field still holds its memory.
    return Report.FromString(entry.SerializeToString())


def accept(reports: Iterable[Report], baseline: Iterable[Report] = (), only: Selection | None = None) -> list[Report]:
    """The new baseline: the reports, or the old baseline with only the chosen changes made to it.

    Raises ReportError if there are no reports, or if nothing is chosen.
    """
    entries = list(reports)
    if not entries:
        raise ReportError("the report holds no entries, so it cannot be a baseline")
    diff = compare(baseline, entries)
    chosen = [not only or any(only.includes(side) for side in (c.old, c.new) if side) for c in diff.changes]
    if not any(chosen):
        raise ReportError("no entry of the report or the baseline matches the filters")
    old_paths = {new: old for old, new in diff.moved_inputs.items()}
    updated: dict[object, Report] = {}
    for change, taken in zip(diff.changes, chosen, strict=True):
        if side := _side_to_keep(change, taken):
            entry = baseline_entry(side)
            # An input keeps the baseline's spelling of its path, whichever directory this build was made in.
            entry.input = old_paths.get(side.input, side.input) if side is change.new else side.input
            if side is change.new or identity(entry) not in updated:
                updated[identity(entry)] = entry
    return sorted(updated.values(), key=identity)


def _side_to_keep(change: Change, taken: bool) -> Report | None:
    """The kernels of an input that now fails stay, so that its repair is held against them."""
    return change.new if taken and change.status is not Status.NOT_ANALYSED else change.old
