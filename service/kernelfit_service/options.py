"""Checks a request's options once, before any work is queued."""

from kernelfit.v1 import options_pb2
from kernelfit_service.compilers.opencl_options import clang_options
from kernelfit_service.errors import InputError
from kernelfit_service.launch import check_rules


def check(options: options_pb2.AnalyzeOptions) -> None:
    check_rules(options.launch_rules)
    clang_options(options.opencl_options)
    if options.HasField("wave_size") and options.wave_size not in (32, 64):
        raise InputError(f"the wave size is 32 or 64, not {options.wave_size}")
