"""The distributions, each installed in a new environment outside the checkout, and the generated stubs."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from scripts import generate_stubs
from tests.support.kernels import kernel_using
from tests.support.server import serve

ROOT = Path(__file__).parents[1]


def test_the_stubs_are_what_the_proto_files_generate(tmp_path):
    generate_stubs.generate(tmp_path)
    fresh = {path.relative_to(tmp_path): path.read_text() for path in tmp_path.rglob("*_pb2*")}
    stubs = [path for top in ("client", "service") for path in (ROOT / top).glob("*/v1/*_pb2*")]
    assert {path.relative_to(ROOT): path.read_text() for path in stubs} == fresh, "run `make stubs`"


def test_the_client_distribution_is_a_subset_of_the_whole():
    whole, client = (tomllib.loads((ROOT / top / "pyproject.toml").read_text())["project"] for top in (".", "client"))
    assert client["version"] == whole["version"]
    assert set(client["dependencies"]) < set(whole["dependencies"])


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a commit, without what git ignores."""
    copy = tmp_path_factory.mktemp("repository")
    listed = subprocess.check_output(["git", "ls-files", "-co", "--exclude-standard", "-z"], cwd=ROOT, text=True)
    for name in filter(lambda name: (ROOT / name).is_file(), listed.split("\0")):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy / name)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "test"]):
        subprocess.run(["git", *command], cwd=copy, check=True)
    return copy


def install(directory, *requirements, **environment):
    subprocess.run([sys.executable, "-m", "venv", directory / "venv"], check=True)
    pip = [directory / "venv/bin/pip", "install", "--quiet", *requirements]
    subprocess.run(pip, check=True, cwd=directory, env={**os.environ, **environment})
    return directory / "venv/bin"


def registers_reported(bin_directory, *options):
    command = [bin_directory / "kernelfit", "analyze", "-", "-t", "gfx900", "--format", "json", *options]
    printed = subprocess.check_output(command, input=kernel_using(vgprs=41), text=True, cwd=bin_directory)
    return [report["resources"]["vector_registers"] for report in json.loads(printed)["reports"]]


@pytest.mark.slow
@pytest.mark.timeout(900)
@pytest.mark.needs("git", "cc")
def test_the_wheel_is_compiled_and_passes_the_tests_of_the_compiled_code(repository, tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, repository], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert any(name.endswith(".so") for name in zipfile.ZipFile(wheel).namelist())
    bin_directory = install(tmp_path, wheel, "pytest", "pytest-timeout")
    assert registers_reported(bin_directory) == [41]
    suites = [f"tests/{part}" for part in ("ir", "engines", "pipeline", "advice")]
    subprocess.run([bin_directory / "pytest", "-q", *suites], cwd=repository, check=True)


@pytest.mark.slow
@pytest.mark.needs("git")
def test_an_install_from_git_runs_the_main_job(repository, tmp_path):
    bin_directory = install(tmp_path, f"git+{repository.as_uri()}", KERNELFIT_INTERPRETED="1")
    assert registers_reported(bin_directory) == [41]


@pytest.mark.slow
@pytest.mark.needs("git")
def test_the_client_installs_without_llvmlite_and_calls_a_service(repository, tmp_path):
    bin_directory = install(tmp_path, repository / "client")
    assert subprocess.run([bin_directory / "python", "-c", "import llvmlite"], capture_output=True).returncode
    with serve() as server:
        assert registers_reported(bin_directory, "--server", server.address) == [41]
