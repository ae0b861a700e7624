"""Accesses that almost fuse on GCN and later, or almost pair as writes on Evergreen: why not, and what would help."""

from typing import Final, final

from kernelfit.v1 import lds_pb2 as pb
from kernelfit_service.engines.lds.accesses import Access
from kernelfit_service.engines.lds.packing import Alignment, pack, proved_alignment
from kernelfit_service.engines.lds.plans import Plan, best_transfers, may_pair
from kernelfit_service.engines.lds.rules import DWORD, PAIR_REACH, RELATIVE_WRITE_REACH, WIDEST, Rules
from kernelfit_service.ir.address import Addresses, Terms
from kernelfit_service.ir.operations import VOLATILE

# Joining two groups to see whether it pays costs their size each time, so large ones are judged by their ends.
_MEMBERS_TRIED: Final = 16


@final
class NearMiss:
    def __init__(self, members: list[Access], obstacle: pb.LdsObstacle.ValueType, reason: str, change: str) -> None:
        self.members = members
        self.obstacle = obstacle
        self.reason = reason
        self.change = change


def find_near_misses(plans: list[Plan], rules: Rules, addresses: Addresses | None) -> list[NearMiss]:
    """The plans are of one body. Without `addresses`, as for machine code, only what offsets show is found."""
    found: list[NearMiss | None] = []
    for plan in plans:
        if plan.segment >= 0 and (plan.anchor.write or not rules.vliw_slots):
            found += [_registers(plan), _out_of_reach(plan, rules)]
            if addresses is not None:
                found += [_aliasing(plan, rules), _alignment(plan, rules, addresses), _negative_base(plan, rules)]
    if addresses is not None:
        found += _volatile(plans, rules)
        found += _separated(plans, rules)
        found += _run_time_distances(plans, rules, addresses)
    return [miss for miss in found if miss is not None]


def _singles(plan: Plan, size: int) -> list[Access]:
    return [transfer.members[0] for transfer in plan.best if transfer.size == size and not transfer.distance]


def _registers(plan: Plan) -> NearMiss | None:
    if not plan.costs_occupancy:
        return None
    reason = (
        f"{len(plan.compiled)} instructions could be {len(plan.best)}, but they may hold up to "
        f"{plan.extra_registers} more registers, which could cost occupancy"
    )
    change = "Try it with `--goal lds`, which recompiles it, or free registers first."
    return NearMiss(plan.members, pb.LDS_OBSTACLE_REGISTER_PRESSURE, reason, change)


def _out_of_reach(plan: Plan, rules: Rules) -> NearMiss | None:
    for size in (DWORD, 8):
        singles = _singles(plan, size)
        distance = abs(singles[1].offset - singles[0].offset) if len(singles) > 1 else 0
        if distance > size and distance % size:
            reason = f"they are {distance} bytes apart, and a pair needs a multiple of {size}"
            change = f"Make the length of a row a multiple of {size} bytes."
            return NearMiss(singles[:2], pb.LDS_OBSTACLE_ALIGNMENT_UNKNOWN, reason, change)
        if distance > size and not rules.can_pair(size, distance):
            if rules.vliw_slots:
                reach = f"at most {RELATIVE_WRITE_REACH * DWORD} bytes"
            else:
                reach = f"at most {PAIR_REACH * size} bytes, or a multiple of {64 * size},"
            reason = f"offset out of range: they are {distance} bytes apart"
            change = f"Lay the array out so that they are {reach} apart."
            return NearMiss(singles[:2], pb.LDS_OBSTACLE_OFFSET_OUT_OF_RANGE, reason, change)
    return None


def _negative_base(plan: Plan, rules: Rules) -> NearMiss | None:
    if len(plan.best) < 2 or may_pair(plan.anchor, rules):
        return None
    if len(pack(plan.members, proved_alignment(plan.members), rules)) >= len(plan.best):
        return None
    reason = "gfx6 adds an offset only to a base that is proved not to be negative"
    change = "Bound the index, for example with a mask such as `i & 0x1fff`."
    return NearMiss(plan.members, pb.LDS_OBSTACLE_BASE_MAY_BE_NEGATIVE, reason, change)


def _aliasing(plan: Plan, rules: Rules) -> NearMiss | None:
    other, blocker = plan.group.apart_from, plan.group.blocker
    if other is None or blocker is None or blocker.stream is plan.anchor.stream:
        return None
    near, far = plan.members[:_MEMBERS_TRIED], other.members[-_MEMBERS_TRIED:]
    if not {access.offset for access in near}.isdisjoint([access.offset for access in far]):
        return None
    if len(best_transfers(near + far, rules)) >= len(best_transfers(near, rules)) + len(best_transfers(far, rules)):
        return None
    kind = "write" if blocker.write else "read"
    change = f"If they never overlap, move that {kind} before or after both"
    change += "." if blocker.stream.origin.base == plan.anchor.stream.origin.base else ", or use `restrict` pointers."
    return NearMiss(far + near, pb.LDS_OBSTACLE_MAY_ALIAS, f"may alias with the {kind} at {blocker.where()}", change)


def _alignment(plan: Plan, rules: Rules, addresses: Addresses) -> NearMiss | None:
    stream = plan.anchor.stream
    if len(plan.best) < 2 or rules.vliw_slots or proved_alignment(plan.members).modulus >= rules.widest:
        return None
    if stream.stride >= rules.widest:
        hoped = Alignment(WIDEST)
        reason = f"alignment unknown: {stream.array or 'the pointer'} is only known to be"
        reason += f" {proved_alignment(plan.members).modulus}-byte aligned"
        change = f"Declare it with a {rules.widest}-byte element type or alignment, which its callers must then keep."
    elif addresses.stride(_lane_terms(plan.anchor, addresses)) >= rules.widest:
        hoped = Alignment(WIDEST, -min([access.offset for access in plan.members]))
        reason = f"alignment unknown: the index is only known to give a multiple of {stream.stride} bytes"
        change = f"If the first address is a multiple of {rules.widest} bytes, access it as a vector of that size."
    else:
        return None
    if len(pack(plan.members, hoped, rules, may_pair(plan.anchor, rules))) >= len(plan.best):
        return None
    if rules.has_misaligned_bug:
        reason += ", and gfx10.1 in WGP mode mishandles wide accesses that lack natural alignment"
    return NearMiss(plan.members, pb.LDS_OBSTACLE_ALIGNMENT_UNKNOWN, reason, change)


def _lane_terms(access: Access, addresses: Addresses) -> Terms:
    terms = access.stream.origin.terms
    return tuple([term for term in terms if not addresses.is_uniform(term[0], access.block.index)])


def _volatile(plans: list[Plan], rules: Rules) -> list[NearMiss]:
    found: list[NearMiss] = []
    previous: Access | None = None
    for access in [
        plan.anchor for plan in plans if plan.anchor.instruction.flags & VOLATILE and not plan.anchor.atomic
    ]:
        if previous is not None and _are_neighbours(previous, access, rules):
            change = "Drop `volatile` if barriers already order these accesses."
            found.append(NearMiss([previous, access], pb.LDS_OBSTACLE_ORDERING, "volatile accesses never fuse", change))
            previous = None
        else:
            previous = access
    return found


def _are_neighbours(first: Access, second: Access, rules: Rules) -> bool:
    alike = first.stream is second.stream and first.write == second.write and first.size == second.size
    together = first.block is second.block and second.index == first.index + 1
    return alike and together and rules.can_pair(first.size, second.offset - first.offset)


def _separated(plans: list[Plan], rules: Rules) -> list[NearMiss]:
    """Single accesses that would pair, but for what ends their segment."""
    found: list[NearMiss] = []
    waiting: dict[tuple[int, int, bool, int], Plan] = {}
    for plan in plans:
        access = plan.anchor
        if plan.segment < 0 or len(plan.members) > 1 or not may_pair(access, rules):
            continue
        key = (access.block.index, access.stream.index, access.write, access.size)
        other = waiting.pop(key, plan)
        if other.segment != plan.segment and rules.can_pair(access.size, access.offset - other.anchor.offset):
            reason = "a barrier, fence, atomic, volatile access or call lies between them"
            change = "If the algorithm allows it, make both accesses on one side of that."
            found.append(NearMiss([other.anchor, access], pb.LDS_OBSTACLE_ORDERING, reason, change))
        else:
            waiting[key] = plan
    return found


def _run_time_distances(plans: list[Plan], rules: Rules, addresses: Addresses) -> list[NearMiss]:
    """Single accesses whose distance is the same in all lanes, but not a constant."""
    found: list[NearMiss] = []
    waiting: dict[tuple[int, bool, int, int, Terms], Access] = {}
    for plan in plans:
        if plan.segment < 0 or (rules.vliw_slots and not plan.anchor.write):
            continue
        for access in _singles(plan, DWORD)[:1] + _singles(plan, 8)[:1]:
            stream = access.stream
            array = -1 if stream.argument else stream.origin.base
            key = (plan.segment, access.write, access.size, array, _lane_terms(access, addresses))
            other = waiting.pop(key, access)
            if other.stream is stream:
                waiting[key] = access
                continue
            if other.stream.origin.base == stream.origin.base:
                change = "Make the distance a compile-time constant."
            else:
                change = "Declare both arrays in the kernel, or carve them from one pointer at constant offsets."
            reason = "their distance is known only at run time, and a pair needs one base and constant offsets"
            found.append(NearMiss([other, access], pb.LDS_OBSTACLE_RUNTIME_DISTANCE, reason, change))
    return found
