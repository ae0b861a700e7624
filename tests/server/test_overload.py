import asyncio
import contextlib
import hashlib
import queue
import random
import time
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from kernelfit import Client, OverloadedError, RetryPolicy
from kernelfit.v1 import service_pb2 as api
from kernelfit.v1.service_pb2_grpc import KernelfitServiceStub
from kernelfit_service.server.admission import Admission, Window
from kernelfit_service.server.calls import OverloadError
from kernelfit_service.server.metrics import Metrics
from kernelfit_service.server.workers.fair_queue import FairQueue, Owner
from tests.support.server import resident_bytes, script, serve, wait_until

IMPATIENT = RetryPolicy(overload_seconds=0)


def test_a_full_queue_refuses_with_a_hint_that_the_sdk_honours(gates, gate):
    with (
        serve("--queue-jobs", 2, "--worker-read", gates, scripted=True) as server,
        contextlib.ExitStack() as stack,
        ThreadPoolExecutor() as threads,
    ):
        stack.callback(gate.touch)
        clients = [stack.enter_context(Client(server.address)) for _ in range(3)]
        calls = [threads.submit(list, clients[n].analyze(script(f"k{n} wait {gate}"))) for n in range(2)]
        wait_until(lambda: server.metric("queue_jobs") == 2 and server.metric("workers_busy") == 1)

        impatient = stack.enter_context(Client(server.address, retry=IMPATIENT))
        with pytest.raises(OverloadedError) as raised:
            list(impatient.analyze(script("refused")))
        assert raised.value.retry_after_seconds == 0.5
        assert impatient.occupancy("gfx900", workgroup_size=64, vector_registers=128).occupancy.waves_per_simd == 2
        assert server.http_get("/readyz")[0] == 200

        patient = clients[2].analyze(script("patient"))
        started = time.monotonic()
        calls.append(threads.submit(list, patient))
        wait_until(lambda: patient.progress.retries)
        gate.touch()
        assert [len(call.result()) for call in calls] == [1, 1, 1]
        assert time.monotonic() - started >= 0.5


def test_a_small_request_overtakes_a_huge_batch(server, client):
    huge = client.analyze([script(*(f"k{n}.{m} sleep 0.05" for m in range(50)), name=str(n)) for n in range(400)])
    with huge, Client(server.address, retry=IMPATIENT) as other:
        reports = iter(huge)
        next(reports)
        assert [report.kernel for report in other.analyze(script("small"))] == ["small"]
        assert server.metric("queue_jobs") > 8


def test_a_caller_that_stops_reading_holds_bounded_memory_and_no_worker():
    content = "\n".join(f"k{n} pad 1000000" for n in range(200))
    request = api.AnalyzeInlineRequest(inputs=[{"name": "wordy", "text": content}], no_cache=True)
    with (
        serve("--stall-timeout", 2, scripted=True) as server,
        grpc.insecure_channel(server.address, [("grpc.http2.bdp_probe", 0)]) as channel,
        Client(server.address) as other,
    ):
        before = resident_bytes(server.process.pid, "VmHWM")
        call = KernelfitServiceStub(channel).AnalyzeInline(request)
        next(call)
        assert len(list(other.analyze(script("unhindered")))) == 1
        wait_until(lambda: not server.metric("queue_jobs"))
        assert resident_bytes(server.process.pid, "VmHWM") - before < 80 << 20
        with pytest.raises(grpc.RpcError) as raised:
            list(call)
        assert raised.value.code() == grpc.StatusCode.ABORTED


def test_a_stalled_upload_holds_up_no_one_else_and_is_ended():
    content = b"wanted"
    digest = {"sha256": hashlib.sha256(content).hexdigest(), "size_bytes": len(content)}
    requests = queue.SimpleQueue()
    requests.put(api.AnalyzeRequest(manifest={"inputs": [{"name": "x", "digest": digest}]}))
    with (
        serve("--stall-timeout", 1, scripted=True) as server,
        grpc.insecure_channel(server.address) as channel,
        Client(server.address) as other,
    ):
        call = KernelfitServiceStub(channel).Analyze(iter(requests.get, None))
        assert next(call).needed
        assert [report.kernel for report in other.analyze(script("wanted"))] == ["wanted"]
        with pytest.raises(grpc.RpcError) as raised:
            list(call)
        requests.put(None)
        assert raised.value.code() == grpc.StatusCode.ABORTED


def test_the_queue_is_bounded_in_bytes_but_takes_any_one_call():
    admission = Admission(10, 100, Metrics())
    with admission.admit("a", 500), pytest.raises(OverloadError), admission.admit("b", 1):
        pass
    with admission.admit("a", 60), admission.admit("b", 40), pytest.raises(OverloadError), admission.admit("c", 1):
        pass


def test_one_client_cannot_fill_the_queue_by_calls_or_by_borrowing():
    admission = Admission(10, 100, Metrics())
    with contextlib.ExitStack() as calls:
        calls.enter_context(admission.admit("greedy", 1))
        assert sum(admission.borrow(1) for _ in range(20)) == 4
        for _ in range(4):
            calls.enter_context(admission.admit("greedy", 1))
        with pytest.raises(OverloadError):
            calls.enter_context(admission.admit("greedy", 1))
        calls.enter_context(admission.admit("modest", 1))


def test_calls_get_equal_shares_of_the_places_to_borrow():
    admission = Admission(400, 100, Metrics())
    with admission.admit("first", 0):
        assert admission.borrow(0, borrowed=99)
        with admission.admit("second", 0):
            assert not admission.borrow(0, borrowed=99)
            assert admission.borrow(0, borrowed=49)


@pytest.mark.parametrize("seed", range(10))
def test_admitted_calls_always_finish_within_the_bounds(seed):
    chance = random.Random(seed)
    max_jobs, max_bytes = chance.randint(1, 12), 200
    admission = Admission(max_jobs, max_bytes, Metrics())
    running, peaks, finished = [], [], []

    async def job(size):
        running.append(size)
        peaks.append((len(running), sum(running)))
        for _ in range(chance.randrange(5)):
            await asyncio.sleep(0)
        running.remove(size)

    async def call(name, sizes):
        with contextlib.suppress(OverloadError), admission.admit(name, max(sizes)):
            window = Window(admission, 4)
            async with asyncio.TaskGroup() as group:
                for size in sizes:
                    vacate = await window.enter(size)
                    group.create_task(job(size)).add_done_callback(vacate)
            finished.append(len(sizes))

    async def main():
        calls = (call(str(n), [chance.randrange(50) for _ in range(20)]) for n in range(8))
        await asyncio.wait_for(asyncio.gather(*calls), 30)

    asyncio.run(main())
    assert len(peaks) == sum(finished) > 0
    assert all(jobs <= max_jobs and size <= max_bytes for jobs, size in peaks)
    assert admission.borrow(max_bytes // 2) is (max_jobs > 1)


def test_the_queue_takes_turns_between_clients_and_then_between_calls():
    fair = FairQueue()
    for owner, items in ((Owner("a", 1), "1234"), (Owner("a", 2), "56"), (Owner("b", 3), "xyz")):
        for item in items:
            fair.push(owner, item)
    fair.discard(Owner("a", 1), "3")
    assert "".join(fair.pop() for _ in range(len(fair))) == "1x5y2z64"
