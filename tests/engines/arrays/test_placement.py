import re
from dataclasses import replace

import pytest

from kernelfit.v1 import arrays_pb2 as pb
from kernelfit_service.engines.arrays import analyze_arrays
from tests.support.advice import backend, subject_of
from tests.support.arrays import array_kernel, estimated_subject

REGISTERS, LDS, SCRATCH = pb.ARRAY_HOME_REGISTERS, pb.ARRAY_HOME_LDS, pb.ARRAY_HOME_SCRATCH


def structs(*counts, **options):
    """LLVM leaves these in scratch at any size above what it would put in LDS."""
    return array_kernel(*[(f"{{ [{count} x i32] }}", "i32", "") for count in counts], **options)


def test_a_thousand_elements_stay_in_scratch_and_the_report_says_why():
    arrays = analyze_arrays(subject_of(array_kernel(("[1000 x float]", "float", ""))))
    (array,) = arrays.arrays
    assert (array.home, array.best_home) == (SCRATCH, SCRATCH)
    assert "1,000 registers, but only" in array.best_reason
    assert "1,024,000 bytes of LDS, but only 65,536 are free" in array.best_reason
    assert (array.scratch.bytes_per_lane, array.scratch.bytes_per_wave) == (4000, 256000)
    assert not array.registers.HasField("workgroups_per_unit")
    assert not arrays.HasField("best_placement")


def test_a_volatile_variable_stays():
    ir = array_kernel(("[2 x i32]", "i32", "store volatile i32 0, ptr addrspace(5) %a"))
    (array,) = analyze_arrays(subject_of(ir)).arrays
    assert (array.home, array.best_home, array.is_volatile) == (SCRATCH, SCRATCH, True)


def test_arrays_are_placed_together():
    # At 70 registers, gfx900 runs three workgroups of 256: there is room for 14 more, and for 21 dwords of LDS each.
    arrays = analyze_arrays(estimated_subject(structs(20, 14), registers=70, scratch=140))
    assert [array.best_home for array in arrays.arrays] == [LDS, REGISTERS]
    placement = arrays.best_placement
    assert (placement.vector_registers, placement.lds_bytes, placement.workgroups_per_unit) == (84, 20480, 3)
    assert placement.scratch_bytes_per_lane == 0


def test_a_trade_shows_both_sides():
    summary = analyze_arrays(estimated_subject(structs(24), registers=20, scratch=100)).best_placement.summary
    assert "scratch bytes per lane 100 -> 0" in summary
    assert "workgroups 10 -> 5" in summary


def test_an_array_that_is_dead_at_the_peak_costs_no_registers():
    subject = estimated_subject(structs(60), registers=84, scratch=244)
    (array,) = analyze_arrays(subject, demand=lambda promoted: 80).arrays
    assert (array.best_home, array.registers.exact_registers, array.registers.workgroups_per_unit) == (REGISTERS, 60, 3)


def test_an_array_is_wholly_live_where_a_run_time_index_reads_it():
    subject = estimated_subject(structs(30), registers=10, scratch=124)
    assert analyze_arrays(subject, demand=lambda promoted: 10).best_placement.vector_registers > 30


def test_arrays_that_each_fit_beside_the_peak_may_make_a_new_one():
    subject = estimated_subject(structs(30, 30), registers=44, scratch=244)
    arrays = analyze_arrays(subject, demand=lambda promoted: max(44, 4 + 30 * len(promoted)))
    assert all(array.registers.workgroups_per_unit < 5 for array in arrays.arrays)


def test_lds_is_counted_beside_static_and_dynamic_lds():
    subject = estimated_subject(
        structs(20, parameters=", ptr addrspace(3) %shared"), registers=84, lds=1000, scratch=84
    )
    (unknown,) = analyze_arrays(subject).arrays
    assert unknown.best_home != LDS
    given = replace(subject, dynamic_lds_bytes=9000, usage=replace(subject.usage, lds_bytes=10000))
    (array,) = analyze_arrays(given).arrays
    assert (array.lds.bytes_per_workgroup, array.lds.total_bytes_per_workgroup) == (20480, 30480)
    assert array.lds.workgroups_per_unit == 2


def test_mali_has_no_lds_home():
    (array,) = analyze_arrays(estimated_subject(structs(100), "mali-g76", workgroup_size=64)).arrays
    assert not array.HasField("lds")
    assert "no LDS home" in array.best_reason


@pytest.mark.parametrize(("target", "count"), [("gfx900", 8), ("gfx900", 9), ("gfx1030", 7), ("gfx1030", 8)])
def test_relative_moves_and_selects_are_those_that_llvm_emits(target, count):
    ir = array_kernel((f"[{count} x float]", "float", ""))
    subject = subject_of(ir, target)
    assembly = backend().compile(ir, subject.target).assembly
    (array,) = analyze_arrays(subject).arrays
    assert array.registers.relative_moves == len(re.findall("s_set_gpr_idx_on|v_movrel", assembly))
    assert array.registers.exact_select_instructions == 2 * count + 2 * (count - 1)
