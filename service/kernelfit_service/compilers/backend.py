"""What the pipeline needs of a back end, and how a compiler's failure becomes a message."""

import math
import re
import signal
from dataclasses import dataclass
from typing import Protocol

from kernelfit_service.errors import CompilerKilledError, LimitError, OutOfTimeError
from kernelfit_service.targets import Target

_LONGEST_MESSAGE = 600
_MOST_WARNINGS = 20
_COMPLAINT = re.compile(r"^.*?(?:\berror\b|LLVM ERROR): ?(.*)$", re.MULTILINE)
_WARNING = re.compile(r"^(.*?)\bwarning: (.*)$", re.MULTILINE)
_NO_PLACE = re.compile(r"<unknown>:0:0: ")
_OUT_OF_MEMORY = re.compile(r"out of memory|bad_alloc|MemoryError|Allocation failed")


@dataclass(frozen=True)
class Compiled:
    assembly: str
    warnings: tuple[str, ...] = ()


class Backend(Protocol):
    """An LLVM. A crash costs only the call. Deadlines are in `time.monotonic` seconds."""

    def version(self) -> str: ...

    def canonical(self, ir: bytes, deadline: float = math.inf) -> str:
        """Parse and verify text or bitcode, and print it. Raises InputError."""

    def optimise(self, ir: str, target: Target, deadline: float = math.inf) -> str:
        """Run the `-O3` middle end. Raises CompileError."""

    def simplify(self, ir: str, deadline: float = math.inf) -> str:
        """Inline what must be, build SSA form from private variables, and drop what is dead. Raises CompileError."""

    def compile(self, ir: str, target: Target, deadline: float = math.inf, features: str = "") -> Compiled:
        """Compile as `llc -O3 -mcpu=... -mattr=features` would. Raises CompileError."""


def complaint(tool: str, status: int, stderr: str) -> str:
    """Why a compiler stopped. Raises instead where the input is not the cause."""
    if status in (-signal.SIGKILL, -signal.SIGTERM):
        raise CompilerKilledError(f"{tool} was killed")
    if status == -signal.SIGXCPU:
        raise OutOfTimeError(f"{tool} was stopped at its limit of CPU time")
    if _OUT_OF_MEMORY.search(stderr):
        raise LimitError(f"{tool} ran past the service's memory limit")
    if found := _COMPLAINT.search(stderr):
        return shortened(found[1])
    ending = f"crashed with {signal.Signals(-status).name}" if status < 0 else f"exited with status {status}"
    return f"{tool} {ending}"


def warnings_in(stderr: str) -> tuple[str, ...]:
    found = dict.fromkeys(shortened(place + text) for place, text in _WARNING.findall(stderr))
    return tuple(found)[:_MOST_WARNINGS]


def shortened(message: str) -> str:
    message = _NO_PLACE.sub("", message).replace("<stdin>:", "line ").strip()
    return message if len(message) <= _LONGEST_MESSAGE else message[:_LONGEST_MESSAGE] + "..."


def triple_of(ir: str) -> str:
    """The triple of canonical IR."""
    return ir.partition('target triple = "')[2].partition('"')[0]
