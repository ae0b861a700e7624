"""Mesa's AMD drivers: radeonsi's shader-db line, and the block that radeonsi and RADV dump. Source: si_shader*.c."""

import re
from collections.abc import Iterable, Iterator

from kernelfit_service.errors import InputError
from kernelfit_service.readers.statistics.record import Hardware, Lds, Parser, Record, count

ALLOCATED_NOTE = "The driver prints register counts as allocated, so they may be a little above those used."
_MOST_WRAPPED_LINES = 16

# A mail may wrap the line anywhere, even between its first two words.
_START = re.compile(r"(?:\bShader\s|^\s*+)Stats:(?=\s*+(?:$|SGPRS:\s*+(?:\d|$)))", re.IGNORECASE)
_FIELDS = re.compile(
    r"SGPRS: (\d+) VGPRS: (\d+) Code Size: (\d+) LDS: (\d+) Scratch: (\d+) Max Waves: (\d+)"
    r"(?: Spilled SGPRs: (\d+) Spilled VGPRs: (\d+))?(?: |$)",
    re.IGNORECASE,
)
_WORD = re.compile(
    r"\d+,?|[SV]GPRS:|Code|Size:|LDS:|Scratch:|Max|Waves:|Spilled|PrivMem|\w*(?:Outputs|Outs|Exports):"
    r"|DivergentLoop:|InlineUniforms:|\(\w+,|W\d\d\)",
    re.IGNORECASE,
)
_STAGE = re.compile(r"\((\w+), W(32|64)\)", re.IGNORECASE)
_TAGS = re.compile(r"(?:\s*+\[[^\]]*+\])*")


def label_of(text: str) -> str:
    """What stands before a statistics line: shader-db puts the file there, and people a word such as "Before:"."""
    return _TAGS.sub("", text, count=1).replace("SHADER-DB:", "").strip(" \t-:")


def set_registers(record: Record, vgprs: int | None, sgprs: int | None) -> None:
    for kind, value in (("vector", vgprs), ("scalar", sgprs)):
        if value is not None:
            record.values[f"{kind}_registers"] = record.values[f"allocated_{kind}_registers"] = value
    record.notes.append(ALLOCATED_NOTE)


class ShaderDbLines(Parser):
    triggers = (b"stats:",)

    def __init__(self) -> None:
        self._words: list[str] = []
        self._label = ""
        self._line = self._wraps = 0
        self._interrupted = False

    def feed(self, line: str, number: int) -> Iterator[Record]:
        start = _START.search(line)
        if self.busy:
            words = line.split()
            if not start and self._wraps < _MOST_WRAPPED_LINES and all(map(_WORD.fullmatch, words)):
                self._words += words
                self._wraps += 1
                return
        ended = list(self.finish())
        yield from ended
        if start:
            self._words, self._label = line[start.end() :].split(), label_of(line[: start.start()])
            self._line, self._wraps, self.busy = number, 0, True
            whole = _FIELDS.match(" ".join(self._words))
            self._interrupted = not whole and any(record.problem for record in ended)

    def finish(self) -> Iterable[Record]:
        was_busy, self.busy = self.busy, False
        if not was_busy or not self._words:
            return ()
        text = " ".join(self._words)
        stage = _STAGE.search(text)
        name = " ".join(filter(None, (self._label, stage and stage[1].upper()))) or "shader"
        record = Record(self._line, "radeonsi", name, Hardware.GCN, stage=stage[1].upper() if stage else "?", mesa=True)
        if stage:
            record.values["wave_size"] = int(stage[2])
        try:
            self._read_fields(record, text)
        except InputError as error:
            record.problem = str(error)
        return (record,)

    def _read_fields(self, record: Record, text: str) -> None:
        fields = _FIELDS.match(text)
        if not fields or (fields[7] is None and "spilled" in text.lower()):
            raise InputError("the statistics line is cut short, or mixed with other output")
        if self._interrupted:
            raise InputError("ambiguous: the line is wrapped, and the rest may belong to the unfinished one before it")
        sgprs, vgprs, code, lds, scratch, waves = (count(value, "a figure") for value in fields.groups()[:6])
        set_registers(record, vgprs, sgprs)
        record.values |= {"code_bytes": code, "scratch_bytes_per_wave": scratch}
        if fields[7] is not None:
            record.values["scalar_spills"] = count(fields[7], "Spilled SGPRs")
            record.values["vector_spills"] = count(fields[8], "Spilled VGPRs")
        record.lds = lds, Lds.EITHER if "lsoutputs" in text.lower() else Lds.GRANULES
        record.printed_waves = waves


_BLOCK_FIELD = re.compile(r"\s*+([A-Za-z][A-Za-z -]{1,40}): *+(\d+)(?: (bytes per wave|bytes|blocks))?\s*+", re.I)
_BLOCK_NAMES = {
    "spilled sgprs": "scalar_spills",
    "spilled vgprs": "vector_spills",
    "code size": "code_bytes",
    "lds size": "lds_bytes",
    "scratch": "scratch_bytes_per_wave",
    "scratch size": "scratch_bytes_per_wave",
}
_BLOCK_FIELDS = {*_BLOCK_NAMES, "sgprs", "vgprs", "privmem vgprs", "lds", "max waves", "subgroups per simd"}
_MOST_BLOCK_LINES = 200
_CUT_SHORT = "the block of statistics is cut short, or mixed with another"


class DumpBlocks(Parser):
    """One field on each line, from `*** SHADER STATS ***` to a row of stars."""

    triggers = (b"*** shader stats ***",)

    def __init__(self) -> None:
        self._fields: dict[str, tuple[str, str]] = {}
        self._line = 0
        self._mixed = False

    def feed(self, line: str, number: int) -> Iterator[Record]:
        text = line.strip()
        if text.upper().endswith("*** SHADER STATS ***"):
            unfinished = list(self.finish())
            yield from unfinished
            # The rest of an unfinished block may yet come, among this one's lines.
            self._mixed = any(record.problem == _CUT_SHORT for record in unfinished)
            self._fields, self._line, self.busy = {}, number, True
        elif text.startswith("****") or number > self._line + _MOST_BLOCK_LINES:
            yield from self.finish()
        elif self.busy and (field := _BLOCK_FIELD.fullmatch(line)) and (name := field[1].lower()) in _BLOCK_FIELDS:
            self._mixed |= name in self._fields
            self._fields[name] = field[2], (field[3] or "").lower()

    def finish(self) -> Iterable[Record]:
        was_busy, self.busy = self.busy, False
        if not was_busy:
            return ()
        radv = "subgroups per simd" in self._fields or "privmem vgprs" in self._fields
        record = Record(self._line, "RADV" if radv else "radeonsi", "shader", Hardware.GCN, stage="?", mesa=True)
        try:
            self._read_fields(record)
        except InputError as error:
            record.problem = str(error)
        return (record,)

    def _read_fields(self, record: Record) -> None:
        values = {name: count(value, name) for name, (value, _) in self._fields.items()}
        record.printed_waves = values.get("max waves", values.get("subgroups per simd"))
        if record.printed_waves is None or "vgprs" not in values:
            raise InputError(_CUT_SHORT)
        if self._mixed:
            raise InputError("ambiguous: the lines of two blocks of statistics are mixed")
        set_registers(record, values["vgprs"], values.get("sgprs"))
        record.values |= {ours: values[theirs] for theirs, ours in _BLOCK_NAMES.items() if theirs in values}
        if "lds" in values and self._fields["lds"][1] == "bytes":
            record.values["lds_bytes"] = values["lds"]
        elif "lds" in values:
            record.lds = values["lds"], Lds.GRANULES if self._fields["lds"][1] else Lds.EITHER
