"""Which failures are retried, after how long, and what is raised when the retries run out."""

import random
import time
from typing import Any, NamedTuple

from grpc import StatusCode

from kernelfit import errors, protocol

_FIRST_DELAY_SECONDS = 0.05
_LONGEST_DELAY_SECONDS = 1.0
# A proxy that loses its replica resets the stream, which gRPC reports as CANCELLED or as one of these.
_BROKEN = (StatusCode.INTERNAL, StatusCode.UNKNOWN)
_PASSING = (StatusCode.UNAVAILABLE, StatusCode.ABORTED, StatusCode.CANCELLED)
_FINAL: dict[StatusCode, type[errors.KernelfitError]] = {
    StatusCode.INVALID_ARGUMENT: errors.InvalidRequestError,
    StatusCode.RESOURCE_EXHAUSTED: errors.InvalidRequestError,
    StatusCode.UNAUTHENTICATED: errors.AuthenticationError,
    StatusCode.PERMISSION_DENIED: errors.AuthenticationError,
}


class RetryPolicy(NamedTuple):
    """How many seconds a call may spend waiting to retry. Each report that arrives restarts the counts."""

    # While the service has not answered this call at all.
    connect_seconds: float = 3
    # After it has, and went away.
    resume_seconds: float = 60
    # While it says that it is full.
    overload_seconds: float = 600


class Attempts:
    """The retries of one call."""

    def __init__(self, policy: RetryPolicy, timeout: float | None, place: str) -> None:
        self._policy = policy
        self._deadline = None if timeout is None else time.monotonic() + timeout
        self._place = place
        self._answered = False
        self._failures = 0
        self._waited: dict[type, float] = {}

    def time_left(self) -> float | None:
        return None if self._deadline is None else max(self._deadline - time.monotonic(), 0)

    def heard(self, progress: bool) -> None:
        self._answered = True
        if progress:
            self._failures = 0
            self._waited.clear()

    def delay_after(self, failure: Any) -> float:
        """Seconds to wait after this RpcError, or after None for a stream that ended early. Raises to give up."""
        error = self._translate(failure) if failure else errors.UnavailableError(f"{self._place} ended the call early")
        growth = 2 ** min(self._failures, 8)
        if isinstance(error, errors.OverloadedError):
            self._answered = True
            budget, delay = self._policy.overload_seconds, error.retry_after_seconds * min(growth, 2)
        elif isinstance(error, errors.UnavailableError):
            budget = self._policy.resume_seconds if self._answered else self._policy.connect_seconds
            delay = min(_FIRST_DELAY_SECONDS * growth, _LONGEST_DELAY_SECONDS)
        else:
            raise error from failure
        # Clients that failed together must not come back together.
        delay = max(delay, _FIRST_DELAY_SECONDS) * random.uniform(1, 2)
        self._failures += 1
        waited = self._waited[type(error)] = self._waited.get(type(error), 0) + delay
        left = self.time_left()
        if waited > budget or (left is not None and delay >= left):
            raise error from failure
        return delay

    def _translate(self, failure: Any) -> errors.KernelfitError:
        code, details = failure.code(), failure.details() or failure.code().name
        trailers = {key: str(value) for key, value in failure.trailing_metadata() or ()}
        request_id, hint = trailers.get(protocol.REQUEST_ID, ""), trailers.get(protocol.RETRY_HINT, "")
        if code is StatusCode.CANCELLED and (real := StatusCode.__members__.get(trailers.get(protocol.STATUS, ""))):
            code, details = real, f"the service answered {real.name}"
        error: errors.KernelfitError
        if code is StatusCode.RESOURCE_EXHAUSTED and hint.isdecimal():
            error = errors.OverloadedError(f"{self._place} is overloaded: {details}")
            error.retry_after_seconds = int(hint) / 1000
        elif code in _PASSING or (code in _BROKEN and not request_id):
            error = errors.UnavailableError(f"cannot reach {self._place}: {details}")
        elif code is StatusCode.DEADLINE_EXCEEDED:
            error = errors.DeadlineError(f"{self._place} did not finish in time")
        elif code in _FINAL:
            error = _FINAL[code](details)
        else:
            error = errors.ServiceError(f"{self._place} failed: {details}" + (request_id and f" (call {request_id})"))
        error.request_id = request_id
        return error
