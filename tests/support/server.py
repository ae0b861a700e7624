"""Runs the real service as a child process, on loopback ports of its own."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families

from kernelfit import Input

SCRIPTED = Path(__file__).with_name("scripted")


class Server:
    def __init__(self, process, directory):
        self.process = process
        self.directory = directory
        self.address = self.http_address = ""

    def log_text(self):
        return (self.directory / "log").read_text()

    def logs(self, event):
        lines = [json.loads(line) for line in self.log_text().split("\n")[:-1] if line.startswith("{")]
        return [line for line in lines if line["event"] == event]

    def http_get(self, path):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with opener.open(f"http://{self.http_address}{path}", timeout=30) as response:
                return response.status, response.read().decode()
        except urllib.error.HTTPError as error:
            with error:
                return error.code, ""

    def metric(self, name, **labels):
        """The sum of the samples that have these labels."""
        families = text_string_to_metric_families(self.http_get("/metrics")[1])
        samples = (sample for family in families for sample in family.samples)
        return sum(s.value for s in samples if s.name == f"kernelfit_{name}" and labels.items() <= s.labels.items())

    def workers(self):
        return children(self.process.pid)


@contextlib.contextmanager
def serve(*flags, scripted=False, environment=None):
    """Yields a Server with one worker and an empty cache, unless the flags say otherwise.

    With `scripted`, its workers run `scripted/scripted_pipeline.py`.
    """
    with tempfile.TemporaryDirectory(prefix="kernelfit-test-") as name:
        directory = Path(name)
        variables = {**os.environ, "KERNELFIT_CACHE_DIR": f"{name}/cache", "TMPDIR": name, **(environment or {})}
        if scripted:
            variables["PYTHONPATH"] = str(SCRIPTED)
        defaults = ("--listen", "127.0.0.1:0", "--http-listen", "127.0.0.1:0", "--workers", "1", "--drain-timeout", "2")
        command = [sys.executable, "-P", "-m", "kernelfit_service", *defaults, *map(str, flags)]
        with (directory / "log").open("w") as log:
            process = subprocess.Popen(command, env=variables, stdin=subprocess.DEVNULL, stderr=log)
        server = Server(process, directory)
        try:
            wait_until(lambda: server.logs("serving") or process.poll() is not None)
            if not server.logs("serving"):
                raise RuntimeError(f"the service did not start: {server.log_text()}")
            (started,) = server.logs("serving")
            server.address, server.http_address = started["address"], started["http_address"]
            yield server
        finally:
            process.terminate()
            try:
                process.wait(30)
            finally:
                process.kill()


def wait_until(condition, seconds=60):
    """Returns the condition's first true value."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"not true within {seconds} s")
        time.sleep(0.02)
    return value


def children(pid):
    found = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with contextlib.suppress(OSError):
            found += map(int, listing.read_text().split())
    return found


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def run_until_left(*command, port, **options):
    """Runs another server, such as Redis, and yields its process once it listens on the port."""

    def listening():
        assert process.poll() is None, f"{command[0]} did not start"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, **options) as process:
        try:
            wait_until(listening)
            yield process
        finally:
            process.kill()


def redis_server(port):
    return run_until_left("redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "", port=port)


def script(*lines, name="script"):
    """An input for the scripted pipeline."""
    return Input(name, "\n".join(lines).encode())


def by_kernel(reports):
    reports = list(reports)
    found = {report.kernel: report for report in reports}
    assert len(found) == len(reports)
    return found


def run_ids(reports):
    """What tells one run of each scripted kernel from another."""
    return {kernel: report.notes[0] for kernel, report in by_kernel(reports).items()}


def resident_bytes(pid, field="VmRSS"):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) << 10 for line in lines if line.startswith(field))
