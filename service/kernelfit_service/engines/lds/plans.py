"""For each group: the instructions that the back end is expected to emit, the fewest possible, and the price."""

from __future__ import annotations

from typing import final

from kernelfit_service.engines.lds.accesses import Access, Accesses
from kernelfit_service.engines.lds.ordering import Aliasing, Group, form_groups
from kernelfit_service.engines.lds.packing import Alignment, Transfer, pack, proved_alignment, stated_alignment
from kernelfit_service.engines.lds.rules import DWORD, WIDEST, Rules


@final
class Plan:
    def __init__(self, group: Group, segment: int, compiled: list[Transfer], best: list[Transfer]) -> None:
        self.group = group
        self.members = group.members
        self.anchor = group.members[0]
        # Plans of one segment share this number. It is -1 for a pinned access.
        self.segment = segment
        self.compiled = compiled
        self.best = best if len(best) < len(compiled) else compiled
        # Set by `weigh_registers`.
        self.extra_registers = 0
        self.costs_occupancy = False

    @property
    def spans_blocks(self) -> bool:
        return self.anchor.block is not self.members[-1].block

    @property
    def saving(self) -> int:
        return len(self.compiled) - len(self.best)


def plan_body(accesses: Accesses, aliasing: Aliasing, rules: Rules) -> list[Plan]:
    """Every access is a member of exactly one plan."""
    plans = [pinned_plan(access, rules) for access in accesses.pinned]
    for segment in accesses.segments:
        plans += [plan_group(group, segment[0].index, rules) for group in form_groups(segment, aliasing)]
    return plans


def plan_group(group: Group, segment: int, rules: Rules) -> Plan:
    compiled = expected_transfers(group.members, rules)
    return Plan(group, segment, compiled, compiled if len(compiled) == 1 else best_transfers(group.members, rules))


def pinned_plan(access: Access, rules: Rules) -> Plan:
    transfers = separate_transfers([access], rules)
    return Plan(Group(access), -1, transfers, transfers)


def may_pair(access: Access, rules: Rules) -> bool:
    if rules.vliw_slots:
        return access.write
    return access.stream.non_negative or not rules.needs_non_negative_base


def best_transfers(members: list[Access], rules: Rules) -> list[Transfer]:
    return pack(members, proved_alignment(members), rules, may_pair(members[0], rules))


def separate_transfers(members: list[Access], rules: Rules) -> list[Transfer]:
    """Each access by itself, at the alignment that it states."""
    pairs = not rules.vliw_slots and may_pair(members[0], rules)
    return [transfer for access in members for transfer in pack([access], stated_alignment([access]), rules, pairs)]


def expected_transfers(members: list[Access], rules: Rules) -> list[Transfer]:
    """A model of LLVM, which fuses only what it addresses from one register in one block, at the stated alignment."""
    if rules.vliw_slots:
        return separate_transfers(members, rules)
    stream = members[0].stream
    by_register: dict[tuple[int, int], list[Access]] = {}
    for access in members:
        by_register.setdefault((access.block.index, access.register), []).append(access)
    transfers: list[Transfer] = []
    for alike in by_register.values():
        # LLVM aligns static variables well, but only accesses at constant addresses learn of it.
        alignment = Alignment(WIDEST) if stream.is_static and not stream.origin.terms else stated_alignment(alike)
        transfers += pack(alike, alignment, rules, may_pair(alike[0], rules))
    return transfers


def weigh_registers(plans: list[Plan], headroom: int) -> None:
    """Marks the plans that `headroom` more registers cannot hold, giving them to the best bargains first.

    It errs on the safe side: it takes the kernel's peak to be here, and the plans of a segment to overlap.
    """
    gainful = [plan for plan in plans if plan.saving]
    for plan in gainful:
        plan.extra_registers = max(_registers_held(plan.best) - _registers_held(plan.compiled), 0)
    taken: dict[int, int] = {}
    for plan in sorted(gainful, key=_price):
        total = taken.get(plan.segment, 0) + plan.extra_registers
        plan.costs_occupancy = plan.extra_registers > 0 and total > headroom
        if not plan.costs_occupancy:
            taken[plan.segment] = total


def _price(plan: Plan) -> float:
    return plan.extra_registers / plan.saving


def _registers_held(transfers: list[Transfer]) -> int:
    """The most dwords at once that were read early, or wait to be written, while other work runs."""
    changes: list[tuple[int, int]] = []
    for transfer in transfers:
        members = transfer.members
        times = [access.work_before for access in members]
        moment = max(times) if members[0].write else min(times)
        for access in members:
            if access.work_before != moment:
                dwords = -(-min(access.size, transfer.size) // DWORD)
                changes += [(min(moment, access.work_before), dwords), (max(moment, access.work_before), -dwords)]
    held = most = 0
    for _, change in sorted(changes):
        held += change
        most = max(most, held)
    return most
