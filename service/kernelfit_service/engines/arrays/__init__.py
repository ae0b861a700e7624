"""Private arrays: what is in them, where the compiler put them and why, and where they could live."""

from kernelfit_service.engines.arrays.analysis import analyze_arrays
from kernelfit_service.engines.arrays.promotion import promoted_arrays

__all__ = ["analyze_arrays", "promoted_arrays"]
