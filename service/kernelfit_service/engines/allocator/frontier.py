"""Prices each step of occupancy by spilling the lowest-pressure schedule to that step's budget.

The step that the compiler took carries the report's own figures. The others are drawn to agree with them: the model's
demand is scaled to the real one, and only the spills beyond those at the chosen step are added.
"""

from dataclasses import replace
from typing import final

from kernelfit.v1 import allocation_pb2 as pb
from kernelfit.v1 import common_pb2
from kernelfit_service.engines.allocator.allocation import lane_registers, slot_count, spilled_registers
from kernelfit_service.engines.allocator.body import Spills
from kernelfit_service.engines.allocator.machine import ACCUMULATION, SCALAR, VECTOR
from kernelfit_service.engines.allocator.plan import Plan
from kernelfit_service.engines.allocator.spilling import OverBudgetError
from kernelfit_service.engines.occupancy import RegisterStep, budget, register_steps, workgroups_per_unit
from kernelfit_service.engines.subject import Subject
from kernelfit_service.ir.operations import RELOAD, SPILL
from kernelfit_service.targets import GcnTarget


def is_estimate(subject: Subject) -> bool:
    return subject.resources.HasField("vector_registers_range")


def find_frontier(plan: Plan, subject: Subject) -> pb.Frontier | None:
    target, usage, resources = subject.target, subject.usage, subject.resources
    steps = register_steps(target, replace(usage, scalar_registers=0))[::-1]
    if not steps or not resources.HasField("vector_registers"):
        return None
    reached = workgroups_per_unit(target, usage)
    higher = [step for step in steps if step.workgroups > reached]
    lower = [step for step in steps if step.workgroups < reached] if resources.vector_spills else []
    frontier = pb.Frontier(policy=plan.compiler.policy)
    chosen = _chosen_point(subject, steps, reached)
    if not higher and not resources.vector_spills:
        frontier.points.extend([] if chosen is None else [chosen])
        return frontier
    pricing = _Pricing(plan, subject, higher)
    frontier.minimum_vector_registers = pricing.minimum_registers()
    points: list[pb.FrontierPoint] = []
    for step in reversed(lower):
        points.insert(0, pricing.point(step, gains_registers=True))
        if not points[0].vector_spills:
            break
    if chosen is not None:
        pricing.describe_spill_code(chosen)
        points.append(chosen)
    frontier.points.extend(points + [pricing.point(step, gains_registers=False) for step in higher])
    return frontier


def _point(subject: Subject, step: RegisterStep) -> pb.FrontierPoint:
    point = pb.FrontierPoint(
        workgroups_per_unit=step.workgroups,
        threads_per_unit=step.workgroups * subject.usage.workgroup_size,
        vector_register_budget=step.vector_registers,
        feasible=True,
    )
    if subject.target.vendor == "AMD":
        point.waves_per_simd = step.waves_per_simd
    allowed = budget(subject.target, subject.usage, step.workgroups)
    if isinstance(subject.target, GcnTarget) and subject.target.scalar_file and allowed is not None:
        point.scalar_register_budget = allowed.scalar_registers
    return point


def _chosen_point(subject: Subject, steps: list[RegisterStep], reached: int) -> pb.FrontierPoint | None:
    """None if the kernel cannot launch as it is. SGPRs or padding may hold it between two steps of VGPRs."""
    above = next((step for step in steps if step.workgroups >= reached), None)
    if not reached or above is None:
        return None
    point = _point(
        subject, RegisterStep(reached, above.waves_per_simd * reached / above.workgroups, above.vector_registers)
    )
    point.chosen, point.measured = True, not is_estimate(subject)
    resources = subject.resources
    for name in ("vector_spills", "scalar_spills", "scratch_bytes_per_lane"):
        if resources.HasField(name):
            setattr(point, name, getattr(resources, name))
    if resources.HasField("vector_spills") and not resources.vector_spills:
        point.spill_operations = point.spill_operations_in_loops = 0
    return point


@final
class _Cost:
    """What all bodies spill under one budget."""

    def __init__(self) -> None:
        self.vector = 0
        self.scalar = 0
        self.slots: list[int] = []
        self.operations = 0
        self.operations_in_loops = 0
        self.recomputed = 0

    def add(self, spills: Spills | None) -> None:
        if spills is not None:
            self.vector += spills.registers
            self.operations += spills.operations
            self.operations_in_loops += spills.operations_in_loops
            self.recomputed += len(spills.plan.recomputed)


@final
class _Pricing:
    def __init__(self, plan: Plan, subject: Subject, higher: list[RegisterStep]) -> None:
        self.plan = plan
        self.subject = subject
        self.resources: common_pb2.Resources = subject.resources
        self.units = plan.compiler.units_per_register
        self.schedules = [body.lowest_pressure() for body in plan.bodies()]
        self.least = max([scheduled.peak(VECTOR) for scheduled in self.schedules])
        self.least_scalar = max([scheduled.peak(SCALAR) for scheduled in self.schedules])
        self.accumulators = max([scheduled.peak(ACCUMULATION) for scheduled in self.schedules])
        self.unified = isinstance(subject.target, GcnTarget) and subject.target.unified_vector_file
        self.used = self.resources.vector_registers * self.units
        self.demand = self._real_demand(higher)
        self.base = self._cost_at_chosen()

    def minimum_registers(self) -> int:
        return -(-self.demand // self.units)

    def _real_demand(self, higher: list[RegisterStep]) -> int:
        """The fewest units that need no spills, as far as the report's figures allow the model's answer."""
        resources = self.resources
        least = self.plan.compiler.packed(VECTOR, self.least)
        held = self.used + (0 if self.accumulators else resources.accumulation_registers)
        if resources.vector_spills:
            return max(least, held + 1)
        # The compiler tried for the next step, if vector registers keep it from there, and did not find it free.
        missed = [step.vector_registers * self.units for step in higher if step.vector_registers * self.units < held]
        return min(max(least, max(missed, default=0) + 1), held)

    def _cost_at_chosen(self) -> _Cost | None:
        if not self.resources.vector_spills:
            return None
        return self._cost(self.resources.combined_vector_registers or self.resources.vector_registers, 0)

    def describe_spill_code(self, chosen: pb.FrontierPoint) -> None:
        machine = self.subject.machine
        if chosen.vector_spills and machine is not None:
            moves = [each for each in machine.instructions if each.flags & (SPILL | RELOAD) and each.size]
            if moves:
                looped = [each for each in moves if machine.blocks[each.block].loop is not None]
                chosen.spill_operations = sum([each.size for each in moves]) // 4
                chosen.spill_operations_in_loops = sum([each.size for each in looped]) // 4
        elif chosen.vector_spills and is_estimate(self.subject):
            cost = _Cost()
            for allocation in self.plan.allocations():
                cost.add(allocation.spills(VECTOR))
                cost.add(allocation.spills(ACCUMULATION))
            chosen.spill_operations, chosen.spill_operations_in_loops = cost.operations, cost.operations_in_loops
            chosen.rematerialized_values = cost.recomputed

    def point(self, step: RegisterStep, gains_registers: bool) -> pb.FrontierPoint:
        point = _point(self.subject, step)
        cost = self._cost(step.vector_registers, point.scalar_register_budget)
        if cost is None:
            point.feasible = False
            return point
        resources, base = self.resources, self.base
        spills = -(-cost.vector // self.units)
        scratch = self._scratch(cost.slots)
        spills_before = 0 if base is None else -(-base.vector // self.units)
        scratch_before = self._scratch([0] * len(cost.slots) if base is None else base.slots)
        if gains_registers:
            # What the compiler spilled shrinks in proportion.
            point.vector_spills = min(
                -(-resources.vector_spills * spills // max(spills_before, 1)), resources.vector_spills
            )
            unspilled = min(self._scratch([0] * len(cost.slots)), resources.scratch_bytes_per_lane)
            share = point.vector_spills / resources.vector_spills
            point.scratch_bytes_per_lane = unspilled + 4 * round(
                (resources.scratch_bytes_per_lane - unspilled) * share / 4
            )
        else:
            point.vector_spills = resources.vector_spills + max(spills - spills_before, 0)
            point.scratch_bytes_per_lane = resources.scratch_bytes_per_lane + max(scratch - scratch_before, 0)
        if resources.HasField("scalar_spills"):
            point.scalar_spills = resources.scalar_spills + cost.scalar
        point.spill_operations, point.spill_operations_in_loops = cost.operations, cost.operations_in_loops
        point.rematerialized_values = cost.recomputed
        return point

    def _scratch(self, slots: list[int]) -> int:
        return sum(self.plan.scratch_bytes(slots))

    def _cost(self, registers: int, scalar_budget: int) -> _Cost | None:
        """None if it cannot be done."""
        compiler = self.plan.compiler
        total = registers * self.units
        accumulators = min(self.accumulators, total)
        vector = min(total, self.subject.target.max_vector_registers * self.units)
        if self.unified and self.accumulators:
            # Each bank gives up the same share.
            accumulators = min(self.accumulators, total * self.accumulators // (self.accumulators + self.demand))
            vector = min(vector, total - accumulators)
        parking = min(total - vector - accumulators if self.unified else total - accumulators, self._agprs())
        scalar_excess = max(self.resources.scalar_registers - scalar_budget, 0) if scalar_budget else 0
        cost = _Cost()
        try:
            for scheduled in self.schedules:
                scalar = scheduled.spills(SCALAR, self._scalar_room(scalar_budget)) if scalar_excess else None
                cost.scalar += spilled_registers(scalar)
                room = _in_model(vector - lane_registers(scalar, compiler.wave_size), self.demand, self.least)
                spills = [scheduled.spills(VECTOR, room), scheduled.spills(ACCUMULATION, accumulators)]
                cost.slots.append(max(slot_count(spills[0]) - parking, 0) + slot_count(spills[1]))
                if cost.slots[-1] or not parking:
                    cost.add(spills[0])
                    cost.add(spills[1])
        except OverBudgetError:
            return None
        cost.scalar = max(cost.scalar, scalar_excess)
        return cost

    def _agprs(self) -> int:
        return self.subject.target.max_accumulation_registers if isinstance(self.subject.target, GcnTarget) else 0

    def _scalar_room(self, scalar_budget: int) -> int:
        compiler = self.plan.compiler
        real = compiler.scalar_room(self.resources.scalar_registers)
        return _in_model(compiler.scalar_room(scalar_budget), real, self.least_scalar)


def _in_model(budget: int, real_demand: int, model_demand: int) -> int:
    """The budget that stands to the model's demand as `budget` does to the real one."""
    if budget >= real_demand:
        return model_demand
    return max(min(round(budget * model_demand / real_demand), model_demand - 1), 0)
