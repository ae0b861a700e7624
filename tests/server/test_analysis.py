import hashlib
import queue
import random

import grpc
import pytest

from kernelfit import AnalyzeOptions, Input, InvalidRequestError
from kernelfit.v1 import common_pb2, options_pb2
from kernelfit.v1 import service_pb2 as api
from kernelfit.v1.service_pb2_grpc import KernelfitServiceStub
from tests.support.server import by_kernel, script, wait_until


@pytest.fixture
def stub(server):
    """With gRPC's default limits, as a client in another language would have."""
    with grpc.insecure_channel(server.address) as channel:
        yield KernelfitServiceStub(channel)


def digest(content):
    return api.Digest(sha256=hashlib.sha256(content).hexdigest(), size_bytes=len(content))


def converse(stub, manifest, content):
    """Answers whatever is needed with this content, and returns the responses."""
    requests = queue.SimpleQueue()
    requests.put(api.AnalyzeRequest(manifest=manifest))
    responses = []
    try:
        for response in stub.Analyze(iter(requests.get, None), timeout=60):
            responses.append(response)
            chunks = [api.Chunk(sha256=needed.sha256, data=content, last=True) for needed in response.needed]
            if response.last:
                requests.put(None)
            elif chunks:
                requests.put(api.AnalyzeRequest(chunks=chunks))
    finally:
        requests.put(None)
    return responses


def reports_in(responses):
    return [report for response in responses for report in response.reports]


def test_each_kernel_and_target_gets_one_report_with_a_stable_id(client):
    inputs = [script("a", "b", name="one.ll"), script("a", name="two.ll")]
    first, second = (list(client.analyze(inputs, ["GFX900", "MI300X", "gfx942"], no_cache=True)) for _ in range(2))
    assert sorted((r.input, r.kernel, r.target) for r in first) == [
        (name, kernel, target)
        for name, kernel in (("one.ll", "a"), ("one.ll", "b"), ("two.ll", "a"))
        for target in ("gfx900", "gfx942")
    ]
    assert len({report.id for report in first}) == 6
    assert {(r.input, r.kernel, r.target, r.id) for r in first} == {(r.input, r.kernel, r.target, r.id) for r in second}


def test_reports_that_are_alike_still_get_ids_of_their_own(client):
    assert len({report.id for report in client.analyze(script("twin", "twin sleep 0"))}) == 2


def test_a_large_input_and_its_attachments_reach_the_worker_intact(server, client, tmp_path):
    content, header = random.Random(1).randbytes(1 << 20) * 70, b"#define N 4\n"
    (tmp_path / "large").write_bytes(content)
    attachments = {"../../escape.h": header, "empty.h": b""}
    (report,) = client.analyze(Input("large", tmp_path / "large", attachments))
    assert [note.split(" ")[-1] for note in report.notes] == [digest(part).sha256 for part in (content, header, b"")]
    wait_until(lambda: not [path for path in server.directory.glob("*/**/*") if path.stat().st_size == len(content)], 5)


def test_an_input_past_the_limit_fails_alone_and_is_not_uploaded(stub):
    huge = api.ManifestInput(name="huge", digest=api.Digest(sha256="0" * 64, size_bytes=1 << 40))
    responses = converse(stub, api.Manifest(inputs=[huge, {"name": "small", "digest": digest(b"tiny")}]), b"tiny")
    assert {r.input: r.error.code for r in reports_in(responses)} == {
        "huge": common_pb2.ERROR_CODE_LIMIT_EXCEEDED,
        "small": 0,
    }
    assert [needed for response in responses for needed in response.needed] == [digest(b"tiny")]


def test_a_false_digest_fails_and_poisons_no_cache(stub, client):
    manifest = api.Manifest(inputs=[{"name": "x", "digest": digest(b"honest")}])
    for forged in (b"forged", b"honest and more", b""):
        (report,) = reports_in(converse(stub, manifest, forged))
        assert report.error.code == common_pb2.ERROR_CODE_INVALID_INPUT
    assert [report.kernel for report in client.analyze(script("honest"))] == ["honest"]


def test_what_was_received_is_not_sent_again(stub):
    content = b"sent\nmissing"
    manifest = api.Manifest(inputs=[{"name": "x", "digest": digest(content)}])
    manifest.received.append(by_kernel(reports_in(converse(stub, manifest, content)))["sent"].id)
    assert [report.kernel for report in reports_in(converse(stub, manifest, content))] == ["missing"]


def test_only_a_discovered_file_without_kernels_is_skipped(client):
    analysis = client.analyze([Input("found", b"", discovered=True), Input("named", b"")])
    assert [(r.input, r.error.code) for r in analysis] == [("named", common_pb2.ERROR_CODE_NO_KERNELS)]
    assert analysis.skipped == ["found"]


def test_a_large_rewritten_module_passes_default_message_limits(stub, client):
    request = api.AnalyzeInlineRequest(inputs=[{"name": "x", "text": "long rewrite 500000"}])
    pieces = [piece for response in stub.AnalyzeInline(request) for piece in response.rewritten]
    assert b"".join(piece.ir for piece in pieces) == b"0123456789" * 500_000
    analysis = client.analyze(script("long rewrite 500000"))
    assert len(list(analysis)) == 1
    assert [(module.input, len(module.ir)) for module in analysis.rewritten] == [("script", 5_000_000)]


def test_inline_inputs_give_the_same_reports(stub, client):
    request = api.AnalyzeInlineRequest(inputs=[{"name": "script", "data": b"inline"}], targets=["gfx906"])
    assert reports_in(stub.AnalyzeInline(request)) == list(client.analyze(script("inline"), "gfx906"))


@pytest.mark.parametrize(
    ("targets", "options", "message"),
    [
        ("gfx9000", None, "did you mean .*gfx900"),
        ("", AnalyzeOptions(compiler="rocm"), "no compiler named 'rocm'"),
        ("", AnalyzeOptions(rewrite=True, detail=options_pb2.DETAIL_EXPLAIN), "advise"),
        ("", AnalyzeOptions(wave_size=48), "32 or 64"),
        ("", AnalyzeOptions(compiler="é" * 10_000), "no compiler"),
    ],
)
def test_a_bad_request_is_a_status(client, targets, options, message):
    with pytest.raises(InvalidRequestError, match=message) as raised:
        list(client.analyze(script("k"), targets, options=options))
    assert raised.value.request_id


@pytest.mark.parametrize(
    "requests",
    [
        [],
        [{"chunks": [{"data": b"x"}]}],
        [{"manifest": {"inputs": [{"name": "x", "digest": {"sha256": "../../etc/passwd"}}]}}],
        [{"manifest": {"inputs": [{"digest": digest(b"k")}]}}],
        [{"manifest": {"inputs": [{"name": "x", "digest": digest(b"k")}] * 2}}],
        [{"manifest": {"inputs": [{"name": "x", "digest": digest(b"unsent")}]}}, {"manifest": {}}],
        [{"manifest": {"inputs": [{"name": "x", "digest": digest(b"unsent")}]}}, {"chunks": [{"sha256": "0" * 64}]}],
        [{"manifest": {"inputs": [{"name": "x", "digest": digest(b"unsent")}]}}],
    ],
)
def test_breaking_the_protocol_is_a_status(stub, requests):
    with pytest.raises(grpc.RpcError) as raised:
        list(stub.Analyze(iter([api.AnalyzeRequest(**request) for request in requests]), timeout=20))
    assert raised.value.code() == grpc.StatusCode.INVALID_ARGUMENT
