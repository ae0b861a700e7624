"""Checks a request before any work is done for it."""

import hashlib
import re
from collections.abc import Collection

from kernelfit.v1 import options_pb2
from kernelfit.v1.service_pb2 import AnalyzeInlineRequest, Digest, InlineFile, Manifest, ManifestInput
from kernelfit_service.options import check
from kernelfit_service.server.calls import CallError
from kernelfit_service.targets import find_target
from kernelfit_service.v1.job_pb2 import Job

MAX_INPUTS = 250_000
_MAX_ATTACHMENTS = 10_000
_MAX_TARGETS = 1000
_MAX_NAME_CHARACTERS = 4096
_MAX_OPTIONS_BYTES = 1 << 20
_SHA256 = re.compile(r"[0-9a-f]{64}")


def digests_of(item: ManifestInput) -> list[Digest]:
    return [item.digest, *(attachment.digest for attachment in item.attachments)]


def size_of(item: ManifestInput) -> int:
    return sum(digest.size_bytes for digest in digests_of(item))


def job_template(manifest: Manifest, compilers: Collection[str]) -> Job:
    """What every job of this manifest has in common. Requests that mean the same give the same template."""
    _check_inputs(manifest)
    options = manifest.options
    if len(manifest.targets) > _MAX_TARGETS or options.ByteSize() > _MAX_OPTIONS_BYTES:
        raise CallError(f"a call takes at most {_MAX_TARGETS} targets and {_MAX_OPTIONS_BYTES} bytes of options")
    if options.compiler and options.compiler not in compilers:
        known = ", ".join(sorted(compilers)) or "only the built-in one"
        raise CallError(f"the service has no compiler named {options.compiler[:80]!r}; it has {known}")
    if options.rewrite and options.detail != options_pb2.DETAIL_ADVISE:
        raise CallError("rewriting needs the detail level `advise`")
    check(options)
    targets = dict.fromkeys(find_target(name[:_MAX_NAME_CHARACTERS]).id for name in manifest.targets)
    job = Job(targets=targets, options=options)
    job.options.goal = options.goal or options_pb2.GOAL_BALANCED
    return job


def _check_inputs(manifest: Manifest) -> None:
    if len(manifest.inputs) > MAX_INPUTS:
        raise CallError(f"a call takes at most {MAX_INPUTS} inputs")
    names = set()
    sizes: dict[str, int] = {}
    for item in manifest.inputs:
        name = item.name
        if not 0 < len(name) <= _MAX_NAME_CHARACTERS:
            raise CallError(f"every input needs a name of 1 to {_MAX_NAME_CHARACTERS} characters")
        if name in names:
            raise CallError(f"two inputs are named {name}")
        names.add(name)
        if len(item.attachments) > _MAX_ATTACHMENTS:
            raise CallError(f"more than {_MAX_ATTACHMENTS} files are attached to {name}")
        for digest in digests_of(item):
            if not _SHA256.fullmatch(digest.sha256):
                raise CallError(f"a digest is not 64 lower-case hexadecimal digits, in {name}")
            if sizes.setdefault(digest.sha256, digest.size_bytes) != digest.size_bytes:
                raise CallError(f"one digest is given with two sizes, in {name}")


def from_inline(request: AnalyzeInlineRequest) -> tuple[Manifest, dict[str, bytes]]:
    """The manifest that says the same, and the content by its SHA-256."""
    contents = {}

    def digest(file: InlineFile) -> Digest:
        data = file.data or file.text.encode()
        sha256 = hashlib.sha256(data).hexdigest()
        contents[sha256] = data
        return Digest(sha256=sha256, size_bytes=len(data))

    if sum(1 + len(file.attachments) for file in request.inputs[: MAX_INPUTS + 1]) > MAX_INPUTS:
        raise CallError(f"a call takes at most {MAX_INPUTS} files")
    manifest = Manifest(targets=request.targets, options=request.options, no_cache=request.no_cache)
    for file in request.inputs:
        item = manifest.inputs.add(name=file.name, digest=digest(file))
        for attachment in file.attachments:
            item.attachments.add(name=attachment.name, digest=digest(attachment))
    return manifest, contents
