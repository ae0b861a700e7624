"""Which targets a recorded figure may answer for."""

import pytest

from kernelfit.v1 import common_pb2
from tests.support.jobs import analyze, figures
from tests.support.kernels import kernel_using, llc

pytestmark = pytest.mark.needs("llc-22")


def test_assembly_gives_the_report_that_compiling_gives():
    ir = kernel_using(vgprs=70, agprs=9, lds=9000, size="1,256")
    (recorded,), (compiled,) = analyze(llc(ir, "gfx942")), analyze(ir, "gfx942")
    assert recorded.origin == common_pb2.ORIGIN_RECORDED
    assert (recorded.resources, recorded.occupancy) == (compiled.resources, compiled.occupancy)


def test_targets_filter_and_an_empty_result_says_what_there_is():
    assembly = llc(kernel_using(), "gfx90a", "-mattr=-xnack")
    assert [report.target for report in figures(assembly, "gfx90a", "gfx1100")] == ["gfx90a:xnack-"]
    (refusal,) = figures(assembly, "gfx90a:xnack+")
    assert "built for gfx90a:xnack-" in refusal.error.message


def test_naming_the_chip_settles_what_its_isa_leaves_open():
    reports = figures(llc(kernel_using(), "gfx803"), "polaris10", "fiji")
    assert [(r.target, r.occupancy.waves_per_simd, r.what_if_from) for r in reports] == [
        ("polaris10", 8, ""),
        ("fiji", 10, ""),
    ]


def test_a_what_if_is_labelled_and_never_crosses_kinds_of_register():
    same, other, mali = figures(llc(kernel_using(vgprs=100), "gfx900"), "gfx900", "gfx942", "mali-g76", what_if=True)
    assert (same.what_if_from, same.occupancy.waves_per_simd) == ("", 2)
    assert (other.what_if_from, other.occupancy.waves_per_simd) == ("gfx900", 4)
    assert not other.occupancy.HasField("compiler_waves_per_simd")
    assert "different kinds" in mali.error.message
