"""Small LDS kernels in IR, and random integer expressions that Python can evaluate too."""

from math import prod

from kernelfit.v1 import common_pb2
from kernelfit_service.engines.lds import analyze_lds
from kernelfit_service.engines.occupancy import Usage
from kernelfit_service.engines.subject import Subject
from kernelfit_service.targets import find_target
from tests.support.ir import read_kernel

LOCAL = "ptr addrspace(3)"
BARRIER = """fence syncscope("workgroup") release
call void @llvm.amdgcn.s.barrier()
fence syncscope("workgroup") acquire"""


def module(body, shape=(64, 1, 1), array="[4096 x i32]", alignment=4):
    """A kernel with the array @lds, the `local` pointer %arg, the numbers %i, %j, %s and the IDs %x, %y, %z."""
    required = " !reqd_work_group_size !0" if shape else ""
    size = f"{prod(shape)},{prod(shape)}" if shape else "1,256"
    axes = [axis for axis in "xyz" if axis == "x" or f"%{axis}" in body]
    identities = "\n".join(f"%{axis} = call i32 @llvm.amdgcn.workitem.id.{axis}()" for axis in axes)
    return f"""
@lds = internal addrspace(3) global {array} poison, align {alignment}
define amdgpu_kernel void @k(ptr addrspace(1) %out, {LOCAL} align 4 %arg, i32 %i, i32 %j, i32 %s) #0{required} {{
entry:
{identities}
{body}
ret void
}}
attributes #0 = {{ "amdgpu-flat-work-group-size"="{size}" }}
!0 = !{{{", ".join(f"i32 {size}" for size in shape or (1, 1, 1))}}}
"""


def load(name, index, base="@lds", type="i32", alignment=4, step="i32"):
    return f"""%{name}.at = getelementptr {step}, {LOCAL} {base}, i32 {index}
%{name} = load {type}, {LOCAL} %{name}.at, align {alignment}"""


def store(name, index, value="%x", base="@lds", type="i32", alignment=4, step="i32"):
    return f"""%{name}.at = getelementptr {step}, {LOCAL} {base}, i32 {index}
store {type} {value}, {LOCAL} %{name}.at, align {alignment}"""


def estimated_subject(text, target="gfx942", **usage):
    """With no machine code."""
    kernel = read_kernel(text)
    size = prod(kernel.required_workgroup_size or (256,))
    return Subject(
        kernel=kernel,
        target=find_target(target),
        resources=common_pb2.Resources(),
        usage=Usage(workgroup_size=size, **usage),
    )


def section(*lines, target="gfx942", **layout):
    return analyze_lds(estimated_subject(module("\n".join(lines), **layout), target))


def signed(number):
    return (number + 2**31) % 2**32 - 2**31


def _divide(left, right):
    return abs(left) // right * (1 if left >= 0 else -1)


# Each takes signed 32-bit numbers. Those in the second table need a small positive constant on the right.
OPERATIONS = {
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "mul": lambda a, b: a * b,
    "and": lambda a, b: a & b,
    "or": lambda a, b: a | b,
    "xor": lambda a, b: a ^ b,
    "smin": min,
    "smax": max,
    "umin": lambda a, b: min(a % 2**32, b % 2**32),
}
BY_CONSTANT = {
    "shl": lambda a, b: a << b,
    "lshr": lambda a, b: a % 2**32 >> b,
    "ashr": lambda a, b: a >> b,
    "udiv": lambda a, b: a % 2**32 // b,
    "urem": lambda a, b: a % 2**32 % b,
    "sdiv": _divide,
    "srem": lambda a, b: a - b * _divide(a, b),
}


class Expressions:
    """Random 32-bit operations, named %e0, %e1..., on the inputs and on each other."""

    def __init__(self, generator, inputs, count):
        self.steps = []
        self.names = list(inputs)
        for number in range(count):
            operation = generator.choice([*OPERATIONS, *BY_CONSTANT, "add", "mul", "and", "or", "shl"])
            if operation in BY_CONSTANT:
                right = generator.randint(1, 6)
            elif generator.random() < 0.6:
                right = generator.choice([1, 2, 3, 4, 7, 8, 16, 31, 32, 33, 62, 64, 255, -1, -2, -8])
            else:
                right = generator.choice(self.names)
            self.steps.append((f"%e{number}", operation, generator.choice(self.names[-4:]), right))
            self.names.append(f"%e{number}")

    def __str__(self):
        return "\n".join(
            f"{name} = call i32 @llvm.{operation}.i32(i32 {left}, i32 {right})"
            if operation[1:] in ("min", "max")
            else f"{name} = {operation} i32 {left}, {right}"
            for name, operation, left, right in self.steps
        )

    def evaluate(self, inputs):
        values = dict(inputs)
        for name, operation, left, right in self.steps:
            values[name] = signed((OPERATIONS | BY_CONSTANT)[operation](values[left], values.get(right, right)))
        return values
