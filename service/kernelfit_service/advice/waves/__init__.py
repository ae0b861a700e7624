"""Proposals that trade in registers: more resident waves, or fewer spills."""

from kernelfit_service.advice.waves.proposers import gain_waves, offer_trades, relieve_spills

__all__ = ["gain_waves", "offer_trades", "relieve_spills"]
