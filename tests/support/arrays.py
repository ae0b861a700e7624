"""Subjects for the array engine that need no compiler."""

from kernelfit.v1 import common_pb2
from kernelfit_service.engines.occupancy import Usage
from kernelfit_service.engines.subject import Subject
from kernelfit_service.readers.llvm_ir import read_kernels
from kernelfit_service.targets import find_target


def estimated_subject(ir, target="gfx900", *, registers=20, scratch=1000, workgroup_size=256, lds=0, **more):
    """A canonical module's only kernel, or None for statistics, with the given figures."""
    resources = common_pb2.Resources(
        vector_registers=registers, scratch_bytes_per_lane=scratch, vector_spills=0, scalar_spills=0, lds_bytes=lds
    )
    return Subject(
        kernel=ir and read_kernels(ir)[0],
        target=find_target(target),
        resources=resources,
        usage=Usage(workgroup_size=workgroup_size, vector_registers=registers, lds_bytes=lds),
        **{"origin": common_pb2.ORIGIN_ESTIMATED, **more},
    )
