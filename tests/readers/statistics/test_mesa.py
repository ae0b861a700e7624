import textwrap

import pytest

from kernelfit.v1.options_pb2 import LDS_UNIT_BYTES, LDS_UNIT_GRANULES
from kernelfit_service.errors import NoKernelsError
from tests.support import logs
from tests.support.reading import failure_of, figures_of, read, resources

LINE = logs.RADEONSI.format(lds=4)


def newest(lds, stage="CS"):
    return logs.RADEONSI.format(lds=lds) + logs.RADEONSI_NEWEST.format(stage=stage)


def test_two_lines_as_a_mail_wrapped_them():
    # Nicolai Hähnle on mesa-dev, August 2016, "radeonsi: improve handling of temporary arrays".
    mail = (
        "Before: Shader Stats: SGPRS: 40 VGPRS: 32 Code Size: 3316 LDS: 0 \n"
        "Scratch: 132096 Max Waves: 8 Spilled SGPRs: 0 Spilled VGPRs: 0\n"
        "After: Shader Stats: SGPRS: 32 VGPRS: 60 Code Size: 3068 LDS: 0 Scratch: \n"
        "26624 Max Waves: 4 Spilled SGPRs: 0 Spilled VGPRs: 0\n"
    )
    found = [
        (each.kernel, each.resources.vector_registers, each.resources.scratch_bytes_per_lane, each.trap_handler)
        for each in figures_of(mail, "gfx803")
    ]
    assert found == [("Before", 32, 2064, False), ("After", 60, 416, False)]


@pytest.mark.parametrize(
    "suffix",
    [
        "",
        " PrivMem VGPRs: 0",
        " PrivMem VGPRs: 0 DivergentLoop: 0, InlineUniforms: 0, ParamExports: 2, (VS, W64)",
        " PrivMem VGPRs: 0 Outputs: 2 PatchOutputs: 0 DivergentLoop: 0 InlineUniforms: 0 (VS, W64)",
    ],
)
def test_older_generations_count_lds_in_granules(suffix):
    (figures,) = figures_of(LINE + suffix, "gfx900")
    assert resources(figures) == {
        "vector_registers": 36,
        "allocated_vector_registers": 36,
        "vector_spills": 3,
        "scalar_registers": 48,
        "allocated_scalar_registers": 48,
        "scalar_spills": 1,
        "lds_bytes": 2048,
        "scratch_bytes_per_wave": 1024,
        "scratch_bytes_per_lane": 16,
        "code_bytes": 2040,
        "wave_size": 64,
    }
    assert (figures.graphics, figures.compiler_waves_per_simd) == ("VS" in suffix, 7)
    assert figures_of(LINE + suffix, "gfx600")[0].resources.lds_bytes == 1024


def test_the_newest_text_needs_the_lds_unit_only_where_both_are_possible():
    assert "--lds-unit" in failure_of(newest(8), "gfx1100")
    for text, unit, expected in (
        (newest(0), None, 0),
        (newest(4096), None, 4096),
        (newest(8), LDS_UNIT_BYTES, 8),
        (newest(8), LDS_UNIT_GRANULES, 4096),
        (newest(8, "PS"), LDS_UNIT_GRANULES, 8192),
    ):
        assert figures_of(text, "gfx1100", lds_unit=unit)[0].resources.lds_bytes == expected


def test_scratch_is_divided_by_the_wave_size():
    assert figures_of(newest(0), "gfx1030")[0].resources.scratch_bytes_per_lane == 32
    assert "--wave-size" in failure_of(LINE, "gfx1030")
    assert figures_of(LINE, "gfx1030", wave_size=64)[0].resources.scratch_bytes_per_lane == 16


@pytest.mark.parametrize(("line", "target"), [(newest(4096), "gfx1030"), (logs.VALHALL, "g78"), (logs.R600, "cypress")])
def test_any_wrapping_gives_the_same_figures(line, target):
    (expected,) = figures_of(line, target)
    for width in range(40, 200):
        (figures,) = figures_of(textwrap.fill(line, width) + "\n\n12\nCheers,\n", target)
        assert figures == expected, width


def test_a_line_names_no_target_so_one_must_be_given():
    assert "-t" in failure_of(LINE)
    assert "--what-if" in failure_of(LINE, "gfx803", "gfx900")
    assert "not mali-g76" in failure_of(LINE, "mali-g76")
    assert "RDNA, not gfx900" in failure_of(newest(0), "gfx900")
    assert [figures.target.id for figures in figures_of(LINE, "gfx803", "gfx900", what_if=True)] == ["gfx803"]
    both = figures_of(f"{LINE}\n{logs.R600}", "cypress", "gfx900")
    assert [figures.target.id for figures in both] == ["gfx900", "cypress"]


def test_a_cut_line_fails_alone():
    failure, found = read(f"{LINE[:50]}\n{LINE}\n", "gfx900")
    assert "line 1: the statistics line is cut short" in str(failure.error)
    assert found.figures.resources.vector_registers == 36
    assert "cut short" in failure_of(LINE[:-10], "gfx900")
    assert "cut short" in failure_of(logs.VALHALL[:150], "g78")


def test_dumped_blocks():
    assert resources(figures_of(logs.RADEONSI_BLOCK, "gfx900")[0]) == resources(figures_of(LINE, "gfx900")[0])
    assert figures_of(logs.RADEONSI_BLOCK.replace("2048 bytes", "3 blocks"), "gfx900")[0].resources.lds_bytes == 1536
    radv = (
        "*** SHADER STATS ***\nDriver pipeline hash: 18446744073709551000\nSGPRs: 128\nVGPRs: 48\nLDS size: 1024\n"
        "Scratch size: 256\nSubgroups per SIMD: 16\nPre-Sched VGPRs: 30\n********************\n"
    )
    (figures,) = figures_of(radv, "gfx1030", wave_size=32)
    assert (figures.compiler, figures.cu_mode, figures.resources.scratch_bytes_per_lane) == ("RADV", True, 8)
    assert "scalar_registers" not in resources(figures)


def test_mixed_blocks_give_no_figures():
    first = logs.RADEONSI_BLOCK.splitlines(keepends=True)
    second = logs.RADEONSI_BLOCK.replace("36", "99").splitlines(keepends=True)
    items = read("".join(first[:2] + second[:2] + first[2:] + second[2:]), "gfx900")
    assert len(items) == 2
    assert all("mixed" in str(item.error) for item in items)


def test_r600():
    (figures,) = figures_of(logs.R600, "cypress")
    assert figures.kernel == "blur.shader_test CS"
    assert resources(figures) == {"vector_registers": 14, "code_bytes": 848, "wave_size": 64}


@pytest.mark.parametrize(
    ("items", "target", "used", "allocated"),
    [
        ("90 inst, 41 bundles, 70 quadwords, 6 registers, 2 threads, 0 loops, 2:3 spills:fills", "t860", 6, 8),
        ("90 inst, 41 bundles, 3 registers, 4 threads, 70 quadwords, 0 loops, 2:3 spills:fills", "t860", 3, 4),
        ("120 inst, 80 tuples, 14 clauses, 3.25 cycles, 74 quadwords, 2 threads, 2:3 spills:fills", "g76", None, 32),
        ("120 instrs, 80 tuples, 1 threads, 2:3 spills:fills, 0 spill cost, 28 registers used", "g76", 28, 64),
        ("130 inst, 4.0 cycles, 1.1 fma, 72 quadwords, 1 threads, 0 loops, 2:3 spills:fills", "g720", None, 64),
    ],
)
def test_panfrosts_thread_ratio_gives_the_registers_allocated(items, target, used, allocated):
    (figures,) = figures_of(f"MESA_SHADER_FRAGMENT shader: {items}", target)
    found = resources(figures)
    assert (found.get("vector_registers"), found["allocated_vector_registers"]) == (used, allocated)
    assert (found["vector_spills"], figures.graphics) == (2, True)


def test_panfrosts_figures_are_not_given_to_another_architecture():
    assert "Valhall" in failure_of(logs.VALHALL, "mali-g76")


def test_other_drivers_and_source_code_are_not_records():
    with pytest.raises(NoKernelsError):
        read('FS shader: 12 inst, 4 threads, 0 loops\n"Shader Stats: SGPRS: %d VGPRS: %d"\n', "gfx900")
