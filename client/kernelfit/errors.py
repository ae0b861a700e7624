"""Why a whole call failed. An input or kernel that fails is no exception: its report has `error` set."""


class KernelfitError(Exception):
    """The message is fit to show to a user. `request_id` finds the call in the service's logs, if it got there."""

    request_id = ""


class InvalidRequestError(KernelfitError, ValueError):
    """The request or the client's settings are wrong, such as an unknown target. A retry would not help."""


class AuthenticationError(KernelfitError):
    """The service refused the token."""


class UnavailableError(KernelfitError, ConnectionError):
    """The service could not be reached, or went away and did not come back, within the retry policy."""


class OverloadedError(KernelfitError):
    """The service stayed full for as long as the retry policy or the deadline allowed."""

    retry_after_seconds = 0.0


class DeadlineError(KernelfitError, TimeoutError):
    """The call's time ran out. The service has stopped the work."""


class ServiceError(KernelfitError):
    """The service failed in a way that it should not have, or is not kernelfit."""
