"""The command line."""

import argparse
import os
from collections.abc import Callable, Iterator, Sequence

from kernelfit import __version__
from kernelfit_cli import values
from kernelfit_cli.messages import WRONG_USAGE

Parser = argparse.ArgumentParser

_SUFFIXES = {".json": "json", ".csv": "csv", ".md": "markdown", ".sarif": "sarif", ".html": "html", ".htm": "html"}
_EXIT_STATUS = (
    "Exit status: 0 all well; 1 an input, a kernel or the gate failed; 2 wrong usage; "
    "3 the service could not be reached."
)


def parse_arguments(words: Sequence[str]) -> argparse.Namespace:
    command = words[0] if words else ""
    if command not in COMMANDS:
        whole, _ = build_parser()
        if not words:
            whole.exit(WRONG_USAGE, whole.format_help())
        whole.parse_args(words)
    # Only the chosen command's parser is built, and it lets paths stand on both sides of a flag.
    parser = _fill(command, Parser(prog=f"kernelfit {command}", allow_abbrev=False))
    arguments = parser.parse_intermixed_args(list(_with_options_joined(words[1:])))
    arguments.command = command
    if "formats" in arguments and not arguments.format:
        implied = next((form for suffix, form in _SUFFIXES.items() if (arguments.output or "").endswith(suffix)), None)
        arguments.format = implied or "table"
        if arguments.format not in arguments.formats:
            parser.error(f"it cannot write {implied}; give --format {'|'.join(arguments.formats)}")
    return arguments


def _with_options_joined(words: Sequence[str]) -> Iterator[str]:
    """The value of --cl-options starts with a dash, which argparse takes only after `=`."""
    remaining = iter(words)
    for word in remaining:
        yield f"{word}={next(remaining, '')}" if word == "--cl-options" else word


def build_parser() -> tuple[Parser, list[Parser]]:
    """The whole parser, and those of its commands."""
    parser = Parser(
        prog="kernelfit",
        description="Registers, LDS, scratch and occupancy of GPU kernels, with no GPU.",
        epilog=_EXIT_STATUS,
    )
    parser.add_argument("--version", action="version", version=f"kernelfit {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    return parser, [_fill(name, commands.add_parser(name, help=summary)) for name, (summary, _) in COMMANDS.items()]


def _fill(command: str, parser: Parser) -> Parser:
    summary, add_arguments = COMMANDS[command]
    parser.description, parser.epilog = f"{summary[0].upper()}{summary[1:]}.", _EXIT_STATUS
    add_arguments(parser)
    return parser


def _analyze(parser: Parser) -> None:
    parser.usage = "kernelfit analyze PATH... [-t TARGET[,...]] [options]"
    parser.add_argument("paths", nargs="+", metavar="PATH", help="IR, OpenCL C, binaries, logs, directories or -")
    _targets_flag(parser, "IDs or product names; on a binary, a filter (default: the input's own)")
    add = parser.add_argument_group("analysis").add_argument
    add(
        "--detail",
        choices=["resources", "explain", "advise"],
        help="figures only; plus all engines (default); plus advice, verified by recompiling",
    )
    add("--goal", choices=["balanced", "waves", "scratch", "lds"], help="what advice aims for; implies advise")
    add("--rewrite", metavar="DIR", help="write IR with the advice applied, as DIR/TARGET/NAME; implies advise")
    add("--estimate", action="store_true", help="use kernelfit's allocator in place of the vendor back end")
    add("--optimize", "--optimise", action="store_true", help="run LLVM's -O3 optimiser on IR first")
    add("--compiler", default="", metavar="NAME", help="a back end of the server's: see `kernelfit info`")
    add("--sweep", "--sweeps", action="store_true", help="add occupancy's steps over registers, LDS and size")
    add("--no-cache", action="store_true", help="neither read nor write any cache")

    add = parser.add_argument_group("launch").add_argument
    add("--launch", metavar="FILE", help="a TOML file of launches by kernel name; it wins over the next two")
    add("--workgroup-size", type=values.shape, metavar="N", help="work-items per workgroup: 256, or 16x16")
    add("--dynamic-lds", type=values.byte_count, metavar="BYTES", help="LDS that the launch adds to the kernel's")
    _mode_flags(add)

    add = parser.add_argument_group("OpenCL C").add_argument
    add("-D", dest="defines", action="append", default=[], metavar="NAME[=VALUE]", help="define a macro")
    add("-I", dest="includes", action="append", default=[], metavar="DIR", help="look for headers here")
    add("--cl-options", action="append", default=[], metavar="OPTIONS", help="as for clBuildProgram")
    add("--register-allocation", type=values.positive_count, metavar="N", help="Mali: work registers per thread")
    add("--thread-limit-hint", type=values.positive_count, metavar="N", help="Mali: threads per core")

    add = parser.add_argument_group("binaries and logs").add_argument
    add("--what-if", action="store_true", help="ask what the recorded numbers would give on each of the targets")
    add("--lds-unit", choices=["bytes", "granules"], help="the unit of LDS in a log that does not tell")
    add("--scratch-unit", choices=["lane", "wave"], help="what scratch is counted for in a log that does not tell")
    _listing_flags(parser)
    _service_flags(parser)


def _show(parser: Parser) -> None:
    parser.add_argument("reports", nargs="+", metavar="REPORT", help="saved with --format json; several are merged")
    _targets_flag(parser, "only these targets")
    _listing_flags(parser)


def _occupancy(parser: Parser) -> None:
    _targets_flag(parser, "IDs or product names", required=True)
    add = parser.add_argument
    add("--workgroup-size", required=True, type=values.shape, metavar="N", help="work-items per workgroup")
    add("--registers", "--vgprs", type=values.count, metavar="N", help="VGPRs without AGPRs, or Mali work registers")
    add("--agprs", type=values.count, metavar="N", help="AGPRs")
    add("--sgprs", type=values.count, metavar="N", help="SGPRs in total, with VCC and the like")
    add("--lds", type=values.byte_count, metavar="BYTES", help="LDS per workgroup, static plus dynamic")
    _mode_flags(add)
    add("--no-trap-handler", action="store_true", help="as under Mesa; ROCm's takes 16 SGPRs up to gfx9")
    add("--sweep", "--sweeps", action="store_true", help="show the steps over registers, LDS and workgroup size")
    wanted = parser.add_mutually_exclusive_group().add_argument
    wanted("--want-workgroups", type=values.positive_count, metavar="N", help="give the budget for N workgroups")
    wanted("--want-waves", type=values.positive_number, metavar="N", help="give the budget for N waves per SIMD")
    _output_flags(parser, "table", "json", "csv", "markdown", "html")
    _service_flags(parser)


def _targets(parser: Parser) -> None:
    parser.add_argument("names", nargs="*", metavar="TARGET", help="show these in full, with their sources")
    _output_flags(parser, "table", "json", "csv", "markdown", "ids")
    _service_flags(parser)


def _info(parser: Parser) -> None:
    _output_flags(parser, "table", "json")
    _service_flags(parser)


def _diff(parser: Parser) -> None:
    parser.add_argument("old", metavar="OLD", help="a saved report or a baseline")
    parser.add_argument("new", metavar="NEW", help="a saved report")
    _targets_flag(parser, "only these targets")
    _filter_flags(parser)
    parser.add_argument("--top", type=values.count, metavar="N", help="list the first N changes; 0 for all")
    _path_flags(parser)
    _output_flags(parser, "table", "json", "csv", "markdown", "html")


def _check(parser: Parser) -> None:
    parser.add_argument("reports", nargs="+", metavar="REPORT", help="saved with --format json; several are merged")
    parser.add_argument("--baseline", metavar="FILE", help="fail on what got worse since this report")
    parser.add_argument("--budgets", metavar="FILE", help="a TOML file of limits, tolerances and exceptions")
    _path_flags(parser)
    _output_flags(parser, "table", "json", "markdown", "sarif", "html")


def _accept(parser: Parser) -> None:
    parser.add_argument("reports", nargs="+", metavar="REPORT", help="saved with --format json; several are merged")
    parser.add_argument("--baseline", required=True, metavar="FILE", help="the baseline to create or update")
    _targets_flag(parser, "only these targets")
    _filter_flags(parser)
    _prefix_flag(parser.add_argument)


def _merge(parser: Parser) -> None:
    parser.add_argument("reports", nargs="+", metavar="REPORT", help="the shards, saved with --format json")
    _prefix_flag(parser.add_argument)
    parser.add_argument("-o", "--output", metavar="FILE", help="write here, atomically, and not to standard output")


def _completion(parser: Parser) -> None:
    parser.add_argument("shell", choices=["bash", "zsh", "fish"], help="the shell to print a script for")


def _targets_flag(parser: Parser, meaning: str, *, required: bool = False) -> None:
    parser.add_argument(
        *("-t", "--target", "--targets"),
        dest="targets",
        action="extend",
        type=values.name_list,
        default=[],
        required=required,
        metavar="TARGET[,...]",
        help=meaning,
    )


def _mode_flags(add: Callable[..., object]) -> None:
    add("--wave-size", type=int, choices=[32, 64], help="RDNA: work-items per wave (default: 32)")
    add("--cu-mode", action="store_true", help="RDNA: a workgroup stays on one CU, not on a WGP")


def _listing_flags(parser: Parser) -> None:
    _filter_flags(parser)
    add = parser.add_argument_group("listing").add_argument
    add("--sort", metavar="KEY", help="attention, name, target or a figure such as vgprs or waves; worst first")
    add("--top", type=values.count, metavar="N", help="list the first N entries; 0 for all")
    add("--full", action="store_true", help="show each kernel in full, as is done when there is only one")
    _path_flags(parser)
    _output_flags(parser, "table", "json", "csv", "markdown", "sarif", "html")


def _filter_flags(parser: Parser) -> None:
    add = parser.add_argument_group("filters").add_argument
    add("-k", "--kernel", action="append", default=[], metavar="PATTERN", help="by name, with * and ?")
    add("--input", action="append", default=[], metavar="PATTERN", help="by the input's path, or the end of it")
    add("--id", action="append", default=[], metavar="ID", help="by an entry's ID, or the start of it")
    add("--where", action="append", default=[], metavar="TEST", help="by a figure: 'scratch>0', 'waves<=4'")


def _prefix_flag(add: Callable[..., object]) -> None:
    add(
        "--prefix-map",
        action="append",
        default=[],
        type=values.prefix_pair,
        metavar="OLD=NEW",
        help="replace the start of input and source paths",
    )


def _path_flags(parser: Parser) -> None:
    add = parser.add_argument_group("paths").add_argument
    _prefix_flag(add)
    add("--source-root", action="append", default=[], metavar="DIR", help="also quote source files from this tree")


def _output_flags(parser: Parser, *formats: str) -> None:
    parser.set_defaults(formats=formats)
    add = parser.add_argument_group("output").add_argument
    add("-f", "--format", choices=formats, help="default: what the output's suffix implies, or else table")
    add("-o", "--output", metavar="FILE", help="write here, atomically, and not to standard output")
    add("--color", choices=["auto", "always", "never"], default="auto", help="default: on a terminal, bar NO_COLOR")


def _service_flags(parser: Parser) -> None:
    add = parser.add_argument_group("service").add_argument
    add(
        "--server",
        default=os.environ.get("KERNELFIT_SERVER"),
        metavar="HOST:PORT",
        help="https://HOST:PORT for TLS (default: $KERNELFIT_SERVER, or else a private local service)",
    )
    add("--timeout", type=values.positive_number, metavar="SECONDS", help="give up after this long")


COMMANDS: dict[str, tuple[str, Callable[[Parser], None]]] = {
    "analyze": ("report the resources and occupancy of the kernels in some files", _analyze),
    "show": ("filter, sort or convert a saved report, or open one kernel of it", _show),
    "diff": ("compare two saved reports", _diff),
    "check": ("fail if a report is worse than its baseline, or over its budgets", _check),
    "accept": ("write a report, or the chosen kernels of it, into the baseline", _accept),
    "merge": ("join the reports of several shards", _merge),
    "occupancy": ("give the occupancy of bare numbers, and the budget for a wanted one", _occupancy),
    "targets": ("list the hardware that is known", _targets),
    "info": ("show the service's versions, compilers, formats and limits", _info),
    "serve": ("run the service", lambda _: None),
    "completion": ("print a script for shell completion", _completion),
}
