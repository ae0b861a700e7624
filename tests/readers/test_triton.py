import json
import zipfile

import pytest

from kernelfit.v1.common_pb2 import LANGUAGE_TRITON
from kernelfit_service.compilers import objdump
from kernelfit_service.errors import InputError, NoKernelsError
from tests.support import hip
from tests.support.reading import failure_of, figures_of, read

pytestmark = pytest.mark.needs(*hip.TOOLS)

DEBUG_INFORMATION = """
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "triton", emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "matmul.py", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "matmul", file: !1, type: !4, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DISubroutineType(types: !{})
!5 = !DILocation(line: 3, scope: !3)
"""
IR = (
    hip.kernel_ir("matmul", "~{v40}", attributes="!dbg !3").replace("ret void", "ret void, !dbg !5") + DEBUG_INFORMATION
)
METADATA = {
    "name": "matmul",
    "target": {"backend": "hip", "arch": "gfx1100", "warp_size": 32},
    "num_warps": 4,
    "shared": 16384,
    "triton_version": "3.5.1",
}


def binary():
    return hip.llc(IR, "-mcpu=gfx1100", "-filetype=obj")


def beside(**changes):
    return {"matmul.json": json.dumps({key: value for key, value in (METADATA | changes).items() if value}).encode()}


@pytest.mark.parametrize("changes", [{}, {"target": None}])
def test_the_json_gives_the_launch(changes):
    (figures,) = figures_of(binary(), attachments=beside(**changes))
    assert (figures.resources.vector_registers, figures.dynamic_lds_bytes, figures.required_size) == (41, 16384, (128,))
    assert (figures.language, figures.compiler, figures.warnings) == (LANGUAGE_TRITON, "Triton 3.5.1", [])


def test_a_kernel_without_its_json_is_not_taken_to_use_no_lds():
    for content in (binary(), hip.llc(IR, "-mcpu=gfx1100")):
        (figures,) = figures_of(content)
        assert figures.dynamic_lds_bytes is None
        assert "JSON" in figures.warnings[0]


def test_the_assembly_beside_a_binary_spares_the_disassembler(monkeypatch):
    monkeypatch.setattr(objdump, "find_objdump", lambda: None)
    (item,) = read(binary(), attachments=beside() | {"matmul.amdgcn": hip.llc(IR, "-mcpu=gfx1100")})
    assert "s_endpgm" in item.assembly()


def test_ir_is_compiled_for_the_recorded_launch():
    (module,) = read(IR, attachments=beside())
    assert (module.target, module.workgroup_size, module.dynamic_lds_bytes) == ("gfx1100", 128, 16384)


def test_a_cache_inside_a_wheel(tmp_path):
    with zipfile.ZipFile(tmp_path / "aot.whl", "w") as wheel:
        wheel.writestr("cache/matmul.hsaco", binary())
        wheel.writestr("cache/matmul.json", json.dumps(METADATA))
    assert figures_of(tmp_path / "aot.whl")[0].dynamic_lds_bytes == 16384


def test_json_that_does_not_fit_is_an_error():
    assert "another kernel" in failure_of(binary(), attachments=beside(name="softmax"))
    assert "another kernel" in failure_of(binary(), attachments=beside(target={"arch": "gfx942"}))
    for attachments in ({"matmul.json": b'{"num_warps": 4, "sha'}, beside(shared="much"), beside(num_warps=-1)):
        with pytest.raises(InputError, match="Triton JSON"):
            read(binary(), attachments=attachments)
    with pytest.raises(NoKernelsError, match="no AMD binary"):
        read(json.dumps(METADATA))


def test_a_kernel_for_nvidia_is_skipped_and_a_lost_binary_is_not():
    with pytest.raises(NoKernelsError, match="another vendor"):
        read(IR, attachments=beside(target={"backend": "cuda", "arch": 80}))
    with pytest.raises(InputError, match="empty or holds none"):
        read(b"", attachments=beside())
