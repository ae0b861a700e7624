"""Real HIP objects and code objects, built with clang and no ROCm."""

import functools
import re
import subprocess
import tempfile
from pathlib import Path

import yaml

TOOLS = ("clang-22", "llc-22", "ld.lld-22", "llvm-readelf-22")

PRELUDE = """\
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
struct dim3 { unsigned x, y, z; };
extern "C" int hipLaunchKernel(const void*, dim3, dim3, void**, unsigned long, void*);
"""
TILES = (
    PRELUDE
    + """\
template <int N> __global__ void tile(float* p) {
  __shared__ float row[N];
  int i = __builtin_amdgcn_workitem_id_x();
  row[i] = p[i];
  __builtin_amdgcn_s_barrier();
  for (int j = 0; j < p[0]; j++)
    p[i + j] += row[i ^ j];
}
template __global__ void tile<256>(float*);
template __global__ void tile<1024>(float*);
"""
)
TILE_LDS = {"_Z4tileILi256EEvPf": 1024, "_Z4tileILi1024EEvPf": 4096}
TARGETS = ("gfx11-generic", "gfx90a:xnack-")


def run(*command, files=None, output="out"):
    """What the command writes to `output`, and its diagnostics, in a directory that holds `files`."""
    with tempfile.TemporaryDirectory() as directory:
        for name, content in (files or {}).items():
            Path(directory, name).parent.mkdir(exist_ok=True)
            Path(directory, name).write_bytes(content.encode() if isinstance(content, str) else content)
        done = subprocess.run(command, cwd=directory, capture_output=True, check=False)
        assert done.returncode == 0, done.stderr.decode()
        return Path(directory, output).read_bytes() if output else done.stdout, done.stderr.decode()


@functools.cache
def hip(*flags, source=TILES, targets=TARGETS):
    architectures = [f"--offload-arch={target}" for target in targets]
    common = ("clang-22", "-x", "hip", "-nogpulib", "-nogpuinc", "-O2", *architectures)
    return run(*common, *flags, "tiles.hip", "-o", "out", files={"tiles.hip": source})


def hip_object(*flags, **options):
    return hip("-c", "-fPIC", *flags, **options)[0]


def code_object(*flags, target="gfx90a"):
    return hip("-c", "--offload-device-only", "--no-gpu-bundle-output", *flags, targets=(target,))[0]


def link(*objects):
    files = {f"{index}.o": content for index, content in enumerate(objects)}
    return run("ld.lld-22", "-shared", *files, "-o", "out", files=files)[0]


@functools.cache
def llc(ir, *flags):
    return run("llc-22", "-O3", *flags, "in.ll", "-o", "out", files={"in.ll": ir})[0]


def kernel_ir(name="k", clobbers="~{v3}", lds=0, attributes=""):
    """A kernel that uses exactly the registers up to those it clobbers."""
    return f"""\
target triple = "amdgcn-amd-amdhsa"
@{name}.lds = internal addrspace(3) global [{lds or 1} x i8] poison
define amdgpu_kernel void @{name}() nounwind {attributes} {{
  call void asm sideeffect "", "{clobbers}"()
  {f"store volatile i8 1, ptr addrspace(3) @{name}.lds" if lds else ""}
  ret void
}}
"""


def readelf_kernels(code):
    """Each kernel's metadata as llvm-readelf prints it."""
    notes = run("llvm-readelf-22", "--notes", "in", files={"in": code}, output=None)[0].decode()
    documents = re.findall(r"^ *---\n(.*?)^\.\.\.$", notes, re.MULTILINE | re.DOTALL)
    return [kernel for text in documents for kernel in yaml.load(text, yaml.CSafeLoader)["amdhsa.kernels"]]
