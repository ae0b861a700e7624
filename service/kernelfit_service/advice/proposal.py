"""What a proposer is given, and what it hands to the search."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from kernelfit.v1.advice_pb2 import AdviceTopic
from kernelfit.v1.options_pb2 import Goal
from kernelfit_service.advice.editor import Editor
from kernelfit_service.compilers.backend import Backend
from kernelfit_service.engines.subject import Subject
from kernelfit_service.ir.model import Location


@dataclass(frozen=True)
class Context:
    """The kernel as it stands, with the changes that the search has applied so far."""

    subject: Subject
    goal: Goal.ValueType
    # Its module, canonical and with no other kernel. Empty, and no back end, where nothing can be recompiled.
    ir: str = ""
    backend: Backend | None = None
    # The groups that are settled. Proposing one again does no harm, but planning it may be worth saving.
    tried: frozenset[str] = frozenset()
    # In `time.monotonic()` seconds, for calls to the back end.
    deadline: float = math.inf

    def editor(self) -> Editor:
        assert self.subject.kernel is not None
        return Editor(self.ir, self.subject.kernel)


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
    # Drop it if it adds scratch, rather than weigh it as a trade.
    must_not_spill: bool = False
    # Given the kernel that this gave, a proposal that goes further in its place, such as the next register cap.
    bolder: Callable[[Subject], "Proposal | None"] | None = None
    listing: str = ""
    # The same change to OpenCL C, as arguments for clang, where it is only an attribute or a flag.
    clang_arguments: tuple[str, ...] = ()
