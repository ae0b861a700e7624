"""What the service knows: its targets and its capabilities."""

from collections.abc import Iterator, Sequence

from kernelfit.metrics import known, number
from kernelfit.v1.service_pb2 import GetCapabilitiesResponse
from kernelfit.v1.target_pb2 import Target
from kernelfit_cli.document import Block, Column, Fact, Facts, Group, Heading, Paragraph, Row, Table
from kernelfit_cli.views.words import UNITS, counted


def _size(count: int | None) -> str:
    if count is None:
        return ""
    return next(
        (
            f"{number(count / (1 << bits))} {unit}"
            for bits, unit in ((30, "GiB"), (20, "MiB"), (10, "KiB"))
            if count >> bits
        ),
        f"{count} B",
    )


def _wave_sizes(target: Target) -> str:
    return "/".join(map(str, target.wave_sizes))


def target_list(targets: Sequence[Target]) -> Iterator[Block]:
    families: dict[str, list[Row]] = {}
    for target in targets:
        slots = number(target.waves_per_unit / target.simds_per_unit) if target.simds_per_unit else ""
        registers = str(known(target, "max_vector_registers") or "")
        lds = _size(known(target, "lds_bytes_per_unit"))
        row: Row = [target.id, _wave_sizes(target), slots, registers, lds, ", ".join(target.aliases)]
        families.setdefault(f"{target.vendor} {target.family}", []).append(row)
    columns = [Column("ID", "word"), *map(Column, ("Wave", "Slots", "Regs", "LDS")), Column("Also known as", "prose")]
    yield Table(columns, [row for family, rows in families.items() for row in (Group(family), *rows)])
    yield Paragraph(
        "Wave: work-items. Slots: waves per SIMD. Regs: the most per work-item. LDS: per CU or WGP. "
        "`kernelfit targets ID` gives the rest, with sources.",
        "quiet",
    )


def target_details(targets: Sequence[Target]) -> Iterator[Block]:
    for target in targets:
        unit = UNITS.get(target.unit, "unit")
        facts = [
            Fact("Also known as", ", ".join(target.aliases)),
            Fact("Wave size", _wave_sizes(target)),
            Fact(f"One {unit}", f"{counted(target.simds_per_unit, 'SIMD')}, {counted(target.waves_per_unit, 'wave')}"),
            Fact("Registers", f"up to {target.max_vector_registers} per work-item"),
            Fact("AGPRs", f"up to {target.max_accumulation_registers}" if target.max_accumulation_registers else ""),
            Fact(f"LDS per {unit}", _size(known(target, "lds_bytes_per_unit"))),
            Fact("LDS per workgroup", _size(known(target, "max_lds_bytes"))),
            Fact("Workgroup size", f"up to {target.max_workgroup_size}" if target.max_workgroup_size else ""),
            Fact("Figures", "compiled, recorded or estimated" if target.compilable else "recorded or estimated"),
            Fact("Unconfirmed", "\n".join(target.unconfirmed), "warn"),
            Fact("Sources", "\n".join(target.sources), "quiet"),
        ]
        yield Heading(f"{target.id}: {target.vendor} {target.family}", 1)
        yield Facts([fact for fact in facts if fact.text])


def capabilities_view(capabilities: GetCapabilitiesResponse) -> Iterator[Block]:
    limits = capabilities.limits
    compilers = (f"{compiler.name or 'built in'}: {compiler.version}" for compiler in capabilities.compilers)
    yield Heading(f"kernelfit service {capabilities.version}", 1)
    yield Facts(
        [
            Fact("Back ends", "\n".join(compilers)),
            Fact("OpenCL C", capabilities.clang_version or "not available: the service has no clang"),
            Fact("Formats", ", ".join(capabilities.formats)),
            Fact(
                "Workers",
                f"{capabilities.workers}, {'confined' if capabilities.sandboxed else 'not confined'} by Landlock",
            ),
            Fact("One input", f"up to {_size(limits.max_input_bytes)}"),
            Fact("One call", f"up to {limits.max_inputs} inputs, or {limits.max_occupancy_rows} occupancy rows"),
            Fact("One job", f"up to {number(limits.job_timeout_seconds)} s and {_size(limits.worker_memory_bytes)}"),
        ]
    )
