"""An estimate in the terms of a report."""

import math
from typing import Final, final

from kernelfit.v1 import common_pb2
from kernelfit_service.engines.allocator import ranges
from kernelfit_service.engines.allocator.allocation import spilled_registers
from kernelfit_service.engines.allocator.compilers.mali import MaliCompiler
from kernelfit_service.engines.allocator.lowering.function import UNKNOWN_CALLEE_REGISTERS
from kernelfit_service.engines.allocator.machine import ACCUMULATION, SCALAR, VECTOR
from kernelfit_service.engines.allocator.plan import Plan
from kernelfit_service.engines.wording import listed
from kernelfit_service.errors import CompileError
from kernelfit_service.targets import GcnTarget, MaliTarget, Target

_MOST_NAMES: Final = 3
_MOST_BYTES: Final = (1 << 32) - 1


@final
class Estimate:
    def __init__(self, resources: common_pb2.Resources, notes: list[str], warnings: list[str]) -> None:
        self.resources = resources
        self.notes = notes
        self.warnings = warnings


def estimate_of(plan: Plan, target: Target) -> Estimate:
    compiler = plan.compiler
    if compiler.missing_instructions:
        raise CompileError(
            f"The kernel needs {compiler.missing_instructions[0]} instructions, which {target.id} lacks."
        )
    allocations = plan.allocations()
    units = compiler.units_per_register
    unknown = plan.unknown_callees()
    vector = max(-(-max([each.vector for each in allocations]) // units), 1)
    spilled = sum([spilled_registers(each.spills(bank)) for each in allocations for bank in (VECTOR, ACCUMULATION)])
    resources = common_pb2.Resources(
        vector_registers=vector,
        lds_bytes=min(plan.layout.lds_bytes, _MOST_BYTES),
        scratch_bytes_per_lane=min(sum(plan.scratch_bytes([each.scratch_slots for each in allocations])), _MOST_BYTES),
        vector_spills=-(-spilled // units) if any(each.scratch_slots for each in allocations) else 0,
        dynamic_stack=bool(unknown) or not plan.layout.has_sized_frames,
        wave_size=compiler.wave_size,
    )
    spread = ranges.EVERGREEN
    if isinstance(target, GcnTarget):
        spread = ranges.RDNA_VECTOR if target.generation >= 10 else ranges.GCN_VECTOR
        _add_gcn(resources, plan, target)
    elif isinstance(target, MaliTarget) and isinstance(compiler, MaliCompiler):
        spread = ranges.MALI
        resources.uniform_registers = compiler.uniform_registers(allocations[-1].program.uniform_words, vector)
    if compiler.allocated_registers > vector:
        resources.allocated_vector_registers = compiler.allocated_registers
    _add_ranges(resources, plan, spread)
    return Estimate(resources, list(compiler.notes), [_unknown_calls(unknown)] if unknown else [])


def _add_gcn(resources: common_pb2.Resources, plan: Plan, target: GcnTarget) -> None:
    compiler, allocations = plan.compiler, plan.allocations()
    most = target.fixed_scalar_registers or target.addressable_scalar_registers + compiler.scalar_extras
    numbered = max([each.scalar for each in allocations])
    resources.scalar_registers = target.fixed_scalar_registers or min(numbered + compiler.scalar_extras, most)
    resources.scalar_spills = sum([spilled_registers(each.spills(SCALAR)) for each in allocations])
    resources.scalar_registers_range.CopyFrom(ranges.expected(resources.scalar_registers, ranges.GCN_SCALAR, most))
    if target.max_accumulation_registers:
        resources.accumulation_registers = max([each.accumulation for each in allocations])


def _add_ranges(resources: common_pb2.Resources, plan: Plan, spread: ranges.Spread) -> None:
    """The error is in the demand for registers. What of it passes the limit is an error in spills."""
    compiler, allocations = plan.compiler, plan.allocations()
    units = compiler.units_per_register
    limit = compiler.vector_limit // units
    demand = max(-(-max([each.scheduled.peak(VECTOR) for each in allocations]) // units), resources.vector_registers)
    expected = ranges.expected(demand, spread, limit)
    resources.vector_registers_range.low = min(expected.low, resources.vector_registers)
    resources.vector_registers_range.high = expected.high
    room = limit + compiler.accumulation_limit
    fewer = demand - math.floor(demand * spread.low)
    more = max(math.ceil(demand * spread.high) - max(demand, room), 0)
    spills, scratch = resources.vector_spills, resources.scratch_bytes_per_lane
    resources.vector_spills_range.low, resources.vector_spills_range.high = max(spills - fewer, 0), spills + more
    slots = sum([each.scratch_slots for each in allocations])
    resources.scratch_bytes_per_lane_range.low = max(scratch - 4 * min(fewer * units, slots), 0)
    resources.scratch_bytes_per_lane_range.high = min(scratch + 4 * more * units, _MOST_BYTES)


def _unknown_calls(names: list[str]) -> str:
    shown = listed([name or "a function pointer" for name in names], _MOST_NAMES)
    return (
        f"The kernel makes calls that are undefined, indirect or recursive ({shown}). Each is taken to use "
        f"{UNKNOWN_CALLEE_REGISTERS} registers and no stack, so the real figures may be above the range."
    )
