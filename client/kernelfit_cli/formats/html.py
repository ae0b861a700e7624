"""Packs documents and a large table into one page that needs nothing else. Scripts in `page/` draw them."""

import base64
import gzip
import hashlib
import html
import json
from collections.abc import Iterable, Iterator, Sequence
from importlib import resources
from itertools import islice
from typing import Any, NamedTuple

from kernelfit_cli.abbreviation import abbreviate
from kernelfit_cli.document import Block, Cell, Column, Group, Table, Tone

# The details of this many rows are compressed together, and unpacked only when one of them is opened.
_ROWS_PER_PACK = 64
_SHORTEST_NAME, _LONGEST_NAME = 28, 68
_LONGEST_PATH = 30
_SCRIPTS = ("elements.js", "charts.js", "blocks.js", "grid.js", "main.js")


class Entry(NamedTuple):
    """A row of the large table."""

    id: str
    name: str
    source: str
    target: str
    # Each with the number that it sorts by, if it has one.
    cells: Sequence[tuple[Cell, float | None]]
    tags: Sequence[str]
    # More text that the search looks through.
    keywords: str = ""


class Tag(NamedTuple):
    """A count at the top of the page, which filters the table."""

    name: str
    label: str
    tone: Tone = ""
    meaning: str = ""


class Page(NamedTuple):
    title: str
    summary: Sequence[Block]
    footer: Sequence[Block] = ()
    columns: Sequence[Column] = ()
    entries: Sequence[Entry] = ()
    tags: Sequence[Tag] = ()
    # One document for each entry.
    details: Iterable[Iterable[Block]] = ()
    tone: Tone = ""


def render_html(page: Page) -> Iterator[str]:
    assets = resources.files(__package__) / "page"
    style = (assets / "page.css").read_text(encoding="utf-8")
    script = "".join((assets / name).read_text(encoding="utf-8") for name in _SCRIPTS)
    policy = f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'"
    yield (
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f"<title>{html.escape(page.title)}</title>\n<style>{style}</style>\n"
        "<body>\n<noscript>This page is drawn by JavaScript. It loads nothing from the network.</noscript>\n"
    )
    yield _data_element("page", _page_data(page))
    details, number = iter(page.details), 0
    while pack := [_blocks(document) for document in islice(details, _ROWS_PER_PACK)]:
        yield _data_element(f"details-{number}", pack)
        number += 1
    yield f'<script type="module">{script}</script>\n</body>\n</html>\n'


def _digest(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _data_element(name: str, value: object) -> str:
    """In base64, no name or line of source can end the element."""
    packed = gzip.compress(json.dumps(value, separators=(",", ":")).encode(), compresslevel=3, mtime=0)
    return f'<script type="text/plain" id="{name}">{base64.b64encode(packed).decode()}</script>\n'


def _blocks(blocks: Iterable[Block]) -> list[Any]:
    """Named tuples become arrays, which the scripts take apart in the same order."""
    return [[type(block).__name__, *_fields(block)] for block in blocks]


def _fields(block: Block) -> Iterable[Any]:
    if not isinstance(block, Table):
        return block
    rows = [{"name": row.name, "detail": row.detail} if isinstance(row, Group) else row for row in block.rows]
    return [column[:2] for column in block.columns], rows


def _page_data(page: Page) -> dict[str, Any]:
    sources = abbreviate((entry.source for entry in page.entries), _LONGEST_PATH)
    # A few long names should not widen the column for all.
    lengths = sorted(len(entry.name) for entry in page.entries) or [0]
    usual = max(lengths[len(lengths) * 9 // 10], _SHORTEST_NAME)
    room = _LONGEST_NAME - _LONGEST_PATH * (len(sources) > 1) // 2
    names = abbreviate((entry.name for entry in page.entries), min(usual, room))
    kept = [at for at in range(len(page.columns)) if any(entry.cells[at][0].text for entry in page.entries)]
    return {
        "title": page.title,
        "tone": page.tone,
        "summary": _blocks(page.summary),
        "footer": _blocks(page.footer),
        "columns": [page.columns[at][:2] for at in kept],
        "tags": page.tags,
        "rowsPerPack": _ROWS_PER_PACK,
        "entries": [
            entry._asdict()
            | {"cells": [entry.cells[at] for at in kept], "short": names[entry.name], "path": sources[entry.source]}
            for entry in page.entries
        ],
    }
