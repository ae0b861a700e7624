"""How the LDS engine's time grows: one block of 10,000 accesses against one of 1,000, in CPU time from one run."""

import gc
import random
import sys
import time
from collections.abc import Callable

import llvmlite.binding as llvm

from kernelfit.v1 import common_pb2
from kernelfit_service.engines.lds import analyze_lds
from kernelfit_service.engines.occupancy import Usage
from kernelfit_service.engines.subject import Subject
from kernelfit_service.readers.llvm_ir import read_kernels
from kernelfit_service.targets import find_target

LIMIT = 13
ROUNDS = 3

# Each gives the operation that computes an access's index, and whether the access is a write.
Block = Callable[[int, random.Random], tuple[str, bool]]
BLOCKS: dict[str, Block] = {
    "consecutive reads": lambda n, _: (f"add i32 %row, {n}", False),
    "consecutive writes": lambda n, _: (f"add i32 %row, {n}", True),
    "scattered reads and writes": lambda _, dice: (f"add i32 %row, {dice.randrange(8000)}", dice.random() < 0.3),
    "a run-time stride each": lambda n, dice: (f"mul i32 %stride, {n + 1}", dice.random() < 0.3),
    "a lane pattern each": lambda n, dice: (f"mul i32 %lane, {n + 1}", dice.random() < 0.3),
    "table look-ups": lambda n, _: (f"and i32 %value{n}, 255", False),
}


def subject_for(block: Block, count: int, target: str) -> Subject:
    dice, lines = random.Random(0), []
    for n in range(count):
        index, write = block(n, dice)
        lines += [f"%index{n} = {index}", f"%at{n} = getelementptr i32, ptr addrspace(3) @lds, i32 %index{n}"]
        access = "store i32 %lane" if write else f"%value{n + 1} = load i32"
        lines.append(f"{access}, ptr addrspace(3) %at{n}, align 4")
    body = "\n".join(lines)
    text = f"""target triple = "amdgcn-amd-amdhsa"
        @lds = internal addrspace(3) global [16000 x i32] poison, align 4
        define amdgpu_kernel void @k(i32 %stride, i32 %value0) {{
        %lane = call i32 @llvm.amdgcn.workitem.id.x()
        %row = shl i32 %lane, 2
        {body}
        ret void
        }}"""
    (kernel,) = read_kernels(str(llvm.parse_assembly(text)))
    usage = Usage(workgroup_size=256)
    return Subject(kernel=kernel, target=find_target(target), resources=common_pb2.Resources(), usage=usage)


def seconds(subject: Subject, repeats: int) -> float:
    gc.collect()
    start = time.process_time()
    for _ in range(repeats):
        analyze_lds(subject)
    return (time.process_time() - start) / repeats


def main() -> int:
    # As in a worker, which collects between jobs.
    gc.disable()
    worst = 0.0
    for target in ("gfx900", "cypress"):
        for name, block in BLOCKS.items():
            small, large = subject_for(block, 1_000, target), subject_for(block, 10_000, target)
            rounds = [(seconds(small, 3), seconds(large, 1)) for _ in range(ROUNDS)]
            short, long = map(min, zip(*rounds, strict=True))
            worst = max(worst, long / short)
            print(f"{target:8} {name:28} {short * 1e3:7.1f} ms {long * 1e3:8.1f} ms {long / short:5.1f}x")
    return int(worst > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
