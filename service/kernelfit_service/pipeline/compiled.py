"""Reports with compiled figures."""

import functools
from collections.abc import Iterator

from kernelfit_service.errors import CompileError
from kernelfit_service.llvm_text.module import Module
from kernelfit_service.llvm_text.split import Splitter
from kernelfit_service.pipeline.compilation import Compilation
from kernelfit_service.pipeline.estimated import estimate_kernels
from kernelfit_service.pipeline.sections import Explainer
from kernelfit_service.pipeline.work import Work, content_of, failed
from kernelfit_service.targets import EvergreenTarget
from kernelfit_service.v1.job_pb2 import JobOutput, RewrittenModule


def compile_kernels(work: Work) -> Iterator[JobOutput]:
    ir, target = content_of(work.job.input).decode(), work.targets[0]
    try:
        compilation = Compilation(work, ir, target)
    except CompileError as error:
        yield from _after_failure(work, ir, error)
        return
    explainer = Explainer(work, compilation.ir)
    adviser = None
    if work.advises:
        # Imported here, so that only a run that wants advice waits for it.
        from kernelfit_service.pipeline.advising import Adviser

        adviser = Adviser(work, compilation.ir)
    for owed in work.job.owed:
        try:
            report = compilation.report(owed)
        except CompileError as error:
            yield from failed([owed], error)
        else:
            advise = functools.partial(adviser.advise, owed) if adviser else None
            yield explainer.explain(report, compilation.assembly, advise)
    if adviser and work.options.rewrite:
        merged = (adviser.rewritten_module() or ir).encode()
        yield JobOutput(rewritten=RewrittenModule(target=target.id, member=work.job.owed[0].member, ir=merged))


def _after_failure(work: Work, ir: str, error: CompileError) -> Iterator[JobOutput]:
    """One kernel that the back end rejects must not cost the others their figures."""
    kernels = dict.fromkeys(owed.kernel for owed in work.job.owed)
    if len(kernels) > 1:
        splitter = Splitter(Module(ir))
        for kernel in kernels:
            owed = [report for report in work.job.owed if report.kernel == kernel]
            for report in owed:
                report.notes.append("Compiled alone, since its module as a whole does not compile.")
            output = work.follow_up(work.job.stage, splitter.part_for(kernel).ir.encode(), owed)
            output.follow_up.options.rewrite = False
            yield output
    elif isinstance(work.targets[0], EvergreenTarget):
        for report in work.job.owed:
            report.warnings.append(f"These figures are estimates, because LLVM's r600 back end failed: {error}")
        yield from estimate_kernels(work)
    else:
        yield from failed(work.job.owed, error)
