import random

import pytest

from kernelfit.v1 import arrays_pb2 as pb
from kernelfit_service.engines.arrays import analyze_arrays
from kernelfit_service.engines.arrays.offsets import Steps
from tests.support.arrays import estimated_subject, kernel_with

PRIVATE = "ptr addrspace(5)"


def only_array(type, body):
    (array,) = analyze_arrays(estimated_subject(kernel_with(f"%a = alloca {type}, addrspace(5)\n{body}"))).arrays
    return array


def test_channels_that_are_never_read_are_dead():
    array = only_array(
        "[13 x <4 x float>]",
        f"""%w = getelementptr inbounds <4 x float>, {PRIVATE} %a, i32 %u
        %v = load <4 x float>, ptr addrspace(1) %out
        store <4 x float> %v, {PRIVATE} %w
        %r = getelementptr inbounds <4 x float>, {PRIVATE} %a, i32 %d
        %whole = load <4 x float>, {PRIVATE} %r
        %twice = fadd <4 x float> %whole, %whole
        %z = extractelement <4 x float> %twice, i32 2
        store float %z, ptr addrspace(1) %out""",
    )
    assert (array.size_bytes, array.live_bytes, array.elements) == (208, 52, 13)
    assert (list(array.written.channels), list(array.read.channels)) == (list("xyzw"), ["z"])
    assert (array.registers.exact_registers, array.registers.tuple_registers) == (13, 16)
    assert [(access.writes, access.indexing) for access in array.accesses] == [
        (False, pb.ARRAY_INDEXING_DIVERGENT),
        (True, pb.ARRAY_INDEXING_UNIFORM),
    ]


def test_changing_one_channel_touches_no_other():
    array = only_array(
        "[40 x <4 x i32>]",
        f"""%w = getelementptr inbounds <4 x i32>, {PRIVATE} %a, i32 %u
        %old = load <4 x i32>, {PRIVATE} %w
        %new = insertelement <4 x i32> %old, i32 %d, i32 1
        store <4 x i32> %new, {PRIVATE} %w
        %v = load <4 x i32>, {PRIVATE} %a
        store <4 x i32> %v, ptr addrspace(1) %out""",
    )
    assert (array.written.elements, list(array.written.channels)) == ("0-39", ["y"])
    assert (array.read.elements, array.live_bytes) == ("0", 4)


@pytest.mark.parametrize(
    ("index", "elements"),
    [
        ("%i = and i32 %d, 7", "0-7"),
        ("%j = urem i32 %d, 3\n%k = mul i32 %j, 5\n%i = add i32 %k, 2", "2, 7, 12"),
        ("%j = mul nsw i32 %u, 9\n%i = add nsw i32 %j, 1", "1, 10, 19, 28, 37"),
        # Without nsw the product may wrap around to any number.
        ("%j = mul i32 %u, 9\n%i = add i32 %j, 1", "0-39"),
    ],
)
def test_an_index_reaches_only_the_elements_that_it_can_be(index, elements):
    body = f"{index}\n%w = getelementptr inbounds i32, {PRIVATE} %a, i32 %i\nstore i32 1, {PRIVATE} %w"
    assert only_array("[40 x i32]", body).written.elements == elements


def test_the_fields_of_a_struct_are_its_channels():
    array = only_array(
        "[10 x { i32, float, i64 }]",
        f"""call void @llvm.memset.p5.i32({PRIVATE} %a, i8 0, i32 160, i1 false)
        %r = getelementptr inbounds {{ i32, float, i64 }}, {PRIVATE} %a, i32 %u, i32 2
        %v = load i64, {PRIVATE} %r
        store i64 %v, ptr addrspace(1) %out""",
    )
    assert (list(array.read.channels), array.live_bytes, array.indexing) == (["field2"], 80, pb.ARRAY_INDEXING_UNIFORM)


def test_nothing_is_claimed_of_an_array_that_escapes():
    array = only_array("[8 x i32]", f"store {PRIVATE} %a, ptr addrspace(1) %out")
    assert not any(map(array.HasField, ("written", "read", "live_bytes", "registers", "lds")))


@pytest.mark.parametrize("type", ["i32, i32 %u", "[100000000000 x i32]", "[0 x i32]"])
def test_sizes_that_cannot_be_stated_are_unset(type):
    array = only_array(type, f"%w = getelementptr i32, {PRIVATE} %a, i32 %d\nstore i32 1, {PRIVATE} %w")
    assert not array.HasField("size_bytes")


def test_parts_that_sroa_has_split_are_one_variable():
    ir = kernel_with(f"""%best.sroa.0 = alloca i32, addrspace(5)
        %best.sroa.5 = alloca i32, addrspace(5)
        %c = icmp eq i32 %d, %u
        %p = select i1 %c, {PRIVATE} %best.sroa.0, {PRIVATE} %best.sroa.5
        store i32 1, {PRIVATE} %p""")
    assert [(array.name, array.size_bytes) for array in analyze_arrays(estimated_subject(ir)).arrays] == [("best", 8)]


def test_progressions_agree_with_sets():
    generator = random.Random(1)

    def some():
        low, step = generator.randrange(40), generator.randrange(7)
        return Steps(low, low + step * generator.randrange(6), step)

    for _ in range(500):
        one, other, (low, high) = some(), some(), sorted(generator.choices(range(70), k=2))
        assert {*one.numbers(), *other.numbers()} <= {*one.joined(other).numbers()}
        assert {a + b for a in one.numbers() for b in other.numbers()} <= {*one.plus(other).numbers()}
        part = one.within(low, high)
        assert list(part.numbers() if part else []) == [n for n in one.numbers() if low <= n <= high]
        assert one.mask(3) == sum({1 << (n + extra) for n in one.numbers() for extra in range(3)})
