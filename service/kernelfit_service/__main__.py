"""`kernelfit serve`."""

import gc
import os
import sys

from kernelfit_service.server.scratch import scratch_directory
from kernelfit_service.server.settings import StartError, parse_settings
from kernelfit_service.server.workers.launch import WorkerProcess


def main(arguments: list[str]) -> int:
    gc.disable()
    settings = parse_settings(arguments)
    # Workers are started by exec, and gRPC's own log lines are not JSON.
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        with scratch_directory() as scratch:
            # Workers load LLVM while this process loads gRPC.
            workers = [WorkerProcess(settings, scratch) for _ in range(1 if settings.private else settings.workers)]
            import asyncio

            if settings.private:
                from kernelfit_service.server.app import serve_privately as serve
            else:
                from kernelfit_service.server.public import serve_publicly as serve
            asyncio.run(serve(settings, scratch, workers))
    except (StartError, OSError) as error:
        print(f"kernelfit serve: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    status = main(sys.argv[1:])
    sys.stderr.flush()
    # All is cleaned up, and a command that started a private service would have to wait while modules are unloaded.
    os._exit(status)
