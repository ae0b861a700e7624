"""`kernelfit merge`."""

import argparse
from collections.abc import Sequence

from kernelfit.saved import dump_reports, load_reports, merge_reports
from kernelfit.v1.report_pb2 import Report
from kernelfit_cli import output
from kernelfit_cli.listing import apply_prefix_map
from kernelfit_cli.messages import SUCCEEDED


def run(arguments: argparse.Namespace) -> int:
    output.write(arguments, dump_reports(load_merged(arguments, arguments.reports)))
    return SUCCEEDED


def load_merged(arguments: argparse.Namespace, paths: Sequence[str], *, brief: bool = False) -> list[Report]:
    return merge_reports(apply_prefix_map(arguments, load_reports(path, brief=brief)) for path in paths)
