"""Turns the IR of a GPU kernel into IR that the host can run. `cpu.py` is the way in.

All address spaces become one, so a 32-bit pointer that is stored to memory takes 8 bytes.
"""

import re
from dataclasses import dataclass

import llvmlite.binding as llvm

# Indices into the array of 64-bit words that the scheduler shares with the kernel. Each of the first six has x, y, z.
LOCAL_ID, GROUP_ID, GLOBAL_ID, LOCAL_SIZE, GROUP_COUNT, GLOBAL_SIZE = range(0, 18, 3)
IMPLICIT_ARGUMENTS, DISPATCH_PACKET, OWN_CONTEXT, SCHEDULER_CONTEXT, STATUS, LDS_OWNERS, LDS_START, WORDS = range(
    18, 26
)
AT_LDS_STORE, AT_BARRIER, FINISHED, MISALIGNED, OUTSIDE_LDS = range(5)
LDS_BYTES = 1 << 20
# The last word of a context counts calls of readfirstlane. The scheduler's is followed by their results.
CONTEXT_BYTES = 1 << 13

_BY_AXIS = {
    "llvm.amdgcn.workitem.id": LOCAL_ID,
    "llvm.amdgcn.workgroup.id": GROUP_ID,
    "llvm.r600.read.tidig": LOCAL_ID,
    "llvm.r600.read.tgid": GROUP_ID,
    "llvm.r600.read.local.size": LOCAL_SIZE,
}
_BY_ARGUMENT = {
    "get_local_id": LOCAL_ID,
    "get_group_id": GROUP_ID,
    "get_global_id": GLOBAL_ID,
    "get_local_size": LOCAL_SIZE,
    "get_num_groups": GROUP_COUNT,
    "get_global_size": GLOBAL_SIZE,
}
_POINTERS = {"llvm.amdgcn.implicitarg.ptr": IMPLICIT_ARGUMENTS, "llvm.amdgcn.dispatch.ptr": DISPATCH_PACKET}
_BARRIERS = {"llvm.amdgcn.s.barrier", "llvm.amdgcn.s.barrier.wait", "llvm.r600.group.barrier", "_Z7barrierj"}
_IGNORED = {"llvm.amdgcn.s.barrier.signal", "llvm.amdgcn.sched.barrier", "llvm.amdgcn.s.waitcnt"}

_ACCESS = re.compile(r"^ +(?:\S+ = )?(load|store) (?:volatile )?(.*?), ptr addrspace\(3\) (.*), align (\d+).*$", re.M)
_LDS_VARIABLE = re.compile(r"^(@\S+) = .*addrspace\(3\) global (.*?)(?: undef| poison)?(?:, align (\d+).*)?$", re.M)
_RUNTIME = f"""
@cpu_state = external global [{WORDS} x i64]
declare i32 @swapcontext(ptr, ptr)
define i64 @cpu_word(i32 %index) {{
  %at = getelementptr i64, ptr @cpu_state, i32 %index
  %word = load volatile i64, ptr %at
  ret i64 %word
}}
define ptr @cpu_pointer(i32 %index) {{
  %word = call i64 @cpu_word(i32 %index)
  %pointer = inttoptr i64 %word to ptr
  ret ptr %pointer
}}
define void @cpu_pause(i64 %status) {{
  store volatile i64 %status, ptr getelementptr (i64, ptr @cpu_state, i32 {STATUS})
  %own = call ptr @cpu_pointer(i32 {OWN_CONTEXT})
  %scheduler = call ptr @cpu_pointer(i32 {SCHEDULER_CONTEXT})
  call i32 @swapcontext(ptr %own, ptr %scheduler)
  ret void
}}
define i64 @cpu_first_lane(i64 %value) {{
  %own = call ptr @cpu_pointer(i32 {OWN_CONTEXT})
  %calls.at = getelementptr i8, ptr %own, i32 {CONTEXT_BYTES - 8}
  %calls = load i64, ptr %calls.at
  %number = add i64 %calls, 1
  store i64 %number, ptr %calls.at
  %scheduler = call ptr @cpu_pointer(i32 {SCHEDULER_CONTEXT})
  %table = getelementptr i8, ptr %scheduler, i32 {CONTEXT_BYTES - 8}
  %before = atomicrmw umax ptr %table, i64 %number monotonic
  %is_first = icmp ult i64 %before, %number
  %at = getelementptr i64, ptr %table, i64 %number
  %earlier = load i64, ptr %at
  %result = select i1 %is_first, i64 %value, i64 %earlier
  store i64 %result, ptr %at
  ret i64 %result
}}
define void @cpu_check_lds(ptr %pointer, i64 %alignment) {{
  %address = ptrtoint ptr %pointer to i64
  %rest = urem i64 %address, %alignment
  %aligned = icmp eq i64 %rest, 0
  br i1 %aligned, label %near, label %misaligned
near:
  %start = call i64 @cpu_word(i32 {LDS_START})
  %offset = sub i64 %address, %start
  %inside = icmp ult i64 %offset, {LDS_BYTES}
  br i1 %inside, label %owned, label %outside
owned:
  %owners = call ptr @cpu_pointer(i32 {LDS_OWNERS})
  %at = getelementptr i8, ptr %owners, i64 %offset
  %owner = load i1, ptr %at
  br i1 %owner, label %fine, label %outside
fine:
  ret void
misaligned:
  call void @cpu_pause(i64 {MISALIGNED})
  unreachable
outside:
  call void @cpu_pause(i64 {OUTSIDE_LDS})
  unreachable
}}
"""


@dataclass
class Parameter:
    type: str
    is_local: bool
    alignment: int


@dataclass
class Port:
    """`cpu_entry` runs one work-item, and reads its arguments from the 64-byte slots of `cpu_arguments`."""

    module: llvm.ModuleRef
    parameters: list[Parameter]
    # For each LDS variable, by name: its size, which is 0 for dynamic LDS, and its alignment.
    lds: dict[str, tuple[int, int]]


def port(ir, kernel_name, machine):
    source = llvm.parse_assembly(ir, llvm.create_context())
    source.verify()
    kernel = _keep_only(source, kernel_name, machine)
    parameters = [_parameter(argument) for argument in kernel.arguments]
    text = str(source)
    lds = {name[1:].strip('"'): int(alignment or 4) for name, _, alignment in _LDS_VARIABLE.findall(text)}
    layout = machine.target_data
    sizes = {each.name: layout.get_abi_size(each.global_value_type) for each in source.global_variables}

    text = _LDS_VARIABLE.sub(r"\1 = external global \2", _ACCESS.sub(_checked_access, text))
    for function in source.functions:
        if function.is_declaration and not re.match(r"llvm\.(?!amdgcn|r600)", function.name):
            text = re.sub(rf"^declare .*@{re.escape(function.name)}\(.*$", _emulation(function), text, flags=re.M)
    text += _RUNTIME + _entry(kernel.name, parameters)
    module = llvm.parse_assembly(_for_host(text), llvm.create_context())
    module.verify()
    return Port(module, parameters, {name: (sizes[name], lds[name]) for name in lds})


def _keep_only(module, name, machine):
    """Other kernels may use what cannot be emulated."""
    if name is None:
        (name,) = re.findall(r'^define .*\b(?:amdgpu|spir)_kernel .*?@"?([^"(]+)', str(module), re.M)
    for function in module.functions:
        if not function.is_declaration:
            function.linkage = "external" if function.name == name else "internal"
    passes = llvm.create_new_module_pass_manager()
    passes.add_global_dead_code_eliminate_pass()
    passes.run(module, llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options()))
    return module.get_function(name)


def _parameter(argument):
    alignment = re.search(rb"align (\d+)", b" ".join(argument.attributes))
    return Parameter(str(argument.type), "addrspace(3)" in str(argument.type), int(alignment[1]) if alignment else 4)


def _checked_access(match):
    """Other work-items run after each LDS store, so that two that share a word are found out without a barrier."""
    pause = f"\n  call void @cpu_pause(i64 {AT_LDS_STORE})" if match[1] == "store" else ""
    return f"  call void @cpu_check_lds(ptr {match[3]}, i64 {match[4]})\n{match[0]}{pause}"


def _emulation(function):
    name = function.name
    result = re.match(r"(.*?) \((?!\d)", str(function.global_value_type))[1]
    parameters = ", ".join(f"{argument.type} %a{index}" for index, argument in enumerate(function.arguments))
    stem, _, axis = name.rpartition(".")
    query = next((word for builtin, word in _BY_ARGUMENT.items() if builtin in name), None)
    if stem in _BY_AXIS:
        body = f"%w = call i64 @cpu_word(i32 {_BY_AXIS[stem] + 'xyz'.index(axis)}) %r = trunc i64 %w to i32 ret i32 %r"
    elif query is not None:
        narrow = "bitcast" if result == "i64" else "trunc"
        body = f"%i = add i32 %a0, {query} %w = call i64 @cpu_word(i32 %i) %r = {narrow} i64 %w to {result}"
        body += f" ret {result} %r"
    elif name in _POINTERS:
        body = f"%r = call ptr @cpu_pointer(i32 {_POINTERS[name]}) ret ptr %r"
    elif name in _BARRIERS:
        body = f"call void @cpu_pause(i64 {AT_BARRIER}) ret void"
    elif name.startswith("llvm.amdgcn.readfirstlane"):
        body = f"%m = alloca i64 store i64 0, ptr %m store {result} %a0, ptr %m %v = load i64, ptr %m "
        body += f"%f = call i64 @cpu_first_lane(i64 %v) store i64 %f, ptr %m %r = load {result}, ptr %m ret {result} %r"
    elif name in _IGNORED:
        body = "ret void"
    elif name.startswith("llvm.amdgcn.rcp"):
        body = f"%r = fdiv {result} 1.0, %a0 ret {result} %r"
    else:
        raise NotImplementedError(f"the CPU harness does not emulate {name}")
    return f"define {result} @{name}({parameters}) {{ {body} }}"


def _entry(name, parameters):
    loads = "".join(
        f"  %a{index} = load {parameter.type}, ptr getelementptr (i8, ptr @cpu_arguments, i32 {64 * index}), align 1\n"
        for index, parameter in enumerate(parameters)
    )
    arguments = ", ".join(f"{parameter.type} %a{index}" for index, parameter in enumerate(parameters))
    return (
        f'@cpu_arguments = external global i8\ndefine void @cpu_entry() {{\n{loads}  call void @"{name}"({arguments})\n'
        f"  call void @cpu_pause(i64 {FINISHED})\n  unreachable\n}}\n"
    )


def _for_host(text):
    for pattern, replacement in (
        (r"^target (?:triple|datalayout) .*$", ""),
        (r",? addrspace\(\d+\)", ""),
        (r"\baddrspacecast\b", "bitcast"),
        (r"\b(?:amdgpu_kernel|spir_kernel|spir_func|protected|hidden|dso_local) ", ""),
        (r' "target-(?:cpu|features)"="[^"]*"| syncscope\("[^"]*"\)', ""),
        (r'"=[vs],0"', '"=r,0"'),
        (r"@llvm\.(amdgcn|r600)\.", r"@cpu.\1."),
    ):
        text = re.sub(pattern, replacement, text, flags=re.M)
    return text
