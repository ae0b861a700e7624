"""Reports of Arm's Mali Offline Compiler, as text and as JSON. The tool is closed; this follows published reports."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from kernelfit_service.errors import InputError
from kernelfit_service.readers.json_values import text_of
from kernelfit_service.readers.statistics.record import Parser, Record, count

COMPILER = "Mali Offline Compiler"
# The labels of the text form, by the property names of the JSON form.
_PROPERTIES = {
    "work registers": "work_registers_used",
    "uniform registers": "uniform_registers_used",
    "shared storage size": "shared_storage_size",
    "stack spilling": "stack_spill_bytes",
    "stack use": "stack_size",
    "- spill region": "stack_spill_bytes",
}
_FIELDS = {
    "work_registers_used": "vector_registers",
    "uniform_registers_used": "uniform_registers",
    "shared_storage_size": "lds_bytes",
    "stack_spill_bytes": "scratch_bytes_per_lane",
    # Newer versions give the whole stack, of which spills are a part.
    "stack_size": "scratch_bytes_per_lane",
}
_STAGES = {"compute": "CS", "kernel": "", "fragment": "PS", "vertex": "VS"}
_VERSION = re.compile(r"Mali Offline Compiler v([\d.]++)", re.IGNORECASE)
_TITLE = re.compile(r"\w++ (?:shader|variant|kernel)", re.IGNORECASE)
_OCCUPANCY = re.compile(r"\b(\d{1,3})% occupancy")
_MOST_QUIET_LINES = 200
_MIXED = "ambiguous: the lines of two reports are mixed; run one at a time, or write each to its own file"


def _fill(record: Record, shader_type: str, properties: Mapping[str, object]) -> None:
    record.stage = _STAGES.get(shader_type.lower().rpartition(" ")[2], "?")
    try:
        known = {name: count(properties[name], name) for name in _FIELDS if properties.get(name) is not None}
        if properties.get("thread_occupancy") is not None:
            record.printed_percent = count(properties["thread_occupancy"], "thread_occupancy")
    except InputError as error:
        record.problem = str(error)
        return
    record.values = {_FIELDS[name]: value for name, value in known.items()}
    if spilled := known.get("stack_spill_bytes"):
        record.notes.append(f"{spilled} bytes of each thread's stack hold spilled registers.")
    elif properties.get("has_stack_spilling"):
        record.values.pop("scratch_bytes_per_lane", None)
        record.notes.append("Registers are spilled to the stack; the report does not say how many.")
    elif spilled == 0 or known.get("stack_size") == 0:
        record.values["vector_spills"] = 0
    if "vector_registers" not in record.values:
        record.problem = "the report has no count of work registers"


class MaliocText(Parser):
    triggers = (b"mali offline compiler", b"hardware:")

    def __init__(self) -> None:
        self._compiler = COMPILER
        self._core = self._shader_type = self._title = ""
        self._titles: set[str] = set()
        self._properties: dict[str, object] = {}
        # Reports are numbered. One whose lines are out of order is mixed with the one before it.
        self._report = self._line = self._last_line = 0
        self._mixed: set[int] = set()

    def feed(self, line: str, number: int) -> Iterator[Record]:
        label, colon, value = (part.strip() for part in line.partition(":"))
        label, word = label.lower(), value.partition(" ")[0]
        if version := _VERSION.search(line):
            self._compiler = f"{COMPILER} {version[1]}"
        elif label == "hardware" and word.lower().startswith(("mali-", "immortalis-")):
            yield from self._start_report(word)
        elif not self.busy:
            return
        elif label == "shader type":
            self._shader_type = value
        elif label == "error" and not self._titles:
            self._core = ""
        elif not colon and _TITLE.fullmatch(label):
            yield from self._start_variant(line.strip())
        elif label in _PROPERTIES:
            self._add(_PROPERTIES[label], word.lower(), number)
            if occupancy := _OCCUPANCY.search(value):
                self._properties["thread_occupancy"] = occupancy[1]
        else:
            if number > self._last_line + _MOST_QUIET_LINES:
                yield from self.finish()
            return
        self._last_line = number

    def finish(self) -> Iterable[Record]:
        self.busy = False
        return self._end_variant()

    def review(self, record: Record) -> None:
        if int(record.place) in self._mixed:
            record.problem = _MIXED

    def _start_report(self, core: str) -> Iterable[Record]:
        unfinished = self.busy and (not self._properties or self._title.lower().startswith("position"))
        ended = self._end_variant()
        self._report += 1
        # The rest of the last report may yet come, and would be taken for this core's.
        if unfinished and self._core not in ("", core):
            self._mixed.add(self._report)
        self._core, self._shader_type, self._title, self._titles, self.busy = core, "", "", set(), True
        return ended

    def _start_variant(self, title: str) -> Iterable[Record]:
        kind = title.lower().partition(" ")[0]
        # The main shader has figures of its own, or else a position variant and then a varying one.
        after_main = self._properties and self._title.lower().startswith("main")
        if kind in self._titles or after_main or (kind == "varying" and "position" not in self._titles):
            self._mixed |= {self._report - 1, self._report}
        ended = self._end_variant()
        self._titles.add(kind)
        self._title = title
        return ended

    def _add(self, name: str, word: str, number: int) -> None:
        if name in self._properties or bool(self._properties) == (name == "work_registers_used"):
            self._mixed |= {self._report - 1, self._report}
        if not self._properties:
            self._line = number
        if word == "true":
            self._properties["has_stack_spilling"] = True
        self._properties[name] = {"false": 0, "true": None}.get(word, word)

    def _end_variant(self) -> Iterable[Record]:
        properties, self._properties = self._properties, {}
        if not properties:
            return ()
        record = Record(self._line, self._compiler, self._title or "shader", target=self._core, place=str(self._report))
        _fill(record, self._shader_type, properties)
        return (record,)


_SHADERS = re.compile(r'"shaders"\s*+:\s*+(?=\[|$)')
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_LARGEST_JSON = 16 << 20


class MaliocJson(Parser):
    """Reads the list of shaders alone, so that it can stand anywhere in a log."""

    triggers = (b'"shaders"',)

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._line = self._depth = self._size = 0

    def feed(self, line: str, number: int) -> Iterator[Record]:
        if start := _SHADERS.search(line):
            yield from self.finish()
            line = line[start.end() :]
            self._line, self._depth, self._size, self.busy = number, 0, 0, True
        if self.busy:
            self._lines.append(line)
            self._size += len(line) + 64
            bare = _STRING.sub("", line)
            self._depth += bare.count("[") - bare.count("]")
            if (self._depth <= 0 and line.strip()) or self._size > _LARGEST_JSON:
                yield from self.finish()

    def finish(self) -> Iterable[Record]:
        text, self._lines, self.busy = "\n".join(self._lines), [], False
        if '"work_registers_used"' not in text:
            return ()
        try:
            shaders = json.JSONDecoder().raw_decode(text.lstrip())[0]
            return [record for shader in shaders for record in self._variants(shader)]
        except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
            return (
                Record(self._line, COMPILER, problem="the JSON report is cut short, malformed or mixed with another"),
            )

    def _variants(self, shader: Any) -> Iterator[Record]:
        variants = shader.get("variants", ())
        for variant in variants:
            name = str(shader.get("filename", "shader")) + (f" {variant['name']}" if len(variants) > 1 else "")
            record = Record(self._line, COMPILER, text_of(name), target=text_of(shader["hardware"]["core"]))
            properties = [*shader.get("properties", ()), *variant["properties"]]
            _fill(
                record, shader.get("shader", {}).get("type", ""), {item["name"]: item["value"] for item in properties}
            )
            yield record
