"""The built-in back end: LLVM 22, in a child process that is started again after a crash."""

import math
import os
import pickle
import select
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from kernelfit_service.compilers.backend import Compiled, complaint, shortened, triple_of, warnings_in
from kernelfit_service.compilers.programs import read_diagnostics, scratch_file
from kernelfit_service.errors import AnalysisError, CompileError, InputError, OutOfTimeError
from kernelfit_service.llvm_text.module import without_use_list_orders
from kernelfit_service.llvm_text.retarget import requested_features, spell
from kernelfit_service.targets import Target

# LLVM frees and allocates again for every function; keeping the heap saves the page faults.
_ALLOCATOR_SETTINGS = ":".join(
    f"glibc.malloc.{setting}"
    for setting in ("hugetlb=1", f"top_pad={16 << 20}", f"trim_threshold={1 << 30}", f"mmap_threshold={32 << 20}")
)


class BuiltinLlvm:
    def __init__(self, system_library: Path | None = None) -> None:
        """llvmlite reads and optimises IR. It also generates the code, unless there is a `system_library`."""
        self._arguments = [system_library] if system_library else []
        self._child: subprocess.Popen[bytes] | None = None
        self._version = ""

    def start(self) -> "subprocess.Popen[bytes]":
        """Does not wait for the child to be ready."""
        if self._child is None or self._child.poll() is not None:
            self.stop()
            self._stderr = scratch_file()
            self._child = subprocess.Popen(
                [sys.executable, "-P", Path(__file__).with_name("llvm_process.py"), *self._arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._stderr,
                env={**os.environ, "GLIBC_TUNABLES": _ALLOCATOR_SETTINGS},
            )
        return self._child

    def stop(self) -> None:
        if self._child is not None:
            self._child.kill()
            self._child.communicate()
            self._stderr.close()
            self._child = None

    def version(self) -> str:
        self._version = self._version or self._call(CompileError, math.inf, "version")[0]
        return self._version

    def canonical(self, ir: bytes, deadline: float = math.inf) -> str:
        return self._call(InputError, deadline, "canonical", ir)[0]

    def optimise(self, ir: str, target: Target, deadline: float = math.inf) -> str:
        return self._call(CompileError, deadline, "optimise", ir, triple_of(ir), target.processor)[0]

    def simplify(self, ir: str, deadline: float = math.inf) -> str:
        return without_use_list_orders(self._call(CompileError, deadline, "simplify", ir, triple_of(ir))[0])

    def compile(self, ir: str, target: Target, deadline: float = math.inf, features: str = "") -> Compiled:
        features = features or spell(requested_features(target))
        assembly, stderr = self._call(CompileError, deadline, "assemble", ir, triple_of(ir), target.processor, features)
        return Compiled(assembly, warnings_in(stderr))

    def _call(
        self, failure: Callable[[str], AnalysisError], deadline: float, name: str, *arguments: object
    ) -> tuple[str, str]:
        """The call's result, and what LLVM printed meanwhile."""
        child = self.start()
        assert child.stdin and child.stdout
        try:
            pickle.dump((name, arguments), child.stdin)
            child.stdin.flush()
            timeout = None if math.isinf(deadline) else max(deadline - time.monotonic(), 0)
            if not select.select([child.stdout], [], [], timeout)[0]:
                self.stop()
                raise OutOfTimeError("LLVM was stopped at the job's time limit")
            succeeded, result = pickle.load(child.stdout)
        except (BrokenPipeError, EOFError, pickle.UnpicklingError):
            status, stderr = child.wait(), read_diagnostics(self._stderr)
            self.stop()
            raise failure(complaint("LLVM", status, stderr)) from None
        stderr = read_diagnostics(self._stderr)
        if not succeeded:
            raise failure(_parser_complaint(result))
        return result, stderr


def _parser_complaint(message: str) -> str:
    """The first line that says something: llvmlite adds a title, and LLVM the source line."""
    lines = [line for line in message.splitlines() if line and not line.endswith("parsing error")]
    return shortened(next(iter(lines), message).replace("<string>:", "line ").replace(" error:", ""))
