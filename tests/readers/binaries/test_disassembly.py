import re

import pytest

from kernelfit_service.compilers import objdump
from kernelfit_service.errors import InputError, ToolMissingError
from kernelfit_service.readers.binaries import disassembly
from tests.support import hip
from tests.support.reading import read

pytestmark = pytest.mark.needs(*hip.TOOLS, "llvm-objdump-22")


def mnemonics(assembly):
    # The assembler aligns loops with s_nop.
    return re.findall(r"^\t(?!s_nop)([a-z]\w+)", assembly, re.MULTILINE)


@pytest.mark.parametrize("target", ["gfx90a", "gfx1100"])
@pytest.mark.parametrize("linked", [True, False])
@pytest.mark.parametrize("window", [disassembly.WINDOW_BYTES, 16])
def test_each_kernel_has_the_instructions_that_the_compiler_printed(target, linked, window, monkeypatch):
    monkeypatch.setattr(disassembly, "WINDOW_BYTES", window)
    printed = hip.code_object("-S", "-gline-tables-only", target=target)
    command = ("clang-22", "--target=amdgcn-amd-amdhsa", f"-mcpu={target}", "-c", "in.s", "-o", "out")
    code = hip.run(*command, files={"in.s": printed})[0]
    items = read(hip.link(code) if linked else code)
    assert len(items) == 2
    for item, from_text in zip(items, read(printed), strict=True):
        assembly = item.assembly()
        body = printed.decode().partition(f"\n{item.figures.kernel}:")[2].partition(".Lfunc_end")[0]
        assert mnemonics(assembly) == mnemonics(from_text.assembly()) == mnemonics(body)
        branches = re.findall(r"s_cbranch\w+ (\S+)", assembly)
        assert branches
        assert all(f"\n{label}:" in assembly for label in branches)
        for text in (assembly, from_text.assembly()):
            number = re.search(r'\.file\t(\d+) .*tiles\.hip"', text)[1]
            assert f".loc\t{number} 11 " in text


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
