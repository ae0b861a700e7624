"""Changes that save LDS instructions, or make their addresses cheaper."""

from kernelfit_service.advice.lds.proposals import propose

__all__ = ["propose"]
