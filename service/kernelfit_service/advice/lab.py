"""The experiment: make a change, recompile with the real back end, and measure the result."""

import functools
import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final

from kernelfit.v1.advice_pb2 import Measurement
from kernelfit_service.compilers.backend import Backend
from kernelfit_service.engines.lds import analyze_lds
from kernelfit_service.engines.lds.banks import Banks
from kernelfit_service.engines.lds.findings import Findings
from kernelfit_service.engines.occupancy import waves_per_simd, workgroups_per_unit
from kernelfit_service.engines.subject import Subject
from kernelfit_service.errors import OutOfTimeError
from kernelfit_service.ir.operations import Op
from kernelfit_service.ir.types import Space
from kernelfit_service.llvm_text.module import without_use_list_orders

_FULL_MULTIPLIES: Final = ("v_mul_lo_u32", "v_mul_lo_i32", "v_mad_u64_u32", "v_mad_co_u64_u32")


@dataclass(frozen=True, kw_only=True)
class Lab:
    """The means to recompile one kernel. Every module here is canonical, and holds that kernel alone."""

    ir: str
    backend: Backend
    # Compiles a module exactly as the kernel's report was compiled, and for the same launch.
    subject_of: Callable[[str], Subject]
    # For OpenCL C: the module that the source gives with these further arguments to clang.
    compile_source: Callable[[Sequence[str]], str] | None = None


@dataclass(frozen=True)
class Version:
    """The kernel, with some changes or none."""

    ir: str
    subject: Subject
    measurement: Measurement
    # What makes this version from the caller's source. None once a change was made in the IR alone.
    clang_arguments: tuple[str, ...] | None = None

    @functools.cached_property
    def measurement_with_banks(self) -> Measurement:
        """Bank conflicts take an analysis of their own, which most experiments can do without."""
        lds = analyze_lds(self.subject)
        known = lds is not None and lds.HasField("worst_bank_conflict")
        measurement = Measurement(worst_bank_conflict=lds.worst_bank_conflict if lds and known else None)
        if self.subject.kernel is not None:
            measurement.lds_bank_cycles = round(Banks(Findings(self.subject), self.subject.kernel).cycles)
        measurement.MergeFrom(self.measurement)
        return measurement


def editable(ir: str, backend: Backend, deadline: float = math.inf) -> str:
    """An editor's output, verified, and ready to be read and edited again."""
    return without_use_list_orders(backend.canonical(ir.encode(), deadline))


def measure(subject: Subject) -> Measurement:
    workgroups = workgroups_per_unit(subject.target, subject.usage)
    measurement = Measurement(
        resources=subject.resources,
        workgroup_size=subject.usage.workgroup_size,
        workgroups_per_unit=workgroups,
        waves_per_simd=waves_per_simd(subject.target, subject.usage, workgroups),
    )
    if subject.machine is not None:
        code = [instruction for body in subject.machine.call_tree() for instruction in body.instructions]
        measurement.lds_instructions = sum(
            each.space is Space.LOCAL and each.op in (Op.LOAD, Op.STORE) for each in code
        )
        measurement.full_multiplies = sum(each.name.startswith(_FULL_MULTIPLIES) for each in code)
    return measurement


class Experiments:
    """Makes versions of a kernel, and raises OutOfTimeError rather than start one that would pass the deadline."""

    def __init__(self, lab: Lab, deadline: float) -> None:
        self._lab = lab
        self.deadline = deadline
        self._slowest = 0.0
        self.recompiles = 0

    def change_ir(self, apply: Callable[[], str]) -> Version:
        return self._run(lambda: editable(apply(), self._lab.backend, self.deadline), None)

    def change_source(self, arguments: tuple[str, ...]) -> Version:
        compile_source = self._lab.compile_source
        assert compile_source is not None
        return self._run(lambda: compile_source(arguments), arguments)

    def check_time(self) -> None:
        if time.monotonic() + self._slowest >= self.deadline:
            raise OutOfTimeError("no time is left for another recompile")

    def _run(self, make_ir: Callable[[], str], arguments: tuple[str, ...] | None) -> Version:
        self.check_time()
        start = time.monotonic()
        ir = make_ir()
        self.recompiles += 1
        subject = self._lab.subject_of(ir)
        self._slowest = max(self._slowest, time.monotonic() - start)
        return Version(ir, subject, measure(subject), arguments)
