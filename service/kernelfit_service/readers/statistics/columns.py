"""What the columns of each table mean: Radeon GPU Analyzer's, Fossilize's and kernelfit's own."""

import re
from collections.abc import Callable, Collection, Mapping

from kernelfit_service.errors import InputError
from kernelfit_service.readers.statistics.radeon import set_registers
from kernelfit_service.readers.statistics.record import Hardware, Record, count

# A row's cells by column name, without those that are empty or unknown.
Row = Mapping[str, str]
RowReader = Callable[[Record, Row], None]

UNKNOWN = frozenset(("", "n/a", "na", "-", "?", "null", "none", "nan", "#n/a"))

_RGA = {
    # RGA copies the code object's count, which includes AGPRs.
    "used_vgprs": "combined_vector_registers",
    "used_sgprs": "scalar_registers",
    "used_lds_bytes": "lds_bytes",
    "vgpr_spills": "vector_spills",
    "sgpr_spills": "scalar_spills",
    "wavefront_size": "wave_size",
    "threads_per_workgroup": "workgroup_size",
    "isa_size": "code_bytes",
}
_FOSSILIZE = {
    "spilled_vgprs": "vector_spills",
    "spilled_sgprs": "scalar_spills",
    "lds_size": "lds_bytes",
    "scratch_size": "scratch_bytes_per_wave",
    "subgroup_size": "wave_size",
    "code_size": "code_bytes",
}
_OWN_FIELDS = (
    *("vector_registers", "accumulation_registers", "combined_vector_registers", "scalar_registers"),
    *("allocated_vector_registers", "allocated_scalar_registers", "uniform_registers", "vector_spills"),
    *("scalar_spills", "lds_bytes", "scratch_bytes_per_lane", "scratch_bytes_per_wave", "code_bytes", "wave_size"),
    *("workgroup_size", "max_workgroup_size", "dynamic_lds_bytes"),
)
# The options of `kernelfit occupancy` serve as short names.
_OWN = {name: name for name in _OWN_FIELDS} | {
    "registers": "vector_registers",
    "vgprs": "vector_registers",
    "agprs": "accumulation_registers",
    "sgprs": "scalar_registers",
    "lds": "lds_bytes",
    "dynamic_lds": "dynamic_lds_bytes",
    "lds_size": "lds_bytes",
    "lds_size_bytes": "lds_bytes",
    "total_sgprs": "scalar_registers",
    "vgpr_spills": "vector_spills",
    "sgpr_spills": "scalar_spills",
    "block_size": "workgroup_size",
}
# A column with one of these words is likely to hold that figure. Passing over it would overstate the occupancy.
_TELLING_WORDS = {
    "lds": "lds_bytes",
    "shared": "lds_bytes",
    "smem": "lds_bytes",
    "agpr": "accumulation_registers",
    "sgpr": "scalar_registers",
}
_OWN_FLAGS = ("cu_mode", "trap_handler", "dynamic_stack")
_OWN_REGISTERS = frozenset(("vector_registers", "combined_vector_registers", "allocated_vector_registers", "vgprs"))
_TRUTH = {"true": 1, "yes": 1, "1": 1, "false": 0, "no": 0, "0": 0}
_ONLY_UNITS = re.compile(r"(?:(?:size|used|usage|count|mem|memory|per|block|workgroup|bytes|b|kb|kib)(?:_|$))*+")
_TIMES = re.compile(r" ?[xX\u00d7] ?")
_SEPARATORS = re.compile(r"[][()\s_-]+")


def column_name(heading: str) -> str:
    """The same for "Code size" and "CODE_SIZE"; and "resources.lds_bytes" and "LDS (bytes)" are "lds_bytes"."""
    name = _SEPARATORS.sub("_", heading.strip().lower().removeprefix("resources.").removeprefix("launch.")).strip("_")
    return "kernel" if name == "kernel_name" else name


def recognise(columns: Collection[str]) -> tuple[str, RowReader] | None:
    """What wrote a table with these columns, and how to read its rows."""
    if "device" in columns and "used_vgprs" in columns:
        return "Radeon GPU Analyzer", _read_rga
    if "pipeline_hash" in columns and "vgprs" in columns:
        return "RADV", _read_fossilize
    # kernelfit's own reports have an origin. Read back, their estimates would pass for recorded figures.
    if "origin" in columns:
        return None
    named = "kernel" in columns or "target" in columns
    if (named and "registers" in columns) or (
        not _OWN_REGISTERS.isdisjoint(columns) and (named or "name" in columns or len(_OWN.keys() & columns) > 1)
    ):
        return "", _read_own
    return None


def _counts(row: Row, names: Mapping[str, str]) -> dict[str, int]:
    values: dict[str, int] = {}
    for theirs, ours in names.items():
        if theirs in row and values.setdefault(ours, value := count(row[theirs], theirs)) != value:
            raise InputError(f"ambiguous: two columns give {ours}, as {values[ours]} and as {value}")
    return values


def _read_rga(record: Record, row: Row) -> None:
    record.kernel, record.target, record.hardware = "shader", row.get("device", ""), Hardware.GCN
    record.values = _counts(row, _RGA)
    x, y, z = (count(row.get(f"cl_workgroup_{axis}_dimension", 0), "a workgroup dimension") for axis in "xyz")
    record.shape = (x, y, z) if x and y and z else None
    # Some of RGA's modes write 0 for what they do not know.
    for name in ("wave_size", "workgroup_size"):
        if record.values.get(name) == 0:
            del record.values[name]
    if "scratch_mem" in row:
        record.scratch_of_unknown_unit = count(row["scratch_mem"], "SCRATCH_MEM")


def _read_fossilize(record: Record, row: Row) -> None:
    executable = row.get("executable_name", "")
    record.kernel = " ".join(filter(None, (row.get("pipeline_hash"), executable)))
    record.hardware, record.mesa = Hardware.GCN, True
    compute = row.get("pipeline_type", "").upper() == "COMPUTE"
    record.stage = "CS" if compute else "PS" if executable.lower().startswith("fragment") else "?"
    record.values = _counts(row, _FOSSILIZE)
    others = _counts(row, {name: name for name in ("vgprs", "sgprs", "subgroups_per_simd")})
    set_registers(record, others.get("vgprs"), others.get("sgprs"))
    record.printed_waves = others.get("subgroups_per_simd")


def _read_own(record: Record, row: Row) -> None:
    record.kernel = row.get("kernel") or row.get("name") or "kernel"
    record.target, record.compiler = row.get("target", ""), row.get("compiler", "")
    if len(extents := _TIMES.split(row.get("workgroup_size", ""))) in (2, 3):
        x, y, z, *_ = (*(count(extent, "a workgroup dimension") for extent in extents), 1)
        record.shape, row = (x, y, z), {**row, "workgroup_size": str(x * y * z)}
    record.values = _counts(row, _OWN)
    _refuse_unread_figures(row, record.values)
    for name in filter(row.__contains__, _OWN_FLAGS):
        if row[name].lower() not in _TRUTH:
            raise InputError(f"{name} is {row[name][:40]!r}, which is neither true nor false")
        record.values[name] = _TRUTH[row[name].lower()]
    if scratch := row.get("scratch", row.get("scratch_bytes")):
        record.scratch_of_unknown_unit = count(scratch, "scratch")


def _refuse_unread_figures(row: Row, values: Mapping[str, int]) -> None:
    for column in sorted(row.keys() - _OWN.keys()):
        word, _, rest = column.removeprefix("num_").removeprefix("used_").partition("_")
        field = _TELLING_WORDS.get(word) or _TELLING_WORDS.get(word.removesuffix("s"))
        if field and field not in values and row[column][:1].isdigit() and _ONLY_UNITS.fullmatch(rest):
            raise InputError(f"the column {column[:40]} is not one of kernelfit's: if it is {field}, name it so")


def read_row(line: int, table: tuple[str, RowReader], cells: Mapping[str, str]) -> Record:
    compiler, read = table
    record = Record(line, compiler)
    try:
        read(record, {name: cell.strip() for name, cell in cells.items() if cell.strip().lower() not in UNKNOWN})
        if _OWN_REGISTERS.isdisjoint(record.values):
            raise InputError("the row has no count of vector registers")
    except InputError as error:
        record.problem = str(error)
    return record
