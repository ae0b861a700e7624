"""What a call means: LLVM's intrinsics, and the OpenCL built-ins that SPIR leaves as calls."""

import re
from typing import Final, final

from kernelfit_service.ir.operations import (
    CONVERGENT,
    DIVERGENT,
    READS_MEMORY,
    TOUCHES_MEMORY,
    UNIFORM,
    WRITES_MEMORY,
    Op,
)

_TYPE_SUFFIX: Final = re.compile(r"(?:[va]\d+)*(?:[ifp]\d+|bf16)|sl?_.*")
_MANGLED: Final = re.compile(r"_Z(\d{1,3})")
_MEMORY: Final = re.compile(r"\bmemory\(([^)]*)\)")

_DIMENSIONS: Final = {"x": 0, "y": 1, "z": 2}
_BY_DIMENSION: Final = {
    "amdgcn.workitem.id": (Op.WORK_ITEM_ID, ""),
    "amdgcn.workgroup.id": (Op.WORKGROUP_ID, ""),
    "r600.read.tidig": (Op.WORK_ITEM_ID, ""),
    "r600.read.tgid": (Op.WORKGROUP_ID, ""),
    "r600.read.local.size": (Op.LAUNCH_SIZE, "local_size"),
    "r600.read.global.size": (Op.LAUNCH_SIZE, "global_size"),
    "r600.read.ngroups": (Op.LAUNCH_SIZE, "num_groups"),
}
_INTRINSICS: Final = {
    "memcpy": Op.COPY_MEMORY,
    "memmove": Op.COPY_MEMORY,
    "memset": Op.SET_MEMORY,
    "amdgcn.s.barrier": Op.BARRIER,
    "amdgcn.s.barrier.signal": Op.BARRIER,
    "amdgcn.s.barrier.wait": Op.BARRIER,
    "r600.group.barrier": Op.BARRIER,
    "amdgcn.wave.barrier": Op.FENCE,
}
_HINTS: Final = ("lifetime.", "assume", "experimental.noalias", "dbg.", "invariant.", "donothing", "sideeffect")
# After AMDGPUSearchableTables.td and GCNTTIImpl::isSourceOfDivergence in LLVM 22.
_DIVERGENT: Final = re.compile(
    r"amdgcn\.(?:.*atomic|interp|lds\.(?:direct|param)|mbcnt|ps\.live|live\.mask|ds\.(?:swizzle|ordered)|permlane(?!64)"
    r"|mov\.dpp|update\.dpp|writelane|init\.whole|s?mfma|s?wmma|\w+\.(?:load|read)\.tr|inverse\.ballot|dead"
    r"|(?:if|else|loop)$)"
)
_UNIFORM: Final = re.compile(r"amdgcn\.(?:readfirstlane|readlane|[if]cmp|ballot|if\.break|wave\.reduce)")

_BUILTINS: Final = {
    "get_local_id": (Op.WORK_ITEM_ID, ""),
    "get_group_id": (Op.WORKGROUP_ID, ""),
    "get_global_id": (Op.GLOBAL_ID, ""),
    "get_local_size": (Op.LAUNCH_SIZE, "local_size"),
    "get_enqueued_local_size": (Op.LAUNCH_SIZE, "local_size"),
    "get_global_size": (Op.LAUNCH_SIZE, "global_size"),
    "get_num_groups": (Op.LAUNCH_SIZE, "num_groups"),
    "get_global_offset": (Op.LAUNCH_SIZE, "global_offset"),
    "get_work_dim": (Op.LAUNCH_SIZE, "work_dim"),
    "barrier": (Op.BARRIER, ""),
    "work_group_barrier": (Op.BARRIER, ""),
    "sub_group_barrier": (Op.FENCE, ""),
    "mem_fence": (Op.FENCE, ""),
    "read_mem_fence": (Op.FENCE, ""),
    "write_mem_fence": (Op.FENCE, ""),
    "atomic_work_item_fence": (Op.FENCE, ""),
}
_UNMANGLED_BUILTINS: Final = ("__translate_sampler_initializer", "__to_global", "__to_local", "__to_private")
_COLLECTIVE: Final = ("sub_group_", "work_group_", "async_work_group", "wait_group")
_PER_LANE: Final = re.compile(r"get_(?:\w+_linear_id|sub_group_local_id)|(?:sub|work)_group_.*(?:scan|elect|inverse)")


@final
class Callee:
    """The `op`, `name`, `flags` and `offset` of every call to one symbol."""

    def __init__(self, op: Op, name: str, flags: int, dimension: int = 0) -> None:
        self.op = op
        self.name = name
        self.flags = flags | (DIVERGENT if op is Op.WORK_ITEM_ID or op is Op.GLOBAL_ID else 0)
        self.dimension = dimension


def classify_callee(symbol: str, attributes: str, may_be_builtin: bool) -> Callee:
    flags = _memory_flags(attributes)
    if symbol.startswith("llvm."):
        return _intrinsic(symbol, flags | (CONVERGENT if "convergent" in attributes else 0))
    if may_be_builtin:
        mangled = _MANGLED.match(symbol)
        if mangled is not None:
            return _builtin(symbol[mangled.end() : mangled.end() + int(mangled[1])], flags)
        if symbol in _UNMANGLED_BUILTINS:
            return Callee(Op.INTRINSIC, symbol[2:], 0)
    return Callee(Op.CALL, symbol, flags | CONVERGENT | DIVERGENT)


def inline_assembly(constraints: str, has_side_effects: bool) -> Callee:
    outputs = [constraint.lstrip("=&{") for constraint in constraints.split(",") if constraint.startswith("=")]
    flags = UNIFORM if all(output.startswith("s") for output in outputs) else DIVERGENT
    return Callee(Op.INTRINSIC, "asm", flags | (TOUCHES_MEMORY if has_side_effects or "{memory}" in constraints else 0))


def _memory_flags(attributes: str) -> int:
    effects = _MEMORY.search(attributes)
    if effects is None:
        return TOUCHES_MEMORY
    return (READS_MEMORY if "read" in effects[1] else 0) | (WRITES_MEMORY if "write" in effects[1] else 0)


def _intrinsic(symbol: str, flags: int) -> Callee:
    parts = symbol.split(".")[1:]
    while len(parts) > 1 and _TYPE_SUFFIX.fullmatch(parts[-1]):
        parts.pop()
    name = ".".join(parts)
    family = _BY_DIMENSION.get(name[:-2])
    if family is not None:
        return Callee(family[0], family[1], 0, _DIMENSIONS[name[-1]])
    if name.startswith(_HINTS):
        return Callee(Op.HINT, name, 0)
    if name.startswith("mem"):
        name = name.removesuffix(".inline")
    flags |= DIVERGENT if _DIVERGENT.match(name) else UNIFORM if _UNIFORM.match(name) else 0
    op = _INTRINSICS.get(name, Op.INTRINSIC)
    return Callee(op, name, flags | (TOUCHES_MEMORY if op is Op.BARRIER or op is Op.FENCE else 0))


def _builtin(name: str, flags: int) -> Callee:
    known = _BUILTINS.get(name)
    if known is not None:
        synchronises = known[0] is Op.BARRIER or known[0] is Op.FENCE
        return Callee(known[0], known[1], TOUCHES_MEMORY | CONVERGENT if synchronises else 0, 0 if synchronises else -1)
    if name.startswith(("atomic_", "atom_")):
        operation = name.partition("_")[2].removeprefix("fetch_").removesuffix("_explicit")
        return Callee(Op.ATOMIC, operation, TOUCHES_MEMORY | DIVERGENT)
    if name.startswith("vload"):
        flags = READS_MEMORY
    # Clang marks every OpenCL function convergent, so the declaration does not tell.
    flags |= CONVERGENT if name.startswith(_COLLECTIVE) else 0
    return Callee(Op.INTRINSIC, name, flags | (DIVERGENT if _PER_LANE.match(name) else 0))
