"""What a worker does to itself before it reads any input. The compilers that it starts inherit all of it."""

import contextlib
import fcntl
import os
import resource
import sys
from collections.abc import Iterable
from pathlib import Path

import landlockpy
from landlockpy import AccessFS, Scope

import kernelfit
import kernelfit_service

_SYSTEM = ("/usr", "/lib", "/lib64", "/bin", "/nix/store", "/etc/ld.so.cache", "/dev/urandom")
_READ_FILE = AccessFS.READ_FILE | AccessFS.EXECUTE
_WRITE_FILE = AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE
_WRITE_DIRECTORY = (
    _WRITE_FILE
    | (AccessFS.READ_DIR | AccessFS.MAKE_DIR | AccessFS.REMOVE_DIR)
    | (AccessFS.MAKE_REG | AccessFS.REMOVE_FILE | AccessFS.REFER)
)


def die_with_the_front() -> None:
    """Standard input is a pipe that only the front holds. When it closes, SIGIO ends this whole process group."""
    lifeline = os.dup(0)
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpgrp())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def limit_resources(cpu_seconds: int, memory_bytes: int, file_bytes: int) -> None:
    limits = {
        resource.RLIMIT_CPU: cpu_seconds,
        # Unlike RLIMIT_AS, this leaves out mapped files, such as LLVM itself and a large input.
        resource.RLIMIT_DATA: memory_bytes,
        resource.RLIMIT_FSIZE: file_bytes,
        resource.RLIMIT_CORE: 0,
    }
    for kind, wanted in limits.items():
        hard = resource.getrlimit(kind)[1]
        value = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(kind, (value, value))
    # If the container runs out of memory first, the kernel should pick a worker and not the front.
    with contextlib.suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")


def confine(readable: Iterable[Path], writable: Path, secrets: Iterable[Path]) -> bool:
    """Denies all other files, the network, and signals to outsiders. Returns whether the kernel has Landlock."""
    allowed = {path.resolve() for path in (*_installation(), *readable) if path.exists()}
    for secret in secrets:
        if exposed := allowed.intersection((secret.resolve(), *secret.resolve().parents)):
            raise SystemExit(f"workers can read {exposed.pop()}, so move {secret} out of it")
    try:
        ruleset = landlockpy.Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET)
    except OSError:
        # An old kernel, or a container runtime that filters the system call.
        return False
    with ruleset:
        for path in allowed:
            ruleset.allow_path(path, _READ_FILE | AccessFS.READ_DIR if path.is_dir() else _READ_FILE)
        ruleset.allow_path(os.devnull, _WRITE_FILE)
        ruleset.allow_path(writable, _WRITE_DIRECTORY)
        ruleset.restrict()
    return True


def _installation() -> list[Path]:
    """The system's programs and libraries, Python, and our own packages, which an editable install keeps apart."""
    prefixes = [Path(prefix, part) for prefix in (sys.prefix, sys.base_prefix) for part in ("bin", "lib", "pyvenv.cfg")]
    packages = [Path(package.__path__[0]) for package in (kernelfit, kernelfit_service)]
    libraries = os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)
    return [*prefixes, *packages, *(Path(entry) for entry in (*_SYSTEM, *sys.path, *libraries) if entry)]
