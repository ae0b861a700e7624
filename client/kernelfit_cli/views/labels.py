"""The plainest names that still tell a run's kernels apart."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile

from kernelfit.metrics import display_name
from kernelfit.names import bare_name, split_template, unqualified
from kernelfit.v1.report_pb2 import Report
from kernelfit_cli.abbreviation import IN_INPUT
from kernelfit_cli.views.words import input_name

_HASH = re.compile(r"\b([0-9A-Za-z]{8})[0-9A-Za-z]{24,}+(?=/)")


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
        homes: dict[str, list[str]] = {}
        for (source, _), label in self._names.items():
            homes.setdefault(label, []).append(source)
        self._homes = {label: _short_paths(sources) for label, sources in homes.items() if label and len(sources) > 1}

    def within_input(self, report: Report) -> str:
        source = input_name(report)
        name = self._names[source, display_name(report)] or source
        return f"{name} [{report.occurrence + 1}]" if report.occurrence else name

    def overall(self, report: Report) -> str:
        source = input_name(report)
        homes = self._homes.get(self._names[source, display_name(report)])
        return self.within_input(report) + (IN_INPUT + homes[source] if homes else "")


def shared_directory_length(paths: Iterable[str]) -> int:
    levels = zip(*(path.split("/")[:-1] for path in paths), strict=False)
    return sum(len(names[0]) + 1 for names in takewhile(lambda names: len(set(names)) == 1, levels))


def _short_paths(paths: Sequence[str]) -> dict[str, str]:
    """The base name, or else the path without the directories that all share and with a cache's hashes cut short."""
    shared = shared_directory_length(paths)
    bases = [path.rpartition("/")[2] for path in paths]
    tails = [path[shared:] for path in paths]
    cut = [_HASH.sub(r"\1…", tail) for tail in tails]
    sharers = Counter(bases), Counter(cut)
    return {
        path: base if sharers[0][base] == 1 else short if sharers[1][short] == 1 else tail
        for path, base, short, tail in zip(paths, bases, cut, tails, strict=True)
    }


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
