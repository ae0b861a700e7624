"""Builds one proposal from a few rewrites and settings."""

import functools
from collections.abc import Sequence

from kernelfit.v1.advice_pb2 import AdviceTopic
from kernelfit_service.advice.editor import Editor
from kernelfit_service.advice.lab import editable
from kernelfit_service.advice.proposal import Context, Proposal
from kernelfit_service.advice.waves.changes import Rewrite, Setting, word_rewrite
from kernelfit_service.advice.waves.crowding import Crowding
from kernelfit_service.ir.model import Instruction, Kernel
from kernelfit_service.readers.llvm_ir import read_kernels


class Recipe:
    """Rewrites that find nothing to do and settings that the kernel already has are left out."""

    def __init__(
        self, context: Context, group: str, settings: Sequence[Setting] = (), rewrites: Sequence[Rewrite] = ()
    ) -> None:
        assert context.subject.kernel is not None
        self._context = context
        self._kernel = context.subject.kernel
        self._group = group
        self._settings = [setting for setting in settings if self._kernel.attributes.get(setting.key) != setting.value]
        self.rewrites: dict[Rewrite, list[Instruction]] = {}
        if rewrites:
            crowding = Crowding(self._kernel)
            self.rewrites = {each: touched for each in rewrites if (touched := each.edit(crowding, context.editor()))}

    def __bool__(self) -> bool:
        return bool(self.rewrites or self._settings)

    def proposal(self, topic: AdviceTopic.ValueType, more_settings: Sequence[Setting]) -> Proposal:
        settings = [*self._settings, *more_settings]
        *first, last = [rewrite.summary for rewrite in self.rewrites] + [setting.summary for setting in settings]
        summary = f"{', '.join(first)} and {last}" if first else last
        subject = self._context.subject
        sentences = [
            word_rewrite(rewrite, subject, self._kernel, touched) for rewrite, touched in self.rewrites.items()
        ]
        places = (instruction.location for touched in self.rewrites.values() for instruction in touched)
        return Proposal(
            topic,
            self._group,
            summary[0].upper() + summary[1:],
            " ".join([*sentences, *(setting.source_change for setting in settings)]),
            apply=lambda: self._apply(settings),
            location=next((place for place in places if place and place.line), self._kernel.location),
            clang_arguments=() if self.rewrites else sum((setting.clang_arguments for setting in settings), ()),
        )

    def _apply(self, settings: Sequence[Setting]) -> str:
        editor = Editor(*self._rewritten)
        for setting in settings:
            editor.set_attribute(setting.key, setting.value)
        return editor.render()

    @functools.cached_property
    def _rewritten(self) -> tuple[str, Kernel]:
        ir, kernel, backend = self._context.ir, self._kernel, self._context.backend
        assert backend is not None
        for rewrite in self.rewrites:
            editor = Editor(ir, kernel)
            rewrite.edit(Crowding(kernel), editor)
            ir = editable(editor.render(), backend, self._context.deadline)
            (kernel,) = read_kernels(ir, [kernel.name])
        return ir, kernel
