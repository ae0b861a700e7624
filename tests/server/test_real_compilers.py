"""The real pipeline, inside the sandbox."""

import os
import shutil
import signal

import pytest

from benchmarks.soak import expected, module
from kernelfit import AnalyzeOptions, Input
from tests.support.server import by_kernel, children, serve, wait_until


@pytest.fixture(scope="module")
def server():
    llc = shutil.which("llc-22")
    with serve(*(("--compiler", f"debian={llc}") if llc else ())) as running:
        yield running


def figures(reports):
    return {name: (r.resources.vector_registers, r.resources.lds_bytes) for name, r in by_kernel(reports).items()}


def test_editing_one_kernel_of_a_module_compiles_only_that_one(server, client):
    list(client.analyze(module("m.ll", [1, 2, 3, 4, 5]), "gfx900"))
    jobs = server.metric("job_seconds_count")
    edited = [1, 2, 60, 4, 5]
    assert figures(client.analyze(module("m.ll", edited), "gfx900")) == {f"k{n}": expected(n) for n in edited}
    # One job splits the module, and one compiles the kernel.
    assert server.metric("job_seconds_count") - jobs == 2


def test_a_compiler_killed_from_outside_costs_no_report(server, client):
    (compiler,) = wait_until(lambda: children(server.workers()[0]))
    reports = iter(client.analyze(module("m.ll", list(range(100, 130))), "gfx900"))
    first = next(reports)
    os.kill(compiler, signal.SIGKILL)
    assert figures([first, *reports]) == {f"k{n}": expected(n) for n in range(100, 130)}


@pytest.mark.needs("llc-22")
def test_a_request_picks_one_of_the_operators_compilers(client):
    assert [compiler.name for compiler in client.capabilities().compilers] == ["", "debian"]
    reports = list(client.analyze(module("m.ll", [7]), "gfx900", options=AnalyzeOptions(compiler="debian")))
    assert figures(reports) == {"k7": expected(7)}
    assert "llvmlite" not in reports[0].compiler


def test_a_compiler_that_does_not_run_stops_the_start():
    with pytest.raises(RuntimeError, match=r"does not run in a worker .*false"), serve("--compiler", "broken=false"):
        pass


@pytest.mark.needs("clang-22")
def test_clang_runs_with_uploaded_headers_and_cannot_read_the_servers_files(client, tmp_path):
    (tmp_path / "secret").write_text("private_words\n")
    body = b"kernel void k(global int *out) { volatile local int tile[N]; tile[*out] = 1; }\n"
    good = Input("good.cl", b'#include "size.h"\n' + body, {"size.h": b"#define N 64\n"})
    prying = Input("prying.cl", f'#include "{tmp_path}/secret"\n'.encode() + body)
    reports = {report.input: report for report in client.analyze([good, prying], "gfx900")}
    assert reports["good.cl"].resources.lds_bytes == 256, reports["good.cl"].error
    assert reports["prying.cl"].HasField("error")
    assert "private_words" not in str(reports["prying.cl"])
