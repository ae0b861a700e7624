"""The cache that replicas share: Valkey or Redis."""

import asyncio
import math
from collections.abc import Awaitable
from typing import Any

import redis.asyncio

from kernelfit_service.server.cache.store import StoreError
from kernelfit_service.server.settings import StartError

_PREFIX = "kernelfit:"
_TIMEOUT_SECONDS = 1
_CONNECTIONS = 32


class RedisStore:
    def __init__(self, url: str, ttl_seconds: float) -> None:
        try:
            pool = redis.asyncio.BlockingConnectionPool.from_url(url, max_connections=_CONNECTIONS)
        except ValueError:
            # The library's message could quote the password.
            raise StartError("--redis-url is not a valid URL") from None
        self._client = redis.asyncio.Redis.from_pool(pool)
        self._ttl_seconds = math.ceil(ttl_seconds)

    async def get(self, key: str) -> bytes | None:
        value: bytes | None = await self._within_time(self._client.getex(_PREFIX + key, ex=self._ttl_seconds))
        return value

    async def put(self, key: str, value: bytes) -> None:
        await self._within_time(self._client.set(_PREFIX + key, value, ex=self._ttl_seconds))

    async def close(self) -> None:
        await self._client.aclose()

    @staticmethod
    async def _within_time(command: Awaitable[Any]) -> Any:
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                return await command
        except (redis.RedisError, OSError) as error:
            raise StoreError(str(error) or "no answer in time") from error
