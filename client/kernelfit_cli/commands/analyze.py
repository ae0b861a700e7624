"""`kernelfit analyze`."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from kernelfit import Client
from kernelfit.names import matches_kernel
from kernelfit.v1 import options_pb2
from kernelfit.v1.common_pb2 import ORIGIN_RECORDED
from kernelfit.v1.report_pb2 import Report
from kernelfit_cli import output
from kernelfit_cli.listing import Listing, apply_prefix_map
from kernelfit_cli.messages import FAILED, SUCCEEDED, tell
from kernelfit_cli.options import analyze_options, opencl_options
from kernelfit_cli.progress import ProgressLine
from kernelfit_cli.rewritten import write_modules

_MOST_FAILURES = 10


def run(arguments: argparse.Namespace) -> int:
    with Client(arguments.server, timeout=arguments.timeout) as client, ProgressLine() as progress:
        listing = Listing(arguments, targets=())
        build_options, includes = opencl_options(arguments)
        options = analyze_options(arguments, build_options)
        analysis = client.analyze(
            arguments.paths,
            arguments.targets,
            options=options,
            include_directories=includes,
            no_cache=arguments.no_cache,
            on_progress=progress.show,
        )
        reports = list(analysis)
        absent = _absent_targets(client, arguments.targets, reports)
    if absent:
        tell(f"no input has a kernel for {', '.join(absent)}")
    if analysis.skipped:
        tell(f"skipped {len(analysis.skipped)} of {len(analysis.inputs)} files, which hold no kernel")
    _warn_of_idle_rules(options.launch_rules, reports)
    chosen = listing.write(apply_prefix_map(arguments, reports), given_paths=arguments.paths)
    if arguments.rewrite:
        write_modules(Path(arguments.rewrite), analysis.rewritten, analysis.inputs)
    if not reports:
        tell(f"found no kernel in {', '.join(arguments.paths)}")
        return FAILED
    failures = [report for report in chosen if report.HasField("error")]
    if not output.is_for_people(arguments):
        _tell_failures(failures)
    return FAILED if failures else SUCCEEDED


def _absent_targets(client: Client, requested: Sequence[str], reports: Sequence[Report]) -> list[str]:
    """On recorded figures the targets are a filter, so one that the build left out would pass unnoticed."""
    found = {name for report in reports for name in (report.target, report.target.partition(":")[0])}
    doubtful = [name for name in requested if name not in found]
    if not doubtful or not any(report.origin == ORIGIN_RECORDED for report in reports):
        return []
    return [target.id for target in client.targets(doubtful) if target.id.partition(":")[0] not in found]


def _tell_failures(failures: Sequence[Report]) -> None:
    told = dict.fromkeys(": ".join(filter(None, [r.input, r.kernel, r.error.message])) for r in failures)
    for line in list(told)[:_MOST_FAILURES]:
        tell(line)
    if len(told) > _MOST_FAILURES:
        tell(f"and {len(told) - _MOST_FAILURES} more failures")


def _warn_of_idle_rules(rules: Sequence[options_pb2.LaunchRule], reports: list[Report]) -> None:
    """One launch file may serve many shards, so a pattern that matches nothing here is no error."""
    for pattern in dict.fromkeys(rule.pattern for rule in rules if rule.pattern):
        if not any(matches_kernel(pattern, report.kernel, report.demangled_name) for report in reports):
            tell(f"the launch pattern {pattern!r} matches no kernel")
