"""Replaces a file whole or not at all."""

import os
from collections.abc import Iterable
from pathlib import Path


def write_atomically(path: str | os.PathLike[str], pieces: Iterable[str]) -> None:
    destination = Path(path)
    if destination.exists() and not destination.is_file():  # a pipe or a device must not be replaced
        with destination.open("w", encoding="utf-8") as stream:
            stream.writelines(pieces)
        return
    destination = destination.resolve()
    destination.parent.mkdir(parents=True, exist_ok=True)
    draft = destination.with_name(f".{destination.name}.{os.urandom(4).hex()}")
    try:
        with draft.open("x", encoding="utf-8", newline="") as file:
            if destination.exists():
                draft.chmod(destination.stat().st_mode)
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(destination)
    except OSError as error:
        if error.filename:  # the user never named the draft
            error.filename = os.fspath(path)
        raise
    finally:
        draft.unlink(missing_ok=True)
