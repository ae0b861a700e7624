"""The budgets that compilers, above all LLVM 22, derive from what a kernel declares.

LLVM's are in AMDGPUPromoteAlloca.cpp and AMDGPUSubtarget.cpp.
"""

from __future__ import annotations

from math import ceil
from typing import Final

from kernelfit_service.engines.occupancy import Usage, budget, round_up, waves_per_simd, workgroups_per_unit
from kernelfit_service.ir.model import Kernel, Variable
from kernelfit_service.ir.types import Space
from kernelfit_service.targets import EvergreenTarget, GcnTarget, MaliTarget, Target

SHARE_SETTING: Final = "amdgpu-promote-alloca-to-vector-vgpr-ratio"
_SIZE_SETTING: Final = "amdgpu-promote-alloca-to-vector-max-regs"
# Arrays share a quarter of the registers, of which a callable function is taken to have 32.
_SHARE: Final = 4
_CALLEE_REGISTERS: Final = 32
_EVERGREEN_REGISTERS: Final = 128
_DEFAULT_LARGEST_WORKGROUP: Final = 1024
_MOST_LDS_ALIGNMENT: Final = 16
# Mesa's Bifrost compiler passes 256 bytes to nir_lower_vars_to_scratch.
_MOST_MALI_DWORDS: Final = 64


def largest_workgroup(kernel: Kernel | None, usage: Usage) -> int:
    """The size that a copy for each work-item must allow for."""
    if kernel is not None and kernel.workgroup_size_bounds is not None:
        return max(1, kernel.workgroup_size_bounds[1])
    if kernel is not None and kernel.stage in ("kernel", "cs"):
        return usage.max_workgroup_size or _DEFAULT_LARGEST_WORKGROUP
    return usage.max_workgroup_size or usage.workgroup_size


def has_dynamic_lds(kernel: Kernel) -> bool:
    takes_pointer = any(kernel.values[argument].type.space is Space.LOCAL for argument in kernel.arguments)
    return takes_pointer or any(not variable.size for variable in _lds_variables(kernel))


def register_limit(kernel: Kernel, target: Target, usage: Usage) -> int:
    """The vector registers that the compiler may use, given the workgroup size and waves that the kernel declares."""
    if isinstance(target, GcnTarget):
        capacity = usage.capacity(target)
        return capacity.vector_registers.most_for(waves_range(kernel, target, usage)[0] * capacity.simds) or 0
    room = budget(target, usage.unpadded())
    return target.max_vector_registers if room is None else room.vector_registers


def largest_promoted(function: Kernel, target: Target) -> int:
    """Dwords in the largest array with run-time indices that the compiler would put in registers."""
    if isinstance(target, MaliTarget):
        return _MOST_MALI_DWORDS
    return attribute_number(
        function.attributes.get(_SIZE_SETTING, ""), 16 if isinstance(target, EvergreenTarget) else 32
    )


def array_budget(function: Kernel, target: Target, usage: Usage) -> int:
    """Bytes of registers for all of a function's arrays."""
    if isinstance(target, EvergreenTarget):
        registers = _EVERGREEN_REGISTERS
    elif function.stage == "function" and "alwaysinline" not in function.attributes:
        registers = _CALLEE_REGISTERS
    else:
        registers = register_limit(function, target, usage)
    return 4 * registers // (attribute_number(function.attributes.get(SHARE_SETTING, ""), 0) or _SHARE)


def lds_budget(kernel: Kernel, target: Target, usage: Usage, real_lds_bytes: int | None) -> int:
    """Bytes of LDS for copies of arrays: up to the point where LLVM's ceiling of waves would fall."""
    if kernel.stage != "kernel" or has_dynamic_lds(kernel):
        return 0
    if real_lds_bytes is not None:
        return real_lds_bytes - declared_lds(kernel, target)
    assert isinstance(target, GcnTarget | EvergreenTarget)
    capacity = usage.capacity(target)
    waves = waves_range(kernel, target, usage)[1] * capacity.simds
    workgroups = max(1, waves // ceil(largest_workgroup(kernel, usage) / capacity.wave_size))
    per_unit = target.lds_bytes_per_unit * capacity.simds // target.simds
    return per_unit // workgroups - declared_lds(kernel, target)


def waves_range(kernel: Kernel, target: Target, usage: Usage) -> tuple[int, int]:
    """The least and most waves per SIMD that LLVM compiles for. It ignores a request that is out of its range."""
    capacity = usage.capacity(target)
    largest = min(largest_workgroup(kernel, usage), target.max_workgroup_size)
    lds, most = declared_lds(kernel, target), 1
    for size in (largest, max(1, kernel.workgroup_size_bounds[0]) if kernel.workgroup_size_bounds else 1):
        bare = Usage(workgroup_size=size, lds_bytes=lds, wave_size=usage.wave_size, cu_mode=usage.cu_mode)
        most = max(most, ceil(waves_per_simd(target, bare, workgroups_per_unit(target, bare))))
    least = min(most, ceil(largest / capacity.wave_size / capacity.simds))
    slots = capacity.wave_slots // capacity.simds
    first, _, second = kernel.attributes.get("amdgpu-waves-per-eu", "").partition(",")
    low, high = attribute_number(first, 0), attribute_number(second, slots)
    return (low, min(high, most)) if least <= low <= min(most, high) and high <= slots else (least, most)


def declared_lds(kernel: Kernel, target: Target) -> int:
    """Bytes of the static LDS variables that the kernel and its callees name, with padding."""
    total, variables = 0, _lds_variables(kernel)
    sized = [(_lds_alignment(variable, target), variable.size) for variable in variables]
    for alignment, size in sorted(sized, reverse=True):
        total = round_up(total, alignment) + size
    # On GCN they become one struct, which is padded at its end to the alignment of its fields' types.
    fields = [variable.type.alignment for variable in variables if variable.size]
    return round_up(total, max(fields, default=1)) if isinstance(target, GcnTarget) else total


def _lds_alignment(variable: Variable, target: Target) -> int:
    """On GCN, LLVM aligns each variable for the widest access that it could take."""
    natural = min(1 << max(variable.size - 1, 0).bit_length(), _MOST_LDS_ALIGNMENT)
    return max(variable.alignment, natural if isinstance(target, GcnTarget) else 1)


def _lds_variables(kernel: Kernel) -> list[Variable]:
    by_symbol = {variable.symbol: variable for function in kernel.call_tree() for variable in function.variables}
    return [variable for variable in by_symbol.values() if variable.space is Space.LOCAL]


def attribute_number(text: str, default: int) -> int:
    text = text.strip()
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else default
