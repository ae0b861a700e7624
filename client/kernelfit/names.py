"""The parts of a kernel's name, and the patterns that launch files, budgets and filters use to pick kernels."""

import fnmatch
import functools
import re

_BRACKET_OR_COMMA = re.compile(r"[<>(){},]")
_NAMESPACE = re.compile(r"(?:\b\w++|\(anonymous namespace\))::")
_PARENTHESIS = re.compile(r"[()]")


@functools.lru_cache(maxsize=1 << 18)
def bare_name(name: str) -> str:
    """A demangled name without its return type and parameters: `ns::gemm<float, 4>`."""
    depth = 0
    # A demangler may add a note such as " (.llvm.123)" or " [clone .kd]" after the parameters.
    name = name.partition(" (.")[0].partition(" [clone ")[0]
    if name.endswith(")"):
        for bracket in _PARENTHESIS.finditer(name[::-1]):
            depth += 1 if bracket[0] == ")" else -1
            if not depth:
                name = name[: -bracket.end()] or name
                break
    return name.removeprefix("void ")


def unqualified(name: str) -> str:
    """A name without the namespaces in it."""
    return _NAMESPACE.sub("", name) if "::" in name else name


@functools.lru_cache(maxsize=1 << 18)
def split_template(name: str) -> tuple[str, tuple[str, ...]]:
    """A bare name without any template arguments, and those arguments in order."""
    stem, arguments = [], []
    depth = start = 0
    for mark in _BRACKET_OR_COMMA.finditer(name):
        if not depth and mark[0] == "<":
            stem.append(name[start : mark.start()])
            depth, start = 1, mark.end()
        elif depth == 1 and mark[0] in ",>":
            arguments.append(name[start : mark.start()].strip())
            depth, start = int(mark[0] == ","), mark.end()
        elif depth and mark[0] != ",":
            depth += 1 if mark[0] in "<({" else -1
    return "".join(stem) + name[start:], tuple(arguments)


@functools.lru_cache(maxsize=4096)
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(fnmatch.translate(pattern.replace("[", "[[]")))


def matches(pattern: str, text: str) -> bool:
    """Whether a pattern, in which only `*` and `?` are special, matches the whole text."""
    return _compiled(pattern).match(text) is not None


def matches_kernel(pattern: str, symbol: str, demangled: str) -> bool:
    """Whether a pattern matches the symbol, the demangled name, or the bare name with or without namespaces."""
    if matches(pattern, symbol):
        return True
    if not demangled:
        return False
    bare = bare_name(demangled)
    return matches(pattern, demangled) or matches(pattern, bare) or matches(pattern, unqualified(bare))


def matches_target(pattern: str, target: str) -> bool:
    """Whether a pattern matches a target ID in any letter case; `gfx90a` matches `gfx90a:xnack-` too."""
    return matches(pattern.lower(), target) or matches(pattern.lower(), target.partition(":")[0])
