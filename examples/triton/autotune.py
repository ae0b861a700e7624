"""Prunes a Triton autotuner's configurations before any is timed: those that cannot launch, spill or starve a CU.

    pip install triton
    python examples/triton/autotune.py

It needs no GPU, and prints what the autotuner would go on to time. KERNELFIT_SERVER names a shared service.
"""

import json
import os

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

from kernelfit import AnalyzeOptions, Client, Input
from kernelfit.v1.options_pb2 import DETAIL_RESOURCES

TARGET = GPUTarget("hip", "gfx942", 64)
FEWEST_WAVES_PER_SIMD = 2
# These must be what the launch passes, since Triton specialises on types and on multiples of 16.
ARGUMENTS = {"a": "*fp16", "b": "*fp16", "c": "*fp16", "size": "i32"}


def build(config):
    """Compiles one configuration. Triton keeps the launch's LDS in its metadata, so that goes along."""
    signature = ARGUMENTS | dict.fromkeys(config.kwargs, "constexpr")
    aligned = {(position,): [["tt.divisibility", 16]] for position in range(len(ARGUMENTS))}
    source = ASTSource(matmul.fn, signature, config.kwargs, aligned)
    options = {"num_warps": config.num_warps, "num_stages": config.num_stages}
    kernel = triton.compile(source, target=TARGET, options=options)
    metadata = json.dumps(kernel.metadata._asdict(), default=vars).encode()
    attachments = {"matmul.json": metadata, "matmul.amdgcn": kernel.asm["amdgcn"].encode()}
    return Input(f"{kernel.hash}/matmul.hsaco", kernel.asm["hsaco"], attachments)


def objection(report):
    if report.HasField("error"):
        raise RuntimeError(report.error.message)
    if report.occupancy.launch_obstacles:
        return report.occupancy.launch_obstacles[0]
    if report.resources.scratch_bytes_per_lane:
        return f"{report.resources.scratch_bytes_per_lane} bytes of scratch per lane"
    if report.occupancy.waves_per_simd < FEWEST_WAVES_PER_SIMD:
        return f"waves per SIMD: only {report.occupancy.waves_per_simd:g}"
    return ""


def prune(configs, named_arguments, **_):
    inputs = [build(config) for config in configs]
    with Client(os.environ.get("KERNELFIT_SERVER")) as client:
        reports = client.analyze(inputs, options=AnalyzeOptions(detail=DETAIL_RESOURCES))
        objections = {report.input: objection(report) for report in reports}
    for config, built in zip(configs, inputs, strict=True):
        tile = "x".join(map(str, config.kwargs.values()))
        print(f"{tile:>12}, {config.num_warps} warps: {objections[built.name] or 'kept'}")
    # The autotuner needs at least one.
    return [config for config, built in zip(configs, inputs, strict=True) if not objections[built.name]] or configs


TILES = [(64, 64, 32), (128, 128, 32), (256, 256, 32), (128, 128, 256)]
CONFIGS = [
    triton.Config({"rows": rows, "columns": columns, "depth": depth}, num_warps=warps, num_stages=2)
    for rows, columns, depth in TILES
    for warps in (2, 8)
]


@triton.autotune(CONFIGS, key=["size"], prune_configs_by={"early_config_prune": prune})
@triton.jit
def matmul(a, b, c, size, rows: tl.constexpr, columns: tl.constexpr, depth: tl.constexpr):
    """C = A * B, for square matrices whose size is a multiple of every tile."""
    row = tl.program_id(0) * rows + tl.arange(0, rows)[:, None]
    column = tl.program_id(1) * columns + tl.arange(0, columns)[None, :]
    total = tl.zeros((rows, columns), tl.float32)
    for start in range(0, size, depth):
        inner = start + tl.arange(0, depth)
        total = tl.dot(tl.load(a + row * size + inner[None, :]), tl.load(b + inner[:, None] * size + column), total)
    tl.store(c + row * size + column, total.to(tl.float16))


if __name__ == "__main__":
    # A launch, matmul[grid](a, b, c, size), starts with these two steps.
    matmul.nargs = {}
    kept = matmul.prune_configs({})
    print(f"{len(kept)} of {len(CONFIGS)} configurations are left to time")
