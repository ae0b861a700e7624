"""A worker process: it confines itself, then runs one job at a time until the front closes the channel."""

import gc
import json
import os
import select
import socket
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from kernelfit_service.compilers.toolchain import Toolchain
from kernelfit_service.server.frames import Kind, frame, read_frame
from kernelfit_service.server.workers import sandbox

if TYPE_CHECKING:
    from kernelfit_service.server.workers.launch import WorkerConfig

# Engines build large graphs that live as long as the job, so within a job only very much garbage is collected.
_COLLECTION_THRESHOLDS = (500_000, 2, 50)
_IDLE_SECONDS = 1


def main(config: "WorkerConfig") -> None:
    sandbox.die_with_the_front()
    channel = socket.socket(fileno=config["channel"])
    channel.set_inheritable(False)
    # The front learns of this process's death from the channel, so no child may hold it open.
    os.register_at_fork(after_in_child=lambda: os.close(channel.detach()) if channel.fileno() >= 0 else None)
    toolchain = Toolchain(
        {name: Path(path) for name, path in config["compilers"].items()},
        Path(config["clang"]) if config["clang"] else None,
        Path(config["device_libs"]) if config["device_libs"] else None,
        config["system_llvm"],
    )
    sandbox.limit_resources(config["cpu_seconds"], config["memory_bytes"], config["file_bytes"])
    readable = [*toolchain.readable_paths(), *map(Path, config["readable"])]
    sandboxed = sandbox.confine(readable, Path.cwd(), map(Path, config["secrets"]))
    toolchain.start()
    # Imported only now, so that it loads while LLVM does.
    from kernelfit_service.server.workers import answers

    if config["warm_up"]:
        answers.warm_up(toolchain)
    gc.freeze()
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    gc.enable()
    # What is printed from here on could quote a kernel.
    os.dup2(sys.stdout.fileno(), sys.stderr.fileno())
    channel.sendall(frame(Kind.READY))
    requests = channel.makefile("rb")
    while request := read_frame(requests):
        for reply in answers.answer(*request, toolchain, sandboxed):
            channel.sendall(reply)
        gc.collect(1)
        gc.enable()
        if not select.select([channel], [], [], _IDLE_SECONDS)[0]:
            gc.collect()


if __name__ == "__main__":
    gc.disable()
    main(json.loads(sys.argv[1]))
