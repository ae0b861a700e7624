"""What to try, in the words of the kernel's language. Nothing here is verified."""

from __future__ import annotations

from kernelfit.v1 import arrays_pb2 as pb
from kernelfit.v1 import common_pb2
from kernelfit_service.engines.arrays.limits import largest_workgroup
from kernelfit_service.engines.arrays.survey import Survey
from kernelfit_service.engines.subject import Subject
from kernelfit_service.engines.wording import waves_setting, workgroup_setting
from kernelfit_service.ir.operations import Op
from kernelfit_service.targets import GcnTarget, MaliTarget


def inline_setting(language: common_pb2.Language.ValueType) -> str:
    if language == common_pb2.LANGUAGE_HIP:
        return "__forceinline__"
    return "noinline=False" if language == common_pb2.LANGUAGE_TRITON else "__attribute__((always_inline))"


def unroll_setting(language: common_pb2.Language.ValueType) -> str:
    if language == common_pb2.LANGUAGE_TRITON:
        return "tl.static_range"
    return "[[unroll]]" if language == common_pb2.LANGUAGE_SHADER else "#pragma unroll"


def lds_declaration(language: common_pb2.Language.ValueType) -> str:
    if language == common_pb2.LANGUAGE_HIP:
        return "__shared__"
    return "shared" if language == common_pb2.LANGUAGE_SHADER else "local"


def hints_from_figures(subject: Subject, finding: pb.ScratchFinding) -> list[str]:
    language = subject.language
    hints = [
        "Look for private arrays that are indexed at run time. Drop the channels that are never read, or make the "
        f"indices constant with `{unroll_setting(language)}`."
    ]
    if not finding.room or not isinstance(subject.target, GcnTarget):
        return hints
    first, last = finding.room[0], finding.room[-1]
    if first.lds_bytes_per_lane and language != common_pb2.LANGUAGE_TRITON:
        hints.append(
            f"{first.lds_bytes_per_lane:,} bytes per lane fit in a `{lds_declaration(language)}` array, indexed "
            "[element][work-item], at no cost in waves."
        )
    if language == common_pb2.LANGUAGE_SHADER:
        hints.append(
            f"The spare LDS is what is left after {subject.usage.lds_bytes:,} bytes. Tessellation, geometry and pixel "
            "stages reserve more at draw time: give that with --dynamic-lds."
        )
    else:
        hints.append(_budget_hint(subject, max(1, int(last.waves_per_simd))))
    return hints


def hints_from_ir(survey: Survey) -> list[str]:
    subject = survey.subject
    in_scratch = [array for array in survey.arrays if array.verdict.home == pb.ARRAY_HOME_SCRATCH]
    free = [array for array in in_scratch if not array.region.volatile]
    if free and "optnone" in survey.kernel.attributes:
        return ["Compile with optimisation: at -O0 every variable lives in scratch."]
    hints: list[str] = []
    if any(escape.op is Op.CALL for array in free for escape in array.region.escapes):
        hints.append(f"Mark functions that take pointers to private arrays `{inline_setting(subject.language)}`.")
    if any(array.cost is not None and array.cost.exact_select_instructions for array in free):
        hints.append(
            f"Where a loop's counter is the index, `{unroll_setting(subject.language)}` makes it constant, and the "
            "array then splits into scalars."
        )
    if any(array.verdict.over_budget for array in free) and not isinstance(subject.target, MaliTarget):
        hints.append(_budget_hint(subject, 1))
    return hints


def _budget_hint(subject: Subject, waves: int) -> str:
    usage, language = subject.usage, subject.language
    largest = largest_workgroup(subject.kernel, usage)
    size = usage.workgroup_size if usage.workgroup_size < largest else min(largest, 256)
    shape = subject.shape if subject.shape is not None and usage.workgroup_size == size else (size, 1, 1)
    declaration = workgroup_setting(language, shape, usage.capacity(subject.target).wave_size)
    return (
        "LLVM gives arrays a quarter of the registers that the declared workgroup size and waves allow. If every "
        f"launch has at most {size} work-items, declare `{declaration}`; and ask for no more waves than "
        f"`{waves_setting(language, waves, size)}`."
    )
