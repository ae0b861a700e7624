"""LLVM's `kernel-resource-usage` remarks, as text and as YAML. Source: AMDGPUAsmPrinter.cpp."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from kernelfit_service.readers.name_hint import target_of_file
from kernelfit_service.readers.statistics.interleaving import Remark, Step, Untangler
from kernelfit_service.readers.statistics.record import Hardware, Parser, Record
from kernelfit_service.readers.target_ids import TARGET_ID

COMPILER = "LLVM"
# For each step: its label in text, its name in YAML, and the field that it fills.
_STEPS = {
    Step.NAME: ("function name", "FunctionName", ""),
    Step.SGPRS: ("totalsgprs", "NumSGPR", "scalar_registers"),
    Step.VGPRS: ("vgprs", "NumVGPR", "vector_registers"),
    Step.AGPRS: ("agprs", "NumAGPR", "accumulation_registers"),
    Step.SCRATCH: ("scratchsize [bytes/lane]", "ScratchSize", "scratch_bytes_per_lane"),
    Step.DYNAMIC_STACK: ("dynamic stack", "DynamicStack", "dynamic_stack"),
    Step.OCCUPANCY: ("occupancy [waves/simd]", "Occupancy", ""),
    Step.SGPR_SPILLS: ("sgprs spill", "SGPRSpill", "scalar_spills"),
    Step.VGPR_SPILLS: ("vgprs spill", "VGPRSpill", "vector_spills"),
    Step.LDS: ("lds size [bytes/block]", "BytesLDS", "lds_bytes"),
}
_OLD_SGPRS = "sgprs"
_BY_LABEL = {label: step for step, (label, _, _) in _STEPS.items()} | {_OLD_SGPRS: Step.SGPRS}
_BY_NAME = {name: step for step, (_, name, _) in _STEPS.items()}
_NUMBER = re.compile(r"[0-9]{1,9}")
_POSITION = re.compile(r"[:(]([0-9]{1,9})(?:[:,]([0-9]{1,9}))?\)?$")
_END_OF_PREFIX = re.compile(r"[\]:|>] ")
_TARGET_OPTION = re.compile(r"(?:--offload-arch=|--amdgpu-target=|-mcpu=|-march=|-target-cpu\"? \"?)(gfx[\w:+,-]++)")
_MOST_TARGETS = 256
_MOST_DOCUMENT_LINES = 32


class Remarks(Parser):
    triggers = (
        *(b"function name:", b"gprs", b"scratchsize [", b"dynamic stack:", b"occupancy [", b"lds size ["),
        *(b" kernel-resource-usage", b"gfx"),
    )

    def __init__(self, file_name: str) -> None:
        self._untangler = Untangler()
        self._targets = dict.fromkeys(filter(None, [target_of_file(file_name)]))
        self._document: list[str] = []
        self._document_line = 0
        # Hashes of a kernel with its location, and of its figures; None once two sets of figures have been seen.
        self._figures_seen: dict[int, int | None] = {}

    def feed(self, line: str, number: int) -> Iterator[Record]:
        if self.busy:
            if not line.startswith(("...", "---")) and len(self._document) < _MOST_DOCUMENT_LINES:
                self._document.append(line)
                return
            yield from map(self._record, self._end_document())
        if line.startswith("Pass:") and line.split()[1:] == ["kernel-resource-usage"]:
            self._document, self._document_line, self.busy = [], number, True
            return
        if "gfx" in line and len(self._targets) < _MOST_TARGETS:
            self._targets |= dict.fromkeys(re.findall(TARGET_ID, ",".join(_TARGET_OPTION.findall(line))))
        yield from map(self._record, self._read_text(line, number))

    def finish(self) -> Iterator[Record]:
        if self.busy:
            yield from map(self._record, self._end_document())
        yield from map(self._record, self._untangler.finish())

    def review(self, record: Record) -> None:
        record.built_for = tuple(self._targets)
        if record.problem:
            return
        if self._untangler.misjudged(record.place):
            record.problem = "ambiguous: the remarks of kernels and device functions at one source location are mixed"
        elif self._figures_seen[_identity(record)] is None and record.location:
            record.problem = (
                "ambiguous: the log has different figures for this kernel and source location, as from a build for "
                "several targets, and does not say which is which; analyse the objects, or build for one target"
            )
        elif self._figures_seen[_identity(record)] is None:
            record.notes.append("Another kernel in the log has this name and other figures.")

    def _read_text(self, line: str, number: int) -> Iterable[Remark]:
        rest, _, value = line.partition(" [-R")[0].rpartition(": ")
        head, _, label = rest.rpartition(":")
        label = label.strip().lower()
        step = _BY_LABEL.get(label)
        if step is None:
            return ()
        # Clang puts "remark:" after the location, llc before it, and the linker leaves it out.
        before, marked, after = (head + ":").partition("remark:")
        where = (after if after.strip() else before).strip().removesuffix(":")
        position = _POSITION.search(where[-24:])
        if "remark:" in after or not (marked or position):
            return ()
        place = where.rpartition(" ")[2] if position else ""
        if step != Step.NAME:
            return self._add(place, number, step, value.strip(), old=label == _OLD_SGPRS)
        remark = Remark(place, number, value.strip())
        if position and int(position[1]):
            file = _END_OF_PREFIX.split(where.removesuffix(position[0]))[-1]
            remark.location = file, int(position[1]), int(position[2] or 0)
        return self._untangler.start(remark)

    def _end_document(self) -> Iterable[Remark]:
        self.busy = False
        fields = _yaml_fields("\n".join(self._document))
        name, kernel = fields.get("Name", ""), fields.get("Function", "")
        step = _BY_NAME.get(name)
        if step is None:
            return ()
        file, line, column = (fields.get(key, "") for key in ("File", "Line", "Column"))
        place = f"{kernel} {file}:{line}"
        if step != Step.NAME:
            old = fields.get("String", "").strip(" :").lower() == _OLD_SGPRS
            return self._add(place, self._document_line, step, fields.get(name, ""), old=old)
        remark = Remark(place, self._document_line, kernel)
        if _NUMBER.fullmatch(line) and _NUMBER.fullmatch(column):
            remark.location = file, int(line), int(column)
        return self._untangler.start(remark)

    def _add(self, place: str, number: int, step: Step, text: str, *, old: bool) -> Iterable[Remark]:
        if step == Step.DYNAMIC_STACK:
            text = {"false": "0", "true": "1"}.get(text.lower(), "")
        # A line that cannot be read is dropped, which leaves its record incomplete.
        return self._untangler.add(place, number, step, int(text), old=old) if _NUMBER.fullmatch(text) else ()

    def _record(self, remark: Remark) -> Record:
        record = Record(remark.line, COMPILER, remark.kernel, location=remark.location, place=remark.place)
        record.problem = remark.problem if remark.kernel else "the line that names these remarks' kernel is missing"
        if record.problem:
            return record
        record.hardware = Hardware.WITH_AGPRS if Step.AGPRS in remark.values else Hardware.WITHOUT_AGPRS
        record.values = {name: value for step, value in remark.values.items() if (name := _STEPS[step][2])}
        record.printed_waves = remark.values[Step.OCCUPANCY]
        figures = hash(tuple(remark.values.values()))
        if self._figures_seen.setdefault(_identity(record), figures) != figures:
            self._figures_seen[_identity(record)] = None
        return record


def _identity(record: Record) -> int:
    return hash((record.kernel, record.location, record.hardware))


def _yaml_fields(document: str) -> dict[str, str]:
    """Every key that has a scalar value, at any depth. Events are read, so that nothing is built or expanded."""
    import yaml

    if sum(map(document.count, "[{")) > _MOST_DOCUMENT_LINES:
        return {}
    try:
        events = list(yaml.parse(document, getattr(yaml, "CBaseLoader", yaml.BaseLoader)))
    except yaml.YAMLError:
        return {}
    fields = {}
    is_value = False
    for key, value in pairwise(events):
        if not is_value and isinstance(key, yaml.ScalarEvent) and isinstance(value, yaml.ScalarEvent):
            fields[key.value] = value.value
            is_value = True
        else:
            is_value = False
    return fields
