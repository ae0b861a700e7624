"""Charts as text, for the terminal and Markdown."""

from collections.abc import Iterator

from kernelfit.metrics import number
from kernelfit_cli.document import BankMap, Cell, Column, Row, StepCharts, Table, Tone

_TALLEST = 4


def step_tables(charts: StepCharts) -> Iterator[Table]:
    for series in charts.series:
        rows: list[Row] = []
        previous = -1
        for up_to, workgroups, waves in series.steps:
            here = series.here is not None and previous < series.here <= up_to
            tone: Tone = "strong" if here else ""
            figures = [Cell(text, tone) for text in (f"up to {up_to}", str(workgroups), number(waves))]
            bar = Cell("", "good" if here else "quiet", waves / charts.ceiling)
            rows.append([*figures, bar, Cell(f"now {series.here}" if here else "", tone)])
            previous = up_to
        titles = [Column(series.quantity), Column("Workgroups"), Column("Waves/SIMD")]
        yield Table([*titles, Column("", "bar"), Column("", "word")], rows)


def bank_lines(bank_map: BankMap, room: int) -> list[str]:
    """A column for each bank, as tall as the cycles that it takes."""
    heights = [len(dwords) for dwords in bank_map.banks]
    pitch = 2 if 2 * len(heights) + 8 <= room else 1
    tallest = max(heights, default=0)
    levels = sorted({-(-tallest * step // _TALLEST) for step in range(1, _TALLEST + 1)} | {1}, reverse=True)
    rows = [
        f"{level:>4}  " + "".join(("█" if height >= level else "·").ljust(pitch) for height in heights)
        for level in levels
    ]
    axis = "".join(str(bank).ljust(8 * pitch) for bank in range(0, len(heights), 8))
    return [bank_map.title, *rows, f"bank  {axis}"]
