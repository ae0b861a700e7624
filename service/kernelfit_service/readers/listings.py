"""Assembly files, cut into one listing for each kernel, and the text bundles that hold several targets' files."""

import functools
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import TypeVar

from kernelfit_service.errors import InputError
from kernelfit_service.readers import triton
from kernelfit_service.readers.assembly import named_target, read_figures
from kernelfit_service.readers.expressions import unquoted
from kernelfit_service.readers.items import Recorded
from kernelfit_service.targets import EvergreenTarget, GcnTarget, Target

_Name = TypeVar("_Name")

_SYMBOL = r'("[^"\n]*+"|[\w.$]++)'
_LABEL = re.compile(rf"\n[ \t]*+{_SYMBOL}:")
_FUNCTION = re.compile(rf"\.type[ \t]++{_SYMBOL}[ \t]*+,[ \t]*+@function")
_REFERENCE = re.compile(rf", {_SYMBOL}@\w{{3,8}}32@lo")
_AFTER_CODE = re.compile(r"\n[ \t]*+(?:\.amdgpu_metadata|\.section[ \t]++\.debug_)")
_TARGET = re.compile(r"\n[ \t]*+\.amdgcn_target[^\n]{0,200}+")
_MACRO = re.compile(r"\n[ \t]*+\.macro[ \t]++([\w.$]++)")
_FIRST_WORD = re.compile(r"\n[ \t]*+([\w.$]++)")
_FILE = re.compile(r"\n[ \t]*+\.file[ \t]++(\d++)[^\n]*+")
_LOCATION = re.compile(r"\.loc[ \t]++(\d++)")
_BUNDLE_MARK = re.compile(r"(?:;|#|//) __CLANG_OFFLOAD_BUNDLE____(START|END)__ (\S++)")


def with_callees(name: _Name, code: str, callees: Callable[[str], Iterable[tuple[_Name, str]]]) -> str:
    """A function's code, then that of all that it reaches: they decide which registers a call reads."""
    seen, parts = {name}, [code]
    for caller in parts:
        for callee, text in callees(caller):
            if callee not in seen:
                seen.add(callee)
                parts.append(text)
    return "".join(parts) + "\n"


class Listings:
    """Nothing is searched until a kernel's code is asked for."""

    def __init__(self, text: str, kernels: Collection[str]) -> None:
        self._text, self._kernels = "\n" + text, kernels

    def of(self, kernel: str) -> str:
        code = with_callees(kernel, self._functions.get(kernel, ""), self._callees)
        # What the code needs of the rest of the file. A source file is declared once, where it is first used.
        target, macros, files = self._declarations
        used = macros.intersection(_FIRST_WORD.findall(code)) if macros else ()
        numbers = dict.fromkeys(_LOCATION.findall(code))
        return "".join([target, *(f"\n.macro {name}" for name in used), *(files.get(key, "") for key in numbers), code])

    def _callees(self, caller: str) -> Iterator[tuple[str, str]]:
        names = map(unquoted, _REFERENCE.findall(caller) if "@lo" in caller else ())
        return ((name, self._functions[name]) for name in names if name in self._functions)

    @functools.cached_property
    def _functions(self) -> dict[str, str]:
        names = {*self._kernels, *map(unquoted, _FUNCTION.findall(self._text))}
        labels = [label for label in _LABEL.finditer(self._text) if unquoted(label[1]) in names]
        ends = [*(label.start() for label in labels[1:]), len(self._text)]
        functions = {}
        for label, end in zip(labels, ends, strict=False):
            after = _AFTER_CODE.search(self._text, label.start(), end)
            code = self._text[label.start() : after.start() if after else end]
            functions[unquoted(label[1])] = f"\n\t.type\t{label[1]},@function{code}"
        return functions

    @functools.cached_property
    def _declarations(self) -> tuple[str, set[str], dict[str, str]]:
        target = _TARGET.search(self._text)
        files = {file[1]: file[0] for file in _FILE.finditer(self._text)}
        return target[0] if target else "", set(_MACRO.findall(self._text)), files


def read_assembly(text: str, requested: Sequence[Target]) -> Iterator[Recorded]:
    target = named_target(text)
    if target is None:
        # LLVM's r600 back end names none. Its instructions are in upper case, and GCN's are not.
        kind = EvergreenTarget if "CF_END" in text else GcnTarget
        fitting = [target for target in requested if isinstance(target, kind)]
        if len(fitting) != 1:
            raise InputError("the assembly does not name its target: give that one target with -t")
        target = fitting[0]
    kernels = read_figures(text, target)
    listings = Listings(text, {figures.kernel for figures in kernels})
    by_triton = f'.asciz\t"{triton.PRODUCER}"' in text
    for figures in kernels:
        if by_triton:
            triton.mark_unjoined(figures)
        yield Recorded(figures, assembly=functools.partial(listings.of, figures.kernel))


def split_text_bundle(text: str) -> Iterator[tuple[str, str]]:
    """Each entry's ID and text. One that is cut short is given as far as it goes."""
    marks = list(_BUNDLE_MARK.finditer(text))
    for mark, end in zip(marks, [*(mark.start() for mark in marks[1:]), len(text)], strict=False):
        if mark[1] == "START":
            yield mark[2], text[mark.end() : end]
