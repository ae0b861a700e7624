"""Advice is an experiment: propose a change, apply it, recompile, and compare."""
