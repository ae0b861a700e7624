"""The sequences are from a thread on AMD's developer forum about LDS_READ2_RET and LDS_WRITE_REL."""

import pytest

from kernelfit.v1 import lds_pb2
from tests.support.lds import LOCAL, load, section, store


def bundles(listing):
    """The opcodes of each bundle."""
    found = []
    for line in listing:
        if line[:2].strip():
            found.append([])
        found[-1].append(line.partition(": ")[2].split()[0])
    return found


def test_a_run_of_six_reads_goes_as_one_two_two_one():
    reads = [load(f"v{k}", k, base="%first") for k in range(6)]
    found = section(f"%first = getelementptr i32, {LOCAL} %arg, i32 %x", *reads, target="cypress")
    (fusion,) = found.fusions
    issued = [opcode for bundle in bundles(fusion.unverified_listing) for opcode in bundle if opcode.startswith("LDS")]
    assert issued == ["LDS_READ_RET", "LDS_READ2_RET", "LDS_READ2_RET", "LDS_READ_RET"]
    assert (found.instructions, found.instructions_fused, fusion.bundles_saved) == (6, 4, 2)
    assert [(miss.obstacle, miss.accesses) for miss in found.near_misses] == [(lds_pb2.LDS_OBSTACLE_NO_GAIN, [0, 1])]


# Computed in an earlier block, so that the operands are in registers, as in the thread.
NARROW = "%ndx = and i32 %i, 255\n%stride = and i32 %s, 255\n%offset = and i32 %j, 255\nbr label %body\nbody:"


@pytest.mark.parametrize(
    "second",
    [
        "%sum = add i32 %product, %offset\n" + load("b", "%sum", base="%arg"),
        load("b", "%offset", base="%a.at"),
    ],
)
def test_two_multiply_adds_and_a_paired_read_take_three_bundles(second):
    first = load("a", "%product", base="%arg")
    (fusion,) = section(NARROW, "%product = mul i32 %ndx, %stride", first, second, target="cypress").fusions
    assert bundles(fusion.unverified_listing) == [
        ["MUL_UINT24", "MULADD_UINT24"],
        ["MULADD_UINT24", "MULADD_UINT24"],
        ["LDS_READ2_RET"],
    ]
    assert fusion.bundles_saved == 1


def test_constant_strides_into_a_static_array_take_two_bundles():
    indices = "%product = mul i32 %ndx, 12\n%sum = add i32 %product, 5"
    (fusion,) = section(NARROW, indices, load("a", "%product"), load("b", "%sum"), target="cypress").fusions
    assert bundles(fusion.unverified_listing) == [["MULADD_UINT24", "MULADD_UINT24"], ["LDS_READ2_RET"]]


@pytest.mark.parametrize(("use", "fused"), [("", 1), ("%early = add i32 %a, 1", 2)])
def test_a_late_address_is_awaited_only_if_nothing_needs_the_first_read_sooner(use, fused):
    lines = [load("a", "%x", base="%arg"), use, load("b", 1, base="%a.at"), "%both = add i32 %a, %b"]
    found = section(*lines, target="cypress")
    assert found.instructions_fused == fused
    assert [fusion.bundles_saved for fusion in found.fusions] == [0] * (2 - fused)


def test_a_read_cannot_pair_with_the_read_that_gives_its_address():
    assert section(load("a", "%x"), load("b", "%a"), target="cypress").instructions_fused == 2


def test_a_write_stays_ahead_of_a_read_that_moves_up():
    lines = [store("w0", 0), load("a", 100), store("w1", 1), load("b", 0), "%both = add i32 %a, %b"]
    assert section(*lines, target="cypress").instructions_fused == 3


@pytest.mark.parametrize(
    ("target", "instruction", "proved"), [("cypress", "MUL_UINT24", False), ("cayman", "MUL_INT24", True)]
)
def test_a_negative_factor_has_a_narrow_multiply_only_from_cayman(target, instruction, proved):
    lines = ["%stride = ashr i32 %s, 24", "%product = mul i32 %x, %stride", load("a", "%product")]
    (multiply,) = section(*lines, target=target).narrow_multiplies
    assert (multiply.instruction, multiply.proved) == (instruction, proved)


@pytest.mark.parametrize(("target", "count"), [("cypress", 3), ("cayman", 4)])
def test_a_full_multiply_takes_the_t_slot_or_on_cayman_a_whole_bundle(target, count):
    lines = ["%p = mul i32 %i, %s", load("a", "%j", base="%arg", step="i8"), load("b", "%p", base="%arg", step="i8")]
    (fusion,) = section(*lines, "%both = add i32 %a, %b", target=target).fusions
    assert len(bundles(fusion.unverified_listing)) == count
