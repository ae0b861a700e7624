"""Finds AMDGPU target IDs in longer names, such as those of bundle entries, files and compiler options."""

import re

TARGET_ID = r"gfx[0-9a-f]++(?:(?:-\d)?-generic)?(?::[a-z]++[+-])*+"


def is_amdgpu(identifier: str) -> bool:
    """For a name that holds a triple. HIP's SPIR-V has "amdgcnspirv" for a processor, but another triple."""
    return bool(re.search(r"(?:^|-)(?:amdgcn|amdgpu[\d.a-f]*+)-", identifier))


def target_in(identifier: str) -> str:
    match = re.search(TARGET_ID, identifier)
    return match[0] if match else ""


def target_of_file(name: str) -> str:
    """Clang names the files of a device compilation like "gemm-hip-amdgcn-amd-amdhsa-gfx90a.opt.yaml"."""
    return target_in(name.rpartition("/")[2].partition("amdhsa-")[2])
