"""A job being run, and the outputs that it can yield."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from kernelfit.v1 import common_pb2, options_pb2
from kernelfit.v1.report_pb2 import Report
from kernelfit_service import errors
from kernelfit_service.compilers.backend import Backend
from kernelfit_service.compilers.toolchain import Toolchain
from kernelfit_service.targets import Target, find_target
from kernelfit_service.v1.job_pb2 import Blob, Job, JobOutput, Stage

# The most specific class of each error decides.
_CODES: dict[type, common_pb2.ErrorCode.ValueType] = {
    errors.InputError: common_pb2.ERROR_CODE_INVALID_INPUT,
    errors.NoKernelsError: common_pb2.ERROR_CODE_NO_KERNELS,
    errors.CompileError: common_pb2.ERROR_CODE_COMPILE_FAILED,
    errors.LimitError: common_pb2.ERROR_CODE_LIMIT_EXCEEDED,
    errors.ToolMissingError: common_pb2.ERROR_CODE_TOOL_MISSING,
    errors.OutOfTimeError: common_pb2.ERROR_CODE_TIMED_OUT,
    errors.AnalysisError: common_pb2.ERROR_CODE_INTERNAL,
}


@dataclass(frozen=True)
class Work:
    job: Job
    toolchain: Toolchain
    # In `time.monotonic` seconds.
    deadline: float

    @property
    def options(self) -> options_pb2.AnalyzeOptions:
        return self.job.options

    @property
    def targets(self) -> list[Target]:
        return [find_target(name) for name in self.job.targets]

    @property
    def backend(self) -> Backend:
        return self.toolchain.backend(self.options.compiler)

    @property
    def explains(self) -> bool:
        return self.options.detail != options_pb2.DETAIL_RESOURCES

    @property
    def advises(self) -> bool:
        return self.options.detail == options_pb2.DETAIL_ADVISE

    def follow_up(self, stage: Stage.ValueType, content: bytes, owed: list[Report]) -> JobOutput:
        targets = dict.fromkeys(report.target for report in owed)
        job = Job(stage=stage, input=Blob(content=content), targets=targets, options=self.options, owed=owed)
        return JobOutput(follow_up=job)


def located(blob: Blob) -> Path | bytes:
    return Path(blob.path) if blob.HasField("path") else blob.content


def content_of(blob: Blob) -> bytes:
    return Path(blob.path).read_bytes() if blob.HasField("path") else blob.content


def is_transient(error: errors.AnalysisError) -> bool:
    return isinstance(error, errors.ToolMissingError | errors.OutOfTimeError)


def failed(owed: Iterable[Report], error: errors.AnalysisError) -> Iterator[JobOutput]:
    """Each report as an error, keeping only what says which kernel it is."""
    code = next(_CODES[kind] for kind in type(error).__mro__ if kind in _CODES)
    for known in owed:
        report = Report(
            member=known.member,
            kernel=known.kernel,
            occurrence=known.occurrence,
            demangled_name=known.demangled_name,
            target=known.target,
            location=known.location if known.HasField("location") else None,
            error=common_pb2.Error(code=code, message=str(error)),
        )
        yield JobOutput(report=report, transient=is_transient(error))
