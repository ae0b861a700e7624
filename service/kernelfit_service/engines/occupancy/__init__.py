"""How many workgroups are resident, and the inverse: what a kernel may use for a wanted residency.

`capacity` turns each family's rules into staircases, once. All else reads those staircases, in either direction.
"""

from kernelfit_service.engines.occupancy.capacity import Capacity, capacity_of, round_up
from kernelfit_service.engines.occupancy.inverse import RegisterStep, budget, register_steps
from kernelfit_service.engines.occupancy.residency import Usage, waves_per_simd, workgroups_per_unit
from kernelfit_service.engines.occupancy.summary import occupancy

__all__ = [
    "Capacity",
    "RegisterStep",
    "Usage",
    "budget",
    "capacity_of",
    "occupancy",
    "register_steps",
    "round_up",
    "waves_per_simd",
    "workgroups_per_unit",
]
