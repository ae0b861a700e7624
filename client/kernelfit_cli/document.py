"""What a view has to say, apart from how it is drawn. Every string is plain text."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

Tone = Literal["", "quiet", "strong", "good", "warn", "bad"]

# How a column gives way when room is short: numbers and words never; a name loses what it shares with the others;
# prose wraps; code is cut.
Kind = Literal["number", "word", "name", "prose", "code", "bar"]


class Heading(NamedTuple):
    text: str
    level: int = 2
    tone: Tone = ""


class Paragraph(NamedTuple):
    text: str
    tone: Tone = ""


class Fact(NamedTuple):
    label: str
    text: str
    tone: Tone = ""


class Facts(NamedTuple):
    facts: Sequence[Fact]


class Code(NamedTuple):
    """Lines to copy, which are never wrapped."""

    text: str


class Column(NamedTuple):
    title: str
    kind: Kind = "number"
    # For names: others that these must be told from, though they are not in the table.
    peers: Collection[str] = ()


class Cell(NamedTuple):
    text: str
    tone: Tone = ""
    # For a bar: its length, from 0 to 1.
    share: float = 0


class Group(NamedTuple):
    """A row that heads the rows below it."""

    name: str
    detail: str = ""


Row = list[str | Cell] | Group


class Table(NamedTuple):
    columns: Sequence[Column]
    rows: Sequence[Row]


class Series(NamedTuple):
    """Occupancy along one quantity. Each step is (the largest value, workgroups, waves per SIMD)."""

    quantity: str
    steps: Sequence[tuple[int, int, float]]
    here: int | None


class StepCharts(NamedTuple):
    series: Sequence[Series]
    ceiling: float


class BankMap(NamedTuple):
    """For each bank, its distinct dwords; for each of those, the lanes that want it."""

    title: str
    banks: Sequence[Sequence[Sequence[int]]]


Block = Heading | Paragraph | Facts | Code | Table | StepCharts | BankMap


def as_cell(cell: str | Cell) -> Cell:
    return Cell(cell) if isinstance(cell, str) else cell


def table_of(columns: Sequence[Column], rows: Sequence[Row]) -> Table:
    """A table without the columns that are empty in every row."""
    cells = [row for row in rows if not isinstance(row, Group)]
    kept = [index for index in range(len(columns)) if any(_shows(row[index]) for row in cells)]
    return Table(
        [columns[index] for index in kept],
        [row if isinstance(row, Group) else [row[index] for index in kept] for row in rows],
    )


def _shows(cell: str | Cell) -> bool:
    return bool(cell if isinstance(cell, str) else cell.text or cell.share)
