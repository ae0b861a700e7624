"""Corrects the model of the back end by the real machine code, so that only what is left gets reported.

Assembly does not say which access an instruction came from, so the two are compared by their counts of each shape.
"""

from collections import Counter
from typing import final

from kernelfit_service.engines.lds.packing import Transfer
from kernelfit_service.engines.lds.plans import Plan, separate_transfers
from kernelfit_service.engines.lds.rules import Rules
from kernelfit_service.ir.address import Terms

# The bytes of an element, and whether there are two.
Shape = tuple[int, bool]


@final
class Balance:
    """Of the reads, or of the writes."""

    def __init__(self, compiled: Counter[Shape]) -> None:
        self.compiled = compiled
        # Instructions that legal fusions remove, whatever their registers cost.
        self.removable = 0
        # The machine code moves more bytes than the IR accounts for.
        self.has_unexplained = False


def shapes(transfers: list[Transfer]) -> Counter[Shape]:
    return Counter([(transfer.size, transfer.distance > 0) for transfer in transfers])


def reconcile(plans: list[Plan], real: Counter[Shape] | None, rules: Rules) -> Balance:
    """The plans are all reads or all writes. With no `real` counts the model stands."""
    expected = shapes([transfer for plan in plans for transfer in plan.compiled])
    for size in _pairs_across_arrays(plans, rules):
        if real is None or (real[size, True] > expected[size, True] and real[size, False] < expected[size, False]):
            expected.update({(size, True): 1, (size, False): -2})
    if real is not None:
        for plan in plans:
            _correct(plan, expected, real, rules)
    balance = Balance(expected if real is None else real)
    saving = sum([plan.saving for plan in plans])
    above_best = max(balance.compiled.total() - (expected.total() - saving), 0)
    # Where code was duplicated or dropped the totals no longer compare, and only savings with a known place count.
    extra_bytes = _bytes(balance.compiled) - _bytes(expected)
    balance.removable = min(saving, above_best) if extra_bytes else above_best
    balance.has_unexplained = extra_bytes > 0
    _keep_savings(plans, balance.removable)
    return balance


def _bytes(counts: Counter[Shape]) -> int:
    return sum([size * (2 if paired else 1) * count for (size, paired), count in counts.items()])


def _pairs_across_arrays(plans: list[Plan], rules: Rules) -> list[int]:
    """Sizes of the pairs that LLVM can make of one index into two static arrays, since it lays them out itself."""
    sizes: list[int] = []
    waiting: dict[tuple[int, int, Terms, int], Plan] = {}
    for plan in [] if rules.vliw_slots else plans:
        stream = plan.anchor.stream
        if plan.segment < 0 or plan.saving or stream.variable is None or not stream.is_static:
            continue
        for transfer in plan.compiled:
            if not transfer.distance and rules.can_pair(transfer.size, stream.variable.size):
                key = (plan.segment, transfer.members[0].block.index, stream.origin.terms, transfer.size)
                other = waiting.pop(key, plan)
                if other.anchor.stream is stream:
                    waiting[key] = plan
                else:
                    sizes.append(transfer.size)
    return sizes


def _correct(plan: Plan, expected: Counter[Shape], real: Counter[Shape], rules: Rules) -> None:
    """Takes the group to be fully fused, or not at all, if that explains the real counts better."""
    if expected == real or (len(plan.members) == 1 and not plan.saving):
        return
    for alternative in (plan.best, separate_transfers(plan.members, rules)):
        change = shapes(alternative)
        change.subtract(shapes(plan.compiled))
        errors = [(expected[shape] - real[shape], count) for shape, count in change.items()]
        if sum([abs(error + count) - abs(error) for error, count in errors]) < 0:
            expected.update(change)
            plan.compiled = alternative
    if plan.saving <= 0:
        plan.best = plan.compiled


def _keep_savings(plans: list[Plan], removable: int) -> None:
    for plan in plans:
        if plan.saving > removable:
            plan.best = plan.compiled
        removable -= plan.saving
