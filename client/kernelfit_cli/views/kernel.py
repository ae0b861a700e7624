"""One kernel on one target, in full."""

from collections.abc import Iterator

from kernelfit.metrics import display_name, failed
from kernelfit.names import bare_name, unqualified
from kernelfit.v1.report_pb2 import Report
from kernelfit.wording import place
from kernelfit_cli.document import Block, Fact, Heading
from kernelfit_cli.sources import Sources
from kernelfit_cli.views.advice import advice_view
from kernelfit_cli.views.arrays import arrays_view
from kernelfit_cli.views.attention import concerns, describe
from kernelfit_cli.views.lds import lds_view
from kernelfit_cli.views.occupancy import facts_of, occupancy_view, resources_view
from kernelfit_cli.views.pressure import frontier_view, pressure_view
from kernelfit_cli.views.words import input_name, provenance


def kernel_view(report: Report, sources: Sources) -> Iterator[Block]:
    name = unqualified(bare_name(report.demangled_name)) or display_name(report) or input_name(report)
    yield Heading(" on ".join(filter(None, [name, report.target])), 1)
    yield from facts_of(
        Fact("Error", report.error.message, "bad"),
        Fact("Name", report.demangled_name),
        Fact("Symbol", report.kernel * bool(report.demangled_name), "quiet"),
        Fact("Input", input_name(report) * bool(report.kernel)),
        Fact("Source", place(report, report.location)),
        Fact("Figures", "" if failed(report) else provenance(report)),
        *(
            Fact("Attention" * (not index), describe(report, concern), concern.tone)
            for index, concern in enumerate(concerns(report) if report.kernel and not failed(report) else [])
        ),
        Fact("Assumed", "\n".join(report.assumptions), "warn"),
        Fact("Warning", "\n".join(report.warnings), "warn"),
        Fact("Note", "\n".join(report.notes), "quiet"),
        Fact("ID", report.id * bool(report.demangled_name), "quiet"),
    )
    if failed(report):
        return
    if report.kernel:
        yield Heading("Resources")
    yield from resources_view(report)
    yield from occupancy_view(report)
    yield from advice_view(report)
    yield from pressure_view(report, sources)
    yield from frontier_view(report)
    yield from arrays_view(report)
    yield from lds_view(report)
