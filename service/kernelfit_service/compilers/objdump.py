"""Runs llvm-objdump on a code object. The built-in LLVM has no disassembler."""

import functools
import os
import re
import shutil
from pathlib import Path

from kernelfit_service.compilers.programs import run_program
from kernelfit_service.errors import InputError, ToolMissingError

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
    command = [program, "--disassemble", "--line-numbers", "--disassemble-zeroes"]
    if window:
        section, start, stop = window
        command += [f"--section={section}", f"--start-address={start}", f"--stop-address={stop}"]
    finished = run_program([*command, path], deadline=deadline)
    if finished.status:
        complaint = re.search(r"(?:error|ERROR): (?:'[^']*+': )?(.{1,200})", finished.diagnostics)
        reason = complaint[1] if complaint else f"exit status {finished.status}"
        raise InputError(f"{_NAME} cannot disassemble it: {reason}")
    return finished.output.decode(errors="replace")
