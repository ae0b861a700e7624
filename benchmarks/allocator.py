"""How estimating a kernel and explaining the estimate grow with its size: `python -m benchmarks.allocator`.

For each shape of kernel it prints the CPU time for each instruction, and what ten times the instructions cost in time
and in memory.
"""

import gc
from collections.abc import Callable
from dataclasses import replace

import llvmlite.binding as llvm

from benchmarks.model import IR_PIECES, LARGE, SMALL, measure, repeated
from kernelfit_service.engines.allocator import Allocator
from kernelfit_service.engines.occupancy import Usage
from kernelfit_service.engines.subject import Subject
from kernelfit_service.readers.llvm_ir import read_kernels
from kernelfit_service.targets import find_target

# Values that are live from the first instruction to the last, so that the frontier has steps to price.
HELD = 28
_ADDRESS = "%p{n} = getelementptr i32, ptr addrspace(1) %data, i32 %x{n}"
PIECES = {
    **IR_PIECES,
    "loads and stores": [
        _ADDRESS,
        "%x{m} = load i32, ptr addrspace(1) %p{n}",
        "store i32 %x{n}, ptr addrspace(1) %p{n}",
    ],
}


def job(piece: list[str], instructions: int) -> Callable[[], object]:
    last = f"%x{instructions // len(piece)}"
    source = f"""target triple = "amdgcn-amd-amdhsa"
        define amdgpu_kernel void @k(ptr addrspace(1) %data) {{
        b0: %x0 = call i32 @llvm.amdgcn.workitem.id.x()
        {repeated(["%held{n} = load volatile i32, ptr addrspace(1) %data"], HELD)}
        {repeated(piece, instructions)}
        store i32 {last}, ptr addrspace(1) %data
        br label %end
        end: {repeated(["store volatile i32 %held{n}, ptr addrspace(1) %data"], HELD)}
        ret void }}"""
    (kernel,) = read_kernels(str(llvm.parse_assembly(source)))
    target, launch = find_target("gfx900"), Usage(workgroup_size=256)

    def explain() -> object:
        allocator = Allocator(kernel)
        resources = allocator.estimate(target, launch).resources
        usage = replace(launch, vector_registers=resources.vector_registers)
        subject = Subject(kernel=kernel, target=target, resources=resources, usage=usage)
        return allocator.frontier(subject), allocator.pressure(subject)

    return explain


def main() -> None:
    gc.disable()
    print(f"{'shape':26}{'us each':>8}{'time':>8}{'memory':>8}")
    for shape, piece in PIECES.items():
        (small_seconds, small_peak), (seconds, peak) = (measure(job(piece, size)) for size in (SMALL, LARGE))
        print(f"{shape:26}{seconds / LARGE * 1e6:8.1f}{seconds / small_seconds:7.1f}x{peak / small_peak:7.1f}x")


if __name__ == "__main__":
    main()
