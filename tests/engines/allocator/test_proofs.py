"""The checker proves the allocations of generated programs, and catches those that are spoilt."""

import pytest

from kernelfit_service.engines.allocator import Allocator
from kernelfit_service.engines.allocator.assignment import STORE, SWAP
from kernelfit_service.engines.allocator.machine import SCALAR, VECTOR
from kernelfit_service.engines.allocator.register_file import EVEN, NATURAL
from kernelfit_service.engines.occupancy import Usage
from kernelfit_service.readers.llvm_ir import read_kernels
from kernelfit_service.targets import find_target
from tests.support.allocation_checker import AllocationError, check_bank, check_plan, check_schedule
from tests.support.programs import random_kernel

USAGE = Usage(workgroup_size=64)
TARGETS = ("gfx803", "gfx900", "gfx942", "gfx1100", "gfx1201", "cypress", "mali-t860", "mali-g76", "mali-g710")


def allocator_for(seed, **shape):
    (kernel,) = read_kernels(random_kernel(seed, **shape))
    return Allocator(kernel)


def scheduled_for(seed, target="gfx900"):
    return allocator_for(seed).plan(find_target(target), USAGE).bodies()[-1].lowest_pressure()


@pytest.mark.parametrize("seed", range(16))
def test_every_family_allocates_random_programs_correctly(seed):
    allocator = allocator_for(seed, variables=6 + 3 * seed)
    for target in TARGETS:
        check_plan(allocator.plan(find_target(target), USAGE))


@pytest.mark.parametrize("seed", range(100, 124))
def test_spilling_meets_any_budget(seed):
    scheduled = scheduled_for(seed)
    check_schedule(scheduled)
    for bank, budget, alignment in (
        (VECTOR, 16, EVEN),
        (VECTOR, 21, NATURAL),
        (VECTOR, 30, EVEN),
        (SCALAR, 12, NATURAL),
    ):
        made = scheduled.allocate(bank, budget, alignment)
        check_bank(scheduled, bank, made, alignment, budget)
        assert made.spills is not None or scheduled.peak(bank) <= budget


def test_the_programs_include_irreducible_loops_and_phis_in_memory():
    kernels = [scheduled_for(seed) for seed in range(100, 108)]
    assert any(loop.irreducible for each in kernels for loop in each.program.kernel.loops)
    assert any(each.spills(VECTOR, 16).plan.memory_phis for each in kernels)


def without(kind):
    def spoil(made):
        made.assignment.moves = [[move for move in moves if move.kind != kind] for moves in made.assignment.moves]

    return spoil


def one_slot(made):
    made.spills.slots = dict.fromkeys(made.spills.slots, 0)


def one_register(made):
    made.assignment.homes = [0] * len(made.assignment.homes)


def no_edge_moves(made):
    made.assignment.entries = [[] for _ in made.assignment.entries]


@pytest.mark.parametrize("spoil", [without(STORE), without(SWAP), one_slot, one_register, no_edge_moves])
def test_the_checker_catches_a_spoilt_allocation(spoil):
    scheduled = scheduled_for(100)
    made = scheduled.allocate(VECTOR, 16, EVEN)
    spoil(made)
    with pytest.raises(AllocationError):
        check_bank(scheduled, VECTOR, made, EVEN, 16)


def test_the_checker_catches_a_count_that_is_too_low_and_a_wrong_order():
    scheduled = scheduled_for(100)
    with pytest.raises(AllocationError, match="not among"):
        check_bank(scheduled, VECTOR, scheduled.allocate(VECTOR, 16, EVEN), EVEN, 15)
    scheduled.orders[-1].operations = scheduled.orders[-1].operations[::-1]
    with pytest.raises(AllocationError, match="crossed"):
        check_schedule(scheduled)
