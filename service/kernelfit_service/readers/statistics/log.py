"""Reads every record of a text, in memory that does not grow with its length."""

import pickle
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import IO

from kernelfit_service.errors import InputError, LimitError
from kernelfit_service.readers.items import Failure, Recorded, Request
from kernelfit_service.readers.span import IN_MEMORY_BYTES
from kernelfit_service.readers.statistics import tables
from kernelfit_service.readers.statistics.malioc import MaliocJson, MaliocText
from kernelfit_service.readers.statistics.mesa_lists import ListLines
from kernelfit_service.readers.statistics.radeon import DumpBlocks, ShaderDbLines
from kernelfit_service.readers.statistics.record import Parser, Record
from kernelfit_service.readers.statistics.remarks import Remarks
from kernelfit_service.readers.statistics.resolve import NoTargetError, OtherTargetError, target_of, to_figures
from kernelfit_service.readers.statistics.scanner import scan

LARGEST_JSON_CHARACTERS = 32 << 20


def read_statistics(name: str, text: IO[str], head: str, request: Request) -> Iterator[Recorded | Failure]:
    """`head` is a copy of the text's beginning."""
    start = tables.json_start(head)
    if start is None:
        parsers = (Remarks(name), ShaderDbLines(), DumpBlocks(), ListLines(), MaliocText(), MaliocJson(), tables.Csv())
        return _resolved(_reviewed(text, parsers), request)
    document = text.read(LARGEST_JSON_CHARACTERS + 1)
    if len(document) > LARGEST_JSON_CHARACTERS:
        raise LimitError(f"JSON is limited to {LARGEST_JSON_CHARACTERS >> 20} MiB; CSV has no limit")
    return _resolved(tables.read_json(document, start), request)


def _reviewed(text: IO[str], parsers: tuple[Parser, ...]) -> Iterator[Record]:
    """A later line may show an earlier record to be ambiguous, so records wait in a file until the log ends."""
    with tempfile.SpooledTemporaryFile(IN_MEMORY_BYTES) as waiting:
        total = 0
        for found in scan(text, parsers):
            pickle.dump(found, waiting)
            total += 1
        waiting.seek(0)
        for _ in range(total):
            index, record = pickle.load(waiting)
            parsers[index].review(record)
            yield record


def _resolved(records: Iterable[Record], request: Request) -> Iterator[Recorded | Failure]:
    without_target: Counter[str] = Counter()
    for_other_targets: Counter[str] = Counter()
    found = False
    for record in records:
        try:
            if record.problem:
                raise InputError(record.problem)
            target = target_of(record, request.targets, what_if=request.options.what_if)
            figures = to_figures(record, target, request.options)
        except OtherTargetError as error:
            for_other_targets[str(error)] += 1
        except NoTargetError as error:
            without_target[str(error)] += 1
        except InputError as error:
            yield Failure(InputError(f"line {record.line}: {error}"), kernel=record.kernel)
        else:
            found = True
            yield Recorded(figures)
    # As on a binary, the requested targets filter; it is an error only if they leave nothing.
    for message, total in (without_target if found else without_target + for_other_targets).items():
        yield Failure(InputError(f"{total} {'record' if total == 1 else 'records'}: {message}"))
