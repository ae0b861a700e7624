"""Small kernels with chosen resources, and llc's own answer for any module."""

import re
import subprocess

HSA = "amdgcn-amd-amdhsa"
MESA = "amdgcn-mesa-mesa3d"
METADATA_NAMES = {
    "vector_registers": "vgpr_count",
    "scalar_registers": "sgpr_count",
    "lds_bytes": "group_segment_fixed_size",
    "scratch_bytes_per_lane": "private_segment_fixed_size",
    "vector_spills": "vgpr_spill_count",
    "scalar_spills": "sgpr_spill_count",
}


def function_using(
    name="k", *, vgprs=1, agprs=0, sgprs=0, lds=0, size="256,256", convention="amdgpu_kernel", attributes=""
):
    """Inline assembly that clobbers a register makes the back end count up to it."""
    clobbers = ",".join(
        f"~{{{kind}{count - 1}}}" for kind, count in (("v", vgprs), ("a", agprs), ("s", sgprs)) if count
    )
    tile = f"@{name}.tile = internal addrspace(3) global [{lds} x i8] poison, align 4\n" if lds else ""
    store = f"store volatile i8 0, ptr addrspace(3) @{name}.tile" if lds else ""
    bounds = f'"amdgpu-flat-work-group-size"="{size}"' if size else ""
    return f"""{tile}define {convention} void @{name}() {bounds} {attributes} {{
  {store}
  call void asm sideeffect "", "{clobbers}"()
  ret void
}}
"""


def module_of(*functions, triple=HSA):
    return f'target triple = "{triple}"\n' + "\n".join(functions)


def kernel_using(triple=HSA, **resources):
    return module_of(function_using(**resources), triple=triple)


def llc(ir, processor, *options):
    command = ["llc-22", "-O3", f"-mcpu={processor}", *options, "-o", "-"]
    return subprocess.run(
        command, input=ir.encode() if isinstance(ir, str) else ir, capture_output=True, check=True
    ).stdout.decode()


def llc_resources(ir, processor, *options):
    """By kernel, the resources in the code-object metadata that llc prints."""
    kernels = {}
    for entry in re.split(r"^  - ", llc(ir, processor, *options).partition("amdhsa.kernels:")[2], flags=re.MULTILINE):
        fields = dict(re.findall(r"^(?:    )?\.(\w+): +(\S+)$", entry, re.MULTILINE))
        if "vgpr_count" in fields:
            kernels[fields["name"]] = {key: int(fields[key]) for key in METADATA_NAMES.values()}
    return kernels


def resources_of(reports):
    """The same, from reports."""
    return {r.kernel: {theirs: getattr(r.resources, ours) for ours, theirs in METADATA_NAMES.items()} for r in reports}
