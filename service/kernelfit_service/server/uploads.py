"""Gets the content of one call's inputs, asking the caller only for what the service lacks."""

import asyncio
import time
import weakref
from collections.abc import AsyncIterator, Callable
from pathlib import Path

import grpc

from kernelfit.v1.common_pb2 import ERROR_CODE_INVALID_INPUT, Error
from kernelfit.v1.service_pb2 import AnalyzeRequest, Chunk, Digest
from kernelfit_service.server.cache.store import MAX_ENTRY_BYTES, Store
from kernelfit_service.server.calls import CallError
from kernelfit_service.server.content import Content
from kernelfit_service.server.workers.worker import JobError

# An input with more than this, its attachments included, is spooled to disk.
_MAX_BYTES_IN_MEMORY = 1 << 20
_MAX_BYTES_WITHOUT_THREAD = 256 << 10


class _Transfer:
    def __init__(self, content: Content) -> None:
        self.content = content
        self.ended = asyncio.Event()
        self.error: OSError | None = None

    async def append(self, data: bytes) -> None:
        try:
            if len(data) > _MAX_BYTES_WITHOUT_THREAD:
                await asyncio.to_thread(self.content.append, data)
            else:
                self.content.append(data)
        except OSError as error:
            self.error = error


class Uploads:
    def __init__(self, store: Store, spool: Path, ask: Callable[[Digest], None], stall_seconds: float) -> None:
        self._store = store
        self._spool = spool
        self._ask = ask
        self._stall_seconds = stall_seconds
        self._awaited: dict[str, _Transfer] = {}
        # Inputs often share headers.
        self._held: weakref.WeakValueDictionary[tuple[str, int], Content] = weakref.WeakValueDictionary()
        self._last_heard = 0.0
        self._caller_closed = False

    async def fetch(self, digests: list[Digest]) -> list[Content]:
        """The content of one input and its attachments. Raises JobError if some is not what its digest claims."""
        spool = self._spool if sum(digest.size_bytes for digest in digests) > _MAX_BYTES_IN_MEMORY else None
        started = [await self._start(digest, spool) for digest in digests]
        return [await self._finish(found) if isinstance(found, _Transfer) else found for found in started]

    async def receive(self, requests: AsyncIterator[AnalyzeRequest]) -> None:
        """Takes in the caller's chunks, for as long as the call lasts."""
        async for request in requests:
            if request.HasField("manifest"):
                raise CallError("only the first message may hold a manifest")
            for chunk in request.chunks:
                await self._take(chunk)
        self._caller_closed = True
        self._check_open()

    def _check_open(self) -> None:
        if self._caller_closed and self._awaited:
            raise CallError("the caller closed its side before it had uploaded what the service needs")

    async def _start(self, digest: Digest, spool: Path | None) -> Content | _Transfer:
        if held := self._held.get((digest.sha256, digest.size_bytes)):
            return held
        if digest.sha256 not in self._awaited and (stored := await self._store.get(digest.sha256)) is not None:
            transfer = _Transfer(Content(digest, spool))
            await transfer.append(stored)
            if transfer.content.genuine and not transfer.error:
                return transfer.content
        if digest.sha256 not in self._awaited:
            self._awaited[digest.sha256] = _Transfer(Content(digest, spool))
            self._check_open()
            self._ask(digest)
        return self._awaited[digest.sha256]

    async def _finish(self, transfer: _Transfer) -> Content:
        asked = time.monotonic()
        while not transfer.ended.is_set():
            patience = max(asked, self._last_heard) + self._stall_seconds - time.monotonic()
            if patience <= 0:
                raise CallError(f"no upload came for {self._stall_seconds:g} s", grpc.StatusCode.ABORTED)
            try:
                async with asyncio.timeout(patience):
                    await transfer.ended.wait()
            except TimeoutError:
                continue
        if transfer.error:
            raise transfer.error
        if not transfer.content.genuine:
            message = "the upload does not match its digest; was the file changed or removed while it was sent?"
            raise JobError(Error(code=ERROR_CODE_INVALID_INPUT, message=message))
        return transfer.content

    async def _take(self, chunk: Chunk) -> None:
        transfer = self._awaited.get(chunk.sha256)
        if not transfer:
            raise CallError("a chunk came for content that the service has not asked for")
        data, content = chunk.data, transfer.content
        await transfer.append(data)
        if data and not content.overflowed:
            self._last_heard = time.monotonic()
        if not chunk.last:
            return
        del self._awaited[chunk.sha256]
        transfer.ended.set()
        if content.genuine and not transfer.error:
            self._held[content.sha256, content.size] = content
            if self._store and content.size <= MAX_ENTRY_BYTES:
                await self._store.put(content.sha256, content.read())
