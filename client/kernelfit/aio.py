"""The asyncio client. Its methods are those of `Client`, awaited."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Sequence
from typing import TYPE_CHECKING, Self, TypeVar, Unpack

import grpc

from kernelfit import queries
from kernelfit.connection import Connection
from kernelfit.session import AnalyzeArguments, Session, Source
from kernelfit.v1 import service_pb2 as api
from kernelfit.v1.occupancy_pb2 import OccupancyColumns
from kernelfit.v1.report_pb2 import Report
from kernelfit.v1.service_pb2_grpc import KernelfitServiceStub
from kernelfit.v1.target_pb2 import Target

if TYPE_CHECKING:
    from kernelfit.v1.service_pb2_grpc import KernelfitServiceAsyncStub

Request = TypeVar("Request")
Response = TypeVar("Response")


class AsyncClient(Connection[grpc.aio.Channel]):
    """A connection to a service, for the tasks of one event loop."""

    _made_stub: "KernelfitServiceAsyncStub | None" = None

    def analyze(
        self,
        inputs: Source | Iterable[Source],
        targets: str | Iterable[str] = (),
        *,
        timeout: float | None = None,
        **arguments: Unpack[AnalyzeArguments],
    ) -> "AsyncAnalysis":
        """Use the result with `async for`."""
        return AsyncAnalysis(self, inputs, targets, timeout, arguments)

    async def occupancy(
        self, target: str, *, timeout: float | None = None, **numbers: Unpack[queries.Numbers]
    ) -> Report:
        request = queries.occupancy_request(target, numbers)
        return (await self._call((await self._stub()).ComputeOccupancy, request, timeout)).report

    async def occupancy_batch(
        self, target: str, *, timeout: float | None = None, **columns: Unpack[queries.Columns]
    ) -> OccupancyColumns:
        if (request := queries.batch_request(target, columns)) is None:
            return OccupancyColumns()
        return (await self._call((await self._stub()).ComputeOccupancyBatch, request, timeout)).columns

    async def targets(self, names: str | Iterable[str] = (), *, timeout: float | None = None) -> list[Target]:
        request = queries.targets_request(names)
        return list((await self._call((await self._stub()).ListTargets, request, timeout)).targets)

    async def capabilities(self, *, timeout: float | None = None) -> api.GetCapabilitiesResponse:
        return await self._call((await self._stub()).GetCapabilities, api.GetCapabilitiesRequest(), timeout)

    async def close(self) -> None:
        self._closed = True
        if self._channel:
            await self._channel.close(None)
        await asyncio.to_thread(self._stop_service)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_exception: object) -> None:
        await self.close()

    async def _stub(self) -> "KernelfitServiceAsyncStub":
        if not self._channel:
            await asyncio.to_thread(self._address)
        channel = self._connect(grpc.aio.insecure_channel, grpc.aio.secure_channel)
        self._made_stub = self._made_stub or KernelfitServiceStub(channel)
        return self._made_stub

    async def _call(
        self, method: "grpc.aio.UnaryUnaryMultiCallable[Request, Response]", request: Request, timeout: float | None
    ) -> Response:
        attempts = self._attempts(timeout)
        while True:
            try:
                return await method(request, **self._call_options(attempts))
            except grpc.RpcError as failure:
                await asyncio.sleep(attempts.delay_after(failure))
                self._check_open()


class AsyncAnalysis(Session[AsyncClient, AsyncGenerator[Report, None]]):
    """Yields each report exactly once, as it is ready. Closing it, or cancelling its task, cancels the work."""

    def __aiter__(self) -> AsyncIterator[Report]:
        return self._begin(self._run())

    async def close(self) -> None:
        if reports := self._iterator():
            await reports.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_exception: object) -> None:
        await self.close()

    async def _run(self) -> AsyncGenerator[Report, None]:
        for report in await asyncio.to_thread(self._prepare):
            yield report
        while self._pending:
            failure = None
            try:
                async with contextlib.aclosing(self._attempt()) as reports:
                    async for report in reports:
                        yield report
            except grpc.RpcError as error:
                failure = error
            await asyncio.sleep(self._delay_before_retry(failure))

    async def _attempt(self) -> AsyncGenerator[Report, None]:
        needed: asyncio.Queue[Sequence[api.Digest]] = asyncio.Queue()
        manifest = self._manifest()

        async def requests() -> AsyncIterator[api.AnalyzeRequest]:
            yield manifest
            while digests := await needed.get():
                uploads = self._uploads(digests)
                while request := await asyncio.to_thread(next, uploads, None):
                    yield request

        stub = await self._client._stub()
        call = stub.Analyze(requests(), **self._client._call_options(self._attempts))
        try:
            async for response in call:
                if response.needed or response.last:
                    needed.put_nowait(() if response.last else response.needed)
                for report in self._accept(response):
                    yield report
        except grpc.aio.AioRpcError as failure:
            if failure.code() is grpc.StatusCode.INTERNAL and not failure.trailing_metadata():
                # When a write fails, grpc.aio hides why, such as a wrong token. A plain call fails with the cause.
                await stub.ListTargets(api.ListTargetsRequest(), **self._client._call_options(self._attempts))
            raise
        finally:
            call.cancel()
            needed.put_nowait(())
