"""The little that an input's name says of how to read it. The front process imports this, so it stays light."""

from kernelfit.headers import OPENCL_SUFFIXES
from kernelfit_service.readers.target_ids import target_in


def is_opencl_name(name: str) -> bool:
    return name.lower().endswith(OPENCL_SUFFIXES)


def target_of_file(name: str) -> str:
    """Clang names the files of a device compilation like "gemm-hip-amdgcn-amd-amdhsa-gfx90a.opt.yaml"."""
    return target_in(name.rpartition("/")[2].partition("amdhsa-")[2])


def name_hint(name: str) -> str:
    """A name that reads the same as this one. It is empty for most, so a cache can share results among names."""
    target = target_of_file(name)
    return (f"amdhsa-{target}" if target else "") + (".cl" if is_opencl_name(name) else "")
