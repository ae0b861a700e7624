import asyncio
import contextlib
import os
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

import kernelfit
from kernelfit import (
    AsyncClient,
    Client,
    Input,
    InvalidRequestError,
    LocalService,
    RetryPolicy,
    Tls,
    UnavailableError,
)
from kernelfit.v1 import common_pb2
from tests.support.server import SCRIPTED, children, free_port, is_running, script, serve, wait_until

KERNEL = b'target triple = "amdgcn-amd-amdhsa"\ndefine amdgpu_kernel void @nothing() { ret void }\n'


@pytest.fixture(scope="module")
def server():
    with serve(scripted=True) as running:
        yield running


@pytest.fixture
def client(server):
    with Client(server.address) as connected:
        yield connected


def run_sync(address, inputs, on_report):
    with Client(address) as client:
        analysis = client.analyze(inputs)
        for report in analysis:
            on_report(report)
        return analysis


def run_async(address, inputs, on_report):
    async def main():
        async with AsyncClient(address) as client, client.analyze(inputs) as analysis:
            async for report in analysis:
                on_report(report)
            return analysis

    return asyncio.run(main())


@pytest.mark.parametrize("run", [run_sync, run_async])
def test_with_no_address_a_private_service_compiles_real_ir_and_then_goes(run, tmp_path, monkeypatch):
    deep = tmp_path / ("d" * 100)
    deep.mkdir()
    monkeypatch.setenv("TMPDIR", str(deep))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "grpc.py").write_text("raise SystemExit('imported from the working directory')")
    before, reports = set(children(os.getpid())), []
    run(None, Input("k.ll", KERNEL.replace(b"{ ret void }", b'"target-cpu"="gfx900" { ret void }')), reports.append)
    assert [(r.kernel, r.target, r.origin) for r in reports] == [("nothing", "gfx900", common_pb2.ORIGIN_COMPILED)]
    assert set(children(os.getpid())) <= before
    assert not list(deep.iterdir())


def test_a_private_service_adds_workers_when_there_is_a_backlog(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(SCRIPTED))
    service = LocalService("--workers", "3")
    with Client(service) as client:
        list(client.analyze(script("one")))
        assert len(children(service._process.pid)) < 3
        list(client.analyze(script(*(f"k{n} sleep 0.2" for n in range(6)))))
        assert len(children(service._process.pid)) == 3


def test_a_private_service_dies_with_a_killed_owner():
    program = "import kernelfit; s = kernelfit.LocalService(); s.address(); print(s._process.pid, flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as owner:
        service = int(owner.stdout.readline())
        owner.kill()
    wait_until(lambda: not is_running(service), 20)


def test_a_private_service_that_cannot_start_says_why(monkeypatch):
    monkeypatch.setenv("KERNELFIT_WORKERS", "many")
    with Client() as client, pytest.raises(UnavailableError, match="KERNELFIT_WORKERS"):
        client.targets()


@pytest.mark.parametrize("run", [run_sync, run_async])
def test_each_report_arrives_once_although_the_replica_dies(run):
    inputs = [script(*(f"k{n}.{m} sleep 0.005" for m in range(10)), name=str(n)) for n in range(12)]
    seen = Counter()
    flags = ("--listen", f"127.0.0.1:{free_port()}")
    with contextlib.ExitStack() as replicas:
        first = replicas.enter_context(serve(*flags, scripted=True))
        later = []

        def on_report(report):
            seen[report.kernel] += 1
            if seen.total() == 35:
                first.process.kill()
                first.process.wait()
                later.append(replicas.enter_context(serve(*flags, scripted=True)))

        analysis = run(first.address, inputs, on_report)
        assert list(seen.values()) == [1] * 120
        assert analysis.progress.retries > 0
        assert later[0].metric("reports_total") <= 120 - 35


def test_unreadable_and_oddly_named_files_lose_nothing_else(client, tmp_path):
    odd = tmp_path / os.fsdecode(b"caf\xe9")
    odd.write_text("odd")
    analysis = client.analyze([tmp_path / "missing", odd, str(odd), Input("gone", tmp_path / "gone")])
    assert {report.input.rpartition("/")[2]: report.HasField("error") for report in analysis} == {
        "missing": True,
        "gone": True,
        "caf\\xe9": False,
    }
    assert analysis.progress[:3] == (3, 3, 3)


@pytest.mark.parametrize("change", [lambda path: path.write_text("changed"), lambda path: path.unlink()])
def test_a_file_that_changes_after_hashing_fails_alone(client, tmp_path, change):
    (tmp_path / "fickle").write_text("original")
    # The report for a missing file comes after hashing and before the call.
    reports = iter(client.analyze([tmp_path / "missing", tmp_path / "fickle", script("steady")]))
    next(reports)
    change(tmp_path / "fickle")
    assert sorted((r.kernel, "changed or removed" in r.error.message) for r in reports) == [
        ("", True),
        ("steady", False),
    ]


def test_a_file_that_grows_after_hashing_is_sent_as_it_was(client, tmp_path):
    (tmp_path / "log").write_text("early")
    reports = iter(client.analyze([tmp_path / "missing", tmp_path / "log"]))
    next(reports)
    (tmp_path / "log").write_text("early\nlate")
    assert [report.kernel for report in reports] == ["early"]


def test_leaving_the_loop_early_cancels(server, client):
    analysis = client.analyze(script("first", "endless sleep 100"))
    for _report in analysis:
        break
    wait_until(lambda: not server.metric("queue_jobs") and not server.metric("workers_busy"), 20)
    with pytest.raises(InvalidRequestError, match="only once"):
        list(analysis)


def test_two_contents_under_one_name_are_refused(client):
    with pytest.raises(InvalidRequestError, match="two different inputs"):
        list(client.analyze([script("a"), script("b")]))


def test_occupancy_agrees_between_one_query_and_a_batch(server, client):
    # gfx900 has 256 VGPRs per lane in granules of 4, and at most 10 waves per SIMD.
    registers, waves = [24, 25, 64, 129], [10, 9, 4, 1]
    singly = [client.occupancy("gfx900", workgroup_size=64, vector_registers=count) for count in registers]
    assert [report.occupancy.waves_per_simd for report in singly] == waves

    async def batch():
        async with AsyncClient(server.address) as other:
            return await other.occupancy_batch("gfx900", workgroup_size=64, vector_registers=np.array(registers))

    assert [count / 4 for count in asyncio.run(batch()).waves_per_unit] == waves


def test_a_batch_takes_a_million_rows_and_no_more(client):
    rows = client.capabilities().limits.max_occupancy_rows
    assert len(client.occupancy_batch("gfx900", workgroup_size=[64] * rows).workgroups_per_unit) == 1_000_000
    with pytest.raises(InvalidRequestError, match="limit"):
        client.occupancy_batch("gfx900", workgroup_size=[64] * (rows + 1))


def test_an_empty_column_is_no_rows_and_not_an_absent_column(client):
    assert not client.occupancy_batch("gfx900", workgroup_size=256, vector_registers=[]).workgroups_per_unit
    with pytest.raises(InvalidRequestError, match="vector_registers is empty"):
        client.occupancy_batch("gfx900", workgroup_size=[64, 128], vector_registers=[])


def test_a_misspelt_keyword_is_named(client):
    with pytest.raises(InvalidRequestError, match=r"vgprs.*vector_registers"):
        client.occupancy("gfx900", workgroup_size=64, vgprs=8)


def test_targets_are_found_by_product_name(client):
    assert [target.id for target in client.targets("MI300X, Mali-G76")] == ["gfx942", "mali-g76"]


@pytest.mark.parametrize(
    "numbers", [{"vector_registers": -1}, {"lds_bytes": 1 << 40}, {"registers": 3}, {"lds_bytes": "1"}]
)
def test_impossible_numbers_are_an_invalid_request(client, numbers):
    with pytest.raises(InvalidRequestError):
        client.occupancy("gfx900", workgroup_size=64, **numbers)


def test_an_unreachable_service_is_named(server):
    with Client(f"unix:{server.directory}/nothing", retry=RetryPolicy(connect_seconds=0.3)) as client:
        for call in (client.targets, lambda: list(client.analyze(script("k")))):
            with pytest.raises(UnavailableError, match=r"cannot reach unix:.*/nothing"):
                call()


@pytest.mark.parametrize(
    ("address", "settings", "message"),
    [
        ("localhost", {}, "not HOST:PORT"),
        ("", {}, "not HOST:PORT"),
        ("farm.invalid:50051", {"token": "secret"}, "in the clear"),
        ("localhost:1", {"token": "two\nlines"}, "printable"),
        ("localhost:1", {"tls": Tls("/missing.pem")}, "cannot read"),
        ("localhost:1", {"tls": Tls(__file__.replace("test_client", "test_retry"))}, "not a PEM"),
        ("localhost:1", {"tls": Tls(client_cert="only.pem")}, "go together"),
    ],
)
def test_wrong_settings_are_refused_before_any_call(address, settings, message):
    with pytest.raises(InvalidRequestError, match=message):
        Client(address, **settings)


def test_every_export_loads_and_none_before_it_is_used():
    assert all(getattr(kernelfit, name).__name__ == name for name in kernelfit.__all__)
    program = "import sys, kernelfit.local; sys.exit('grpc' in sys.modules or 'google.protobuf' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)
