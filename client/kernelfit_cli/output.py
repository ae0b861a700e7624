"""Where output goes, and the formats that every command shares."""

import argparse
import json
import os
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from kernelfit.files import write_atomically
from kernelfit.saved import dump_reports
from kernelfit.v1.report_pb2 import Report

if TYPE_CHECKING:
    from kernelfit_cli.document import Block

_NARROWEST, _WIDEST, _DEFAULT_WIDTH = 60, 160, 80
_SCREEN_ROWS = 40


def on_terminal(arguments: argparse.Namespace) -> bool:
    return arguments.output in (None, "-") and sys.stdout.isatty()


def is_for_people(arguments: argparse.Namespace) -> bool:
    """If not, a failure is also told on standard error, so that a log shows why its step failed."""
    return arguments.output in (None, "-") and arguments.format == "table"


def row_limit(arguments: argparse.Namespace) -> int | None:
    """A file or a pipe gets every row. On a screen or in a comment, they would bury what comes first."""
    limit: int | None = arguments.top
    return _SCREEN_ROWS if limit is None and (on_terminal(arguments) or arguments.format == "markdown") else limit


def write(arguments: argparse.Namespace, pieces: Iterable[str]) -> None:
    if arguments.output in (None, "-"):
        sys.stdout.writelines(pieces)
    else:
        write_atomically(arguments.output, pieces)


def write_json(arguments: argparse.Namespace, value: object) -> None:
    write(arguments, [json.dumps(value, indent=1), "\n"])


def write_records(arguments: argparse.Namespace, reports: Iterable[Report]) -> None:
    """As JSON or as CSV."""
    if arguments.format == "json":
        write(arguments, dump_reports(reports))
    else:
        from kernelfit_cli.formats.spreadsheet import report_rows

        write(arguments, report_rows(reports))


def write_document(arguments: argparse.Namespace, blocks: Iterable["Block"]) -> None:
    if arguments.format == "markdown":
        from kernelfit_cli.formats.markdown import render_markdown

        write(arguments, [render_markdown(blocks)])
        return
    from kernelfit_cli.formats.terminal import Terminal

    plain = not on_terminal(arguments) or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    color = arguments.color == "always" or (arguments.color == "auto" and not plain)
    unicode = bool(arguments.output) or sys.stdout.encoding.lower().startswith("utf")
    write(arguments, Terminal(_width(arguments), color=color, unicode=unicode).render(blocks))


def _width(arguments: argparse.Namespace) -> int:
    import shutil

    if not on_terminal(arguments) and "COLUMNS" not in os.environ:
        return _DEFAULT_WIDTH
    return max(_NARROWEST, min(_WIDEST, shutil.get_terminal_size().columns))
