"""Compiles the per-instruction code with mypyc. Without a C compiler the same source runs interpreted."""

import os
import shutil
import sys
from pathlib import Path

from setuptools import setup

SERVICE = Path("service/kernelfit_service")
COMPILED_PACKAGES = (
    "ir",
    "readers/llvm_ir",
    "readers/machine_code",
    "engines/allocator",
    "engines/pressure",
    "engines/arrays",
    "engines/lds",
)


def extensions() -> list[object]:
    # Not for metadata alone, nor for an editable install, where the compiled modules would hide every later edit.
    builds = "bdist_wheel" in sys.argv or "build_ext" in sys.argv
    if not builds or os.environ.get("KERNELFIT_INTERPRETED") or not shutil.which("cc"):
        return []
    from mypyc.build import mypycify

    sources = [path for package in COMPILED_PACKAGES for path in sorted((SERVICE / package).rglob("*.py"))]
    modules = [str(path) for path in sources if path.name != "__init__.py"]
    os.environ["MYPYPATH"] = os.pathsep.join(("client", "service"))
    return list(mypycify(["--config-file=", "--follow-imports=silent", *modules], opt_level="2", debug_level="0"))


setup(ext_modules=extensions())
