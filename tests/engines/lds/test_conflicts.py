import random
import re
from collections import Counter
from itertools import product

import pytest

from kernelfit.v1 import lds_pb2
from kernelfit_service.engines.lds import analyze_lds
from tests.support.lds import BARRIER, LOCAL, Expressions, estimated_subject, load, module, section, store


def consecutive(count, wave=64):
    return [range(start, start + count) for start in range(0, wave, count)]


def interleaved(groups, wave=64):
    return [[lane + half for lane in group] for half in range(0, wave, 32) for group in groups]


EIGHTS = [[*range(a, a + 4), *range(b, b + 4)] for a, b in ((0, 20), (4, 16), (8, 28), (12, 24))]
SIXTEENS = [[*range(4), *range(12, 16), *range(20, 28)], [*range(4, 12), *range(16, 20), *range(28, 32)]]
# Banks and phases of a read of so many dwords, as nod-ai/amd-shark-ai measured them (docs/empirical-lds).
MEASURED = {
    ("gfx942", 1): (32, consecutive(32)),
    ("gfx942", 2): (32, consecutive(16)),
    ("gfx942", 4): (32, interleaved(EIGHTS)),
    ("gfx950", 1): (64, consecutive(64)),
    ("gfx950", 2): (64, consecutive(32)),
    ("gfx950", 4): (64, interleaved(SIXTEENS)),
    ("gfx1100", 4): (32, interleaved(EIGHTS, 32)),
    ("gfx1201", 4): (32, consecutive(8, 32)),
}


def brute_force(elements, dwords, banks, phases):
    """`elements` has each work-item's index, or None where it does not run."""
    wave_size, worst = sum(map(len, phases)), 1
    for wave, phase in product(range(0, len(elements), wave_size), phases):
        indices = [elements[wave + lane] for lane in phase if wave + lane < len(elements)]
        touched = {index * dwords + part for index in indices if index is not None for part in range(dwords)}
        worst = max([worst, *Counter(dword % banks for dword in touched).values()])
    return worst


@pytest.mark.parametrize(("target", "dwords"), MEASURED)
def test_conflicts_equal_brute_force_on_concrete_addresses(target, dwords):
    generator, seen = random.Random(f"{target} {dwords}"), set()
    for _ in range(40):
        shape = generator.choice([(64, 1, 1), (100, 1, 1), (16, 8, 1), (24, 5, 1), (4, 4, 6), (128, 2, 1)])
        expressions = Expressions(generator, ["%z", "%y", "%x"], 5)
        guard, stride, bound = (
            generator.choice(expressions.names),
            generator.choice([1, 2, 8, 33]),
            generator.randint(1, 80),
        )
        found = section(
            f"{expressions}\n%spread = mul i32 %x, {stride}\n%sum = add i32 %spread, %e4\n%index = and i32 %sum, 1023",
            f"%runs = icmp slt i32 {guard}, {bound}\nbr i1 %runs, label %read, label %done\nread:",
            "%any = add i32 %y, %z",
            load("v", "%index", type=f"<{dwords} x i32>", step=f"<{dwords} x i32>", alignment=4 * dwords),
            "br label %done\ndone:",
            target=target,
            shape=shape,
        )
        items = [expressions.evaluate({"%x": x, "%y": y, "%z": z}) for z, y, x in product(*map(range, reversed(shape)))]
        elements = [(item["%x"] * stride + item["%e4"]) & 1023 if item[guard] < bound else None for item in items]
        assert found.worst_bank_conflict == brute_force(elements, dwords, *MEASURED[target, dwords]), expressions
        seen.add(found.worst_bank_conflict)
    assert len(seen) > 2


COLUMN = "%column = shl i32 %x, 5"


@pytest.mark.parametrize(
    ("lines", "ways"),
    [
        ([load("v", "%i")], 1),
        ([COLUMN, load("v", "%column", alignment=1)], 32),
        ([COLUMN, "%index = add i32 %column, %i", load("v", "%index")], 32),
        ([COLUMN, "%a = add i32 %x, %i", "%b = and i32 %a, 31", "%c = add i32 %column, %b", load("v", "%c")], 1),
        (
            [
                "%a = add i32 %x, %i",
                "%b = add i32 %a, %j",
                "%c = and i32 %b, 31",
                "%d = shl i32 %c, 2",
                load("v", "%d"),
            ],
            4,
        ),
        ([load("v", "%x", type="i8", step="i8", alignment=1)], 1),
        ([load("v", "%x", type="i16", step="[32 x i16]", alignment=2)], 16),
        (
            [
                COLUMN,
                "%one = icmp eq i32 %x, %i",
                "br i1 %one, label %a, label %b\na:",
                load("v", "%column"),
                "br label %b\nb:",
            ],
            1,
        ),
    ],
)
def test_terms_and_conditions_that_the_launch_leaves_open(lines, ways):
    assert section(*lines).worst_bank_conflict == ways


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ([load("data", "%x"), load("v", "%data")], "comes from data"),
        ([load("v", "%x", step="i8", alignment=1)], "misaligned"),
        (["%index = mul i32 %x, %s", load("v", "%index")], "run time"),
        (["%small = and i32 %s, 31", "%index = mul i32 %x, %small", load("v", "%index")], "run time"),
    ],
)
def test_an_unknown_address_is_not_conflict_free(lines, reason):
    found = section(*lines)
    assert not found.HasField("worst_bank_conflict")
    assert not found.accesses[-1].HasField("bank_conflict")
    assert reason in found.accesses[-1].bank_conflict_unknown_reason


def test_an_unknown_address_cannot_be_worse_than_a_whole_phase():
    assert section(COLUMN, load("data", "%column"), load("v", "%data")).worst_bank_conflict == 32


def test_two_dimensions_need_a_stated_shape():
    found = section("%index = add i32 %x, %y", load("v", "%index"), shape=None)
    assert "--workgroup-size" in found.accesses[0].bank_conflict_unknown_reason


def test_the_worst_iteration_of_a_counted_loop_decides():
    found = section(
        "br label %loop\nloop:\n%k = phi i32 [1, %entry], [%next, %loop]\n%index = mul i32 %x, %k",
        load("v", "%index"),
        "%next = add i32 %k, 1\n%again = icmp ult i32 %next, 12\nbr i1 %again, label %loop, label %done\ndone:",
    )
    assert (found.worst_bank_conflict, found.accesses[0].loop_depth, found.accesses[0].loop_weight) == (8, 1, 11)


def transpose(side):
    return module(
        f"""%row = getelementptr [{side} x i32], {LOCAL} @lds, i32 %y
        %column = getelementptr [{side} x i32], {LOCAL} @lds, i32 %x
        {store("w", "%x", base="%row")}\n{BARRIER}\n{load("v", "%y", base="%column")}""",
        shape=(side, 256 // side, 1),
        array=f"[{side} x [{side} x i32]]",
    )


@pytest.mark.parametrize("side", [16, 32, 64])
def test_a_remedy_does_what_it_says_when_its_formula_is_applied(side):
    (conflict,) = analyze_lds(estimated_subject(transpose(side), lds_bytes=4 * side * side)).bank_conflicts
    items = list(product(range(256 // side), range(side)))
    assert conflict.ways == brute_force([x * side + y for y, x in items], 1, 32, consecutive(32))
    assert conflict.remedies[0].ways == 1
    for remedy in conflict.remedies:
        formula = re.search("`(.*)`", remedy.change)[1].replace("/", "//")
        moved = [eval(formula, {"i": index}) for index in range(side * side)]
        assert len(set(moved)) == len(moved)
        assert 4 * max(moved) < 4 * side * side + remedy.extra_lds_bytes
        walks = [[moved[x * side + y] for y, x in items], [moved[y * side + x] for y, x in items]]
        assert remedy.ways == max(brute_force(walk, 1, 32, consecutive(32)) for walk in walks)


def test_padding_shows_its_cost_and_the_map_shows_the_conflict():
    (conflict,) = analyze_lds(estimated_subject(transpose(64), lds_bytes=16384)).bank_conflicts
    padding, swizzle = sorted(conflict.remedies, key=lambda remedy: remedy.kind)
    assert (padding.kind, padding.extra_lds_bytes) == (lds_pb2.BANK_REMEDY_KIND_PADDING, 256)
    assert (padding.workgroups_before, padding.workgroups_after) == (4, 3)
    assert (swizzle.extra_lds_bytes, swizzle.workgroups_after) == (0, 4)
    assert len({dword % 32 for dword in conflict.map.dwords}) == 1
    assert len({dword % 32 for dword in padding.map.dwords}) == 32


@pytest.mark.parametrize(("target", "unconfirmed"), [("gfx942", False), ("gfx1030", True)])
def test_a_figure_that_rests_on_an_unconfirmed_fact_says_so(target, unconfirmed):
    found = section(COLUMN, load("v", "%column"), target=target)
    assert found.bank_conflicts[0].unconfirmed == any("unconfirmed" in note for note in found.notes) == unconfirmed
