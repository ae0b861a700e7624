"""What cannot be run here is validated, and held against the service's real settings."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from kubernetes_validate import utils as kubernetes

DEPLOY = Path(__file__).parents[2] / "deploy"
KUSTOMIZATION = yaml.safe_load((DEPLOY / "kubernetes/kustomization.yaml").read_text())


def resources():
    texts = [(DEPLOY / "kubernetes" / name).read_text() for name in KUSTOMIZATION["resources"]]
    return [resource for text in texts for resource in yaml.safe_load_all(text)]


@pytest.mark.parametrize("resource", resources(), ids=lambda r: f"{r['kind']}-{r['metadata']['name']}")
def test_kubernetes_resources_match_their_schemas(resource):
    assert kubernetes.validate(resource, kubernetes.latest_version(), strict=True)


def test_a_pod_has_time_to_drain():
    pod = resources()[0]["spec"]["template"]["spec"]
    settings = {variable["name"]: variable["value"] for variable in pod["containers"][0]["env"]}
    drain = int(settings["KERNELFIT_DRAIN_DELAY"]) + int(settings["KERNELFIT_DRAIN_TIMEOUT"])
    assert pod["terminationGracePeriodSeconds"] > drain


def test_every_variable_is_a_setting_of_the_service():
    usage = subprocess.check_output([sys.executable, "-m", "kernelfit_service", "--help"], text=True)
    files = [DEPLOY / "compose.yaml", DEPLOY / "kubernetes/kernelfit.yaml", DEPLOY.parent / "Dockerfile"]
    variables = {name for file in files for name in re.findall(r"KERNELFIT_([A-Z_]+)", file.read_text())}
    assert len(variables) > 5
    assert [name for name in variables if f"--{name.lower().replace('_', '-')}" not in usage] == []


@pytest.mark.needs("docker-compose")
def test_compose_accepts_its_file_and_publishes_only_on_loopback():
    services = yaml.safe_load(subprocess.check_output(["docker-compose", "-f", DEPLOY / "compose.yaml", "config"]))[
        "services"
    ]
    assert set(services) == {"replica1", "replica2", "haproxy", "valkey"}
    assert [port["host_ip"] for service in services.values() for port in service.get("ports", [])] == ["127.0.0.1"]
