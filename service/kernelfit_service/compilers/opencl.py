"""OpenCL C to LLVM bitcode, through a real clang that can see no file but the request's and its own."""

import functools
import json
import math
import posixpath
import re
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from kernelfit.v1 import options_pb2
from kernelfit_service.compilers.backend import complaint, shortened, warnings_in
from kernelfit_service.compilers.opencl_options import clang_options
from kernelfit_service.compilers.programs import run_program
from kernelfit_service.compilers.toolchain import Toolchain
from kernelfit_service.errors import CompileError, ToolMissingError
from kernelfit_service.targets import EvergreenTarget, GcnTarget, Target

# Where the source appears to be. It is deep, so that a header's name may begin with "../".
_SOURCE_DIRECTORY = "/kernelfit" + "/source" * 16
_ERROR = re.compile(r"^(\S[^\n]*?:\d+:\d+): (?:fatal )?error: (.*)$", re.MULTILINE)
_COMMON = (
    *(
        "-x",
        "cl",
        "-cl-std=CL1.2",
        "-O3",
        "-c",
        "-emit-llvm",
        "-o",
        "-",
        "--no-default-config",
        "-fno-crash-diagnostics",
    ),
    # Line tables place instructions, and value names name the private arrays. Neither changes the code.
    *("-gline-tables-only", "-fdebug-compilation-dir=.", "-fno-discard-value-names"),
    *("-fno-color-diagnostics", "-fno-caret-diagnostics", "-Wno-unknown-attributes", "-I."),
)
# Every OpenCL kernel has a callable twin, and most builtins go unused. Internal linkage lets both be dropped.
_INTERNALISE = ("-mllvm", "-amdgpu-internalize-symbols")
# Mali's builtins are not public, so they stay calls, which the allocator prices.
_MALI = (
    *("-target", "spir64-unknown-unknown", "-nogpulib", "-Dcl_arm_thread_limit_hint=1", "-Wno-ignored-pragmas"),
    # As in Mesa's compiler, nothing is vectorised or hoisted out of loops, and all but huge functions are inlined.
    *("-fno-vectorize", "-fno-slp-vectorize", "-mllvm", "-inline-threshold=3000", "-mllvm", "-opt-disable=licm"),
    # Clang does not know Arm's attribute. A section name carries it into the IR.
    "-D__kernelfit_text(text)=#text",
    '-Darm_thread_limit_hint(threads)=section("arm_thread_limit_hint=" __kernelfit_text(threads))',
)


@dataclass(frozen=True)
class OpenClModule:
    bitcode: bytes
    # The library whose builtins are linked in; empty for Mali.
    builtins: str
    warnings: tuple[str, ...]


def compile_opencl(
    toolchain: Toolchain,
    source: bytes,
    headers: Mapping[str, bytes],
    target: Target,
    options: options_pb2.AnalyzeOptions,
    deadline: float = math.inf,
    trusted_arguments: Sequence[str] = (),
) -> OpenClModule:
    if toolchain.clang is None:
        raise ToolMissingError("OpenCL C needs clang, and the service has none: install clang-22, or send LLVM IR")
    builtins, target_options, libraries = _for_target(toolchain, target, options)
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        overlay = _write_overlay(directory, headers, [_own_headers(toolchain.clang), *libraries])
        command: list[str | Path] = [toolchain.clang, *_COMMON, *target_options, "-ivfsoverlay", overlay]
        command += ["-Xclang", f"-working-directory={_SOURCE_DIRECTORY}", *clang_options(options.opencl_options)]
        command += [*trusted_arguments, "-"]
        done = run_program(command, source, deadline, cwd=directory)
    diagnostics = done.diagnostics.replace(f"{_SOURCE_DIRECTORY}/", "")
    if done.status:
        error = _ERROR.search(diagnostics)
        message = shortened(f"{error[1]}: {error[2]}") if error else complaint("clang", done.status, diagnostics)
        hint = "; only headers that are sent with the source can be included" if "file not found" in message else ""
        raise CompileError(message + hint)
    return OpenClModule(done.output, builtins, warnings_in(diagnostics))


def _for_target(
    toolchain: Toolchain, target: Target, options: options_pb2.AnalyzeOptions
) -> tuple[str, list[str], list[Path]]:
    """The builtins' name, clang's options, and the files that clang must see for them."""
    if isinstance(target, EvergreenTarget):
        library = _libclc(toolchain, f"{target.processor}-r600--.bc")
        return (
            "libclc",
            ["-target", "r600--", f"-mcpu={target.processor}", *_INTERNALISE, *_linking(library)],
            [library],
        )
    if not isinstance(target, GcnTarget):
        return "", list(_MALI), []
    chosen = ["-target", "amdgcn-amd-amdhsa", f"-mcpu={':'.join((target.processor, *target.features))}", *_INTERNALISE]
    if options.wave_size == 64 and len(target.wave_sizes) > 1:
        chosen.append("-mwavefrontsize64")
    if options.cu_mode and target.has_wgp:
        chosen.append("-mcumode")
    if toolchain.device_libs:
        libraries = toolchain.device_libs.resolve()
        return "ROCm's device libraries", [*chosen, f"--rocm-device-lib-path={libraries}"], [libraries]
    library = _libclc(toolchain, "amdgcn-amd-amdhsa.bc")
    return "libclc", [*chosen, *_linking(library)], [library]


def _libclc(toolchain: Toolchain, name: str) -> Path:
    if toolchain.libclc is None or not (toolchain.libclc / name).exists():
        raise ToolMissingError("OpenCL C for AMD needs builtins, and the service has none: install libclc-22")
    return (toolchain.libclc / name).resolve()


def _linking(library: Path) -> list[str]:
    return ["-nogpulib", "-Xclang", "-mlink-builtin-bitcode", "-Xclang", str(library)]


@functools.cache
def _own_headers(clang: Path) -> Path:
    return Path(run_program([clang, "-print-resource-dir"]).output.decode().strip()) / "include"


def _write_overlay(directory: Path, headers: Mapping[str, bytes], own: list[Path]) -> Path:
    """Describe a file system that holds only these files. Whatever way the source spells a path, it ends there."""
    roots = [
        {"type": "directory-remap" if path.is_dir() else "file", "name": str(path), "external-contents": str(path)}
        for path in own
    ]
    for number, (name, content) in enumerate({".source": b"", **headers}.items()):
        stored = directory / str(number)
        stored.write_bytes(content)
        seen_as = posixpath.normpath(posixpath.join(_SOURCE_DIRECTORY, name))
        roots.append({"type": "file", "name": seen_as, "external-contents": str(stored)})
    overlay = directory / "overlay.json"
    description = {"version": 0, "use-external-names": False, "redirecting-with": "redirect-only", "roots": roots}
    overlay.write_text(json.dumps(description, ensure_ascii=False), encoding="utf-8")
    return overlay
