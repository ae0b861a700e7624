import hashlib
import io
import struct
import tracemalloc
import zipfile
import zlib

import pytest
import zstandard

from kernelfit_service.errors import LimitError, NoKernelsError
from kernelfit_service.readers.items import Failure, Module, Recorded
from tests.support import hip
from tests.support.reading import failure_of, read

pytestmark = pytest.mark.needs(*hip.TOOLS, "llvm-ar-22")

EVERY_KERNEL = sorted((target, *kernel) for target in hip.TARGETS for kernel in hip.TILE_LDS.items())


def kernels(items):
    found = (item.figures for item in items if isinstance(item, Recorded))
    return sorted((figures.target.id, figures.kernel, figures.resources.lds_bytes) for figures in found)


def fat_binary():
    return hip.hip("-c", "--offload-device-only")[0]


def compressed(bundle, version, method, size=None):
    data = zstandard.compress(bundle) if method else zlib.compress(bundle)
    size = size or len(bundle)
    layout, *sizes = {1: ("I", size), 2: ("II", len(data) + 24, size), 3: ("QQ", len(data) + 32, size)}[version]
    return b"CCOB" + struct.pack(f"<HH{layout}", version, method, *sizes) + hashlib.md5(bundle).digest()[:8] + data


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def static_kernel(lds):
    source = f"""{hip.PRELUDE}
        static __global__ void fill(char* p) {{ volatile __shared__ char row[{lds}]; row[*p] = 1; }}
        void* use{lds} = (void*)fill;"""
    return hip.hip_object(f"-cuid={lds}", source=source, targets=("gfx900",))


@pytest.mark.parametrize("flags", [(), ("--offload-compress",), ("--offload-new-driver",)])
def test_every_kernel_for_every_target_of_an_object(flags):
    assert kernels(read(hip.hip_object(*flags))) == EVERY_KERNEL


def test_a_windows_object_and_library():
    coff = hip.hip("-c", "--target=x86_64-pc-windows-msvc")[0]
    link = ("lld-link-22", "/dll", "/noentry", "/force:unresolved", "/opt:noref", "/out:out.dll", "a.obj")
    library = hip.run(*link, files={"a.obj": coff}, output="out.dll")[0]
    assert kernels(read(coff)) == kernels(read(library)) == EVERY_KERNEL


def test_a_library_has_a_bundle_for_each_object_and_keeps_kernels_of_one_name_apart():
    library = hip.link(static_kernel(64), hip.hip_object("--offload-compress"), static_kernel(128))
    found = kernels(read(library))
    assert [lds for target, _, lds in found if target == "gfx900"] == [64, 128]
    assert [kernel for kernel in found if kernel[0] != "gfx900"] == EVERY_KERNEL


@pytest.mark.parametrize("version", [1, 2, 3])
@pytest.mark.parametrize("method", [0, 1])
def test_each_compressed_format_is_followed_by_the_next_bundle(version, method):
    one = compressed(fat_binary(), version, method)
    assert kernels(read(one + bytes(100) + one)) == sorted(2 * EVERY_KERNEL)


@pytest.mark.parametrize("flags", [("--no-offload-new-driver",), ("--offload-new-driver",), ("-emit-llvm",), ("-S",)])
def test_relocatable_device_code_gives_ir_to_compile(flags):
    modules = read(hip.hip_object("-fgpu-rdc", *flags))
    assert all(isinstance(module, Module) and module.embedded for module in modules)
    assert sorted(module.target for module in modules) == sorted(hip.TARGETS)
    ir = next(module.ir for module in modules if module.target == "gfx11-generic")
    assert all(f"{kernel}:".encode() in hip.llc(ir, "-mcpu=gfx11-generic") for kernel in hip.TILE_LDS)


@pytest.mark.parametrize("kind", ["gnu", "bsd", "darwin", "coff"])
def test_static_archives_name_their_members(kind):
    name = "a_name_of_more_than_sixteen_letters.o"
    files = {f"one/{name}": static_kernel(64), "notes.txt": "odd", f"two/{name}": static_kernel(128)}
    archive = hip.run("llvm-ar-22", f"--format={kind}", "qc", "out", *files, files=files)[0]
    found = [(item.member, item.figures.resources.lds_bytes) for item in read(archive)]
    assert found == [(name, 64), (f"{name}#2", 128)]


def test_a_wheel_loses_only_its_damaged_member():
    library = hip.link(hip.hip_object())
    items = read(zipped({"pkg/__init__.py": "", "pkg/cut.so": library[:5000], "pkg/lib.so": library, "RECORD": "x"}))
    assert (items[0].member, type(items[0])) == ("pkg/cut.so", Failure)
    assert {item.member for item in items[1:]} == {"pkg/lib.so"}
    assert kernels(items) == EVERY_KERNEL


def test_a_damaged_bundle_does_not_hide_the_next():
    damaged = bytearray(compressed(fat_binary(), 3, 1))
    damaged[24] ^= 1
    items = read(bytes(damaged) + fat_binary())
    assert "does not match its hash" in str(items[0].error)
    assert kernels(items) == EVERY_KERNEL


def test_truncated_bundles_say_so():
    assert "truncated" in failure_of(fat_binary()[:6000])
    assert "truncated" in failure_of(compressed(fat_binary(), 2, 1)[:-10])


def test_decompression_is_capped():
    assert "past the limit of 2 GiB" in failure_of(compressed(b"x", 3, 1, size=5 << 30))
    assert "decompression limit" in failure_of(compressed(b"x", 3, 1, size=1 << 30))
    assert "does not expand to the 100 bytes" in failure_of(compressed(bytes(1 << 24), 3, 1, size=100))


def test_nesting_is_capped():
    content = fat_binary()
    for _ in range(10):
        content = zipped({"inner.zip": content})
    (item,) = read(content)
    assert isinstance(item.error, LimitError)


def test_a_large_file_is_read_in_place(tmp_path):
    path = tmp_path / "large.hipfb"
    with path.open("wb") as file:
        file.write(fat_binary())
        file.seek(32 << 20)
        file.write(fat_binary())
    tracemalloc.start()
    found = kernels(read(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found == sorted(2 * EVERY_KERNEL)
    assert peak < 8 << 20


def test_host_code_and_device_code_without_kernels_are_not_ours():
    for content in (hip.hip_object("--offload-host-only"), hip.hip_object(source="int host;", targets=("gfx900",))):
        with pytest.raises(NoKernelsError):
            read(content)
