"""How reading and explaining a kernel grow with its size: `python benchmarks/model.py`.

For each shape of kernel it prints the CPU time for each instruction, and what ten times the instructions cost in time
and in memory.
"""

import gc
import time
import tracemalloc
from collections.abc import Callable

import llvmlite.binding as llvm

from kernelfit.v1.common_pb2 import Resources
from kernelfit_service.engines.occupancy import Usage
from kernelfit_service.engines.pressure import explain_machine_code
from kernelfit_service.engines.subject import Subject
from kernelfit_service.readers.llvm_ir import read_kernels
from kernelfit_service.readers.machine_code import read_machine_code
from kernelfit_service.targets import find_target

SMALL, LARGE = 30_000, 300_000
REPEATS = 3

# Each piece takes %x{n} in block b{n}, and passes %x{m} to block b{m}.
_TEST = "%c{n} = icmp ult i32 %x{n}, {n}"
IR_PIECES = {
    "one block": ["%y{n} = mul i32 %x{n}, %x{n}", "%x{m} = add i32 %y{n}, {n}"],
    "ifs in a row": [
        _TEST,
        "br i1 %c{n}, label %t{n}, label %b{m}",
        "t{n}: br label %b{m}",
        "b{m}: %x{m} = phi i32 [%x{n}, %b{n}], [1, %t{n}]",
    ],
    "early exits": [_TEST, "br i1 %c{n}, label %end, label %b{m}", "b{m}: %x{m} = add i32 %x{n}, 1"],
    "loops in a row": [
        "br label %l{n}",
        "l{n}: %i{n} = phi i32 [0, %b{n}], [%j{n}, %l{n}]",
        "%j{n} = add i32 %i{n}, 1",
        "%c{n} = icmp ult i32 %j{n}, %x{n}",
        "br i1 %c{n}, label %l{n}, label %b{m}",
        "b{m}: %x{m} = add i32 %j{n}, 1",
    ],
    "irreducible loops": [
        _TEST,
        "br i1 %c{n}, label %p{n}, label %q{n}",
        "p{n}: br label %q{n}",
        "q{n}: br i1 %c{n}, label %p{n}, label %b{m}",
        "b{m}: %x{m} = add i32 %x{n}, 1",
    ],
}
MACHINE_PIECES = {
    "machine code, one block": ["v_fma_f32 v{r}, v{r}, v1, s2", "ds_read_b64 v[2:3], v{r} offset:{r}"],
    "machine code, loops": [".L{n}:\nv_add_f32 v{r}, v{r}, v1", *["v_mul_f32 v1, v1, v0"] * 8, "s_cbranch_scc1 .L{n}"],
}


def repeated(piece: list[str], instructions: int) -> str:
    template = "\n".join(piece)
    return "\n".join(template.format(n=n, m=n + 1, r=n % 64) for n in range(instructions // len(piece)))


def ir_job(piece: list[str], instructions: int) -> Callable[[], object]:
    source = f"""target triple = "amdgcn-amd-amdhsa"
        define amdgpu_kernel void @k() {{
        b0: %x0 = call i32 @llvm.amdgcn.workitem.id.x()
        {repeated(piece, instructions)}
        br label %end
        end: ret void }}"""
    text = str(llvm.parse_assembly(source))
    return lambda: read_kernels(text)


def machine_job(piece: list[str], instructions: int) -> Callable[[], object]:
    text = f".type k,@function\nk:\n{repeated(piece, instructions)}\ns_endpgm"
    target, usage = find_target("gfx900"), Usage(workgroup_size=64)

    def explain() -> object:
        machine = read_machine_code(text, target)["k"]
        return explain_machine_code(Subject(machine=machine, target=target, resources=Resources(), usage=usage))

    return explain


def measure(job: Callable[[], object]) -> tuple[float, int]:
    """The least CPU seconds, and the peak bytes. As in a worker, garbage is collected between jobs."""
    seconds = []
    for _ in range(REPEATS):
        gc.collect()
        start = time.process_time()
        job()
        seconds.append(time.process_time() - start)
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(seconds), peak


def main() -> None:
    gc.disable()
    print(f"{'shape':26}{'us each':>8}{'time':>8}{'memory':>8}")
    for pieces, make_job in ((IR_PIECES, ir_job), (MACHINE_PIECES, machine_job)):
        for shape, piece in pieces.items():
            (small_seconds, small_peak), (seconds, peak) = (measure(make_job(piece, size)) for size in (SMALL, LARGE))
            print(f"{shape:26}{seconds / LARGE * 1e6:8.1f}{seconds / small_seconds:7.1f}x{peak / small_peak:7.1f}x")


if __name__ == "__main__":
    main()
