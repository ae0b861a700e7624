"""Runs one command, and turns its outcome into an exit status."""

import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence

from kernelfit.errors import InvalidRequestError, KernelfitError
from kernelfit_cli.arguments import parse_arguments
from kernelfit_cli.messages import FAILED, UNREACHABLE, WRONG_USAGE, tell

_ALLOCATIONS_PER_COLLECTION = 200_000
_INTERRUPTED = 130
_BROKEN_PIPE = 141


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if words[:1] == ["serve"]:
        return _serve(words[1:])
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    arguments = parse_arguments(words)
    # gRPC would otherwise log a service's orderly exit among the messages.
    os.environ.setdefault("GRPC_VERBOSITY", "ERROR")
    # A command is short and makes few cycles, while searching for them slows the import of gRPC and large reports.
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    try:
        if "server" in arguments and not arguments.server:
            # The private service starts while this process imports gRPC.
            from kernelfit.local import LocalService

            arguments.server = LocalService()
        command = importlib.import_module(f"kernelfit_cli.commands.{arguments.command}")
        # What the imports made lasts to the end, and the exit is quicker for not searching it.
        gc.freeze()
        status: int = command.run(arguments)
        sys.stdout.flush()
    except KernelfitError as error:
        tell(str(error))
        return _status_of(error)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
    except OSError as error:
        tell(f"{error.filename or 'output'}: {error.strerror}")
        return FAILED
    except KeyboardInterrupt:
        return _INTERRUPTED
    return status


def _status_of(error: KernelfitError) -> int:
    from kernelfit.config import ConfigError
    from kernelfit.saved import ReportError

    if isinstance(error, InvalidRequestError | ConfigError):
        return WRONG_USAGE
    return FAILED if isinstance(error, ReportError) else UNREACHABLE


def _serve(flags: list[str]) -> int:
    from importlib.util import find_spec

    if find_spec("kernelfit_service"):
        os.execv(sys.executable, [sys.executable, "-P", "-m", "kernelfit_service", *flags])
    tell("`serve` needs the `kernelfit` package, and only `kernelfit-client` is installed")
    return WRONG_USAGE
