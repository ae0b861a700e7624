"""Where a client connects, and who it says it is. The sync and asyncio clients share this."""

import os
import re
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import grpc

from kernelfit import protocol
from kernelfit.addresses import is_local
from kernelfit.errors import InvalidRequestError
from kernelfit.local import LocalService
from kernelfit.retry import Attempts, RetryPolicy

Channel = TypeVar("Channel")

_OPTIONS = (
    ("grpc.max_receive_message_length", -1),
    # The SDK retries by itself, since it can resume a stream and gRPC cannot.
    ("grpc.enable_retries", 0),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    ("grpc.use_local_subchannel_pool", 1),
    # Notice a replica that vanishes without closing its connections.
    ("grpc.keepalive_time_ms", 20_000),
    ("grpc.http2.ping_timeout_ms", 20_000),
    ("grpc.http2.max_pings_without_data", 0),
)
_ADDRESS = re.compile(r"unix:.+|(?:\[[^\s\]]+\]|[^\s:/\[\]]+):\d{1,5}")


class Tls(NamedTuple):
    """PEM files. Without `ca_cert`, the public authorities are trusted. The other two are for mutual TLS."""

    ca_cert: str | os.PathLike[str] | None = None
    client_cert: str | os.PathLike[str] | None = None
    client_key: str | os.PathLike[str] | None = None


class Connection(Generic[Channel]):
    def __init__(
        self,
        address: str | LocalService | None = None,
        *,
        token: str | None = None,
        tls: Tls | None = None,
        timeout: float | None = None,
        retry: RetryPolicy | None = None,
        name: str | None = None,
        traceparent: str | None = None,
    ) -> None:
        """`address` is `HOST:PORT`, `https://HOST:PORT` or `unix:PATH`. None starts a private service.

        `token` and `tls` default to KERNELFIT_TOKEN, and KERNELFIT_CA_CERT, _CLIENT_CERT and _CLIENT_KEY.
        `timeout` is the default for each call, in seconds, retries included.
        Clients with one `name` count as one when the service shares out its workers.
        `traceparent`, by default TRACEPARENT, puts the caller's trace into the service's logs.
        """
        self._timeout = timeout
        self._retry = retry or RetryPolicy()
        self._credentials: grpc.ChannelCredentials | None = None
        self._channel: Channel | None = None
        self._closed = False
        self._lock = threading.Lock()
        headers = {
            protocol.CLIENT: name or os.urandom(8).hex(),
            protocol.TRACEPARENT: traceparent or os.environ.get("TRACEPARENT", ""),
        }
        if isinstance(address, str):
            token = (os.environ.get("KERNELFIT_TOKEN", "") if token is None else token).strip()
            address, self._credentials = _secure(address.strip(), tls, bool(token))
            headers[protocol.AUTHORIZATION] = token and f"Bearer {token}"
        for header, value in headers.items():
            if not (value.isascii() and value.isprintable()):
                raise InvalidRequestError(f"the value for the {header} header must be printable ASCII")
        self._metadata = tuple((header, value) for header, value in headers.items() if value)
        self._service = address or LocalService()
        if isinstance(self._service, LocalService):
            # Once it is gone, it stays gone.
            self._retry = self._retry._replace(connect_seconds=0, resume_seconds=1)

    def _attempts(self, timeout: float | None) -> Attempts:
        place = self._service if isinstance(self._service, str) else "the local service"
        return Attempts(self._retry, self._timeout if timeout is None else timeout, place)

    def _call_options(self, attempts: Attempts) -> dict[str, Any]:
        return {"timeout": attempts.time_left(), "metadata": self._metadata}

    def _address(self) -> str:
        """Blocks while a local service starts."""
        with self._lock:
            return self._service if isinstance(self._service, str) else self._service.address()

    def _connect(self, insecure: Callable[..., Channel], secure: Callable[..., Channel]) -> Channel:
        self._check_open()
        if self._channel is None:
            address = self._address()
            # A name with several addresses, such as a headless Kubernetes Service, gets calls spread over them.
            extra: tuple[str, Any] = (
                ("grpc.enable_http_proxy", 0) if is_local(address) else ("grpc.lb_policy_name", "round_robin")
            )
            options = (*_OPTIONS, extra)
            with self._lock:
                self._channel = self._channel or (
                    secure(address, self._credentials, options) if self._credentials else insecure(address, options)
                )
        return self._channel

    def _check_open(self) -> None:
        if self._closed:
            raise InvalidRequestError("the client is closed")

    def _stop_service(self) -> None:
        if isinstance(self._service, LocalService):
            self._service.close()


def _secure(given: str, tls: Tls | None, has_token: bool) -> tuple[str, grpc.ChannelCredentials | None]:
    """The address for gRPC, and the credentials for it. `http://` asks for no TLS, whatever the variables say."""
    scheme, address = "", given
    if given.lower().startswith(("http://", "https://")):
        scheme, _, address = given.rstrip("/").partition("://")
        scheme = scheme.lower()
        if not _ADDRESS.fullmatch(address):
            address += ":443" if scheme == "https" else ":80"
    if not _ADDRESS.fullmatch(address):
        raise InvalidRequestError(f"{given!r} is not HOST:PORT, https://HOST:PORT or unix:PATH")
    if scheme == "http":
        if tls is not None:
            raise InvalidRequestError(f"{given} asks for no TLS, but TLS files were given")
        return address, None
    from_variables = Tls(*(os.environ.get(f"KERNELFIT_{field.upper()}") for field in Tls._fields))
    if tls is not None or scheme == "https" or any(from_variables):
        return address, _credentials(from_variables if tls is None else tls)
    if has_token and not is_local(address):
        raise InvalidRequestError(f"the token would cross the network in the clear: use https://{address}")
    return address, None


def _credentials(tls: Tls) -> grpc.ChannelCredentials:
    if bool(tls.client_cert) != bool(tls.client_key):
        raise InvalidRequestError("a client certificate and its key go together")
    authority, certificate, key = (_read_pem(Path(path)) if path else None for path in tls)
    return grpc.ssl_channel_credentials(authority, key, certificate)


def _read_pem(path: Path) -> bytes:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InvalidRequestError(f"cannot read {path}: {error.strerror}") from error
    if b"-----BEGIN" not in content:
        raise InvalidRequestError(f"{path} is not a PEM file")
    return content
