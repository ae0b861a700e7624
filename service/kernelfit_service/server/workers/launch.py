"""Starts and kills one worker process. It imports little, so that the first worker starts before gRPC is loaded."""

import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import TypedDict

from kernelfit_service.server.settings import Settings

# A worker is replaced once it has been busy this long. That bounds LLVM's leaks, and lets the kernel cap CPU time.
WORKING_LIFE_SECONDS = 1800
# No other variable is passed on, since any might hold a secret.
_INHERITED = ("PATH", "LD_LIBRARY_PATH", "PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "HOME")
_FIXED = {"PYTHONUTF8": "1", "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}


class WorkerConfig(TypedDict):
    channel: int
    compilers: dict[str, str]
    clang: str
    device_libs: str
    system_llvm: bool
    readable: list[str]
    secrets: list[str]
    warm_up: bool
    cpu_seconds: int
    memory_bytes: int
    file_bytes: int


class WorkerProcess:
    """A process group with a directory of its own. It may read `inputs` there, and write only to `tmp`."""

    def __init__(self, settings: Settings, scratch: Path) -> None:
        self._directory = Path(tempfile.mkdtemp(prefix="worker-", dir=scratch))
        self.inputs, temporary = self._directory / "inputs", self._directory / "tmp"
        self.inputs.mkdir()
        temporary.mkdir()
        self.channel, theirs = socket.socketpair()
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        config = json.dumps(self._config(settings, theirs.fileno()))
        with theirs, (self._directory / "stderr").open("wb") as stderr:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "kernelfit_service.server.workers.main", config],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=stderr,
                pass_fds=[theirs.fileno()],
                cwd=temporary,
                env={**inherited, **_FIXED, **_absolute_python_path(), "TMPDIR": str(temporary)},
                start_new_session=True,
            )

    def _config(self, settings: Settings, channel: int) -> WorkerConfig:
        return WorkerConfig(
            channel=channel,
            compilers={name: str(path) for name, path in settings.compiler},
            clang=str(settings.clang or ""),
            device_libs=str(settings.device_libs or ""),
            system_llvm=settings.system_llvm,
            readable=[str(path) for path in (self.inputs, *settings.worker_read)],
            secrets=[str(path) for path in (settings.tls_key, settings.token_file) if path],
            warm_up=not settings.private,
            cpu_seconds=round(WORKING_LIFE_SECONDS + 2 * settings.job_timeout + 60),
            memory_bytes=settings.worker_memory,
            file_bytes=settings.job_output_size,
        )

    def last_words(self) -> str:
        """Why it could not start. A worker stops writing to this file before it sees any input."""
        return (self._directory / "stderr").read_text(errors="replace").strip().rpartition("\n")[2]

    def kill(self) -> None:
        """Signals the whole group, so that no compiler outlives its worker."""
        if self._process.returncode is None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)

    def reap(self) -> None:
        """Blocks until the killed process is gone, and removes its files."""
        self._process.communicate()
        shutil.rmtree(self._directory, ignore_errors=True)


def _absolute_python_path() -> dict[str, str]:
    """The worker starts in another directory."""
    entries = [str(Path(entry).absolute()) for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep) if entry]
    return {"PYTHONPATH": os.pathsep.join(entries)} if entries else {}
