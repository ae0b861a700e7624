"""Saved reports: the protobuf JSON mapping, in a fixed order and with one entry on each line."""

import contextlib
import functools
import json
import math
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, Any

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from kernelfit.errors import KernelfitError
from kernelfit.files import write_atomically
from kernelfit.v1 import common_pb2
from kernelfit.v1.report_pb2 import Report

FORMAT_VERSION = 1

_OPENING, _CLOSING = f'{{"format_version": {FORMAT_VERSION}, "reports": [', "]}"
# Lists of objects that hold no further such lists. They are most of a report, and only a kernel's full view reads them.
_BULKY = (
    "accesses instruction_mix lds_bytes limits lines points scalar_registers values vector_registers workgroup_size"
)
_AFTER_BULKY_NAME = "|".join(rf'(?<="{name}":{space}\[\{{)' for name in _BULKY.split() for space in ("", " "))
_BULKY_LIST = rf"\[\{{(?:{_AFTER_BULKY_NAME})(?:[^\]]*+(?<!\}})\])*+[^\]]*+\]".encode()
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
    yield _OPENING
    separator = "\n"
    for report in reports:
        yield separator + encode(to_json_object(report))
        separator = ",\n"
    yield f"\n{_CLOSING}\n"


def save_reports(reports: Iterable[Report], path: str | os.PathLike[str]) -> None:
    """Writes the reports in their fixed order. The file is replaced whole or not at all."""
    write_atomically(path, dump_reports(sorted(reports, key=identity)))


def load_reports(path: str | os.PathLike[str], *, brief: bool = False) -> list[Report]:
    """The entries of a saved report; `-` is standard input. Raises ReportError.

    `brief` leaves out the long lists that neither a diff nor the gate reads, which saves most of the time and memory.
    """
    parse = _parse_briefly if brief else json.loads
    try:
        with contextlib.nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            document = _read_lines(file, parse) or parse(file.read() or b"{}", object_hook=_convert_entry)
    except OSError as error:
        raise ReportError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise ReportError(f"{path} is not a saved report (`kernelfit analyze --format json`): {error}") from error
    entries = document.get("reports") if isinstance(document, dict) else None
    if not isinstance(entries, list):
        problem = "is empty; did the analysis fail?" if document == {} else 'is not a saved report: it has no "reports"'
        raise ReportError(f"{path} {problem}")
    version = document.get("format_version", FORMAT_VERSION)
    if version != FORMAT_VERSION:
        raise ReportError(f"{path} has format version {version!r}, and this kernelfit reads {FORMAT_VERSION}")
    reports = [
        entry if isinstance(entry, Report) else _parse_slowly(entry, f"{path}, entry {number}")
        for number, entry in enumerate(entries, 1)
    ]
    if not all(math.isfinite(report.occupancy.waves_per_simd + report.occupancy.fraction) for report in reports):
        raise ReportError(f"{path} has an occupancy that is not a number")
    return reports


def _read_lines(file: IO[bytes], parse: Callable[[bytes], Any]) -> dict[str, Any] | None:
    """A report can be gigabytes of text, so one in our own layout is read an entry at a time. Otherwise, None."""
    if not file.seekable():
        return None
    start = file.tell()
    with contextlib.suppress(ValueError):
        if file.readline(len(_OPENING) + 2).strip() == _OPENING.encode():
            entries: list[Any] = []
            for line in file:
                if line.strip() == _CLOSING.encode() and not file.read().strip():
                    return {"reports": entries}
                entries.append(_convert_entry(parse(line.rstrip(b",\r\n"))))
    file.seek(start)
    return None


def _parse_briefly(text: bytes, **options: Any) -> Any:
    """Cutting lists out of the text is six times as fast as parsing them."""
    try:
        return json.loads(re.sub(_BULKY_LIST, b"[]", text), **options)
    except ValueError:
        # A cut that ends inside a string leaves a quote unpaired, so it cannot go unnoticed.
        return json.loads(text, **options)


def _convert_entry(fields: Any) -> object:
    """Converts each entry as soon as it is parsed, since a message takes a fraction of a dictionary's memory."""
    try:
        return Report(**fields) if "input" in fields and ("resources" in fields or "error" in fields) else fields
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
