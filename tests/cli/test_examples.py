"""The commands of the manual and of the examples, run as a reader would run them."""

import importlib.util
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from kernelfit.budgets import load_budgets
from kernelfit.launch import load_launch_rules
from tests.support.requirements import lacking

pytestmark = pytest.mark.usefixtures("examples")

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(autouse=True)
def this_kernelfit(monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (DOCS / page).read_text(), re.MULTILINE | re.DOTALL)


def shell(script, directory="."):
    done = subprocess.run(["bash", "-ec", script], cwd=directory, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout + done.stderr


def assert_shows(output, excerpt):
    for piece in re.split(r"\.\.\.|\n", excerpt):
        assert " ".join(piece.split()) in " ".join(output.split())


@pytest.mark.needs("clang-22")
def test_the_walk_through():
    set_up, worsen, repair, compare = blocks("gate.md", "sh")
    failing, passing = blocks("gate.md", "text")
    assert shell(set_up)[0] == 0
    for script, wanted_status, excerpt in ((worsen, 1, failing), (repair, 0, passing), (compare, 0, "nearest")):
        status, output = shell(script, "build/tour")
        assert status == wanted_status, output
        assert_shows(output, excerpt)
    subprocess.run([sys.executable, "-c", *blocks("gate.md", "python")], cwd="build/tour", check=True)


def test_the_manuals_commands_and_files(kernelfit):
    for line in "".join(blocks("cli.md", "sh")).splitlines():
        assert kernelfit(*line.replace("'", "").split()[1:]).status == 0, line
    for page, load in (("cli.md", load_launch_rules), ("gate.md", load_budgets)):
        Path("file.toml").write_text(*blocks(page, "toml"))
        assert load("file.toml")


@pytest.mark.needs("cmake", "make", "clang-22", "ld.lld-22")
def test_cmake_fails_the_build_that_makes_a_kernel_worse():
    build = "cmake --build out"
    status, output = shell(
        f"cmake -S examples/cmake -B out -DGPU_TARGETS=gfx900; {build} -t kernel-gate-accept; {build}"
    )
    assert (status, Path("out/kernel-gate.html").exists()) == (0, True), output
    source = Path("examples/kernels/nearest.cl")
    source.write_text(source.read_text().replace("K 32", "K 40"))
    status, output = shell(build)
    assert (status != 0, "nearest on gfx900: scratch-grew" in output) == (True, True), output


def test_the_workflows_own_steps_write_every_report_before_the_gate_fails(monkeypatch):
    job = yaml.safe_load(Path("examples/github-actions/kernelfit.yml").read_text())["jobs"]["kernelfit"]
    steps = {step["name"]: step["run"] for step in job["steps"] if "run" in step}
    for name, value in {**job["env"], "GITHUB_STEP_SUMMARY": "summary"}.items():
        monkeypatch.setenv(name, value)
    Path("kernels").mkdir()
    shutil.copy("examples/kernels/demo.ll", "kernels")
    assert shell(f'{steps["Analyse"]}; kernelfit accept report.json --baseline "$BASELINE"; {steps["Gate"]}')[0] == 0
    Path("kernels/demo.ll").write_text(Path("kernels/demo.ll").read_text()[:3000])
    assert [shell(steps[name])[0] for name in ("Analyse", "Write the reports", "Gate")] == [0, 0, 1]
    assert all(Path(name).stat().st_size for name in ("summary", "kernelfit.sarif", "report.html"))


def test_the_autotuner_drops_what_cannot_launch(monkeypatch):
    if not importlib.util.find_spec("triton"):
        lacking("`pip install triton`")
    monkeypatch.setenv("TRITON_CACHE_DIR", "triton-cache")
    status, output = shell("python examples/triton/autotune.py")
    # Two tiles of 128 x 256 halves are twice gfx942's 64 KiB of LDS.
    assert (status, "64x64x32, 8 warps: kept" in output) == (0, True), output
    assert re.search("128x128x256, 8 warps: .*LDS", output)
