"""Runs a compiler as a program of its own, within a deadline."""

import math
import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from kernelfit_service.errors import OutOfTimeError, ToolMissingError

_MOST_DIAGNOSTIC_BYTES = 1 << 20


@dataclass(frozen=True)
class Finished:
    status: int
    output: bytes
    diagnostics: str


def run_program(
    command: Sequence[str | Path], stdin: bytes = b"", deadline: float = math.inf, cwd: Path | None = None
) -> Finished:
    name = Path(command[0]).name
    # Output goes to files, which the worker's file-size limit bounds.
    with scratch_file() as output, scratch_file() as stderr:
        try:
            status = subprocess.run(
                command,
                input=stdin,
                stdout=output,
                stderr=stderr,
                cwd=cwd,
                # Other variables, such as CPATH or DEBUGINFOD_URLS, would change what it reads.
                env={key: os.environ[key] for key in ("PATH", "TMPDIR", "LD_LIBRARY_PATH") if key in os.environ},
                timeout=None if math.isinf(deadline) else max(deadline - time.monotonic(), 0),
                check=False,
            ).returncode
        except subprocess.TimeoutExpired as error:
            raise OutOfTimeError(f"{name} was stopped at the job's time limit") from error
        except OSError as error:
            raise ToolMissingError(f"the service cannot run {name}: {error.strerror}") from error
        output.seek(0)
        return Finished(status, output.read(), read_diagnostics(stderr))


def scratch_file() -> IO[bytes]:
    return tempfile.TemporaryFile()


def read_diagnostics(file: IO[bytes]) -> str:
    """What a child has written to the file since the last call."""
    text = os.pread(file.fileno(), _MOST_DIAGNOSTIC_BYTES, 0).decode(errors="replace")
    if text:
        os.ftruncate(file.fileno(), 0)
        os.lseek(file.fileno(), 0, os.SEEK_SET)
    return text
