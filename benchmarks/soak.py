"""A bounded soak of two replicas behind HAProxy, on loopback: python -m benchmarks.soak [--requests N].

It needs `haproxy` and `redis-server`. Every kernel's LDS size and VGPR count follow from its number, so each report
is checked against figures that do not come from the service.
"""

import argparse
import asyncio
import contextlib
import random
import statistics
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field

from kernelfit import AsyncClient, Input, OverloadedError, RetryPolicy
from tests.support.farm import Farm

TARGETS = ("gfx900", "gfx1100")
QUEUE_JOBS = 32
FLAGS = ("--queue-jobs", QUEUE_JOBS, "--drain-delay", 3, "--drain-timeout", 20, "--cache-size", "4MiB")
CALL_SECONDS = 300
# Memory counts as flat if it grows by less than this share.
FLAT = 0.1
QUICK_SECONDS = 2


def expected(number: int) -> tuple[int, int]:
    """VGPRs, and bytes of LDS."""
    return 4 + number % 97, 4 * (1 + number % 8191)


def module(name: str, numbers: list[int]) -> Input:
    lines = ['target triple = "amdgcn-amd-amdhsa"']
    for number in numbers:
        registers, lds_bytes = expected(number)
        lines += [
            f"@lds{number} = internal addrspace(3) global [{lds_bytes} x i8] poison, align 4",
            f"define amdgpu_kernel void @k{number}() #0 {{",
            f"  store volatile i8 1, ptr addrspace(3) @lds{number}",
            f'  call void asm sideeffect "", "~{{v{registers - 1}}}"()',
            "  ret void\n}",
        ]
    lines.append('attributes #0 = { "amdgpu-flat-work-group-size"="1,256" }')
    return Input(name, "\n".join(lines).encode())


@dataclass
class Load:
    """Requests of which about `fresh` hold kernels that no cache has, and the tally of their answers."""

    fresh: float
    fresh_kernels: int = 1
    chance: random.Random = field(default_factory=lambda: random.Random(1))
    tally: Counter[str] = field(default_factory=Counter)

    async def request(self, client: AsyncClient) -> None:
        chance = self.chance
        modules = {f"{n}.ll": list(range(4 * n, 4 * n + 1 + n % 4)) for n in chance.sample(range(12), 2)}
        if chance.random() < self.fresh:
            modules["fresh.ll"] = [0, *chance.sample(range(100, 1 << 40), self.fresh_kernels)]
        analysis = client.analyze([module(*item) for item in modules.items()], TARGETS, timeout=CALL_SECONDS)
        wanted = {
            (name, f"k{n}", t): expected(n) for name, numbers in modules.items() for n in numbers for t in TARGETS
        }
        seen: Counter[tuple[str, str, str]] = Counter()
        async for report in analysis:
            key = (report.input, report.kernel, report.target)
            seen[key] += 1
            if wanted.get(key) != (report.resources.vector_registers, report.resources.lds_bytes):
                self.tally["wrong"] += 1
                print(f"wrong: {key} {report.error.message}", file=sys.stderr)
        self.tally.update(
            requests=1,
            reports=seen.total(),
            retries=analysis.progress.retries,
            lost=len(wanted.keys() - seen.keys()),
            duplicated=seen.total() - len(seen),
        )

    async def until(self, clients: list[AsyncClient], done: Callable[[], bool]) -> None:
        async def loop(client: AsyncClient) -> None:
            while not done():
                await self.request(client)

        async with asyncio.TaskGroup() as group:
            for client in clients:
                group.create_task(loop(client))

    def report(self, title: str, *more: str) -> bool:
        names = ("requests", "reports", "retries", "lost", "duplicated", "wrong")
        print(f"{title}: {', '.join([*(f'{self.tally[name]} {name}' for name in names), *more])}", flush=True)
        return self.tally["reports"] > 0 and not any(self.tally[name] for name in names[3:])


@contextlib.asynccontextmanager
async def connect(farm: Farm, count: int, retry: RetryPolicy | None = None) -> AsyncIterator[list[AsyncClient]]:
    async with contextlib.AsyncExitStack() as stack:
        yield [await stack.enter_async_context(AsyncClient(farm.address, retry=retry)) for _ in range(count)]


async def failures(farm: Farm, clients: int, requests_between: int) -> bool:
    """Breaks one thing after another under load."""
    load = Load(fresh=0.5)
    events = (
        farm.kill_workers,
        lambda: farm.kill_replica(0),
        lambda: farm.start_replica(0),
        lambda: farm.drain_replica(1),
        farm.stop_redis,
        lambda: farm.start_replica(1),
        farm.kill_workers,
        lambda: None,
    )

    async def break_things() -> None:
        for event in events:
            goal = load.tally["requests"] + requests_between
            while load.tally["requests"] < goal:
                await asyncio.sleep(0.02)
            await asyncio.to_thread(event)

    async with connect(farm, clients) as connected, asyncio.TaskGroup() as group:
        await load.until(connected, group.create_task(break_things()).done)
    return load.report(f"failures, {clients} clients")


async def memory(farm: Farm, clients: int, requests: int) -> bool:
    """Compares memory after a warm-up of a fifth as many requests with memory at the end."""
    load = Load(fresh=0.1)
    async with connect(farm, clients) as connected:
        await load.until(connected, lambda: load.tally["requests"] >= requests // 5)
        before = farm.memory()
        load.tally.subtract(requests=load.tally["requests"], reports=load.tally["reports"])
        await load.until(connected, lambda: load.tally["requests"] >= requests)
        after = farm.memory()
    pairs = list(zip(("fronts", "workers"), before, after, strict=True))
    sizes = [f"{name} {old >> 20} to {new >> 20} MiB" for name, old, new in pairs]
    return load.report("memory", *sizes) and all(new < old * (1 + FLAT) for _, old, new in pairs)


async def overload(farm: Farm, capacity: int, fresh_kernels: int = 16) -> tuple[bool, float]:
    """Ten times as many calls as the queues hold, in a few seconds, with no retries. Also gives the slowest refusal."""
    load = Load(fresh=1, fresh_kernels=fresh_kernels, chance=random.Random(2))
    refusals: list[float] = []
    probes: list[float] = []

    async def call(client: AsyncClient) -> None:
        started = time.monotonic()
        try:
            await load.request(client)
        except OverloadedError:
            refusals.append(time.monotonic() - started)

    async def probe(client: AsyncClient) -> None:
        started = time.monotonic()
        await client.occupancy("gfx900", workgroup_size=256, vector_registers=64)
        probes.append(time.monotonic() - started)

    async with connect(farm, capacity, RetryPolicy(overload_seconds=0)) as connected, asyncio.TaskGroup() as group:
        for client in connected * 10:
            group.create_task(call(client))
            # Started all at once, the calls would mostly wait for this process.
            await asyncio.sleep(0.005)
        for client in connected:
            await probe(client)
    median, slowest = statistics.median(refusals or [0]), max(refusals, default=0)
    refused = f"{len(refusals)} refused (median {median:.2f} s, slowest {slowest:.2f} s)"
    occupancy = f"occupancy calls meanwhile {statistics.median(probes) * 1000:.0f} ms (median)"
    return load.report(f"overload, {10 * capacity} calls", refused, occupancy) and bool(refusals), slowest


async def soak(farm: Farm, clients: int, requests: int) -> bool:
    flat = await memory(farm, clients, requests)
    answered, slowest_refusal = await overload(farm, 2 * QUEUE_JOBS)
    survived = await failures(farm, clients, requests_between=max(requests // 50, 1))
    return flat and answered and slowest_refusal < QUICK_SECONDS and survived


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=64)
    parser.add_argument("--requests", type=int, default=10_000, help="in the memory phase")
    arguments = parser.parse_args()
    with Farm(*FLAGS) as farm:
        farm.start()
        held = asyncio.run(soak(farm, arguments.clients, arguments.requests))
    print("holds" if held else "FAILS")
    return 0 if held else 1


if __name__ == "__main__":
    sys.exit(main())
