"""The handlers of the gRPC service."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from typing import Any

import grpc

from kernelfit import __version__
from kernelfit.v1 import service_pb2 as api
from kernelfit_service import occupancy_queries, targets
from kernelfit_service.server import manifests
from kernelfit_service.server.analysis import Replica, analyze
from kernelfit_service.server.calls import CallError, OverloadError, observe_call
from kernelfit_service.server.conversation import Conversation
from kernelfit_service.server.workers.fair_queue import Owner
from kernelfit_service.server.workers.worker import JobError

SERVICE = api.DESCRIPTOR.services_by_name["KernelfitService"]
MAX_MESSAGE_BYTES = 80 << 20
_MAX_OPEN_BATCHES = 32
_MAX_TARGET_NAMES = 1000
Handler = Callable[[Any, "grpc.aio.ServicerContext[Any, Any]", Owner], Awaitable[Any]]


class Servicer:
    def __init__(self, replica: Replica) -> None:
        self._replica = replica
        self._capabilities: api.GetCapabilitiesResponse | None = None
        self._open_batches = 0
        # One at a time, so that batches cannot take the CPU from all other calls.
        self._batch_turn = asyncio.Lock()

    def add_to(self, server: grpc.aio.Server) -> None:
        unary = grpc.unary_unary_rpc_method_handler
        methods: dict[str, tuple[Callable[..., Any], Handler, int]] = {
            "Analyze": (grpc.stream_stream_rpc_method_handler, self._analyze, logging.INFO),
            "AnalyzeInline": (grpc.unary_stream_rpc_method_handler, self._analyze_inline, logging.INFO),
            "ComputeOccupancy": (unary, self._occupancy, logging.DEBUG),
            "ComputeOccupancyBatch": (unary, self._occupancy_batch, logging.DEBUG),
            "ListTargets": (unary, self._targets, logging.DEBUG),
            "GetCapabilities": (unary, lambda _request, _context, owner: self.capabilities(owner), logging.DEBUG),
        }
        handlers = {
            name: shape(
                self._observed(name, handler, level),
                getattr(api, f"{name}Request").FromString,
                getattr(api, f"{name}Response").SerializeToString,
            )
            for name, (shape, handler, level) in methods.items()
        }
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(SERVICE.full_name, handlers)])

    def _observed(self, name: str, handler: Handler, level: int) -> Callable[[Any, Any], Awaitable[Any]]:
        async def observed(request: Any, context: Any) -> Any:
            metrics = self._replica.metrics
            return await observe_call(name, context, metrics, lambda owner: handler(request, context, owner), level)

        return observed

    async def _analyze(self, requests: AsyncIterator[api.AnalyzeRequest], context: Any, owner: Owner) -> None:
        async with Conversation(requests, context) as conversation:
            try:
                async with asyncio.timeout(self._replica.settings.stall_timeout):
                    first = await anext(conversation, api.AnalyzeRequest())
            except TimeoutError:
                raise CallError("no manifest came", grpc.StatusCode.ABORTED) from None
            if not first.HasField("manifest") or first.chunks:
                raise CallError("the first message must hold the manifest, and nothing else")
            await analyze(self._replica, owner, first.manifest, conversation, conversation.send)

    async def _analyze_inline(self, request: api.AnalyzeInlineRequest, context: Any, owner: Owner) -> None:
        """Plays the caller's part of Analyze."""
        manifest, contents = await asyncio.to_thread(manifests.from_inline, request)
        needed: asyncio.Queue[str] = asyncio.Queue()

        async def upload() -> AsyncIterator[api.AnalyzeRequest]:
            while sha256 := await needed.get():
                yield api.AnalyzeRequest(chunks=[api.Chunk(sha256=sha256, data=contents[sha256], last=True)])

        async def send(response: api.AnalyzeResponse) -> None:
            for digest in response.needed:
                needed.put_nowait(digest.sha256)
            if response.reports or response.rewritten or not response.ListFields():
                await context.write(api.AnalyzeInlineResponse(reports=response.reports, rewritten=response.rewritten))

        await analyze(self._replica, owner, manifest, upload(), send, bytes_held=sum(map(len, contents.values())))

    async def _occupancy(self, request: api.ComputeOccupancyRequest, *_: object) -> api.ComputeOccupancyResponse:
        return api.ComputeOccupancyResponse(report=occupancy_queries.answer_query(request.query))

    async def _occupancy_batch(
        self, request: api.ComputeOccupancyBatchRequest, *_: object
    ) -> api.ComputeOccupancyBatchResponse:
        with self._open_batch():
            async with self._batch_turn:
                answer = await asyncio.to_thread(occupancy_queries.answer_table, request.table)
        return api.ComputeOccupancyBatchResponse(columns=answer)

    @contextlib.contextmanager
    def _open_batch(self) -> Iterator[None]:
        if self._open_batches >= _MAX_OPEN_BATCHES:
            raise OverloadError("too many occupancy batches are waiting", 0.25)
        self._open_batches += 1
        try:
            yield
        finally:
            self._open_batches -= 1

    async def _targets(self, request: api.ListTargetsRequest, *_: object) -> api.ListTargetsResponse:
        if len(request.names) > _MAX_TARGET_NAMES:
            raise CallError(f"a call looks up at most {_MAX_TARGET_NAMES} names")
        found = [targets.find_target(name) for name in request.names] or targets.all_targets()
        return api.ListTargetsResponse(targets=map(occupancy_queries.describe, found))

    async def capabilities(self, owner: Owner) -> api.GetCapabilitiesResponse:
        """Only a worker knows the compilers' versions, so one is asked, once."""
        if not self._capabilities:
            settings, outputs = self._replica.settings, list[bytes]()
            try:
                await self._replica.pool.run(None, owner, outputs.append)
            except JobError as error:
                raise CallError(str(error), grpc.StatusCode.UNAVAILABLE) from error
            limits = api.Limits(
                max_input_bytes=settings.max_input_size,
                max_message_bytes=MAX_MESSAGE_BYTES,
                max_inputs=manifests.MAX_INPUTS,
                max_occupancy_rows=occupancy_queries.MAX_TABLE_ROWS,
                job_timeout_seconds=settings.job_timeout,
                stall_timeout_seconds=settings.stall_timeout,
                worker_memory_bytes=settings.worker_memory,
            )
            known = api.GetCapabilitiesResponse(version=__version__, limits=limits, workers=settings.workers)
            known.MergeFromString(outputs[0])
            self._capabilities = known
        return self._capabilities
