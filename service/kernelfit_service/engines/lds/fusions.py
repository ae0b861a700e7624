"""A fusion that the back end left, in the reader's terms."""

from collections import Counter
from typing import final

from kernelfit_service.engines.lds.accesses import Access
from kernelfit_service.engines.lds.packing import proved_alignment, stated_alignment
from kernelfit_service.engines.lds.plans import Plan
from kernelfit_service.engines.lds.rules import Rules


@final
class Fusion:
    def __init__(self, members: list[Access], instructions: list[str], before: int) -> None:
        self.members = members
        self.instruction = ", ".join(
            [name if count == 1 else f"{count} x {name}" for name, count in Counter(instructions).items()]
        )
        self.before = before
        self.after = len(instructions)
        self.reason = ""
        self.change = ""
        self.extra_registers: int | None = None
        self.bundles_saved: int | None = None
        self.listing: list[str] = []


def describe_plan(plan: Plan, rules: Rules, from_machine_code: bool = False) -> Fusion:
    members, write = plan.members, plan.anchor.write
    instructions = [rules.mnemonic(write, transfer.size, transfer.distance) for transfer in plan.best]
    fusion = Fusion(members, instructions, len(plan.compiled))
    fusion.extra_registers = plan.extra_registers
    widest = max([transfer.size for transfer in plan.best])
    if from_machine_code:
        fusion.reason = "these instructions share a base; the source may still forbid it, for example by `volatile`"
        fusion.change = "Analyse the kernel's source or IR for the cause."
    elif plan.spans_blocks:
        fusion.reason = "a branch lies between them, and the back end fuses only within a basic block"
        fusion.change = (
            "Keep the values in variables, and store them together after the last branch."
            if write
            else "Read the values together, ahead of the first branch."
        )
        fusion.change += f" {_align(plan, widest)}" if needs_alignment(plan) else ""
    elif needs_alignment(plan):
        fusion.reason = f"the address is {proved_alignment(members).modulus}-byte aligned, but the IR does not say so"
        fusion.change = _align(plan, widest)
    elif len({access.register for access in members}) > 1:
        fusion.reason = "the back end does not see that the addresses are a constant distance apart"
        fusion.change = "Compute one pointer, and index it with constants."
    else:
        fusion.reason = "the back end did not bring them together"
        fusion.change = "Compute one pointer to the lowest address, and make the accesses next to each other."
    return fusion


def _align(plan: Plan, widest: int) -> str:
    array = plan.anchor.stream.array or "the array"
    return f"Align {array} to 16 bytes, and access neighbouring elements as one vector of {widest} bytes."


def needs_alignment(plan: Plan) -> bool:
    return max([transfer.size for transfer in plan.best]) > stated_alignment(plan.members).modulus
