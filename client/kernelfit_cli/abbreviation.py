"""Shortens kernel names and paths so that what tells them apart stays."""

import re
from collections.abc import Iterable
from itertools import groupby

# An identifier stays whole, unless it is one of the long ones that generators build from their settings.
_TOKEN = re.compile(r"::|, |\b\w{1,32}+\b|[^\W_]+|.", re.DOTALL)
_GAP = "…"
_SHORTEST_HEAD = 8
_SHORTEST_WORD = 12
# Joins a kernel to its input, where other inputs have one of that name.
IN_INPUT = " in "
_NARROWEST_WITH_INPUT = 48


def abbreviate(names: Iterable[str], width: int) -> dict[str, str]:
    """A distinct form of each name, of at most `width` characters."""
    distinct = sorted(set(names))
    if all(len(name) <= width for name in distinct):
        return {name: name for name in distinct}
    if width < _NARROWEST_WITH_INPUT or not any(IN_INPUT in name for name in distinct):
        return _abbreviate_alike(distinct, width)
    # Shortened as one text, a kernel and its input would each eat into the other.
    parts = {name: name.partition(IN_INPUT)[::2] for name in distinct}
    inputs = _abbreviate_alike(sorted({source for _, source in parts.values()}), width // 3)
    room = width - len(IN_INPUT) - max(map(len, inputs.values()))
    kernels = _abbreviate_alike(sorted({kernel for kernel, _ in parts.values()}), room)
    short = {
        name: name if len(name) <= width else kernels[kernel] + (source and IN_INPUT + inputs[source])
        for name, (kernel, source) in parts.items()
    }
    return _number_twins(short, width)


def _abbreviate_alike(distinct: list[str], width: int) -> dict[str, str]:
    tokens = [_TOKEN.findall(name) for name in distinct]
    short = {
        name: name if len(name) <= width else _shorten(_clipped(words, forks, width), forks, width)
        for name, words, forks in zip(distinct, tokens, _forks(tokens), strict=True)
    }
    return _number_twins(short, width)


def _forks(tokens: list[list[str]]) -> list[list[int]]:
    """For each name, the positions at which it parts from others that began as it did."""
    forks: list[list[int]] = [[] for _ in tokens]
    pending = [(sorted(range(len(tokens)), key=tokens.__getitem__), 0)]
    while pending:
        members, position = pending.pop()
        if len(members) < 2:
            continue
        first, last = tokens[members[0]], tokens[members[-1]]
        while position < len(first) and first[position] == last[position]:
            position += 1
        for word, branch in groupby(members, key=lambda member: tokens[member][position : position + 1]):
            branch_members = list(branch)
            for member in branch_members if word else ():
                forks[member].append(position)
            pending.append((branch_members, position + 1))
    return forks


def _clipped(words: list[str], forks: list[int], width: int) -> list[str]:
    """Where the forks would not all fit, the longest of them lose their ends, so that none has to go."""
    room = width - _SHORTEST_HEAD - len(forks) - 1
    lengths = [len(words[position]) for position in forks]
    longest = max(lengths, default=0)
    while longest > _SHORTEST_WORD and sum(min(length, longest) for length in lengths) > room:
        longest -= 1
    clip = {position for position in forks if len(words[position]) > longest}
    return [word[: longest - 1] + _GAP if position in clip else word for position, word in enumerate(words)]


def _shorten(words: list[str], forks: list[int], width: int) -> str:
    """Keeps the forks, the last first; then the start of the name, then what stands around the forks."""
    kept: set[int] = set()
    length = len(_GAP)

    def keep(position: int, room: int = width) -> bool:
        nonlocal length
        if not 0 <= position < len(words) or position in kept:
            return True
        gaps = sum(0 <= side < len(words) and side not in kept for side in (position - 1, position + 1)) - 1
        if length + len(words[position]) + gaps > room:
            return False
        kept.add(position)
        length += len(words[position]) + gaps
        return True

    if forks and not keep(forks[-1]):
        return _cut_middle("".join(words[: forks[-1] + 1]), width)
    for position in reversed(forks):
        keep(position, width - _SHORTEST_HEAD)
    head = next((position for position, word in enumerate(words) if word in "<("), len(words) - 1)
    all(keep(position) for position in range(head + 1))
    for distance in range(1, width):
        if not all(keep(fork + side * distance) for fork in reversed(forks or [head]) for side in (-1, 1)):
            break
    if not kept:
        return _cut_middle("".join(words), width)
    runs = groupby(range(len(words)), key=kept.__contains__)
    text = "".join("".join(words[position] for position in run) if is_kept else _GAP for is_kept, run in runs)
    return text.replace(_GAP * 2, _GAP)


def _cut_middle(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width // 3] + _GAP + text[width // 3 + 1 - width :]


def _number_twins(short: dict[str, str], width: int) -> dict[str, str]:
    sharers: dict[str, list[str]] = {}
    for name, form in short.items():
        sharers.setdefault(form, []).append(name)
    for form, names in sharers.items():
        for serial, name in enumerate(names if len(names) > 1 else (), 1):
            short[name] = f"{_cut_middle(form, width - len(f' #{serial}'))} #{serial}"
    return short
