"""A pipeline that does what its input says, so that tests can make a real worker misbehave.

Each line is a kernel, and becomes a follow-up job: `NAME [ACTION [ARGUMENT]]`. A line that starts with `!` is an
action for the first job itself. A report's `code_bytes` is the length of its line. Its first note differs in every
run, which tells a cached or shared answer from a new one; its second is what the action returned.
"""

import hashlib
import mmap
import os
import resource
import socket
import subprocess
import sys
import time
from pathlib import Path

from kernelfit.v1 import common_pb2
from kernelfit.v1.report_pb2 import Report
from kernelfit_service.v1.job_pb2 import Blob, Job, JobOutput, RewrittenModule

FORMATS = ("script",)


class Toolchain:
    fingerprint = "scripted"

    def __init__(self, *_settings, **_named):
        pass

    def readable_paths(self):
        return []

    def start(self):
        pass

    def backend(self):
        return self

    def version(self):
        return "scripted"

    def versions(self):
        return {"": "scripted"}

    def clang_version(self):
        return ""


def attempt(action):
    try:
        return repr(action())
    except OSError as error:
        return type(error).__name__


def wait_for(path):
    while not Path(path).exists():
        time.sleep(0.01)


def fail(secret):
    raise ValueError(secret)


ACTIONS = {
    "": lambda _: "",
    "sleep": lambda seconds: time.sleep(float(seconds)),
    "wait": wait_for,
    "abort": lambda _: os.abort(),
    "raise": fail,
    "eat": lambda size: len(bytearray(int(size))),
    "pad": lambda size: os.urandom(int(size) // 2).hex(),
    "child": lambda _: subprocess.run([sys.executable, "-S", "-c", "import time; time.sleep(100)"], check=False),
    "environment": lambda _: dict(os.environ),
    "limits": lambda _: [resource.getrlimit(getattr(resource, f"RLIMIT_{name}"))[1] for name in ("CPU", "FSIZE")],
    "read": lambda path: attempt(Path(path).read_text),
    "write": lambda path: attempt(lambda: Path(path).write_text("x")),
    "connect": lambda port: attempt(lambda: socket.create_connection(("127.0.0.1", int(port)), 1)),
}


def run(job, _toolchain, _deadline):
    if job.owed:
        yield from run_kernel(job)
    elif job.input.path or job.attachments:
        notes = [f"{blob.name} {sha256(blob)}" for blob in (job.input, *job.attachments)]
        yield JobOutput(report=Report(kernel="digests", notes=notes))
    elif not job.input.content:
        yield JobOutput(report=Report(error={"code": common_pb2.ERROR_CODE_NO_KERNELS, "message": "no kernels"}))
    else:
        for line in job.input.content.decode().splitlines():
            name, action, argument = words(line)
            if name == "!":
                ACTIONS[action](argument)
            else:
                owed = [Report(kernel=name, target=target) for target in job.targets or ["gfx900"]]
                yield JobOutput(follow_up=Job(input=Blob(content=line.encode()), options=job.options, owed=owed))


def run_kernel(job):
    _, action, argument = words(job.input.content.decode())
    result = ACTIONS.get(action, str)(argument)
    for report in job.owed:
        report.resources.code_bytes = len(job.input.content)
        report.notes.extend([os.urandom(8).hex(), str(result)])
        if action == "error":
            report.error.code = common_pb2.ErrorCode.Value(f"ERROR_CODE_{argument}")
        yield JobOutput(report=report, transient=action == "transient")
        if action == "rewrite":
            yield JobOutput(rewritten=RewrittenModule(target=report.target, ir=b"0123456789" * int(argument)))
        if action == "abort-after-one":
            os.abort()


def words(line):
    return (*line.split(maxsplit=2), "", "")[:3]


def sha256(blob):
    if not blob.path or not Path(blob.path).stat().st_size:
        return hashlib.sha256(blob.content).hexdigest()
    with Path(blob.path).open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return hashlib.sha256(content).hexdigest()
