"""Adds the engines' sections to a report that has its figures. An engine that fails costs only its own section.

The engines are imported when first used, since a run that wants only figures should not wait for them.
"""

import contextlib
import functools
import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from kernelfit.v1 import options_pb2
from kernelfit.v1.advice_pb2 import Advice
from kernelfit.v1.report_pb2 import Report
from kernelfit_service.compilers.opencl_options import register_allocation
from kernelfit_service.engines.locations import source_location
from kernelfit_service.engines.subject import Subject
from kernelfit_service.errors import AnalysisError, CompilerKilledError, describe_fault
from kernelfit_service.ir.model import Kernel
from kernelfit_service.pipeline.work import Work, is_transient
from kernelfit_service.readers.llvm_ir import read_kernels
from kernelfit_service.reporting import subject_of
from kernelfit_service.targets import Target, find_target
from kernelfit_service.v1.job_pb2 import JobOutput

if TYPE_CHECKING:
    from kernelfit_service.engines.allocator import Allocator

Advise = Callable[[Subject], Advice]

_THREAD_LIMIT_HINT = re.compile(r' section "arm_thread_limit_hint=(\d{1,6})[uU]?"')


class Explainer:
    """Keeps the models of one module, which its kernels and targets share."""

    def __init__(self, work: Work, ir: str = "") -> None:
        self._work = work
        self._ir = ir
        self._allocators: dict[str, Allocator] = {}
        self._machine_code: dict[str, Kernel] | None = None

    def kernel(self, name: str) -> Kernel:
        return self._kernels[name]

    def allocator(self, name: str) -> "Allocator":
        from kernelfit_service.engines.allocator import Allocator

        if name not in self._allocators:
            self._allocators[name] = Allocator(self.kernel(name))
        return self._allocators[name]

    def mali_controls(self, name: str) -> options_pb2.MaliControls:
        """The request's own settings win over the build options and the source."""
        options = self._work.options
        heading = self._ir.split("\n", self.kernel(name).text_line + 1)[-2] if "arm_thread_limit" in self._ir else ""
        hint = _THREAD_LIMIT_HINT.search(heading)
        controls = options_pb2.MaliControls(
            register_allocation=register_allocation(options.opencl_options, name),
            thread_limit_hint=int(hint[1]) if hint else None,
        )
        controls.MergeFrom(options.mali)
        return controls

    def explain(self, report: Report, assembly: str = "", advise: Advise | None = None) -> JobOutput:
        """Without `advise`, nothing can be recompiled, and any advice is unverified."""
        output = JobOutput(report=report)
        if self._work.explains and report.HasField("occupancy"):
            self._add_sections(output, assembly, advise or self._unverified_advice)
        return output

    @functools.cached_property
    def _kernels(self) -> dict[str, Kernel]:
        return {kernel.name: kernel for kernel in read_kernels(self._ir, {owed.kernel for owed in self._work.job.owed})}

    def _machine(self, name: str, assembly: str, target: Target) -> Kernel | None:
        from kernelfit_service.readers.machine_code import read_machine_code

        if self._machine_code is None:
            self._machine_code = read_machine_code(assembly, target)
        return self._machine_code.get(name)

    def _add_sections(self, output: JobOutput, assembly: str, advise: Advise) -> None:
        report, target = output.report, find_target(output.report.target)
        kernel = machine = None
        with _section(output, "The IR"):
            kernel = self.kernel(report.kernel) if self._ir else None
        with _section(output, "The machine code"):
            machine = self._machine(report.kernel, assembly, target) if assembly else None
        if machine and not report.HasField("location"):
            first = next((instruction.location for instruction in machine.instructions if instruction.location), None)
            report.MergeFrom(Report(location=source_location(first)))
        subject = subject_of(report, target, kernel, machine)
        with _section(output, "Register pressure"):
            self._add_pressure(report, subject)
        with _section(output, "The spill frontier"):
            if kernel and (frontier := self.allocator(kernel.name).frontier(subject, self.mali_controls(kernel.name))):
                report.frontier.CopyFrom(frontier)
        with _section(output, "Private memory"):
            from kernelfit_service.engines.arrays import analyze_arrays

            demand = functools.partial(self.allocator(kernel.name).demand, subject) if kernel else None
            if arrays := analyze_arrays(subject, demand):
                report.arrays.CopyFrom(arrays)
        with _section(output, "LDS"):
            from kernelfit_service.engines.lds import analyze_lds

            if lds := analyze_lds(subject):
                report.lds.CopyFrom(lds)
        if self._work.advises:
            with _section(output, "Advice"):
                report.advice.CopyFrom(advise(subject))
                output.transient |= report.advice.cut_short

    def _unverified_advice(self, subject: Subject) -> Advice:
        from kernelfit_service.advice.search import advise

        return advise(subject, self._work.options.goal, self._work.deadline, None).advice

    def _add_pressure(self, report: Report, subject: Subject) -> None:
        from kernelfit_service.engines.pressure import explain_machine_code

        if subject.machine:
            report.pressure.CopyFrom(explain_machine_code(subject))
        elif subject.kernel:
            name = subject.kernel.name
            report.pressure.CopyFrom(self.allocator(name).pressure(subject, self.mali_controls(name)))


@contextlib.contextmanager
def _section(output: JobOutput, topic: str) -> Iterator[None]:
    try:
        yield
    except AnalysisError as error:
        output.report.notes.append(f"{topic} is not explained: {error}.")
        output.transient |= is_transient(error)
    except (CompilerKilledError, MemoryError):
        raise
    except Exception as error:
        output.report.warnings.append(f"{topic} is not explained: {describe_fault(error)}.")
        output.transient = True
