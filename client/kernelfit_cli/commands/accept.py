"""`kernelfit accept`."""

import argparse
from pathlib import Path

from kernelfit.baseline import accept
from kernelfit.diff import compare
from kernelfit.metrics import failed
from kernelfit.saved import save_reports
from kernelfit_cli.commands.merge import load_merged
from kernelfit_cli.listing import selection_of
from kernelfit_cli.messages import SUCCEEDED, tell
from kernelfit_cli.views.diff import tally
from kernelfit_cli.views.words import counted


def run(arguments: argparse.Namespace) -> int:
    selection = selection_of(arguments, arguments.targets)
    reports = load_merged(arguments, arguments.reports, brief=True)
    # A file that is there must be a report, so that a slip of the hand cannot replace something else.
    exists = selection or Path(arguments.baseline).exists()
    old = load_merged(arguments, [arguments.baseline], brief=True) if exists else []
    new = accept(reports, old, selection)
    save_reports(new, arguments.baseline)
    tell(f"wrote {arguments.baseline}: {tally(compare(old, new))}")
    if failures := sum(map(failed, new)):
        tell(f"it holds {counted(failures, 'failure')}, which the gate will now let pass")
    return SUCCEEDED
