"""Mesa's lines of the form `STAGE shader: 90 inst, 6 registers, ...`, as r600 and Panfrost print them.

Sources: r600_shader.c, and shader_stats.xml with the hand-written lines that it replaced.
"""

import re
from collections.abc import Iterable, Iterator

from kernelfit_service.errors import InputError
from kernelfit_service.readers.statistics.radeon import label_of
from kernelfit_service.readers.statistics.record import Hardware, Parser, Record, count

_START = re.compile(r" shader: *+(?=\d++ (?:dw|inst|instrs),)", re.IGNORECASE)
_ITEM = re.compile(r"([\d.:]++) ([a-z_:]++(?: (?:size|cost|used)\b)?)")
_CONTINUATION = re.compile(r"\s*+(?:[a-z_: ]{1,24}+(?:,|$))?(?:\s*+[\d.:]++(?: [a-z_: ]{1,24}+)?(?:,|$))*+\s*+")
_LABELS = re.compile(
    r"\b(?:gprs|alu_groups|loops|cf|stack|threads|spills:fills|used|cost|size|quadwords|cycles|ldst|ls)\b"
)
_MOST_WRAPPED_LINES = 8
_STAGES = {"COMPUTE": "CS", "KERNEL": "CS", "FRAGMENT": "PS", "VERTEX": "VS", "FS": "PS"}
# Panfrost's "threads" is how many times the fewest threads fit, and so tells the registers allocated.
_MIDGARD_REGISTERS = {4: 4, 2: 8, 1: 16}
_LATER_REGISTERS = {2: 32, 1: 64}


class ListLines(Parser):
    triggers = (b" shader:",)

    def __init__(self) -> None:
        self._head = self._text = ""
        self._line = self._wraps = 0

    def feed(self, line: str, number: int) -> Iterator[Record]:
        start = _START.search(line)
        if self.busy and not start and self._wraps < _MOST_WRAPPED_LINES and self._continues(line.lower()):
            self._text += " " + line.lower()
            self._wraps += 1
            return
        yield from self.finish()
        if start:
            self._head, self._text = line[: start.start()], line[start.end() :].lower()
            self._line, self._wraps, self.busy = number, 0, True

    def _continues(self, line: str) -> bool:
        """Whether a mail has wrapped the record onto this line."""
        return bool(_CONTINUATION.fullmatch(line) and ("," in line or _LABELS.search(line)))

    def finish(self) -> Iterable[Record]:
        was_busy, self.busy = self.busy, False
        if not was_busy:
            return ()
        pairs = [item.groups() for part in self._text.split(",") if (item := _ITEM.match(" ".join(part.split())))]
        items = {label: value for value, label in pairs}
        before, _, stage = label_of(self._head).rpartition(" ")
        name = " ".join(filter(None, (before.rstrip(" -:"), stage))) or "shader"
        stage = stage.upper().removeprefix("MESA_SHADER_")
        record = Record(self._line, "r600" if "dw" in items else "Panfrost", name, mesa=True)
        record.stage = _STAGES.get(stage, stage or "?")
        if "dw" not in items and not items.keys() & {"bundles", "tuples", "clauses", "fma"}:
            # Other drivers print lines of this form too.
            return ()
        try:
            if len(pairs) != len(items) or not items.keys() & {"stack", "spills:fills"}:
                raise InputError("the statistics line is cut short, or mixed with other output")
            (_read_r600 if "dw" in items else _read_panfrost)(record, items)
        except InputError as error:
            record.problem = str(error)
        return (record,)


def _read_r600(record: Record, items: dict[str, str]) -> None:
    record.hardware = Hardware.EVERGREEN
    record.values["vector_registers"] = count(items.get("gprs", ""), "gprs")
    record.values["code_bytes"] = count(4 * count(items["dw"], "dw"), "the code size")


def _read_panfrost(record: Record, items: dict[str, str]) -> None:
    midgard = "bundles" in items
    record.hardware = Hardware.MIDGARD if midgard else Hardware.VALHALL if "fma" in items else Hardware.BIFROST
    ratio = count(items.get("threads", ""), "threads")
    allocated = (_MIDGARD_REGISTERS if midgard else _LATER_REGISTERS).get(ratio)
    if allocated is None:
        raise InputError(f"{ratio} is not a thread ratio of {record.hardware.value}")
    record.values["allocated_vector_registers"] = allocated
    record.values["vector_spills"] = count(items.get("spills:fills", "").partition(":")[0], "spills")
    if used := items.get("registers used", items.get("registers")):
        record.values["vector_registers"] = count(used, "registers")
    else:
        record.notes.append(f"The line has no register count; its thread ratio of {ratio} means {allocated} allocated.")
    if "code size" in items:
        record.values["code_bytes"] = count(items["code size"], "code size")
    elif "quadwords" in items:
        record.values["code_bytes"] = count(16 * count(items["quadwords"], "quadwords"), "the code size")
