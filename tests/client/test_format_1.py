"""Files as users keep them, frozen. Every later release must open them whole: add a version, and never edit these."""

import json
from pathlib import Path

import pytest
from google.protobuf import descriptor_pool

from kernelfit.budgets import load_budgets
from kernelfit.gate import check
from kernelfit.launch import load_launch_rules
from kernelfit.saved import FORMAT_VERSION, load_reports, to_json_object

FROZEN = Path(__file__).with_name("format_1")


def test_every_format_version_has_samples():
    assert all(FROZEN.with_name(f"format_{version}").is_dir() for version in range(1, FORMAT_VERSION + 1))


@pytest.mark.parametrize("name", ["every_field.json", "baseline.json"])
def test_no_field_of_a_saved_report_is_lost(name):
    assert list(map(to_json_object, load_reports(FROZEN / name))) == json.loads((FROZEN / name).read_text())["reports"]


def test_no_value_of_an_enumeration_is_lost():
    for name, values in json.loads((FROZEN / "enumerations.json").read_text()).items():
        assert set(values) <= set(descriptor_pool.Default().FindEnumTypeByName(name).values_by_name)


def test_a_baseline_still_gates():
    old, new = (load_reports(FROZEN / "baseline.json") for _ in range(2))
    assert check(new, old).passed
    new[0].resources.scratch_bytes_per_lane += 4
    assert [(f.report.kernel, f.rule) for f in check(new, old).failures] == [("matmul", "scratch-grew")]


def test_a_budget_file_keeps_its_meaning():
    budgets = load_budgets(FROZEN / "budgets.toml")
    (budget,), (exception,) = budgets.budgets, budgets.exceptions
    assert (len(budget.limits), budget.limits["max_vector_registers"], len(exception.rules)) == (14, 36, 8)
    assert list(map(str, budget.tolerances.values())) == ["10%", "16"]
    assert [r.kernel for r in load_reports(FROZEN / "baseline.json") if budget.scope.includes(r)] == ["matmul"]


def test_a_launch_file_keeps_its_meaning():
    rules = [
        (r.pattern, list(r.workgroup_size), r.dynamic_lds_bytes) for r in load_launch_rules(FROZEN / "launch.toml")
    ]
    assert rules == [("gemm<*>", [16, 16], 8192), ("conv_*", [16, 16], 8192), ("", [256], 0)]
