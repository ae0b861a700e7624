import operator
import random

from kernelfit_service.ir.control_flow import ASSUMED_TRIP_COUNT
from kernelfit_service.readers.llvm_ir import read_kernels
from tests.support.ir import canonical, read_kernel

STEPS = {
    "add": operator.add,
    "mul": operator.mul,
    "shl": operator.lshift,
    "lshr": operator.rshift,
    "ashr": lambda number, bits: signed(number) >> bits,
}
PREDICATES = ["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"]


def signed(number):
    return (number + 128) % 256 - 128


def run(start, step, amount, predicate, tested, limit, stays_if, swapped):
    """Executes the loop on eight bits."""
    counter = start % 256
    for trips in range(1, 600):
        following = STEPS[step](counter, amount) % 256
        sides = [counter if tested == "%i" else following, limit % 256][:: -1 if swapped else 1]
        if getattr(operator, predicate[-2:])(*(map(signed, sides) if predicate[0] == "s" else sides)) != stays_if:
            return trips
        counter = following
    return None


def loop(name, start, step, amount, predicate, tested, limit, stays_if, swapped):
    return f"""
        define amdgpu_kernel void @{name}() {{
        entry:
          br label %loop
        loop:
          %i = phi i8 [{start}, %entry], [%next, %loop]
          %next = {step} i8 %i, {amount}
          %test = icmp {predicate} i8 {f"{limit}, {tested}" if swapped else f"{tested}, {limit}"}
          br i1 %test, {"label %loop, label %done" if stays_if else "label %done, label %loop"}
        done:
          ret void
        }}"""


def test_every_count_given_is_what_running_the_loop_gives():
    rng = random.Random(4)
    cases = []
    for _ in range(2000):
        step = rng.choice(["add", "add", "add", *STEPS])
        amount = rng.randint(-9, 9) if step == "add" else rng.randint(1, 3)
        shape = rng.choice(PREDICATES), rng.choice(["%i", "%next"]), rng.randint(-128, 127)
        cases.append((rng.randint(-128, 127), step, amount, *shape, rng.random() < 0.5, rng.random() < 0.5))
    kernels = read_kernels(canonical("".join(loop(f"k{n}", *case) for n, case in enumerate(cases))))
    counted = [(case, kernel.loops[0].trip_count) for case, kernel in zip(cases, kernels, strict=True)]
    counted = [(case, trips) for case, trips in counted if trips is not None]
    assert [(case, run(*case)) for case, _ in counted] == counted
    assert sum(trips > 2 for _, trips in counted) > 200


def test_weights_multiply_through_a_nest():
    kernel = read_kernel("""
        define amdgpu_kernel void @k(i32 %n) {
        entry:
          %id = call i32 @llvm.amdgcn.workitem.id.x()
          br label %strided
        strided:
          %i = phi i32 [%id, %entry], [%i.next, %latch]
          br label %unknown
        unknown:
          %j = phi i32 [0, %strided], [%j.next, %unknown]
          %j.next = add i32 %j, 1
          %more = icmp slt i32 %j.next, %n
          br i1 %more, label %unknown, label %latch
        latch:
          %i.next = add i32 %i, 64
          %again = icmp ult i32 %i.next, 200
          br i1 %again, label %strided, label %done
        done:
          ret void
        }""")
    assert [loop.trip_count for loop in kernel.loops] == [len(range(0, 200, 64)), None]
    assert [block.weight for block in kernel.blocks] == [1, 4, 4 * ASSUMED_TRIP_COUNT, 4, 1]


def test_a_flag_that_flips_once_gives_two_trips():
    kernel = read_kernel("""
        define amdgpu_kernel void @k() {
        entry:
          br label %loop
        loop:
          %first = phi i1 [true, %entry], [false, %loop]
          br i1 %first, label %loop, label %done
        done:
          ret void
        }""")
    assert kernel.loops[0].trip_count == 2
