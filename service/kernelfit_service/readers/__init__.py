"""Bytes to a kernel model or to recorded figures, one module or package per format."""
