"""The directory that holds one service's temporary files."""

import contextlib
import fcntl
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

_PREFIX = "kernelfit-service-"
# A service locks its directory just after making it.
_SECONDS_TO_LOCK = 60


@contextlib.contextmanager
def scratch_directory(parent: Path | None = None) -> Iterator[Path]:
    """A directory for this user alone. Those that killed services left beside it are removed."""
    with tempfile.TemporaryDirectory(prefix=_PREFIX, dir=parent, ignore_cleanup_errors=True) as name:
        directory = Path(name)
        with _locked(directory):
            for other in directory.parent.glob(f"{_PREFIX}*"):
                with contextlib.suppress(OSError):
                    _remove_if_abandoned(other)
            yield directory


def _remove_if_abandoned(directory: Path) -> None:
    status = directory.lstat()
    if status.st_uid == os.getuid() and status.st_mtime < time.time() - _SECONDS_TO_LOCK:
        with _locked(directory):
            shutil.rmtree(directory)


@contextlib.contextmanager
def _locked(directory: Path) -> Iterator[None]:
    descriptor = os.open(directory, os.O_RDONLY | os.O_DIRECTORY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)
