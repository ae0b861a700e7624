"""Damaged inputs may give figures or a clear error, and nothing else. KERNELFIT_FUZZ_ROUNDS makes a longer run."""

import io
import json
import os
import random
import zipfile

import pytest

from kernelfit_service.errors import AnalysisError
from kernelfit_service.readers.items import Failure, Recorded
from tests.support import hip
from tests.support.logs import SAMPLES
from tests.support.reading import read

ROUNDS = int(os.environ.get("KERNELFIT_FUZZ_ROUNDS", "150"))
NUMBERS = (0, 1, 0x7F, 0xFF, 0xFFFF, 0x7FFFFFFF, 0xFFFFFFFF, 2**63 - 1, 2**64 - 1)
WORDS = (b"\n", b",", b'"', b": ", b"-1", b"9" * 30, b"9" * 5000, b"[", b"{", b"null", b"true", b"\xff", b"\0")
WORDS += ("²".encode(), "٣".encode(), b"\\ud800", b"0", b"[" * 3000)


def damaged(content, generator, places):
    data = bytearray(content)
    for _ in range(generator.choice((1, 1, 2, 4, 12))):
        at, span = generator.choice(places), generator.choice((1, 2, 4, 8, 40))
        match generator.randrange(12):
            case 0:
                del data[at:]
            case 1:
                del data[at : at + span]
            case 2:
                data[at:at] = content[generator.choice(places) :][: 10 * span]
            case 3 | 4 | 5 | 6 | 7 if b"\0" not in content:
                data[at : at + span - 1] = generator.choice(WORDS)
            case 3 | 4 | 5 | 6 | 7:
                data[at : at + min(span, 8)] = generator.choice(NUMBERS).to_bytes(8, "little")[:span]
            case _:
                data[at : at + 1] = generator.randbytes(1)
    return bytes(data)


def variations(content, seed, rounds=ROUNDS):
    # Most of a binary is padding.
    generator, places = random.Random(seed), [index for index, byte in enumerate(content) if byte]
    return (damaged(content, generator, places) for _ in range(rounds))


def survives(content, targets=(), attachments=None):
    try:
        items = read(content, *targets, attachments=attachments)
    except AnalysisError as error:
        items = [Failure(error)]
    assert items
    for item in items:
        # Whatever goes into a report must be valid UTF-8.
        if isinstance(item, Failure):
            assert isinstance(item.error, AnalysisError)
            assert 10 < len(str(item.error)) < 2000
            assert f"{item.error} {item.kernel} {item.member} {item.target}".encode()
        elif isinstance(item, Recorded):
            assert f"{item.figures.kernel} {item.figures.compiler} {item.member}".encode()


def small():
    return hip.llc(hip.kernel_ir(), "-mcpu=gfx90a", "-filetype=obj")


def archive():
    name = "long_name_of_an_object.o"
    return hip.run("llvm-ar-22", "qc", "out", name, files={name: small()})[0]


def wheel(method):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as file:
        file.writestr(zipfile.ZipInfo("kernels.hsaco"), small(), method)
    return buffer.getvalue()


def yaml_remarks():
    flags = ("-mcpu=gfx90a", "-pass-remarks-analysis=kernel-resource-usage", "-pass-remarks-output=out")
    return hip.run("llc-22", "in.ll", *flags, files={"in.ll": hip.kernel_ir()})[0]


COMPILED = {
    "relocatable": small,
    "code object": hip.code_object,
    "host object": hip.hip_object,
    "bundle": lambda: hip.hip("-c", "--offload-device-only")[0],
    "compressed": lambda: hip.hip("-c", "--offload-device-only", "--offload-compress")[0],
    "package": lambda: hip.hip_object("-fgpu-rdc", "--offload-new-driver"),
    "windows": lambda: hip.hip("-c", "--target=x86_64-pc-windows-msvc")[0],
    "archive": archive,
    "deflate": lambda: wheel(zipfile.ZIP_DEFLATED),
    "bzip2": lambda: wheel(zipfile.ZIP_BZIP2),
    "assembly": lambda: hip.llc(hip.kernel_ir(), "-mcpu=gfx90a"),
    "yaml": yaml_remarks,
}


@pytest.mark.needs(*hip.TOOLS, "llvm-ar-22")
@pytest.mark.parametrize("kind", COMPILED)
def test_compiler_output(kind):
    for content in variations(COMPILED[kind](), kind):
        survives(content, ["gfx90a"])


@pytest.mark.parametrize("kind", SAMPLES)
def test_statistics(kind):
    text, targets = SAMPLES[kind]
    for content in variations(text.encode(), kind, 2 * ROUNDS):
        survives(content, targets)


@pytest.mark.needs(*hip.TOOLS)
def test_triton_json():
    metadata = {"name": "k", "num_warps": 4, "shared": 8, "target": {"arch": "gfx90a"}, "triton_version": "3.5.1"}
    for content in variations(json.dumps(metadata).encode(), 0):
        survives(small(), attachments={"k.json": content})
