import random

import pytest

from kernelfit.diff import Status, compare
from kernelfit.metrics import display_name
from kernelfit.selection import Selection
from tests.support.reports import entry, failure, instance


def pairs(old, new, field=display_name):
    return {field(change.old): field(change.new) for change in compare(old, new).changes if change.old and change.new}


def test_changes_come_worst_first():
    changed = {
        "fails": failure("fails", target="gfx900"),
        "unlaunchable": entry("unlaunchable", waves=0),
        "halved": entry("halved", waves=4),
        "one less": entry("one less", waves=7),
        "scratch": entry("scratch", scratch=900),
        "registers": entry("registers", vgprs=33),
        "traded": entry("traded", waves=9, scratch=4),
        "gone": None,
        "new": entry("new"),
        "better": entry("better", waves=10, vgprs=40),
        "same": entry("same"),
    }
    old = [entry(name) for name in sorted(changed) if name != "new"]
    changes = compare(old, [report for report in reversed(changed.values()) if report]).changes
    assert [change.report.kernel for change in changes] == list(changed)
    assert [change.status for change in changes] == [
        *("newly failing", *["hurt"] * 5, "traded", "removed", "added", "helped", "unchanged")
    ]


def test_totals_count_helped_and_hurt_for_each_target_over_shared_kernels():
    old = [entry("a", vgprs=10), entry("b", vgprs=20), entry("gone", vgprs=99), entry("a", target="gfx942", vgprs=7)]
    new = [entry("a", vgprs=15), entry("b", vgprs=18), entry("new", vgprs=50), entry("a", target="gfx942", vgprs=7)]
    totals = [total for total in compare(old, new).totals if total.metric.name == "vector_registers"]
    assert [(t.target, t.old, t.new, t.helped, t.hurt) for t in totals] == [
        ("gfx900", 30, 33, 1, 1),
        ("gfx942", 7, 7, 0, 0),
    ]


@pytest.mark.parametrize(
    "moves",
    [
        {"/ci/1/a/k.o": "/home/x/build/a/k.o", "/ci/1/b/k.o": "/home/x/build/b/k.o"},
        {"a/debug/k.o": "a/release/k.o", "b/debug/k.o": "b/release/k.o"},
        {"C:\\w\\a\\k.o": "out/a/k.o", "C:\\w\\b\\k.o": "out/b/k.o"},
        {"k.o": "new/k.o", "sub/k.o": "new/sub/k.o"},
        {"old.o": "renamed.o"},
    ],
)
def test_kernels_of_one_name_match_across_build_directories(moves):
    old, new = ([entry(input=path) for path in side] for side in (moves, reversed(moves.values())))
    assert pairs(old, new, lambda report: report.input) == moves


@pytest.mark.parametrize(
    "renames",
    [
        {"f(int)": "f(long)"},
        {"void f<1>(int)": "void f<1>(int, int)", "void f<2>(int)": "void f<2>(int, int)"},
        {"void f<1>()": "void f<1, true>()", "void f<2>()": "void f<2, false>()"},
        {"void f<1>()": "void f<float, 1>()", "void f<2>()": "void f<float, 2>()"},
        {"void f<64, 1>()": "void f<128, 1>()", "void f<64, 2>()": "void f<128, 2>()"},
        {"void f<1>()": "void f<1>()", "void f<2>()": "void f<3>()"},
        {"f(int) (.intern.aa)": "f(int) (.intern.bb)", "f(char) (.intern.aa)": "f(char) (.intern.bb)"},
        {"f(int)": "void f<8>(int)"},
    ],
)
def test_a_rename_of_mangling_or_template_arguments_matches(renames):
    assert pairs(map(instance, renames), map(instance, reversed(renames.values()))) == renames


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (["void f<1>()", "void f<2>()"], ["void f<3>()", "void f<4>()"]),
        (["void f<1>()"], ["void f<1, true>()", "void f<1, false>()"]),
        (["f(int)"], ["g(int)"]),
        (["a::f(int)"], ["b::f(int)"]),
    ],
)
def test_an_ambiguous_rename_is_not_guessed(old, new):
    assert pairs(map(instance, old), map(instance, new)) == {}


def test_variants_in_a_cache_whose_directories_all_change_match_by_figures_and_launch():
    def variants(side, registers):
        sizes = enumerate(zip((64, 64, 64, 128), registers, strict=True))
        return [entry(input=f"{side}{n}/k.hsaco", vgprs=v, launch={"workgroup_size": size}) for n, (size, v) in sizes]

    found = pairs(
        variants("a", (10, 20, 30, 40)), variants("b", (20, 35, 10, 45)), lambda r: r.resources.vector_registers
    )
    assert found == {10: 10, 20: 20, 30: 35, 40: 45}


def test_kernels_never_match_across_targets():
    assert compare([entry()], [entry(target="gfx942")]).counts() == {Status.REMOVED: 1, Status.ADDED: 1}


def test_a_failed_input_hides_its_kernels_and_does_not_remove_them():
    old = [entry("a"), entry("b"), entry("c", input="c.ll")]
    assert compare(old, [failure(), old[2]]).counts() == {"newly failing": 1, "not analysed": 2, "unchanged": 1}


def test_a_change_of_compiler_or_origin_is_called_out():
    assert compare([entry()], [entry(compiler="ROCm 7", origin="ORIGIN_RECORDED")]).notices == [
        "The origin of the figures changed from compiled to recorded, for 1 entry.",
        "The compiler changed from LLVM 22 to ROCm 7, for 1 entry.",
    ]


def test_a_filter_finds_a_renamed_kernel_by_either_name():
    old, new = [instance("void f<1>()"), entry()], [instance("void f<2>()", waves=4), entry(waves=1)]
    (change,) = compare(old, new, Selection(kernels=["f<1>"])).changes
    assert change.renamed


def test_every_entry_is_in_exactly_one_change_whatever_the_order():
    chance = random.Random(5)

    def build():
        places = {(chance.choice(["x", "y"]) + chance.choice(["/a.o", "/b.o"]), chance.randrange(5)) for _ in range(8)}
        return [
            instance(f"void {'fg'[n % 2]}<{n}>()", input=path, waves=chance.randrange(3)) for path, n in sorted(places)
        ]

    for _ in range(200):
        old, new = build(), build()
        changes = compare(old, new).changes
        assert sorted(id(change.old) for change in changes if change.old) == sorted(map(id, old))
        assert sorted(id(change.new) for change in changes if change.new) == sorted(map(id, new))
        assert pairs(old, new, id) == pairs(old[::-1], new[::-1], id)
