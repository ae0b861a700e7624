"""The number of a work-item within its workgroup, which picks its copy of an array in LDS."""

from typing import Final

from kernelfit_service.advice.arrays.code import Code
from kernelfit_service.compilers.backend import triple_of
from kernelfit_service.ir.model import Kernel

# In an HSA kernel dispatch packet, workgroup_size_x and _y are 16-bit fields at these offsets.
_PACKET_SIZES: Final = {"x": 4, "y": 6}


def can_number_work_items(ir: str, kernel: Kernel) -> bool:
    triple = triple_of(ir)
    has_sizes = kernel.required_workgroup_size is not None or any(
        name in triple for name in ("amdhsa", "mesa3d", "r600")
    )
    return kernel.stage == "kernel" and has_sizes


def work_item_number(entry: Code, ir: str, kernel: Kernel) -> str:
    """x + size_x * (y + size_y * z), in which the lanes of a wave are neighbours."""
    is_evergreen = triple_of(ir).startswith("r600")
    required = dict(zip("xyz", kernel.required_workgroup_size or (), strict=False))
    # What the optimiser inferred of the kernel's memory effects no longer holds.
    entry.editor.remove_attribute("memory")
    number = ""
    for axis in "zyx":
        if required.get(axis) == 1 and axis != "x":
            continue
        entry.editor.remove_attribute(f"amdgpu-no-workitem-id-{axis}")
        own = entry.value(f"call i32 @llvm.{'r600.read.tidig' if is_evergreen else 'amdgcn.workitem.id'}.{axis}()")
        if number:
            size = str(required[axis]) if required else _size(entry, axis, is_evergreen)
            own = entry.value(f"add nuw nsw i32 {entry.value(f'mul nuw nsw i32 {number}, {size}')}, {own}")
        number = own
    return number


def _size(entry: Code, axis: str, is_evergreen: bool) -> str:
    if is_evergreen:
        return entry.value(f"call i32 @llvm.r600.read.local.size.{axis}()")
    entry.editor.remove_attribute("amdgpu-no-dispatch-ptr")
    packet = entry.value("call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()")
    field = entry.value(f"getelementptr inbounds i8, ptr addrspace(4) {packet}, i64 {_PACKET_SIZES[axis]}")
    return entry.resize(entry.value(f"load i16, ptr addrspace(4) {field}, align 2"), 16, 32)
