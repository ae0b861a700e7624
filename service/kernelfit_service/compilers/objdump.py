"""Runs llvm-objdump on a code object. The built-in LLVM has no disassembler."""

import functools
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

from kernelfit_service.errors import InputError, OutOfTimeError, ToolMissingError

_NAME = "llvm-objdump"


@functools.cache
def find_objdump() -> str | None:
    """The newest that has its version in its name, as on Debian, or else the plain one."""
    paths = (path for directory in os.get_exec_path() for path in Path(directory).glob(f"{_NAME}-[0-9]*"))
    versions = {int(match[1]) for path in paths if (match := re.fullmatch(rf"{_NAME}-(\d+)", path.name))}
    names = [*(f"{_NAME}-{version}" for version in sorted(versions, reverse=True)), _NAME]
    return next(filter(None, map(shutil.which, names)), None)


def disassemble(path: Path, window: tuple[str, int, int] | None, *, deadline: float) -> str:
    """The listing of all code, or of one section between two addresses. `deadline` is in `time.monotonic` seconds."""
    program = find_objdump()
    if not program:
        raise ToolMissingError(f"the service has no {_NAME}")
    command = [program, "--disassemble", "--line-numbers", "--symbolize-operands", "--disassemble-zeroes"]
    if window:
        section, start, stop = window
        command += [f"--section={section}", f"--start-address={start}", f"--stop-address={stop}"]
    try:
        # An empty environment keeps it from asking a debuginfod server about the user's binary.
        done = subprocess.run(
            [*command, path.name],
            cwd=path.parent,
            env={},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=max(0, deadline - time.monotonic()),
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise OutOfTimeError(f"{_NAME} was stopped at the job's time limit") from error
    if done.returncode:
        complaint = re.search(rb"(?:error|ERROR): (.{1,200})", done.stderr)
        reason = complaint[1].decode(errors="replace") if complaint else f"exit status {done.returncode}"
        raise InputError(f"{_NAME} cannot disassemble it: {reason}")
    return done.stdout.decode(errors="replace")
