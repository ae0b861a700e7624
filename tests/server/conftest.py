import pytest

from kernelfit import Client
from tests.support.server import serve


@pytest.fixture(scope="session")
def gates(tmp_path_factory):
    """A directory that workers may read. A scripted job can wait for a file to appear in it."""
    return tmp_path_factory.mktemp("gates")


@pytest.fixture
def gate(gates, request):
    path = gates / request.node.originalname
    path.unlink(missing_ok=True)
    yield path
    path.touch()


@pytest.fixture(scope="session")
def server(gates):
    """Two scripted workers. Tests share it, so each uses kernel names of its own."""
    flags = ("--workers", 2, "--worker-read", gates, "--worker-memory", "256MiB", "--max-input-size", "100MiB")
    with serve(*flags, scripted=True, environment={"BUILD_SECRET": "hunter2"}) as running:
        yield running


@pytest.fixture
def client(server):
    with Client(server.address, timeout=120) as connected:
        yield connected
