"""Sends a job, and then each thing that its file holds, to the step that handles it."""

import functools
from collections.abc import Iterator

from kernelfit.v1.options_pb2 import DETAIL_UNSPECIFIED
from kernelfit.v1.report_pb2 import Report
from kernelfit_service.compilers import objdump
from kernelfit_service.compilers.toolchain import Toolchain
from kernelfit_service.errors import AnalysisError
from kernelfit_service.pipeline import compiled, estimated, planning, recorded, sources
from kernelfit_service.pipeline.work import Work, failed, located
from kernelfit_service.readers import formats
from kernelfit_service.readers.items import Failure, Module, Recorded, Request, Source
from kernelfit_service.readers.span import Span
from kernelfit_service.v1 import job_pb2

_LARGEST_DISASSEMBLED_UNASKED = 32 << 20


def run(job: job_pb2.Job, toolchain: Toolchain, deadline: float) -> Iterator[job_pb2.JobOutput]:
    """Every failure that the input can cause comes out as a report. `deadline` is in `time.monotonic` seconds."""
    step = {
        job_pb2.STAGE_UNSPECIFIED: _read_file,
        job_pb2.STAGE_OPENCL: sources.compile_source,
        job_pb2.STAGE_COMPILE: compiled.compile_kernels,
        job_pb2.STAGE_ESTIMATE: estimated.estimate_kernels,
        job_pb2.STAGE_MACHINE_CODE: recorded.explain_recorded,
    }[job.stage]
    try:
        yield from step(Work(job, toolchain, deadline))
    except AnalysisError as error:
        yield from failed(job.owed or [Report()], error)


def _read_file(work: Work) -> Iterator[job_pb2.JobOutput]:
    disassemble = functools.partial(objdump.disassemble, deadline=work.deadline) if _disassembles(work) else None
    attachments = {blob.name: located(blob) for blob in work.job.attachments}
    request = Request(work.options, work.targets, disassemble)
    records = recorded.Records(work)
    for item in formats.read(work.job.input.name, located(work.job.input), attachments, request):
        match item:
            case Recorded():
                yield from records.report(item)
            case Failure():
                yield from records.fail(item)
            case Source():
                yield from records.counted(sources.plan_source(work, item))
            case Module(embedded=False):
                yield from records.counted(planning.plan_module(work, item, work.targets))
            case Module():
                yield from records.compile_embedded(item)
    records.check_any()


def _disassembles(work: Work) -> bool:
    """Disassembly costs ten times the figures, so a sweep over a whole build gets it only by asking."""
    if work.options.detail != DETAIL_UNSPECIFIED:
        return work.explains
    return not work.job.discovered and Span.of(located(work.job.input)).size <= _LARGEST_DISASSEMBLED_UNASKED
