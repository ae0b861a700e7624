"""Reports from figures that a build recorded. Here the requested targets are a filter, unless asked "what if"."""

import dataclasses
import time
from collections import Counter
from collections.abc import Iterable, Iterator

from kernelfit.v1 import common_pb2
from kernelfit.v1.report_pb2 import Report
from kernelfit_service.errors import AnalysisError, InputError, NoKernelsError, OutOfTimeError
from kernelfit_service.pipeline import planning
from kernelfit_service.pipeline.sections import Explainer
from kernelfit_service.pipeline.work import Work, content_of, failed, is_transient
from kernelfit_service.readers.figures import Figures
from kernelfit_service.readers.items import Failure, Module, Recorded
from kernelfit_service.reporting import build_report
from kernelfit_service.targets import Target, UnknownTargetError, find_target
from kernelfit_service.v1.job_pb2 import STAGE_MACHINE_CODE, JobOutput


class Records:
    """The records of one file."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self._requested = work.targets
        self._occurrences: Counter[tuple[str, str, str]] = Counter()
        self._filtered_out: set[str] = set()
        self._answered = False
        # The figures of a large library matter more than its disassembly, so half of the time is kept for them.
        self._disassemble_until = (time.monotonic() + work.deadline) / 2

    def report(self, item: Recorded) -> Iterator[JobOutput]:
        built_for = item.figures.target
        for target in self._answering(built_for):
            self._answered = True
            known = self._identify(item.member, item.figures.kernel, target.id)
            is_what_if = not target.covers(built_for)
            try:
                figures = (
                    _moved(item.figures, target) if is_what_if else dataclasses.replace(item.figures, target=target)
                )
                report = build_report(figures, common_pb2.ORIGIN_RECORDED, self._work.options)
            except AnalysisError as error:
                yield from failed([known], error)
                continue
            report.MergeFrom(known)
            if is_what_if:
                report.what_if_from = built_for.id
            yield self._explained(report, None if is_what_if else item)

    def fail(self, item: Failure) -> Iterator[JobOutput]:
        if not self._requested or self._is_wanted(item.target):
            yield from self.counted(failed([self._identify(item.member, item.kernel, item.target)], item.error))

    def compile_embedded(self, item: Module) -> Iterator[JobOutput]:
        """Bitcode in a fat binary was made for one target, like the code objects beside it."""
        try:
            targets = self._answering(find_target(item.target)) if item.target else self._requested
            if targets or not item.target:
                yield from self.counted(planning.plan_module(self._work, item, targets))
        except NoKernelsError:
            return
        except AnalysisError as error:
            yield from self.fail(Failure(error, item.member, target=item.target))

    def counted(self, outputs: Iterable[JobOutput]) -> Iterator[JobOutput]:
        for output in outputs:
            self._answered = True
            yield output

    def check_any(self) -> None:
        if self._answered:
            return
        if not self._filtered_out:
            raise NoKernelsError("no GPU kernel found: its device code defines only functions")
        wanted, held = ", ".join(self._work.job.targets), ", ".join(sorted(self._filtered_out))
        raise NoKernelsError(f"no kernel for {wanted}: it was built for {held}. --what-if tries its figures elsewhere")

    def _answering(self, built_for: Target) -> list[Target]:
        """The targets that a record answers for. A chip such as polaris10 says more than its ISA does."""
        if not self._requested:
            return [built_for]
        answering = [
            target if not target.covers(built_for) or target.id.partition(":")[0] != target.processor else built_for
            for target in self._requested
            if target.covers(built_for) or self._work.options.what_if
        ]
        if not answering:
            self._filtered_out.add(built_for.id)
        return list(dict.fromkeys(answering))

    def _is_wanted(self, target_id: str) -> bool:
        if not target_id:
            return True
        try:
            return bool(self._answering(find_target(target_id)))
        except UnknownTargetError:
            self._filtered_out.add(target_id)
            return False

    def _identify(self, member: str, kernel: str, target: str) -> Report:
        occurrence = self._occurrences[member, kernel, target]
        self._occurrences[member, kernel, target] += 1
        return Report(member=member, kernel=kernel, target=target, occurrence=occurrence)

    def _explained(self, report: Report, item: Recorded | None) -> JobOutput:
        transient = False
        if self._work.explains and item and item.assembly:
            try:
                if time.monotonic() > self._disassemble_until:
                    raise OutOfTimeError("the job's time limit leaves no room to read it; analyse fewer targets")
                return self._work.follow_up(STAGE_MACHINE_CODE, item.assembly().encode(), [report])
            except AnalysisError as error:
                report.notes.append(f"The machine code is not explained: {error}.")
                transient = is_transient(error)
        output = Explainer(self._work).explain(report)
        output.transient |= transient
        return output


def explain_recorded(work: Work) -> Iterator[JobOutput]:
    (report,) = work.job.owed
    yield Explainer(work).explain(report, assembly=content_of(work.job.input).decode())


def _moved(figures: Figures, target: Target) -> Figures:
    """The same counts on another chip, without what only the first one's compiler decided."""
    built_for, resources = figures.target, common_pb2.Resources()
    if type(target) is not type(built_for) or getattr(target, "register_bits", 0) != getattr(
        built_for, "register_bits", 0
    ):
        raise InputError(f"{built_for.id} and {target.id} have different kinds of register, so no count carries over")
    resources.CopyFrom(figures.resources)
    if resources.HasField("scalar_registers"):
        resources.ClearField("allocated_scalar_registers")
    if resources.HasField("vector_registers"):
        resources.ClearField("allocated_vector_registers")
        resources.ClearField("combined_vector_registers")
    resources.ClearField("scratch_bytes_per_wave")
    if resources.wave_size not in target.wave_sizes:
        resources.wave_size = target.wave_sizes[0]
    note = f"What-if: these figures were recorded for {built_for.id}. A compile for {target.id} would give others."
    return dataclasses.replace(
        figures,
        target=target,
        resources=resources,
        compiler_waves_per_simd=None,
        assumptions=[note, *figures.assumptions],
    )
