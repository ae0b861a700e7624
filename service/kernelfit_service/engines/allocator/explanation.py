"""Explains an estimate: its peak, its pressure per line, and what its scratch is for."""

from dataclasses import replace
from typing import Final

from kernelfit.v1 import common_pb2
from kernelfit.v1 import pressure_pb2 as pb
from kernelfit_service.engines.allocator.allocation import Allocation
from kernelfit_service.engines.allocator.body import Scheduled
from kernelfit_service.engines.allocator.lowering.cleanup import phi_instruction
from kernelfit_service.engines.allocator.machine import ACCUMULATION, NO_SOURCE, SCALAR, VECTOR, Operation
from kernelfit_service.engines.allocator.plan import Plan
from kernelfit_service.engines.allocator.spilling import RELOAD
from kernelfit_service.engines.occupancy import workgroups_per_unit
from kernelfit_service.engines.pressure.demand import Demand, Profile
from kernelfit_service.engines.pressure.nearest import next_uses
from kernelfit_service.engines.pressure.summary import summarise_profiles
from kernelfit_service.engines.subject import Subject
from kernelfit_service.ir.model import NO_VALUE, Block, Instruction, Kernel
from kernelfit_service.ir.operations import Op

# By bank.
_CLASSES: Final = (int(pb.REGISTER_CLASS_VECTOR), int(pb.REGISTER_CLASS_ACCUMULATION), int(pb.REGISTER_CLASS_SCALAR))


def explain(plan: Plan, subject: Subject) -> pb.Pressure:
    allocations = plan.allocations()
    units = plan.compiler.units_per_register
    profiles = {"": _profile(allocations[-1].scheduled, units)}
    profiles.update({each.program.kernel.name: _profile(each.scheduled, units) for each in allocations[:-1]})
    for profile, allocation in zip(profiles.values(), allocations[-1:] + allocations[:-1], strict=False):
        profile.count_spills(_spill_sources(allocation))
    pressure = summarise_profiles(profiles)
    pressure.origin = common_pb2.ORIGIN_ESTIMATED
    spills, variables, calls = plan.scratch_bytes([each.scratch_slots for each in allocations])
    if 0 < spills + variables + calls == subject.resources.scratch_bytes_per_lane:
        pressure.scratch.CopyFrom(pb.ScratchCauses(spill_bytes=spills, array_bytes=variables, call_stack_bytes=calls))
    _add_spill_code(pressure, allocations[-1], subject)
    if any(each.spills(bank) is not None for each in allocations for bank in (VECTOR, SCALAR)):
        pressure.notes.append("Pressure is counted before spilling, so a peak may be above the registers used.")
    if not pressure.peaks:
        pressure.notes.append("The kernel computes nothing that needs a register.")
    elif plan.compiler.packing:
        pressure.notes.append(plan.compiler.packing)
    return pressure


def values_at_peak(scheduled: Scheduled) -> list[int]:
    profile = _profile(scheduled, 1)
    point = profile.peaks[_CLASSES[VECTOR]]
    temps = scheduled.program.temps
    live = [id for id in profile.live_at(point, _CLASSES[VECTOR]) if id < len(temps) and temps[id].value != NO_VALUE]
    uses = next_uses(profile.blocks, point.block, point.position + int(point.after), live)
    waits = sorted([(-uses[id].distance, id) for id in live if id in uses])
    return list(dict.fromkeys([temps[id].value for _, id in waits]))


def _spill_sources(allocation: Allocation) -> list[Instruction]:
    """For each store, what made the value; for each reload within a block, what needs it."""
    sources: list[Instruction] = []
    for spills in [each.spills for each in allocation.banks.values() if each.spills is not None]:
        sources += [temp.producer.source for temp in spills.slots]
        for block, events in zip(allocation.program.blocks, spills.plan.events, strict=True):
            operations = [*allocation.scheduled.orders[block.index].operations, block.exit]
            sources += [operations[event.position].source for event in events if event.kind == RELOAD]
    return sources


def _add_spill_code(pressure: pb.Pressure, allocation: Allocation, subject: Subject) -> None:
    blocks = allocation.program.kernel.blocks
    stores: list[int] = []
    reloads: list[int] = []
    for bank in (VECTOR, ACCUMULATION):
        if (spills := allocation.spills(bank)) is not None:
            stores += spills.plan.store_blocks
            reloads += spills.plan.reload_blocks
    scalar = allocation.spills(SCALAR)
    if allocation.parked:
        usage = subject.usage
        without = replace(usage, accumulation_registers=max(usage.accumulation_registers - allocation.parked, 0))
        pressure.hidden_spills.registers = allocation.parked
        pressure.hidden_spills.workgroups_per_unit = workgroups_per_unit(subject.target, usage)
        pressure.hidden_spills.workgroups_per_unit_without = workgroups_per_unit(subject.target, without)
        if not allocation.scratch_slots:
            pressure.hidden_spills.moves = len(stores + reloads)
            pressure.hidden_spills.moves_in_loops = _in_loops(stores + reloads, blocks)
            stores, reloads = [], []
    if stores or reloads or scalar is not None:
        code = pressure.spills
        code.stores, code.stores_in_loops = len(stores), _in_loops(stores, blocks)
        code.reloads, code.reloads_in_loops = len(reloads), _in_loops(reloads, blocks)
        code.lane_moves = 0 if scalar is None else scalar.operations
        code.lane_moves_in_loops = 0 if scalar is None else scalar.operations_in_loops


def _in_loops(indices: list[int], blocks: list[Block]) -> int:
    return len([index for index in indices if blocks[index].loop is not None])


def _profile(scheduled: Scheduled, units_per_register: int) -> Profile:
    """The schedule as blocks of the kernel model. Temporaries are the unread result of an instruction just before."""
    program = scheduled.program
    classes = [_CLASSES[temp.bank] for temp in program.temps]
    widths = [1] * len(classes)
    expansions: dict[int, Instruction] = {}
    blocks: list[Block] = []
    for machine in program.blocks:
        block = Block(machine.index, machine.block.label, machine.block.text_line)
        block.predecessors, block.successors = machine.block.predecessors, machine.block.successors
        block.loop = machine.block.loop
        block.instructions = [phi_instruction(phi, machine.block) for phi in machine.phis if phi.reads]
        for operation in [*scheduled.orders[machine.index].operations, machine.exit]:
            if operation.temporaries:
                expansions[len(classes)] = operation.source
                block.instructions.append(_instruction(program.kernel, operation, [], [len(classes)]))
                classes.append(_CLASSES[VECTOR])
                widths.append(operation.temporaries)
            reads, writes = [temp.id for temp in operation.reads], [temp.id for temp in operation.writes]
            block.instructions.append(_instruction(program.kernel, operation, reads, writes))
        blocks.append(block)

    def name(id: int) -> str:
        if id in expansions:
            return f"(inside {expansions[id].name or expansions[id].op.name.lower()})"
        temp = program.temps[id]
        if temp.value == NO_VALUE:
            return "(lane mask)" if temp.bank == SCALAR and temp.producer.source.blocks else "(operand)"
        value = program.kernel.values[temp.value]
        return value.name or value.text

    return Profile(blocks, Demand(classes, widths, name, units_per_register))


def _instruction(kernel: Kernel, operation: Operation, reads: list[int], writes: list[int]) -> Instruction:
    source = operation.source
    instruction = Instruction(Op.MACHINE, reads, source.text_line)
    instruction.results = writes
    instruction.name, instruction.location = source.name or source.op.name.lower(), source.location
    if source.op is Op.ICMP or source.op is Op.FCMP:
        instruction.name = source.op.name.lower()
    elif source is NO_SOURCE:
        instruction.name, instruction.text_line, instruction.location = "argument", kernel.text_line, kernel.location
    return instruction
