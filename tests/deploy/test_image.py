"""Builds the Dockerfile and calls the running containers, alone and behind the shipped HAProxy configuration."""

import contextlib
import json
import os
import re
import urllib.request
from pathlib import Path

import docker
import pytest
from testcontainers.core.container import DockerContainer
from testcontainers.core.image import DockerImage

from kernelfit import Client, Input
from tests.support.kernels import kernel_using, llc_resources
from tests.support.requirements import lacking
from tests.support.server import free_port, redis_server, run_until_left, wait_until

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]

ROOT = Path(__file__).parents[2]
SOURCE = b"kernel void k(global float *p) { p[get_global_id(0)] = sin(p[0]); }"


@pytest.fixture(scope="module")
def image():
    try:
        docker.from_env().ping()
    except docker.errors.DockerException:
        lacking("a Docker or Podman engine")
    base = {"BASE_IMAGE": os.environ["TEST_BASE_IMAGE"]} if "TEST_BASE_IMAGE" in os.environ else {}
    with DockerImage(ROOT, tag="kernelfit-test", buildargs=base, network_mode="host", forcerm=True) as built:
        yield str(built)


@contextlib.contextmanager
def replica(image, **settings):
    """Confined as in deploy/compose.yaml, but on loopback ports of the host."""
    address, http_address = (f"127.0.0.1:{free_port()}" for _ in range(2))
    container = DockerContainer(image).with_kwargs(
        network_mode="host", read_only=True, cap_drop=["ALL"], security_opt=["no-new-privileges"]
    )
    container.with_tmpfs_mount("/tmp")
    for name, value in {"LISTEN": address, "HTTP_LISTEN": http_address, "WORKERS": "1", **settings}.items():
        container.with_env(f"KERNELFIT_{name}", value)
    with container:
        container.address, container.http_address = address, http_address
        yield container


def fetch(container, path):
    with contextlib.suppress(OSError), urllib.request.urlopen(f"http://{container.http_address}{path}") as response:
        return response.read().decode() or "ok"


@pytest.mark.needs("llc-22")
def test_it_compiles_ir_and_opencl_as_an_ordinary_user_on_a_read_only_root(image):
    ir = kernel_using(vgprs=41)
    with replica(image) as container:
        wait_until(lambda: fetch(container, "/readyz"))
        with Client(container.address) as client:
            inputs = [Input("k.ll", ir.encode()), Input("k.cl", SOURCE)]
            reports = {report.input: report for report in client.analyze(inputs, targets=["gfx900"])}
        user = container.exec(["id", "-u"]).output
        write = container.exec(["touch", "/opt/kernelfit/x"])
    assert reports["k.ll"].resources.vector_registers == llc_resources(ir, "gfx900")["k"]["vgpr_count"]
    assert "libclc" in reports["k.cl"].notes[0]
    assert reports["k.cl"].pressure.peaks
    assert user.strip() == b"10001"
    assert write.exit_code != 0


def test_by_default_it_refuses_to_serve_without_authentication(image):
    done = docker.from_env().containers.run(image, detach=True, network_mode="none")
    status, said = done.wait()["StatusCode"], done.logs()
    done.remove()
    assert status == 2
    assert b"--behind-proxy" in said


def test_its_health_check_follows_readiness(image):
    client = docker.from_env()
    command = next(line for line in (ROOT / "Dockerfile").read_text().splitlines() if "/readyz" in line)
    probe = json.loads(command.strip().removeprefix("CMD"))
    running = client.containers.run(
        image, detach=True, network_mode="none", environment=["KERNELFIT_BEHIND_PROXY=true"]
    )
    idle = client.containers.run(image, ["60"], entrypoint="sleep", detach=True, network_mode="none")
    try:
        wait_until(lambda: running.exec_run(probe).exit_code == 0)
        assert idle.exec_run(probe).exit_code != 0
    finally:
        running.remove(force=True)
        idle.remove(force=True)


@pytest.mark.needs("haproxy", "redis-server")
def test_two_replicas_behind_haproxy_share_a_cache_and_survive_a_stop(image):
    redis_port, port = free_port(), free_port()
    shared = {"REDIS_URL": f"redis://127.0.0.1:{redis_port}"}
    with redis_server(redis_port), replica(image, **shared) as first, replica(image, **shared) as second:
        environment = {**os.environ, "KERNELFIT_BIND": f"127.0.0.1:{port}"}
        for number, container in enumerate((first, second), 1):
            wait_until(lambda container=container: fetch(container, "/readyz"))
            environment[f"REPLICA_{number}"] = container.address
            environment[f"REPLICA_{number}_HTTP"] = container.http_address.partition(":")[2]
        haproxy = run_until_left("haproxy", "-f", ROOT / "deploy/haproxy.cfg", port=port, env=environment)
        with haproxy, Client(f"127.0.0.1:{port}") as client:

            def registers(count):
                (report,) = client.analyze([Input("k.ll", kernel_using(vgprs=count).encode())], targets=["gfx900"])
                return report.resources.vector_registers

            assert [registers(50) for _ in range(4)] == [50] * 4
            metrics = [fetch(container, "/metrics") for container in (first, second)]
            first.get_wrapped_container().stop()
            assert [registers(count) for count in range(51, 55)] == [51, 52, 53, 54]
    assert all('method="Analyze"' in text for text in metrics)
    shared_hit = re.compile(r'^kernelfit_cache_lookups_total{cache="shared",result="hit"} [1-9]', re.MULTILINE)
    assert sum(bool(shared_hit.search(text)) for text in metrics) == 1
