"""The changes that lower a kernel's registers, each with its edit and its wording. A proposal combines a few."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from kernelfit.v1 import common_pb2
from kernelfit_service.advice.editor import Editor
from kernelfit_service.advice.waves import rewrites
from kernelfit_service.advice.waves.crowding import Crowding
from kernelfit_service.advice.waves.rematerialise import rematerialise
from kernelfit_service.advice.waves.vectors import split_vectors
from kernelfit_service.engines import wording
from kernelfit_service.engines.allocator import Allocator
from kernelfit_service.engines.occupancy import waves_per_simd, workgroups_per_unit
from kernelfit_service.engines.subject import Subject
from kernelfit_service.engines.wording import listed
from kernelfit_service.ir.model import Instruction, Kernel
from kernelfit_service.ir.operations import Op

_WAVES_ATTRIBUTE: Final = "amdgpu-waves-per-eu"
_PLACES_NAMED: Final = 8


@dataclass(frozen=True)
class Setting:
    """A request to the back end: a function attribute in the IR."""

    key: str
    value: str
    summary: str
    source_change: str
    clang_arguments: tuple[str, ...] = ()


@dataclass(frozen=True)
class Rewrite:
    """A change to the code. `{places}` in its wording stands for the instructions that `edit` returns."""

    edit: Callable[[Crowding, Editor], list[Instruction]]
    summary: str
    source_change: str


_HIDE: Final = '`__asm__ volatile("" : "+v"(x))`'
_RECOMPUTE: Final = (
    "Compute {places} again in each block that reads them, rather than once ahead. "
    f"Pass each input x through {_HIDE} there, or the compiler merges the copies."
)
REMATERIALISE_ALL: Final = Rewrite(
    lambda crowding, editor: rematerialise(crowding, editor, crowding.long_lived),
    "recompute cheap values where they are used",
    _RECOMPUTE,
)
FENCE_LOADS: Final = Rewrite(
    rewrites.fence_loads,
    "keep fewer loads in flight",
    "Put `__builtin_amdgcn_sched_barrier(0)` before the loads of {places}. Each wave then hides less latency.",
)
SPLIT_VECTORS: Final = Rewrite(
    split_vectors, "split vectors into scalars", "Keep each component of {places} in a variable of its own."
)
MOVE_TO_SCALARS: Final = Rewrite(
    rewrites.move_to_scalar_registers,
    "hold uniform values in scalar registers",
    "Pass the bits of {places} through `__builtin_amdgcn_readfirstlane`, or compute them on the host.",
)
HIDE_COUNTERS: Final = Rewrite(
    rewrites.hide_counters,
    "keep one counter for each loop",
    f"At the top of each loop, pass its counter x through {_HIDE}, so that the compiler keeps no pointer for each "
    "array. The counters are {places}.",
)


def rematerialise_peak(subject: Subject) -> Rewrite:
    """Fewer places for the user to change than REMATERIALISE_ALL. It must come first in its recipe."""
    assert subject.kernel is not None
    waiting = [subject.kernel.values[value] for value in Allocator(subject.kernel).peak_values(subject)]

    def edit(crowding: Crowding, editor: Editor) -> list[Instruction]:
        return rematerialise(crowding, editor, waiting)

    return Rewrite(edit, "recompute values that wait at the register peak", _RECOMPUTE)


def word_rewrite(rewrite: Rewrite, subject: Subject, kernel: Kernel, touched: list[Instruction]) -> str:
    if subject.language in (common_pb2.LANGUAGE_TRITON, common_pb2.LANGUAGE_SHADER):
        return f"The language cannot ask to {rewrite.summary} ({_places(kernel, touched)}): use the rewritten IR."
    return rewrite.source_change.replace("{places}", _places(kernel, touched))


def _places(kernel: Kernel, instructions: list[Instruction]) -> str:
    """Source names and lines where the input records them, and the IR's names otherwise."""
    home = kernel.location.file if kernel.location else ""
    located = sorted(
        {(at.file != home, at.file, at.line) for each in instructions if (at := each.location) and at.line}
    )
    if not located:
        return "the IR values " + _some([f"`{kernel.values[each.result].text}`" for each in instructions])
    lines = _some([f"{file}:{line}" if elsewhere else str(line) for elsewhere, file, line in located])
    names = sorted({f"`{name}`" for each in instructions if (name := kernel.values[each.result].name)})
    return f"the values at line{'s' * (len(located) > 1)} {lines}" + (f" (such as {_some(names)})" if names else "")


def _some(words: list[str]) -> str:
    return listed(words, _PLACES_NAMED)


def register_cap(subject: Subject, waves: int) -> Setting:
    largest = subject.usage.max_workgroup_size or subject.usage.workgroup_size
    spelled = wording.waves_setting(subject.language, waves, largest)
    sentence = wording.apply_setting(subject.language, spelled)
    least, most = requested_waves(subject)
    if least > 1 or most:
        sentence += f" It replaces the present request for {f'at most {most}' if most else least}."
    fitting = waves_per_simd(
        subject.target, subject.usage, workgroups_per_unit(subject.target, subject.usage.unpadded())
    )
    verb = "loosen the register cap to" if waves < least else "allow" if fitting >= waves else "cap registers for"
    summary = f"{verb} {waves} wave{'s' * (waves > 1)} per SIMD"
    # Recent Triton makes its one number the maximum as well.
    value = f"{waves},{waves}" if subject.language == common_pb2.LANGUAGE_TRITON else str(waves)
    return Setting(_WAVES_ATTRIBUTE, value, summary, sentence, _declare(subject, spelled))


def requested_waves(subject: Subject) -> tuple[int, int]:
    """The least and most waves per SIMD that the kernel asks for; 0 for either that it leaves open."""
    requested = subject.kernel.attributes.get(_WAVES_ATTRIBUTE, "") if subject.kernel else ""
    least, _, most = (part.strip() for part in requested.partition(","))
    return int(least) if least.isdecimal() else 0, int(most) if most.isdecimal() else 0


def workgroup_limit(subject: Subject, size: int) -> tuple[Setting, str]:
    """The setting, and what the caller must promise for it."""
    shape = subject.shape if size == subject.usage.workgroup_size else None
    bodies = subject.kernel.call_tree() if subject.kernel else []
    if not any(
        each.op in (Op.WORK_ITEM_ID, Op.GLOBAL_ID) and each.offset for body in bodies for each in body.instructions
    ):
        shape = shape or (size, 1, 1)
    promise = f"no launch has more than {size} work-items in a workgroup"
    spelled = wording.workgroup_setting(subject.language, shape or (size, 1, 1), subject.resources.wave_size or 64)
    if subject.language == common_pb2.LANGUAGE_OPENCL:
        if shape:
            promise = f"every launch has workgroups of {'x'.join(map(str, shape))} work-items"
        else:
            spelled = f"__attribute__((amdgpu_flat_work_group_size(1, {size})))"
    sentence = wording.apply_setting(subject.language, spelled)
    summary = f"declare workgroups of {size} work-items"
    return Setting("amdgpu-flat-work-group-size", f"1,{size}", summary, sentence, _declare(subject, spelled)), promise


def scheduler(subject: Subject, strategy: str) -> Setting:
    return _back_end_setting(subject, "amdgpu-sched-strategy", strategy, f"schedule with {strategy}")


def no_load_clusters(subject: Subject) -> Setting:
    return _back_end_setting(subject, "amdgpu-max-memory-cluster-dwords", "1", "stop clustering loads")


def _back_end_setting(subject: Subject, key: str, value: str, summary: str) -> Setting:
    """No source attribute reaches these, but clang can give an IR attribute to every function of a file."""
    flags = ("-Xclang=-default-function-attr", f"-Xclang={key}={value}")
    if subject.language in (common_pb2.LANGUAGE_OPENCL, common_pb2.LANGUAGE_HIP):
        sentence = f"Give clang `{' '.join(flags)}`, and check the file's other kernels, which these flags also reach."
    else:
        sentence = wording.apply_setting(subject.language, f'"{key}"="{value}"')
    return Setting(key, value, summary, sentence, flags)


def _declare(subject: Subject, attribute: str) -> tuple[str, ...]:
    """A macro puts the attribute before the kernel's name, however the source comes to spell its heading."""
    name = subject.kernel.name if subject.kernel else ""
    return (f"-D{name}(...)={attribute} {name}(__VA_ARGS__)",)
