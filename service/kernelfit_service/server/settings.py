"""The operator's settings. Each is a flag, and a variable: `--cache-dir` is also KERNELFIT_CACHE_DIR."""

import argparse
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from kernelfit.addresses import is_local
from kernelfit_service.server import values
from kernelfit_service.server.cpus import available_cpus

_JOBS_PER_WORKER = 64
_LEAST_WORKER_MEMORY = 128 << 20


class StartError(Exception):
    """The service cannot start, and the message tells the operator why."""


class Settings(argparse.Namespace):
    private: bool
    listen: str
    http_listen: str | None
    tls_cert: Path | None
    tls_key: Path | None
    tls_client_ca: Path | None
    token_file: Path | None
    behind_proxy: bool
    log_level: str
    drain_delay: float
    drain_timeout: float
    redis_url: str | None
    redis_ttl: float
    upload_cache_size: int
    workers: int
    cache_dir: Path
    cache_size: int
    max_input_size: int
    queue_jobs: int
    queue_size: int
    job_timeout: float
    job_output_size: int
    stall_timeout: float
    worker_memory: int
    compiler: list[tuple[str, Path]]
    clang: Path | None
    device_libs: Path | None
    system_llvm: bool
    worker_read: list[Path]


class _Option(NamedTuple):
    name: str
    parse: Callable[[str], Any]
    metavar: str
    default: str | None
    help: str

    @property
    def variable(self) -> str:
        return "KERNELFIT_" + self.name.upper().replace("-", "_")


# A private service, which an SDK starts for itself, ignores the variables of these.
_SERVING = (
    _Option("listen", values.address, "HOST:PORT", "127.0.0.1:50051", "where to serve gRPC; or unix:PATH"),
    _Option("http-listen", values.host_and_port, "HOST:PORT", None, "where to serve /healthz, /readyz and /metrics"),
    _Option("tls-cert", values.readable_path, "FILE", None, "serve TLS with this PEM certificate chain"),
    _Option("tls-key", values.readable_path, "FILE", None, "its PEM private key"),
    _Option("tls-client-ca", values.readable_path, "FILE", None, "require client certificates signed by this CA"),
    _Option("token-file", values.readable_path, "FILE", None, "require one of these bearer tokens, one per line"),
    _Option("behind-proxy", values.switch, "BOOL", "false", "a proxy in front encrypts and authenticates"),
    _Option("log-level", values.log_level, "LEVEL", "info", ", ".join(values.LOG_LEVELS)),
    _Option("drain-delay", values.seconds, "SECONDS", "0", "after SIGTERM, take calls this long while not ready"),
    _Option("drain-timeout", values.seconds, "SECONDS", "20", "then give open calls this long to finish"),
    _Option("redis-url", values.redis_url, "URL", None, "a Valkey or Redis that replicas share as a cache"),
    _Option("redis-ttl", values.seconds, "SECONDS", "1209600", "how long an unused entry stays there"),
    _Option("upload-cache-size", values.size, "SIZE", "1GiB", "disk for uploaded inputs; 0 keeps none"),
)
_WORKING = (
    _Option("workers", values.count, "N", None, "jobs to run at once (default: the available CPUs)"),
    _Option("cache-dir", Path, "DIR", None, "where the disk cache lives (default: ~/.cache/kernelfit)"),
    _Option("cache-size", values.size, "SIZE", "1GiB", "disk for cached reports; 0 keeps none"),
    _Option("max-input-size", values.size, "SIZE", "4GiB", "the largest input, with its attachments"),
    _Option("queue-jobs", values.count, "N", None, f"jobs queued or running (default: {_JOBS_PER_WORKER} per worker)"),
    _Option("queue-size", values.size, "SIZE", "8GiB", "input held for those jobs, mostly on disk"),
    _Option("job-timeout", values.seconds, "SECONDS", "600", "the longest that one job may run"),
    _Option("job-output-size", values.size, "SIZE", "2GiB", "the most that one job may return, or write to a file"),
    _Option("stall-timeout", values.seconds, "SECONDS", "120", "end a call that neither reads nor uploads this long"),
    _Option("worker-memory", values.size, "SIZE", "4GiB", "memory for one worker, and for each compiler it runs"),
    _Option("compiler", values.named_programs, "NAME=LLC", None, "another llc that requests can pick; repeatable"),
    _Option("clang", values.program, "PROGRAM", None, "the clang for OpenCL C (default: found on PATH)"),
    _Option("device-libs", values.readable_path, "DIR", None, "ROCm's OpenCL builtins, in place of libclc's"),
    _Option("system-llvm", values.switch, "BOOL", "true", "compile with the machine's LLVM 22, if any, not llvmlite's"),
    _Option("worker-read", values.readable_paths, "PATH", None, "more that workers may read; repeatable"),
)
_REPEATABLE = ("compiler", "worker-read")
VARIABLES = tuple(option.variable for option in (*_SERVING, *_WORKING))


def parse_settings(arguments: Sequence[str], environment: Mapping[str, str] = os.environ) -> Settings:
    """Exits with status 2 and a message if a setting is wrong, or the whole is unsafe."""
    parser = _parser()
    settings = parser.parse_args(arguments, Settings())
    for option in (*_SERVING, *_WORKING):
        attribute = option.name.replace("-", "_")
        ignored = settings.private and option in _SERVING
        text = (not ignored and environment.get(option.variable, "").strip()) or option.default
        if getattr(settings, attribute) is None and text:
            try:
                setattr(settings, attribute, option.parse(text))
            except argparse.ArgumentTypeError as error:
                parser.error(f"{option.variable}: {error}")
    _fill_in(settings, environment)
    if fault := _fault(settings):
        parser.error(fault)
    return settings


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "kernelfit serve", usage="%(prog)s [OPTION]...", description=__doc__, allow_abbrev=False
    )
    parser.add_argument("--private", action="store_true", help=argparse.SUPPRESS)
    for option in (*_SERVING, *_WORKING):
        shape: dict[str, Any] = {"action": "extend"} if option.name in _REPEATABLE else {}
        if option.parse is values.switch:
            shape = {"nargs": "?", "const": True}
        text = f"{option.help} (default: {option.default})" if option.default else option.help
        parser.add_argument(f"--{option.name}", type=option.parse, metavar=option.metavar, help=text, **shape)
    return parser


def _fill_in(settings: Settings, environment: Mapping[str, str]) -> None:
    settings.workers = settings.workers or available_cpus()
    settings.queue_jobs = settings.queue_jobs or _JOBS_PER_WORKER * settings.workers
    settings.compiler = settings.compiler or []
    settings.worker_read = settings.worker_read or []
    if not settings.cache_dir:
        # Unlike Path.home(), this does not raise for a user that has no home.
        home = os.path.expanduser("~")  # noqa: PTH111
        settings.cache_dir = Path(environment.get("XDG_CACHE_HOME") or f"{home}/.cache", "kernelfit")
    if settings.private:
        settings.upload_cache_size = 0
        settings.drain_timeout = 0


def _fault(settings: Settings) -> str:
    if bool(settings.tls_cert) != bool(settings.tls_key):
        return "--tls-cert and --tls-key go together"
    if settings.tls_client_ca and not settings.tls_cert:
        return "--tls-client-ca needs --tls-cert and --tls-key"
    if not is_local(settings.listen) and not settings.behind_proxy:
        if not settings.token_file and not settings.tls_client_ca:
            return (
                f"{settings.listen} is beyond loopback, and nothing authenticates callers: give TLS with --token-file "
                "or --tls-client-ca, or --behind-proxy if a proxy does it"
            )
        if not settings.tls_cert:
            return "tokens would cross the network in the clear: give --tls-cert, or --behind-proxy if a proxy encrypts"
    if settings.worker_memory < _LEAST_WORKER_MEMORY:
        return f"--worker-memory must be at least {_LEAST_WORKER_MEMORY >> 20}MiB"
    for name in ("job_timeout", "stall_timeout", "redis_ttl", "max_input_size", "queue_size", "job_output_size"):
        if not getattr(settings, name):
            return f"--{name.replace('_', '-')} must be above 0"
    return ""
