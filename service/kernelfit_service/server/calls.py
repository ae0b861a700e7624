"""What surrounds every call: who made it, how it fails, and its log line and metrics."""

import asyncio
import itertools
import logging
import math
import os
import re
import time
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import grpc

from kernelfit import protocol
from kernelfit_service.errors import AnalysisError, describe_fault
from kernelfit_service.server.logs import call_fields
from kernelfit_service.server.metrics import Metrics
from kernelfit_service.server.workers.fair_queue import Owner

log = logging.getLogger(__name__)

Response = TypeVar("Response")
_TRACEPARENT = re.compile(r"[0-9a-f]{2}-([0-9a-f]{32})-([0-9a-f]{16})-[0-9a-f]{2}")
_MAX_HEADER_CHARACTERS = 128
# The status travels in a trailer, and clients drop trailers of more than 8 KiB.
_MAX_STATUS_CHARACTERS = 600
_CLOCK_SLACK_SECONDS = 0.05
_serial_numbers = itertools.count()


class CallError(Exception):
    """Ends the call with a gRPC status."""

    def __init__(self, message: str, code: grpc.StatusCode = grpc.StatusCode.INVALID_ARGUMENT) -> None:
        super().__init__(message)
        self.code = code
        self.trailers: dict[str, str] = {}


class OverloadError(CallError):
    def __init__(self, message: str, retry_seconds: float) -> None:
        super().__init__(message, grpc.StatusCode.RESOURCE_EXHAUSTED)
        self.trailers[protocol.RETRY_HINT] = str(round(retry_seconds * 1000))


async def observe_call(
    method: str,
    context: "grpc.aio.ServicerContext[Any, Any]",
    metrics: Metrics,
    handle: Callable[[Owner], Awaitable[Response]],
    level: int = logging.DEBUG,
) -> Response:
    """Runs a handler, and turns its exceptions into statuses. `level` is that of the log line for a success."""
    fields = _identify(context)
    call_fields.set(fields)
    started, remaining = time.monotonic(), context.time_remaining()
    deadline = math.inf if remaining is None else started + remaining
    code = grpc.StatusCode.OK
    try:
        return await handle(Owner(fields["client"], next(_serial_numbers), deadline))
    except asyncio.CancelledError:
        expired = time.monotonic() > deadline - _CLOCK_SLACK_SECONDS
        code = grpc.StatusCode.DEADLINE_EXCEEDED if expired else grpc.StatusCode.CANCELLED
        raise
    except Exception as error:
        failure = _as_call_error(error)
        code = failure.code
    finally:
        seconds = time.monotonic() - started
        metrics.count("calls", method, code.name)
        metrics.observe("call_seconds", seconds, method)
        level = level if code is grpc.StatusCode.OK else logging.INFO
        log.log(level, "call", extra={"method": method, "code": code.name, "seconds": round(seconds, 6)})
    trailers = {**failure.trailers, protocol.REQUEST_ID: fields["request_id"], protocol.STATUS: code.name}
    return await context.abort(code, str(failure)[:_MAX_STATUS_CHARACTERS], tuple(trailers.items()))


def _as_call_error(error: BaseException) -> CallError:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, CallError):
        return error
    if isinstance(error, AnalysisError):
        return CallError(str(error))
    if isinstance(error, grpc.aio.BaseError):
        return CallError("the caller has gone", grpc.StatusCode.CANCELLED)
    log.error("a call failed", exc_info=error)
    return CallError(describe_fault(error), grpc.StatusCode.INTERNAL)


def _identify(context: "grpc.aio.ServicerContext[Any, Any]") -> dict[str, str]:
    headers = {key: str(value[:_MAX_HEADER_CHARACTERS]) for key, value in context.invocation_metadata() or ()}
    fields = {
        "request_id": headers.get(protocol.REQUEST_ID) or os.urandom(8).hex(),
        "client": headers.get(protocol.CLIENT) or context.peer(),
    }
    if trace := _TRACEPARENT.match(headers.get(protocol.TRACEPARENT, "")):
        fields["trace_id"], fields["parent_span_id"] = trace.groups()
    return fields
