"""Chooses the view and the format for a list of reports, and imports only those."""

import argparse
from collections.abc import Iterator, Sequence

from kernelfit.v1.report_pb2 import Report
from kernelfit_cli import output
from kernelfit_cli.document import Block
from kernelfit_cli.sources import Sources


def present_reports(arguments: argparse.Namespace, reports: Sequence[Report], given_paths: Sequence[str]) -> None:
    sources = Sources([*arguments.source_root, *given_paths])
    listed = reports[: arguments.top or None]
    if arguments.format == "sarif":
        from kernelfit_cli.formats.sarif import sarif_of_reports

        output.write_json(arguments, sarif_of_reports(listed))
    elif arguments.format == "html":
        from kernelfit_cli.formats.pages import analysis_page

        output.write(arguments, analysis_page(listed, sources))
    elif reports:
        kernels = {(report.input, report.member, report.kernel, report.occurrence) for report in reports}
        if arguments.full or len(reports) == 1 or (len(kernels) == 1 and (arguments.kernel or arguments.id)):
            output.write_document(arguments, _in_full(listed, sources))
        else:
            from kernelfit_cli.views.overview import overview

            top = output.row_limit(arguments)
            output.write_document(arguments, overview(reports, top=top, grouped=not arguments.sort))
    else:
        output.write(arguments, [])


def present_occupancy(arguments: argparse.Namespace, reports: Sequence[Report]) -> None:
    if arguments.format == "html":
        from kernelfit_cli.formats.pages import analysis_page

        output.write(arguments, analysis_page(reports, Sources()))
    else:
        output.write_document(arguments, _in_full(reports, Sources()))


def _in_full(reports: Sequence[Report], sources: Sources) -> Iterator[Block]:
    from kernelfit_cli.views.kernel import kernel_view

    for report in reports:
        yield from kernel_view(report, sources)
