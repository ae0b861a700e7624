"""Cuts a module's work into follow-up jobs: one for each kernel and each set of targets that can share it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from kernelfit.v1 import common_pb2
from kernelfit.v1.report_pb2 import Report
from kernelfit_service.engines.wording import listed
from kernelfit_service.errors import AnalysisError, CompileError, InputError, NoKernelsError
from kernelfit_service.llvm_text import module as llvm_text
from kernelfit_service.llvm_text.retarget import code_class, pinned_target, retarget
from kernelfit_service.llvm_text.split import Part, Splitter
from kernelfit_service.llvm_text.syntax import plain_name
from kernelfit_service.names import demangled
from kernelfit_service.pipeline.ingest import canonical_ir
from kernelfit_service.pipeline.work import Work, failed
from kernelfit_service.readers.items import Module
from kernelfit_service.readers.llvm_ir.functions import stage_of
from kernelfit_service.targets import EvergreenTarget, GcnTarget, MaliTarget, Target, find_target
from kernelfit_service.v1.job_pb2 import STAGE_COMPILE, STAGE_ESTIMATE, JobOutput, Stage

_OPTNONE = re.compile(r"\n(attributes #\d+ = [^\n]*?) noinline([^\n]*?) optnone")
_POINTER_ON_THE_STACK = " = alloca ptr"


def plan_module(
    work: Work, item: Module, targets: Sequence[Target], from_source: Report | None = None
) -> Iterator[JobOutput]:
    """`from_source` is what is known of every report where the service's own clang made the module."""
    ir, assumptions = canonical_ir(item.ir, work.backend, work.deadline)
    module = llvm_text.Module(ir)
    kernels = [key for key, text in module.entities.items() if key[0] == "@" and stage_of(text) != "function"]
    if not kernels:
        raise NoKernelsError("no GPU kernel found: it defines no kernel or shader")
    known = _known_of_all(work, item, ir, from_source)
    known.assumptions.extend(assumptions)
    for stage, group in _groups(work, module.triple, targets or [_named_target(item, ir)]):
        try:
            yield from _Plan(work, ir, module, known, group, strict=from_source is not None).jobs(stage, kernels)
        except AnalysisError as error:
            yield from failed([_owed(known, kernel, target) for kernel in kernels for target in group], error)


def _named_target(item: Module, ir: str) -> Target:
    target = find_target(item.target) if item.target else pinned_target(ir)
    if target is None:
        raise InputError("the IR names no target: give one with -t")
    return target


def _known_of_all(work: Work, item: Module, ir: str, from_source: Report | None) -> Report:
    known = Report(member=item.member, language=_language(ir))
    if from_source is not None:
        known.MergeFrom(from_source)
    elif not work.options.optimize and (_OPTNONE.search(ir) or _POINTER_ON_THE_STACK in ir):
        known.warnings.append("The IR looks unoptimised, and is compiled as it is. --optimize runs LLVM's -O3 first.")
    if item.workgroup_size:
        known.launch.workgroup_size = item.workgroup_size
    if item.dynamic_lds_bytes is not None:
        known.launch.dynamic_lds_bytes = item.dynamic_lds_bytes
    return known


def _language(ir: str) -> common_pb2.Language.ValueType:
    if 'producer: "triton"' in ir or "\n@global_smem = " in ir:
        return common_pb2.LANGUAGE_TRITON
    if " !kernel_arg_type " in ir:
        return common_pb2.LANGUAGE_OPENCL
    if "\n@__hip_cuid" in ir or re.search(r"amdgpu_kernel void @_Z", ir):
        return common_pb2.LANGUAGE_HIP
    return common_pb2.LANGUAGE_UNSPECIFIED


def _groups(work: Work, triple: str, targets: Sequence[Target]) -> Iterator[tuple[Stage.ValueType, list[Target]]]:
    """All estimates share one job. A compile is shared where the code cannot differ and is not rewritten."""
    estimated, compiled = [], defaultdict(list)
    for target in targets:
        has_no_back_end = isinstance(target, EvergreenTarget) and not triple.startswith("r600")
        if work.options.estimate or isinstance(target, MaliTarget) or has_no_back_end:
            estimated.append(target)
        else:
            compiled[target.id if work.options.compiler or work.advises else code_class(target)].append(target)
    for group in compiled.values():
        yield STAGE_COMPILE, group
    if estimated:
        yield STAGE_ESTIMATE, estimated


def _owed(known: Report, kernel: str, target: Target) -> Report:
    name = plain_name(kernel)
    report = Report(kernel=name, demangled_name=demangled(name), target=target.id)
    report.MergeFrom(known)
    return report


class _Plan:
    """One module for one group of targets."""

    def __init__(
        self, work: Work, ir: str, module: llvm_text.Module, known: Report, group: list[Target], *, strict: bool
    ) -> None:
        self._work, self._ir, self._module, self._known, self._group = work, ir, module, known, group
        # A builtin that the service's own library lacks would be there in the user's build.
        self._refuses_unresolved = strict
        self._made_for = ""

    def jobs(self, stage: Stage.ValueType, kernels: list[str]) -> Iterator[JobOutput]:
        ir = self._prepared(stage)
        splitter = Splitter(self._module if ir == self._ir else llvm_text.Module(ir))
        owed = {}
        for kernel in kernels:
            missing = self._missing(kernel, splitter)
            if missing and self._refuses_unresolved:
                yield from failed(self._owed(kernel, missing), _unresolved(missing))
            else:
                owed[kernel] = self._owed(kernel, missing)
        if stage == STAGE_ESTIMATE:
            parts = [splitter.part([kernel]) for kernel in owed]
        elif self._work.options.rewrite and owed:
            parts = [Part(tuple(owed), ir)]
        else:
            parts = splitter.split(list(owed))
        # The largest first, so that the workers finish together.
        for part in sorted(parts, key=lambda part: -len(part.ir)):
            reports = [report for kernel in part.kernels for report in owed[kernel]]
            yield self._work.follow_up(stage, part.ir.encode(), reports)

    def _prepared(self, stage: Stage.ValueType) -> str:
        work, target, ir = self._work, self._group[0], self._ir
        if stage == STAGE_COMPILE:
            self._check_compilable(target)
            retargeted = retarget(ir, target, work.options.wave_size, work.options.cu_mode)
            ir, self._made_for = retargeted.ir, retargeted.made_for
        if work.options.optimize and not self._module.triple.startswith("spir"):
            # Estimates share one optimised module, made with the cost model of the IR's own chip or a plain one.
            tuned_for = target if stage == STAGE_COMPILE else pinned_target(ir) or find_target("gfx900")
            ir = work.backend.optimise(_OPTNONE.sub(r"\n\1\2", ir), tuned_for, work.deadline)
        return ir

    def _check_compilable(self, target: Target) -> None:
        triple = self._module.triple
        if isinstance(target, GcnTarget) and not triple.startswith(("amdgcn", "amdgpu")):
            raise CompileError(f"IR for {triple} does not compile for {target.id}: send the source, or use --estimate")
        if not target.compilable and not self._work.options.compiler:
            raise CompileError(f"the built-in LLVM no longer knows {target.id}: use --estimate, or an older --compiler")

    def _owed(self, kernel: str, missing: list[str]) -> list[Report]:
        reports = [_owed(self._known, kernel, target) for target in self._group]
        for report in reports:
            if self._made_for:
                report.notes.append(
                    f"The IR was made for {self._made_for}. Its pinned features were replaced, but what the front end "
                    "and device libraries chose for that chip, such as a wave size, stays in the code."
                )
            if self._work.options.optimize:
                report.notes.append("LLVM's -O3 optimiser ran first.")
            if missing:
                report.warnings.append(f"It calls {_called(missing)}, which the input lacks: the counts are a floor.")
        return reports

    def _missing(self, kernel: str, splitter: Splitter) -> list[str]:
        """In SPIR the builtins stay undefined. They are overloaded, and so mangled, or have reserved names."""
        is_spir = self._module.triple.startswith("spir")
        return [
            name for name in splitter.undefined_callees(kernel) if not (is_spir and name.startswith(("_", "printf")))
        ]


def _unresolved(missing: list[str]) -> CompileError:
    return CompileError(
        f"it calls {_called(missing)}, which neither the source nor the service's builtins define. "
        "Image builtins need ROCm's device libraries (serve --device-libs)"
    )


def _called(symbols: list[str]) -> str:
    return listed(demangled(symbol).partition("(")[0] or symbol for symbol in symbols)
