import os
import time
from pathlib import Path

import pytest

from kernelfit_service.server.cpus import available_cpus
from kernelfit_service.server.scratch import scratch_directory
from kernelfit_service.server.settings import parse_settings

FILE = __file__


def test_the_default_listens_on_loopback_only():
    settings = parse_settings([], {"XDG_CACHE_HOME": "/var/cache"})
    assert (settings.listen, settings.http_listen) == ("127.0.0.1:50051", None)
    assert settings.cache_dir == Path("/var/cache/kernelfit")


def test_flags_win_over_variables():
    variables = {"KERNELFIT_WORKERS": "3", "KERNELFIT_CACHE_SIZE": "5 MB", "KERNELFIT_COMPILER": "a=sh, b=sh"}
    settings = parse_settings(["--workers", "7", "--behind-proxy"], variables)
    assert (settings.workers, settings.cache_size, settings.behind_proxy) == (7, 5 << 20, True)
    assert [name for name, _ in settings.compiler] == ["a", "b"]


def test_a_private_service_ignores_the_variables_of_a_shared_one():
    variables = {"KERNELFIT_LISTEN": "0.0.0.0:1", "KERNELFIT_TOKEN_FILE": "/missing", "KERNELFIT_WORKERS": "3"}
    settings = parse_settings(["--private"], variables)
    assert (settings.token_file, settings.workers) == (None, 3)


@pytest.mark.parametrize(
    "arguments",
    [
        "--listen [::1]:1",
        "--listen localhost:1",
        "--listen unix:/run/kernelfit",
        "--listen 0.0.0.0:1 --behind-proxy",
        f"--listen 0.0.0.0:1 --tls-cert {FILE} --tls-key {FILE} --token-file {FILE}",
        f"--listen 0.0.0.0:1 --tls-cert {FILE} --tls-key {FILE} --tls-client-ca {FILE}",
    ],
)
def test_safe_ways_to_listen(arguments):
    assert parse_settings(arguments.split(), {}).listen == arguments.split()[1]


@pytest.mark.parametrize(
    ("arguments", "variables", "message"),
    [
        ("--listen 0.0.0.0:1", {}, "nothing authenticates"),
        ("--listen [::]:1", {"KERNELFIT_BEHIND_PROXY": "false"}, "nothing authenticates"),
        ("--listen localhost.example:1", {}, "nothing authenticates"),
        (f"--listen 0.0.0.0:1 --tls-cert {FILE} --tls-key {FILE}", {}, "nothing authenticates"),
        (f"--listen 0.0.0.0:1 --token-file {FILE}", {}, "in the clear"),
        (f"--tls-cert {FILE}", {}, "go together"),
        (f"--tls-client-ca {FILE}", {}, "needs --tls-cert"),
        ("--listen 50051", {}, "HOST:PORT"),
        ("--compiler rocm=/missing/llc", {}, "not an executable"),
        ("--job-timeout 0", {}, "above 0"),
        ("--job-timeout nan", {}, "seconds"),
        ("", {"KERNELFIT_WORKERS": "0"}, "KERNELFIT_WORKERS"),
        ("", {"KERNELFIT_QUEUE_SIZE": "lots"}, "KERNELFIT_QUEUE_SIZE"),
        ("", {"KERNELFIT_REDIS_URL": "http://user:hunter2@host"}, "redis://"),
    ],
)
def test_wrong_or_unsafe_settings_are_refused(arguments, variables, message, capsys):
    with pytest.raises(SystemExit) as raised:
        parse_settings(arguments.split(), variables)
    printed = capsys.readouterr().err
    assert raised.value.code == 2
    assert message in printed
    assert "hunter2" not in printed


@pytest.mark.parametrize(
    ("membership", "files", "expected"),
    [
        ("0::/", {"cpu.max": "250000 100000"}, 3),
        ("0::/", {"cpu.max": "max 100000"}, 16),
        ("0::/pod/box", {"pod/box/cpu.max": "max 100000", "pod/cpu.max": "50000 100000"}, 1),
        ("3:cpu,cpuacct:/x", {"cpu,cpuacct/cpu.cfs_quota_us": "400", "cpu,cpuacct/cpu.cfs_period_us": "100"}, 4),
        ("1:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 16),
    ],
)
def test_workers_follow_the_cgroup_quota(tmp_path, monkeypatch, membership, files, expected):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _pid: range(16), raising=False)
    for name, text in {"../../../proc/self/cgroup": membership, **files}.items():
        path = (tmp_path / "sys/fs/cgroup" / name).resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{text}\n")
    assert available_cpus(tmp_path) == expected


def test_only_abandoned_scratch_directories_are_removed(tmp_path):
    abandoned = tmp_path / "kernelfit-service-old"
    (abandoned / "worker").mkdir(parents=True)
    with scratch_directory(tmp_path) as live:
        for directory in (abandoned, live):
            os.utime(directory, (time.time() - 3600,) * 2)
        with scratch_directory(tmp_path) as new:
            assert set(tmp_path.iterdir()) == {live, new}
