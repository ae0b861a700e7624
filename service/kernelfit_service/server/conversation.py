"""The two directions of an Analyze stream, and its orderly end.

If a server ends a stream whose caller has not closed its own side, HAProxy resets it. The caller then sees CANCELLED
in place of the real status, and loses the responses that it has not read yet. So the service first says that it is
done, and gives the caller a moment to close.
"""

import asyncio
import contextlib
from collections.abc import AsyncIterable
from typing import Any, Self

import grpc
from google.protobuf.message import DecodeError

from kernelfit.v1.service_pb2 import AnalyzeRequest, AnalyzeResponse
from kernelfit_service.server.calls import CallError

_CLOSING_SECONDS = 2


class Conversation:
    """Iterating gives the requests."""

    def __init__(self, requests: AsyncIterable[AnalyzeRequest], context: Any) -> None:
        self._context = context
        self._inbox: asyncio.Queue[AnalyzeRequest | CallError | None] = asyncio.Queue(1)
        self._caller_closed = self._said_last = self._sending = False
        # A read that gRPC has begun cannot be taken back, so one task does them all.
        self._reading = asyncio.create_task(self._read(requests))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, kind: type[BaseException] | None, *_details: object) -> None:
        try:
            # Nothing can follow a write that was cut short.
            if kind is not asyncio.CancelledError and not self._sending:
                with contextlib.suppress(TimeoutError, CallError, grpc.aio.BaseError):
                    await asyncio.wait_for(self._let_caller_close(), _CLOSING_SECONDS)
        finally:
            self._reading.cancel()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> AnalyzeRequest:
        request = None if self._caller_closed else await self._inbox.get()
        if isinstance(request, AnalyzeRequest):
            return request
        self._caller_closed = True
        raise request or StopAsyncIteration

    async def send(self, response: AnalyzeResponse) -> None:
        self._sending, self._said_last = True, response.last
        await self._context.write(response)
        self._sending = False

    async def _read(self, requests: AsyncIterable[AnalyzeRequest]) -> None:
        end = None
        try:
            async for request in requests:
                await self._inbox.put(request)
        except (DecodeError, grpc.aio.BaseError):
            end = CallError("a message could not be read as an AnalyzeRequest")
        await self._inbox.put(end)

    async def _let_caller_close(self) -> None:
        if not self._said_last and not self._caller_closed:
            await self.send(AnalyzeResponse(last=True))
        async for _request in self:
            pass
