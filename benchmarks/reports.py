"""CPU time and peak memory of the commands that work on saved reports, beside Python's `json.load` of their input.

    python benchmarks/reports.py [--entries 100000] [REPORT.json]

The entries are copies of those in REPORT.json, or of the demo's, under new names. Each command runs at a tenth of the
size too: a growth near 10 is linear.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from kernelfit import Client, Report
from kernelfit.baseline import baseline_entry
from kernelfit.files import write_atomically
from kernelfit.saved import dump_reports, load_reports

DEMO = Path(__file__).parent.parent / "examples/kernels/demo.ll"
KERNELS_PER_INPUT = 50
COMMANDS = {
    "diff": "diff old.json new.json",
    "diff-renamed": "diff old.json renamed.json",
    "diff-figures": "diff baseline.json figures.json",
    "check": "check new.json --baseline baseline.json",
    "accept": "accept new.json --baseline accepted.json",
    "merge": "merge new.json",
    "table": "show new.json",
    "csv": "show new.json --format csv",
    "html": "show new.json --format html",
}


def build(samples: Sequence[Report], count: int, directory: str, argument: str = "") -> Iterator[Report]:
    """One entry in twenty of a later build has more registers, and one in a hundred has more scratch."""
    chance = random.Random(directory)
    for number in range(count):
        report = Report()
        report.CopyFrom(samples[number % len(samples)])
        report.input = f"{directory}/module{number // KERNELS_PER_INPUT}.o"
        report.demangled_name = f"void gemm<float, {number}{argument}>(float const*, float*, int)"
        report.kernel = f"_Z4gemmIfLi{number}E{len(argument)}EvPKfPfi"
        if directory != "old":
            report.resources.vector_registers += chance.random() < 0.05
            report.resources.scratch_bytes_per_lane += 16 * (chance.random() < 0.01)
        yield report


def measure(command: Sequence[str], directory: Path) -> tuple[float, float]:
    """CPU seconds, and peak MB."""
    process = subprocess.Popen(command, cwd=directory, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != ("check" in command):
        raise SystemExit(f"{' '.join(command)} exited with {process.returncode}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def run(samples: Sequence[Report], count: int, commands: dict[str, str]) -> dict[str, tuple[float, float, float]]:
    """For each command: CPU seconds, peak MB, and the CPU seconds that parsing its files alone takes."""
    slim = [baseline_entry(sample) for sample in samples]
    files = {
        "old.json": build(samples, count, "old"),
        "new.json": build(samples, count, "new"),
        "renamed.json": build(samples, count, "new", ", true"),
        "baseline.json": build(slim, count, "old"),
        "figures.json": build(slim, count, "new"),
    }
    with tempfile.TemporaryDirectory() as name:
        directory, parsing = Path(name), {}
        for file, reports in files.items():
            if not any(file in command.split() for command in commands.values()):
                continue
            write_atomically(directory / file, dump_reports(reports))
            parse = f"import json; json.load(open({file!r}), object_hook=len)"
            parsing[file], _ = measure([sys.executable, "-c", parse], directory)
        return {
            title: (
                *measure([sys.executable, "-m", "kernelfit_cli", *command.split()], directory),
                sum(parsing.get(word, 0) for word in command.split()),
            )
            for title, command in commands.items()
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("report", nargs="?", help="a saved report to copy entries from")
    parser.add_argument("--entries", type=int, default=100_000)
    parser.add_argument("--only", nargs="+", choices=COMMANDS, default=COMMANDS)
    arguments = parser.parse_args()
    if arguments.report:
        samples = load_reports(arguments.report)
    else:
        with Client() as client:
            samples = list(client.analyze([DEMO], ["gfx900", "gfx1100"]))
    commands = {title: COMMANDS[title] for title in arguments.only}
    small, large = (run(samples, count, commands) for count in (arguments.entries // 10, arguments.entries))
    print(f"{arguments.entries:<20}{'CPU s':>8}{'x json':>8}{'growth':>8}{'peak MB':>9}")
    for title, (seconds, peak, parsing) in large.items():
        print(f"{title:<20}{seconds:>8.1f}{seconds / parsing:>8.1f}{seconds / small[title][0]:>8.1f}{peak:>9.0f}")


if __name__ == "__main__":
    main()
