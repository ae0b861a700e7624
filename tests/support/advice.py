"""Advice for IR written in a test, from the built-in back end."""

import functools
import math

from kernelfit.v1 import common_pb2, options_pb2
from kernelfit_service.advice.lab import Lab
from kernelfit_service.advice.search import advise
from kernelfit_service.compilers.toolchain import Toolchain
from kernelfit_service.engines.subject import Subject
from kernelfit_service.readers.assembly import read_figures
from kernelfit_service.readers.llvm_ir import read_kernels
from kernelfit_service.readers.machine_code import read_machine_code
from kernelfit_service.reporting import build_report, usage_of
from kernelfit_service.targets import find_target
from tests.support.ir import canonical


@functools.cache
def backend():
    return Toolchain().backend()


def subject_of(ir, target="gfx900", kernel=None, language=common_pb2.LANGUAGE_OPENCL, rules=()):
    """Compile a canonical module, and describe `kernel` or its only one."""
    target = find_target(target)
    assembly = backend().compile(ir, target).assembly
    (figures,) = (each for each in read_figures(assembly, target) if kernel in (None, each.kernel))
    report = build_report(figures, common_pb2.ORIGIN_COMPILED, options_pb2.AnalyzeOptions(launch_rules=rules))
    return Subject(
        kernel=read_kernels(ir, [figures.kernel])[0],
        machine=read_machine_code(assembly, target).get(figures.kernel),
        target=target,
        resources=report.resources,
        usage=usage_of(report, target),
        shape=tuple(report.launch.workgroup_shape) or None,
        dynamic_lds_bytes=report.launch.dynamic_lds_bytes,
        language=language,
        origin=common_pb2.ORIGIN_COMPILED,
    )


def advice_for(text, goal=options_pb2.GOAL_BALANCED, proposers=(), deadline=math.inf, compile_source=None, **launch):
    """The search's Outcome. `launch` is as for `subject_of`."""
    ir = canonical(text)
    describe = functools.partial(subject_of, **launch)
    lab = Lab(ir=ir, backend=backend(), subject_of=describe, compile_source=compile_source)
    return advise(describe(ir), goal, deadline, lab, proposers)
