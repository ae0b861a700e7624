"""Assembly files, cut into one listing for each kernel, and the text bundles that hold several targets' files."""

import functools
import re
from collections.abc import Collection, Iterator, Sequence

from kernelfit_service.errors import InputError
from kernelfit_service.readers import triton
from kernelfit_service.readers.assembly import named_target, read_figures
from kernelfit_service.readers.items import Recorded
from kernelfit_service.targets import EvergreenTarget, GcnTarget, Target

_LABEL = re.compile(r'\n[ \t]*+(?:"([^"\n]*+)"|([\w$][\w.$]*+)):')
_AFTER_CODE = re.compile(r"\n[ \t]*+(?:\.amdgpu_metadata|\.section[ \t]++\.debug_)")
_FILE = re.compile(r"\n[ \t]*+\.file[ \t]++(\d++)[^\n]*+")
_LOCATION = re.compile(r"\.loc[ \t]++(\d++)")
_BUNDLE_MARK = re.compile(r"(?:;|#|//) __CLANG_OFFLOAD_BUNDLE____(START|END)__ (\S++)")


class Listings:
    """Nothing is searched until a kernel's code is asked for."""

    def __init__(self, text: str, kernels: Collection[str]) -> None:
        self._text, self._kernels = "\n" + text, kernels

    def of(self, kernel: str) -> str:
        start, end = self._extents.get(kernel, (0, 0))
        after = _AFTER_CODE.search(self._text, start, end)
        code = self._text[start : after.start() if after else end]
        # A source file is declared once, where it is first used.
        files = [self._files.get(number, "") for number in dict.fromkeys(_LOCATION.findall(code))]
        return "".join([*files, f"\n\t.type\t{kernel},@function", code, "\n"])

    @functools.cached_property
    def _extents(self) -> dict[str, tuple[int, int]]:
        labels = ((label[1] or label[2], label.start()) for label in _LABEL.finditer(self._text))
        starts = [(name, start) for name, start in labels if name in self._kernels]
        ends = [*(start for _, start in starts[1:]), len(self._text)]
        return {name: (start, end) for (name, start), end in zip(starts, ends, strict=False)}

    @functools.cached_property
    def _files(self) -> dict[str, str]:
        return {file[1]: file[0] for file in _FILE.finditer(self._text)}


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
