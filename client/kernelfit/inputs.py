"""Turns paths into the inputs of a request: walks directories, and finds the files that belong together."""

import io
import json
import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO

from kernelfit.headers import find_headers

STANDARD_INPUT = "-"

_VERSION_CONTROL = frozenset((".git", ".hg", ".svn"))
# What Triton writes for one kernel under one stem. The first three can be analysed, best first.
_TRITON_CODE = (".hsaco", ".amdgcn", ".llir")
_TRITON_FILES = (*_TRITON_CODE, ".json", ".ttir", ".ttgir", ".glir", ".source")
_LARGEST_TRITON_JSON = 1 << 20
_DEVICE_TRIPLE = "-amdgcn-amd-amdhsa"
_OTHER_STAGES = (".bc", ".tmp.bc", ".o", ".out")


@dataclass(frozen=True)
class Input:
    """One thing to analyse. `name` is what its reports carry as `input`."""

    name: str
    content: Path | bytes
    # Headers by the path that includes them, relative to the source; Triton's files by their base names.
    attachments: Mapping[str, Path | bytes] = field(default_factory=dict)
    # Found by walking a directory: if it holds no kernel it is skipped, and is no error.
    discovered: bool = False
    # Why it cannot be read. Such an input is reported as failed and is not sent.
    error: str = ""
    # The temporary file behind `content` for a pipe. It is removed when the input is dropped.
    spool: IO[bytes] | None = field(default=None, repr=False, compare=False)


def expand(
    sources: Iterable[str | os.PathLike[str] | Input], include_directories: Sequence[str | os.PathLike[str]] = ()
) -> list[Input]:
    """The inputs that these files and directories hold, in a stable order. `-` is standard input.

    A file reached by several links counts once. A path that cannot be read gives an input with `error` set.
    A ready-made `Input` is passed on as it is.
    """
    walker = _Walker()
    for source in sources:
        if isinstance(source, Input):
            walker.add_ready(source)
        else:
            walker.add(os.fspath(source))
    search_path = [Path(directory) for directory in include_directories]
    return [
        _with_headers(found, search_path) if isinstance(key, tuple) else found
        for key, found in _join_triton(_without_repeated_temporaries(walker.found))
    ]


# A file's device and inode, or a serial number for an input that needs no more work.
_Key = tuple[int, int] | int


class _Walker:
    def __init__(self) -> None:
        self.found: dict[_Key, Input] = {}
        self._directories: set[tuple[int, int]] = set()
        self._links: set[_Key] = set()

    def add_ready(self, ready: Input) -> None:
        self.found[len(self.found)] = ready

    def add(self, name: str) -> None:
        try:
            if name == STANDARD_INPUT:
                self.found[-1, len(self.found)] = _spool("<stdin>", sys.stdin.buffer if sys.stdin else io.BytesIO())
                return
            path = Path(name)
            status = path.stat()
            if stat.S_ISDIR(status.st_mode):
                self._walk(name)
            elif stat.S_ISREG(status.st_mode):
                self._add_file(name, status, discovered=False, link=False)
            elif stat.S_ISFIFO(status.st_mode):
                with path.open("rb") as pipe:
                    self.found[-1, len(self.found)] = _spool(name, pipe)
            else:
                self.add_ready(Input(name, b"", error=f"{name} is not a file, a directory or a pipe"))
        except OSError as error:
            self.add_ready(_unreadable(name, error))

    def _walk(self, root: str) -> None:
        pending = [root]
        while pending:
            directory = pending.pop()
            try:
                entries = self._list_once(directory)
            except OSError as error:
                self.add_ready(_unreadable(directory, error))
                continue
            subdirectories = []
            for entry in entries:
                try:
                    if entry.is_dir() and entry.name not in _VERSION_CONTROL:
                        subdirectories.append(entry.path)
                    elif entry.is_file():
                        self._add_file(entry.path, entry.stat(), discovered=True, link=entry.is_symlink())
                except OSError as error:
                    self.add_ready(_unreadable(entry.path, error))
            pending += reversed(subdirectories)

    def _list_once(self, directory: str) -> list[os.DirEntry[str]]:
        status = Path(directory).stat()
        if (status.st_dev, status.st_ino) in self._directories:
            return []
        self._directories.add((status.st_dev, status.st_ino))
        with os.scandir(directory) as entries:
            return sorted(entries, key=lambda entry: (entry.is_symlink(), entry.name))

    def _add_file(self, name: str, status: os.stat_result, *, discovered: bool, link: bool) -> None:
        """Of a file's several names, one that the user gave wins, and then one that is not a symbolic link."""
        key = (status.st_dev, status.st_ino)
        earlier = self.found.get(key)
        if earlier and not (earlier.discovered and (not discovered or (key in self._links and not link))):
            return
        if link:
            self._links.add(key)
        else:
            self._links.discard(key)
        error = "" if os.access(name, os.R_OK) else f"cannot read {name}: Permission denied"
        self.found[key] = Input(name, Path(name), discovered=discovered, error=error)


def _unreadable(name: str, error: OSError) -> Input:
    return Input(name, b"", error=f"cannot read {name}: {error.strerror}")


def _spool(name: str, pipe: IO[bytes]) -> Input:
    """A pipe can be read only once, and may carry more than fits in memory."""
    import tempfile

    spool = tempfile.NamedTemporaryFile(prefix="kernelfit-")  # noqa: SIM115 - lives as long as the input
    shutil.copyfileobj(pipe, spool)
    spool.flush()
    return Input(name, Path(spool.name), spool=spool)


def _without_repeated_temporaries(found: Mapping[_Key, Input]) -> Mapping[_Key, Input]:
    """Of the stages that clang's `-save-temps` leaves for one target, the assembly says most.

    The bitcode is from before optimisation, so compiling it would give figures that the build never had.
    """
    stems = [item.name.removesuffix(".s") for item in found.values() if item.name.endswith(".s")]
    repeats = {stem + suffix for stem in stems if _DEVICE_TRIPLE in Path(stem).name for suffix in _OTHER_STAGES}
    return {key: item for key, item in found.items() if not (item.discovered and item.name in repeats)}


def _join_triton(found: Mapping[_Key, Input]) -> Iterator[tuple[_Key, Input]]:
    """Replaces the files of each Triton kernel by one input, which stands where the first of them stood."""
    stems: dict[_Key, str] = {}
    groups: dict[str, dict[str, Input]] = {}
    for key, item in found.items():
        if isinstance(key, tuple) and item.name.endswith(_TRITON_FILES) and not item.error:
            stem, dot, extension = item.name.rpartition(".")
            stems[key] = stem
            groups.setdefault(stem, {})[dot + extension] = item
    joined = {stem: kernel for stem, files in groups.items() if (kernel := _triton_kernel(stem, files))}
    emitted = set()
    for key, item in found.items():
        stem = stems.get(key, "")
        if stem not in joined:
            yield key, item
        elif stem not in emitted:
            emitted.add(stem)
            yield -1, joined[stem]


def _triton_kernel(stem: str, given: Mapping[str, Input]) -> Input | None:
    """The best form of the kernel among those given, or else on disk, with the JSON that holds its launch."""
    metadata = _beside(stem, ".json", given)
    if not metadata or not _is_triton_metadata(metadata):
        return None
    on_disk = {suffix: path for suffix in _TRITON_CODE if (path := _beside(stem, suffix, given))}
    best = next((suffix for suffix in _TRITON_CODE if suffix in given), next(iter(on_disk), None))
    if best is None:
        return None
    attachments = {Path(stem + ".json").name: metadata}
    if best == ".hsaco" and ".amdgcn" in on_disk:
        attachments[Path(stem + ".amdgcn").name] = on_disk[".amdgcn"]
    return Input(stem + best, on_disk[best], attachments, all(item.discovered for item in given.values()))


def _beside(stem: str, suffix: str, given: Mapping[str, Input]) -> Path | None:
    return Path(stem + suffix) if suffix in given or os.access(stem + suffix, os.R_OK) else None


def _is_triton_metadata(path: Path) -> bool:
    """A damaged file counts, so that the service reports it, and does not show the kernel without its LDS."""
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_TRITON_JSON)
    except OSError:
        return False
    try:
        metadata = json.loads(data)
    except (ValueError, RecursionError):
        return b'"num_warps"' in data or path.with_name(f"__grp__{path.name}").exists()
    return isinstance(metadata, dict) and "num_warps" in metadata and "shared" in metadata


def _with_headers(item: Input, include_directories: Sequence[Path]) -> Input:
    if item.error or not isinstance(item.content, Path):
        return item
    try:
        headers = find_headers(item.content, Path() if item.spool else item.content.parent, include_directories)
    except OSError as error:
        return _unreadable(error.filename or item.name, error)
    except ValueError as error:
        return replace(item, error=str(error))
    return replace(item, attachments=headers) if headers else item
