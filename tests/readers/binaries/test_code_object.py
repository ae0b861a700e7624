import re

import pytest

from kernelfit_service.errors import InputError, NoKernelsError
from kernelfit_service.readers.binaries.processors import _PROCESSORS, target_of
from tests.support import hip
from tests.support.reading import failure_of, figures_of, read, resources

pytestmark = pytest.mark.needs(*hip.TOOLS)


def compiled(ir, target, *flags):
    return hip.llc(ir, f"-mcpu={target}", "-filetype=obj", *flags)


@pytest.mark.parametrize("version", [4, 5, 6])
def test_figures_equal_readelfs(version):
    code = hip.code_object(f"-mcode-object-version={version}")
    expected = hip.readelf_kernels(code)
    found = figures_of(code)
    assert [figures.kernel for figures in found] == [kernel[".name"] for kernel in expected] == list(hip.TILE_LDS)
    for figures, kernel in zip(found, expected, strict=True):
        assert figures.target.id == "gfx90a"
        assert "clang version 22" in figures.compiler
        assert figures.resources.vector_registers == kernel[".vgpr_count"]
        assert figures.resources.scalar_registers == kernel[".sgpr_count"]
        assert figures.resources.lds_bytes == hip.TILE_LDS[figures.kernel]
        assert figures.max_workgroup_size == kernel[".max_flat_workgroup_size"]


def test_version_3_has_its_target_only_in_the_header():
    code = bytearray(compiled(hip.kernel_ir(), "gfx906").replace(b"amdhsa.target", b"amdhsa.absent"))
    code[8], code[48:52] = 1, (0x2F | 0x100).to_bytes(4, "little")
    (figures,) = figures_of(bytes(code))
    assert (figures.target.id, figures.resources.vector_registers) == ("gfx906:xnack+", 4)


def test_every_processor_number_is_llvms():
    header = bytearray(compiled(hip.kernel_ir(), "gfx900"))
    files = {}
    for number in _PROCESSORS.keys() - {0x40, 0x4B}:  # LLVM no longer has gfx940 and gfx941
        header[48:52] = number.to_bytes(4, "little")
        files[str(number)] = bytes(header)
    printed = hip.run("llvm-readelf-22", "-h", *files, files=files, output=None)[0].decode()
    assert re.findall(r"Flags: +\w+, ([\w-]+)", printed) == [target_of(int(number), 5) for number in files]


@pytest.mark.parametrize(
    ("target", "flags", "wave_size", "cu_mode"),
    [
        ("gfx700", (), 64, None),
        ("gfx803", (), 64, None),
        ("gfx942", (), 64, None),
        ("gfx1010", (), 32, False),
        ("gfx1030", ("-mattr=+wavefrontsize64,+cumode",), 64, True),
        ("gfx1100", (), 32, False),
        ("gfx1201", ("-mattr=+wavefrontsize64",), 64, False),
        ("gfx1250", (), 32, None),
    ],
)
def test_descriptor_holds_the_padded_counts_that_llc_prints(target, flags, wave_size, cu_mode):
    ir = hip.kernel_ir(clobbers="~{v40},~{s20}", lds=32768, attributes='"amdgpu-flat-work-group-size"="256,256"')
    assembly = hip.llc(ir, f"-mcpu={target}", *flags).decode()
    vgprs, sgprs = (int(re.search(rf"Num{kind}GPRsForWavesPerEU: (\d+)", assembly)[1]) for kind in "VS")
    blocks = int(re.search(r"VGPRBlocks: (\d+)", assembly)[1]) + 1
    (figures,) = figures_of(hip.link(compiled(ir, target, *flags)))
    allocated = figures.resources.allocated_vector_registers
    assert figures.resources.vector_registers == 41
    assert allocated % blocks == 0
    assert allocated - allocated // blocks < vgprs <= allocated
    assert resources(figures).get("allocated_scalar_registers") == (-(-sgprs // 8) * 8 if len(target) == 6 else None)
    assert (figures.resources.wave_size, figures.cu_mode) == (wave_size, cu_mode)


@pytest.mark.parametrize(("target", "combined"), [("gfx908", 100), ("gfx942", 144)])
def test_a_count_with_agprs_is_reported_as_combined(target, combined):
    (figures,) = figures_of(compiled(hip.kernel_ir(clobbers="~{v40},~{a99}"), target))
    found = resources(figures)
    assert (found["combined_vector_registers"], found["accumulation_registers"]) == (combined, 100)
    assert "vector_registers" not in found


def test_a_link_of_several_objects_keeps_every_kernel():
    parts = [compiled(hip.kernel_ir(name, f"~{{v{top}}}"), "gfx900") for name, top in (("a", 9), ("b", 19))]
    found = {figures.kernel: figures.resources.vector_registers for figures in figures_of(hip.link(*parts))}
    assert found == {"a": 10, "b": 20}


def test_the_descriptor_wins_over_metadata_that_contradicts_it():
    code = compiled(hip.kernel_ir(lds=100), "gfx900")
    (figures,) = figures_of(code.replace(b"group_segment_fixed_size\x64", b"group_segment_fixed_size\0"))
    assert figures.resources.lds_bytes == 100
    assert "metadata gives lds_bytes as 0" in figures.warnings[0]


def test_a_missing_descriptor_fails_that_kernel():
    assert "descriptor" in failure_of(compiled(hip.kernel_ir(), "gfx900").replace(b"k.kd\0", b"k.xx\0"))


def test_unreadable_objects_say_why():
    code = compiled(hip.kernel_ir(), "gfx900")
    for content, cause in (
        (code[: len(code) // 2], "truncated"),
        (code[:20], "truncated"),
        (code[:8] + b"\0" + code[9:], "version 2"),
        (compiled(hip.kernel_ir(), "gfx900", "-mtriple=amdgcn-mesa-mesa3d"), "Mesa"),
    ):
        with pytest.raises(InputError, match=cause) as raised:
            read(content)
        assert not isinstance(raised.value, NoKernelsError)
