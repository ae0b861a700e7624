import random

import pytest

from kernelfit import Report
from kernelfit.baseline import accept
from kernelfit.gate import check
from kernelfit.saved import ReportError
from kernelfit.selection import Selection
from tests.support.reports import entry, estimate, failure, instance

OTHER = entry("other", input="b.ll")
WIDE = {"occupancy": {"workgroups_per_unit": 4}, "launch": {"workgroup_size": 512}}
NO_OCCUPANCY = Report(input="a.ll", kernel="k", target="gfx900", resources={"scratch_bytes_per_lane": 0})


def rules(old, new):
    return [finding.rule for finding in check(new, old).failures]


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ([entry()], [entry(waves=7)], "occupancy-lost"),
        ([entry()], [entry(waves=7, input="/other/build/a.ll")], "occupancy-lost"),
        ([instance("void f<1>()")], [instance("void f<1, 2>()", waves=7)], "occupancy-lost"),
        ([entry()], [entry(scratch=4)], "scratch-grew"),
        ([entry(scratch=4)], [entry(scratch=8)], "scratch-grew"),
        ([entry()], [entry(resources={"dynamic_stack": True})], "scratch-grew"),
        ([entry()], [entry(), entry("new", scratch=4)], "scratch-grew"),
        ([entry()], [entry(waves=0)], "cannot-launch"),
        ([entry()], [entry(), entry("new", waves=0)], "cannot-launch"),
        ([entry(), entry("j")], [failure()], "analysis-failed"),
        ([entry()], [failure("k", target="gfx900")], "analysis-failed"),
        ([entry()], [entry(), failure(input="new.ll")], "analysis-failed"),
        ([entry(), failure("j", target="gfx900")], [failure()], "analysis-failed"),
        ([entry(), entry("j"), OTHER], [OTHER], "input-vanished"),
        ([entry(), entry(target="gfx942")], [entry()], "target-vanished"),
        ([entry(), entry(target="gfx942"), OTHER], [entry(target="gfx942"), OTHER], "target-vanished"),
        ([entry()], [NO_OCCUPANCY], "figure-lost"),
        ([estimate(7, 8, 9)], [estimate(4, 5, 6)], "occupancy-lost"),
        ([entry()], [estimate(0, 0, 0)], "cannot-launch"),
    ],
)
def test_what_fails_and_then_passes_once_accepted(old, new, rule):
    assert rules(old, new) == [rule]
    assert rules(accept(new, old), new) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ([entry()], [entry()]),
        ([entry(scratch=8)], [entry(waves=10, scratch=4)]),
        ([entry(vgprs=29)], [entry(vgprs=32)]),
        ([entry()], [entry(**WIDE)]),
        ([entry(resources={"wave_size": 32})], [entry(waves=4)]),
        ([entry()], [entry(), entry("new", waves=1)]),
        ([entry(), entry("deleted")], [entry()]),
        ([entry(), OTHER], [entry(input="b.ll"), OTHER]),
        ([entry(waves=0, scratch=8)], [entry(waves=0, scratch=8)]),
        ([failure(), OTHER], [failure(message="broken in another way"), OTHER]),
        ([failure("k", target="gfx900")], [failure("k", target="gfx900")]),
        ([failure()], [entry(scratch=8), failure("j", target="gfx900")]),
        (
            [instance(f"void f<{n}>()", scratch=8) for n in (1, 2)],
            [instance(f"void f<{n}>()", scratch=8) for n in (3, 4)],
        ),
    ],
)
def test_what_passes(old, new):
    assert check(new, old).findings == []


@pytest.mark.parametrize(
    "new",
    [
        estimate(4, 5, 8),
        estimate(0, 0, 8),
        estimate(8, 8, 8, scratch=16, resources={"scratch_bytes_per_lane_range": {"low": 0, "high": 32}}),
    ],
)
def test_an_estimate_whose_range_may_pass_only_warns(new):
    assert [finding.level for finding in check([new], [entry()]).findings] == ["warning"]


def test_an_estimate_that_may_launch_still_fails_if_its_whole_range_loses_occupancy():
    assert rules([entry()], [estimate(0, 0, 2)]) == ["occupancy-lost"]


def test_a_trade_fails_with_both_sides():
    (finding,) = check([entry(waves=4)], [entry(scratch=416)]).failures
    assert (finding.message, finding.gains) == ("waves/SIMD 8 → 4, workgroups 8 → 4", ["scratch B/lane 416 → 0"])


def test_only_a_verdict_on_occupancy_rests_on_an_assumed_launch():
    findings = check([entry(waves=4, scratch=4, assumed=True)], [entry(assumed=True)]).failures
    assert {f.rule: list(f.assumed) for f in findings} == {"occupancy-lost": ["workgroup size 256"], "scratch-grew": []}


def test_the_cause_of_scratch_is_the_array_that_grew_and_not_the_largest():
    def arrays(small):
        sizes = {"large": (400, 5), "small": (small, 9)}
        home = "ARRAY_HOME_SCRATCH"
        return {
            "arrays": [
                {"name": n, "size_bytes": s, "location": {"line": at}, "home": home} for n, (s, at) in sizes.items()
            ]
        }

    (finding,) = check(
        [entry(scratch=440, arrays=arrays(40))], accept([entry(scratch=420, arrays=arrays(20))])
    ).failures
    assert ("`small` (20 → 40 B)" in str(finding.cause), finding.location.line) == (True, 9)


def test_the_cause_of_lost_occupancy_is_the_peak_of_pressure():
    peak = {"register_class": "REGISTER_CLASS_VECTOR", "live_registers": 60, "point": {"location": {"line": 17}}}
    (finding,) = check([entry(waves=4, vgprs=64, pressure={"peaks": [peak]})], [entry()]).failures
    assert (finding.cause.brief, finding.location.line) == ("VGPRs 32 → 64", 17)


def test_with_no_baseline_every_fault_counts():
    assert rules(None, [entry(scratch=8), entry("j", waves=0), failure(input="b")]) == [
        "analysis-failed",
        "cannot-launch",
    ]


@pytest.mark.parametrize(("new", "old"), [([], [entry()]), ([], None), ([entry()], [])])
def test_an_empty_report_is_an_error(new, old):
    with pytest.raises(ReportError, match="no entries"):
        check(new, old)


def test_accepting_one_kernel_leaves_the_others_failing_and_keeps_the_baselines_paths():
    old = accept([entry("a", input="ci/a.ll"), entry("b", input="ci/a.ll")])
    new = [entry(name, input="mine/a.ll", waves=4) for name in "ab"]
    updated = accept(new, old, Selection(kernels=["a"]))
    assert [finding.report.kernel for finding in check(new, updated).failures] == ["b"]
    assert (updated[0].input, updated[1]) == ("ci/a.ll", old[1])


def test_a_baseline_does_not_change_when_only_lines_or_the_build_directory_do():
    old = accept([entry(input="ci/a.ll", location={"line": 3})])
    assert accept([entry(input="mine/a.ll", location={"line": 9}, notes=["new wording"])], old) == old


def test_a_repaired_input_is_held_against_its_figures_from_before_it_broke():
    baseline = accept([failure()], accept([entry()]))
    assert rules(baseline, [failure()]) == []
    assert rules(baseline, [entry(waves=4)]) == ["occupancy-lost"]


def test_accepting_nothing_is_an_error():
    with pytest.raises(ReportError, match="matches"):
        accept([entry()], [entry()], Selection(kernels=["misspelt"]))


def test_any_build_passes_against_the_baseline_that_accepts_it():
    chance = random.Random(11)

    def build():
        root, reports = chance.choice(["", "x/"]), []
        for path in chance.sample([f"{root}a.o", f"{root}b.o", f"{root}c/a.o"], chance.randint(1, 3)):
            if chance.random() < 0.2:
                reports.append(failure(input=path))
                continue
            for target in chance.sample(["gfx900", "gfx942"], chance.randint(1, 2)):
                if chance.random() < 0.1:
                    reports.append(failure(input=path, target=target))
                    continue
                for number in chance.sample(range(4), 2):
                    figures = {"waves": chance.randrange(3), "scratch": chance.randrange(2)}
                    reports.append(instance(f"void f<{number}>()", input=path, target=target, **figures))
        return reports

    for _ in range(400):
        baseline = []
        for new in (build(), build(), build()):
            baseline = accept(new, baseline)
            assert rules(baseline, new) == []


@pytest.mark.parametrize(
    ("waves", "losses"),
    [((4, 8, 6), 0), ((9, 9, 5), 0), ((8, 5, 4), 1), ((2, 2, 2), 3), ((6, 4), 0), ((3, 8), 1), ((8, 6, 4, 1), 0)],
)
def test_variants_in_a_triton_cache_fail_only_if_every_pairing_of_them_loses_occupancy(waves, losses):
    old = [entry(input=f"cache/OLD{n}/k.hsaco", vgprs=30 + n, waves=each) for n, each in enumerate((8, 6, 4))]
    new = [entry(input=f"cache/NEW{n}/k.hsaco", vgprs=20 + n, waves=each) for n, each in enumerate(waves)]
    assert rules(old, new) == ["occupancy-lost"] * losses


def test_a_pass_that_rests_on_an_assumed_launch_says_so():
    reports = [entry(assumed=True), OTHER]
    (notice,) = check(reports, reports).notices
    assert notice.startswith("For 1 of 2 entries, occupancy was judged at an assumed launch")
    assert not check([OTHER], [OTHER]).notices
