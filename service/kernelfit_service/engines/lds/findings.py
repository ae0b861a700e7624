"""Runs the fusion analysis on a kernel and its callees. The report and the rewrites both start from the result."""

from collections import Counter
from typing import final

from kernelfit_service.engines.lds.accesses import Access, Accesses
from kernelfit_service.engines.lds.evergreen import EvergreenPairs
from kernelfit_service.engines.lds.from_ir import find_accesses, has_generic_accesses, makes_generic_pointers, uses_lds
from kernelfit_service.engines.lds.from_machine import count_shapes, find_machine_accesses, plan_machine_code
from kernelfit_service.engines.lds.fusions import Fusion, describe_plan
from kernelfit_service.engines.lds.multiplies import Multiply, find_multiplies
from kernelfit_service.engines.lds.near_misses import NearMiss, find_near_misses
from kernelfit_service.engines.lds.ordering import Aliasing
from kernelfit_service.engines.lds.plans import Plan, plan_body, weigh_registers
from kernelfit_service.engines.lds.reconcile import Shape, reconcile
from kernelfit_service.engines.lds.rules import Rules
from kernelfit_service.engines.occupancy import budget, workgroups_per_unit
from kernelfit_service.engines.occupancy.residency import vector_charge
from kernelfit_service.engines.subject import Subject
from kernelfit_service.ir.address import Addresses
from kernelfit_service.ir.model import Kernel


@final
class Body:
    """A kernel or a callee that has LDS accesses. Machine code has no address analysis."""

    def __init__(self, accesses: Accesses, addresses: Addresses | None) -> None:
        self.accesses = accesses
        self.addresses = addresses
        self.plans: list[Plan] = []


@final
class Findings:
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.rules = Rules(subject.target, subject.usage.cu_mode)
        self.bodies: list[Body] = []
        self.accesses: list[Access] = []
        # The loads and stores as compiled, and how many of them harmless fusions remove.
        self.compiled: Counter[Shape] = Counter()
        self.removable = 0
        # The machine code has accesses that the IR does not show.
        self.has_unexplained = False
        self._evergreen: list[EvergreenPairs] = []
        if subject.kernel is not None:
            self._study_ir(subject.kernel)
        elif subject.machine is not None:
            self._study_machine_code(subject.machine)
        if self.rules.vliw_slots:
            self.removable = sum([fusion.before - fusion.after for fusion in self.fusions()])
        elif self.removable:
            headroom = self._register_headroom()
            for body in self.bodies:
                weigh_registers(body.plans, headroom)
                self.removable -= sum([plan.saving for plan in body.plans if plan.costs_occupancy])

    def fusions(self) -> list[Fusion]:
        if self.rules.vliw_slots:
            return [fusion for pairs in self._evergreen for fusion in pairs.fusions]
        return [
            describe_plan(plan, self.rules, body.addresses is None)
            for body in self.bodies
            for plan in body.plans
            if plan.saving and not plan.costs_occupancy
        ]

    def near_misses(self) -> list[NearMiss]:
        misses = [miss for body in self.bodies for miss in find_near_misses(body.plans, self.rules, body.addresses)]
        return misses + [miss for pairs in self._evergreen for miss in pairs.near_misses]

    def multiplies(self) -> list[Multiply]:
        return [
            multiply
            for body in self.bodies
            if body.addresses is not None
            for multiply in find_multiplies(body.accesses.all, body.addresses, self.rules)
        ]

    def has_hidden_accesses(self) -> bool:
        """Whether a generic pointer that could not be traced may lead into LDS."""
        functions = [] if self.subject.kernel is None or not self.bodies else self.subject.kernel.call_tree()
        if not any(makes_generic_pointers(function) for function in functions):
            return False
        others = [function for function in functions if not uses_lds(function)]
        return any(body.accesses.has_untraced for body in self.bodies) or any(map(has_generic_accesses, others))

    def _add(self, accesses: Accesses, addresses: Addresses | None) -> Body:
        for access in accesses.all:
            access.index = len(self.accesses)
            self.accesses.append(access)
        self.bodies.append(Body(accesses, addresses))
        return self.bodies[-1]

    def _study_ir(self, kernel: Kernel) -> None:
        for function in kernel.call_tree():
            if uses_lds(function):
                addresses = Addresses(function)
                body = self._add(find_accesses(addresses, across_blocks=not self.rules.vliw_slots), addresses)
                if self.rules.vliw_slots:
                    self._evergreen.append(EvergreenPairs(addresses, self.rules))
                    body.plans = self._evergreen[-1].plan(body.accesses, Aliasing(addresses))
                else:
                    body.plans = plan_body(body.accesses, Aliasing(addresses), self.rules)
        machine = self.subject.machine
        counted = [plan for body in self.bodies for plan in body.plans if not plan.anchor.atomic]
        for write in (False, True):
            real = None if machine is None else count_shapes(machine, write)
            balance = reconcile([plan for plan in counted if plan.anchor.write == write], real, self.rules)
            self.compiled += balance.compiled
            self.removable += balance.removable
            self.has_unexplained = self.has_unexplained or balance.has_unexplained

    def _study_machine_code(self, machine: Kernel) -> None:
        self.compiled = count_shapes(machine, False) + count_shapes(machine, True)
        for function in machine.call_tree():
            body = self._add(find_machine_accesses(function), None)
            body.plans = plan_machine_code(body.accesses, self.rules)
            self.removable += sum([plan.saving for plan in body.plans])

    def _register_headroom(self) -> int:
        """Vector registers that the kernel can add and keep its workgroups; none if it spills already."""
        target, usage = self.subject.target, self.subject.usage
        allowed = budget(target, usage.unpadded(), max(workgroups_per_unit(target, usage), 1))
        if allowed is None or self.subject.resources.vector_spills:
            return 0
        headroom = allowed.vector_registers - usage.vector_registers
        if usage.accumulation_registers:
            headroom = min(headroom, allowed.combined_vector_registers - vector_charge(target, usage))
        return max(headroom, 0)
