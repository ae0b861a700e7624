"""Runs the pipeline in this process, following up its jobs as the server would."""

import functools
import math

from kernelfit.v1 import options_pb2
from kernelfit_service import pipeline
from kernelfit_service.compilers.toolchain import Toolchain
from kernelfit_service.targets import find_target
from kernelfit_service.v1.job_pb2 import Blob, Job

default_toolchain = functools.cache(Toolchain)


def make_job(content, *targets, name="", attachments=None, **options):
    return Job(
        input=Blob(name=name, content=content.encode() if isinstance(content, str) else content),
        attachments=[Blob(name=key, content=value.encode()) for key, value in (attachments or {}).items()],
        targets=[find_target(target).id for target in targets],
        options=options_pb2.AnalyzeOptions(**options),
    )


def outputs_of(job, toolchain=None, deadline=math.inf):
    for output in pipeline.run(job, toolchain or default_toolchain(), deadline):
        if output.HasField("follow_up"):
            yield from outputs_of(output.follow_up, toolchain, deadline)
        else:
            yield output


def analyze(content, *targets, toolchain=None, **options):
    """The reports for one input. An engine's fault, which the service would only mention, fails the test."""
    outputs = outputs_of(make_job(content, *targets, **options), toolchain)
    reports = [output.report for output in outputs if output.HasField("report")]
    assert not [warning for report in reports for warning in report.warnings if "fault in kernelfit" in warning]
    return reports


def figures(content, *targets, **options):
    return analyze(content, *targets, detail=options_pb2.DETAIL_RESOURCES, **options)
