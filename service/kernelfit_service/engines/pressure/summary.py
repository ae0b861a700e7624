"""The peaks and the pressure per source line, for machine code and for the allocator's schedule alike."""

from typing import Final, final

from kernelfit.v1 import pressure_pb2 as pb
from kernelfit_service.engines.pressure.demand import CLASS_COUNT, Demand, Profile
from kernelfit_service.engines.pressure.nearest import Found, last_definitions, next_uses
from kernelfit_service.engines.pressure.points import code_point, source_line
from kernelfit_service.ir.model import Block, Loop
from kernelfit_service.ir.operations import RELOAD, SPILL

MAX_LINES: Final = 64
MAX_VECTOR_VALUES: Final = 32
MAX_OTHER_VALUES: Final = 8
MAX_DEFINING_LINES: Final = 8
_VECTOR: Final = int(pb.REGISTER_CLASS_VECTOR)
_ACCUMULATION: Final = int(pb.REGISTER_CLASS_ACCUMULATION)
_SCALAR: Final = int(pb.REGISTER_CLASS_SCALAR)


def summarise_pressure(blocks: list[Block], demand: Demand) -> pb.Pressure:
    """Fills `peaks` and `lines`."""
    profile = Profile(blocks, demand)
    profile.count_spills([i for block in blocks for i in block.instructions if i.flags & (SPILL | RELOAD)])
    return summarise_profiles({"": profile})


def summarise_profiles(profiles: dict[str, Profile]) -> pb.Pressure:
    """By function: the kernel's own body, under the empty name, and then those that it calls."""
    pressure = pb.Pressure()
    for register_class in range(1, CLASS_COUNT):
        heights = {name: profile.peaks[register_class].units for name, profile in profiles.items()}
        function = max(heights, key=heights.__getitem__)
        if heights[function]:
            pressure.peaks.append(_peak(profiles[function], register_class, function))
    _add_lines(pressure, list(profiles.values()))
    return pressure


@final
class _Live:
    """A value at the peak with all its parts or, in machine code, neighbouring registers that one instruction wrote."""

    def __init__(self, value: int, units: int, definition: Found | None, use: Found | None) -> None:
        self.first = value
        self.last = value
        self.units = units
        self.definition = definition
        self.use = use

    def absorb(self, other: "_Live") -> bool:
        mine, theirs = self.definition, other.definition
        if other.first != self.last + 1 or mine is None or theirs is None or mine.instruction is not theirs.instruction:
            return False
        self.last = other.last
        self.add(other)
        return True

    def add(self, other: "_Live") -> None:
        self.units += other.units
        if self.use is None or (other.use is not None and other.use.distance < self.use.distance):
            self.use = other.use


def _peak(profile: Profile, register_class: int, function: str) -> pb.Peak:
    point, demand = profile.peaks[register_class], profile.demand
    block = profile.blocks[point.block]
    values = profile.live_at(point, register_class)
    position = point.position + int(point.after)
    definitions = last_definitions(profile.blocks, point.block, position, values)
    uses = next_uses(profile.blocks, point.block, position, values)
    live: list[_Live] = []
    wholes: dict[tuple[str, int], _Live] = {}
    for value in values:
        entry = _Live(value, demand.widths[value], definitions.get(value), uses.get(value))
        defined_at = -1 if entry.definition is None else entry.definition.instruction.text_line
        whole = wholes.setdefault((demand.name(value), defined_at), entry)
        if whole is not entry:
            whole.add(entry)
        elif demand.first_written is None or not live or not live[-1].absorb(entry):
            live.append(entry)
    live.sort(key=_waiting_time, reverse=True)
    shown = live[: MAX_VECTOR_VALUES if register_class == _VECTOR else MAX_OTHER_VALUES]
    return pb.Peak(
        register_class=pb.RegisterClass.ValueType(register_class),
        live_registers=demand.registers(point.units),
        point=code_point(block.instructions[point.position], block),
        values=[_live_value(entry, demand) for entry in shown],
        values_omitted=len(live) - len(shown),
        defining_lines=_defining_lines(live),
        unused_in_loop=None if block.loop is None else _unused_in(block.loop, profile, values),
        function=function,
    )


def _waiting_time(entry: _Live) -> int:
    return -1 if entry.use is None else entry.use.distance


def _live_value(entry: _Live, demand: Demand) -> pb.LiveValue:
    name = demand.name(entry.first)
    definition, use = entry.definition, entry.use
    return pb.LiveValue(
        name=name if entry.first == entry.last else f"{name[0]}[{name[1:]}:{demand.name(entry.last)[1:]}]",
        registers=entry.units,
        definition=None if definition is None else code_point(definition.instruction, definition.block),
        next_use=None if use is None else code_point(use.instruction, use.block),
        next_use_distance=None if use is None else use.distance,
    )


def _defining_lines(live: list[_Live]) -> list[pb.LineShare]:
    shares: dict[tuple[str, int], int] = {}
    for entry in live:
        location = None if entry.definition is None else entry.definition.instruction.location
        if location is not None:
            line = (location.file, location.line)
            shares[line] = shares.get(line, 0) + entry.units
    largest = sorted(sorted(shares), key=shares.__getitem__, reverse=True)[:MAX_DEFINING_LINES]
    return [pb.LineShare(location=source_line(line), registers=shares[line]) for line in largest]


def _unused_in(loop: Loop, profile: Profile, values: list[int]) -> int:
    unused = set(values)
    for block in profile.blocks:
        if block.loop is not None and loop.contains(block.loop.header):
            for instruction in block.instructions:
                unused.difference_update(instruction.operands)
                unused.difference_update(instruction.results)
    return sum([profile.demand.widths[value] for value in unused]) // profile.demand.units_per_register


def _add_lines(pressure: pb.Pressure, profiles: list[Profile]) -> None:
    lines: dict[tuple[str, int], list[int]] = {}
    for profile in profiles:
        for location, counts in profile.by_location.items():
            merged = lines.setdefault((location.file, location.line), [0] * CLASS_COUNT)
            merged[0] += counts[0]
            for register_class in range(1, CLASS_COUNT):
                merged[register_class] = max(merged[register_class], counts[register_class])
    in_use = {int(peak.register_class) for peak in pressure.peaks}
    highest = sorted([(-counts[_VECTOR] - counts[_ACCUMULATION], line) for line, counts in lines.items()])
    pressure.lines_omitted = max(len(lines) - MAX_LINES, 0)
    for line in sorted([line for _, line in highest[:MAX_LINES]]):
        counts = lines[line]
        pressure.lines.add(
            location=source_line(line),
            vector_registers=profiles[0].demand.registers(counts[_VECTOR]),
            accumulation_registers=counts[_ACCUMULATION] if _ACCUMULATION in in_use else None,
            scalar_registers=counts[_SCALAR] if _SCALAR in in_use else None,
            spill_instructions=counts[0],
        )
