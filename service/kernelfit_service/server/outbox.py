"""Gathers what one call has to send into few, bounded messages. A caller that reads slowly slows only its own call."""

import asyncio
from collections.abc import Awaitable, Callable

import grpc

from kernelfit import protocol
from kernelfit.v1.report_pb2 import Report
from kernelfit.v1.service_pb2 import AnalyzeResponse, Digest, RewrittenModule
from kernelfit_service.server.calls import CallError

_HEARTBEAT_SECONDS = 10


class Outbox:
    def __init__(self) -> None:
        self._response = AnalyzeResponse()
        self._bytes = 0
        self._closed = False
        self._has_news = asyncio.Event()
        self._has_room = asyncio.Event()

    def ask(self, digest: Digest) -> None:
        self._response.needed.append(digest)
        self._has_news.set()

    async def add_report(self, report: Report) -> None:
        await self._make_room(report.ByteSize())
        self._response.reports.append(report)

    async def add_rewritten(self, module: RewrittenModule, ir: bytes) -> None:
        for start in range(0, max(len(ir), 1), protocol.CHUNK_BYTES):
            piece = ir[start : start + protocol.CHUNK_BYTES]
            await self._make_room(len(piece))
            module.ir, module.partial = piece, start + len(piece) < len(ir)
            self._response.rewritten.append(module)

    async def finish_input(self, name: str, skipped: bool) -> None:
        await self._make_room(len(name))
        self._response.finished.add(name=name, skipped=skipped)

    def close(self) -> None:
        self._closed = True
        self._has_news.set()

    async def deliver(self, send: Callable[[AnalyzeResponse], Awaitable[None]], stall_seconds: float) -> None:
        """Sends until the outbox is closed and empty."""
        last = False
        while not last:
            heartbeat = asyncio.get_running_loop().call_later(_HEARTBEAT_SECONDS, self._has_news.set)
            await self._has_news.wait()
            heartbeat.cancel()
            self._has_news.clear()
            response, last = self._response, self._closed
            self._response, self._bytes = AnalyzeResponse(), 0
            self._has_room.set()
            try:
                async with asyncio.timeout(stall_seconds):
                    if not last or response.ListFields():
                        await send(response)
            except TimeoutError:
                raise CallError(f"no response was read for {stall_seconds:g} s", grpc.StatusCode.ABORTED) from None

    async def _make_room(self, size: int) -> None:
        while self._bytes and self._bytes + size > protocol.CHUNK_BYTES:
            self._has_room.clear()
            await self._has_room.wait()
        self._bytes += size
        self._has_news.set()
