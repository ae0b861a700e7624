"""`kernelfit show`."""

import argparse

from kernelfit_cli.commands.merge import load_merged
from kernelfit_cli.listing import Listing
from kernelfit_cli.messages import SUCCEEDED


def run(arguments: argparse.Namespace) -> int:
    # A failure that the report records is not a failure to show it.
    Listing(arguments, arguments.targets).write(load_merged(arguments, arguments.reports))
    return SUCCEEDED
