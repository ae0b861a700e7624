"""TLS and bearer tokens."""

import hashlib
import ssl
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import grpc

from kernelfit import protocol
from kernelfit_service.server.calls import CallError, observe_call
from kernelfit_service.server.metrics import Metrics
from kernelfit_service.server.settings import Settings, StartError

# Probes carry no token.
_OPEN_SERVICE = "/grpc.health.v1.Health/"
_LEAST_TOKEN_CHARACTERS = 16


def server_credentials(settings: Settings) -> grpc.ServerCredentials | None:
    if not settings.tls_cert or not settings.tls_key:
        return None
    try:
        # gRPC would only say that it cannot bind the port.
        trial = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        trial.load_cert_chain(settings.tls_cert, settings.tls_key, password="")
        if settings.tls_client_ca:
            trial.load_verify_locations(settings.tls_client_ca)
    except OSError as error:
        raise StartError(f"the TLS files must be PEM, with an unencrypted key that fits: {error}") from error
    authority = settings.tls_client_ca.read_bytes() if settings.tls_client_ca else None
    pair = (settings.tls_key.read_bytes(), settings.tls_cert.read_bytes())
    return grpc.ssl_server_credentials([pair], authority, require_client_auth=authority is not None)


class TokenInterceptor(grpc.aio.ServerInterceptor):
    """Refuses a call without a known token before any of its messages is read."""

    def __init__(self, token_file: Path, metrics: Metrics) -> None:
        # Tokens are compared by their hashes, so that timing tells nothing about them.
        self._hashes = {_hash(token) for token in _read_tokens(token_file)}
        self._metrics = metrics
        self._refusal: Any = grpc.stream_stream_rpc_method_handler(self._refuse)

    async def intercept_service(
        self, continuation: Callable[[grpc.HandlerCallDetails], Awaitable[Any]], details: grpc.HandlerCallDetails
    ) -> Any:
        header = str(dict(details.invocation_metadata or ()).get(protocol.AUTHORIZATION, ""))
        scheme, _, token = header.partition(" ")
        known = scheme.lower() == "bearer" and _hash(token.strip()) in self._hashes
        return await continuation(details) if known or details.method.startswith(_OPEN_SERVICE) else self._refusal

    async def _refuse(self, _requests: object, context: Any) -> None:
        async def refuse(_owner: object) -> None:
            raise CallError("the bearer token is missing or wrong", grpc.StatusCode.UNAUTHENTICATED)

        await observe_call("unauthenticated", context, self._metrics, refuse)


def _read_tokens(path: Path) -> list[str]:
    try:
        lines = [line.strip() for line in path.read_text(encoding="utf-8-sig").splitlines()]
    except (OSError, UnicodeError) as error:
        raise StartError(f"cannot read {path} as UTF-8 text") from error
    tokens = [line for line in lines if line and not line.startswith("#")]
    if not tokens or any(len(token) < _LEAST_TOKEN_CHARACTERS or not token.isascii() for token in tokens):
        raise StartError(f"{path} needs tokens of at least {_LEAST_TOKEN_CHARACTERS} ASCII characters, one per line")
    return tokens


def _hash(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="replace")).digest()
