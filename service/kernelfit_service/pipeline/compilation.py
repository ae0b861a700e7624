"""One run of a real back end, read once for each kernel and target that shares it."""

import dataclasses

from kernelfit.v1 import common_pb2
from kernelfit.v1.report_pb2 import Report
from kernelfit_service.errors import CompileError
from kernelfit_service.llvm_text.module import without_use_list_orders
from kernelfit_service.llvm_text.retarget import requested_features, spell
from kernelfit_service.pipeline.declared import add_declarations, add_modes
from kernelfit_service.pipeline.work import Work
from kernelfit_service.readers.assembly import read_figures
from kernelfit_service.readers.llvm_ir import read_headings
from kernelfit_service.reporting import build_report
from kernelfit_service.targets import Target, find_target


class Compilation:
    """One module, compiled."""

    def __init__(self, work: Work, ir: str, target: Target) -> None:
        self._work = work
        features = spell(requested_features(target, work.options.wave_size, work.options.cu_mode))
        self._compiled = work.backend.compile(ir, target, work.deadline, features)
        self.assembly = self._compiled.assembly
        self.ir = without_use_list_orders(ir)
        self._figures = {figures.kernel: figures for figures in read_figures(self.assembly, target)}
        self._headings = {kernel.name: kernel for kernel in read_headings(self.ir)}

    def report(self, owed: Report) -> Report:
        if owed.kernel not in self._figures:
            raise CompileError("; ".join(self._compiled.warnings) or "the back end emitted no code for it")
        kernel = self._headings[owed.kernel]
        figures = dataclasses.replace(
            self._figures[owed.kernel],
            target=find_target(owed.target),
            compiler=self._work.backend.version(),
            assumptions=[],
            warnings=self._warnings_of(owed.kernel),
            notes=[],
        )
        add_declarations(figures, kernel, self.ir, owed)
        add_modes(figures, kernel, self._work.options)
        report = build_report(figures, common_pb2.ORIGIN_COMPILED, self._work.options)
        report.member = owed.member
        return report

    def _warnings_of(self, kernel: str) -> list[str]:
        """LLVM names the function in a warning that is about one."""
        warnings = self._compiled.warnings
        return [text for text in warnings if all(name == kernel for name in self._named_in(text))]

    def _named_in(self, warning: str) -> list[str]:
        return [name for name in warning.split("'")[1::2] if name in self._headings]
