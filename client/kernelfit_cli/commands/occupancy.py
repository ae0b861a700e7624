"""`kernelfit occupancy`."""

import argparse
import math

from kernelfit import Client
from kernelfit_cli import output
from kernelfit_cli.messages import SUCCEEDED


def run(arguments: argparse.Namespace) -> int:
    with Client(arguments.server, timeout=arguments.timeout) as client:
        reports = [
            client.occupancy(
                target,
                workgroup_size=math.prod(arguments.workgroup_size),
                vector_registers=arguments.registers,
                accumulation_registers=arguments.agprs,
                scalar_registers=arguments.sgprs,
                lds_bytes=arguments.lds,
                wave_size=arguments.wave_size,
                cu_mode=arguments.cu_mode,
                trap_handler=not arguments.no_trap_handler,
                sweeps=arguments.sweep or arguments.format == "html",
                wanted_workgroups_per_unit=arguments.want_workgroups,
                wanted_waves_per_simd=arguments.want_waves,
            )
            for target in arguments.targets
        ]
    if arguments.format in ("json", "csv"):
        output.write_records(arguments, reports)
    else:
        from kernelfit_cli.presentation import present_occupancy

        present_occupancy(arguments, reports)
    return SUCCEEDED
