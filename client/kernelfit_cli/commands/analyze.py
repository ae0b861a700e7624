"""`kernelfit analyze`."""

import argparse
import shlex
import sys
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any

from kernelfit import Client
from kernelfit.errors import InvalidRequestError
from kernelfit.names import matches_kernel
from kernelfit.v1 import options_pb2
from kernelfit.v1.common_pb2 import ORIGIN_RECORDED
from kernelfit.v1.report_pb2 import Report
from kernelfit.v1.service_pb2 import RewrittenModule
from kernelfit_cli import output
from kernelfit_cli.listing import Listing, apply_prefix_map
from kernelfit_cli.messages import FAILED, SUCCEEDED, tell

if TYPE_CHECKING:
    from kernelfit import Progress

_REDRAW_SECONDS = 0.1
_MOST_FAILURES = 10


def run(arguments: argparse.Namespace) -> int:
    with Client(arguments.server, timeout=arguments.timeout) as client, _ProgressLine() as progress:
        listing = Listing(arguments, targets=())
        build_options, includes = _build_options(arguments)
        options = _options(arguments, build_options)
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
        _write_modules(Path(arguments.rewrite), analysis.rewritten, analysis.inputs)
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


def _options(arguments: argparse.Namespace, build_options: list[str]) -> options_pb2.AnalyzeOptions:
    wants_advice = arguments.goal or arguments.rewrite
    if wants_advice and arguments.detail not in (None, "advise"):
        raise InvalidRequestError(f"--goal and --rewrite need --detail advise, not {arguments.detail}")
    # Left to itself, the service does not disassemble every binary of a directory.
    opened = "explain" if arguments.kernel or arguments.id or arguments.full else None
    options = options_pb2.AnalyzeOptions(
        detail=_chosen(options_pb2.Detail, "advise" if wants_advice else arguments.detail or opened),
        goal=_chosen(options_pb2.Goal, arguments.goal),
        rewrite=bool(arguments.rewrite),
        estimate=arguments.estimate,
        optimize=arguments.optimize,
        compiler=arguments.compiler,
        opencl_options=build_options,
        sweeps=arguments.sweep or arguments.format == "html",
        wave_size=arguments.wave_size,
        cu_mode=arguments.cu_mode,
        what_if=arguments.what_if,
        lds_unit=_chosen(options_pb2.LdsUnit, arguments.lds_unit),
        scratch_unit=_chosen(options_pb2.ScratchUnit, arguments.scratch_unit),
    )
    if arguments.register_allocation:
        options.mali.register_allocation = arguments.register_allocation
    if arguments.thread_limit_hint:
        options.mali.thread_limit_hint = arguments.thread_limit_hint
    if arguments.launch:
        from kernelfit.launch import load_launch_rules

        options.launch_rules.extend(load_launch_rules(arguments.launch))
    if arguments.workgroup_size or arguments.dynamic_lds is not None:
        options.launch_rules.add(workgroup_size=arguments.workgroup_size, dynamic_lds_bytes=arguments.dynamic_lds)
    return options


def _chosen(enum: Any, choice: str | None) -> Any:
    """The value of an enumeration whose name ends in a flag's choice."""
    return enum.Value(enum.Name(0).replace("UNSPECIFIED", choice.upper())) if choice else 0


def _build_options(arguments: argparse.Namespace) -> tuple[list[str], list[str]]:
    """The options for the service, each one word, and the header directories, which only this side can read."""
    try:
        words = iter([word for text in arguments.cl_options for word in shlex.split(text)])
    except ValueError as error:
        raise InvalidRequestError(f"--cl-options: {error}") from error
    options, includes = [f"-D{define}" for define in arguments.defines], list(arguments.includes)
    for word in words:
        if word in ("-D", "-U", "-I", "-Xclang"):
            word += ("=" if word == "-Xclang" else "") + next(words, "")
        if word.startswith("-I"):
            includes.append(word[2:])
        else:
            options.append(word)
    return options, includes


def _warn_of_idle_rules(rules: Sequence[options_pb2.LaunchRule], reports: list[Report]) -> None:
    """One launch file may serve many shards, so a pattern that matches nothing here is no error."""
    for pattern in dict.fromkeys(rule.pattern for rule in rules if rule.pattern):
        if not any(matches_kernel(pattern, report.kernel, report.demangled_name) for report in reports):
            tell(f"the launch pattern {pattern!r} matches no kernel")


def _write_modules(directory: Path, modules: Sequence[RewrittenModule], inputs: Sequence[str]) -> None:
    base_names = Counter(PurePath(name).name for name in inputs)
    originals = {Path(name).resolve() for name in inputs}
    for module in modules:
        source = PurePath(module.input)
        # Inputs that share a base name keep their directories.
        parts = source.parts if base_names[source.name] > 1 else [source.name]
        path = directory.joinpath(*map(_file_name, filter(None, [module.target, *parts, module.member])))
        if path.resolve() in originals:
            raise InvalidRequestError(f"--rewrite would replace the input {path}; name another directory")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(module.ir)
    tell(f"wrote the IR of {len(modules)} module(s) under {directory}" if modules else "nothing was rewritten")


def _file_name(part: str) -> str:
    return "__" if part == ".." else part.replace("/", "_").replace("\\", "_")


class _ProgressLine:
    """One line on a terminal, which is erased at the end."""

    def __init__(self) -> None:
        self._enabled = sys.stderr.isatty()
        self._start = self._drawn = time.monotonic()

    def __enter__(self) -> "_ProgressLine":
        return self

    def __exit__(self, *_: object) -> None:
        if self._drawn != self._start:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)

    def show(self, progress: "Progress") -> None:
        now = time.monotonic()
        if not self._enabled or now - self._drawn < _REDRAW_SECONDS:
            return
        self._drawn = now
        bar = "#" * (20 * progress.finished // max(progress.inputs, 1))
        retries = f", retry {progress.retries}" if progress.retries else ""
        line = f"[{bar:-<20}] {progress.finished}/{progress.inputs} inputs, {progress.reports} reports"
        print(f"\r{line}, {now - self._start:.0f} s{retries}\x1b[K", end="", file=sys.stderr, flush=True)
