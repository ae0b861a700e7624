"""Splits a segment into groups whose members can legally meet at one place.

Reads move up to the first read of their group, and then writes move down to the last write of theirs. An access joins
a group only if it passes nothing that may touch its bytes, so two writes to one address never share a group.
"""

from __future__ import annotations

from typing import Final, final

from kernelfit_service.engines.lds.accesses import Access, Stream
from kernelfit_service.ir.address import Addresses
from kernelfit_service.ir.address_bits import Bits

# How far a search looks among other streams before it assumes the worst. They keep the time linear.
_STREAMS_SEARCHED: Final = 12
_ACCESSES_SEARCHED: Final = 16
_ANY_STREAM: Final = -1


@final
class Group:
    """Reads, or writes, that can all be made where `members[0]` is."""

    def __init__(self, anchor: Access) -> None:
        self.members = [anchor]
        # The group that the anchor could not join, and the access in the way.
        self.apart_from: Group | None = None
        self.blocker: Access | None = None


@final
class Aliasing:
    """With no address analysis, different streams may always alias."""

    def __init__(self, addresses: Addresses | None) -> None:
        self.addresses = addresses
        self._distances: dict[tuple[int, int], Bits] = {}

    def separate_arrays(self, first: Stream, second: Stream) -> bool:
        if first.origin.base == second.origin.base:
            return False
        identified = (first.variable is not None or first.argument) and (second.variable is not None or second.argument)
        return identified and (first.exclusive or second.exclusive)

    def may_overlap(self, first: Access, second: Access) -> bool:
        """For accesses of different streams that are not in separate arrays."""
        origin, other = first.stream.origin, second.stream.origin
        if self.addresses is None or origin.base != other.base:
            return True
        key = (first.stream.index, second.stream.index)
        if key not in self._distances:
            self._distances[key] = self.addresses.offset_bits(origin.plus(other, -1))
        distance = self._distances[key]
        # They overlap if the distance between the origins is in this range.
        low = second.offset - first.offset - first.size + 1
        high = second.offset - first.offset + second.size - 1
        low, high = max(low, distance.low), min(high, distance.high)
        return low + -low % distance.alignment <= high


@final
class _Passed:
    """The accesses that a walk has passed and that a later one must not overtake. Time is the walk's own."""

    def __init__(self, aliasing: Aliasing, granule: int) -> None:
        self.aliasing = aliasing
        self.granule = granule
        self.accesses: list[Access] = []
        self.times: list[int] = []
        # By stream, the least recent first: indices into the two lists above.
        self.streams: dict[int, list[int]] = {}
        self.last_at: dict[tuple[int, int], int] = {}

    def add(self, access: Access, time: int) -> None:
        stream, entry = access.stream.index, len(self.accesses)
        self.accesses.append(access)
        self.times.append(time)
        entries = self.streams.pop(stream, [])
        entries.append(entry)
        self.streams[stream] = entries
        for offset in range(access.offset, access.offset + access.size, self.granule):
            self.last_at[stream, offset] = entry

    def in_the_way(self, access: Access, since: int) -> Access | None:
        """One passed at time `since` or later that may touch the bytes of `access`."""
        stream = access.stream
        if not self.times or self.times[-1] < since:
            return None
        for offset in range(access.offset, access.offset + access.size, self.granule):
            entry = self.last_at.get((stream.index, offset))
            if entry is not None and self.times[entry] >= since:
                return self.accesses[entry]
        for searched, entries in enumerate(reversed(self.streams.values())):
            latest = self.accesses[entries[-1]]
            if self.times[entries[-1]] < since:
                break
            if searched == _STREAMS_SEARCHED:
                return latest
            if latest.stream is not stream and not self.aliasing.separate_arrays(stream, latest.stream):
                found = self._overlapping(access, entries, since)
                if found is not None:
                    return found
        return None

    def _overlapping(self, access: Access, entries: list[int], since: int) -> Access | None:
        for searched in range(len(entries)):
            entry = entries[-1 - searched]
            if self.times[entry] < since:
                break
            if searched == _ACCESSES_SEARCHED or self.aliasing.may_overlap(access, self.accesses[entry]):
                return self.accesses[entry]
        return None


def form_groups(segment: list[Access], aliasing: Aliasing, ready_after: dict[int, int] | None = None) -> list[Group]:
    """Groups within streams. With `ready_after`, reads of any streams share a group.

    It gives, by the position of a read, the position of the last instruction that its address has to wait for.
    """
    if len(segment) == 1:
        return [Group(segment[0])]
    granule = 1 if any((access.offset | access.size) & 3 for access in segment) else 4
    reads = _walk(segment, False, _Passed(aliasing, granule), ready_after)
    if not any(access.write for access in segment):
        return reads
    hoisted = {group.members[0].position: group.members for group in reads}
    backwards: list[Access] = []
    for access in reversed(segment):
        backwards += [access] if access.write else hoisted.pop(access.position, [])
    return reads + _walk(backwards, True, _Passed(aliasing, granule), None)[::-1]


def _walk(accesses: list[Access], write: bool, passed: _Passed, ready_after: dict[int, int] | None) -> list[Group]:
    """Groups the reads or the writes, each moving against the direction of the walk."""
    groups: list[Group] = []
    latest: dict[int, tuple[Group, int]] = {}
    for time, access in enumerate(accesses):
        if access.write == write:
            key = access.stream.index if ready_after is None else _ANY_STREAM
            group, blocker = None, None
            if key in latest:
                group, since = latest[key]
                blocker = passed.in_the_way(access, since)
                if ready_after is not None and ready_after[access.position] >= group.members[0].position:
                    group = None
            if group is not None and blocker is None:
                group.members.append(access)
            else:
                started = Group(access)
                started.apart_from, started.blocker = group, blocker
                groups.append(started)
                latest[key] = (started, time)
        if access.write or write:
            passed.add(access, time)
    return groups
