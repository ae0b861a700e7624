import json

from kernelfit_service.readers.items import Failure
from tests.support.logs import MALIOC, MALIOC_JSON
from tests.support.reading import failure_of, figures_of, read, resources

HEADER, _, MAIN = MALIOC.partition("Main shader")


def test_text():
    (figures,) = figures_of(MALIOC)
    assert (figures.target.id, figures.compiler, figures.graphics) == ("mali-g76", "Mali Offline Compiler 8.4.1", False)
    assert resources(figures) == {
        "vector_registers": 40,
        "uniform_registers": 12,
        "wave_size": 8,
        "scratch_bytes_per_lane": 0,
        "vector_spills": 0,
    }


def test_the_newer_stack_lines():
    stack = "Shared storage size: 512 bytes\nStack use: 48 bytes\n - Spill region: 32 bytes"
    (figures,) = figures_of(MALIOC.replace("Stack spilling: false", stack).replace("Mali-G76", "Immortalis-G720"))
    assert (figures.target.id, figures.resources.lds_bytes) == ("mali-g720", 512)
    assert figures.resources.scratch_bytes_per_lane == 48
    assert "vector_spills" not in resources(figures)
    assert "32 bytes" in figures.notes[0]


def test_variants_and_successive_reports_keep_their_own_core():
    variants = f"Position variant{MAIN.replace('40', '20')}Varying variant{MAIN.replace('40', '30')}"
    found = figures_of(f"{HEADER}Main shader\n{variants}" + MALIOC.replace("G76", "G78"))
    assert [(figures.kernel, figures.target.id, figures.resources.vector_registers) for figures in found] == [
        ("Position variant", "mali-g76", 20),
        ("Varying variant", "mali-g76", 30),
        ("Main shader", "mali-g78", 40),
    ]


def test_mixed_reports_give_no_figures():
    items = read(HEADER + HEADER.replace("G76", "G78") + f"Main shader{MAIN}Main shader{MAIN.replace('40', '20')}")
    assert [type(item) for item in items] == [Failure, Failure]


def test_figures_that_follow_another_cores_header_are_not_that_cores():
    assert "ambiguous" in failure_of(f"{HEADER}Main shader\n{HEADER.replace('G76', 'G78')}{MAIN}")


def test_an_occupancy_that_differs_from_the_datasheets_is_shown():
    assert figures_of(MALIOC)[0].notes == []
    assert "prints 50% occupancy" in figures_of(MALIOC.replace("G76", "G71"))[0].notes[0]


def test_json():
    for text in (MALIOC_JSON, json.dumps(json.loads(MALIOC_JSON))):
        (figures,) = figures_of(text)
        assert (figures.kernel, figures.target.id, figures.graphics) == ("a[0].frag", "mali-g78", True)
        assert (figures.resources.vector_registers, figures.resources.scratch_bytes_per_lane) == (64, 24)
    assert "cut short" in failure_of(MALIOC_JSON[:-40])
