"""Length-prefixed messages: what passes between the front and a worker, and what spools and cache entries hold."""

import enum
import io
import struct
from typing import IO

HEADER = struct.Struct("!BI")
# In `time.monotonic` seconds, which all processes share.
DEADLINE = struct.Struct("!d")


class Kind(enum.IntEnum):
    # To a worker: a DEADLINE, then a Job to run, or nothing to ask for its capabilities.
    JOB = 1
    DESCRIBE = 2
    # From a worker: READY once; then for each request any number of OUTPUT, and DONE or FAILED with an Error.
    READY = 3
    OUTPUT = 4
    DONE = 5
    FAILED = 6


def frame(kind: Kind, payload: bytes = b"") -> bytes:
    return HEADER.pack(kind, len(payload)) + payload


def read_frame(file: IO[bytes] | io.BufferedIOBase) -> tuple[Kind, bytes] | None:
    """The next frame, or None at the end of the file."""
    header = file.read(HEADER.size)
    if not header:
        return None
    kind, length = HEADER.unpack(header)
    return Kind(kind), file.read(length)
