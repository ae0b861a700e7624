"""The pressure section of a report, from real machine code."""

from typing import Final

from kernelfit.v1 import pressure_pb2 as pb
from kernelfit_service.engines.pressure.demand import Demand, Profile
from kernelfit_service.engines.pressure.hidden import hidden_spills
from kernelfit_service.engines.pressure.mix import instruction_mix
from kernelfit_service.engines.pressure.spills import Spills
from kernelfit_service.engines.pressure.summary import summarise_profiles
from kernelfit_service.engines.subject import Subject
from kernelfit_service.ir.model import Kernel, ValueKind
from kernelfit_service.ir.operations import INDEXED, Op
from kernelfit_service.ir.registers import REGISTER_COUNT, REGISTERS
from kernelfit_service.ir.types import Type

_CLASS_OF_KIND: Final = {
    ValueKind.VECTOR_REGISTER: pb.REGISTER_CLASS_VECTOR,
    ValueKind.ACCUMULATION_REGISTER: pb.REGISTER_CLASS_ACCUMULATION,
    ValueKind.SCALAR_REGISTER: pb.REGISTER_CLASS_SCALAR,
}
_CLASSES: Final = [int(_CLASS_OF_KIND[register.kind]) for register in REGISTERS]
_WIDTHS: Final = [1] * REGISTER_COUNT
# A gap, or a value, of fewer registers than this is not worth a note.
_WIDE: Final = 8


def explain_machine_code(subject: Subject) -> pb.Pressure:
    kernel = subject.machine
    if kernel is None:
        return pb.Pressure()
    bodies = kernel.call_tree()
    profiles = {"" if body is kernel else body.name: machine_profile(body) for body in bodies}
    spills = Spills(kernel, subject.resources)
    profiles[""].count_spills(spills.accesses + spills.lane_moves)
    pressure = summarise_profiles(profiles)
    pressure.instruction_mix.extend(instruction_mix(kernel))
    if (code := spills.summary()) is not None:
        pressure.spills.CopyFrom(code)
    if subject.resources.scratch_bytes_per_lane:
        pressure.scratch.CopyFrom(spills.scratch_causes(subject.resources.scratch_bytes_per_lane))
    uses_accumulators = any(peak.register_class == pb.REGISTER_CLASS_ACCUMULATION for peak in pressure.peaks)
    if uses_accumulators and (hidden := hidden_spills(subject, kernel)) is not None:
        pressure.hidden_spills.CopyFrom(hidden)
    pressure.notes.extend(_notes(kernel, spills))
    if not kernel.makes_calls() and (gap := _gap(subject, pressure)):
        pressure.notes.append(gap)
    if not pressure.peaks:
        pressure.notes.append("No register ever holds a value: the kernel does nothing.")
    return pressure


def machine_profile(body: Kernel) -> Profile:
    demand = Demand(_CLASSES, _WIDTHS, _register_name)
    demand.first_written = _first_written(body)
    return Profile(body.blocks, demand)


def _register_name(register: int) -> str:
    return REGISTERS[register].text


def _first_written(body: Kernel) -> list[int]:
    never = len(body.instructions)
    first = [never] * REGISTER_COUNT
    for register in body.arguments:
        first[register] = -1
    # What a loop writes may be there at its top, the next time round.
    loop_end = before_loop = 0
    for block in body.blocks:
        if block.loop is not None and block.index >= loop_end:
            loop_end, before_loop = block.loop.end, block.instructions[0].index - 1
        for instruction in block.instructions:
            for register in instruction.results:
                if first[register] == never and instruction.op is not Op.HINT:
                    first[register] = before_loop if block.index < loop_end else instruction.index
    return first


def _gap(subject: Subject, pressure: pb.Pressure) -> str:
    """Why many more VGPRs are allocated than are ever live; empty if the two are close."""
    allocated = subject.resources.vector_registers
    live = sum([peak.live_registers for peak in pressure.peaks if peak.register_class == pb.REGISTER_CLASS_VECTOR])
    if not live or allocated - live < max(_WIDE, allocated // 5):
        return ""
    note = (
        f"{allocated} VGPRs are allocated, {allocated - live} more than are ever live at once. A value of several "
        "registers needs them in a row, and the compiler leaves gaps rather than move others aside."
    )
    values = [] if subject.kernel is None else subject.kernel.values
    types = [value.type for value in values if value.instruction is not None and not value.uniform]
    widest = max([kind for kind in types if kind.dwords >= _WIDE], key=_dwords, default=None)
    if widest is not None:
        note += f" The likely cause is the IR's {widest.text}: each copy of it takes {widest.dwords} in a row."
    return note


def _dwords(kind: Type) -> int:
    return kind.dwords


def _notes(kernel: Kernel, spills: Spills) -> list[str]:
    notes: list[str] = []
    if kernel.makes_calls():
        notes.append(
            "Each function is measured alone, so a peak leaves out what callers keep across the call. "
            "The calling convention also reserves registers, and the count allocated includes both."
        )
    if any(instruction.flags & INDEXED for instruction in kernel.instructions):
        notes.append(
            "An array in registers is indexed at run time. Its length is inferred from the code that fills it."
        )
    if not spills.identified:
        notes.append("The listing does not tell spills from other accesses to scratch. The compiler's assembly would.")
    return notes
