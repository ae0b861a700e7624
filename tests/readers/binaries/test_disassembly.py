import pytest

from kernelfit_service.compilers import objdump
from kernelfit_service.errors import InputError, ToolMissingError
from kernelfit_service.ir.operations import Op
from kernelfit_service.readers.binaries import disassembly
from kernelfit_service.readers.machine_code import read_machine_code
from tests.support import hip
from tests.support.reading import read

pytestmark = pytest.mark.needs(*hip.TOOLS, "llvm-objdump-22")


CALLS = """
__attribute__((device, noinline)) static float inner(float x) { return x * x; }
__attribute__((device, noinline)) static float outer(float x) { return inner(x) + inner(x + 1); }
__attribute__((device, noinline, used)) static float unrelated(float x) { return x + 2; }
extern "C" __global__ void calls(float* p) { p[1] = outer(p[2]); }
"""


def assembled(target, source):
    printed = hip.hip("-S", "--offload-device-only", "-gline-tables-only", source=source, targets=(target,))[0]
    command = ("clang-22", "--target=amdgcn-amd-amdhsa", f"-mcpu={target}", "-c", "in.s", "-o", "out")
    return printed, hip.run(*command, files={"in.s": printed})[0]


def functions(item):
    return read_machine_code(item.assembly(), item.figures.target)


def outline(kernel):
    """The assembler aligns loops with s_nop."""
    code = [each for each in kernel.instructions if each.op is not Op.HINT and each.name != "s_nop"]
    return [(each.op, each.results, each.operands) for each in code]


@pytest.mark.parametrize("target", ["gfx90a", "gfx1100"])
@pytest.mark.parametrize("linked", [True, False])
@pytest.mark.parametrize("window", [disassembly.WINDOW_BYTES, 16])
def test_each_kernels_listing_reads_as_the_compilers_whole_file_does(target, linked, window, monkeypatch):
    monkeypatch.setattr(disassembly, "WINDOW_BYTES", window)
    printed, code = assembled(target, hip.TILES)
    items = read(hip.link(code) if linked else code) + read(printed)
    whole = read_machine_code(printed.decode(), items[0].figures.target)
    assert len(items) == 4
    for item in items:
        (kernel,) = functions(item).values()
        assert outline(kernel) == outline(whole[item.figures.kernel])
        assert kernel.arguments == whole[item.figures.kernel].arguments
        places = [each.location for each in kernel.instructions if each.location]
        assert any(place.file.endswith("tiles.hip") and place.line == 11 for place in places)


@pytest.mark.parametrize("target", ["gfx90a", "gfx1201"])
def test_a_listing_has_the_functions_that_the_kernel_reaches(target):
    printed, code = assembled(target, hip.PRELUDE + CALLS)
    for (item,) in (read(printed), read(hip.link(code))):
        assert functions(item).keys() == {"calls", "_ZL5outerf", "_ZL5innerf"}


def test_code_that_uses_a_macro_is_not_explained_without_it():
    printed = hip.llc(hip.kernel_ir(), "-mcpu=gfx900").decode()
    (item,) = read(".macro clear\nv_mov_b32 v0, 0\n.endm\n" + printed.replace("s_endpgm", "clear\ns_endpgm"))
    assert not functions(item)


HAND_WRITTEN = """\
// No sizes, symbols inside the code, and no target in the metadata.
.amdgcn_target "amdgcn-amd-amdhsa--gfx900"
.text
.globl spin
.p2align 8
spin:
  v_mov_b32 v1, 0
again:
  v_add_u32 v1, 1, v1
  s_cbranch_scc0 again
  s_endpgm
.rodata
.p2align 6
.amdhsa_kernel spin
  .amdhsa_next_free_vgpr 12
  .amdhsa_next_free_sgpr 8
.end_amdhsa_kernel
.amdgpu_metadata
amdhsa.version: [1, 2]
amdhsa.kernels:
  - {.name: spin, .symbol: spin.kd, .kernarg_segment_size: 0, .kernarg_segment_align: 8, .wavefront_size: 64,
     .group_segment_fixed_size: 0, .private_segment_fixed_size: 0, .sgpr_count: 8, .vgpr_count: 2,
     .max_flat_workgroup_size: 64}
.end_amdgpu_metadata
"""


def test_a_hand_written_kernel():
    command = ("clang-22", "--target=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-c", "in.s", "-o", "out")
    code = hip.run(*command, files={"in.s": HAND_WRITTEN})[0]
    for (item,) in (read(HAND_WRITTEN), read(code), read(hip.link(code))):
        assert (item.figures.resources.vector_registers, item.figures.resources.allocated_vector_registers) == (2, 12)
        assert len(functions(item)["spin"].instructions) == 4


def test_figures_do_not_need_the_disassembler(monkeypatch):
    monkeypatch.setattr(objdump, "find_objdump", lambda: None)
    item = read(hip.code_object())[0]
    assert item.figures.resources.lds_bytes == 1024
    with pytest.raises(ToolMissingError):
        item.assembly()


def test_a_chip_that_llvm_cannot_disassemble():
    (item,) = read(hip.llc(hip.kernel_ir(), "-mcpu=gfx700", "-filetype=obj"))
    with pytest.raises(InputError, match="cannot disassemble"):
        item.assembly()
