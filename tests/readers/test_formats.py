import gzip

import pytest

from kernelfit_service.errors import InputError, NoKernelsError
from kernelfit_service.readers.items import Module, Source
from kernelfit_service.readers.name_hint import name_hint
from tests.support import hip, logs
from tests.support.reading import figures_of, read

KERNEL = "__kernel void add(__global float* p) {\n  p[0] += 1;\n}\n"


@pytest.mark.parametrize(
    "text",
    [hip.kernel_ir(), "; a comment\n\ndefine amdgpu_kernel void @k() {\n ret void\n}\n", "%pair = type { i32, i32 }\n"],
)
def test_llvm_ir_however_it_is_saved(text):
    assert read(text, name="x.log") == read(text.replace("\n", "\r\n").encode("utf-8-sig")) == [Module(text.encode())]


@pytest.mark.parametrize(
    "text",
    [
        KERNEL,
        f'/* it\'s "free" */\n#include "types.h"\n#define N \\\n 4\nINLINE real id(real x) {{ return x; }}\n{KERNEL}',
        "kernel __attribute__((reqd_work_group_size(64, 1, 1)))\nvoid k() {} // end",
        f"// {logs.R600}{KERNEL}",
    ],
)
def test_opencl_under_any_name(text):
    assert read(text) == [Source(text.encode())]


def test_the_name_counts_only_where_macros_hide_the_kernels():
    text = "KERNEL_FQ void crack(ARGUMENTS) {}\n"
    assert read(text, name=name_hint("dir/crack.CL")) == [Source(text.encode())]
    assert name_hint("dir/gemm.hsaco") == ""


@pytest.mark.parametrize(
    "text",
    [
        f'static const char* source = R"cl(\n{KERNEL})cl";\nint main() {{}}\n',
        f'SOURCE = """\n{KERNEL}"""\nbuild(SOURCE)\n',
        f"# Example\n\nA kernel:\n\n```c\n{KERNEL}```\n",
        f"k.cl:1:15: error: oops\n{KERNEL}",
        "#include <metal_stdlib>\nkernel void add(device float* p) {}\n",
        "\t.text\n\t.globl main\nmain:\n\tretq\n",
        '{"name": "uart", "registers": 12}',
        'COLUMNS = (\n    "kernel", "vgprs", "lds",\n    1, 2, 3,\n)\n',
        "| Kernel | VGPRs | LDS |\n|---|---|---|\n| gemm | 40 | 0 |\n",
        "name,price\nregisters,3\n",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"MZ" + bytes(100),
    ],
)
def test_unrelated_files(text):
    with pytest.raises(NoKernelsError):
        read(text, "gfx900")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"__global__ void k() {}", "-emit-llvm"),
        (b"kernel,vgprs\r\n", "no rows"),
        (gzip.compress(b"log", mtime=0), "gzip"),
        (b"!<thin>\n", "thin archive"),
    ],
)
def test_the_cause_is_named(content, cause):
    with pytest.raises(NoKernelsError, match=cause):
        read(content)


def test_a_log_that_quotes_code_is_still_a_log():
    log = f'Compiling\n{hip.kernel_ir()}\t.amdgcn_target "amdgcn-amd-amdhsa--gfx900"\n{KERNEL}{logs.RADEONSI_BLOCK}'
    assert [figures.compiler for figures in figures_of(log, "gfx900", name="k.cl")] == ["radeonsi"]


@pytest.mark.needs(*hip.TOOLS)
def test_assembly_however_it_is_saved():
    assembly = hip.code_object("-S").decode()
    expected = figures_of(assembly)
    assert {figures.kernel: figures.resources.lds_bytes for figures in expected} == hip.TILE_LDS
    assert figures_of(assembly.replace("\n", "\r\n").encode("utf-8-sig")) == expected
    assert figures_of(f"Tiles, as built on Monday\n{assembly}") == expected


@pytest.mark.needs(*hip.TOOLS)
def test_a_bundle_of_assembly_gives_every_target():
    found = figures_of(hip.hip("-S", "--offload-device-only", "--gpu-bundle-output")[0])
    assert sorted(figures.target.id for figures in found) == sorted(2 * hip.TARGETS)


@pytest.mark.needs(*hip.TOOLS)
def test_r600_assembly_needs_its_target():
    assembly = hip.llc("define amdgpu_kernel void @k() { ret void }", "-mtriple=r600", "-mcpu=cypress")
    assert [figures.target.id for figures in figures_of(assembly, "gfx900", "cypress")] == ["cypress"]
    with pytest.raises(InputError, match="-t"):
        read(assembly, "gfx900")
