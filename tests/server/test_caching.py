import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from kernelfit import AnalyzeOptions, Client, Input
from tests.support.server import free_port, redis_server, run_ids, script, serve, wait_until


def test_an_unchanged_input_is_neither_run_nor_uploaded_again(server, client):
    first = run_ids(client.analyze(script("same1", "same2")))
    jobs = server.metric("job_seconds_count")
    again = client.analyze(script("same1", "same2", name="another/place"))
    reports = list(again)
    assert run_ids(reports) == first
    assert {report.input for report in reports} == {"another/place"}
    assert again.progress.uploaded_bytes == 0
    assert server.metric("job_seconds_count") == jobs


def test_editing_one_kernel_runs_only_that_one(client):
    old = run_ids(client.analyze(script("kept1", "edited", "kept2")))
    new = run_ids(client.analyze(script("kept1", "edited sleep 0", "kept2")))
    assert [kernel for kernel in old if old[kernel] != new[kernel]] == ["edited"]


@pytest.mark.parametrize("change", [{"targets": "gfx906"}, {"options": AnalyzeOptions(estimate=True)}])
def test_other_targets_or_options_run_anew_but_need_no_upload(client, change):
    first = run_ids(client.analyze(script("varied")))
    again = client.analyze(script("varied"), **change)
    assert run_ids(again) != first
    assert again.progress.uploaded_bytes == 0


def test_a_changed_attachment_is_a_miss(client):
    old, new = (list(client.analyze(Input("k.cl", b"source", {"h.h": header}))) for header in (b"1", b"2"))
    assert old[0].notes != new[0].notes


def test_no_cache_neither_reads_nor_writes(client):
    runs = [run_ids(client.analyze(script("uncached"), no_cache=flag))["uncached"] for flag in (True, False, True)]
    assert len(set(runs)) == 3


@pytest.mark.parametrize(
    ("action", "cached"),
    [("transient", False), ("error TIMED_OUT", False), ("error TOOL_MISSING", False), ("error COMPILE_FAILED", True)],
)
def test_only_lasting_results_are_cached(client, action, cached):
    first, second = (run_ids(client.analyze(script("lasting", f"doubtful {action}"))) for _ in range(2))
    assert first["lasting"] == second["lasting"]
    assert (first["doubtful"] == second["doubtful"]) is cached


def test_identical_requests_in_flight_run_once_even_if_the_first_caller_leaves(server, client, gate):
    module = script("early", f"shared wait {gate}")
    with ThreadPoolExecutor() as threads:
        with client.analyze(module) as leaver:
            reports = iter(leaver)
            next(reports)
            wait_until(lambda: server.metric("workers_busy") == 1)
            shared, jobs = server.metric("jobs_shared_total"), server.metric("job_seconds_count")
            others = [threads.submit(run_ids, client.analyze(module)) for _ in range(3)]
            wait_until(lambda: server.metric("jobs_shared_total") >= shared + 6)
        gate.touch()
        assert len({other.result()["shared"] for other in others}) == 1
    assert server.metric("job_seconds_count") == jobs + 1


def test_the_disk_cache_outlasts_the_service_and_damage_is_a_miss(tmp_path):
    def run():
        with serve("--cache-dir", tmp_path, scripted=True) as server, Client(server.address) as client:
            return run_ids(client.analyze(script("durable")))

    first = run()
    assert run() == first
    for file in tmp_path.iterdir():
        file.write_bytes(random.Random(1).randbytes(20_000))
    assert run() != first


@pytest.mark.needs("redis-server")
def test_replicas_share_redis_and_carry_on_without_it():
    port = free_port()
    flags = ("--redis-url", f"redis://127.0.0.1:{port}")
    with (
        serve(*flags, scripted=True) as one,
        serve(*flags, scripted=True) as two,
        Client(one.address) as first,
        Client(two.address) as second,
    ):
        with redis_server(port):
            assert run_ids(first.analyze(script("common"))) == run_ids(second.analyze(script("common")))
            assert two.metric("cache_lookups_total", cache="shared", result="hit") == 1
        assert run_ids(first.analyze(script("alone"))) != run_ids(second.analyze(script("alone")))
        assert two.metric("cache_errors_total", cache="shared") == 1
