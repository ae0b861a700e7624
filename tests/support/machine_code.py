"""Machine code written in a test, or compiled for it."""

import subprocess

from kernelfit_service.readers.machine_code import read_machine_code
from kernelfit_service.targets import find_target


def function(name, body):
    return f"\t.type {name},@function\n{name}:\n{body}\n\t.size {name}, .-{name}\n"


def read_body(body, target="gfx900", others=""):
    """The model of a compute kernel with these lines; None if the reader leaves it out."""
    text = f'\t.amdgcn_target "amdgcn-amd-amdhsa--{target}"\n{others}{function("k", body)}'
    return read_machine_code(text, find_target(target)).get("k")


def names(kernel, registers):
    return " ".join(kernel.values[register].text for register in sorted(set(registers)))


def llc(ir, target, *flags):
    command = ["llc-22", "-O3", "-mtriple=amdgcn-amd-amdhsa", f"-mcpu={target}", *flags]
    return subprocess.run(command, input=ir, capture_output=True, text=True, check=True)


def disassembly(directory, ir, target, *flags):
    llc(ir, target, "-filetype=obj", "-o", str(directory / "k.o"))
    subprocess.run(["ld.lld-22", "-shared", "k.o", "-o", "k.co"], cwd=directory, check=True)
    command = ["llvm-objdump-22", "--disassemble", *flags, "k.co"]
    return subprocess.run(command, cwd=directory, capture_output=True, text=True, check=True).stdout


def holding(count, attributes="", extra="", uniform=False):
    """A kernel that loads `count` dwords, keeps them through a loop that reads each, and then runs `extra`."""
    if uniform:
        load, use = (
            'call i32 asm sideeffect "s_mov_b32 $0, 1", "=s"()',
            'call void asm sideeffect "s_cmp_eq_u32 $0, 0", "s"(i32 %v{})',
        )
    else:
        load, use = "load volatile i32, ptr addrspace(1) %own", "store volatile i32 %v{}, ptr addrspace(1) %own"
    loads = "\n".join(f"%v{n} = {load}" for n in range(count))
    uses = "\n".join(use.format(n) for n in range(count))
    return f"""
        target triple = "amdgcn-amd-amdhsa"
        define amdgpu_kernel void @k(ptr addrspace(1) %data, i32 %n) #0 {{
        entry:
          %array = alloca [100 x i32], addrspace(5)
          %id = call i32 @llvm.amdgcn.workitem.id.x()
          %own = getelementptr i32, ptr addrspace(1) %data, i32 %id
          {loads}
          br label %loop
        loop:
          %i = phi i32 [0, %entry], [%next, %loop]
          {uses}
          %next = add i32 %i, 1
          %more = icmp ult i32 %next, %n
          br i1 %more, label %loop, label %done
        done:
          {extra}
          ret void
        }}
        attributes #0 = {{ "amdgpu-flat-work-group-size"="256,256" {attributes} }}
    """
