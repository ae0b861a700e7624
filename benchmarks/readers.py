"""Speed, memory and agreement of the readers of recorded figures, through the command: python -m benchmarks.readers.

Needs Linux, and LLVM 22's llc, ld.lld, llvm-readelf, llvm-objdump, llvm-objcopy and clang-offload-bundler.
"""

import argparse
import collections
import json
import random
import re
import resource
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import yaml

from benchmarks.processes import MEGABYTE, Watch

JOBS = 2
METADATA = {
    "scalar_registers": ".sgpr_count",
    "lds_bytes": ".group_segment_fixed_size",
    "scratch_bytes_per_lane": ".private_segment_fixed_size",
    "vector_spills": ".vgpr_spill_count",
    "scalar_spills": ".sgpr_spill_count",
    "wave_size": ".wavefront_size",
}


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float
    # Resident memory at its peak: of all the command's processes together, and of the largest.
    total_bytes: int
    largest_bytes: int

    def __str__(self) -> str:
        memory = f"{self.total_bytes / MEGABYTE:.0f} MB in all, {self.largest_bytes / MEGABYTE:.0f} MB the largest"
        return f"{self.seconds:.2f} s, {self.cpu_seconds:.2f} s of CPU, {memory}"


def measure(command: Sequence[str | Path], output: Path) -> Cost:
    """Workers may outlive their parent's wait, so their time is sampled too, and the larger sum is taken."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    with (
        output.open("wb") as stdout,
        subprocess.Popen(command, stdout=stdout, stderr=subprocess.DEVNULL) as process,
        Watch(process.pid) as watch,
    ):
        process.wait()
    seconds, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    if process.returncode:
        raise SystemExit(f"{command[0]} ended with status {process.returncode}")
    waited = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Cost(seconds, max(waited, watch.cpu_seconds), watch.peak_bytes, watch.largest_bytes)


def analyze(work: Path, *arguments: str | Path) -> Cost:
    return measure(["kernelfit", "analyze", *arguments, "--no-cache", "--format", "json"], work / "reports.json")


def reports(work: Path) -> list[dict]:
    return json.loads((work / "reports.json").read_text())["reports"]


def code_object(work: Path, seed: int) -> bytes:
    """One to four kernels of a few hundred instructions, whose names hold "00000" for a serial number."""
    generator = random.Random(seed)
    lines = ['target triple = "amdgcn-amd-amdhsa"']
    for kernel in range(generator.randint(1, 4)):
        count = generator.randint(20, 120)
        lines += [f"define amdgpu_kernel void @k{kernel}_00000(ptr addrspace(1) %p, float %s0, i32 %n) {{"]
        lines += [f"%v{i} = load volatile float, ptr addrspace(1) %p" for i in range(count)]
        lines += [f"%s{i + 1} = fmul float %s{i}, %v{count - 1 - i}" for i in range(count)]
        lines += [f"store float %s{count}, ptr addrspace(1) %p", "ret void", "}"]
    compile_it = ["llc-22", "-O3", "-mcpu=gfx90a", "-filetype=obj", "-o", work / "k.o"]
    subprocess.run(compile_it, input="\n".join(lines), text=True, check=True)
    subprocess.run(["ld.lld-22", "-shared", work / "k.o", "-o", work / "k.hsaco"], check=True)
    return (work / "k.hsaco").read_bytes()


def directory(work: Path, count: int, explain: bool) -> None:
    objects = work / "objects"
    objects.mkdir()
    kinds = [code_object(work, seed) for seed in range(20)]
    for index in range(count):
        # No two files are equal, so that none is answered from another's result.
        (objects / f"{index}.hsaco").write_bytes(kinds[index % len(kinds)].replace(b"_00000", b"_%05d" % index))
    each = 'find "$0" -type f -print0 | xargs -0 -n1 -P"$1" llvm-readelf-22 --notes'
    peer = measure(["sh", "-c", each, objects, str(JOBS)], work / "notes.txt")
    kernels = (work / "notes.txt").read_text().count(".vgpr_count")
    print(f"{count} code objects, {kernels} kernels\n  llvm-readelf, {JOBS} jobs: {peer}")
    for flags in ((), ("--detail", "explain")) if explain else ((),):
        ours = analyze(work, objects, *flags)
        assert len(reports(work)) == kernels
        ratios = f"{peer.seconds / ours.seconds:.2f}x as fast, {peer.cpu_seconds / ours.cpu_seconds:.2f}x by CPU"
        print(f"  kernelfit {' '.join(flags) or 'with no flags'}: {ours}: {ratios}")


def log(work: Path, megabytes: int, records_per_megabyte: int) -> None:
    fields = ("TotalSGPRs", "VGPRs", "ScratchSize [bytes/lane]", "Occupancy [waves/SIMD]", "SGPRs Spill", "VGPRs Spill")
    stamp = "2026-03-04T05:06:07.1234567Z "
    noise = f"{stamp}\x1b[32m[ 42%] Building HIP object library/src/CMakeFiles/blas.dir/gemm_kernels.cpp.o\x1b[0m\n"
    with (work / "build.log").open("w") as file:
        for megabyte in range(megabytes):
            for index in range(records_per_megabyte):
                lines = [f"Function Name: k{megabyte}_{index}", *(f"    {field}: 8" for field in fields)]
                for line in (*lines, "    LDS Size [bytes/block]: 0"):
                    file.write(
                        f"{stamp}gemm.hip:{index + 1}:1: remark: {line} [-Rpass-analysis=kernel-resource-usage]\n"
                    )
            file.write(noise * (((megabyte + 1) * MEGABYTE - file.tell()) // len(noise)))
    cost = analyze(work, work / "build.log", "-t", "gfx900")
    assert len(reports(work)) == megabytes * records_per_megabyte
    print(f"a log of {megabytes} MB with {megabytes * records_per_megabyte} kernels: {cost}")


def large_library(work: Path, megabytes: int) -> None:
    """A host library whose fat binary has one bundle in each megabyte."""
    code, bundle, fat = work / "k.hsaco", work / "bundle", work / "fat"
    code_object(work, 0)
    targets = "--targets=host-x86_64-unknown-linux-gnu,hipv4-amdgcn-amd-amdhsa--gfx90a"
    inputs = ("--input=/dev/null", f"--input={code}")
    subprocess.run(["clang-offload-bundler-22", "--type=o", targets, *inputs, f"--output={bundle}"], check=True)
    with fat.open("wb") as file:
        for _ in range(megabytes):
            file.write(bundle.read_bytes().ljust(1 << 20, b"\0"))
    as_section = ("-Ibinary", "-Oelf64-x86-64", "--rename-section=.data=.hip_fatbin")
    subprocess.run(["llvm-objcopy-22", *as_section, fat, work / "library.o"], check=True)
    fat.unlink()
    cost = analyze(work, work / "library.o")
    print(f"a library of {megabytes} MiB with {len(reports(work))} kernels: {cost}")


def readelf_kernels(work: Path, library: Path) -> Iterator[tuple[object, ...]]:
    """LLVM's tools alone take the library apart."""
    shutil.copy(library, work / "library")
    subprocess.run(["llvm-objdump-22", "--offloading", "library"], cwd=work, stdout=subprocess.DEVNULL, check=True)
    for code in work.glob("library*amdgcn*"):
        notes = subprocess.check_output(["llvm-readelf-22", "--notes", code], text=True)
        for text in re.findall(r"^ *---\n(.*?)^\.\.\.$", notes, re.MULTILINE | re.DOTALL):
            document = yaml.load(text, yaml.CSafeLoader)
            for kernel in document["amdhsa.kernels"]:
                figures = (kernel.get(key) for key in (".vgpr_count", *METADATA.values(), ".max_flat_workgroup_size"))
                yield document["amdhsa.target"].partition("--")[2], kernel[".name"], *figures


def agreement(work: Path, library: Path) -> None:
    expected = collections.Counter(readelf_kernels(work, library))
    cost = analyze(work, library, "--detail", "resources")
    found: collections.Counter[tuple[object, ...]] = collections.Counter()
    for report in reports(work):
        used = report["resources"]
        vgprs = used.get("combined_vector_registers", used.get("vector_registers"))
        figures = (vgprs, *map(used.get, METADATA), report["launch"]["max_workgroup_size"])
        found[report["target"], report["kernel"], *figures] += 1
    agree, targets = (expected & found).total(), len({kernel[0] for kernel in expected})
    print(f"{library.name}: {agree} of {expected.total()} kernels on {targets} targets agree with llvm-readelf")
    print(f"  {found.total()} reports at --detail resources: {cost}\n  with no flags: {analyze(work, library)}")
    if found != expected:
        raise SystemExit(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--objects", type=int, default=2000, help="code objects in the directory; 0 skips it")
    parser.add_argument("--explain", action="store_true", help="also time the directory at --detail explain")
    parser.add_argument("--log-megabytes", type=int, default=500, help="0 skips it")
    parser.add_argument("--log-density", type=int, default=20, help="kernels in each megabyte of the log, up to 1000")
    parser.add_argument("--library-megabytes", type=int, default=1024, help="0 skips it")
    parser.add_argument("--agree", type=Path, metavar="LIBRARY", help="a real HIP library to compare with llvm-readelf")
    arguments = parser.parse_args()
    if not shutil.which("kernelfit"):
        parser.error("kernelfit is not on PATH")
    for part, *sizes in (
        (agreement, arguments.agree),
        (directory, arguments.objects, arguments.explain),
        (log, arguments.log_megabytes, arguments.log_density),
        (large_library, arguments.library_megabytes),
    ):
        if sizes[0]:
            with tempfile.TemporaryDirectory() as work:
                part(Path(work), *sizes)


if __name__ == "__main__":
    main()
