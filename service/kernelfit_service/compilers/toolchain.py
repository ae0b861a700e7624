"""The compilers that one service has. The front process imports this, so it runs and loads none of them."""

import functools
import hashlib
import importlib.util
import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from kernelfit_service.compilers.backend import Backend
from kernelfit_service.compilers.builtin import BuiltinLlvm
from kernelfit_service.compilers.llc import ExternalLlc, version_of
from kernelfit_service.compilers.objdump import find_objdump
from kernelfit_service.errors import InputError

_CLANG_NAMES = ("clang-22", "clang")
# The release that llvmlite has, so that it reads the same IR and its code is the same.
_SYSTEM_LLVM_PATHS = tuple(
    Path(directory, "libLLVM.so.22.1")
    for directory in (f"/usr/lib/{os.uname().machine}-linux-gnu", "/usr/lib64", "/usr/lib")
)
_LIBCLC_DIRECTORIES = (Path("/usr/lib/clc"), Path("/usr/share/clc"), Path("/usr/lib64/clc"))


class Toolchain:
    def __init__(
        self,
        compilers: Mapping[str, Path] | None = None,
        clang: Path | None = None,
        device_libs: Path | None = None,
        system_llvm: bool = True,
    ) -> None:
        """`compilers` are `llc` programs by name; `device_libs` is the directory of ROCm's bitcode libraries."""
        self._llc_paths = dict(compilers or {})
        self._system_llvm = [path for path in _SYSTEM_LLVM_PATHS if system_llvm and path.is_file()][:1]
        self._builtin = BuiltinLlvm(*self._system_llvm)
        self._backends: dict[str, Backend] = {"": self._builtin}
        self._backends |= {name: ExternalLlc(path, self._builtin) for name, path in self._llc_paths.items()}
        self.clang = clang or next((Path(path) for path in map(shutil.which, _CLANG_NAMES) if path), None)
        self.device_libs = device_libs
        self.libclc = next((path for path in _LIBCLC_DIRECTORIES if path.is_dir()), None)

    def start(self) -> None:
        """Warm the built-in LLVM up, without waiting for it."""
        self._builtin.start()

    def stop(self) -> None:
        self._builtin.stop()

    def backend(self, name: str = "") -> Backend:
        if name not in self._backends:
            raise InputError(f"the service has no compiler named {name!r}")
        return self._backends[name]

    def versions(self) -> dict[str, str]:
        """By the name that a request gives, which is empty for the built-in back end."""
        return {name: backend.version() for name, backend in self._backends.items()}

    def clang_version(self) -> str:
        return _version(self.clang) if self.clang else ""

    def readable_paths(self) -> list[Path]:
        """What a sandbox must let the compilers read: each program with its installation's libraries."""
        programs = [program.resolve() for program in self._programs()]
        installed = [program.parent.with_name("lib") for program in programs if program.parent.name == "bin"]
        beside = [path.with_name(path.name.replace("llc", "opt")) for path in programs]
        return [path for path in (*programs, *beside, *installed, *self._libraries()) if path.exists()]

    @functools.cached_property
    def fingerprint(self) -> str:
        """Changes whenever a compiler or library is replaced. Replicas of one image agree on it."""
        bitcode = [
            path for directory in self._libraries() for path in sorted(directory.glob("*.bc")) if not path.is_symlink()
        ]
        files = (*self._programs(), *self._system_llvm, *bitcode)
        stamps = [(str(path), path.stat().st_size, int(path.stat().st_mtime)) for path in files]
        llvmlite = importlib.util.find_spec("llvmlite")
        assert llvmlite and llvmlite.origin
        release = Path(llvmlite.origin).with_name("_version.py").read_text(encoding="utf-8")
        return hashlib.sha256(repr((sorted(self._llc_paths.items()), stamps, release)).encode()).hexdigest()

    def _programs(self) -> list[Path]:
        return [Path(program) for program in (*self._llc_paths.values(), self.clang, find_objdump()) if program]

    def _libraries(self) -> list[Path]:
        return [directory for directory in (self.device_libs, self.libclc) if directory]


_version = functools.cache(version_of)
