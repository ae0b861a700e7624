import pytest

from kernelfit_service.targets import MaliTarget, all_targets, find_target
from kernelfit_service.targets.banks import banking


def test_each_lane_is_in_one_phase_and_a_phase_fits_the_banks():
    for target in all_targets():
        for wave_size in () if isinstance(target, MaliTarget) else target.wave_sizes:
            for write, size in [(write, size) for write in (False, True) for size in (1, 4, 8, 12, 16)]:
                layout = banking(target, wave_size, write=write, size=size)
                assert sorted(lane for phase in layout.phases for lane in phase) == list(range(wave_size))
                assert max(map(len, layout.phases)) * size <= layout.banks * 4


@pytest.mark.parametrize(
    ("target", "wave_size", "write", "size", "confirmed"),
    [
        ("gfx942", 64, False, 16, True),
        ("gfx942", 64, True, 8, False),
        ("gfx900", 64, False, 4, True),
        ("gfx900", 64, False, 16, False),
        ("gfx703", 64, False, 4, False),
        ("gfx1100", 32, False, 4, True),
        ("gfx1100", 64, False, 4, False),
        ("gfx1100", 32, True, 4, False),
        ("gfx1030", 32, False, 4, False),
        ("cypress", 64, False, 4, False),
    ],
)
def test_only_what_a_source_states_is_confirmed(target, wave_size, write, size, confirmed):
    assert banking(find_target(target), wave_size, write=write, size=size).confirmed == confirmed
