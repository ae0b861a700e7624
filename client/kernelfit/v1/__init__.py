"""Generated from proto/kernelfit/v1 by `make stubs`."""
