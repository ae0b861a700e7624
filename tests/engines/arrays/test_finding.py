import pytest

from kernelfit.v1 import common_pb2
from kernelfit_service.engines.arrays import analyze_arrays
from tests.support.arrays import estimated_subject
from tests.support.jobs import analyze


def statistics(target="gfx803", **figures):
    return estimated_subject(None, target, **{"registers": 32, "scratch": 2064, **figures})


def test_a_mesa_log_is_enough():
    # From Nicolai Hähnle's mail to mesa-dev of August 2016, on temporary arrays in radeonsi.
    log = (
        "Shader Stats: SGPRS: 40 VGPRS: 32 Code Size: 3316 LDS: 0 Scratch: 132096 Max Waves: 8 "
        "Spilled SGPRs: 0 Spilled VGPRs: 0\n"
    )
    (report,) = analyze(log, "tonga")
    finding = report.arrays.finding
    assert (finding.scratch_bytes_per_lane, finding.scratch_bytes_per_wave) == (2064, 132096)
    assert "Few registers (32 of 256)" in finding.summary
    assert "no spills" in finding.summary


def test_spare_room_at_each_residency():
    rows = {row.waves_per_simd: row for row in analyze_arrays(statistics()).finding.room}
    # 256 registers and 64 KiB, shared by four workgroups of 256.
    assert (rows[4].register_bytes_per_lane, rows[4].lds_bytes_per_lane) == ((64 - 32) * 4, 64)
    assert rows[4].remaining_scratch_bytes_per_lane == 2064 - 128 - 64
    assert (max(rows), rows[8].register_bytes_per_lane) == (8, 0)


def test_lds_that_the_stage_reserves_is_not_spare():
    rows = analyze_arrays(statistics(lds=12288)).finding.room
    assert [row.lds_bytes_per_lane for row in rows if row.workgroups_per_unit == 4] == [16]


def test_mali_has_spare_registers_only():
    rows = analyze_arrays(statistics("mali-g76", registers=20, workgroup_size=64)).finding.room
    assert [row.register_bytes_per_lane for row in rows] == [48, 176]
    assert not any(row.HasField("lds_bytes_per_lane") for row in rows)


def test_spills_many_registers_or_little_scratch_are_no_finding():
    spilling = statistics()
    spilling.resources.vector_spills = 3
    assert [analyze_arrays(each) for each in (spilling, statistics(registers=200), statistics(scratch=16))] == [
        None
    ] * 3


@pytest.mark.parametrize(
    ("language", "word"),
    [
        (common_pb2.LANGUAGE_HIP, "__launch_bounds__"),
        (common_pb2.LANGUAGE_TRITON, "waves_per_eu="),
        (common_pb2.LANGUAGE_OPENCL, "reqd_work_group_size"),
        (common_pb2.LANGUAGE_SHADER, "Tessellation"),
    ],
)
def test_hints_are_in_the_language_of_the_kernel(language, word):
    assert word in " ".join(analyze_arrays(statistics(language=language)).hints)
