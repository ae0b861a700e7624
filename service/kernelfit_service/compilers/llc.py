"""A back end that the operator names: an `llc`, such as that of the farm's own ROCm."""

import math
import re
from collections.abc import Callable
from pathlib import Path

from kernelfit_service.compilers.backend import Backend, Compiled, complaint, warnings_in
from kernelfit_service.compilers.programs import Finished, run_program
from kernelfit_service.errors import AnalysisError, CompileError, InputError
from kernelfit_service.llvm_text.retarget import requested_features, spell
from kernelfit_service.targets import Target


class ExternalLlc:
    """IR is read by the `opt` beside it, since another LLVM may not know its syntax, or else by `stand_in`."""

    def __init__(self, llc: Path, stand_in: Backend) -> None:
        self._llc = llc
        self._stand_in = stand_in
        real = llc.resolve()
        opt = real.with_name(real.name.replace("llc", "opt"))
        self._opt = opt if opt != real and opt.is_file() else None
        self._version = ""

    def version(self) -> str:
        self._version = self._version or version_of(self._llc)
        return self._version

    def canonical(self, ir: bytes, deadline: float = math.inf) -> str:
        if self._opt is None:
            return self._stand_in.canonical(ir, deadline)
        return _run(InputError, [self._opt, "-S", "-preserve-ll-uselistorder"], ir, deadline).output.decode()

    def optimise(self, ir: str, target: Target, deadline: float = math.inf) -> str:
        if self._opt is None:
            return self._stand_in.optimise(ir, target, deadline)
        command: list[str | Path] = [self._opt, "-S", "-O3", f"-mcpu={target.processor}"]
        return _run(CompileError, command, ir.encode(), deadline).output.decode()

    def simplify(self, ir: str, deadline: float = math.inf) -> str:
        if self._opt is None:
            return self._stand_in.simplify(ir, deadline)
        command: list[str | Path] = [self._opt, "-S", "-passes=always-inline,function(sroa,dce),globaldce"]
        return _run(CompileError, command, ir.encode(), deadline).output.decode()

    def compile(self, ir: str, target: Target, deadline: float = math.inf, features: str = "") -> Compiled:
        features = features or spell(requested_features(target))
        # Without its assembler, llc copies inline assembly through, and so opens no file that it names.
        options = ["-O3", f"-mcpu={target.processor}", f"-mattr={features}", "-no-integrated-as", "-o", "-"]
        done = _run(CompileError, [self._llc, *options], ir.encode(), deadline)
        if "is not a recognized processor" in done.diagnostics:
            raise CompileError(f"{self.version()} does not know {target.processor}")
        return Compiled(done.output.decode(errors="replace"), warnings_in(done.diagnostics))


def version_of(program: Path) -> str:
    """The line in which an LLVM tool states its version."""
    banner = _run(CompileError, [program, "--version"], b"", math.inf).output.decode(errors="replace")
    line = re.search(r"^.*\bversion\b.*$", banner, re.MULTILINE)
    return line[0].strip() if line else program.name


def _run(failure: Callable[[str], AnalysisError], command: list[str | Path], ir: bytes, deadline: float) -> Finished:
    done = run_program(command, ir, deadline)
    if done.status:
        raise failure(complaint(Path(command[0]).name, done.status, done.diagnostics))
    return done
