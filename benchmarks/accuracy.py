"""How close the allocator's estimates come to real compilers. It also proves every allocation that it makes.

Run from the repository's root: python -m benchmarks.accuracy CORPUS

CORPUS holds NAME.cl, and NAME.TARGET.ll for GCN targets; a target with no IR of its own takes gfx900's.
Mali is compared with a CSV file of target,module,kernel,registers rows.
"""

import argparse
import csv
import re
import statistics
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import llvmlite.binding as llvm

from kernelfit.v1 import common_pb2, options_pb2, report_pb2
from kernelfit_service.compilers.opencl import compile_opencl
from kernelfit_service.engines.allocator import Allocator
from kernelfit_service.engines.occupancy import Usage, capacity_of
from kernelfit_service.readers.llvm_ir import read_kernels
from kernelfit_service.targets import GcnTarget, MaliTarget, Target, find_target
from tests.support import jobs
from tests.support.allocation_checker import check_plan

# Below these counts registers cost no occupancy, so errors there matter little.
LARGE = {"GcnTarget": 24, "EvergreenTarget": 8, "MaliTarget": 16}


@dataclass(frozen=True)
class Pair:
    estimate: common_pb2.Resources
    real: common_pb2.Resources


def inputs(corpus: Path, target: Target) -> list[Path]:
    if not isinstance(target, GcnTarget):
        return sorted(corpus.glob("*.cl"))
    return sorted(corpus.glob(f"*.{target.id}.ll")) or sorted(corpus.glob("*.gfx900.ll"))


def by_kernel(reports: list[report_pb2.Report]) -> dict[str, common_pb2.Resources]:
    return {report.kernel: report.resources for report in reports if not report.HasField("error")}


def compare(path: Path, target: Target, mali_rows: list[dict[str, str]]) -> Iterator[Pair]:
    if isinstance(target, MaliTarget):
        rows = [row for row in mali_rows if (row["target"], row["module"]) == (target.id, path.stem)]
        real = {row["kernel"]: common_pb2.Resources(vector_registers=int(row["registers"])) for row in rows}
    else:
        # Where the r600 back end fails, the service estimates.
        reports = jobs.figures(path.read_bytes(), target.id)
        real = by_kernel([report for report in reports if report.origin == common_pb2.ORIGIN_COMPILED])
    estimates = by_kernel(jobs.figures(path.read_bytes(), target.id, estimate=True)) if real else {}
    # A kernel that the compiler takes and the allocator does not counts as an estimate of nothing.
    return (Pair(estimates.get(name, common_pb2.Resources()), resources) for name, resources in real.items())


def prove(path: Path, target: Target) -> int:
    """Raises if the checker finds a fault. Returns the number of kernels."""
    context = llvm.create_context()
    if path.suffix == ".ll":
        module = llvm.parse_assembly(path.read_text(), context)
    else:
        compiled = compile_opencl(jobs.default_toolchain(), path.read_bytes(), {}, target, options_pb2.AnalyzeOptions())
        module = llvm.parse_bitcode(compiled.bitcode, context)
    kernels = read_kernels(str(module))
    for kernel in kernels:
        check_plan(Allocator(kernel).plan(target, Usage(workgroup_size=64)))
    return len(kernels)


def registers(resources: common_pb2.Resources) -> int:
    return resources.combined_vector_registers or resources.vector_registers


def waves(target: Target, resources: common_pb2.Resources) -> int:
    capacity = capacity_of(target)
    return min(capacity.vector_registers.at(registers(resources)), capacity.wave_slots) // capacity.simds


def percentiles(ratios: list[float]) -> str:
    cuts = statistics.quantiles(ratios, n=20)
    return f"real/estimate {cuts[0]:.2f} to {cuts[-1]:.2f}"


def summarise(target: Target, pairs: list[Pair]) -> None:
    large = [pair for pair in pairs if registers(pair.real) > LARGE[type(target).__name__]]
    if len(large) < 2:
        print(f"{target.id}: too few reference figures")
        return
    error = statistics.median(abs(registers(p.estimate) - registers(p.real)) / registers(p.real) for p in large)
    print(f"{target.id}: {len(large)} large kernels of {len(pairs)}, median error {error:.0%}")
    if isinstance(target, MaliTarget):
        low = statistics.mean(0 < registers(p.estimate) <= 32 for p in pairs if registers(p.real) <= 32)
        high = statistics.mean(registers(p.estimate) > 32 for p in pairs if registers(p.real) > 32)
        print(f"  right at or under 32 registers {low:.0%}, over 32 {high:.0%}")
    else:
        near = statistics.mean(abs(waves(target, p.estimate) - waves(target, p.real)) <= 1 for p in large)
        print(f"  within one wave {near:.0%}")
    for field in ("vector_registers", "scalar_registers"):
        known = [pair for pair in pairs if getattr(pair.real, field) and getattr(pair.estimate, field)]
        if known:
            reals = [getattr(pair.real, field) for pair in known]
            spans = [getattr(pair.estimate, f"{field}_range") for pair in known]
            inside = statistics.mean(span.low <= real <= span.high for real, span in zip(reals, spans, strict=True))
            ratios = [real / getattr(pair.estimate, field) for real, pair in zip(reals, known, strict=True)]
            print(f"  all kernels, {field}: {percentiles(ratios)}, inside the range {inside:.0%}")


def next_steps(path: Path, target: GcnTarget) -> Iterator[tuple[int, int]]:
    """For each kernel that registers hold back: the scratch that the frontier adds for the next step, and LLVM's."""
    text = path.read_text()
    for report in jobs.analyze(text, target.id):
        points = list(report.frontier.points)
        chosen = next((index for index, point in enumerate(points) if point.chosen), len(points))
        if chosen + 1 < len(points) and points[chosen + 1].feasible:
            point, before = points[chosen + 1], report.resources.scratch_bytes_per_lane
            cap = f'"amdgpu-num-vgpr"="{point.vector_register_budget}"'
            capped = re.sub(r"^(attributes #\d+ = \{)", rf"\1 {cap}", text, flags=re.MULTILINE)
            after = by_kernel(jobs.figures(capped, target.id))[report.kernel]
            if point.vector_register_budget < report.resources.vector_registers:
                yield point.scratch_bytes_per_lane - before, after.scratch_bytes_per_lane - before


def summarise_frontier(target: Target, steps: list[tuple[int, int]]) -> None:
    miss = statistics.median(abs(ours - real) for ours, real in steps)
    typical = statistics.median(real for _, real in steps)
    free = statistics.mean(real <= 0 for _, real in steps)
    print(f"{target.id}: {len(steps)} next steps; LLVM adds a median {typical} B of scratch, and none for {free:.0%}")
    print(f"  the frontier is off by a median {miss} B")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("-t", "--targets", default="gfx900,gfx942,gfx1100,cypress,mali-g76,mali-t860")
    parser.add_argument("--mali", type=Path, help="the reference counts for Mali")
    parser.add_argument("--skip", default="^$", help="a pattern for the names of files to leave out")
    parser.add_argument("--frontier", action="store_true", help="also cap LLVM at each next step, and compare")
    parser.add_argument("--no-proofs", action="store_true")
    arguments = parser.parse_args()
    mali_rows = list(csv.DictReader(arguments.mali.read_text().splitlines())) if arguments.mali else []
    for target in map(find_target, arguments.targets.split(",")):
        paths = [path for path in inputs(arguments.corpus, target) if not re.search(arguments.skip, path.name)]
        compared = {path: list(compare(path, target, mali_rows)) for path in paths}
        summarise(target, [pair for pairs in compared.values() for pair in pairs])
        if not arguments.no_proofs:
            provable = [path for path in paths if compared[path] or isinstance(target, GcnTarget | MaliTarget)]
            print(f"  proved the allocations of {sum(prove(path, target) for path in provable)} kernels", flush=True)
        if arguments.frontier and isinstance(target, GcnTarget):
            summarise_frontier(target, [step for path in paths for step in next_steps(path, target)])


if __name__ == "__main__":
    main()
