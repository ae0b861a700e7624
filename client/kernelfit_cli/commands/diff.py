"""`kernelfit diff`."""

import argparse

from kernelfit.diff import compare
from kernelfit.errors import InvalidRequestError
from kernelfit.saved import ReportError
from kernelfit_cli import output
from kernelfit_cli.commands.merge import load_merged
from kernelfit_cli.formats.comparisons import diff_json, diff_rows
from kernelfit_cli.listing import no_match_message, selection_of
from kernelfit_cli.messages import SUCCEEDED
from kernelfit_cli.sources import Sources
from kernelfit_cli.views.diff import diff_view


def run(arguments: argparse.Namespace) -> int:
    selection = selection_of(arguments, arguments.targets)
    old, new = (
        load_merged(arguments, [path], brief=arguments.format != "html") for path in (arguments.old, arguments.new)
    )
    if not old and not new:
        raise ReportError("both reports are empty")
    diff = compare(old, new, selection)
    if selection and not diff.changes and not selection.conditions:
        raise InvalidRequestError(no_match_message(selection, [*old, *new]))
    if arguments.format == "json":
        output.write_json(arguments, diff_json(diff, arguments.top))
    elif arguments.format == "csv":
        output.write(arguments, diff_rows(diff, arguments.top))
    elif arguments.format == "html":
        from kernelfit_cli.formats.pages import diff_page

        output.write(arguments, diff_page(diff, Sources(arguments.source_root)))
    else:
        output.write_document(arguments, diff_view(diff, output.row_limit(arguments)))
    return SUCCEEDED
