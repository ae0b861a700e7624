"""Gathers what one call has to send into few, bounded messages. A caller that reads slowly slows only its own call."""

import asyncio
from collections.abc import Awaitable, Callable

import grpc

from kernelfit import protocol
from kernelfit.v1.report_pb2 import Report
from kernelfit.v1.service_pb2 import AnalyzeResponse, Digest, RewrittenModule
from kernelfit_service.server.calls import CallError

_HEARTBEAT_SECONDS = 10
# A message costs far more CPU than a report in it does, so each waits a little for company.
_RESULT_LINGER_SECONDS = 0.1
_NEED_LINGER_SECONDS = 0.002


class Outbox:
    def __init__(self) -> None:
        self._response = AnalyzeResponse()
        self._bytes = 0
        self._closed = False
        self._due = asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None
        self._has_room = asyncio.Event()

    def ask(self, digest: Digest) -> None:
        self._response.needed.append(digest)
        self._send_within(_NEED_LINGER_SECONDS)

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
        self._due.set()

    async def deliver(self, send: Callable[[AnalyzeResponse], Awaitable[None]], stall_seconds: float) -> None:
        """Sends until the outbox is closed and empty."""
        last = False
        while not last:
            self._send_within(_HEARTBEAT_SECONDS)
            try:
                await self._due.wait()
            finally:
                self._stop_timer()
            self._due.clear()
            response, last = self._response, self._closed
            response.last = last
            self._response, self._bytes = AnalyzeResponse(), 0
            self._has_room.set()
            try:
                async with asyncio.timeout(stall_seconds):
                    await send(response)
            except TimeoutError:
                raise CallError(f"no response was read for {stall_seconds:g} s", grpc.StatusCode.ABORTED) from None

    async def _make_room(self, size: int) -> None:
        while self._bytes and self._bytes + size > protocol.CHUNK_BYTES:
            self._due.set()
            self._has_room.clear()
            await self._has_room.wait()
        self._bytes += size
        self._send_within(_RESULT_LINGER_SECONDS)

    def _send_within(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        if not self._timer or self._timer.when() > loop.time() + seconds:
            self._stop_timer()
            self._timer = loop.call_later(seconds, self._due.set)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
