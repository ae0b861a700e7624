import random

from kernelfit_service.ir import Instruction, Op
from kernelfit_service.ir.liveness import compute_liveness, storable_values
from kernelfit_service.readers.llvm_ir import read_kernels
from tests.support.graphs import arranged, in_ssa_form, random_graph, random_kernel
from tests.support.ir import read_kernel, value_named


def iterate_to_a_fixed_point(blocks, tracked):
    """The textbook equations."""
    live_in, live_out = [set() for _ in blocks], [set() for _ in blocks]
    changed = True
    while changed:
        changed = False
        for block in blocks:
            live = set()
            for successor in block.successors:
                phis = [phi for phi in blocks[successor].instructions if phi.op is Op.PHI]
                live |= live_in[successor] | {phi.operands[phi.blocks.index(block.index)] for phi in phis}
            live_out[block.index] = {value for value in live if tracked[value]}
            for instruction in reversed(block.instructions):
                live -= set(instruction.results)
                live |= set() if instruction.op is Op.PHI else set(instruction.operands)
            live = {value for value in live if tracked[value]}
            changed |= live != live_in[block.index]
            live_in[block.index] = live
    return [sorted(live) for live in live_in], [sorted(live) for live in live_out]


def test_ssa_values_agree_with_the_equations():
    rng = random.Random(2)
    kernels = read_kernels(in_ssa_form(random_kernel(rng, random_graph(rng, 12), f"k{n}") for n in range(60)))
    assert sum(instruction.op is Op.PHI for kernel in kernels for instruction in kernel.instructions) > 200
    for kernel in kernels:
        tracked = storable_values(kernel)
        liveness = compute_liveness(kernel.blocks, tracked)
        assert (liveness.live_in, liveness.live_out) == iterate_to_a_fixed_point(kernel.blocks, tracked)


def test_registers_that_are_written_many_times_agree_with_the_equations():
    rng = random.Random(3)
    for _ in range(200):
        blocks = arranged(random_graph(rng, 10)).blocks
        for block in blocks:
            for _ in range(rng.randrange(4)):
                instruction = Instruction(Op.MACHINE, rng.choices(range(8), k=rng.randrange(3)), 0)
                instruction.results = rng.sample(range(8), rng.randrange(3))
                block.instructions.append(instruction)
        tracked = [rng.random() < 0.9 for _ in range(8)]
        liveness = compute_liveness(blocks, tracked)
        assert (liveness.live_in, liveness.live_out) == iterate_to_a_fixed_point(blocks, tracked)


def test_a_hint_keeps_nothing_alive():
    kernel = read_kernel("""
        define amdgpu_kernel void @k(i1 %assumed, i32 %stored, ptr addrspace(1) %out) {
          call void @llvm.assume(i1 %assumed)
          store i32 %stored, ptr addrspace(1) %out
          ret void
        }""")
    live = compute_liveness(kernel.blocks, storable_values(kernel)).live_in[0]
    assert live == [value_named(kernel, "%stored").id, value_named(kernel, "%out").id]
