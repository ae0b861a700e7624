"""The search: a greedy walk through each proposer's groups, keeping the best of each group that serves the goal."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Final

from kernelfit.v1 import advice_pb2, options_pb2
from kernelfit.v1.options_pb2 import Goal
from kernelfit_service.advice import arrays, lds, waves
from kernelfit_service.advice.goals import Comparison
from kernelfit_service.advice.items import Trial, unverified_item, verified_item
from kernelfit_service.advice.lab import Experiments, Lab, Version, measure
from kernelfit_service.advice.proposal import Context, Proposal
from kernelfit_service.engines.subject import Subject
from kernelfit_service.errors import AnalysisError, OutOfTimeError

Proposer = Callable[[Context], Iterable[Proposal]]

# Arrays come first, since they set the demand for registers. Trades come last, when all free gains are known.
PROPOSERS: Final[dict[Goal.ValueType, Sequence[Proposer]]] = {
    options_pb2.GOAL_BALANCED: (
        arrays.propose,
        waves.relieve_spills,
        waves.gain_waves,
        lds.propose,
        waves.offer_trades,
    ),
    options_pb2.GOAL_WAVES: (waves.gain_waves, waves.offer_trades),
    options_pb2.GOAL_SCRATCH: (arrays.propose, waves.relieve_spills, waves.offer_trades),
    options_pb2.GOAL_LDS: (lds.propose,),
}
# For each proposer: it bounds the time that one kernel takes, and the length of its report.
MAX_GROUPS: Final = 24


@dataclass(frozen=True)
class Outcome:
    advice: advice_pb2.Advice
    # The kernel's module with every applied item, for `merge_kernels`. None if no item was applied.
    rewritten: str | None = None


def advise(
    subject: Subject, goal: Goal.ValueType, deadline: float, lab: Lab | None, proposers: Sequence[Proposer] = ()
) -> Outcome:
    """Advice for one kernel, by the `time.monotonic()` deadline. Without a lab, every item is unverified."""
    goal = goal or options_pb2.GOAL_BALANCED
    proposers = proposers or PROPOSERS[goal]
    advice = advice_pb2.Advice(goal=goal, before=measure(subject), recompiles=0)
    if lab is None:
        for propose in proposers:
            for group in _groups(propose(Context(subject, goal)))[:MAX_GROUPS]:
                advice.items.append(unverified_item(group[0], subject, advice.before))
        return Outcome(advice)
    return _Search(subject, advice, lab, deadline).run(proposers)


def _groups(proposals: Iterable[Proposal]) -> list[list[Proposal]]:
    groups: dict[str, list[Proposal]] = {}
    for proposal in proposals:
        groups.setdefault(proposal.group, []).append(proposal)
    return list(groups.values())


class _Search:
    def __init__(self, subject: Subject, advice: advice_pb2.Advice, lab: Lab, deadline: float) -> None:
        self._advice = advice
        self._backend = lab.backend
        self._experiments = Experiments(lab, deadline)
        self._original = Version(lab.ir, subject, advice.before, () if lab.compile_source else None)
        self._current = self._original
        # The latest version that the caller's source can give.
        self._from_source = self._original

    def run(self, proposers: Sequence[Proposer]) -> Outcome:
        try:
            for propose in proposers:
                with self._noting_failure("Some changes were not tried"):
                    self._exhaust(propose)
        except OutOfTimeError:
            self._advice.cut_short = True
        self._advice.recompiles = self._experiments.recompiles
        if self._current is self._original:
            return Outcome(self._advice)
        self._advice.after.CopyFrom(self._current.measurement)
        return Outcome(self._advice, self._current.ir)

    @property
    def _goal(self) -> Goal.ValueType:
        return self._advice.goal

    def _exhaust(self, propose: Proposer) -> None:
        """Proposals point into one version's text, so they are asked for again after each applied change."""
        tried: set[str] = set()
        asked = None
        while asked is not self._current:
            asked = self._current
            self._experiments.check_time()
            context = Context(
                asked.subject, self._goal, asked.ir, self._backend, frozenset(tried), self._experiments.deadline
            )
            for group in _groups(propose(context)):
                if self._current is not asked:
                    break
                if group[0].group in tried:
                    continue
                if len(tried) == MAX_GROUPS:
                    self._advice.notes.append(f"Only the first {MAX_GROUPS} changes of one kind were tried.")
                    return
                tried.add(group[0].group)
                self._settle(group)

    def _settle(self, group: list[Proposal]) -> None:
        trials: list[Trial] = []
        try:
            for proposal in group:
                if proposal.apply is None:
                    item = unverified_item(proposal, self._current.subject, self._current.measurement)
                    self._advice.items.append(item)
                elif not (proposal.fallback and any(map(self._is_applicable, trials))):
                    self._climb(proposal, trials)
        finally:
            # At the deadline, what this group has found still counts.
            self._decide(trials)

    def _climb(self, first: Proposal, trials: list[Trial]) -> None:
        """Add the boldest form of a proposal that holds to `trials`, through the source if it can be made there."""
        rungs: list[Trial] = []
        proposal: Proposal | None = first
        try:
            while proposal and (trial := self._try(proposal)):
                if rungs and self._merit(trial) <= self._merit(rungs[-1]):
                    break
                rungs.append(trial)
                proposal = proposal.bolder(trial.version.subject) if proposal.bolder else None
            while rungs:
                if confirmed := self._confirm(rungs[-1]):
                    rungs[-1] = confirmed
                    break
                rungs.pop()
        finally:
            trials += rungs[-1:]

    def _try(self, proposal: Proposal) -> Trial | None:
        assert proposal.apply is not None
        with self._noting_failure(f'"{proposal.summary}" did not compile'):
            return self._judge(proposal, self._experiments.change_ir(proposal.apply))
        return None

    def _confirm(self, trial: Trial) -> Trial | None:
        """A setting also steers the optimiser, so the source may give other figures. They are the ones that count."""
        proposal, source = trial.proposal, self._from_source
        builds_on_ir = source is not self._current
        if source.clang_arguments is None or not proposal.clang_arguments:
            return trial
        if builds_on_ir and not trial.comparison.serves(self._goal):
            return trial
        with self._noting_failure(f'"{proposal.summary}" did not compile as source'):
            version = self._experiments.change_source(source.clang_arguments + proposal.clang_arguments)
            if builds_on_ir:
                return replace(trial, in_source_alone=Comparison(source.measurement, version.measurement))
            # The source may overrule the setting, and then it has disproved nothing.
            took_effect = _changed_settings(source, trial.version) <= _changed_settings(source, version)
            return self._judge(proposal, version) or (None if took_effect else trial)
        return trial

    @contextlib.contextmanager
    def _noting_failure(self, what: str) -> Iterator[None]:
        try:
            yield
        except OutOfTimeError:
            raise
        except AnalysisError as error:
            self._advice.notes.append(f"{what}: " + str(error).partition("\n")[0])

    def _judge(self, proposal: Proposal, version: Version) -> Trial | None:
        if proposal.topic == advice_pb2.ADVICE_TOPIC_BANKS:
            comparison = Comparison(self._current.measurement_with_banks, version.measurement_with_banks)
        else:
            comparison = Comparison(self._current.measurement, version.measurement)
        if not comparison.improves(proposal.topic) or (proposal.must_not_spill and comparison.adds_scratch):
            return None
        return Trial(proposal, version, comparison)

    def _merit(self, trial: Trial) -> tuple[float, ...]:
        return trial.comparison.merit(self._goal)

    def _is_applicable(self, trial: Trial) -> bool:
        # Spills buy the first step of occupancy, but no further one.
        spills_again = trial.comparison.adds_scratch and self._current is not self._original
        return trial.comparison.serves(self._goal) and not trial.proposal.condition and not spills_again

    def _decide(self, trials: list[Trial]) -> None:
        """Report the best change of a group, and the best that needs a promise if that is better still."""
        free = [trial for trial in trials if not trial.proposal.condition]
        best = max(free, key=lambda trial: (self._is_applicable(trial), self._merit(trial)), default=None)
        promised = max((trial for trial in trials if trial.proposal.condition), key=self._merit, default=None)
        if promised and (best is None or self._merit(promised) > self._merit(best)):
            self._advice.items.append(verified_item(promised, advice_pb2.DECISION_CONDITIONAL))
        if best and self._is_applicable(best):
            self._advice.items.append(verified_item(best, advice_pb2.DECISION_APPLIED))
            self._current = best.version
            if best.version.clang_arguments is not None:
                self._from_source = best.version
        elif best:
            self._advice.items.append(verified_item(best, advice_pb2.DECISION_DECLINED))


def _changed_settings(old: Version, new: Version) -> set[str]:
    before, after = (version.subject.kernel.attributes if version.subject.kernel else {} for version in (old, new))
    return {key for key in before.keys() | after.keys() if before.get(key) != after.get(key)}
