"""The synchronous client."""

import queue
import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import Self, TypeVar, Unpack

import grpc

from kernelfit import queries
from kernelfit.connection import Connection
from kernelfit.session import AnalyzeArguments, Session, Source
from kernelfit.v1 import service_pb2 as api
from kernelfit.v1.occupancy_pb2 import OccupancyColumns
from kernelfit.v1.report_pb2 import Report
from kernelfit.v1.service_pb2_grpc import KernelfitServiceStub
from kernelfit.v1.target_pb2 import Target

Request = TypeVar("Request")
Response = TypeVar("Response")


class Client(Connection[grpc.Channel]):
    """A connection to a service, which threads may share. Calls raise subclasses of KernelfitError."""

    _made_stub: KernelfitServiceStub | None = None

    def analyze(
        self,
        inputs: Source | Iterable[Source],
        targets: str | Iterable[str] = (),
        *,
        timeout: float | None = None,
        **arguments: Unpack[AnalyzeArguments],
    ) -> "Analysis":
        """Analyses files, directories or `Input`s. Iterate over the result to run it."""
        return Analysis(self, inputs, targets, timeout, arguments)

    def occupancy(self, target: str, *, timeout: float | None = None, **numbers: Unpack[queries.Numbers]) -> Report:
        """The occupancy of one set of numbers, and the budget for a wanted residency."""
        return self._call(self._stub().ComputeOccupancy, queries.occupancy_request(target, numbers), timeout).report

    def occupancy_batch(
        self, target: str, *, timeout: float | None = None, **columns: Unpack[queries.Columns]
    ) -> OccupancyColumns:
        """The occupancy of up to a million sets of numbers, given as columns."""
        if (request := queries.batch_request(target, columns)) is None:
            return OccupancyColumns()
        return self._call(self._stub().ComputeOccupancyBatch, request, timeout).columns

    def targets(self, names: str | Iterable[str] = (), *, timeout: float | None = None) -> list[Target]:
        """The targets with these IDs or product names, or all of them."""
        return list(self._call(self._stub().ListTargets, queries.targets_request(names), timeout).targets)

    def capabilities(self, *, timeout: float | None = None) -> api.GetCapabilitiesResponse:
        """The service's versions, formats and limits."""
        return self._call(self._stub().GetCapabilities, api.GetCapabilitiesRequest(), timeout)

    def close(self) -> None:
        """Cancels open calls, and stops the private service if there is one."""
        self._closed = True
        if self._channel:
            self._channel.close()
        self._stop_service()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def _stub(self) -> KernelfitServiceStub:
        channel = self._connect(grpc.insecure_channel, grpc.secure_channel)
        self._made_stub = self._made_stub or KernelfitServiceStub(channel)
        return self._made_stub

    def _call(
        self, method: "grpc.UnaryUnaryMultiCallable[Request, Response]", request: Request, timeout: float | None
    ) -> Response:
        attempts = self._attempts(timeout)
        while True:
            try:
                return method(request, **self._call_options(attempts))
            except grpc.RpcError as failure:
                time.sleep(attempts.delay_after(failure))
                self._check_open()


class Analysis(Session[Client, Generator[Report, None, None]]):
    """Yields each report exactly once, as it is ready, even if a replica dies on the way. Closing it cancels."""

    def __iter__(self) -> Iterator[Report]:
        return self._begin(self._run())

    def close(self) -> None:
        if reports := self._iterator():
            reports.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def _run(self) -> Generator[Report, None, None]:
        yield from self._prepare()
        while self._pending:
            failure = None
            try:
                yield from self._attempt()
            except grpc.RpcError as error:
                failure = error
            time.sleep(self._delay_before_retry(failure))

    def _attempt(self) -> Iterator[Report]:
        needed: queue.SimpleQueue[Sequence[api.Digest]] = queue.SimpleQueue()
        manifest = self._manifest()

        def requests() -> Iterator[api.AnalyzeRequest]:
            """gRPC runs this in a thread of its own."""
            yield manifest
            while digests := needed.get():
                yield from self._uploads(digests)

        call = self._client._stub().Analyze(requests(), **self._client._call_options(self._attempts))
        try:
            for response in call:
                if response.needed or response.last:
                    needed.put(() if response.last else response.needed)
                yield from self._accept(response)
        finally:
            call.cancel()
            needed.put(())
