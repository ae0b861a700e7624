import pytest

from kernelfit.budgets import load_budgets
from kernelfit.config import ConfigError
from kernelfit.gate import check
from kernelfit.launch import load_launch_rules
from kernelfit.v1.options_pb2 import LaunchRule
from tests.support.reports import entry, estimate, failure, instance

GEMM = instance("void gemm<float, 4>(float*)", vgprs=64, waves=4)
PLAIN = entry()


@pytest.fixture
def judge(tmp_path):
    def judge(text, reports=(GEMM, PLAIN), baseline=None):
        (tmp_path / "budgets.toml").write_text(text)
        return check(reports, baseline, load_budgets(tmp_path / "budgets.toml"))

    return judge


@pytest.mark.parametrize(
    ("budget", "levels"),
    [
        ("max_vector_registers = 64", []),
        ("max_vector_registers = 63", ["failed"]),
        ("max_vector_registers = 8", ["failed", "failed"]),
        ("kernels = 'gemm<*>'\ntargets = ['GFX9*']\nmax_vector_registers = 8", ["failed"]),
        ("kernels = 'k'\nmax_vector_registers = 32", []),
        ("min_waves_per_simd = 4.5", ["failed"]),
        ("max_vector_registers = 60\ntolerance.vector_registers = 4", ["warning"]),
        ("max_vector_registers = 60\ntolerance.vector_registers = 3", ["failed"]),
        ("min_waves_per_simd = 5\ntolerance = { waves_per_simd = '20%' }", ["warning"]),
        ("min_waves_per_simd = 5\ntolerance = { waves_per_simd = '19%' }", ["failed"]),
    ],
)
def test_limits_and_tolerances(judge, budget, levels):
    assert [finding.level for finding in judge(f"[[budget]]\n{budget}").findings] == levels


def test_a_limit_holds_although_the_baseline_is_over_it_too(judge):
    assert not judge("[[budget]]\nmax_vector_registers = 63", [GEMM], [GEMM]).passed


def test_a_tolerance_loosens_the_baseline_and_the_last_one_wins(judge):
    text = "[[budget]]\ntolerance.scratch_bytes_per_lane = 16\n"
    assert judge(text, [entry(scratch=16)], [entry()]).passed
    assert not judge(text, [entry(scratch=20)], [entry()]).passed
    assert not judge(text + text.replace("16", "0"), [entry(scratch=16)], [entry()]).passed


def test_an_estimate_fails_a_budget_only_if_its_whole_range_does(judge):
    assert judge("[[budget]]\nmin_waves_per_simd = 6", [estimate(4, 5, 6)]).passed
    assert not judge("[[budget]]\nmin_waves_per_simd = 7", [estimate(4, 5, 6)]).passed


def test_an_unknown_or_unbounded_figure_does_not_pass_a_limit(judge):
    unknown = entry()
    unknown.resources.ClearField("vector_registers")
    assert not judge("[[budget]]\nmax_vector_registers = 256", [unknown]).passed
    assert not judge("[[budget]]\nmax_scratch_bytes_per_lane = 0", [entry(resources={"dynamic_stack": True})]).passed


def test_an_exception_excuses_only_its_rules_and_shows_its_reason(judge):
    text = "[[exception]]\nkernels = 'k'\nrules = 'scratch-grew'\nreason = 'cold path'"
    findings = judge(text, [entry(scratch=8, waves=4)], [entry()]).findings
    assert [(f.rule, f.level, f.reason) for f in findings] == [
        ("occupancy-lost", "failed", ""),
        ("scratch-grew", "excepted", "cold path"),
    ]


def test_an_exception_that_is_no_longer_needed_is_pointed_out(judge):
    verdict = judge("[[exception]]\nkernels = 'k'\nreason = 'old'")
    assert verdict.passed
    assert "exception 1 excuses nothing" in verdict.notices[-1]


def test_a_failed_input_is_reported_ahead_of_the_patterns_that_it_starves(judge):
    verdict = judge("[[budget]]\nkernels = 'k'\nmax_lds_bytes = 0", [failure()])
    assert [finding.rule for finding in verdict.failures] == ["analysis-failed"]


def test_an_excused_failure_does_not_hide_a_misspelt_pattern(judge):
    text = "[[budget]]\nkernels = 'gem'\nmax_lds_bytes = 0\n[[exception]]\ninputs = 'b.ll'\nreason = 'known'"
    with pytest.raises(ConfigError, match="matches nothing"):
        judge(text, [GEMM, failure(input="b.ll")])


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "holds no"),
        ("[[budget", "not TOML"),
        ("[[budgets]]", "unknown key 'budgets'; did you mean budget"),
        ("[budget]\nmax_lds_bytes = 1", "double brackets"),
        ("[[budget]]\nmax_vector_register = 1", "budget 1: unknown key .*did you mean max_vector_registers"),
        ("[[budget]]\nkernels = 'k'", "sets no limit"),
        ("[[budget]]\nkernels = []\nmax_lds_bytes = 1", "not empty"),
        ("[[budget]]\nmax_lds_bytes = '4K'", "must be a number"),
        ("[[budget]]\nmax_lds_bytes = nan", "must be a number"),
        ("[[budget]]\nmax_lds_bytes = true", "must be a number"),
        ("[[budget]]\nmax_lds_bytes = 1\ntolerance = 5", "must name its figures"),
        ("[[budget]]\ntolerance.waves = 1", "tolerance: unknown key"),
        ("[[budget]]\ntolerance.lds_bytes = 1", "has no limit"),
        ("[[budget]]\nkernels = ['k', 'gemm']\nmax_lds_bytes = 1", "'gemm' matches nothing"),
        ("[[budget]]\ntargets = 'gfx942'\nmax_lds_bytes = 1", "'gfx942' matches nothing"),
        ("[[budget]]\nmax_accumulation_registers = 1", "checks nothing"),
        ("[[exception]]\nkernels = 'k'\nreason = ' '", "needs a reason"),
        ("[[exception]]\nreason = 'all'", "say what it is for"),
        ("[[exception]]\nkernels = 'j'\nreason = 'r'", "'j' matches nothing"),
        ("[[exception]]\nkernels = 'k'\nrules = 'scratch_grew'\nreason = 'r'", "did you mean scratch-grew"),
    ],
)
def test_a_mistake_is_an_error_and_not_a_pass(judge, text, complaint):
    with pytest.raises(ConfigError, match=f"budgets.toml.*{complaint}"):
        judge(text)


def test_a_launch_file_saved_on_windows(tmp_path):
    text = "[[launch]]\nkernels = ['a*', 'b']\nworkgroup_size = [16, 8]\n\n[[launch]]\ndynamic_lds_bytes = 0\n"
    (tmp_path / "launch.toml").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert load_launch_rules(tmp_path / "launch.toml") == [
        LaunchRule(pattern="a*", workgroup_size=[16, 8]),
        LaunchRule(pattern="b", workgroup_size=[16, 8]),
        LaunchRule(dynamic_lds_bytes=0),
    ]


@pytest.mark.parametrize(
    "setting",
    ["", "workgroup_size = 0", "workgroup_size = []", "workgroup_size = '64'", "dynamic_lds_bytes = -1", "lds = 1"],
)
def test_a_wrong_launch_is_refused_with_its_place(tmp_path, setting):
    (tmp_path / "launch.toml").write_text(f"[[launch]]\nkernels = 'k'\n{setting}")
    with pytest.raises(ConfigError, match=r"launch\.toml, launch 1: "):
        load_launch_rules(tmp_path / "launch.toml")


def from_a_binary(combined, agprs):
    report = entry(target="gfx942", resources={"combined_vector_registers": combined, "accumulation_registers": agprs})
    report.resources.ClearField("vector_registers")
    return report


@pytest.mark.parametrize(
    ("budget", "report", "problem"),
    [
        ("max_vector_registers = 100", from_a_binary(132, 32), None),
        ("max_vector_registers = 99", from_a_binary(132, 32), "VGPRs 97 to 100, over the budget of 99"),
        ("max_vector_registers = 64", from_a_binary(64, 64), None),
        ("max_combined_vector_registers = 200", entry(vgprs=200), None),
        ("max_combined_vector_registers = 140", entry(vgprs=200), "VGPRs+AGPRs 200, over the budget of 140"),
    ],
)
def test_register_limits_hold_whether_or_not_a_kernel_has_agprs(judge, budget, report, problem):
    findings = judge(f"[[budget]]\n{budget}", [report, from_a_binary(8, 4)]).failures
    assert [finding.message for finding in findings] == [problem] * bool(problem)
