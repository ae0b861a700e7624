import asyncio
import contextlib
import random
import socket
import subprocess
import sys

import pytest

from kernelfit_service.server.cache.disk import DiskStore
from kernelfit_service.server.cache.keys import Keys, source_digest
from kernelfit_service.server.cache.shared import RedisStore
from kernelfit_service.server.cache.store import Checked, Forgiving, StoreError, Tiered
from kernelfit_service.server.metrics import Metrics
from kernelfit_service.v1.job_pb2 import Job

WRITER = """
import asyncio, pathlib, sys
from kernelfit_service.server.cache.disk import DiskStore
async def main(store):
    for n in range(200):
        await store.put(f"{n}", str(n).encode() * 100)
        assert await store.get(f"{n // 2}") == str(n // 2).encode() * 100
asyncio.run(main(DiskStore(pathlib.Path(sys.argv[1]), 1 << 24)))
"""


class Memory(dict):
    async def get(self, key):
        return super().get(key)

    async def put(self, key, value):
        self[key] = value


def test_the_disk_store_stays_bounded_and_keeps_what_is_used(tmp_path):
    async def main(store):
        for n in range(300):
            await store.put(str(n), random.Random(n).randbytes(20_000))
            assert await store.get("0") == random.Random(0).randbytes(20_000)
        return [await store.get(key) is not None for key in ("1", "299")]

    with contextlib.closing(DiskStore(tmp_path / "store", 1 << 20, touch_seconds=0)) as store:
        assert asyncio.run(main(store)) == [False, True]
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) < 1.1 * (1 << 20)
    assert (tmp_path / "store").stat().st_mode & 0o077 == 0


def test_processes_can_share_a_new_disk_store(tmp_path):
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, tmp_path / "store"]) for _ in range(3)]
    assert [writer.wait() for writer in writers] == [0, 0, 0]


@pytest.mark.parametrize("seed", range(10))
def test_damage_anywhere_in_the_file_never_gives_a_wrong_value(tmp_path, seed):
    chance = random.Random(seed)
    values = {str(n): chance.randbytes(chance.randrange(6000)) for n in range(30)}

    async def use(action):
        with contextlib.closing(DiskStore(tmp_path / "store", 1 << 24)) as disk:
            store = Checked(Forgiving(disk, "disk", Metrics(), rest_seconds=0), "disk", Metrics())
            return {key: await action(store, key) for key in values}

    asyncio.run(use(lambda store, key: store.put(key, values[key])))
    content = bytearray((tmp_path / "store").read_bytes())
    for _ in range(40):
        content[chance.randrange(len(content) if seed % 2 else 20_000)] ^= 0xFF
    (tmp_path / "store").write_bytes(content)
    found = asyncio.run(use(lambda store, key: store.get(key)))
    assert all(found[key] in (None, value) for key, value in values.items())


def test_an_unwritable_directory_is_a_miss(tmp_path):
    (tmp_path / "file").touch()
    with contextlib.closing(DiskStore(tmp_path / "file/store", 1 << 20)) as disk:
        store = Forgiving(disk, "disk", Metrics(), rest_seconds=0)
        asyncio.run(store.put("key", b"value"))
        assert asyncio.run(store.get("key")) is None


def test_a_value_under_another_key_is_a_miss():
    memory = Memory()
    store = Checked(memory, "memory", Metrics())
    asyncio.run(store.put("a", b"value"))
    memory["b"] = memory["a"]
    assert [asyncio.run(store.get(key)) for key in "ab"] == [b"value", None]


def test_a_far_hit_fills_the_nearer_tier():
    near, far = Memory(), Memory(key=b"value")
    assert asyncio.run(Tiered([near, far]).get("key")) == b"value"
    assert near == far


def test_a_failed_store_is_left_alone_for_a_while():
    class Broken:
        calls = 0

        async def get(self, _key):
            self.calls += 1
            raise StoreError("down")

    broken = Broken()
    store = Forgiving(broken, "broken", Metrics(), rest_seconds=100)
    assert [asyncio.run(store.get("key")) for _ in range(3)] == [None] * 3
    assert broken.calls == 1


def test_a_redis_that_never_answers_is_given_up_on():
    async def main(port):
        store = RedisStore(f"redis://127.0.0.1:{port}", 60)
        with pytest.raises(StoreError):
            await store.get("key")
        await store.close()

    with socket.create_server(("127.0.0.1", 0)) as silent:
        asyncio.run(main(silent.getsockname()[1]))


def test_keys_change_with_the_toolchain_and_with_our_sources(tmp_path):
    assert Keys("llvm 22").of_job(Job()) == Keys("llvm 22").of_job(Job()) != Keys("llvm 23").of_job(Job())
    for name, text in (("here", "waves = 10"), ("there", "waves = 10"), ("edited", "waves = 16")):
        (tmp_path / name / "targets").mkdir(parents=True)
        (tmp_path / name / "targets/gcn.toml").write_text(text)
    assert source_digest(tmp_path / "here") == source_digest(tmp_path / "there") != source_digest(tmp_path / "edited")
