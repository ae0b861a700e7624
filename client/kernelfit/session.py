"""The state of one analysis across its attempts: what to send, and what has arrived. Both clients drive it."""

import hashlib
import io
import os
import sys
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypedDict, TypeVar

from kernelfit import protocol
from kernelfit.connection import Connection
from kernelfit.errors import InvalidRequestError, ServiceError
from kernelfit.inputs import Input, expand
from kernelfit.queries import target_names
from kernelfit.v1.common_pb2 import ERROR_CODE_INVALID_INPUT, Error
from kernelfit.v1.options_pb2 import AnalyzeOptions
from kernelfit.v1.report_pb2 import Report
from kernelfit.v1.service_pb2 import AnalyzeRequest, AnalyzeResponse, Digest, ManifestInput, RewrittenModule

Client = TypeVar("Client", bound=Connection[Any])
Reports = TypeVar("Reports")
Source = str | os.PathLike[str] | Input
# The service only saves bandwidth by these IDs, since the client drops repeats anyway.
_MAX_RECEIVED_IDS = 500_000


class Progress(NamedTuple):
    inputs: int
    finished: int
    reports: int
    uploaded_bytes: int
    retries: int


class AnalyzeArguments(TypedDict, total=False):
    options: AnalyzeOptions | None
    # Where to look for the headers of OpenCL C, after the source's own directory.
    include_directories: Sequence[str | os.PathLike[str]]
    # Neither read nor write the service's caches.
    no_cache: bool
    # Called on each response and each retry, by whoever iterates.
    on_progress: Callable[[Progress], None] | None


class Session(Generic[Client, Reports]):
    def __init__(
        self,
        client: Client,
        sources: Source | Iterable[Source],
        targets: str | Iterable[str],
        timeout: float | None,
        arguments: AnalyzeArguments,
    ) -> None:
        if unknown := arguments.keys() - AnalyzeArguments.__annotations__.keys():
            raise TypeError(f"analyze() got an unexpected keyword argument {unknown.pop()!r}")
        self._sources = [sources] if isinstance(sources, str | os.PathLike | Input) else list(sources)
        self._targets = target_names(targets)
        self._client = client
        self._attempts = client._attempts(timeout)
        self._running: weakref.ref[Reports] | None = None
        self._arguments = arguments
        self._expanded: list[Input] | None = None
        self._contents: dict[str, Path | bytes] = {}
        self._pending: dict[str, ManifestInput] = {}
        self._received: dict[str, set[str]] = {}
        self._pieces: dict[str, list[bytes]] = {}
        self._finished = self._reports = self._uploaded_bytes = self._retries = 0
        #: The discovered files that hold no kernel.
        self.skipped: list[str] = []
        #: The modules that `AnalyzeOptions.rewrite` asked for.
        self.rewritten: list[RewrittenModule] = []

    @property
    def inputs(self) -> list[str]:
        """The inputs' names, in the order given, with directories expanded."""
        return list(dict.fromkeys(_text(item.name) for item in self._expand()))

    @property
    def progress(self) -> Progress:
        inputs = self._finished + len(self._pending)
        return Progress(inputs, self._finished, self._reports, self._uploaded_bytes, self._retries)

    def _begin(self, reports: Reports) -> Reports:
        """The analysis runs only while its iterator lives, so leaving a loop early cancels it."""
        if self._running:
            raise InvalidRequestError("an analysis can be iterated only once; keep its reports in a list")
        self._running = weakref.ref(reports)
        return reports

    def _iterator(self) -> Reports | None:
        return self._running() if self._running else None

    def _expand(self) -> list[Input]:
        if self._expanded is None:
            self._expanded = expand(self._sources, self._arguments.get("include_directories", ()))
        return self._expanded

    def _prepare(self) -> list[Report]:
        """Hashes the inputs. Returns the reports of those that cannot be read."""
        failed = {}
        for item in self._expand():
            name, problem = _text(item.name), item.error
            try:
                if not problem:
                    self._add(name, item)
            except OSError as error:
                problem = f"cannot read {error.filename or item.name}: {error.strerror}"
            if problem:
                report = Report(input=name, error=Error(code=ERROR_CODE_INVALID_INPUT, message=_text(problem)))
                report.id = protocol.report_id(report)
                failed[name] = report
        self._finished = self._reports = len(failed)
        return list(failed.values())

    def _add(self, name: str, item: Input) -> None:
        entry = ManifestInput(name=name, digest=self._digest(item.content), discovered=item.discovered)
        for attached, content in sorted(item.attachments.items()):
            entry.attachments.add(name=_text(attached), digest=self._digest(content))
        if self._pending.setdefault(name, entry) != entry:
            raise InvalidRequestError(f"two different inputs are named {name}")

    def _digest(self, content: Path | bytes) -> Digest:
        digest, size = hashlib.sha256(), 0
        for piece in _pieces(content):
            digest.update(piece)
            size += len(piece)
        self._contents[digest.hexdigest()] = content
        return Digest(sha256=digest.hexdigest(), size_bytes=size)

    def _manifest(self) -> AnalyzeRequest:
        """Asks for what is still missing."""
        self._pieces.clear()
        request = AnalyzeRequest()
        manifest = request.manifest
        manifest.inputs.extend(self._pending.values())
        manifest.targets.extend(map(_text, self._targets))
        manifest.options.CopyFrom(self._arguments.get("options") or AnalyzeOptions())
        manifest.no_cache = self._arguments.get("no_cache", False)
        manifest.received.extend([known for ids in self._received.values() for known in ids][:_MAX_RECEIVED_IDS])
        return request

    def _uploads(self, needed: Iterable[Digest]) -> Iterator[AnalyzeRequest]:
        """Reads as it goes, and packs small files together."""
        request, size = AnalyzeRequest(), 0
        for digest in needed:
            try:
                # Whatever the service asks, it gets only what the manifest offered.
                for piece in _pieces(self._contents.get(digest.sha256, b""), digest.size_bytes):
                    if size + len(piece) > protocol.CHUNK_BYTES:
                        yield request
                        request, size = AnalyzeRequest(), 0
                    request.chunks.add(sha256=digest.sha256, data=piece)
                    size += len(piece)
                    self._uploaded_bytes += len(piece)
            except OSError:
                # The content ends early, and so the service fails just this input.
                pass
            request.chunks.add(sha256=digest.sha256, last=True)
        yield request

    def _accept(self, response: AnalyzeResponse) -> list[Report]:
        """Returns the reports that are new."""
        reports = [report for report in response.reports if self._is_new(report.input, report.id)]
        self._reports += len(reports)
        for module in response.rewritten:
            self._pieces.setdefault(module.id, []).append(module.ir)
            if not module.partial:
                module.ir = b"".join(self._pieces.pop(module.id))
                if self._is_new(module.input, module.id):
                    self.rewritten.append(module)
        for finished in response.finished:
            if self._pending.pop(finished.name, None) is None:
                raise ServiceError(f"the service finished {finished.name}, which was not waiting")
            self._received.pop(finished.name, None)
            self._finished += 1
            if finished.skipped:
                self.skipped.append(finished.name)
        self._attempts.heard(progress=bool(reports or response.finished))
        self._announce()
        return reports

    def _is_new(self, name: str, identifier: str) -> bool:
        received = self._received.setdefault(name, set())
        new = identifier not in received
        received.add(identifier)
        return new

    def _delay_before_retry(self, failure: Exception | None) -> float:
        """Raises if something is missing, and the call is not to be tried again."""
        if not self._pending:
            return 0
        delay = self._attempts.delay_after(failure)
        self._retries += 1
        self._announce()
        return delay

    def _announce(self) -> None:
        if on_progress := self._arguments.get("on_progress"):
            on_progress(self.progress)


def _pieces(content: Path | bytes, limit: int = sys.maxsize) -> Iterator[bytes]:
    """With the size that was hashed as `limit`, a log that has grown since then still matches its digest."""
    with io.BytesIO(content) if isinstance(content, bytes) else Path(content).open("rb", buffering=0) as file:
        while piece := file.read(min(protocol.CHUNK_BYTES, limit)):
            limit -= len(piece)
            yield piece


def _text(name: str) -> str:
    """A file's name need not be UTF-8, but a protobuf string must."""
    return name.encode(errors="surrogateescape").decode(errors="backslashreplace")
