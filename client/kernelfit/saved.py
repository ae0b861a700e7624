"""Saved reports: the protobuf JSON mapping, in a fixed order and with one entry on each line."""

import functools
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from kernelfit.errors import KernelfitError
from kernelfit.v1 import common_pb2
from kernelfit.v1.report_pb2 import Report

FORMAT_VERSION = 1

_TRANSIENT = (common_pb2.ERROR_CODE_TIMED_OUT, common_pb2.ERROR_CODE_WORKER_LOST)

Identity = tuple[str, str, str, int, str]


class ReportError(KernelfitError):
    """A saved report cannot be read, is empty, or contradicts another."""


def identity(report: Report) -> Identity:
    """What sets an entry apart within a run. Saved reports are in this order."""
    return report.input, report.member, report.kernel, report.occurrence, report.target


def to_json_object(message: Message) -> dict[str, Any]:
    """What `json_format.MessageToDict` gives with the proto field names, several times faster."""
    result = {}
    for field, value in message.ListFields():
        name, convert = _writer(field)
        result[name] = convert(value) if convert else value
    return result


@functools.cache
def _writer(field: FieldDescriptor) -> tuple[str, Callable[[Any], Any] | None]:
    convert: Callable[[Any], Any] | None = None
    if field.message_type:
        convert = to_json_object
    elif field.enum_type:
        names = {value.number: value.name for value in field.enum_type.values}
        convert = lambda number: names.get(number, number)  # noqa: E731 - one of several values of `convert`
    if not field.is_repeated:
        return field.name, convert
    return field.name, (lambda items: list(map(convert, items))) if convert else list


def dump_reports(reports: Iterable[Report]) -> Iterator[str]:
    """The text of a saved report in pieces, with the entries in the order given."""
    encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
    yield f'{{"format_version": {FORMAT_VERSION}, "reports": ['
    separator = "\n"
    for report in reports:
        yield separator + encode(to_json_object(report))
        separator = ",\n"
    yield "\n]}\n"


def save_reports(reports: Iterable[Report], path: str | os.PathLike[str]) -> None:
    """Writes the reports in their fixed order. The file is replaced whole or not at all."""
    write_atomically(path, dump_reports(sorted(reports, key=identity)))


def write_atomically(path: str | os.PathLike[str], pieces: Iterable[str]) -> None:
    destination = Path(path)
    if destination.exists() and not destination.is_file():  # a pipe or a device must not be replaced
        with destination.open("w", encoding="utf-8") as stream:
            stream.writelines(pieces)
        return
    destination = destination.resolve()
    destination.parent.mkdir(parents=True, exist_ok=True)
    draft = destination.with_name(f".{destination.name}.{os.urandom(4).hex()}")
    try:
        with draft.open("x", encoding="utf-8", newline="") as file:
            if destination.exists():
                draft.chmod(destination.stat().st_mode)
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(destination)
    finally:
        draft.unlink(missing_ok=True)


def load_reports(path: str | os.PathLike[str]) -> list[Report]:
    """The entries of a saved report; `-` is standard input. Raises ReportError."""
    try:
        data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    except OSError as error:
        raise ReportError(f"cannot read {path}: {error.strerror}") from error
    if not data.strip():
        raise ReportError(f"{path} is empty; did the analysis that wrote it fail?")
    try:
        document = json.loads(data, object_hook=_convert_entry)
    except (ValueError, RecursionError) as error:
        raise ReportError(f"{path} is not a saved report (`kernelfit analyze --format json`): {error}") from error
    entries = document.get("reports") if isinstance(document, dict) else None
    if not isinstance(entries, list):
        raise ReportError(f'{path} is not a saved report (`kernelfit analyze --format json`): it has no "reports"')
    version = document.get("format_version", FORMAT_VERSION)
    if version != FORMAT_VERSION:
        raise ReportError(f"{path} has format version {version!r}, and this kernelfit reads {FORMAT_VERSION}")
    return [
        entry if isinstance(entry, Report) else _parse_slowly(entry, f"{path}, entry {number}")
        for number, entry in enumerate(entries, 1)
    ]


def _convert_entry(fields: dict[str, Any]) -> Report | dict[str, Any]:
    """Converts each entry as soon as it is parsed, since a message takes a fraction of a dictionary's memory."""
    if "input" not in fields or ("resources" not in fields and "error" not in fields):
        return fields
    try:
        return Report(**fields)
    except (ValueError, TypeError):
        return fields


def _parse_slowly(entry: object, place: str) -> Report:
    """The whole JSON mapping: other tools' spellings, and fields that a later version has added."""
    from google.protobuf import json_format

    if not isinstance(entry, dict):
        raise ReportError(f"{place} is not an object")
    try:
        report = json_format.ParseDict(entry, Report(), ignore_unknown_fields=True)
    except json_format.ParseError as error:
        raise ReportError(f"{place}: {error}") from error
    if not any(report.HasField(section) for section in ("resources", "occupancy", "error")):
        raise ReportError(f"{place} has neither figures nor an error")
    return report


def merge_reports(shards: Iterable[Iterable[Report]]) -> list[Report]:
    """One ordered report from several. Shards may overlap if they agree; a rerun replaces a job that was lost."""
    merged: dict[Identity, Report] = {}
    for shard in shards:
        for report in shard:
            key = identity(report)
            earlier = merged.setdefault(key, report)
            if earlier is report or report.error.code in _TRANSIENT:
                continue
            if earlier.error.code in _TRANSIENT:
                merged[key] = report
            elif any(getattr(earlier, part) != getattr(report, part) for part in ("resources", "launch", "error")):
                raise ReportError(
                    f"two reports disagree on {report.kernel or 'the input'} in {report.input} for {report.target}; "
                    "are they from different builds?"
                )
            elif report.ByteSize() > earlier.ByteSize():
                merged[key] = report
    return [merged[key] for key in sorted(merged)]
