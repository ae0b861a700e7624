import gc
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from kernelfit.saved import save_reports
from kernelfit_cli.main import main
from tests.support.server import serve

ROOT = Path(__file__).parents[2]


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def kernelfit(capsys, tmp_path, monkeypatch):
    """Runs the command in this process, in an empty directory."""

    def run(*words):
        try:
            status = main(list(map(str, words)))
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    for name in ("COLUMNS", "KERNELFIT_SERVER"):
        monkeypatch.delenv(name, raising=False)
    thresholds = gc.get_threshold()
    yield run
    gc.set_threshold(*thresholds)
    gc.unfreeze()


@pytest.fixture
def saved(tmp_path):
    def save(name, *reports):
        save_reports(reports, tmp_path / name)
        return name

    return save


@pytest.fixture(scope="package")
def server():
    with serve() as running:
        yield running


@pytest.fixture
def examples(kernelfit, server, tmp_path, monkeypatch):
    """A copy of the examples in the working directory, and a service to analyse them."""
    monkeypatch.setenv("KERNELFIT_SERVER", server.address)
    return Path(shutil.copytree(ROOT / "examples", tmp_path / "examples"))
