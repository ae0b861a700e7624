"""Every derived figure is checked by brute force against the forward calculation, on random kernels."""

import random
from dataclasses import replace

import pytest

from kernelfit.v1 import occupancy_pb2 as pb
from kernelfit_service.engines.occupancy import Usage, budget, occupancy, register_steps, workgroups_per_unit
from kernelfit_service.occupancy_queries import answer_table
from kernelfit_service.targets import GcnTarget, all_targets, find_target

FIELDS = {
    pb.LIMITER_VECTOR_REGISTERS: "vector_registers",
    pb.LIMITER_SCALAR_REGISTERS: "scalar_registers",
    pb.LIMITER_LDS: "lds_bytes",
}


def random_cases(seed, count=400):
    generator = random.Random(seed)
    for _ in range(count):
        target = generator.choice(all_targets())
        yield (
            target,
            Usage(
                workgroup_size=generator.choice([generator.randint(1, target.max_workgroup_size), 64, 128, 256]),
                vector_registers=generator.randint(1, target.max_vector_registers) // generator.choice([1, 2, 4]),
                scalar_registers=generator.randint(0, 96) if isinstance(target, GcnTarget) else 0,
                lds_bytes=generator.choice([0, generator.randint(1, target.max_lds_bytes) // generator.choice([1, 8])]),
                wave_size=generator.choice(target.wave_sizes),
                cu_mode=generator.random() < 0.3,
                trap_handler=generator.random() < 0.5,
            ),
        )


def test_headroom_is_exact():
    for target, usage in random_cases(1):
        result = occupancy(target, usage)
        for limit in result.limits:
            if limit.HasField("headroom") and limit.used + limit.headroom < target.max_vector_registers + (
                limit.limiter == pb.LIMITER_LDS
            ) * (1 << 20):
                most = limit.used + limit.headroom
                at, past = (replace(usage, **{FIELDS[limit.limiter]: amount}) for amount in (most, most + 1))
                assert workgroups_per_unit(target, at) == result.workgroups_per_unit
                assert workgroups_per_unit(target, past) < result.workgroups_per_unit


def test_the_next_step_is_the_least_change_and_needs_every_reduction():
    steps = 0
    for target, usage in random_cases(2):
        result = occupancy(target, usage)
        if not result.HasField("next_step"):
            bare = replace(usage, vector_registers=0, scalar_registers=0, lds_bytes=0)
            assert workgroups_per_unit(target, bare) == result.workgroups_per_unit
            continue
        steps += 1
        changes = {FIELDS[reduction.limiter]: reduction.at_most for reduction in result.next_step.reductions}
        assert workgroups_per_unit(target, replace(usage, **changes)) == result.next_step.workgroups_per_unit
        assert result.next_step.workgroups_per_unit > result.workgroups_per_unit
        for name, amount in changes.items():
            short = replace(usage, **changes | {name: amount + 1})
            assert workgroups_per_unit(target, short) == result.workgroups_per_unit
    assert steps > 100


def test_a_budget_reaches_its_residency_and_one_more_of_anything_does_not():
    for target, usage in random_cases(3):
        wanted = max(workgroups_per_unit(target, usage), 1)
        if (allowed := budget(target, usage, wanted)) is None:
            assert usage.workgroup_size > target.max_workgroup_size
            continue
        amounts = {name: getattr(allowed, name) for name in FIELDS.values()}
        assert workgroups_per_unit(target, replace(usage, **amounts)) >= wanted
        for name, amount in amounts.items():
            assert workgroups_per_unit(target, replace(usage, **amounts | {name: amount + 1})) < wanted


def test_sweeps_and_the_best_size_agree_with_single_questions():
    for target, usage in random_cases(4, 120):
        result = occupancy(target, usage, with_sweeps=True)
        for name in ("scalar_registers", "lds_bytes", "workgroup_size"):
            for step in getattr(result.sweeps, name):
                assert workgroups_per_unit(target, replace(usage, **{name: step.up_to})) == step.workgroups_per_unit
        steps = register_steps(target, usage)
        for count in range(1, target.max_vector_registers + 1, 3):
            expected = next((step.workgroups for step in steps if count <= step.vector_registers), 0)
            assert workgroups_per_unit(target, replace(usage, vector_registers=count)) == expected
        sizes = range(4, target.max_workgroup_size + 1, 4)
        most = max(size * workgroups_per_unit(target, replace(usage, workgroup_size=size)) for size in sizes)
        assert result.best_threads_per_unit == most


def test_a_kernel_that_cannot_launch_says_why():
    for target, usage in random_cases(5):
        result = occupancy(
            target, replace(usage, lds_bytes=usage.lds_bytes * 3, workgroup_size=usage.workgroup_size * 2)
        )
        assert bool(result.launch_obstacles) == (result.workgroups_per_unit == 0)
        assert result.limiters


@pytest.mark.parametrize("name", ["gfx900", "gfx908", "gfx942", "gfx1100", "tonga", "cypress", "mali-g76", "mali-t860"])
def test_a_table_gives_what_its_rows_give_one_by_one(name):
    generator, target = random.Random(name), find_target(name)
    tops = {
        "workgroup_size": 1100,
        "vector_registers": 280,
        "accumulation_registers": 280,
        "scalar_registers": 120,
        "lds_bytes": 70000,
    }
    rows = [
        {
            key: (key == "workgroup_size") + generator.randint(0, top) // generator.choice([1, 8, 10**6])
            for key, top in tops.items()
        }
        for _ in range(500)
    ]
    columns = answer_table(pb.OccupancyTable(target=name, **{key: [row[key] for row in rows] for key in tops}))
    singles = [occupancy(target, Usage(**row)) for row in rows]
    assert list(columns.workgroups_per_unit) == [single.workgroups_per_unit for single in singles]
    assert list(columns.waves_per_unit) == [single.waves_per_unit for single in singles]
    assert list(columns.limiter_mask) == [sum(1 << limiter for limiter in single.limiters) for single in singles]
