"""Reports whose figures come from our own allocator. One kernel's model and schedules serve all its targets."""

from collections.abc import Iterator

from kernelfit.v1 import common_pb2
from kernelfit.v1.report_pb2 import Report
from kernelfit_service.compilers.backend import triple_of
from kernelfit_service.errors import AnalysisError
from kernelfit_service.llvm_text.module import without_use_list_orders
from kernelfit_service.pipeline.declared import add_declarations, add_modes
from kernelfit_service.pipeline.sections import Explainer
from kernelfit_service.pipeline.work import Work, content_of, failed
from kernelfit_service.readers.figures import Figures
from kernelfit_service.reporting import build_report, launch_of
from kernelfit_service.targets import GcnTarget, find_target
from kernelfit_service.v1.job_pb2 import JobOutput

ESTIMATOR = "kernelfit's allocator"


def estimate_kernels(work: Work) -> Iterator[JobOutput]:
    ir = without_use_list_orders(content_of(work.job.input).decode())
    explainer = Explainer(work, ir)
    for owed in work.job.owed:
        try:
            yield explainer.explain(_estimate(work, explainer, ir, owed))
        except AnalysisError as error:
            yield from failed([owed], error)


def _estimate(work: Work, explainer: Explainer, ir: str, owed: Report) -> Report:
    target, triple, kernel = find_target(owed.target), triple_of(ir), explainer.kernel(owed.kernel)
    has_trap_handler = "amdhsa" in triple or not triple.startswith("amdgcn")
    figures = Figures(kernel=owed.kernel, target=target, compiler=ESTIMATOR, trap_handler=has_trap_handler)
    add_declarations(figures, kernel, ir, owed)
    add_modes(figures, kernel, work.options)
    if triple.startswith("amdg") and not isinstance(target, GcnTarget):
        figures.warnings.append("The IR was made for GCN, and holds its builtins. OpenCL C gives a better estimate.")
    controls = explainer.mali_controls(owed.kernel)
    estimate = explainer.allocator(owed.kernel).estimate(target, launch_of(figures, work.options), controls)
    figures.resources.MergeFrom(estimate.resources)
    figures.notes += estimate.notes
    figures.warnings += estimate.warnings
    report = build_report(figures, common_pb2.ORIGIN_ESTIMATED, work.options)
    report.member = owed.member
    return report
