"""What a proposer hands to the search."""

from collections.abc import Callable
from dataclasses import dataclass

from kernelfit.v1.advice_pb2 import AdviceTopic
from kernelfit_service.ir.model import Location


@dataclass(frozen=True)
class Proposal:
    """One change that keeps the kernel's meaning. The search measures it, so it need only be likely to help."""

    topic: AdviceTopic.ValueType
    # Proposals of one group are alternatives, such as the homes of one array: all are compiled, and the best is kept.
    # A group is tried once, so its name must survive other rewrites, which renumber values.
    group: str
    # One line; then what to change in the source, in the subject's language.
    summary: str
    source_change: str
    # Returns the changed module, usually `Editor.render()`. Called only if the proposal is tried.
    # None where no compiler can check the change: it is then reported as unverified.
    apply: Callable[[], str] | None = None
    location: Location | None = None
    # What the caller must promise, as a clause: "every launch has 64 work-items". Measured, but never applied.
    condition: str = ""
    # Skip this alternative if an earlier one of its group already serves the goal.
    fallback: bool = False
    listing: str = ""
    # The same change to OpenCL C, as arguments for clang, where it is only an attribute or a flag.
    clang_arguments: tuple[str, ...] = ()
