"""Finds AMDGPU target IDs in longer names, such as those of bundle entries, files and compiler options."""

import re

TARGET_ID = r"gfx[0-9a-f]{1,4}+(?:(?:-\d)?-generic)?(?::[a-z]{1,16}+[+-]){0,4}+"


def is_amdgpu(identifier: str) -> bool:
    """For a name that holds a triple. HIP's SPIR-V has "amdgcnspirv" for a processor, but another triple."""
    return bool(re.search(r"(?:^|-)(?:amdgcn|amdgpu[\d.a-f]*+)-", identifier))


def target_in(identifier: str) -> str:
    match = re.search(TARGET_ID, identifier)
    return match[0] if match else ""
