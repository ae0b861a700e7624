"""Gives the advice search the means to recompile a kernel exactly as its report was compiled."""

import dataclasses
import functools
import time
from collections.abc import Sequence

from kernelfit.v1.advice_pb2 import Advice
from kernelfit.v1.report_pb2 import Report
from kernelfit_service.advice.lab import Lab
from kernelfit_service.advice.merge import merge_kernels
from kernelfit_service.advice.search import advise
from kernelfit_service.engines.subject import Subject
from kernelfit_service.llvm_text.module import Module, without_use_list_orders
from kernelfit_service.llvm_text.split import Splitter
from kernelfit_service.pipeline.compilation import Compilation
from kernelfit_service.pipeline.sources import run_clang
from kernelfit_service.pipeline.work import Work
from kernelfit_service.readers.llvm_ir import read_kernels
from kernelfit_service.readers.machine_code import read_machine_code
from kernelfit_service.reporting import subject_of

# The share of a job's time that is kept for sending what was found.
_MARGIN = 0.1


class Adviser:
    """Advises the kernels of one compiled module, for one target."""

    def __init__(self, work: Work, ir: str) -> None:
        now = time.monotonic()
        self._work = dataclasses.replace(work, deadline=now + (work.deadline - now) * (1 - _MARGIN))
        self._ir = ir
        self._target = work.targets[0]
        self._splitter = Splitter(Module(ir))
        self._kernels_left = len(work.job.owed)
        self._rewritten: dict[str, str] = {}

    def advise(self, owed: Report, subject: Subject) -> Advice:
        work, now = self._work, time.monotonic()
        deadline = now + (work.deadline - now) / self._kernels_left
        self._kernels_left -= 1
        ir = self._ir
        if len(work.job.owed) > 1:
            ir = self._splitter.part_for(owed.kernel).ir
            subject = dataclasses.replace(subject, kernel=read_kernels(ir, [owed.kernel])[0])
        lab = Lab(
            ir=ir,
            backend=work.backend,
            subject_of=functools.partial(self._subject_of, owed),
            compile_source=functools.partial(self._compile_source, owed) if work.job.HasField("source") else None,
        )
        outcome = advise(subject, work.options.goal, deadline, lab)
        if outcome.rewritten is not None:
            self._rewritten[owed.kernel] = outcome.rewritten
        return outcome.advice

    def rewritten_module(self) -> str | None:
        return merge_kernels(self._ir, self._rewritten) if self._rewritten else None

    def _subject_of(self, owed: Report, ir: str) -> Subject:
        compilation = Compilation(self._work, ir, self._target)
        (kernel,) = read_kernels(compilation.ir, [owed.kernel])
        machine = read_machine_code(compilation.assembly, self._target).get(owed.kernel)
        return subject_of(compilation.report(owed), self._target, kernel, machine)

    def _compile_source(self, owed: Report, arguments: Sequence[str]) -> str:
        work = self._work
        bitcode = run_clang(work, work.job.source, self._target, arguments).bitcode
        ir = without_use_list_orders(work.backend.canonical(bitcode, work.deadline))
        return Splitter(Module(ir)).part_for(owed.kernel).ir
