"""The commands that work on saved reports."""

import json
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from tests.support.reports import entry, instance

CHECK = ("check", "new.json", "--baseline", "baseline.json")


def test_each_printed_command_accepts_one_change_alone(kernelfit, saved):
    def build(**figures):
        return [
            entry("plain", **figures),
            *(entry("twin", input=path, **figures) for path in ("b.ll", "c.ll")),
            *(entry("static", occurrence=number, **figures) for number in (0, 1)),
            *(instance(f"void f<{argument}>()", **figures) for argument in ("int*", "int**", "1, 2")),
        ]

    vanishing = [entry("x", input="gone dir/x.ll"), entry("plain", target="gfx942")]
    kernelfit("accept", saved("old.json", *build(scratch=64), *vanishing), "--baseline", "baseline.json")
    saved("new.json", *build(waves=4))
    assert "Better  scratch B/lane 64 → 0" in kernelfit(*CHECK).out
    commands = re.findall(r"^ +kernelfit (accept .*)", kernelfit(*CHECK).out, re.MULTILINE)
    assert len(commands) == 10
    for left, command in reversed(list(enumerate(commands))):
        assert kernelfit(*shlex.split(command)).status == 0
        outcome = kernelfit(*CHECK, "-f", "json")
        assert (len(json.loads(outcome.out)["findings"]), outcome.status) == (left, int(left > 0))


def test_shards_are_checked_together_or_merged(kernelfit, saved):
    saved("baseline.json", entry(), entry(input="b.ll"))
    shards = saved("1.json", entry(input="b.ll")), saved("2.json", entry())
    assert kernelfit("check", shards[0], "--baseline", "baseline.json").status == 1
    assert kernelfit("check", *shards, "--baseline", "baseline.json").status == 0
    assert kernelfit("merge", *shards).out == Path("baseline.json").read_text()


def test_what_cannot_be_checked_does_not_pass(kernelfit, saved):
    saved("new.json", entry())
    assert "make it with: kernelfit accept new.json --baseline baseline.json" in kernelfit(*CHECK).err
    Path("budgets.toml").write_text("[[budget]]\nkernels = 'none'\nmax_lds_bytes = 0")
    wrong = [CHECK, ("check", saved("empty.json")), ("check", "new.json", "--baseline", ""), ("check", "budgets.toml")]
    assert [kernelfit(*command).status for command in wrong] == [1, 1, 1, 1]
    assert kernelfit("check", "new.json", "--budgets", "budgets.toml").status == 2


def test_accept_replaces_nothing_but_a_baseline_and_with_nothing_but_a_report(kernelfit, saved):
    Path("notes.txt").write_text("mine")
    assert kernelfit("accept", saved("new.json", entry()), "--baseline", "notes.txt").status == 1
    assert kernelfit("accept", saved("empty.json"), "--baseline", "new.json").status == 1
    assert (Path("notes.txt").read_text(), '"kernel":"k"' in Path("new.json").read_text()) == ("mine", True)


def test_diff_shows_totals_renames_and_a_new_compiler(kernelfit, saved):
    saved("old", entry(vgprs=30), instance("void f<1>()"), entry("gone"))
    saved("new", entry(vgprs=61, waves=4, compiler="LLVM 23"), instance("void f<1, 2>()"))
    outcome = kernelfit("diff", "old", "new")
    text = " ".join(outcome.out.split())
    assert outcome.status == 0
    assert "compiler changed from LLVM 22 to LLVM 23" in text
    assert "VGPRs 62 93 +50.0% 0 1" in text
    assert re.search(r"Hurt k waves/SIMD 8 → 4 VGPRs 30 → 61 Removed gone .* f<1, 2> was f<1>", text)


@pytest.mark.needs("bash")
@pytest.mark.parametrize(
    ("typed", "offered"), [("ch", "check"), ("analyze --workg", "--workgroup-size"), ("analyze --detail adv", "advise")]
)
def test_bash_completes(kernelfit, typed, offered):
    script = kernelfit("completion", "bash").out
    script += (
        f"\nCOMP_WORDS=(kernelfit {typed}); COMP_CWORD={len(typed.split())}; _shtab_kernelfit; echo ${{COMPREPLY[@]}}"
    )
    assert subprocess.run(["bash"], input=script, capture_output=True, text=True, check=True).stdout.split() == [
        offered
    ]


def test_a_gate_with_nothing_to_hold_against_says_so(kernelfit, saved):
    assert "no baseline and no budget" in kernelfit("check", saved("r", entry())).out
    assert "no baseline" not in kernelfit("check", "r", "--baseline", "r").out


def test_a_filter_by_product_name_is_told_the_ids(kernelfit, saved):
    assert "IDs, are gfx942" in kernelfit("show", saved("r", entry(target="gfx942")), "-t", "MI300X").err
