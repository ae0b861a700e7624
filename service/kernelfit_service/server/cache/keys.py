"""Cache keys. Each covers all that can change an answer: content, targets, options, compilers and our own code."""

import hashlib
import os
from pathlib import Path

import kernelfit.v1
import kernelfit_service
from kernelfit.v1.service_pb2 import Digest
from kernelfit_service.v1.job_pb2 import Job

# Byte code and compiled extensions are built from the sources beside them.
_DERIVED = (".pyc", ".pyi", ".so")


class Keys:
    def __init__(self, *circumstances: object) -> None:
        """`circumstances` are whatever else an answer depends on, such as the toolchain's fingerprint."""
        packages = (Path(kernelfit_service.__path__[0]), Path(kernelfit.v1.__path__[0]))
        self._salt = hashlib.sha256(repr((circumstances, [source_digest(path) for path in packages])).encode()).digest()

    def of_job(self, job: Job) -> str:
        """For a job that holds its content."""
        return self._key(b"job", job.SerializeToString(deterministic=True))

    def of_input(self, job: Job, digests: list[Digest]) -> str:
        """For a job whose content is still known only by its digests."""
        claimed = repr([(digest.sha256, digest.size_bytes) for digest in digests]).encode()
        return self._key(b"input" + claimed, job.SerializeToString(deterministic=True))

    def _key(self, prefix: bytes, message: bytes) -> str:
        digest = hashlib.sha256(self._salt + prefix)
        digest.update(message)
        return digest.hexdigest()


def source_digest(package: Path) -> str:
    """The same wherever and whenever the same sources are installed, so that replicas share their entries."""
    digest = hashlib.sha256()
    for directory, subdirectories, names in os.walk(package):
        subdirectories[:] = sorted(set(subdirectories) - {"__pycache__"})
        for name in sorted(name for name in names if not name.endswith(_DERIVED)):
            content = Path(directory, name).read_bytes()
            digest.update(os.fsencode(f"{directory.removeprefix(str(package))}/{name}:{len(content)}:") + content)
    return digest.hexdigest()
