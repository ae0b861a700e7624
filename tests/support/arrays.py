"""Small kernels with private arrays, and subjects for them that need no compiler."""

import re

from kernelfit.v1 import common_pb2
from kernelfit_service.engines.occupancy import Usage
from kernelfit_service.engines.subject import Subject
from kernelfit_service.readers.llvm_ir import read_kernels
from kernelfit_service.targets import find_target
from tests.support.ir import canonical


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


def array_kernel(*arrays, parameters="", attributes='"amdgpu-flat-work-group-size"="1,256"', module=""):
    """Canonical IR of a kernel that writes and reads each array, given as (type, element type, further lines).

    `%u` is a uniform number and `%d` a divergent one. In the further lines, `%a` is the array, `%w` the element that
    is written at `%u`, and `%r` the one that is read at `%d + %u`.
    """
    allocations, body = [], []
    for number, (type, element, further) in enumerate(arrays):
        allocations.append(f"%a{number} = alloca {type}, addrspace(5)")
        lines = f"""
            %w = getelementptr inbounds {element}, ptr addrspace(5) %a, i32 %u
            %tindex = add i32 %d, %u
            %r = getelementptr inbounds {element}, ptr addrspace(5) %a, i32 %tindex
            %input = load volatile {element}, ptr addrspace(1) %out
            store {element} %input, ptr addrspace(5) %w
            {further}
            %output = load {element}, ptr addrspace(5) %r
            store volatile {element} %output, ptr addrspace(1) %out"""
        body.append(re.sub(r"%(a|w|r|input|output|t\w*)\b", rf"%\g<1>{number}", lines))
    return kernel_with("\n".join(allocations + body), parameters, attributes, module)


def kernel_with(body, parameters="", attributes='"amdgpu-flat-work-group-size"="1,256"', module=""):
    return canonical(f"""
        target datalayout = "e-p3:32:32-p5:32:32-i64:64-v96:128-A5"
        {module}
        define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %u{parameters}) {attributes} {{
        entry:
          %d = call i32 @llvm.amdgcn.workitem.id.x()
          {body}
          ret void
        }}""")


def array_in_a_loop(count):
    """Uniform indices only, and every dword live."""
    return kernel_with(f"""
        %a = alloca {{ [{count} x i32] }}, addrspace(5)
        %own = getelementptr [128 x i32], ptr addrspace(1) %out, i32 %d
        call void @llvm.memcpy.p5.p1.i32(ptr addrspace(5) %a, ptr addrspace(1) %own, i32 {4 * count}, i1 false)
        br label %loop
      loop:
        %i = phi i32 [ 0, %entry ], [ %next, %loop ]
        %sum = phi i32 [ 0, %entry ], [ %new, %loop ]
        %j = mul i32 %i, %u
        %k = urem i32 %j, {count}
        %p = getelementptr inbounds i32, ptr addrspace(5) %a, i32 %k
        %old = load i32, ptr addrspace(5) %p
        %new = add i32 %old, %sum
        store i32 %new, ptr addrspace(5) %p
        %next = add i32 %i, 1
        %more = icmp ult i32 %next, 200
        br i1 %more, label %loop, label %exit
      exit:
        store i32 %new, ptr addrspace(1) %own""")
