import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from kernelfit import Client, DeadlineError
from kernelfit.v1 import common_pb2
from tests.support.server import by_kernel, children, is_running, run_ids, script, serve, wait_until


def compilers(server):
    return [child for worker in server.workers() for child in children(worker)]


def test_a_job_that_aborts_is_tried_twice_and_costs_only_itself(server, client):
    before = server.metric("job_seconds_count", outcome="lost")
    reports = by_kernel(client.analyze(script("before", "bad abort", "after")))
    assert reports["bad"].error.code == common_pb2.ERROR_CODE_WORKER_LOST
    assert reports["bad"].target == "gfx900"
    assert not reports["before"].HasField("error")
    assert not reports["after"].HasField("error")
    assert server.metric("job_seconds_count", outcome="lost") - before == 2


def test_a_second_attempt_repeats_no_output(client):
    reports = list(client.analyze(script("half abort-after-one"), ["gfx900", "gfx906"]))
    assert [(r.target, r.error.code) for r in reports] == [("gfx900", 0), ("gfx906", common_pb2.ERROR_CODE_WORKER_LOST)]


def test_kernels_found_before_a_reader_dies_keep_their_reports(client):
    reports = by_kernel(client.analyze(script("found sleep 0.2", "! abort", "never")))
    assert {name: report.error.code for name, report in reports.items()} == {
        "found": 0,
        "": common_pb2.ERROR_CODE_WORKER_LOST,
    }


def test_a_job_survives_the_killing_of_every_worker(server, client, gate):
    wait_until(lambda: server.metric("workers_ready") == 2 and not server.metric("workers_busy"))
    before = server.metric("job_seconds_count")
    with ThreadPoolExecutor() as threads:
        reports = threads.submit(list, client.analyze(script(f"survivor wait {gate}")))
        wait_until(lambda: server.metric("job_seconds_count") > before and server.metric("workers_busy"))
        killed = server.workers()
        for worker in killed:
            os.kill(worker, signal.SIGKILL)
        gate.touch()
        assert [report.HasField("error") for report in reports.result()] == [False]
    wait_until(lambda: len(set(server.workers()) - set(killed)) == 2)


def test_a_job_past_the_memory_cap_fails_alone(client):
    reports = by_kernel(client.analyze(script(f"glutton eat {1 << 30}", f"modest eat {1 << 20}")))
    assert reports["glutton"].error.code == common_pb2.ERROR_CODE_LIMIT_EXCEEDED
    assert not reports["modest"].HasField("error")


def test_a_fault_is_reported_and_logged_without_its_message(server, client):
    (report,) = client.analyze(script("faulty_name raise proprietary_text"))
    assert report.error.code == common_pb2.ERROR_CODE_INTERNAL
    assert "ValueError" in report.error.message
    assert "ValueError" in server.logs("a job failed")[-1]["fault"]
    assert "proprietary_text" not in server.log_text()
    assert "faulty_name" not in server.log_text()


def test_cancelling_stops_the_worker_and_its_compiler(server, client):
    with client.analyze(script("quick", "endless child")) as analysis:
        reports = iter(analysis)
        assert next(reports).kernel == "quick"
        (compiler,) = wait_until(lambda: compilers(server))
    wait_until(lambda: not is_running(compiler))


def test_a_deadline_stops_the_work(server, client):
    with pytest.raises(DeadlineError):
        list(client.analyze(script("overdue sleep 100"), timeout=1))
    wait_until(lambda: not server.metric("workers_busy") and not server.metric("queue_jobs"), 20)


def test_limits_on_time_and_output_fail_one_job_and_are_not_cached():
    with (
        serve("--job-timeout", 1, "--job-output-size", "1MiB", scripted=True) as server,
        Client(server.address) as client,
    ):
        module = script("hangs sleep 100", "floods pad 2000000", "fine")
        first = by_kernel(client.analyze(module))
        assert first["hangs"].error.code == common_pb2.ERROR_CODE_TIMED_OUT
        assert first["floods"].error.code == common_pb2.ERROR_CODE_LIMIT_EXCEEDED
        second = by_kernel(client.analyze(module))
        assert run_ids([second["fine"]]) == run_ids([first["fine"]])
        assert server.metric("job_seconds_count", outcome="timed_out") == 2


def test_nothing_outlives_a_killed_front():
    with serve(scripted=True) as server, Client(server.address) as client:
        reports = iter(client.analyze(script("first", "endless child")))
        next(reports)
        descendants = [*wait_until(lambda: compilers(server)), *server.workers()]
        server.process.kill()
        wait_until(lambda: not any(map(is_running, descendants)), 20)


def test_a_worker_that_cannot_start_stops_the_service_with_the_cause(tmp_path):
    tokens = tmp_path / "tokens"
    tokens.write_text("0123456789abcdef\n")
    with (
        pytest.raises(RuntimeError, match="kernelfit serve: a worker cannot start: workers can read"),
        serve("--token-file", tokens, "--worker-read", tmp_path, scripted=True),
    ):
        pass
