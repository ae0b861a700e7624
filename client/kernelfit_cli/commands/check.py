"""`kernelfit check`."""

import argparse
import shlex
from collections.abc import Iterator
from pathlib import Path

from kernelfit.budgets import load_budgets
from kernelfit.diff import Diff
from kernelfit.gate import check
from kernelfit.saved import ReportError
from kernelfit_cli import output
from kernelfit_cli.commands.merge import load_merged
from kernelfit_cli.document import Block, Heading
from kernelfit_cli.formats.comparisons import verdict_json
from kernelfit_cli.messages import FAILED, SUCCEEDED, tell
from kernelfit_cli.sources import Sources
from kernelfit_cli.views.diff import change_table, listed_changes, totals_view
from kernelfit_cli.views.verdict import Accepting, verdict_title, verdict_view
from kernelfit_cli.views.words import left_out

_MOST_CHANGES = 30


def run(arguments: argparse.Namespace) -> int:
    budgets = None if arguments.budgets is None else load_budgets(arguments.budgets)
    command = _accept_command(arguments)
    if command and arguments.baseline != "-" and not Path(arguments.baseline).exists():
        raise ReportError(f"there is no baseline at {arguments.baseline}; make it with: {shlex.join(command)}")
    reports = load_merged(arguments, arguments.reports, brief=arguments.format != "html")
    verdict = check(reports, load_merged(arguments, [arguments.baseline], brief=True) if command else None, budgets)
    sources = Sources(arguments.source_root)
    if arguments.format == "json":
        output.write_json(arguments, verdict_json(verdict))
    elif arguments.format == "sarif":
        from kernelfit_cli.formats.sarif import sarif_of_verdict

        output.write_json(arguments, sarif_of_verdict(verdict, arguments.baseline or ""))
    else:
        blocks = list(verdict_view(verdict, sources, Accepting(command, verdict)))
        if arguments.format == "html":
            from kernelfit_cli.formats.pages import verdict_page

            output.write(arguments, verdict_page(verdict, blocks, sources))
        else:
            # A pull request gets one comment, so it tells of the changes that pass as well.
            changes = _changes(verdict.diff) if verdict.diff and arguments.format == "markdown" else ()
            output.write_document(arguments, [*blocks, *changes])
    if not output.is_for_people(arguments):
        tell(verdict_title(verdict).removeprefix("kernelfit "))
    return SUCCEEDED if verdict.passed else FAILED


def _accept_command(arguments: argparse.Namespace) -> list[str]:
    if arguments.baseline is None:
        return []
    prefixes = (f"--prefix-map={old}={new}" for old, new in arguments.prefix_map)
    return ["kernelfit", "accept", *arguments.reports, "--baseline", arguments.baseline, *prefixes]


def _changes(diff: Diff) -> Iterator[Block]:
    if changes := listed_changes(diff):
        yield Heading("All changes, worst first")
        yield from change_table(diff, changes[:_MOST_CHANGES])
        yield from left_out(len(changes) - _MOST_CHANGES, "change")
        yield from totals_view(diff)
