"""The allow-list of OpenCL build options. None of them can name a file or load code."""

import re
from collections.abc import Iterable

from kernelfit_service.errors import InputError

_CL_SWITCHES = (
    "denorms-are-zero|fast-relaxed-math|finite-math-only|fp32-correctly-rounded-divide-sqrt|kernel-arg-info|mad-enable"
    "|no-signed-zeros|opt-disable|single-precision-constant|strict-aliasing|uniform-work-group-size"
    "|unsafe-math-optimizations"
)
_FOR_CLANG = re.compile(
    rf"-D[A-Za-z_]\w*(?:\([\w, .]*\))?(?:=[^\n\r\0]*)?|-U[A-Za-z_]\w*|-O[0-3sz]|-g|-w|-Werror"
    rf"|-cl-(?:{_CL_SWITCHES}|std=(?:CL|cl)(?:1\.[012]|2\.0|3\.0))"
    # Advice may ask for this pair, which sets one of the back end's attributes on every function.
    r"|-Xclang=(?:-default-function-attr|amdgpu-[a-z-]+=[\w,-]+)",
    re.ASCII,
)
_REGISTER_ALLOCATION = re.compile(r"-fregister-allocation=((?:\w+:)?\d{1,3}(?:,(?:\w+:)?\d{1,3})*)", re.ASCII)
_ATTRIBUTE_FLAG = "-Xclang=-default-function-attr"
_MOST_CHARACTERS = 100_000


def clang_options(options: Iterable[str]) -> list[str]:
    """The options for clang. Raises InputError if any is not allowed."""
    chosen = [option for option in options if not _REGISTER_ALLOCATION.fullmatch(option)]
    if sum(map(len, chosen)) > _MOST_CHARACTERS:
        raise InputError(f"the OpenCL options are longer than {_MOST_CHARACTERS:,} characters")
    flags = [option == _ATTRIBUTE_FLAG for option in chosen if option.startswith("-Xclang=")]
    if flags != [True, False] * (len(flags) // 2):
        raise InputError(f"-Xclang is allowed only as {_ATTRIBUTE_FLAG} followed by -Xclang=amdgpu-NAME=VALUE")
    for option in chosen:
        if not _FOR_CLANG.fullmatch(option):
            allowed = "-DNAME[=VALUE], -UNAME, -O0 to -O3, -g, -w, -Werror, -cl-* or -fregister-allocation"
            raise InputError(f"the OpenCL option {option[:100]!r} is not allowed; give {allowed}")
    return chosen


def register_allocation(options: Iterable[str], kernel: str) -> int | None:
    """What Arm's `-fregister-allocation=N` or `=kernel:N,...` forces on this kernel."""
    lists = (match[1] for option in options if (match := _REGISTER_ALLOCATION.fullmatch(option)))
    counts = {name: int(count) for listed in lists for name, _, count in (e.rpartition(":") for e in listed.split(","))}
    return counts.get(kernel, counts.get(""))
