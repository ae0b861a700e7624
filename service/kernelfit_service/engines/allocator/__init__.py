"""A register allocator, for estimates and for the price of each step of occupancy. Start at `allocator.py`."""

from kernelfit_service.engines.allocator.allocator import Allocator
from kernelfit_service.engines.allocator.figures import Estimate

__all__ = ["Allocator", "Estimate"]
