import os
import random
import signal
import threading
import time

import pytest

from kernelfit.v1 import common_pb2
from kernelfit_service.compilers.builtin import BuiltinLlvm
from kernelfit_service.errors import CompilerKilledError
from kernelfit_service.targets import find_target
from tests.support.jobs import analyze, default_toolchain, figures, make_job, outputs_of
from tests.support.kernels import kernel_using, module_of

GOOD = kernel_using(vgprs=41)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (GOOD[: GOOD.index("ret void")], "line 5"),
        (b"BC\xc0\xde" + bytes(range(256)), "not valid LLVM IR"),
        ('target triple = "x86_64-linux-gnu"\ndefine i32 @main() { ret i32 0 }', "x86_64"),
        (module_of("define void @helper() { ret void }"), "no kernel"),
        (module_of("define amdgpu_kernel void @k() { %a = add i32 %a, 1 ret void }"), "reference their own value"),
        (
            module_of("define amdgpu_kernel void @k() { call void @llvm.x86.sse2.pause() ret void }"),
            "llvm.x86.sse2.pause",
        ),
        (module_of('module asm ".INCLUDE \\22/etc/hostname\\22"', GOOD.partition("\n")[2]), "service's files"),
        (GOOD.replace('sideeffect ""', 'sideeffect "\\2Eincbin \\22/etc/hostname\\22"'), "service's files"),
        (GOOD.replace("amdgcn-", "amdgpu9.42-"), "too new"),
        (GOOD + 'new syntax\n!llvm.ident = !{!0}\n!0 = !{!"clang version 99.0"}', "code object or assembly"),
    ],
)
@pytest.mark.parametrize("system_llvm", [True, False])
def test_the_error_names_the_cause_and_the_next_job_is_unharmed(content, cause, system_llvm):
    toolchain = default_toolchain(system_llvm=system_llvm)
    (report,) = analyze(content, "gfx900", toolchain=toolchain)
    assert cause in report.error.message
    assert not report.HasField("resources")
    assert figures(GOOD, "gfx900", toolchain=toolchain)[0].resources.vector_registers == 41


def test_ir_with_no_target_asks_for_one():
    assert "-t" in figures(GOOD)[0].error.message


def test_ir_with_no_triple_is_taken_as_hsa_and_says_so():
    (report,) = figures(GOOD.partition("\n")[2], "gfx900")
    assert report.resources.vector_registers == 41
    assert "amdgcn-amd-amdhsa" in report.assumptions[0]


@pytest.mark.parametrize(
    "saved", [GOOD.replace("\n", "\r\n").encode(), GOOD.encode("utf-8-sig"), GOOD.encode("utf-16")]
)
def test_how_the_file_was_saved_changes_nothing(saved):
    assert analyze(saved, "gfx900") == analyze(GOOD, "gfx900")


def test_damaged_ir_gives_a_report_or_a_clear_error():
    generator = random.Random(3)
    for _ in range(150):
        damaged = bytearray(GOOD.encode())
        start = generator.randrange(len(damaged))
        damaged[start : start + generator.randint(0, 8)] = generator.choice([b"", b'"', b"9", b"\xff", b"\0", b"}"])
        for report in analyze(bytes(damaged), "gfx900"):
            assert report.HasField("occupancy") or report.error.code not in (0, common_pb2.ERROR_CODE_INTERNAL)


def test_a_missed_deadline_is_not_cached():
    stores = "store volatile i32 0, ptr addrspace(1) null\n" * 50_000
    job = make_job(module_of(f"define amdgpu_kernel void @k() {{ {stores} ret void }}"), "gfx900")
    (output,) = outputs_of(job, deadline=time.monotonic())
    assert (output.report.error.code, output.transient) == (common_pb2.ERROR_CODE_TIMED_OUT, True)


def test_a_compiler_that_is_killed_is_not_the_inputs_fault():
    backend = BuiltinLlvm()
    child = backend.start()
    os.kill(child.pid, signal.SIGSTOP)
    threading.Timer(0.05, child.kill).start()
    with pytest.raises(CompilerKilledError):
        backend.compile(GOOD, find_target("gfx900"))
    assert "s_endpgm" in backend.compile(GOOD, find_target("gfx900")).assembly
    backend.stop()
