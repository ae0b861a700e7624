"""Uploaded bytes: checked against their digest as they arrive, and kept in memory or in a spool file."""

import hashlib
import os
import tempfile
import weakref
from pathlib import Path

from kernelfit.v1.service_pb2 import Digest
from kernelfit_service.v1.job_pb2 import Blob


class Content:
    """Its file, if it has one, is removed when the last reference goes."""

    def __init__(self, claimed: Digest, spool: Path | None) -> None:
        self.sha256 = claimed.sha256
        self.size = claimed.size_bytes
        self._hash = hashlib.sha256()
        self._received = 0
        self._pieces: list[bytes] = []
        self._path: Path | None = None
        if spool:
            descriptor, name = tempfile.mkstemp(prefix="upload-", dir=spool)
            os.close(descriptor)
            self._path = Path(name)
            weakref.finalize(self, self._path.unlink, missing_ok=True)

    @property
    def overflowed(self) -> bool:
        return self._received > self.size

    @property
    def genuine(self) -> bool:
        return self._received == self.size and self._hash.hexdigest() == self.sha256

    def append(self, data: bytes) -> None:
        self._received += len(data)
        if self.overflowed or not data:
            return
        self._hash.update(data)
        if self._path:
            with self._path.open("ab") as file:
                file.write(data)
        else:
            self._pieces.append(data)

    def read(self) -> bytes:
        return self._path.read_bytes() if self._path else b"".join(self._pieces)

    def place_in(self, blob: Blob) -> None:
        if self._path:
            blob.path = str(self._path)
        else:
            blob.content = self.read()
