"""Phrases that hints and advice are built from: lists, and how each language spells a request to the compiler."""

from collections.abc import Iterable

from kernelfit.v1 import common_pb2
from kernelfit.v1.common_pb2 import Language


def listed(names: Iterable[str], most: int = 4) -> str:
    """The distinct names as "a, b and c". Past `most`, the last place counts the rest."""
    shown = list(dict.fromkeys(names))
    if len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1} more"]
    return " and ".join(filter(None, (", ".join(shown[:-1]), shown[-1])))


def waves_setting(language: Language.ValueType, waves: int, largest_workgroup: int) -> str:
    """What asks for at least `waves` waves per SIMD, and so caps the registers."""
    match language:
        case common_pb2.LANGUAGE_OPENCL:
            return f"__attribute__((amdgpu_waves_per_eu({waves})))"
        case common_pb2.LANGUAGE_HIP:
            return f"__launch_bounds__({largest_workgroup}, {waves})"
        case common_pb2.LANGUAGE_TRITON:
            return f"waves_per_eu={waves}"
    return f'"amdgpu-waves-per-eu"="{waves}"'


def workgroup_setting(language: Language.ValueType, shape: tuple[int, int, int], wave_size: int = 64) -> str:
    """What declares the workgroup's size, from which the compiler derives its budgets."""
    x, y, z = shape
    match language:
        case common_pb2.LANGUAGE_OPENCL:
            return f"__attribute__((reqd_work_group_size({x}, {y}, {z})))"
        case common_pb2.LANGUAGE_HIP:
            return f"__launch_bounds__({x * y * z})"
        case common_pb2.LANGUAGE_TRITON:
            return f"num_warps={-(-x * y * z // wave_size)}"
        case common_pb2.LANGUAGE_SHADER:
            return f"layout(local_size_x = {x}, local_size_y = {y}, local_size_z = {z}) in;"
    return f'"amdgpu-flat-work-group-size"="1,{x * y * z}"'


def apply_setting(language: Language.ValueType, setting: str) -> str:
    """A sentence that says where one of the settings above goes."""
    if setting.startswith('"'):
        return f"Give the kernel the IR function attribute `{setting}`."
    if language == common_pb2.LANGUAGE_TRITON:
        return f"Pass `{setting}` at the launch or in the `triton.Config`."
    return f"Declare the kernel with `{setting}`."
