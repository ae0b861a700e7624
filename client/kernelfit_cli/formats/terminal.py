"""Draws a document as lines of a given width."""

import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from kernelfit_cli.abbreviation import abbreviate
from kernelfit_cli.document import (
    BankMap,
    Block,
    Cell,
    Code,
    Facts,
    Group,
    Heading,
    Paragraph,
    StepCharts,
    Table,
    Tone,
    as_cell,
)
from kernelfit_cli.formats.charts import bank_lines, step_tables
from kernelfit_cli.messages import printable

_STYLES = {"quiet": "2", "strong": "1", "good": "32", "warn": "33", "bad": "31"}
_ASCII = str.maketrans("…→█─·", "~>#-.")
_INDENT = _GAP = "  "
_BAR_WIDTH = 8
_NARROWEST_TEXT = 12


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(char) else 1 + (unicodedata.east_asian_width(char) in "WF") for char in text)


def _wrap(text: str, width: int) -> list[str]:
    lines = [printable(line.expandtabs(4)) for line in text.split("\n")]
    return [
        piece
        for line in lines
        for piece in ([line] if len(line) <= width else textwrap.wrap(line, width, break_on_hyphens=False))
    ]


class Terminal:
    def __init__(self, width: int, *, color: bool = False, unicode: bool = True) -> None:
        self._width, self._color, self._unicode = width, color, unicode

    def render(self, blocks: Iterable[Block]) -> Iterator[str]:
        previous: Block | None = None
        for block in blocks:
            joined = isinstance(previous, Heading) or isinstance(block, Code)
            joined = joined or (isinstance(previous, Paragraph) and isinstance(block, Paragraph))
            if previous is not None and (isinstance(block, Heading) or not joined):
                yield "\n"
            for line in self._lines(block):
                yield (line if self._unicode else line.translate(_ASCII)).rstrip() + "\n"
            previous = block

    def _paint(self, text: str, *tones: Tone) -> str:
        styles = ";".join(_STYLES[tone] for tone in tones if tone) if self._color and text else ""
        return f"\x1b[{styles}m{text}\x1b[0m" if styles else text

    def _lines(self, block: Block) -> Iterable[str]:
        room = self._width - len(_INDENT)
        match block:
            case Heading(text, level, tone):
                indent = _INDENT if level > 2 else ""
                lines = _wrap(text.replace("\n", r"\n"), self._width - len(indent))
                rule = [self._paint("─" * self._width, "quiet")] if level == 1 else []
                return [indent + self._paint(line, "strong", tone) for line in lines] + rule
            case Paragraph(text, tone):
                return [_INDENT + self._paint(line, tone) for line in _wrap(text, room)]
            case Code(text):
                return [_INDENT * 2 + printable(line) for line in text.rstrip("\n").split("\n")]
            case Facts():
                return self._facts(block, room)
            case Table():
                return self._table(block, room)
            case StepCharts():
                return [line for table in step_tables(block) for line in (*self._table(table, room), "")][:-1]
            case BankMap():
                return [_INDENT + line for line in bank_lines(block, room)]

    def _facts(self, block: Facts, room: int) -> Iterator[str]:
        margin = max((len(fact.label) for fact in block.facts), default=0) + len(_GAP)
        for label, text, tone in block.facts:
            for number, line in enumerate(_wrap(text, room - margin)):
                lead = "" if number else printable(label)
                yield _INDENT + self._paint(lead, "quiet") + " " * (margin - len(lead)) + self._paint(line, tone)

    def _table(self, table: Table, room: int) -> Iterator[str]:
        if not table.columns:
            return
        rows = [row if isinstance(row, Group) else [as_cell(cell) for cell in row] for row in table.rows]
        cells = [row for row in rows if not isinstance(row, Group)]
        needed = _needed_widths(table, cells)
        gap, widths = _spacing(table, needed, room)
        # A name that is too long for the first column gets a line of its own. If most are, the column gives way.
        own_line = table.columns[0].kind == "name"
        lengths = [len(row[0].text) for row in cells if row[0].text] if own_line else []
        if 2 * sum(length > widths[0] for length in lengths) > len(lengths):
            needed[0] = len(table.columns[0].title)
            gap, widths = _spacing(table, needed, room)
        short = {
            index: abbreviate(
                map(printable, [*column.peers, *(row[index].text for row in cells)]),
                room if own_line and not index else widths[index],
            )
            for index, column in enumerate(table.columns)
            if column.kind == "name"
        }
        headings = abbreviate((printable(row.name) for row in rows if isinstance(row, Group)), self._width)
        if any(column.title for column in table.columns):
            yield from self._row(table, [Cell(column.title, "quiet") for column in table.columns], widths, gap)
        for row in rows:
            if isinstance(row, Group):
                yield from self._group(headings[printable(row.name)], row.detail)
                continue
            for index, forms in short.items():
                row[index] = row[index]._replace(text=forms[printable(row[index].text)])
            if own_line and _width(row[0].text) > widths[0]:
                yield _INDENT + self._paint(row[0].text, row[0].tone)
                row[0] = Cell("")
            yield from self._row(table, row, widths, gap)

    def _group(self, name: str, detail: str) -> list[str]:
        detail = printable(detail)
        if not detail or len(name) + len(_GAP) + len(detail) <= self._width:
            return [self._paint(name, "strong") + _GAP + self._paint(detail, "quiet")]
        return [self._paint(name, "strong"), *(self._paint(line, "quiet") for line in _wrap(detail, self._width))]

    def _row(self, table: Table, row: Sequence[Cell], widths: Sequence[int], gap: str) -> Iterator[str]:
        columns = [
            _cell_lines(cell, column.kind, width)
            for cell, column, width in zip(row, table.columns, widths, strict=True)
        ]
        for number in range(max(map(len, columns))):
            parts = []
            for cell, column, width, lines in zip(row, table.columns, widths, columns, strict=True):
                text = lines[number] if number < len(lines) else ""
                padding, painted = " " * (width - _width(text)), self._paint(text, cell.tone)
                parts.append(padding + painted if column.kind == "number" else painted + padding)
            yield _INDENT + gap.join(parts)


def _cell_lines(cell: Cell, kind: str, width: int) -> list[str]:
    if kind == "prose":
        return _wrap(cell.text, width)
    if kind == "bar" and not cell.text:
        return ["█" * max(round(min(cell.share, 1) * width), cell.share > 0)]
    text = printable(cell.text)
    return [text[: width - 1] + "…" if kind == "code" and len(text) > width else text]


def _needed_widths(table: Table, rows: Sequence[Sequence[Cell]]) -> list[int]:
    return [
        _BAR_WIDTH
        if column.kind == "bar"
        else max(map(_width, {column.title, *(printable(row[index].text) for row in rows)}))
        for index, column in enumerate(table.columns)
    ]


def _spacing(table: Table, needed: Sequence[int], room: int) -> tuple[str, list[int]]:
    """Figures that are set flush right stay legible when they are moved closer together."""
    numbers = sum(column.kind == "number" for column in table.columns)
    gap = " " if numbers > 3 and sum(needed) + len(_GAP) * (len(needed) - 1) > room else _GAP
    return gap, _fit(table, needed, room - len(gap) * (len(needed) - 1))


def _fit(table: Table, needed: Sequence[int], room: int) -> list[int]:
    """Columns that can give way share what the others leave, and none takes more than it needs."""
    widths = list(needed)
    flexible = [index for index, column in enumerate(table.columns) if column.kind in ("name", "prose", "code")]
    room -= sum(width for index, width in enumerate(widths) if index not in flexible)
    for served, index in enumerate(sorted(flexible, key=widths.__getitem__)):
        least = (
            len(table.columns[index].title) if table.columns[index].kind == "name" and not index else _NARROWEST_TEXT
        )
        widths[index] = min(widths[index], max(room // (len(flexible) - served), least))
        room -= widths[index]
    return widths
