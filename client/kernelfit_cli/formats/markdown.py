"""Draws a document as GitHub's Markdown, short enough for a pull-request comment."""

import re
from collections.abc import Iterable, Iterator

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
    as_cell,
)
from kernelfit_cli.formats.charts import bank_lines, step_tables
from kernelfit_cli.messages import printable

# GitHub refuses a comment of more than 65,536 characters.
_LONGEST = 60_000
_LONGEST_NAME = 72
_BAR_WIDTH = 10
_SPAN_OR_WORD = re.compile(r"`([^`]+)`(?![^\s.,;:)])([.,;:)]*)|\S+")
# Markup, and what GitHub turns into a mention, a reference, a link, an emoji or mathematics.
_ACTIVE = re.compile(r"[\\`*_\[\]<>|@#&~$]|:[\w+-]+:|://|www\.|gh-\d|^[-+=]+$|^\d+[.)]$", re.IGNORECASE)
_FIGURE = re.compile(r"~?[\d./+]+[*?]*")


def render_markdown(blocks: Iterable[Block]) -> str:
    pieces, length = [], 0
    for piece in (piece for block in blocks for piece in (*_pieces(block), "")):
        length += len(piece) + 1
        if length > _LONGEST:
            pieces += ["", "*The rest is left out, so that this fits in a comment. The HTML page has it all.*", ""]
            break
        pieces.append(piece)
    return "\n".join(pieces)


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    fence, pad = _fence(text, 1), " " if "`" in text else ""
    return f"{fence}{pad}{text}{pad}{fence}" if text.strip() else ""


def _prose(text: str) -> str:
    """A backslash does not stop a mention or a link, so a word that could act goes into a code span."""

    def protect(match: re.Match[str]) -> str:
        word = match[0]
        if match[1]:
            return _code(match[1]) + match[2]
        if _FIGURE.fullmatch(word) and (match.start() or not word.endswith(".")):
            return re.sub("[~*]", r"\\\g<0>", word)
        if not _ACTIVE.search(word) or (match.start() and re.fullmatch(r"[-+=]+|->|\d+[.)]", word)):
            return word
        core = word.rstrip(".,;:") or word
        return _code(core) + word[len(core) :]

    return "<br>".join(_SPAN_OR_WORD.sub(protect, printable(line.strip())) for line in text.split("\n"))


def _fenced(lines: Iterable[str]) -> str:
    text = "\n".join(map(printable, lines))
    fence = _fence(text, 3)
    return f"{fence}\n{text}\n{fence}"


def _pieces(block: Block) -> Iterable[str]:
    match block:
        case Heading(text, level):
            return [f"{'#' * (level + 1)} {_prose(text)}"]
        case Paragraph(text):
            return [_prose(text)]
        case Facts(facts):
            return [
                f"- **{_prose(label)}:** {_prose(text)}" if label else f"- {_prose(text)}" for label, text, _ in facts
            ]
        case Code(text):
            return [_fenced(text.rstrip("\n").split("\n"))]
        case Table():
            return _table(block)
        case StepCharts():
            return [line for table in step_tables(block) for line in (*_table(table), "")]
        case BankMap():
            return [_fenced(bank_lines(block, 80))]


def _table(table: Table) -> Iterator[str]:
    named = [index for index, column in enumerate(table.columns) if column.kind == "name"]
    names = [name for column in table.columns for name in column.peers]
    for row in table.rows:
        names += [row.name] if isinstance(row, Group) else [as_cell(row[index]).text for index in named]
    short = abbreviate(names, _LONGEST_NAME)
    rows = [
        [_prose(column.title) for column in table.columns],
        ["--:" if column.kind == "number" else ":--" for column in table.columns],
    ]
    for row in table.rows:
        if isinstance(row, Group):
            rows.append([f"**{_prose(short[row.name].strip())}** {_prose(row.detail)}"])
            continue
        texts = [_cell(as_cell(cell), column.kind, short) for cell, column in zip(row, table.columns, strict=True)]
        if named and not any(texts[:-1]) and len(rows) > 2:
            rows[-1][-1] += f"<br>{texts[-1]}"
        else:
            rows.append(texts)
    return ("| " + " | ".join(text.replace("|", r"\|") for text in row) + " |" for row in rows)


def _cell(cell: Cell, kind: str, short: dict[str, str]) -> str:
    if kind in ("name", "code"):
        return _code(printable(short[cell.text] if kind == "name" else cell.text))
    if kind == "bar":
        return "█" * round(cell.share * _BAR_WIDTH)
    return f"**{_prose(cell.text)}**" if cell.tone == "bad" and kind == "number" and cell.text else _prose(cell.text)
