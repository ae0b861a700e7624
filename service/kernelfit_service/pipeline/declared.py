"""What a kernel's IR declares of its launch. A back end's output repeats only some of it, and an estimate none."""

import re

from kernelfit.v1 import common_pb2, options_pb2
from kernelfit.v1.report_pb2 import Report
from kernelfit_service.engines.locations import source_location
from kernelfit_service.ir.model import Kernel
from kernelfit_service.ir.types import Space
from kernelfit_service.readers.figures import Figures
from kernelfit_service.targets import EvergreenTarget, GcnTarget, MaliTarget

_UNSIZED_LDS = re.compile(r"\n@[^\n]*? = external [^\n]*?addrspace\(3\) [a-z_ ]*global \[0 x ")


def add_declarations(figures: Figures, kernel: Kernel, ir: str, owed: Report) -> None:
    """`kernel` may be only a heading. `ir` is its module."""
    figures.graphics = kernel.stage not in ("kernel", "cs")
    figures.language = common_pb2.LANGUAGE_SHADER if kernel.stage != "kernel" else owed.language
    figures.location = source_location(kernel.location)
    _add_sizes(figures, kernel)
    if owed.launch.workgroup_size and not figures.required_size:
        figures.required_size = (owed.launch.workgroup_size,)
    takes_lds = any(kernel.values[argument].type.space is Space.LOCAL for argument in kernel.arguments)
    if owed.launch.HasField("dynamic_lds_bytes"):
        figures.dynamic_lds_bytes = owed.launch.dynamic_lds_bytes
    else:
        figures.dynamic_lds_bytes = None if takes_lds or _UNSIZED_LDS.search(ir) else 0
    figures.assumptions += owed.assumptions
    figures.warnings += owed.warnings
    figures.notes += owed.notes


def add_modes(figures: Figures, kernel: Kernel, options: options_pb2.AnalyzeOptions) -> None:
    """Only the HSA ABI states the wave size and mode in its output. Otherwise the function's features tell."""
    features = kernel.attributes.get("target-features", "").split(",")
    if len(figures.target.wave_sizes) > 1 and not figures.resources.wave_size:
        chose_wave64 = "+wavefrontsize64" in features and kernel.attributes.get("target-cpu", "").startswith("gfx1")
        figures.resources.wave_size = options.wave_size or (64 if chose_wave64 else 32)
    if figures.cu_mode is None:
        figures.cu_mode = options.cu_mode or "+cumode" in features


def _add_sizes(figures: Figures, kernel: Kernel) -> None:
    target, (least, most) = figures.target, kernel.workgroup_size_bounds or (0, 0)
    figures.required_size = kernel.required_workgroup_size or ((most,) if 0 < least == most else ())
    if figures.graphics or isinstance(target, MaliTarget):
        return
    if most > target.max_workgroup_size and not isinstance(target, EvergreenTarget):
        figures.warnings.append(f"LLVM ignores the declared workgroup size of {most}: it supports at most 1024.")
    if 0 < least <= most <= target.max_workgroup_size:
        figures.max_workgroup_size = most
    elif isinstance(target, GcnTarget) and not figures.max_workgroup_size:
        figures.max_workgroup_size = target.max_workgroup_size
