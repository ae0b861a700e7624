"""Finds tables of statistics: CSV with any usual separator, anywhere in a log, and JSON of kernelfit's own fields."""

import csv
import json
import re
from collections.abc import Iterable, Iterator

from kernelfit_service.readers.json_values import text_of
from kernelfit_service.readers.statistics.columns import RowReader, column_name, read_row, recognise
from kernelfit_service.readers.statistics.record import Parser, Record

_SEPARATORS = ",;\t|"
_LONGEST_ROW = 1 << 17
_MOST_ROW_LINES = 16
_FEWEST_DISTINCTIVE_COLUMNS = 4
# Source code and Markdown list the same words.
_NOT_A_HEADER = re.compile(r"""^ ++["']|^ *+\||[={]|":|\(["']|\[["']""")
_TOTALS = ("Total", "TOTAL", "Totals", "Grand Total")
_NUMBER = re.compile(r"\s*+-?\d[\d.,]*+\s*+")


def _cells(line: str, separator: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return []
    return cells


def find_header(line: str) -> tuple[str, list[str], tuple[str, RowReader]] | None:
    """The separator, the columns and the kind of table, if the line is the header of one."""
    folded = line.lower()
    if len(line) > _LONGEST_ROW or not ("vgprs" in folded or "registers" in folded) or _NOT_A_HEADER.search(line):
        return None
    for separator in filter(line.__contains__, _SEPARATORS):
        columns = [column_name(cell) for cell in _cells(line, separator)]
        if table := recognise(columns):
            while not columns[-1]:
                columns.pop()
            return separator, columns, table
    return None


class Csv(Parser):
    """A header holds for every later row, since other output may stand between them."""

    triggers = (b"vgprs", b"registers")

    def __init__(self) -> None:
        self._separator = ""
        self._columns: list[str] = []
        self._table: tuple[str, RowReader] | None = None
        # A row so far, while a quoted cell runs over several lines.
        self._open_row = ""
        self._open_line = 0
        # Whether only rows have followed the header. Among other output, a row is known by its numbers.
        self._unbroken = False

    def feed(self, line: str, number: int) -> Iterable[Record]:
        if self._open_row:
            line, number, self._open_row = f"{self._open_row}\n{line}", self._open_line, ""
        elif header := find_header(line):
            self._separator, self._columns, self._table = header
            self.busy = self._unbroken = True
            return ()
        if not self._table or not (self._separator in line or line.startswith('"')):
            self._unbroken &= not line.strip()
            return ()
        cells = _cells(line + "\n", self._separator)
        if self._unbroken and cells and cells[-1].endswith("\n"):
            self._open_row, self._open_line = line, number
            return self.finish() if line.count("\n") > _MOST_ROW_LINES else ()
        return self._read_row(cells, number)

    def finish(self) -> Iterable[Record]:
        row, self._open_row = self._open_row, ""
        if not row:
            return ()
        lines = row.count("\n") + 1
        return (
            Record(self._open_line, "", problem=f"a quote is not closed, so {lines} lines from here were not read"),
        )

    def _read_row(self, cells: list[str], number: int) -> Iterable[Record]:
        assert self._table
        width = len(self._columns)
        fits = len(cells) >= width and not any(cell.strip() for cell in cells[width:])
        numbers = any(map(_NUMBER.fullmatch, cells))
        first = next(filter(None, map(str.strip, cells)), "")
        if not first or first in _TOTALS:
            return ()
        if fits and numbers and not self._unbroken and width < _FEWEST_DISTINCTIVE_COLUMNS:
            return (Record(number, "", problem="ambiguous: this may be a row of the table above, or other output"),)
        if fits and (numbers or self._unbroken):
            row: dict[str, str] = {}
            for name, cell in zip(self._columns, cells, strict=False):
                if name and row.setdefault(name, cell) != cell:
                    return (Record(number, "", problem=f"ambiguous: two columns are named {name[:40]}"),)
            return (read_row(number, self._table, row),)
        if numbers and (self._unbroken or 2 * len(cells) > width):
            return (Record(number, "", problem=f"the row has {len(cells)} cells, and its header {width}"),)
        self._unbroken = False
        return ()


_JSON_START = re.compile(r'(?:^|(?<=\}))[ \t]*+(?=\{\s*+"|\[\s*+\{)', re.MULTILINE)
_JSON_REGISTERS = re.compile(r'"(?:\w{0,10}vector_?registers|vgprs|registers)"\s*+:\s*+"?\d', re.IGNORECASE)
_MOST_TITLE_LINES = 5
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_LISTS = ("kernels", "reports")
_SECTIONS = ("resources", "launch")


def json_start(head: str) -> int | None:
    """Where JSON of kernelfit's own fields begins, if the text looks like that."""
    start = _JSON_START.search(head, 0, 4096)
    if start and head.count("\n", 0, start.end()) <= _MOST_TITLE_LINES and _JSON_REGISTERS.search(head):
        return start.end()
    return None


def read_json(text: str, position: int) -> Iterator[Record]:
    """One object for each kernel: alone, one after another, in a list, or in a list under "kernels" or "reports"."""
    decoder = json.JSONDecoder()
    line, counted, found = 1, 0, False
    while position < len(text):
        line, counted = line + text.count("\n", counted, position), position
        try:
            document, end = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            if found or not position or '"kernel"' in text:
                yield Record(line, "", problem=f"the JSON is cut short or malformed: {error}")
            return
        if isinstance(document, dict) and "format_version" in document:
            return
        if isinstance(document, dict):
            document = next((document[key] for key in _LISTS if key in document), [document])
        for entry in document if isinstance(document, list) else ():
            row = _flatten(entry) if isinstance(entry, dict) else {}
            if table := recognise(row):
                found = True
                yield read_row(line, table, row)
            elif "kernel" in row and "origin" not in row:
                yield Record(line, "", row["kernel"], problem="the entry has no count of vector registers")
        position = more.end() if (more := _JSON_START.search(text, end)) else len(text)


def _flatten(entry: dict[str, object]) -> dict[str, str]:
    parts = [entry, *(part for key in _SECTIONS if isinstance(part := entry.get(key), dict))]
    return {
        column_name(_CAMEL_HUMP.sub("_", key)): text_of(value)
        for part in parts
        for key, value in part.items()
        if not isinstance(value, dict | list)
    }
