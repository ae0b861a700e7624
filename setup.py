"""Compiles the per-instruction code with mypyc. Without a C compiler the same source runs interpreted."""

import os
import shutil
import sys
from pathlib import Path

from setuptools import setup

SERVICE = Path("service/kernelfit_service")
CACHE = "build/mypy-cache"
# Each group is one library, and they are built side by side.
COMPILED_GROUPS = {
    "kernelfit_service.compiled_model": ("ir", "readers/llvm_ir", "readers/machine_code", "engines/pressure"),
    "kernelfit_service.compiled_allocator": ("engines/allocator",),
    "kernelfit_service.compiled_memory": ("engines/arrays", "engines/lds"),
}


def modules_of(packages: tuple[str, ...]) -> list[str]:
    sources = [path for package in packages for path in sorted((SERVICE / package).rglob("*.py"))]
    return [str(path) for path in sources if path.name != "__init__.py"]


def extensions() -> list[object]:
    # Not for metadata alone, nor for an editable install, where the compiled modules would hide every later edit.
    builds = "bdist_wheel" in sys.argv or "build_ext" in sys.argv
    if not builds or os.environ.get("KERNELFIT_INTERPRETED") or not shutil.which("cc"):
        return []
    from mypyc.build import mypycify

    groups = [(modules_of(packages), name) for name, packages in COMPILED_GROUPS.items()]
    arguments = [
        "--config-file=",
        "--follow-imports=silent",
        f"--cache-dir={CACHE}",
        *(module for modules, _ in groups for module in modules),
    ]
    # mypyc can crash on what an earlier build left in its cache.
    shutil.rmtree(CACHE, ignore_errors=True)
    os.environ["MYPYPATH"] = os.pathsep.join(("client", "service"))
    return list(mypycify(arguments, separate=groups, opt_level="2", debug_level="0"))


setup(ext_modules=extensions(), options={"build_ext": {"parallel": os.cpu_count()}})
