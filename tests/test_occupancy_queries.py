import pytest

from kernelfit.v1.occupancy_pb2 import OccupancyQuery, OccupancyTable
from kernelfit_service.errors import InputError, LimitError
from kernelfit_service.occupancy_queries import MAX_TABLE_ROWS, answer_query, answer_table


def test_what_is_not_given_stays_unknown_and_is_listed():
    report = answer_query(OccupancyQuery(target="gfx900", workgroup_size=256, vector_registers=40))
    assert not report.resources.HasField("scalar_registers")
    assert ["SGPR" in assumption for assumption in report.assumptions] == [True]


def test_registers_that_the_target_lacks_are_an_obstacle_and_no_step():
    query = OccupancyQuery(target="gfx900", workgroup_size=256, vector_registers=30, accumulation_registers=4)
    result = answer_query(query).occupancy
    assert "no AGPRs" in result.launch_obstacles[0]
    assert not result.HasField("next_step")


def test_a_wanted_number_of_waves_rounds_up_to_whole_workgroups():
    query = OccupancyQuery(target="gfx900", workgroup_size=512, wanted_waves_per_simd=3)
    allowed = answer_query(query).occupancy.budget
    assert (allowed.workgroups_per_unit, allowed.vector_registers, allowed.lds_bytes) == (2, 64, 32768)


def test_a_figure_that_rests_on_an_unconfirmed_fact_says_so():
    def caveats(registers):
        return answer_query(
            OccupancyQuery(target="gfx803", workgroup_size=256, vector_registers=registers)
        ).occupancy.unconfirmed

    assert "Polaris" in caveats(8)[0]
    assert not caveats(32)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"workgroup_size": 0}, "at least 1"),
        ({"lds_bytes": 2**32 - 1}, "plausible"),
        ({"mode": {"wave_size": 32}}, "waves of 64"),
        ({"wanted_workgroups_per_unit": 11}, "from 1 to 10"),
        ({"wanted_waves_per_simd": float("nan")}, "from 1 to 10"),
    ],
)
def test_a_senseless_query_names_the_cause(query, cause):
    with pytest.raises(InputError, match=cause):
        answer_query(OccupancyQuery(**{"target": "gfx900", "workgroup_size": 256, **query}))


def test_a_column_of_one_value_holds_for_every_row():
    table = OccupancyTable(target="gfx900", workgroup_size=[256], vector_registers=[32, 60, 300])
    assert list(answer_table(table).workgroups_per_unit) == [8, 4, 0]


def test_ragged_and_overlong_tables_are_refused():
    with pytest.raises(InputError, match="lds_bytes has 2"):
        answer_table(OccupancyTable(target="gfx900", workgroup_size=[64] * 3, lds_bytes=[0, 0]))
    with pytest.raises(LimitError):
        answer_table(OccupancyTable(target="gfx900", workgroup_size=[64] * (MAX_TABLE_ROWS + 1)))
