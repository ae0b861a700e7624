"""Covers the bytes of a group with the fewest instructions: aligned pieces first, then pairs of pieces."""

from __future__ import annotations

from typing import Final, final

from kernelfit_service.engines.lds.accesses import Access
from kernelfit_service.engines.lds.rules import DWORD, PAIR_STRIDE, WIDEST, Rules

# The search for a better matching is cubic, so only small groups get it.
_LARGEST_REMATCHED: Final = 32
_SIZES: Final = (16, 12, 8, 4, 2, 1)


@final
class Alignment:
    """The origin of a stream is `residue` modulo `modulus`, a power of two."""

    def __init__(self, modulus: int, residue: int = 0) -> None:
        self.modulus = min(modulus, WIDEST)
        self.residue = residue

    def at(self, offset: int) -> int:
        bits = (self.residue + offset) | self.modulus
        return bits & -bits


@final
class Piece:
    """Consecutive bytes that one instruction, or one half of a pair, moves."""

    def __init__(self, offset: int, size: int, members: list[Access]) -> None:
        self.offset = offset
        self.size = size
        # The accesses that overlap it.
        self.members = members


@final
class Transfer:
    """One LDS instruction."""

    def __init__(self, pieces: list[Piece]) -> None:
        # One, or two of equal size in order of address.
        self.pieces = pieces
        self.size = pieces[0].size
        self.distance = pieces[-1].offset - pieces[0].offset

    @property
    def members(self) -> list[Access]:
        return list(dict.fromkeys([access for piece in self.pieces for access in piece.members]))


def stated_alignment(members: list[Access]) -> Alignment:
    """What one access states holds for all of its group, since they run together."""
    best = members[0]
    for access in members:
        if access.alignment > best.alignment:
            best = access
    return Alignment(best.alignment, -best.offset)


def proved_alignment(members: list[Access]) -> Alignment:
    stream, stated = members[0].stream, stated_alignment(members)
    derived = min(stream.base_alignment, stream.stride)
    return Alignment(derived) if derived > stated.modulus else stated


def pack(members: list[Access], alignment: Alignment, rules: Rules, pairs: bool = True) -> list[Transfer]:
    """The members are of one stream."""
    first = members[0]
    if len(members) == 1 and 0 < first.size <= DWORD and first.size != 3 and alignment.at(first.offset) >= first.size:
        return [Transfer([Piece(first.offset, first.size, members)])]
    if any(alignment.at(access.offset) < min(access.size, DWORD) for access in members):
        return [transfer for access in members for transfer in _pack_misaligned(access, alignment, rules)]
    ordered = sorted(members, key=_offset)
    if not pairs:
        return [Transfer([piece]) for piece in _cut(ordered, alignment, _SIZES, rules.widest)]
    pieces = _cut(ordered, alignment, (16, 8, 4, 2, 1), rules.widest)
    best = _pair(pieces, rules)
    # Pieces that find no partner may do better as 96 bits, or as dwords.
    if any(transfer.size == 8 for transfer in best) and any(piece.size == DWORD for piece in pieces):
        for sizes in (_SIZES, (16, 4, 2, 1)):
            other = _pair(_cut(ordered, alignment, sizes, rules.widest), rules)
            if len(other) < len(best):
                best = other
    return best


def pack_for_llvm(members: list[Access], alignment: Alignment, rules: Rules) -> list[Transfer]:
    """LLVM pairs an element only with the next one by address, so dwords and 8-byte elements must not alternate."""
    best = pack(members, alignment, rules)
    far_eights = any(transfer.size == 8 and transfer.distance > 8 for transfer in best)
    if not far_eights or all(transfer.size != DWORD for transfer in best):
        return best
    pieces = _cut(sorted(members, key=_offset), alignment, _SIZES, rules.widest)
    eights = {piece.offset for piece in pieces if piece.size == 8}
    kept: list[Piece] = []
    for piece in pieces:
        if piece.size == 8 and eights.isdisjoint((piece.offset - 8, piece.offset + 8)):
            for offset in (piece.offset, piece.offset + DWORD):
                kept.append(Piece(offset, DWORD, [access for access in piece.members if _overlaps(access, offset)]))
        else:
            kept.append(piece)
    return _pair(kept, rules)


def _overlaps(access: Access, dword: int) -> bool:
    return access.offset < dword + DWORD and dword < access.offset + access.size


def _offset(access: Access) -> int:
    return access.offset


def _pack_misaligned(access: Access, alignment: Alignment, rules: Rules) -> list[Transfer]:
    """A misaligned instruction is slow, so such an access is never widened."""
    if not rules.widest_misaligned or alignment.at(access.offset) >= DWORD:
        return _pair(_cut([access], alignment, _SIZES, rules.widest), rules)
    as_if_aligned = Alignment(WIDEST, -access.offset)
    return _pair(_cut([access], as_if_aligned, _SIZES, rules.widest_misaligned), rules)


def _cut(ordered: list[Access], alignment: Alignment, sizes: tuple[int, ...], widest: int) -> list[Piece]:
    pieces: list[Piece] = []
    start = 0
    while start < len(ordered):
        stop, offset, end = start, ordered[start].offset, ordered[start].offset
        while stop < len(ordered) and ordered[stop].offset <= end:
            end = max(end, ordered[stop].offset + ordered[stop].size)
            stop += 1
        overlapping: list[Access] = []
        while offset < end:
            limit = min(end - offset, widest, alignment.at(offset))
            size = next(size for size in sizes if size <= limit)
            overlapping = [access for access in overlapping if access.offset + access.size > offset]
            while start < stop and ordered[start].offset < offset + size:
                overlapping.append(ordered[start])
                start += 1
            pieces.append(Piece(offset, size, overlapping))
            offset += size
        start = stop
    return pieces


def _pair(pieces: list[Piece], rules: Rules) -> list[Transfer]:
    transfers = [Transfer([piece]) for piece in pieces if piece.size != DWORD and piece.size != 8]
    for size in (DWORD, 8):
        alike = [piece for piece in pieces if piece.size == size]
        for index, partner in enumerate(match([piece.offset for piece in alike], size, rules)):
            if partner < 0:
                transfers.append(Transfer([alike[index]]))
            elif partner > index:
                transfers.append(Transfer([alike[index], alike[partner]]))
    return transfers


def match(offsets: list[int], size: int, rules: Rules) -> list[int]:
    """For each of the rising offsets, the index of its partner, or -1."""
    partners = [-1] * len(offsets)
    for index in range(1, len(offsets)):
        if partners[index - 1] < 0 and rules.can_pair(size, offsets[index] - offsets[index - 1]):
            partners[index - 1], partners[index] = index, index - 1
    # With a limit of reach alone, pairing neighbours is optimal.
    if rules.vliw_slots or partners.count(-1) < 2:
        return partners
    waiting: dict[int, int] = {}
    for index, offset in enumerate(offsets):
        if partners[index] < 0:
            other = waiting.pop(offset % (PAIR_STRIDE * size), -1)
            if other >= 0 and rules.can_pair(size, offset - offsets[other]):
                partners[other], partners[index] = index, other
            else:
                waiting[offset % (PAIR_STRIDE * size)] = index
    if len(offsets) <= _LARGEST_REMATCHED and partners.count(-1) >= 2:
        options = [[other for other, far in enumerate(offsets) if rules.can_pair(size, far - near)] for near in offsets]
        for index in range(len(offsets)):
            if partners[index] < 0:
                _augment(index, options, partners, {index})
    return partners


def _augment(single: int, options: list[list[int]], partners: list[int], visited: set[int]) -> bool:
    """Finds `single` a partner, if need be by taking one whose own partner can then find another."""
    for other in sorted(options[single], key=partners.__getitem__):
        if other not in visited:
            displaced = partners[other]
            visited.update((other, displaced))
            if displaced < 0 or _augment(displaced, options, partners, visited):
                partners[single], partners[other] = other, single
                return True
    return False
