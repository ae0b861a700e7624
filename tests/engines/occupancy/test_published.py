"""Figures that others published or measured."""

import pytest

from kernelfit.v1 import occupancy_pb2 as pb
from kernelfit_service.engines.occupancy import Usage, budget, occupancy
from kernelfit_service.targets import find_target


def ask(target, size, registers=8, **usage):
    return occupancy(find_target(target), Usage(workgroup_size=size, vector_registers=registers, **usage))


@pytest.mark.parametrize(
    ("target", "size", "registers", "usage", "workgroups"),
    [
        # Measured on hardware: ROCm/rocm-systems#10618, and ROCm/rocm-libraries#12363.
        ("gfx942", 256, 8, {"scalar_registers": 92}, 7),
        ("gfx942", 256, 8, {"scalar_registers": 106}, 6),
        ("gfx1151", 128, 8, {"lds_bytes": 20480}, 6),
        ("gfx1151", 128, 8, {"lds_bytes": 40960}, 3),
        # openxla/xla#47468, ggml-org/llama.cpp#15103, ROCm/rocm-libraries#9708, radeon_gpu_profiler#52.
        ("MI300X", 256, 5, {"accumulation_registers": 128}, 3),
        ("gfx908", 256, 63, {"accumulation_registers": 64, "scalar_registers": 92}, 4),
        ("gfx1100", 256, 150, {}, 4),
        ("gfx1151", 256, 64, {"wave_size": 64}, 10),
        # Arm's GPU datasheet.
        ("mali-g57", 64, 40, {}, 8),
        ("mali-g710", 256, 32, {}, 8),
        ("mali-t860", 64, 4, {}, 4),
        ("mali-t860", 64, 6, {}, 2),
        ("mali-t860", 64, 9, {}, 1),
        ("mali-t860", 128, 9, {}, 0),
        ("mali-g71", 64, 64, {}, 6),
        # Radeon Compute Profiler's occupancy notes: a CU holds at most 8 workgroups, in 32 KiB of LDS.
        ("cypress", 64, 4, {}, 8),
        ("cypress", 64, 4, {"lds_bytes": 10000}, 3),
    ],
)
def test_resident_workgroups(target, size, registers, usage, workgroups):
    assert ask(target, size, registers, **usage).workgroups_per_unit == workgroups


@pytest.mark.parametrize(("sgprs", "vgprs", "max_waves"), [(40, 32, 8), (32, 60, 4)])
def test_the_shader_statistics_of_mesas_temporary_array_series(sgprs, vgprs, max_waves):
    result = ask("gfx700", 64, vgprs, scalar_registers=sgprs, trap_handler=False)
    assert (result.waves_per_simd, list(result.limiters)) == (max_waves, [pb.LIMITER_VECTOR_REGISTERS])


@pytest.mark.parametrize(
    ("size", "registers", "threads", "warps", "workgroups"),
    [(24, 32, 768, 3, 32), (8, 32, 768, 1, 96), (24, 33, 384, 3, 16), (8, 64, 384, 1, 48)],
)
def test_arms_answers_about_the_g76(size, registers, threads, warps, workgroups):
    result = ask("mali-g76", size, registers)
    assert (result.threads_per_unit, result.waves_per_workgroup, result.workgroups_per_unit) == (
        threads,
        warps,
        workgroups,
    )
    assert list(result.limiters) == [pb.LIMITER_WAVE_SLOTS if registers <= 32 else pb.LIMITER_VECTOR_REGISTERS]


def test_a_workgroup_of_four_idles_half_of_a_g76_warp():
    assert ask("mali-g76", 4).idle_lanes == 4


def test_local_memory_costs_mali_no_residency_up_to_the_api_limit():
    assert [ask("mali-g78", 64, lds_bytes=size).workgroups_per_unit for size in (0, 32768, 32769)] == [16, 16, 0]


@pytest.mark.parametrize(
    ("target", "addressable"),
    [
        ("gfx600", (104, 104, 104, 62)),
        ("gfx700", (104, 104, 104, 62)),
        ("fiji", (102, 102, 102, 90)),
        ("tonga", (90,) * 4),
    ],
)
def test_budgets_follow_the_formula_as_corrected_in_llvm_review_d18340(target, addressable):
    # 256 work-items put one wave on each SIMD; 8 of them stand for the review's workgroup of 2048.
    budgets = [
        budget(find_target(target), Usage(workgroup_size=256, trap_handler=False), waves) for waves in (1, 2, 4, 8)
    ]
    assert [allowed.vector_registers for allowed in budgets] == [256, 128, 64, 32]
    assert tuple(allowed.addressable_scalar_registers for allowed in budgets) == addressable


@pytest.mark.parametrize(("target", "registers"), [("gfx900", 64), ("gfx90a", 128), ("gfx1030", 128), ("gfx1100", 192)])
def test_the_register_budget_of_the_largest_workgroup_is_llvms(target, registers):
    assert budget(find_target(target), Usage(workgroup_size=1024)).vector_registers == registers
