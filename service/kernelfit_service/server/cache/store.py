"""The interface of a cache, and the wrappers that make any cache safe to rely on."""

import hashlib
import logging
import time
from collections.abc import Sequence
from typing import Protocol

from kernelfit_service.server.metrics import Metrics

log = logging.getLogger(__name__)

MAX_ENTRY_BYTES = 16 << 20
_REST_SECONDS = 5
_CHECKSUM_BYTES = 32


class StoreError(Exception):
    """A cache cannot be reached, read or written."""


class Store(Protocol):
    async def get(self, key: str) -> bytes | None: ...

    async def put(self, key: str, value: bytes) -> None: ...


class Forgiving:
    """Turns failures into misses, and then leaves the cache alone for a while, so that a dead one costs no time."""

    def __init__(self, store: Store, name: str, metrics: Metrics, rest_seconds: float = _REST_SECONDS) -> None:
        self._store = store
        self._name = name
        self._metrics = metrics
        self._rest_seconds = rest_seconds
        self._rests_until = 0.0

    async def get(self, key: str) -> bytes | None:
        try:
            return None if self._resting() else await self._store.get(key)
        except StoreError as error:
            self._rest(error)
            return None

    async def put(self, key: str, value: bytes) -> None:
        try:
            if not self._resting():
                await self._store.put(key, value)
        except StoreError as error:
            self._rest(error)

    def _resting(self) -> bool:
        return time.monotonic() < self._rests_until

    def _rest(self, error: StoreError) -> None:
        self._metrics.count("cache_errors", self._name)
        if not self._resting():
            log.warning("a cache failed; going on without it", extra={"cache": self._name, "cause": str(error)})
            self._rests_until = time.monotonic() + self._rest_seconds


class Checked:
    """Seals each value with a checksum that covers its key, so that a damaged or misplaced entry is a miss."""

    def __init__(self, store: Store, name: str, metrics: Metrics) -> None:
        self._store = store
        self._name = name
        self._metrics = metrics

    async def get(self, key: str) -> bytes | None:
        sealed = await self._store.get(key) or b""
        value = sealed[_CHECKSUM_BYTES:]
        intact = sealed[:_CHECKSUM_BYTES] == _checksum(key, value)
        self._metrics.count("cache_lookups", self._name, "hit" if intact else "corrupt" if sealed else "miss")
        return value if intact else None

    async def put(self, key: str, value: bytes) -> None:
        await self._store.put(key, _checksum(key, value) + value)


def _checksum(key: str, value: bytes) -> bytes:
    checksum = hashlib.sha256(key.encode())
    checksum.update(value)
    return checksum.digest()


class Tiered:
    """Any number of caches, the nearest first. A hit is copied to the nearer ones."""

    def __init__(self, tiers: Sequence[Store] = ()) -> None:
        self._tiers = tiers

    async def get(self, key: str) -> bytes | None:
        for index, tier in enumerate(self._tiers):
            if (value := await tier.get(key)) is not None:
                await Tiered(self._tiers[:index]).put(key, value)
                return value
        return None

    async def put(self, key: str, value: bytes) -> None:
        for tier in self._tiers:
            await tier.put(key, value)

    def __bool__(self) -> bool:
        return bool(self._tiers)
