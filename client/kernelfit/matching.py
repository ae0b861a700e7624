"""Finds, for the entries of one build, their counterparts in another. It never guesses between two candidates."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

from kernelfit.metrics import display_name
from kernelfit.names import bare_name, split_template
from kernelfit.saved import identity
from kernelfit.v1.report_pb2 import Report

Item = TypeVar("Item")
Key = Callable[[Item], Hashable]

# What compilers append to the name of a `static` kernel, to make it unique to its translation unit.
_UNIQUE_SUFFIX = re.compile(r"(?:\.(?:intern|static|anon|__uniq|llvm)\.|__(?:intern|static)__)\w+")
_SEPARATOR = re.compile(r"[/\\]")


class Pairing(Generic[Item]):
    """Two lists, from which each key takes the items that it pairs."""

    def __init__(self, old: Iterable[Item], new: Iterable[Item]) -> None:
        self.old, self.new = list(old), list(new)
        self.pairs: list[tuple[Item, Item]] = []

    def by(self, old_key: Key[Item], new_key: Key[Item] | None = None, *, alike: bool = False) -> None:
        """Pairs the items whose key no other item on their side has. With `alike`, any item of a key will do."""
        if not (self.old and self.new):
            return
        old_groups, new_groups = _group(self.old, old_key), _group(self.new, new_key or old_key)
        self.old = []
        for key, olds in old_groups.items():
            news = new_groups.get(key, [])
            if alike or len(olds) == len(news) == 1:
                paired = min(len(olds), len(news))
                self.pairs += zip(olds, news, strict=False)
                del olds[:paired], news[:paired]
            self.old += olds
        self.new = [item for news in new_groups.values() for item in news]

    def by_varying_parts(self, parts: Callable[[Item], Sequence[str]]) -> None:
        """Pairs by the parts that tell items apart on their own side, such as all but a new template argument."""

        def key_for(side: list[Item]) -> Key[Item]:
            columns = [len(set(column)) > 1 for column in zip(*map(parts, side), strict=False)]
            return lambda item: tuple(p for at, p in enumerate(parts(item)) if at >= len(columns) or columns[at])

        self.by(key_for(self.old), key_for(self.new))

    def within(self, old_key: Key[Item], new_key: Key[Item], pair: Callable[["Pairing[Item]"], None]) -> None:
        """Lets `pair` work on each group of items that share a key."""
        if not (self.old and self.new):
            return
        old_groups, new_groups = _group(self.old, old_key), _group(self.new, new_key)
        self.old, self.new = [], []
        for key in old_groups | new_groups:
            group = Pairing(old_groups.get(key, ()), new_groups.get(key, ()))
            if group.old and group.new:
                pair(group)
            self.pairs += group.pairs
            self.old += group.old
            self.new += group.new


def _group(items: Iterable[Item], key: Key[Item]) -> dict[Hashable, list[Item]]:
    groups: dict[Hashable, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def match_inputs(old: Iterable[str], new: Iterable[str]) -> dict[str, str]:
    """The new path of each old input that has one, though the build directory may differ."""

    paths = Pairing(sorted(set(old)), sorted(set(new)))
    paths.by(str)
    parts = {path: tuple(_SEPARATOR.split(path)) for path in (*paths.old, *paths.new)}

    def tail(depth: int) -> Key[str]:
        return lambda path: parts[path][-depth:]

    deepest = min(max((len(parts[path]) for path in side), default=0) for side in (paths.old, paths.new))
    for depth in range(deepest, 0, -1):
        paths.by(tail(depth))
    paths.within(tail(1), tail(1), lambda same_name: same_name.by_varying_parts(parts.__getitem__))
    return dict(paths.pairs)


def match_kernels(old: Iterable[Report], new: Iterable[Report], moved: dict[str, str]) -> Pairing[Report]:
    """Pairs entries of one target: by symbol and then by ever less of the name, in one input before across inputs."""

    def old_input(report: Report) -> str:
        return moved.get(report.input, report.input)

    def in_input(key: Key[Report]) -> tuple[Key[Report], Key[Report]]:
        return lambda report: (old_input(report), key(report)), lambda report: (report.input, key(report))

    kernels = Pairing(old, new)
    kernels.by(*in_input(lambda report: (report.member, report.kernel, report.occurrence, report.target)))
    kernels.by(*in_input(_symbol))
    kernels.by(*in_input(_signature))
    kernels.by(_symbol)
    kernels.within(*in_input(family), _match_instances)
    kernels.within(family, family, _match_instances)
    return kernels


def _symbol(report: Report) -> Hashable:
    return report.kernel, report.target


def _signature(report: Report) -> Hashable:
    return _UNIQUE_SUFFIX.sub("", display_name(report)), report.target


def _template(report: Report) -> tuple[str, tuple[str, ...]]:
    return split_template(bare_name(_UNIQUE_SUFFIX.sub("", display_name(report))))


def family(report: Report) -> Hashable:
    """What the overloads and template instances of one kernel share, on one target."""
    return _template(report)[0], report.target


def _match_instances(instances: Pairing[Report]) -> None:
    templates = {id(report): _template(report)[1] for report in (*instances.old, *instances.new)}

    def arguments(report: Report) -> tuple[str, ...]:
        return templates[id(report)]

    instances.by(_signature)
    instances.by(arguments)
    shortest = min(map(len, templates.values()))
    instances.by(lambda report: arguments(report)[:shortest])
    instances.by_varying_parts(arguments)
    # Variants of one symbol, as Triton makes them, by their figures and then by their launch.
    instances.old.sort(key=identity)
    instances.new.sort(key=identity)
    instances.by(lambda r: (r.kernel, r.resources.SerializeToString(), r.launch.SerializeToString()), alike=True)
    instances.by(lambda report: (report.kernel, report.launch.SerializeToString()))
    instances.by(_symbol)
