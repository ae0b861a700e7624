"""Our occupancy beside the one that the real back end prints."""

import random

import pytest

from kernelfit.v1 import occupancy_pb2 as pb
from kernelfit.v1.options_pb2 import LaunchRule
from kernelfit_service.targets import GcnTarget, all_targets
from tests.support.jobs import figures
from tests.support.kernels import MESA, function_using, kernel_using, module_of

COMPILABLE = [target for target in all_targets() if isinstance(target, GcnTarget) and target.compilable]


@pytest.mark.parametrize("target", [t for t in COMPILABLE if t.id == t.processor], ids=lambda target: target.id)
def test_registers_alone_limit_waves_exactly_as_llvm_says(target):
    size = target.wave_sizes[0]
    counts = random.Random(target.id).sample(range(30, 257), 4)
    ir = module_of(*(function_using(f"k{count}", vgprs=count, size=f"{size},{size}") for count in counts), triple=MESA)
    reports = figures(ir, target.id)
    assert {report.kernel: report.resources.vector_registers for report in reports} == {f"k{n}": n for n in counts}
    assert [r.occupancy.waves_per_simd for r in reports] == [r.occupancy.compiler_waves_per_simd for r in reports]


@pytest.mark.parametrize(
    ("target", "kernel", "launch", "llvm", "ours", "reason"),
    [
        ("gfx900", {"triple": MESA, "sgprs": 80}, {}, 9, 8, "granule of 16"),
        ("gfx700", {"triple": MESA, "sgprs": 100}, {}, 5, 4, "SGPR table"),
        ("gfx942", {"sgprs": 86}, {}, 8, 7, "trap handler"),
        ("gfx802", {}, {}, 8, 7, "trap handler"),
        ("gfx942", {"lds": 13000}, {}, 5, 4, "512-byte granule"),
        ("gfx950", {"lds": 32768}, {}, 5, 4, "1280-byte granule"),
        ("gfx1030", {"lds": 2560, "size": "32,32"}, {}, 13, 10.5, "1024-byte granule"),
        ("gfx900", {"vgprs": 84, "size": "512,512"}, {}, 3, 2, "whole or not at all"),
        ("gfx900", {"vgprs": 200, "size": "1024,1024"}, {}, 1, 0, "never prints less than 1"),
        ("gfx900", {"lds": 65536, "size": "64,64"}, {}, 1, 0.25, "busiest SIMD"),
        ("gfx900", {"lds": 32768, "size": "1,1024"}, {"workgroup_size": [256]}, 8, 2, "best workgroup size"),
        ("gfx900", {"size": "1,1024"}, {}, 10, 8, "best workgroup size"),
        ("gfx900", {"triple": MESA, "size": "768,768"}, {}, 9, 6, "pads the descriptor to 81"),
        ("polaris10", {"triple": MESA}, {}, 10, 8, "8 wave slots"),
        ("gfx942", {}, {"dynamic_lds_bytes": 32768}, 8, 2, "dynamic LDS"),
    ],
)
def test_each_known_difference_is_shown_with_its_reason(target, kernel, launch, llvm, ours, reason):
    (report,) = figures(kernel_using(**kernel), target, launch_rules=[LaunchRule(**launch)])
    assert (report.occupancy.compiler_waves_per_simd, report.occupancy.waves_per_simd) == (llvm, ours)
    assert reason in " ".join(report.occupancy.compiler_differences)


def test_no_random_kernel_differs_from_llvm_for_an_unknown_reason():
    generator = random.Random(7)
    for _ in range(250):
        target = generator.choice(COMPILABLE)
        size = generator.choice([32, 64, 96, 128, 192, 256, 320, 512, 768, 1024])
        kernel = {
            "vgprs": generator.randint(1, 64),
            "sgprs": generator.randint(0, 88),
            "lds": generator.choice([0, generator.randint(1, 32768)]),
            "size": f"{generator.choice([1, size])},{size}",
        }
        (report,) = figures(kernel_using(MESA, **kernel), target.id)
        assert not report.HasField("error")
        assert "does not know" not in " ".join(report.occupancy.compiler_differences), (target.id, kernel)


def test_padding_that_only_ties_with_lds_is_no_limiter_but_must_go_for_the_next_step():
    (report,) = figures(kernel_using(lds=32768), "gfx942")
    assert (report.resources.vector_registers, report.resources.allocated_vector_registers) == (1, 169)
    assert list(report.occupancy.limiters) == [pb.LIMITER_LDS]
    reductions = {reduction.limiter: reduction.padded for reduction in report.occupancy.next_step.reductions}
    assert reductions == {pb.LIMITER_VECTOR_REGISTERS: True, pb.LIMITER_LDS: False}
