"""The plainest names that still tell a run's kernels apart."""

from collections import Counter
from collections.abc import Iterable, Sequence

from kernelfit.metrics import display_name
from kernelfit.names import bare_name, split_template, unqualified
from kernelfit.v1.report_pb2 import Report
from kernelfit_cli.views.words import input_name


class Labels:
    """Namespaces, parameters and the input are named only where two kernels would otherwise look alike."""

    def __init__(self, reports: Iterable[Report]) -> None:
        namesakes: dict[tuple[str, str], set[str]] = {}
        for source, name, mangled in {(input_name(r), display_name(r), bool(r.demangled_name)) for r in reports}:
            namesakes.setdefault((source, unqualified(bare_name(name)) if mangled else name), set()).add(name)
        self._names: dict[tuple[str, str], str] = {}
        for (source, plain), names in namesakes.items():
            ordered = sorted(names)
            labels = _told_apart(ordered) if len(names) > 1 else [plain]
            self._names.update(((source, name), label) for name, label in zip(ordered, labels, strict=True))
        self._homes = Counter(self._names.values())
        self._base_names = Counter((label, source.rpartition("/")[2]) for (source, _), label in self._names.items())

    def within_input(self, report: Report) -> str:
        source = input_name(report)
        name = self._names[source, display_name(report)] or source
        return f"{name} [{report.occurrence + 1}]" if report.occurrence else name

    def overall(self, report: Report) -> str:
        source = input_name(report)
        label, base = self._names[source, display_name(report)], source.rpartition("/")[2]
        if not label or self._homes[label] == 1:
            return self.within_input(report)
        return f"{self.within_input(report)} in {base if self._base_names[label, base] == 1 else source}"


def _told_apart(names: Sequence[str]) -> Sequence[str]:
    bare = [bare_name(name) for name in names]
    parameters = [unqualified(name.partition(start)[2]) for name, start in zip(names, bare, strict=True)]
    lists = [split_template(f"<{text[1:-1]}>")[1] for text in parameters]
    # Overloads are shown with the first parameter in which they differ.
    first = next((at for at, column in enumerate(zip(*lists, strict=False)) if len(set(column)) > 1), None)
    plain = unqualified(bare[0])
    forms = (
        bare,
        [] if first is None else [f"{plain}({each[first]})" for each in lists],
        [plain + text for text in parameters],
    )
    return next((form for form in forms if len(set(form)) == len(names)), names)
