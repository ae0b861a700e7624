"""Every speed goal, as ratios from one run: python -m benchmarks.speed CORPUS [--only WORD...]

CORPUS is a directory of LLVM IR modules made for gfx900. It needs Linux, llc-22, the installed `kernelfit` command,
and for one row cuxray. Both sides get two processes; higher ratios are better, except where a goal is "at most".
"""

import argparse
import contextlib
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from benchmarks.processes import MEGABYTE, Watch, cpu_seconds, own_bytes, tree_bytes
from kernelfit import Client
from kernelfit.v1 import service_pb2, service_pb2_grpc
from kernelfit.v1.options_pb2 import DETAIL_RESOURCES, AnalyzeOptions
from tests.support.server import Server, serve

JOBS = 2
EIGHT_TARGETS = ("gfx803", "gfx900", "gfx906", "gfx908", "gfx1010", "gfx1030", "gfx1100", "gfx1201")
ALIKE_CHIPS = (*(f"gfx103{step}" for step in range(7)), "gfx1200", "gfx1201")
FIGURES = ("--detail", "resources")
KERNEL_HEADING = re.compile(r"^define [^\n]*amdgpu_kernel [^\n]*\{\n(?:[\w.]+:[^\n]*\n)?", re.MULTILINE)


@dataclass
class Row:
    path: str
    beside: str
    ratio: float
    goal: str


def seconds(action: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def run(*command: str | Path) -> None:
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def llc(modules: Sequence[Path], *targets: str, jobs: int = JOBS) -> float:
    commands = [("llc-22", "-O3", f"-mcpu={target}", path, "-o", os.devnull) for target in targets for path in modules]
    with ThreadPoolExecutor(jobs) as pool:
        return seconds(lambda: list(pool.map(lambda command: run(*command), commands)))


def analyze(server: Server, modules: Sequence[Path], *options: str, targets: Sequence[str] = ("gfx900",)) -> float:
    command = ("kernelfit", "analyze", *modules, "-t", ",".join(targets), "--server", server.address)
    return seconds(lambda: run(*command, "--format", "json", *options))


def through_the_sdk(server: Server, module: Path) -> float:
    """One module takes about as long as the command takes to start, which would hide the workers' share."""
    options = AnalyzeOptions(detail=DETAIL_RESOURCES)
    with Client(server.address) as client:
        return seconds(lambda: list(client.analyze(module, "gfx900", options=options, no_cache=True)), 9)


@contextlib.contextmanager
def warm_server(workers: int = JOBS, *flags: str) -> Iterator[Server]:
    with serve("--workers", workers, *flags) as server:
        time.sleep(2)
        yield server


class Benchmarks:
    def __init__(self, corpus: Path, work: Path) -> None:
        # llc compiles for the chip that the IR pins, whatever -mcpu says, so both sides get IR that pins none.
        self.modules = []
        for source in sorted(corpus.glob("*.gfx900.ll")) or sorted(corpus.glob("*.ll")):
            self.modules.append(work / source.name)
            self.modules[-1].write_text(re.sub(r' "target-(cpu|features)"="[^"]*"', "", source.read_text()))
        self.kernels = {path: len(KERNEL_HEADING.findall(path.read_text())) for path in self.modules}
        self.work = work

    def compiles(self, server: Server) -> Iterator[Row]:
        peer, front = llc(self.modules, "gfx900"), cpu_seconds(server.process.pid)
        cold = analyze(server, self.modules, *FIGURES)
        front = cpu_seconds(server.process.pid) - front
        yield Row("Cold compile, figures only", "llc", peer / cold, "0.85")
        yield Row("Front process, % of the CPU", "that run", 100 * front / (JOBS * cold), "at most 5")
        with warm_server(JOBS, "--system-llvm", "false") as plain:
            yield Row("Cold compile by llvmlite's LLVM", "llc", peer / analyze(plain, self.modules, *FIGURES), "0.85")
        rebuild = statistics.median(analyze(server, self.modules, *FIGURES) for _ in range(3))
        yield Row("Unchanged rebuild", "llc", peer / rebuild, "15")
        edited = [self._edit_one_kernel(path) for path, kernels in self.kernels.items() if kernels >= 5]
        ratio = llc(edited, "gfx900") / analyze(server, edited, *FIGURES)
        yield Row("One kernel edited in each module of five or more", "llc on those", ratio, "3")
        yield Row("Default detail, time", "figures only", analyze(server, self.modules) / cold, "at most 1.5")
        estimate = analyze(server, self.modules, *FIGURES, "--estimate")
        yield Row("Estimate, one target", "llc", peer / estimate, "2")
        yield Row("Two llc jobs, for comparison", "one job", llc(self.modules, "gfx900", jobs=1) / peer, "none")
        with warm_server(1) as alone:
            yield Row("Two workers", "one worker", analyze(alone, self.modules, *FIGURES) / cold, "1.8")
            fullest = max(self.kernels, key=self.kernels.__getitem__)
            ratio = through_the_sdk(alone, fullest) / through_the_sdk(server, fullest)
            yield Row(f"Two workers, one module of {self.kernels[fullest]} kernels, by SDK", "one worker", ratio, "1.8")

    def sweeps(self, server: Server) -> Iterator[Row]:
        ours = analyze(server, self.modules, *FIGURES, "--estimate", "--no-cache", targets=EIGHT_TARGETS)
        yield Row("Estimate, eight targets", "llc per target", llc(self.modules, *EIGHT_TARGETS) / ours, "8")
        ours = analyze(server, self.modules, *FIGURES, targets=ALIKE_CHIPS)
        yield Row(
            "Cold compile, nine gfx10.3 and gfx12 chips", "llc per chip", llc(self.modules, *ALIKE_CHIPS) / ours, "3"
        )

    def occupancy(self, server: Server) -> Iterator[Row]:
        generator = random.Random(1)
        rows = [
            (64 * generator.randint(1, 16), generator.randint(1, 255), generator.randint(0, 49152))
            for _ in range(100_000)
        ]
        sizes, registers, lds = map(list, zip(*rows, strict=True))
        with grpc.insecure_channel(server.address) as channel:
            ask = service_pb2_grpc.KernelfitServiceStub(channel).ComputeOccupancy
            check, health = health_pb2_grpc.HealthStub(channel).Check, health_pb2.HealthCheckRequest()
            # No two queries are alike, so nothing can be remembered.
            queries = (
                {"target": "gfx942", "workgroup_size": size, "vector_registers": count, "lds_bytes": amount}
                for size, count, amount in rows
            )
            requests = iter([service_pb2.ComputeOccupancyRequest(query=next(queries)) for _ in range(3000)])
            ratio = seconds(lambda: ask(next(requests)), 3000) / seconds(lambda: check(health), 3000)
        yield Row("One occupancy call, time", "a health call", ratio, "at most 1.5")
        from cuxray import archspec, occupancy

        chip = archspec.lookup("sm_80")
        peer = seconds(lambda: [occupancy.compute(chip, count, size, amount) for size, count, amount in rows])
        with Client(server.address) as client:
            columns = {"workgroup_size": sizes, "vector_registers": registers, "lds_bytes": lds}
            ours = seconds(lambda: client.occupancy_batch("gfx942", **columns), 5)
        yield Row("100,000 occupancy rows over gRPC", "cuxray in-process", peer / ours, "10")

    def start_up(self, server: Server) -> Iterator[Row]:
        command = (
            "kernelfit",
            "analyze",
            min(self.modules, key=lambda path: path.stat().st_size),
            "-t",
            "gfx900",
            "--no-cache",
        )
        peer = seconds(lambda: run(sys.executable, "-c", "import grpc"), 15)
        remote = seconds(lambda: run(*command, "--server", server.address), 15)
        yield Row("CLI on a small file with a server, time", "importing grpc", remote / peer, "at most 2")
        yield Row(
            "The same with no server, time", "importing grpc", seconds(lambda: run(*command), 15) / peer, "at most 5"
        )

    def _edit_one_kernel(self, path: Path) -> Path:
        text = path.read_text()
        end = random.Random(path.name).choice(list(KERNEL_HEADING.finditer(text))).end()
        edited = self.work / f"edited-{path.name}"
        edited.write_text(f"{text[:end]}  store volatile i32 1, ptr addrspace(1) null\n{text[end:]}")
        return edited


def main() -> None:
    groups = ("compiles", "sweeps", "occupancy", "start_up")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--only", nargs="+", choices=groups, default=groups)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work, warm_server() as server, Watch(server.process.pid) as watch:
        os.environ["KERNELFIT_CACHE_DIR"] = work
        benchmarks = Benchmarks(arguments.corpus, Path(work))
        print(f"{sum(benchmarks.kernels.values())} kernels in {len(benchmarks.modules)} modules\n")
        print("| Path | Beside | Ratio | Goal | Service's peak memory |\n|---|---|---|---|---|")
        for group in arguments.only:
            for row in getattr(benchmarks, group)(server):
                peak = watch.take_peak() / MEGABYTE
                print(f"| {row.path} | {row.beside} | {row.ratio:.2f} | {row.goal} | {peak:.0f} MB |", flush=True)
        time.sleep(3)
        own, whole = (max(map(measure, server.workers())) / MEGABYTE for measure in (own_bytes, tree_bytes))
        print(f"\nAn idle worker with its LLVM then holds {own:.0f} MB, or {whole:.0f} MB with shared libraries.")


if __name__ == "__main__":
    main()
