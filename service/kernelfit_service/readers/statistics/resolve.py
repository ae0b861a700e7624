"""Gives a record its target and converts its units, or says which option would settle them."""

from collections.abc import Sequence

from kernelfit.v1 import common_pb2, options_pb2
from kernelfit_service.engines.occupancy import capacity_of
from kernelfit_service.errors import InputError
from kernelfit_service.readers.figures import Figures
from kernelfit_service.readers.statistics.record import Hardware, Lds, Record
from kernelfit_service.targets import EvergreenTarget, GcnTarget, MaliTarget, Target, find_target

_MOST_GCN_WAVES = 10


class NoTargetError(InputError):
    """The cause is the same for all the records of one kind, so it is reported once."""


class OtherTargetError(NoTargetError):
    """The record is for none of the requested targets."""


def target_of(record: Record, requested: Sequence[Target], *, what_if: bool) -> Target:
    if record.target:
        target = find_target(record.target)
        if not _can_be_for(record, target):
            raise InputError(f"these figures are from {record.hardware.value}, which {target.id} is not")
        return target
    if record.built_for:
        return _target_of_commands(record)
    what = f"{record.compiler}'s figures" if record.compiler else "the figures"
    if not requested:
        raise NoTargetError(f"{what} do not name their target: give it with -t")
    fitting = [target for target in requested if _can_be_for(record, target)]
    if not fitting:
        names = ", ".join(target.id for target in requested)
        rdna = " of RDNA" if _needs_rdna(record) else ""
        raise OtherTargetError(f"{what} are from {record.hardware.value}{rdna}, not {names}: give their target with -t")
    if len(fitting) > 1 and not what_if:
        raise NoTargetError(
            f"{what} do not name their target, and cannot be for both {fitting[0].id} and {fitting[1].id}: "
            "give one with -t, or put it first and add --what-if"
        )
    record.assumptions.append(f"The input does not name its target; {fitting[0].id} is taken from the request.")
    return fitting[0]


def _target_of_commands(record: Record) -> Target:
    fitting = [target for target in map(find_target, record.built_for) if _can_be_for(record, target)]
    if len(fitting) != 1:
        raise NoTargetError(
            f"ambiguous: the log's commands compile for {', '.join(record.built_for)}, and its remarks do not say "
            "which they are for; analyse the objects, or build for one target"
        )
    record.assumptions.append(f"Remarks do not name their target; {fitting[0].id} is the one that the build names.")
    return fitting[0]


def _needs_rdna(record: Record) -> bool:
    from_gcn = record.hardware in (Hardware.GCN, Hardware.WITHOUT_AGPRS)
    return from_gcn and (record.values.get("wave_size") == 32 or (record.printed_waves or 0) > _MOST_GCN_WAVES)


def _can_be_for(record: Record, target: Target) -> bool:
    kinds = {Hardware.ANY}
    if isinstance(target, GcnTarget) and (32 in target.wave_sizes or not _needs_rdna(record)):
        kinds |= {Hardware.GCN, Hardware.WITH_AGPRS if target.max_accumulation_registers else Hardware.WITHOUT_AGPRS}
    elif isinstance(target, EvergreenTarget):
        kinds.add(Hardware.EVERGREEN)
    elif isinstance(target, MaliTarget):
        kinds.add({"Midgard": Hardware.MIDGARD, "Bifrost": Hardware.BIFROST}.get(target.family, Hardware.VALHALL))
    return record.hardware in kinds


def to_figures(record: Record, target: Target, options: options_pb2.AnalyzeOptions) -> Figures:
    values = dict(record.values)
    size = values.pop("workgroup_size", None)
    if 0 in (size, values.get("max_workgroup_size")):
        raise InputError("a workgroup cannot have 0 work-items")
    figures = Figures(
        kernel=record.kernel,
        target=target,
        compiler=record.compiler,
        language=common_pb2.LANGUAGE_SHADER if record.stage else common_pb2.LANGUAGE_UNSPECIFIED,
        required_size=record.shape or ((size,) if size else ()),
        max_workgroup_size=values.pop("max_workgroup_size", None),
        graphics=record.stage not in ("", "CS", "?"),
        dynamic_lds_bytes=values.pop("dynamic_lds_bytes", 0 if record.stage else None),
        cu_mode=bool(values.pop("cu_mode")) if "cu_mode" in values else None,
        trap_handler=bool(values.pop("trap_handler", not record.mesa)),
        compiler_waves_per_simd=record.printed_waves,
        assumptions=record.assumptions,
        notes=record.notes,
    )
    if record.location:
        file, line, column = record.location
        figures.location = common_pb2.SourceLocation(file=file, line=line, column=column)
    _settle_wave_size(values, record, target, options)
    _settle_scratch(values, record, target, options)
    _settle_registers(values, record, target)
    if record.lds:
        assert isinstance(target, GcnTarget)
        values["lds_bytes"] = _lds_bytes(*record.lds, record.stage, target, options)
    if isinstance(target, GcnTarget) and target.has_wgp and record.compiler == "RADV" and values.get("lds_bytes"):
        figures.cu_mode = True
        figures.assumptions.append("CU mode, which RADV chooses for shaders that use LDS.")
    if record.printed_percent is not None:
        figures.notes += _percent_difference(record.printed_percent, values["vector_registers"], target)
    for name, value in values.items():
        setattr(figures.resources, name, bool(value) if name == "dynamic_stack" else value)
    return figures


def _settle_wave_size(
    values: dict[str, int], record: Record, target: Target, options: options_pb2.AnalyzeOptions
) -> None:
    if "wave_size" in values:
        if values["wave_size"] not in target.wave_sizes:
            raise InputError(f"{target.id} does not run waves of {values['wave_size']} work-items")
    elif len(target.wave_sizes) == 1:
        values["wave_size"] = target.wave_sizes[0]
    elif options.wave_size in target.wave_sizes:
        values["wave_size"] = options.wave_size
    elif record.hardware == Hardware.GCN:
        # Graphics drivers choose for each shader, so there is no default to assume.
        raise InputError(f"the record does not say whether {target.id} runs it in wave32 or wave64: give --wave-size")
    elif record.printed_waves and values.get("lds_bytes") == 0:
        wave32, wave64 = (_waves_by_registers(target, size, values["vector_registers"]) for size in (32, 64))
        if wave32 > wave64 == record.printed_waves:
            values["wave_size"] = 64
            record.assumptions.append("Wave size 64, which alone explains the occupancy that the compiler printed.")


def _percent_difference(printed: int, registers: int, target: Target) -> list[str]:
    capacity = capacity_of(target)
    ours = 100 * capacity.vector_registers.at(registers) // capacity.wave_slots
    if ours == printed:
        return []
    return [f"The compiler prints {printed}% occupancy; by Arm's datasheet {registers} registers allow {ours}%."]


def _waves_by_registers(target: Target, wave_size: int, registers: int) -> int:
    capacity = capacity_of(target, wave_size)
    return min(capacity.vector_registers.at(registers), capacity.wave_slots) // capacity.simds


def _settle_scratch(
    values: dict[str, int], record: Record, target: Target, options: options_pb2.AnalyzeOptions
) -> None:
    if (scratch := record.scratch_of_unknown_unit) is not None:
        if scratch and not options.scratch_unit:
            raise InputError(
                f"the scratch size {scratch} may be bytes per lane or per wave: give --scratch-unit lane or wave"
            )
        per_wave = options.scratch_unit == options_pb2.SCRATCH_UNIT_WAVE
        values.setdefault("scratch_bytes_per_wave" if per_wave else "scratch_bytes_per_lane", scratch)
    if "scratch_bytes_per_wave" in values:
        lanes = values.get("wave_size", target.wave_sizes[0])
        values.setdefault("scratch_bytes_per_lane", -(-values["scratch_bytes_per_wave"] // lanes))


def _settle_registers(values: dict[str, int], record: Record, target: Target) -> None:
    has_agprs = isinstance(target, GcnTarget) and target.max_accumulation_registers
    if not has_agprs:
        if values.pop("accumulation_registers", 0):
            raise InputError(f"the record counts AGPRs, and {target.id} has none")
        if "combined_vector_registers" in values:
            values.setdefault("vector_registers", values.pop("combined_vector_registers"))
    if record.mesa and isinstance(target, GcnTarget):
        # Counts as allocated may be past what a shader can use, and RDNA's SGPRs are a fixed number.
        if not target.scalar_file:
            values.pop("allocated_scalar_registers", None)
        if values.get("scalar_registers", 0) > target.addressable_scalar_registers + target.extra_scalar_registers:
            del values["scalar_registers"]
        if 0 < values.get("vector_registers", 0) - target.max_vector_registers < target.vector_granule:
            del values["vector_registers"]


def _lds_bytes(value: int, unit: Lds, stage: str, target: GcnTarget, options: options_pb2.AnalyzeOptions) -> int:
    # The unit of the register field, which from gfx10.3 on is finer than the allocation.
    granule = 1024 if target.generation >= 11 and stage == "PS" else min(target.lds_granule, 512)
    if target.lds_granule > 1024:
        granule = target.lds_granule
    fits_as_granules = value * granule <= target.max_lds_bytes
    if not value or (unit == Lds.GRANULES and fits_as_granules):
        return value * granule
    if options.lds_unit == options_pb2.LDS_UNIT_BYTES or (unit == Lds.EITHER and not fits_as_granules):
        return value
    if not fits_as_granules:
        raise InputError(f"LDS: {value} is too much for granules of {granule} bytes; if it is bytes, give --lds-unit")
    if options.lds_unit == options_pb2.LDS_UNIT_GRANULES:
        return value * granule
    raise InputError(
        f"LDS: {value} may be bytes or granules of {granule} bytes, as Mesa changed the unit and kept the text: "
        "give --lds-unit granules (through Mesa 25.0) or --lds-unit bytes"
    )
