"""The commands that use the service, against a real one."""

import csv
import json
import os
import pty
import re
import subprocess
import sys
from pathlib import Path

import pytest

from kernelfit import AnalyzeOptions
from kernelfit.v1.service_pb2 import RewrittenModule
from kernelfit_cli.arguments import parse_arguments
from kernelfit_cli.options import analyze_options, opencl_options
from kernelfit_cli.rewritten import write_modules
from tests.support.server import free_port

pytestmark = pytest.mark.usefixtures("examples")

DEMO = "examples/kernels/demo.ll"
KERNELS = ["matmul", "nearest", "reduce", "transpose", "vote"]
BARE = 'target triple = "amdgcn-amd-amdhsa"\ndefine amdgpu_kernel void @first() { ret void }\n'
BARE += "define amdgpu_kernel void @second() { ret void }\n"


def reports(outcome):
    return json.loads(outcome.out)["reports"]


def test_json_is_ordered_and_prints_a_known_zero(kernelfit):
    outcome = kernelfit("analyze", DEMO, "-t", "MI300X,gfx900", "--format", "json")
    assert (outcome.status, outcome.err) == (0, "")
    assert [(r["kernel"], r["target"]) for r in reports(outcome)] == [
        (k, t) for k in KERNELS for t in ("gfx900", "gfx942")
    ]
    # matmul.cl declares two tiles of 16 x 16 float4.
    resources = reports(outcome)[0]["resources"]
    assert (resources["lds_bytes"], resources["scratch_bytes_per_lane"]) == (8192, 0)
    assert "accumulation_registers" not in resources


def test_every_option_of_the_api_has_a_flag():
    Path("launch.toml").write_text("[[launch]]\nkernels = 'k'\nworkgroup_size = 64")
    flags = "--goal lds --rewrite out --estimate --optimize --compiler rocm --launch launch.toml --workgroup-size 8x4 "
    flags += "--dynamic-lds 2KiB -DA=1 --register-allocation 32 --sweep --wave-size 64 --cu-mode --what-if "
    flags += "--lds-unit granules --scratch-unit wave"
    arguments = parse_arguments(["analyze", "a.ll", *flags.split(), "b.ll", "--cl-options", "-D B -I include -O2"])
    build_options, includes = opencl_options(arguments)
    options = analyze_options(arguments, build_options)
    assert {field.name for field, _ in options.ListFields()} == set(AnalyzeOptions.DESCRIPTOR.fields_by_name)
    assert (arguments.paths, build_options, includes) == (["a.ll", "b.ll"], ["-DA=1", "-DB", "-O2"], ["include"])
    rules = [(rule.pattern, list(rule.workgroup_size), rule.dynamic_lds_bytes) for rule in options.launch_rules]
    assert rules == [("k", [64], 0), ("", [8, 4], 2048)]


def test_the_overview_leads_with_what_needs_attention(kernelfit):
    text = kernelfit("analyze", DEMO, "-t", "gfx900,gfx1100").out
    assert text.index("Needs attention") < text.index("By target") < text.index("\nKernels")
    assert re.search(r"Needs attention.*\n  vote .* scratch", text)
    assert "32-way bank conflict" in text


@pytest.mark.parametrize("flags", [(), ("--full", "--sweep"), ("--sort", "vgprs"), ("--full", "--estimate")])
def test_every_line_fits_80_columns(kernelfit, flags):
    outcome = kernelfit("analyze", DEMO, "-t", "gfx900,gfx90a:xnack-,mali-g76", *flags)
    assert outcome.status == 0
    assert max(map(len, outcome.out.splitlines())) <= 80


def test_one_kernel_opens_with_its_pressure_beside_its_source(kernelfit):
    text = kernelfit("analyze", DEMO, "-k", "transpose").out
    assert re.search(r"\n +16 +\d+ +█+ +out\[\(left \+ y", text)
    assert "32-way bank conflict on tile at line 16" in text


def test_a_bad_file_is_named_and_costs_the_others_nothing(kernelfit):
    Path("bad.ll").write_text("}")
    outcome = kernelfit("analyze", "bad.ll", "missing.ll", DEMO, "-t", "gfx900")
    assert outcome.status == 1
    assert all(name in outcome.out for name in ("bad.ll", "missing.ll", *KERNELS))
    outcome = kernelfit("analyze", "bad.ll", DEMO, "-k", "reduce", "-o", "report.json")
    assert (outcome.status, outcome.err.startswith("kernelfit: bad.ll: ")) == (1, True)


def test_a_directory_with_no_kernel_is_a_failure(kernelfit):
    outcome = kernelfit("analyze", "examples/github-actions", "-t", "gfx900")
    assert (outcome.status, "found no kernel" in outcome.err) == (1, True)


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (("-t", "gfx9000"), "gfx900"),
        (("-k", "matmull"), "did you mean --kernel 'matmul'"),
        (("-k", "pose"), "'*pose*'"),
        (("--sort", "vgpr"), "did you mean vgprs"),
        (("--where", "scratch"), "not a condition"),
        (("--workgroup-size", "0"), "1 or more"),
        (("--dynamic-lds", "99999999K"), "whole number"),
        (("--launch", "none.toml"), "cannot read none.toml"),
        (("--rewrite", "out", "--detail", "resources"), "need --detail advise"),
    ],
)
def test_wrong_usage_is_status_2(kernelfit, flags, complaint):
    outcome = kernelfit("analyze", DEMO, *flags)
    assert (outcome.status, outcome.out, complaint in outcome.err) == (2, "", True)


def test_no_service_is_status_3_and_leaves_the_output_alone(kernelfit):
    Path("report.json").write_text("old")
    outcome = kernelfit(
        "analyze", DEMO, "--server", f"127.0.0.1:{free_port()}", "--timeout", "0.3", "-o", "report.json"
    )
    assert (outcome.status, Path("report.json").read_text()) == (3, "old")


def test_a_launch_file_wins_over_the_flag_and_an_idle_pattern_is_pointed_out(kernelfit):
    Path("bare.ll").write_text(BARE)
    Path("launch.toml").write_text("[[launch]]\nkernels = ['fir*', 'third']\nworkgroup_size = 64")
    outcome = kernelfit(
        "analyze", "bare.ll", "-t", "gfx900", "--launch", "launch.toml", "--workgroup-size", 128, "-f", "csv"
    )
    rows = csv.DictReader(outcome.out.splitlines())
    assert [(row["workgroup_size"], row["assumed_launch"]) for row in rows] == [("64", ""), ("128", "")]
    assert "'third' matches no kernel" in outcome.err


def test_rewritten_inputs_of_one_name_do_not_replace_each_other(kernelfit):
    for name in ("a/k.ll", "b/k.ll", "c/only.ll"):
        Path(name).parent.mkdir()
        Path(name).write_text(BARE)
    modules = [
        RewrittenModule(input=name, target="gfx900", ir=name.encode()) for name in ("a/k.ll", "../k.ll", "c/only.ll")
    ]
    write_modules(Path("out"), modules, [module.input for module in modules])
    written = {str(path): path.read_text() for path in Path("out").rglob("*.ll")}
    assert written == {
        "out/gfx900/a/k.ll": "a/k.ll",
        "out/gfx900/__/k.ll": "../k.ll",
        "out/gfx900/only.ll": "c/only.ll",
    }


def test_occupancy_gives_the_limit_the_steps_and_the_budget(kernelfit):
    # 256 VGPRs in a SIMD hold three waves of 84, and a workgroup of 512 needs two on each SIMD.
    flags = ("-t", "gfx900", "--workgroup-size", 512, "--vgprs", 84)
    text = " ".join(kernelfit("occupancy", *flags, "--want-workgroups", 4, "--sweep").out.split())
    assert "Resident 1 workgroup per CU" in text
    assert "Next step 2 workgroups (4 waves) with at most 64 VGPRs (20 fewer)" in text
    assert "VGPRs 84 44 1 binds" in text
    assert "Budget for 4 workgroups, at most 32 VGPRs" in text
    assert re.search(r"up to 128 1 2 █+ now 84", text)
    assert reports(kernelfit("occupancy", *flags, "-f", "json"))[0]["occupancy"]["workgroups_per_unit"] == 1


def test_targets_and_info(kernelfit):
    assert re.search(r"gfx942 .*MI300X", kernelfit("targets").out)
    assert "Sources" in kernelfit("targets", "mali-g76").out
    assert kernelfit("targets", "mi300x", "-f", "ids").out == "gfx942\n"
    assert next(csv.DictReader(kernelfit("targets", "gfx900", "-f", "csv").out.splitlines()))["waves_per_unit"] == "40"
    assert "LLVM" in kernelfit("info").out


def test_with_no_server_it_reads_standard_input_and_shows_progress_on_a_terminal(monkeypatch):
    monkeypatch.delenv("KERNELFIT_SERVER")
    controller, terminal = pty.openpty()
    command = [sys.executable, "-m", "kernelfit_cli", "analyze", "-", "-t", "gfx900", "-f", "json"]
    done = subprocess.run(command, input=BARE.encode(), stdout=subprocess.PIPE, stderr=terminal, check=True)
    os.write(terminal, b".")
    assert b"/1 inputs" in os.read(controller, 4096)
    assert [report["kernel"] for report in json.loads(done.stdout)["reports"]] == ["first", "second"]
    os.close(controller)
    os.close(terminal)


def test_the_overview_shows_all_that_the_occupancy_of_a_table_assumes(kernelfit):
    Path("t.csv").write_text("kernel,target,vgprs,workgroup_size,dynamic_lds\na,gfx1100,24,64,0\nb,gfx1100,48,64,0\n")
    text = " ".join(kernelfit("analyze", "t.csv").out.split())
    assert "16/16*" in text
    assert "assumed for 2 of 2: no LDS" in text
    assert re.findall(r"Assumed for 2 of 2: (\w+ \w+)", text) == ["Wave size", "WGP mode"]


def test_lds_is_not_assumed_on_mali_where_it_cannot_matter(kernelfit):
    Path("t.csv").write_text("kernel,target,registers,workgroup_size\na,mali-g76,24,64\n")
    (row,) = csv.DictReader(kernelfit("analyze", "t.csv", "-f", "csv").out.splitlines())
    assert (row["assumed_launch"], row["assumptions"]) == ("", "")


def test_a_target_for_which_nothing_was_recorded_is_pointed_out(kernelfit):
    Path("t.csv").write_text("kernel,target,vgprs\na,gfx942,24\n")
    assert kernelfit("analyze", "t.csv", "-t", "MI300X").err == ""
    assert kernelfit("analyze", "t.csv", "-t", "MI300X,gfx900").err == "kernelfit: no input has a kernel for gfx900\n"
