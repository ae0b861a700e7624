"""What a log says of one kernel, before a target is chosen and units are converted."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum

from kernelfit_service.errors import InputError

_PLAIN = re.compile(r"([0-9]{1,10})(?:[.,]00?)?")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:[,.'_ \u00a0\u202f][0-9]{3}){1,3}")
_LARGEST = 2**31 - 1


class Hardware(Enum):
    """The kind of GPU that prints a format. The value is for messages."""

    GCN = "a GCN, CDNA or RDNA chip"
    WITH_AGPRS = "a chip with AGPRs"
    WITHOUT_AGPRS = "a GCN or RDNA chip without AGPRs"
    EVERGREEN = "an Evergreen or Northern Islands chip"
    MIDGARD = "a Midgard GPU"
    BIFROST = "a Bifrost GPU"
    VALHALL = "a Valhall or later GPU"
    ANY = "any GPU"


class Lds(Enum):
    GRANULES = "granules"
    # radeonsi changed the unit and kept the text.
    EITHER = "granules or bytes"


@dataclass
class Record:
    line: int
    # What printed it, as reports name it.
    compiler: str
    kernel: str = ""
    hardware: Hardware = Hardware.ANY
    # Empty where the text names none.
    target: str = ""
    # By the field names of `Resources` and `Launch`, and in their units.
    values: dict[str, int] = field(default_factory=dict)
    # Figures whose unit has yet to be settled.
    lds: tuple[int, Lds] | None = None
    scratch_of_unknown_unit: int | None = None
    shape: tuple[int, int, int] | None = None
    location: tuple[str, int, int] | None = None
    # For `Parser.review`: the part of the log that the record came from.
    place: str = ""
    # Mesa's two-letter stage, such as "CS" or "PS"; "?" for a shader of unknown stage; empty for a kernel.
    stage: str = ""
    # Whether one of Mesa's drivers runs it: these have no trap handler, and print register counts as allocated.
    mesa: bool = False
    # The occupancy that it prints: waves per SIMD, or a percentage of a core's threads.
    printed_waves: int | None = None
    printed_percent: int | None = None
    # The targets that the build's commands name, one of which this record is for.
    built_for: tuple[str, ...] = ()
    notes: list[str] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)
    # Why the record cannot be used.
    problem: str = ""


class Parser:
    """Reads one format from a stream of lines. It is fed those that hold a trigger, and every line while it is busy."""

    # In lower case.
    triggers: tuple[bytes, ...] = ()
    busy = False

    def feed(self, line: str, number: int) -> Iterable[Record]:
        raise NotImplementedError

    def finish(self) -> Iterable[Record]:
        return ()

    def review(self, record: Record) -> None:
        """Amends one of its records once the whole log is known."""


def count(text: object, what: str) -> int:
    """A whole number as tools and spreadsheets write it: 4096, 4096.0, 4,096 or 4.096."""
    digits = str(text).strip()
    if plain := _PLAIN.fullmatch(digits):
        value = int(plain[1])
    elif not _GROUPED.fullmatch(digits):
        raise InputError(f"{what} is {digits[:40]!r}, which is not a whole number")
    elif digits.endswith((".000", ",000")) and len(digits) < 8:
        raise InputError(f"{what} is {digits!r}, which may mean {digits[:-4]} or {digits[:-4]}000: write only digits")
    else:
        value = int(re.sub(r"\D", "", digits))
    if value > _LARGEST:
        raise InputError(f"{what} is {value:,}, which no GPU can have")
    return value
