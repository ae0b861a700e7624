"""Rewrites that take private arrays out of scratch."""

from kernelfit_service.advice.arrays.proposals import propose

__all__ = ["propose"]
