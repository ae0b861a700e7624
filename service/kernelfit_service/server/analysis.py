"""One Analyze call: admit it, resolve each input, and stream the reports back."""

import asyncio
import math
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path

from kernelfit import protocol
from kernelfit.v1 import common_pb2
from kernelfit.v1.options_pb2 import DETAIL_ADVISE
from kernelfit.v1.report_pb2 import Report
from kernelfit.v1.service_pb2 import AnalyzeRequest, AnalyzeResponse, Manifest, ManifestInput, RewrittenModule
from kernelfit_service.readers.name_hint import name_hint
from kernelfit_service.server.admission import Admission, Window
from kernelfit_service.server.cache.keys import Keys
from kernelfit_service.server.cache.store import Store, Tiered
from kernelfit_service.server.flights import Flights
from kernelfit_service.server.manifests import digests_of, job_template, size_of
from kernelfit_service.server.metrics import Metrics
from kernelfit_service.server.outbox import Outbox
from kernelfit_service.server.resolver import Resolver, Work
from kernelfit_service.server.settings import Settings
from kernelfit_service.server.uploads import Uploads
from kernelfit_service.server.workers.fair_queue import Owner
from kernelfit_service.server.workers.pool import Pool
from kernelfit_service.v1.job_pb2 import Job, JobOutput

Send = Callable[[AnalyzeResponse], Awaitable[None]]
# Enough inputs in progress to hide the round trips of their uploads.
_INPUTS_PER_WORKER = 8
_FOLLOW_UPS_PER_WORKER = 4
_MAX_INPUTS_WITHOUT_THREAD = 500
_DEADLINE_MARGIN = 0.1


@dataclass(frozen=True)
class Replica:
    """What all calls share."""

    settings: Settings
    metrics: Metrics
    pool: Pool
    admission: Admission
    flights: Flights
    keys: Keys
    results: Store
    uploads: Store
    spool: Path


async def analyze(
    replica: Replica,
    owner: Owner,
    manifest: Manifest,
    requests: AsyncIterator[AnalyzeRequest],
    send: Send,
    bytes_held: int = 0,
) -> None:
    """`bytes_held` is content that came with the request, and so takes up room for as long as the call lasts."""
    settings = replica.settings

    def plan() -> tuple[Job, list[tuple[int, ManifestInput]]]:
        template = job_template(manifest, dict(settings.compiler))
        # The largest go first, so that no long compile is left to run alone at the end.
        return template, sorted(((size_of(item), item) for item in manifest.inputs), key=lambda pair: -pair[0])

    template, items = await asyncio.to_thread(plan) if len(manifest.inputs) > _MAX_INPUTS_WITHOUT_THREAD else plan()
    largest = next((size for size, _ in items if size <= settings.max_input_size), 0)
    with replica.admission.admit(owner.client, manifest.ByteSize() + max(largest, bytes_held)):
        call = _Call(replica, owner, manifest, template)
        async with asyncio.TaskGroup() as group:
            receiving = group.create_task(call.uploads.receive(requests))
            group.create_task(call.analyze_all(items))
            await call.outbox.deliver(send, settings.stall_timeout)
            receiving.cancel()


class _Call:
    def __init__(self, replica: Replica, owner: Owner, manifest: Manifest, template: Job) -> None:
        self._replica = replica
        self._template = template
        self._received = set(manifest.received)
        shared, settings = not manifest.no_cache, replica.settings
        self.outbox = Outbox()
        store = replica.uploads if shared else Tiered()
        self.uploads = Uploads(store, replica.spool, self.outbox.ask, settings.stall_timeout)
        # Advice is a search, which gives the best that it has found when the caller's time is nearly up.
        hurried = template.options.detail == DETAIL_ADVISE and owner.deadline < math.inf
        deadline = owner.deadline - (owner.deadline - time.monotonic()) * _DEADLINE_MARGIN if hurried else math.inf
        self._resolver = Resolver(
            replica.keys,
            replica.results if shared else Tiered(),
            replica.flights if shared and not hurried else Flights(replica.spool, replica.metrics),
            lambda job, sink: replica.pool.run(job, owner, sink, deadline),
            lambda: Window(replica.admission, _FOLLOW_UPS_PER_WORKER * settings.workers),
        )

    async def analyze_all(self, items: list[tuple[int, ManifestInput]]) -> None:
        settings = self._replica.settings
        window = Window(self._replica.admission, _INPUTS_PER_WORKER * settings.workers)
        async with asyncio.TaskGroup() as group:
            for size, item in items:
                results = _InputResults(item, self.outbox, self._received, self._replica.metrics)
                if size > settings.max_input_size:
                    await results.refuse(f"it has {size} bytes; the service takes {settings.max_input_size} at most")
                    continue
                vacate = await window.enter(size)
                group.create_task(self._analyze(item, results)).add_done_callback(vacate)
        self.outbox.close()

    async def _analyze(self, item: ManifestInput, results: "_InputResults") -> None:
        job = Job()
        job.CopyFrom(self._template)
        # Without the rest of the name, a copy under another path is a cache hit.
        job.input.name = name_hint(item.name)
        job.discovered = item.discovered
        for attachment in item.attachments:
            job.attachments.add(name=attachment.name)

        async def load() -> object:
            contents = await self.uploads.fetch(digests_of(item))
            for content, blob in zip(contents, (job.input, *job.attachments), strict=True):
                content.place_in(blob)
            return contents

        key = self._replica.keys.of_input(job, digests_of(item))
        await self._resolver.resolve(Work(key, job, load), results.add)
        await results.finish()


class _InputResults:
    """Stamps the outputs of one input with its name and their IDs, and leaves out what the caller has."""

    def __init__(self, item: ManifestInput, outbox: Outbox, received: set[str], metrics: Metrics) -> None:
        self._item = item
        self._outbox = outbox
        self._received = received
        self._metrics = metrics
        self._ids: Counter[str] = Counter()

    async def add(self, output: JobOutput) -> None:
        if output.HasField("report"):
            await self._add_report(output.report)
        elif output.HasField("rewritten"):
            module = RewrittenModule(input=self._item.name, member=output.rewritten.member)
            module.target = output.rewritten.target
            module.id = self._unique(protocol.stable_id("rewritten", module.input, module.member, module.target))
            if module.id not in self._received:
                await self._outbox.add_rewritten(module, output.rewritten.ir)

    async def refuse(self, message: str) -> None:
        await self._add_report(
            Report(error=common_pb2.Error(code=common_pb2.ERROR_CODE_LIMIT_EXCEEDED, message=message))
        )
        await self.finish()

    async def finish(self) -> None:
        await self._outbox.finish_input(self._item.name, skipped=self._item.discovered and not self._ids)

    async def _add_report(self, report: Report) -> None:
        if self._item.discovered and report.error.code == common_pb2.ERROR_CODE_NO_KERNELS:
            return
        report.input = self._item.name
        report.id = self._unique(protocol.report_id(report))
        if report.id not in self._received:
            code = report.error.code
            status = common_pb2.ErrorCode.Name(code).removeprefix("ERROR_CODE_").lower() if code else "ok"
            self._metrics.count("reports", status)
            await self._outbox.add_report(report)

    def _unique(self, identifier: str) -> str:
        """Errors that name no kernel can be alike in all that an ID covers."""
        self._ids[identifier] += 1
        repeats = self._ids[identifier]
        return identifier if repeats == 1 else f"{identifier}-{repeats}"
