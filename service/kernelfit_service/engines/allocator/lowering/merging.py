"""Joins accesses that share a base, as LLVM's and NIR's load-store vectorisers and SILoadStoreOptimizer do."""

from typing import Final, final

from kernelfit_service.engines.allocator.machine import LOCAL_MEMORY, SCALAR_MEMORY, MachineBlock, Operation, Temp

_VECTOR_WIDTH: Final = 4
_SCALAR_WIDTH: Final = 16
# The two offsets of a paired LDS access count up to 255 elements, or as many strides of 64.
_PAIR_REACH: Final = 256
_PAIR_STRIDE: Final = 64


@final
class Access:
    def __init__(
        self, operation: Operation, key: int, offset: int, base: list[Temp], reads: list[Temp], data: list[Temp]
    ) -> None:
        self.operation = operation
        self.key = key
        self.offset = offset
        self.base = base
        self.reads = reads
        self.data = data
        self.dwords = len(data) or len(operation.writes)
        self.alignment = operation.source.alignment
        self.sequence = 0


@final
class AccessGroups:
    """The accesses of a block that have one base, with nothing between them that they may not cross."""

    def __init__(self, paired_local: bool) -> None:
        self._paired_local = paired_local
        # For each set of spaces, by base.
        self._loads: dict[int, dict[int, list[Access]]] = {}
        self._stores: dict[int, dict[int, list[Access]]] = {}
        self._all: list[list[Access]] = []
        self._count = 0

    def add(self, access: Access) -> None:
        operation = access.operation
        self._count += 1
        access.sequence = self._count
        _close(self._loads if operation.has_effect else self._stores, operation.spaces)
        by_space = self._stores if operation.has_effect else self._loads
        by_base = by_space.get(operation.spaces)
        if by_base is None:
            by_base = by_space[operation.spaces] = {}
        group = by_base.get(access.key)
        if group is None:
            group = by_base[access.key] = []
            self._all.append(group)
        group.append(access)

    def interrupt(self, spaces: int, has_effect: bool) -> None:
        _close(self._stores, spaces)
        if has_effect:
            _close(self._loads, spaces)

    def merge(self, block: MachineBlock, as_llvm: bool) -> None:
        """Ends the block. An access that another absorbs is left with no results and no effect."""
        followers: dict[Operation, list[Operation]] = {}
        for group in self._all:
            if len(group) > 1:
                group.sort(key=_offset)
                local = group[0].operation.kind == LOCAL_MEMORY
                kept = _join_neighbours(group, not as_llvm or local)
                if as_llvm and not kept[0].data and (not local or kept[0].dwords == _VECTOR_WIDTH):
                    _gather_run(kept, followers, local)
                if local and self._paired_local:
                    _pair(kept)
        if followers:
            moved = {operation for run in followers.values() for operation in run}
            staying = [operation for operation in block.operations if operation not in moved]
            block.operations = [each for operation in staying for each in [operation, *followers.get(operation, [])]]
        self._all, self._loads, self._stores = [], {}, {}


def _close(by_space: dict[int, dict[int, list[Access]]], spaces: int) -> None:
    if by_space:
        for held in [held for held in by_space if held & spaces]:
            del by_space[held]


def _offset(access: Access) -> int:
    return access.offset


def _join_neighbours(group: list[Access], needs_alignment: bool) -> list[Access]:
    kept = [group[0]]
    for access in group[1:]:
        last = kept[-1]
        width = _SCALAR_WIDTH if last.operation.kind == SCALAR_MEMORY else _VECTOR_WIDTH
        if needs_alignment:
            width = min(width, last.alignment // 4)
        adjacent = access.offset == last.offset + 4 * last.dwords
        if not (adjacent and last.dwords + access.dwords <= width and _absorb(last, access)):
            kept.append(access)
    return kept


def _gather_run(group: list[Access], followers: dict[Operation, list[Operation]], once: bool) -> None:
    """LLVM loads up to sixteen neighbouring words where it loads the first; from LDS, only the lowest run."""
    start = 0
    for end in range(1, len(group) + 1):
        if end < len(group):
            last, access = group[end - 1], group[end]
            near = access.offset + 4 * access.dwords <= group[start].offset + 4 * _SCALAR_WIDTH
            if (
                near
                and access.offset == last.offset + 4 * last.dwords
                and access.operation.reads == last.operation.reads
            ):
                continue
        if end - start > 1:
            run = [access.operation for access in sorted(group[start:end], key=_sequence)]
            followers[run[0]] = run[1:]
        if once:
            return
        start = end


def _sequence(access: Access) -> int:
    return access.sequence


def _pair(group: list[Access]) -> None:
    position = 0
    while position + 1 < len(group):
        first, second = group[position], group[position + 1]
        apart = (second.offset - first.offset) // (4 * first.dwords)
        encodable = apart < _PAIR_REACH or (apart % _PAIR_STRIDE == 0 and apart < _PAIR_REACH * _PAIR_STRIDE)
        paired = first.dwords == second.dwords <= 2 and apart > 0 and encodable and _absorb(first, second)
        position += 2 if paired else 1


def _absorb(low: Access, high: Access) -> bool:
    """Makes `low` stand for both. A load happens at the earlier place, and a store at the later."""
    if low.operation.kind != high.operation.kind or low.operation.spaces != high.operation.spaces:
        return False
    earlier, later = (low, high) if low.sequence < high.sequence else (high, low)
    kept, dropped = (later, earlier) if low.data else (earlier, later)
    operation, other = kept.operation, dropped.operation
    if low.data:
        data = low.data + high.data
        operands = kept.base + kept.reads + data
        if len({temp.id for temp in operands}) < len(operands):
            return False
        low.data = data
        operation.reads = operands
        operation.tuples = [kept.base, data] if len(kept.base) > 1 else [data]
        other.has_effect = False
    else:
        for temp in other.writes:
            temp.producer = operation
        operation.writes = low.operation.writes + high.operation.writes
        other.writes = []
    low.operation, low.sequence, low.base, low.reads = operation, kept.sequence, kept.base, kept.reads
    low.dwords += high.dwords
    return True
