import grpc
import pytest
from grpc import StatusCode

from kernelfit import errors
from kernelfit.retry import Attempts, RetryPolicy

FROM_THE_SERVICE = ("x-request-id", "abc")


def failure(code, *trailers):
    return grpc.aio.AioRpcError(code, grpc.aio.Metadata(), grpc.aio.Metadata(*trailers), "details")


def delays(attempts, error):
    found = []
    with pytest.raises(errors.KernelfitError) as raised:
        while True:
            found.append(attempts.delay_after(error))
    return found, type(raised.value)


@pytest.mark.parametrize(
    ("error", "retried", "raised"),
    [
        (failure(StatusCode.UNAVAILABLE), True, errors.UnavailableError),
        (failure(StatusCode.CANCELLED), True, errors.UnavailableError),
        (failure(StatusCode.INTERNAL), True, errors.UnavailableError),
        (failure(StatusCode.ABORTED, FROM_THE_SERVICE), True, errors.UnavailableError),
        (None, True, errors.UnavailableError),
        (failure(StatusCode.INTERNAL, FROM_THE_SERVICE), False, errors.ServiceError),
        (failure(StatusCode.UNIMPLEMENTED), False, errors.ServiceError),
        (failure(StatusCode.RESOURCE_EXHAUSTED), False, errors.InvalidRequestError),
        (failure(StatusCode.UNAUTHENTICATED), False, errors.AuthenticationError),
        (failure(StatusCode.CANCELLED, ("kernelfit-status", "UNAUTHENTICATED")), False, errors.AuthenticationError),
        (failure(StatusCode.DEADLINE_EXCEEDED), False, errors.DeadlineError),
    ],
)
def test_which_failures_are_retried(error, retried, raised):
    found, kind = delays(Attempts(RetryPolicy(), None, "here"), error)
    assert (bool(found), kind) == (retried, raised)
    assert sum(found) <= RetryPolicy().connect_seconds


def test_the_hint_is_a_floor_and_delays_differ():
    full = failure(StatusCode.RESOURCE_EXHAUSTED, ("grpc-retry-pushback-ms", "2000"))
    found, kind = delays(Attempts(RetryPolicy(overload_seconds=100), None, "here"), full)
    assert kind is errors.OverloadedError
    assert min(found) >= 2
    assert 90 < sum(found) <= 100
    assert len(set(found)) == len(found)


def test_no_retry_is_planned_past_the_deadline():
    full = failure(StatusCode.RESOURCE_EXHAUSTED, ("grpc-retry-pushback-ms", "2000"))
    assert delays(Attempts(RetryPolicy(), 1, "here"), full) == ([], errors.OverloadedError)


def test_progress_restores_the_budget():
    attempts = Attempts(RetryPolicy(resume_seconds=10), None, "here")
    for _ in range(2):
        attempts.heard(progress=True)
        assert sum(delays(attempts, None)[0]) > 8
