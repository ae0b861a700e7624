import csv
import io
import json

import pytest

from kernelfit.v1.options_pb2 import SCRATCH_UNIT_LANE, SCRATCH_UNIT_WAVE
from kernelfit_service.errors import NoKernelsError
from tests.support import logs
from tests.support.reading import failure_of, figures_of, read, resources


def test_rga():
    (figures,) = figures_of(logs.RGA)
    assert (figures.target.id, figures.required_size) == ("gfx1030", (256,))
    assert resources(figures) == {
        "vector_registers": 41,
        "scalar_registers": 22,
        "lds_bytes": 4096,
        "scratch_bytes_per_lane": 0,
        "scalar_spills": 0,
        "code_bytes": 1876,
        "wave_size": 32,
    }


def test_rgas_count_includes_agprs():
    found = resources(figures_of(logs.RGA.replace("gfx1030,0,256,32", "gfx942,0,256,64"))[0])
    assert (found["combined_vector_registers"], found.get("vector_registers")) == (41, None)


def test_scratch_of_unknown_unit_names_the_option():
    text = logs.RGA.replace("gfx1030,0", "gfx1030,640")
    assert "--scratch-unit" in failure_of(text)
    assert figures_of(text, scratch_unit=SCRATCH_UNIT_LANE)[0].resources.scratch_bytes_per_lane == 640
    assert figures_of(text, scratch_unit=SCRATCH_UNIT_WAVE)[0].resources.scratch_bytes_per_lane == 20


def test_fossilize():
    compute, fragment = figures_of(logs.FOSSILIZE, "gfx1030")
    assert (compute.kernel, compute.graphics, compute.cu_mode) == ("00ab12cd34ef5678 Compute Shader", False, True)
    assert (compute.resources.allocated_vector_registers, compute.resources.lds_bytes) == (48, 4096)
    assert (compute.resources.scratch_bytes_per_lane, compute.resources.vector_spills) == (24, 5)
    assert (fragment.graphics, fragment.resources.wave_size) == (True, 64)
    assert "lds_bytes" not in resources(fragment)


def test_our_own_fields_as_csv_and_as_json():
    gemm, scan = found = figures_of(logs.OWN_CSV)
    assert (gemm.target.id, gemm.resources.lds_bytes, gemm.required_size) == ("gfx942", 32768, (256,))
    assert scan.kernel == "scan<int, 4>"
    assert resources(scan) == {"vector_registers": 33, "scratch_bytes_per_lane": 16, "wave_size": 8}
    entries = json.loads(logs.OWN_JSON)
    for text in (logs.OWN_JSON, json.dumps({"reports": entries}), "\n".join(map(json.dumps, entries))):
        assert figures_of(text) == found


@pytest.mark.parametrize("sample", ["rga", "fossilize", "own csv"])
@pytest.mark.parametrize("separator", [";", "\t", "|"])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_as_a_spreadsheet_saves_it(sample, separator, quoting):
    text, targets = logs.SAMPLES[sample]
    header, *rows = csv.reader(io.StringIO(text))
    blank = [""] * len(header)
    table = [
        ["VGPRs, nightly", *blank[1:]],
        blank,
        [name.title() for name in header],
        blank,
        *rows,
        ["Total", *["9"] * len(blank[1:])],
    ]
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator, quoting=quoting).writerows([*row, ""] for row in table)
    assert figures_of(f"\ufeffsep={separator}\r\n{saved.getvalue()}", *targets) == figures_of(text, *targets)


@pytest.mark.parametrize("cell", ["4096", " 4096 ", "4096.0", "4096,00", "4,096", "4.096", "4 096"])
def test_spellings_of_a_number(cell):
    assert figures_of(f"kernel;vgprs;lds\nk;8;{cell}\n", "gfx900")[0].resources.lds_bytes == 4096


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("k,gfx900,8,4.000", "may mean 4 or 4000"),
        ("k,gfx900,8,4K", "not a whole number"),
        ("k,gfx900,many,", "not a whole number"),
        ("k,gfx900,-8,0", "not a whole number"),
        ("k,gfx900,8,9999999999", "no GPU can have"),
        ("k,gfx900,,0", "no count of vector registers"),
        ("k,gfx900,8", "3 cells, and its header 4"),
        ("k,gfx900,8,4,096", "5 cells, and its header 4"),
        ("k,gfx999,8,0", "unknown target"),
    ],
)
def test_a_bad_row_fails_alone(row, cause):
    failure, good = read(f"kernel,target,vgprs,lds\n{row}\ngood,gfx900,8,0\n")
    assert "line 2: " in str(failure.error)
    assert cause in str(failure.error)
    assert good.figures.kernel == "good"


def test_a_cell_over_several_lines():
    (figures,) = figures_of('kernel,remark,vgprs\nk,"one,\ntwo",8\n', "gfx900")
    assert figures.resources.vector_registers == 8


def test_a_first_cell_over_several_lines():
    assert figures_of('kernel,vgprs\n"one\ntwo",8\n', "gfx900")[0].kernel == "one\ntwo"


def test_broken_json_says_so():
    assert "cut short or malformed" in failure_of(logs.OWN_JSON[:-20])


def test_kernelfits_own_report_is_not_read_back_as_a_record():
    report = {"kernel": "k", "target": "mali-g76", "origin": "ORIGIN_ESTIMATED", "resources": {"vector_registers": 8}}
    with pytest.raises(NoKernelsError, match="kernelfit report"):
        read(json.dumps({"reports": [report]}))
    del report["origin"]  # as from `kernelfit occupancy`
    with pytest.raises(NoKernelsError):
        read(json.dumps({"format_version": 1, "reports": [report]}))


def test_an_unclosed_quote_is_not_passed_over():
    assert "quote is not closed" in failure_of('kernel,vgprs\n"a,8\nb,8\n', "gfx900")


def test_other_output_is_not_taken_for_a_row():
    assert len(figures_of(logs.RGA + "Linking\nBuilt targets 1, 2, 3\n" + logs.RGA.splitlines()[1])) == 2
    row, other = read("kernel,vgprs\nk,8\nLinking\nwarnings, 12\n", "gfx900")
    assert row.figures.kernel == "k"
    assert "ambiguous" in str(other.error)


@pytest.mark.parametrize("heading", ["LDS (bytes)", "LDS Size", "LDS size [bytes]"])
def test_headings_as_people_write_them(heading):
    (figures,) = figures_of(f"Kernel Name,VGPRs,{heading},Workgroup size\nk,8,4096,16x4\n", "gfx900")
    assert (figures.kernel, figures.resources.lds_bytes, figures.required_size) == ("k", 4096, (16, 4, 1))


@pytest.mark.parametrize("heading", ["LDS (KiB)", "Shared memory", "num_sgprs", "AGPR count"])
def test_a_column_that_seems_to_limit_occupancy_is_not_passed_over(heading):
    assert "name it so" in failure_of(f"kernel,vgprs,{heading}\nk,8,48\n", "gfx942")


def test_other_columns_about_lds_are_passed_over():
    assert figures_of("kernel,vgprs,LDS bank conflicts\nk,8,48\n", "gfx942")[0].kernel == "k"
