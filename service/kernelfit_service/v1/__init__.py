"""Generated from proto/kernelfit_service/v1 by `make stubs`."""
