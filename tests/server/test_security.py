import asyncio
import socket
import subprocess

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from kernelfit import AsyncClient, AuthenticationError, Client, RetryPolicy, Tls, UnavailableError
from tests.support.server import script, serve

TOKEN = "a-token-for-the-tests"
ONCE = RetryPolicy(connect_seconds=0)


def action_result(client, line):
    (report,) = client.analyze(script(f"k {line}"), no_cache=True)
    return report.notes[1]


@pytest.fixture
def landlock(client):
    if not client.capabilities().sandboxed:
        pytest.skip("this kernel has no Landlock")


def test_workers_get_no_secrets_and_have_limits(client):
    environment = action_result(client, "environment")
    assert "hunter2" not in environment
    assert "KERNELFIT" not in environment
    assert action_result(client, "limits") == str([1800 + 2 * 600 + 60, 2 << 30])


@pytest.mark.usefixtures("landlock")
def test_workers_reach_neither_the_servers_files_nor_the_network(server, client, gates, tmp_path):
    (tmp_path / "secret").write_text("private")
    (gates / "allowed").write_text("public")
    assert action_result(client, f"read {gates}/allowed") == "'public'"
    assert action_result(client, "write scratch") == "1"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        for line in (
            f"read {tmp_path}/secret",
            f"read {server.directory}/cache/reports.sqlite",
            f"read /proc/{server.process.pid}/environ",
            f"write {gates}/allowed",
            "write ../inputs/0",
            f"connect {listener.getsockname()[1]}",
        ):
            list(client.analyze(script("fills the cache")))
            assert action_result(client, line) == "PermissionError", line


def test_calls_need_a_known_token_but_health_does_not(tmp_path):
    tokens = tmp_path / "tokens"
    tokens.write_bytes(f"\ufeff# build farm\r\nanother-token-of-16\r\n\r\n{TOKEN}\r\n".encode())

    async def analyze_async(address):
        async with AsyncClient(address, token="wrong", retry=ONCE) as client:
            return [report async for report in client.analyze([script(name=f"{n:0200}") for n in range(1000)])]

    with serve("--token-file", tokens, scripted=True) as server:
        with Client(server.address, token=TOKEN) as client:
            assert len(list(client.analyze(script("k")))) == 1
        for token in ("", TOKEN[:-1], "# build farm"):
            with Client(server.address, token=token) as client:
                for call in (client.targets, lambda client=client: list(client.analyze(script("k")))):
                    with pytest.raises(AuthenticationError):
                        call()
        with pytest.raises(AuthenticationError):
            asyncio.run(analyze_async(server.address))
        with grpc.insecure_channel(server.address) as channel:
            answer = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
        assert answer.status == health_pb2.HealthCheckResponse.SERVING
        assert TOKEN[:-1] not in server.log_text()


def certificate(directory, name, issuer=None):
    certificate_file, key = directory / f"{name}.pem", directory / f"{name}.key"
    signing = ["-CA", issuer[0], "-CAkey", issuer[1]] if issuer else []
    request = ["-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-days", "2"]
    names = ["-subj", f"/CN={name}", "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-out", certificate_file, "-keyout", key]
    subprocess.run(["openssl", "req", *request, *names, *files, *signing], check=True, capture_output=True)
    return certificate_file, key


@pytest.mark.needs("openssl")
@pytest.mark.parametrize("mutual", [False, True])
def test_tls_admits_only_the_right_peers(tmp_path, mutual):
    authority, stranger = certificate(tmp_path, "authority"), certificate(tmp_path, "stranger")
    served, member = certificate(tmp_path, "server", authority), certificate(tmp_path, "member", authority)
    flags = ["--tls-cert", served[0], "--tls-key", served[1], *(["--tls-client-ca", authority[0]] if mutual else [])]

    def admitted(tls):
        with Client(server.address, tls=tls, retry=ONCE) as client:
            try:
                return len(list(client.analyze(script("k")))) == 1
            except UnavailableError:
                return False

    with serve(*flags, scripted=True) as server:
        assert admitted(Tls(authority[0], *member))
        assert admitted(Tls(authority[0])) is not mutual
        assert admitted(Tls(authority[0], *stranger)) is not mutual
        assert not admitted(Tls(stranger[0], *member))
        assert not admitted(None)


def test_unusable_secrets_stop_the_start(tmp_path):
    junk = tmp_path / "junk"
    junk.write_text("short\n")
    for flags, message in ((["--token-file"], "at least 16"), (["--tls-key", junk, "--tls-cert"], "must be PEM")):
        with pytest.raises(RuntimeError, match=message), serve(*flags, junk, scripted=True):
            pass
