"""Puts the service together, and runs it for one local client. `public` adds what a shared service needs."""

import asyncio
import contextlib
import functools
import gc
import logging
import os
import signal
import sys
from pathlib import Path

import grpc

from kernelfit_service.compilers.toolchain import Toolchain
from kernelfit_service.server.admission import Admission
from kernelfit_service.server.analysis import Replica
from kernelfit_service.server.cache.disk import DiskStore
from kernelfit_service.server.cache.keys import Keys
from kernelfit_service.server.cache.store import Checked, Forgiving, Store, Tiered
from kernelfit_service.server.flights import Flights
from kernelfit_service.server.metrics import Metrics
from kernelfit_service.server.scratch import scratch_directory
from kernelfit_service.server.servicer import MAX_MESSAGE_BYTES, Servicer
from kernelfit_service.server.settings import Settings, StartError
from kernelfit_service.server.workers.launch import WorkerProcess
from kernelfit_service.server.workers.pool import Pool

_SERVER_OPTIONS = (
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    # Otherwise a second service would silently share the port.
    ("grpc.so_reuseport", 0),
    # Find callers that vanished, and let callers look for a vanished replica.
    ("grpc.keepalive_time_ms", 60_000),
    ("grpc.http2.min_ping_interval_without_data_ms", 5_000),
)
_MAX_SOCKET_DIRECTORY_BYTES = 90
_PRIVATE_GRACE_SECONDS = 0.5


async def open_replica(
    stack: contextlib.AsyncExitStack, settings: Settings, scratch: Path, workers: list[WorkerProcess], metrics: Metrics
) -> Replica:
    pool = Pool(settings, functools.partial(WorkerProcess, settings, scratch), metrics)
    pool.start(workers)
    stack.push_async_callback(pool.stop)

    def guarded(store: Store, name: str) -> Store:
        return Checked(Forgiving(store, name, metrics), name, metrics)

    def on_disk(name: str, max_bytes: int) -> list[Store]:
        if not max_bytes:
            return []
        store = DiskStore(settings.cache_dir / f"{name}.sqlite", max_bytes)
        stack.callback(store.close)
        return [guarded(store, name)]

    results = on_disk("reports", settings.cache_size)
    if settings.redis_url:
        from kernelfit_service.server.cache.shared import RedisStore

        shared = RedisStore(settings.redis_url, settings.redis_ttl)
        stack.push_async_callback(shared.close)
        results.append(guarded(shared, "shared"))
    toolchain = Toolchain(dict(settings.compiler), settings.clang, settings.device_libs, settings.system_llvm)
    return Replica(
        settings=settings,
        metrics=metrics,
        pool=pool,
        admission=Admission(settings.queue_jobs, settings.queue_size, metrics),
        flights=Flights(scratch, metrics),
        # A compiler that runs out of memory gives an ordinary error, which more memory would change.
        keys=Keys(toolchain.fingerprint, settings.worker_memory),
        results=Tiered(results),
        uploads=Tiered(on_disk("uploads", settings.upload_cache_size)),
        spool=scratch,
    )


def new_server(servicer: Servicer, *interceptors: grpc.aio.ServerInterceptor) -> grpc.aio.Server:
    server = grpc.aio.server(options=_SERVER_OPTIONS, interceptors=interceptors)
    servicer.add_to(server)
    return server


def listen(server: grpc.aio.Server, address: str, credentials: grpc.ServerCredentials | None = None) -> str:
    """Returns the address with its real port."""
    try:
        port = server.add_secure_port(address, credentials) if credentials else server.add_insecure_port(address)
    except RuntimeError as error:
        raise StartError(f"cannot listen on {address}: it is in use, or is not an address of this host") from error
    return address if address.startswith("unix:") else f"{address.rpartition(':')[0]}:{port}"


def stop_signal() -> asyncio.Event:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


def end_start_up() -> None:
    """Collection was off while modules loaded, and need never look at their objects."""
    gc.freeze()
    gc.enable()


async def serve_privately(settings: Settings, scratch: Path, workers: list[WorkerProcess]) -> None:
    """Serves the process that started this one: prints the address, and ends when standard input closes."""
    logging.disable()
    stop = stop_signal()
    asyncio.get_running_loop().add_reader(sys.stdin.fileno(), stop.set)
    async with contextlib.AsyncExitStack() as stack:
        replica = await open_replica(stack, settings, scratch, workers, Metrics())
        server = new_server(Servicer(replica))
        # A socket's path may have about a hundred bytes.
        too_long = len(os.fsencode(scratch)) > _MAX_SOCKET_DIRECTORY_BYTES
        directory = stack.enter_context(scratch_directory(Path("/tmp"))) if too_long else scratch
        address = listen(server, f"unix:{directory}/socket")
        await server.start()
        print(address, flush=True)
        end_start_up()
        await stop.wait()
        asyncio.get_running_loop().remove_reader(sys.stdin.fileno())
        # The caller has hung up, but may not have noticed yet. Without a grace period, its gRPC would log an error.
        await server.stop(_PRIVATE_GRACE_SECONDS)
