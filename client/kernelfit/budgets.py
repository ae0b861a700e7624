"""Budget files: limits, tolerances and exceptions, by kernel name and target."""

import math
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass

from kernelfit import metrics
from kernelfit.config import Section, near, read_config
from kernelfit.findings import RULES
from kernelfit.metrics import METRICS, Metric
from kernelfit.selection import Selection

LIMIT_KEYS = {f"{'min' if metric.higher_is_better else 'max'}_{name}": metric for name, metric in METRICS.items()}

_SCOPE_KEYS = ("kernels", "targets", "inputs")
_PERCENTAGE = re.compile(r"(\d+(?:\.\d+)?) ?%")
# The figures that are held against the baseline, and so can have a tolerance with no limit beside it.
_BASELINE_METRICS = (metrics.WAVES, metrics.SCRATCH)


@dataclass(frozen=True)
class Tolerance:
    """How far a figure may pass its limit, or its figure in the baseline, with only a warning."""

    amount: float = 0
    percent: bool = False

    def allows(self, reference: float, excess: float) -> bool:
        return excess <= (reference * self.amount / 100 if self.percent else self.amount) + 1e-9

    def __str__(self) -> str:
        return metrics.number(self.amount) + "%" * self.percent


@dataclass(frozen=True)
class Budget:
    place: str
    scope: Selection
    # By the keys of LIMIT_KEYS.
    limits: dict[str, float]
    tolerances: dict[Metric, Tolerance]
    reason: str = ""


@dataclass(frozen=True)
class Exemption:
    """An `[[exception]]`: findings in its scope pass, with its reason beside them."""

    place: str
    scope: Selection
    # Names from RULES and LIMIT_KEYS; none means all.
    rules: Sequence[str]
    reason: str


@dataclass(frozen=True)
class Budgets:
    budgets: Sequence[Budget] = ()
    exceptions: Sequence[Exemption] = ()


def load_budgets(path: str | os.PathLike[str]) -> Budgets:
    """Raises ConfigError."""
    file = read_config(path)
    file.allow(["budget", "exception"])
    budgets = Budgets([*map(_budget, file.sections("budget"))], [*map(_exception, file.sections("exception"))])
    if not (budgets.budgets or budgets.exceptions):
        raise file.error("it holds no [[budget]] and no [[exception]]")
    return budgets


def _scope(section: Section) -> Selection:
    return Selection(section.texts("kernels"), section.texts("targets"), section.texts("inputs"))


def _is_amount(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value < math.inf


def _budget(section: Section) -> Budget:
    section.allow([*_SCOPE_KEYS, *LIMIT_KEYS, "tolerance", "reason"])
    limits = {key: value for key, value in section.values.items() if key in LIMIT_KEYS}
    for key, value in limits.items():
        if not _is_amount(value):
            raise section.error(f"{key} must be a number, 0 or more")
    tolerances = _tolerances(section)
    for metric in tolerances:
        if metric not in _BASELINE_METRICS and metric not in map(LIMIT_KEYS.get, limits):
            raise section.error(f"the tolerance on {metric.name} has no limit in this budget to apply to")
    if not limits and not tolerances:
        raise section.error("it sets no limit and no tolerance")
    return Budget(section.place, _scope(section), limits, tolerances, section.text("reason"))


def _tolerances(budget: Section) -> dict[Metric, Tolerance]:
    values = budget.values.get("tolerance", {})
    if not isinstance(values, dict):
        raise budget.error('tolerance must name its figures, as in tolerance = { waves_per_simd = "10%" }')
    Section(f"{budget.place}, tolerance", values).allow(METRICS)
    tolerances = {}
    for name, value in values.items():
        if isinstance(value, str) and (percentage := _PERCENTAGE.fullmatch(value.strip())):
            tolerances[METRICS[name]] = Tolerance(float(percentage[1]), percent=True)
        elif _is_amount(value):
            tolerances[METRICS[name]] = Tolerance(float(value))
        else:
            raise budget.error(f'the tolerance on {name} must be a number, or a percentage such as "5%"')
    return tolerances


def _exception(section: Section) -> Exemption:
    section.allow([*_SCOPE_KEYS, "rules", "reason"])
    known = [*RULES, *LIMIT_KEYS]
    for rule in section.texts("rules"):
        if rule not in known:
            raise section.error(f"unknown rule {rule!r}; {near(rule, known)}")
    if not section.text("reason"):
        raise section.error("an exception needs a reason")
    if not _scope(section):
        raise section.error(f"say what it is for, with one of: {', '.join(_SCOPE_KEYS)}")
    return Exemption(section.place, _scope(section), section.texts("rules"), section.text("reason"))
