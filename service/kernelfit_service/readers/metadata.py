"""Figures from AMDGPU code-object metadata, whether it came as MessagePack in a binary or as YAML in assembly."""

from collections.abc import Mapping, Sequence
from typing import Any

from kernelfit.v1 import common_pb2
from kernelfit_service.errors import InputError
from kernelfit_service.readers.figures import Figures
from kernelfit_service.targets import GcnTarget, Target, find_target

_COUNTS = {
    "scalar_registers": ".sgpr_count",
    "accumulation_registers": ".agpr_count",
    "lds_bytes": ".group_segment_fixed_size",
    "scratch_bytes_per_lane": ".private_segment_fixed_size",
    "vector_spills": ".vgpr_spill_count",
    "scalar_spills": ".sgpr_spill_count",
    "wave_size": ".wavefront_size",
    "dynamic_stack": ".uses_dynamic_stack",
}


def target_of_isa_name(name: str) -> Target:
    """The target in a name such as "amdgcn-amd-amdhsa--gfx90a:xnack-", or code object v3's "...gfx900+xnack"."""
    chip = name.split("-", 4)[-1]
    if ":" not in chip:
        processor, *enabled = chip.split("+")
        chip = ":".join([processor, *(f"{feature.replace('-', '')}+" for feature in enabled)])
    return find_target(chip)


def kernel_figures(entry: Mapping[str, Any], target: Target) -> Figures:
    """The figures in one entry of `amdhsa.kernels`."""
    try:
        figures = Figures(
            kernel=entry[".name"],
            target=target,
            resources=common_pb2.Resources(**{ours: entry.get(theirs) for ours, theirs in _COUNTS.items()}),
            required_size=tuple(_positive(size) for size in entry.get(".reqd_workgroup_size", ())[:3] if size),
            max_workgroup_size=_positive(entry[".max_flat_workgroup_size"]),
        )
        _set_vector_counts(figures.resources, entry[".vgpr_count"], target)
        _set_language(figures, entry.get(".args", ()))
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"a kernel's code-object metadata is malformed: {error!r:.100}") from error
    return figures


def _set_language(figures: Figures, arguments: Sequence[Mapping[str, Any]]) -> None:
    # `.language` says "OpenCL C" for all that links the device libraries, but only OpenCL names its argument types.
    if figures.kernel.startswith("_Z"):
        figures.language = common_pb2.LANGUAGE_HIP
    elif any(".type_name" in argument for argument in arguments):
        figures.language = common_pb2.LANGUAGE_OPENCL
        # OpenCL passes dynamic LDS only through arguments, whereas HIP's `extern __shared__` may leave no trace.
        if all(argument.get(".value_kind") != "dynamic_shared_pointer" for argument in arguments):
            figures.dynamic_lds_bytes = 0


def _positive(size: Any) -> int:
    if not isinstance(size, int) or not 0 < size <= 1 << 16:
        raise ValueError(f"workgroup size {size}")
    return size


def _set_vector_counts(resources: common_pb2.Resources, recorded: int, target: Target) -> None:
    """`.vgpr_count` includes AGPRs, so the VGPRs alone are known only where the AGPRs cannot have changed it."""
    if not isinstance(target, GcnTarget) or not target.max_accumulation_registers:
        resources.ClearField("accumulation_registers")
        resources.vector_registers = recorded
        return
    # Compilers before LLVM 15 do not record `.agpr_count`.
    known = resources.HasField("accumulation_registers")
    agprs = resources.accumulation_registers
    if agprs or not known:
        resources.combined_vector_registers = recorded
    if known and (not agprs or (recorded > agprs and not target.unified_vector_file)):
        resources.vector_registers = recorded
