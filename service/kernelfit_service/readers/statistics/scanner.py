"""Streams a log through the parsers. Text that holds no trigger costs only a few substring searches."""

import re
from collections.abc import Iterator, Sequence
from typing import IO

from kernelfit_service.readers.statistics.record import Parser, Record

CHUNK_CHARACTERS = 1 << 20

# Colours and cursor moves; then links, titles and Buildkite's timestamps.
_ESCAPE = re.compile(r"\x1b(?:\[[0-9;?]*[A-Za-z]|\(B|[\]_][^\x07\x1b\n]*(?:\x07|\x1b\\))")
_TIME = (
    r"(?:\d{4}[-/]\d\d[-/]\d\d[T ]|[A-Z][a-z]{2}[ ][ \d]\d[ ])?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d|[ ]UTC)?"
)
_PREFIX = re.compile(
    rf"""(?:
        [^\t]*+\t[^\t]*+\t(?=\d{{4}}-\d\d-\d\dT)  # the job and step of `gh run view --log`
      | (?:{_TIME})(?:[ ]\d\d[OE][ +]|:?(?:[ ]|$))  # with GitLab's stream mark, or without
      | \[(?:{_TIME}|[ ]*+\d+\.\d+s?)\](?:[ ]|$)
      | \#\d+[ ]\d+\.\d+(?:[ ]|$)  # docker build
      | >[ ]?  # quoted in a mail
    ){{1,8}}""",
    re.VERBOSE,
)


def scan(text: IO[str], parsers: Sequence[Parser]) -> Iterator[tuple[int, Record]]:
    """Each record, with the index of the parser that found it."""
    first = 1
    while chunk := text.read(CHUNK_CHARACTERS):
        chunk += text.readline(CHUNK_CHARACTERS)
        if "\x1b" in chunk:
            chunk = _ESCAPE.sub("", chunk)
        # Logs that were joined keep a byte order mark each, and text copied from a page has no-break spaces.
        chunk = chunk.replace("\ufeff", "").replace("\0", "").replace("\u00a0", " ").removesuffix("\n")
        folded = chunk.encode("ascii", "replace").lower()
        lines: list[str] = []
        for index, parser in enumerate(parsers):
            hits = _lines_with(folded, parser.triggers)
            if hits or parser.busy:
                lines = lines or chunk.split("\n")
                yield from ((index, record) for record in _feed(parser, lines, hits, first))
        first += folded.count(b"\n") + 1
    for index, parser in enumerate(parsers):
        yield from ((index, record) for record in parser.finish())


def _lines_with(folded: bytes, triggers: Sequence[bytes]) -> list[int]:
    hits = set()
    for trigger in triggers:
        line = counted = 0
        position = folded.find(trigger)
        while position >= 0:
            line += folded.count(b"\n", counted, position)
            hits.add(line)
            counted = folded.find(b"\n", position)
            position = folded.find(trigger, counted) if counted >= 0 else -1
    return sorted(hits)


def _feed(parser: Parser, lines: Sequence[str], hits: Sequence[int], first: int) -> Iterator[Record]:
    index = 0
    for hit in (*hits, len(lines)):
        while index <= hit:
            if not parser.busy:
                index = hit
            if index < len(lines):
                line = lines[index]
                prefix = _PREFIX.match(line)
                yield from parser.feed(line[prefix.end() :] if prefix else line, first + index)
            index += 1
