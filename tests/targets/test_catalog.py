import dataclasses
import re
import subprocess

import pytest

from kernelfit_service.targets import GcnTarget, UnknownTargetError, all_targets, find_target

# These say which chip it is, not what it holds.
IDENTIFYING = {"generation", "minor"}


@pytest.mark.parametrize(
    ("name", "canonical"),
    [
        ("GFX90A:XNACK-", "gfx90a:xnack-"),
        ("gfx90a:xnack-:sramecc+", "gfx90a:sramecc+:xnack-"),
        ("AMD Instinct MI300X", "gfx942"),
        ("Radeon RX 7900 XTX", "gfx1100"),
        ("tahiti", "gfx600"),
        ("Polaris10", "polaris10"),
        ("Mali-G76", "mali-g76"),
        ("Immortalis-G715", "mali-g715"),
    ],
)
def test_names_lead_to_canonical_ids(name, canonical):
    assert find_target(name).id == canonical


def test_no_name_belongs_to_two_targets():
    assert all(find_target(name) is target for target in all_targets() for name in (target.id, *target.aliases))


@pytest.mark.parametrize(
    ("name", "hint"), [("gfx11000", "gfx1100"), ("mi300", "MI300X"), ("gfx1100:xnack+", "no feature")]
)
def test_a_wrong_name_suggests_a_right_one(name, hint):
    with pytest.raises(UnknownTargetError, match=hint):
        find_target(name)


def test_an_open_feature_matches_either_setting():
    builds = [find_target(name) for name in ("gfx90a:xnack+", "gfx90a:xnack-", "gfx90a", "gfx908")]
    assert [find_target("gfx90a").covers(build) for build in builds] == [True, True, True, False]
    assert [find_target("gfx90a:xnack-").covers(build) for build in builds] == [False, True, True, False]


def test_every_figure_has_a_source():
    for target in all_targets():
        figures = {
            f.name for f in dataclasses.fields(target) if type(value := getattr(target, f.name)) is int and value
        }
        assert figures - IDENTIFYING <= target.sources.keys(), target.id


@pytest.mark.needs("llc-22")
def test_every_processor_that_llvm_lists_is_known():
    listing = subprocess.run(["llc-22", "-mtriple=amdgcn", "-mcpu=help"], capture_output=True, text=True).stderr
    names = set(re.findall(r"Select the (\S+) processor", listing)) - {"generic", "generic-hsa"}
    assert len(names) > 60
    assert all(isinstance(find_target(name), GcnTarget) and find_target(name).compilable for name in names)
