import shutil

import pytest

from tests.support.requirements import lacking


def pytest_runtest_setup(item):
    for marker in item.iter_markers("needs"):
        missing = [tool for tool in marker.args if not shutil.which(tool)]
        if missing:
            lacking(f"{', '.join(missing)} on PATH")


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("KERNELFIT_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
