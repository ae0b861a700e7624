import json
import signal
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase

from kernelfit import Client
from tests.support.server import is_running, script, serve, wait_until


def test_reflection_describes_the_service(server):
    with grpc.insecure_channel(server.address) as channel:
        database = ProtoReflectionDescriptorDatabase(channel)
        assert {"kernelfit.v1.KernelfitService", "grpc.health.v1.Health"} <= set(database.get_services())
        (service,) = database.FindFileContainingSymbol("kernelfit.v1.KernelfitService").service
    assert "AnalyzeInline" in [method.name for method in service.method]


def test_logs_are_json_with_the_request_and_trace_ids(server):
    trace = "4bf92f3577b34da6a3ce929d0e0e4736"
    with Client(server.address, name='job "7"', traceparent=f"00-{trace}-00f067aa0ba902b7-01") as client:
        list(client.analyze(script("traced_kernel abort", name="secret_project.ll")))
    (call,) = wait_until(lambda: [line for line in server.logs("call") if line.get("trace_id") == trace])
    assert (call["method"], call["code"], call["client"]) == ("Analyze", "OK", 'job "7"')
    assert [line["request_id"] for line in server.logs("a job ended early")[-2:]] == [call["request_id"]] * 2
    assert all("timestamp" in json.loads(line) for line in server.log_text().split("\n")[:-1])
    assert "traced_kernel" not in server.log_text()
    assert "secret_project" not in server.log_text()


def test_metrics_count_calls_and_cache_hits(server, client):
    names = {
        "call_seconds_count": {"method": "ComputeOccupancy"},
        "calls_total": {"method": "ComputeOccupancy", "code": "OK"},
        "cache_lookups_total": {"cache": "reports", "result": "hit"},
    }
    list(client.analyze(script("counted")))
    before = [server.metric(name, **labels) for name, labels in names.items()]
    list(client.analyze(script("counted")))
    client.occupancy("gfx900", workgroup_size=64)
    assert [server.metric(name, **labels) - 1 for name, labels in names.items()] == before
    assert [server.http_get(path)[0] for path in ("/healthz", "/readyz", "/other")] == [200, 200, 404]


def test_a_drain_turns_readiness_off_first_and_finishes_open_calls(gates, gate):
    with (
        serve("--drain-delay", 100, "--drain-timeout", 100, "--worker-read", gates, scripted=True) as server,
        grpc.insecure_channel(server.address) as channel,
        Client(server.address) as client,
        ThreadPoolExecutor() as threads,
    ):
        open_call = threads.submit(list, client.analyze(script(f"slow wait {gate}")))
        wait_until(lambda: server.metric("workers_busy"))
        workers = server.workers()
        server.process.send_signal(signal.SIGTERM)
        wait_until(lambda: server.logs("draining"))
        assert (server.http_get("/readyz")[0], server.http_get("/healthz")[0]) == (503, 200)
        health = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
        assert health.status == health_pb2.HealthCheckResponse.NOT_SERVING
        assert client.targets("gfx900")
        gate.touch()
        assert not open_call.result()[0].HasField("error")
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(30) == 0
        assert not any(map(is_running, workers))
        assert not list(server.directory.glob("kernelfit-service-*"))


def test_with_no_delay_a_drain_still_finishes_open_calls():
    with serve("--drain-timeout", 100, scripted=True) as server, Client(server.address) as client:
        analysis = client.analyze([script(f"k{n} sleep 0.02", name=str(n)) for n in range(30)])
        reports = iter(analysis)
        next(reports)
        server.process.terminate()
        assert len(list(reports)) == 29
        assert analysis.progress.retries == 0
        assert server.process.wait(30) == 0


def test_a_port_in_use_is_refused(server):
    with pytest.raises(RuntimeError, match="cannot listen on"), serve("--listen", server.address, scripted=True):
        pass
