"""Explains a kernel's registers and scratch: from its machine code, or from the allocator's schedule."""

from kernelfit_service.engines.pressure.demand import Demand
from kernelfit_service.engines.pressure.machine import explain_machine_code
from kernelfit_service.engines.pressure.points import code_point
from kernelfit_service.engines.pressure.summary import summarise_pressure

__all__ = ["Demand", "code_point", "explain_machine_code", "summarise_pressure"]
