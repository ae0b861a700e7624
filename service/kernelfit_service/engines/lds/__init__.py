"""LDS accesses: what can still fuse, what should not, and where banks conflict. Start at `analysis.py`."""

from kernelfit_service.engines.lds.analysis import analyze_lds

__all__ = ["analyze_lds"]
