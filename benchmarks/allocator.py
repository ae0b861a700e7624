"""How an explained estimate grows with a kernel's size, through the CLI: `python -m benchmarks.allocator`.

For each shape of kernel it prints what ten times the instructions cost in CPU time and in memory, over all processes.
"""

import subprocess
import tempfile
from pathlib import Path

from benchmarks.model import IR_PIECES, LARGE, SMALL, repeated
from benchmarks.processes import MEGABYTE, Watch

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


def kernel(piece: list[str], instructions: int) -> str:
    last = f"%x{instructions // len(piece)}"
    return f"""target triple = "amdgcn-amd-amdhsa"
        define amdgpu_kernel void @k(ptr addrspace(1) %data) {{
        b0: %x0 = call i32 @llvm.amdgcn.workitem.id.x()
        {repeated(["%held{n} = load volatile i32, ptr addrspace(1) %data"], HELD)}
        {repeated(piece, instructions)}
        store i32 {last}, ptr addrspace(1) %data
        br label %end
        end: {repeated(["store volatile i32 %held{n}, ptr addrspace(1) %data"], HELD)}
        ret void }}"""


def cost(ir: str) -> tuple[float, int]:
    """The least CPU seconds and peak bytes of two runs."""
    runs = []
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "kernel.ll")
        path.write_text(ir)
        for _ in range(2):
            command = ["kernelfit", "analyze", path, "-t", "gfx900", "--estimate", "--no-cache"]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process, Watch(process.pid) as watch:
                if process.wait():
                    raise SystemExit("kernelfit failed")
            runs.append((watch.cpu_seconds, watch.peak_bytes))
    return min(runs)


def main() -> None:
    print(f"{'shape':20}{'seconds':>8}{'MB':>6}{'time':>8}{'memory':>8}")
    for shape, piece in PIECES.items():
        (small_seconds, small_peak), (seconds, peak) = (cost(kernel(piece, size)) for size in (SMALL, LARGE))
        ratios = f"{seconds / small_seconds:7.1f}x{peak / small_peak:7.1f}x"
        print(f"{shape:20}{seconds:8.1f}{peak / MEGABYTE:6.0f}{ratios}", flush=True)


if __name__ == "__main__":
    main()
