import operator
import random
import re
import subprocess

import pytest

from kernelfit_service.errors import LimitError
from kernelfit_service.ir import Op
from kernelfit_service.readers.llvm_ir import read_kernels
from tests.support.graphs import in_ssa_form, random_graph, random_kernel, reachable
from tests.support.ir import read_kernel, value_named

ID = "%id = call i32 @llvm.amdgcn.workitem.id.x()"
OPERATIONS = {Op.ADD: operator.add, Op.XOR: operator.xor, Op.ICMP: operator.lt}


def divergent(kernel):
    return {value.text for value in kernel.values if not value.uniform}


def random_module(seed, count, back_edges):
    rng = random.Random(seed)
    graphs = [random_graph(rng, rng.randint(3, 12), back_edges) for _ in range(count)]
    graphs = [graph for graph in graphs if len(reachable(graph, [0])) == len(graph)]
    return in_ssa_form(random_kernel(rng, graph, f"k{n}") for n, graph in enumerate(graphs))


def run_one_lane(kernel, lane, n, steps=60):
    """Each result, keyed by its value and by the iteration of every loop around it."""
    held = {value.id: value.integer for value in kernel.values} | {kernel.arguments[1]: n}
    results, iterations = {}, {}
    previous, block = None, kernel.blocks[0]
    for _ in range(steps):
        iterations = {loop: count for loop, count in iterations.items() if loop.contains(block.index)}
        if block.loop and block.loop.header == block.index:
            iterations[block.loop] = iterations.get(block.loop, 0) + 1
        on_entry = dict(held)
        for instruction in block.instructions[:-1]:
            if instruction.op is Op.PHI:
                number = on_entry[instruction.operands[instruction.blocks.index(previous)]]
            else:
                operands = [held[operand] for operand in instruction.operands]
                number = OPERATIONS[instruction.op](*operands) if instruction.op in OPERATIONS else lane
            held[instruction.result] = number
            results[instruction.result, *iterations.values()] = held[instruction.result]
        end = block.instructions[-1]
        if not end.blocks:
            break
        key = held[end.operands[0]] if end.operands else True
        way = {1: 1, 2: 2}.get(key, 0) if end.op.name == "SWITCH" else int(not key)
        previous, block = block.index, kernel.blocks[end.blocks[way]]
    return results


def test_lanes_agree_on_every_uniform_value():
    for kernel in read_kernels(random_module(5, 150, 0.15)):
        if any(loop.irreducible for loop in kernel.loops):
            continue
        for n in (1, 6, 12):
            seen = {}
            for lane in (0, 3, 9, 20):
                for key, number in run_one_lane(kernel, lane, n).items():
                    if key[0] >= 0 and kernel.values[key[0]].uniform:
                        assert seen.setdefault(key, number) == number, (kernel.name, kernel.values[key[0]])


@pytest.mark.needs("opt-22")
def test_random_graphs_agree_with_llvm():
    text = random_module(6, 1200, 0.15)
    command = ["opt-22", "-disable-output", "-passes=print<uniformity>"]
    printed = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stderr
    sections = printed.split("UniformityInfo for function")[1:]
    reducible = differing = 0
    for kernel, section in zip(read_kernels(text), sections, strict=True):
        names = {value.text for value in kernel.values}
        expected = set(re.findall(r"DIVERGENT: +(%\S+) =", section)) & names
        assert divergent(kernel) >= expected, kernel.name
        if not any(loop.irreducible for loop in kernel.loops):
            reducible += 1
            differing += divergent(kernel) != expected
    assert reducible > 200
    # We also doubt a phi after a divergent loop when its other operands come from outside that loop.
    assert differing < reducible / 50


def test_a_divergent_branch_reaches_only_as_far_as_its_join():
    kernel = read_kernel(f"""
        define amdgpu_kernel void @k(i32 %n, i1 %flag) {{
        entry:
          {ID}
          %low = icmp ult i32 %id, 8
          br i1 %low, label %then, label %join
        then:
          %inside = add i32 %n, 1
          br label %join
        join:
          %chosen = phi i32 [%inside, %then], [0, %entry]
          %same = phi i32 [%n, %then], [%n, %entry]
          br i1 %flag, label %later, label %end
        later:
          br label %end
        end:
          %by.flag = phi i32 [1, %later], [2, %join]
          ret void
        }}""")
    assert divergent(kernel) == {"%id", "%low", "%chosen"}
    assert [block.label for block in kernel.blocks if block.divergent] == ["%then"]


def test_a_counter_is_uniform_in_a_loop_that_lanes_leave_apart_but_not_after_it():
    kernel = read_kernel(f"""
        define amdgpu_kernel void @k() {{
        entry:
          {ID}
          br label %loop
        loop:
          %i = phi i32 [0, %entry], [%next, %loop]
          %next = add i32 %i, 1
          %more = icmp ult i32 %next, %id
          br i1 %more, label %loop, label %done
        done:
          %after = mul i32 %next, 3
          ret void
        }}""")
    assert divergent(kernel) == {"%id", "%more", "%after"}
    assert [value.text for value in kernel.values if value.divergent_after_loop] == ["%next"]
    assert kernel.loops[0].divergent
    assert [block.divergent for block in kernel.blocks] == [False, True, False]


@pytest.mark.parametrize(("chooser", "expected"), [("%id", False), ("%n", True)])
def test_an_irreducible_loop_is_divergent_if_lanes_enter_it_apart(chooser, expected):
    kernel = read_kernel(f"""
        define amdgpu_kernel void @k(i32 %n, i1 %flag) {{
        entry:
          {ID}
          %left = icmp eq i32 {chooser}, 0
          br i1 %left, label %a, label %b
        a:
          %in.a = add i32 %n, 1
          br label %b
        b:
          br i1 %flag, label %a, label %done
        done:
          ret void
        }}""")
    assert kernel.loops[0].irreducible
    assert value_named(kernel, "%in.a").uniform == expected


@pytest.mark.parametrize(
    ("shape", "uniform"),
    [((128, 2, 1), {"%y", "%z", "%wave"}), ((48, 2, 1), {"%z"}), ((100, 1, 1), {"%y", "%z", "%wave"})],
)
def test_a_required_size_makes_some_ids_uniform(shape, uniform):
    kernel = read_kernel(f"""
        define amdgpu_kernel void @k() !reqd_work_group_size !0 {{
          {ID}
          %y = call i32 @llvm.amdgcn.workitem.id.y()
          %z = call i32 @llvm.amdgcn.workitem.id.z()
          %wave = lshr i32 %id, 6
          %quarter = lshr i32 %id, 4
          ret void
        }}
        !0 = !{{{", ".join(f"i32 {size}" for size in shape)}}}""")
    assert divergent(kernel) == {"%id", "%y", "%z", "%wave", "%quarter"} - uniform
    assert [value_named(kernel, name).bounds for name in ("%id", "%y")] == [(0, shape[0] - 1), (0, shape[1] - 1)]


def test_a_web_of_gotos_is_refused_rather_than_followed_for_ever():
    size = 1600
    tests = [f"t{n}: br i1 %low, label %t{n + 1}, label %u{n}" for n in range(size)]
    ladder = [f"u{n}: br label %u{n + 1}" for n in range(size)]
    body = "\n".join([*tests, f"t{size}: ret void", *ladder, f"u{size}: ret void"])
    with pytest.raises(LimitError, match="too tangled"):
        read_kernel(f"define amdgpu_kernel void @k() {{ {ID}\n %low = icmp ult i32 %id, 8\n br label %t0\n {body} }}")
