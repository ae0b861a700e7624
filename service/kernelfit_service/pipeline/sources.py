"""OpenCL C: one run of clang for each target, or for all Mali targets together, and then the way of all IR."""

from collections.abc import Iterator, Sequence

from kernelfit.v1 import common_pb2
from kernelfit.v1.report_pb2 import Report
from kernelfit_service.compilers.opencl import OpenClModule, compile_opencl
from kernelfit_service.errors import InputError
from kernelfit_service.pipeline.planning import plan_module
from kernelfit_service.pipeline.work import Work, content_of
from kernelfit_service.readers.items import Module, Source
from kernelfit_service.targets import MaliTarget, Target
from kernelfit_service.v1.job_pb2 import STAGE_OPENCL, Blob, JobOutput


def plan_source(work: Work, source: Source) -> Iterator[JobOutput]:
    if not work.job.targets:
        raise InputError("OpenCL C names no target: give one with -t")
    headers = [Blob(name=blob.name, content=content_of(blob)) for blob in work.job.attachments]
    mali: list[Target] = [target for target in work.targets if isinstance(target, MaliTarget)]
    groups = [[target] for target in work.targets if target not in mali]
    for group in [*groups, mali] if mali else groups:
        output = work.follow_up(STAGE_OPENCL, source.text, [Report(target=target.id) for target in group])
        output.follow_up.attachments.extend(headers)
        yield output


def compile_source(work: Work) -> Iterator[JobOutput]:
    built = run_clang(work, work.job.input, work.targets[0])
    known = Report(language=common_pb2.LANGUAGE_OPENCL, warnings=built.warnings)
    builtins = f"with the builtins of {built.builtins}" if built.builtins else "with builtins priced as Mali's own"
    known.notes.append(f"OpenCL C compiled by {work.toolchain.clang_version()}, {builtins}.")
    for output in plan_module(work, Module(built.bitcode), work.targets, from_source=known):
        if work.advises and output.HasField("follow_up"):
            output.follow_up.source.CopyFrom(work.job.input)
            output.follow_up.attachments.extend(work.job.attachments)
        yield output


def run_clang(work: Work, source: Blob, target: Target, arguments: Sequence[str] = ()) -> OpenClModule:
    headers = {blob.name: content_of(blob) for blob in work.job.attachments}
    return compile_opencl(work.toolchain, content_of(source), headers, target, work.options, work.deadline, arguments)
