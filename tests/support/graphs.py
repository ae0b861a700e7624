"""Random control-flow graphs, and kernels that have them."""

import llvmlite.binding as llvm

from kernelfit_service.ir import Block, Kernel
from kernelfit_service.ir.control_flow import arrange_blocks
from tests.support.ir import canonical

VARIABLES = 4


def random_graph(rng, size, back_edges=0.25):
    """Lists of successors. Nothing leads back to the entry; some nodes may be unreachable, and some loops endless."""
    graph = []
    for node in range(size - 1):
        ways = rng.choice([1, 2, 2, 2, 3])
        backward = [rng.random() < back_edges and node > 0 for _ in range(ways)]
        graph.append(
            [rng.randint(1, node) if back else rng.randint(node + 1, min(node + 4, size - 1)) for back in backward]
        )
    return [*graph, []]


def arranged(graph):
    """A kernel without instructions. Each block's label is its node's number."""
    blocks = [Block(node, str(node), 0) for node in range(len(graph))]
    for block, successors in zip(blocks, graph, strict=True):
        block.successors = list(successors)
    kernel = Kernel("graph")
    arrange_blocks(kernel, blocks)
    return kernel


def reachable(successors, starts, avoiding=()):
    seen = set()
    pending = list(starts)
    while pending:
        node = pending.pop()
        if node not in seen and node not in avoiding:
            seen.add(node)
            pending += successors[node]
    return seen


def random_kernel(rng, graph, name="k"):
    """A `define` whose blocks update a few variables and branch on them. `in_ssa_form` turns those into phis."""
    lines = [f"define amdgpu_kernel void @{name}(ptr addrspace(1) %out, i32 %n) {{"]
    for node, successors in enumerate(graph):
        lines.append(f"b{node}:")
        if node == 0:
            lines.append("%id = call i32 @llvm.amdgcn.workitem.id.x()")
            for variable in range(VARIABLES):
                lines.append(f"%v{variable} = alloca i32, addrspace(5)")
                lines.append(f"store i32 {variable}, ptr addrspace(5) %v{variable}")
        lines += [
            f"%old{node} = load i32, ptr addrspace(5) %v{rng.randrange(VARIABLES)}",
            f"%new{node} = add i32 %old{node}, {'%id' if rng.random() < 0.04 else '%n'}",
            f"store i32 %new{node}, ptr addrspace(5) %v{rng.randrange(VARIABLES)}",
            f"store i32 %new{node}, ptr addrspace(1) %out",
            f"%key{node} = xor i32 {rng.choices(['%id', '%n', f'%new{node}'], [1, 5, 1])[0]}, {node + 1}",
            *_terminator(node, successors),
        ]
    return "\n".join([*lines, "}"])


def _terminator(node, successors):
    labels = [f"label %b{successor}" for successor in successors]
    if len(labels) == 2:
        return [f"%test{node} = icmp ult i32 %key{node}, 9", f"br i1 %test{node}, {labels[0]}, {labels[1]}"]
    if len(labels) == 3:
        return [f"switch i32 %key{node}, {labels[0]} [i32 1, {labels[1]} i32 2, {labels[2]}]"]
    return [f"br {labels[0]}" if labels else "ret void"]


def in_ssa_form(definitions):
    module = llvm.parse_assembly(canonical("\n".join(definitions)), context=llvm.create_context())
    llvm.initialize_all_targets()
    machine = llvm.Target.from_triple(module.triple).create_target_machine(cpu="gfx900")
    passes = llvm.create_new_module_pass_manager()
    passes.add_sroa_pass()
    passes.run(module, llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options()))
    return str(module)
