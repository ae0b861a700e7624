import random

import pytest

from kernelfit_service.readers.items import Failure, Recorded
from tests.support import hip
from tests.support.logs import remark_lines
from tests.support.reading import failure_of, figures_of, read, resources

REMARKS = "-Rpass-analysis=kernel-resource-usage"
COUNTS = (
    "scalar_registers",
    "vector_registers",
    "scratch_bytes_per_lane",
    "scalar_spills",
    "vector_spills",
    "lds_bytes",
)


def counts(figures):
    return [resources(figures)[name] for name in COUNTS]


def text(*records):
    return "".join(line for record in records for line in record)


def shuffled(jobs, generator):
    """Each job's lines in their own order, in bursts."""
    jobs, lines = [list(job) for job in jobs], []
    while jobs := [job for job in jobs if job]:
        job, burst = generator.choice(jobs), generator.choice((1, 2, 5, 12, 30))
        lines += job[:burst]
        del job[:burst]
    return "".join(lines)


@pytest.mark.needs(*hip.TOOLS)
@pytest.mark.parametrize("target", hip.TARGETS)
def test_clangs_log_for_two_targets_agrees_with_its_object(target):
    binary, log = hip.hip("-c", REMARKS, "-fcolor-diagnostics")
    expected = {figures.kernel: counts(figures) for figures in figures_of(binary) if figures.target.id == target}
    found = figures_of(log, target)
    assert {figures.kernel: counts(figures) for figures in found} == expected
    assert [(figures.location.file, figures.location.line) for figures in found] == [("tiles.hip", 5)] * 2


@pytest.mark.needs(*hip.TOOLS)
def test_llcs_text_and_yaml():
    ir = hip.kernel_ir("no", "~{v40},~{a99}", lds=100) + hip.kernel_ir("b", "~{v7}").partition("\n")[2]
    flags = ("-mcpu=gfx942", "-pass-remarks-analysis=kernel-resource-usage", "-pass-remarks-output=out", "-o", "in.s")
    document, log = hip.run("llc-22", "in.ll", *flags, files={"in.ll": ir})
    found = figures_of(log, "gfx942")
    assert [(figures.kernel, figures.resources.vector_registers) for figures in found] == [("no", 41), ("b", 8)]
    assert (found[0].resources.accumulation_registers, found[0].resources.lds_bytes) == (100, 100)
    assert figures_of(document, "gfx942") == found
    named = figures_of(document, name="k-hip-amdgcn-amd-amdhsa-gfx942.opt.yaml")
    assert [(each.target.id, each.resources) for each in named] == [("gfx942", each.resources) for each in found]


@pytest.mark.parametrize("seed", range(4))
def test_interleaving_never_moves_a_figure_and_loses_no_kernel(seed):
    generator = random.Random(seed)
    right = ambiguous = 0
    for _ in range(60):
        figures = {f"k{index}": index + 1 for index in range(12)}
        places = ["t.h:4:1", "t.h:4:1", "<unknown>:0:0", "a.hip:9:1"]
        jobs = [[] for _ in range(generator.randint(2, 4))]
        for kernel, figure in figures.items():
            job = generator.randrange(len(jobs))
            jobs[job] += remark_lines(kernel, figure, generator.choice(places), old=job < seed)
            jobs[job] += ["[3/9] Building HIP object\n"]
        for item in read(shuffled(jobs, generator), "gfx900"):
            if isinstance(item, Recorded):
                assert counts(item.figures) == [figures.pop(item.figures.kernel)] * len(COUNTS)
                right += 1
            else:
                assert "ambiguous" in str(item.error)
                del figures[item.kernel]
                ambiguous += 1
        assert not figures
    assert right > ambiguous > 0


def test_interleaving_at_different_locations_is_no_obstacle():
    jobs = [remark_lines("same_name", index, f"{index}.hip:3:1") for index in range(1, 9)]
    found = figures_of(shuffled(jobs, random.Random(0)), "gfx900")
    assert sorted((figures.location.file, *counts(figures)) for figures in found) == [
        (f"{index}.hip", *[index] * len(COUNTS)) for index in range(1, 9)
    ]


def test_mixed_records_stand_if_their_figures_are_equal():
    log = text(*zip(remark_lines("a", 7), remark_lines("b", 7), strict=True))
    assert [figures.kernel for figures in figures_of(log, "gfx900")] == ["a", "b"]


def test_one_kernel_with_two_sets_of_figures_may_be_two_targets():
    items = read(text(remark_lines("k", 10), remark_lines("k", 20), remark_lines("other", 30)), "gfx900")
    assert [type(item) for item in items] == [Failure, Failure, Recorded]
    assert "several targets" in str(items[0].error)


def test_two_kernels_of_one_name_and_no_location_stay_two():
    log = text(remark_lines("k", 10, "<unknown>:0:0"), remark_lines("k", 20, "<unknown>:0:0"))
    assert [figures.resources.vector_registers for figures in figures_of(log, "gfx900")] == [10, 20]


def test_the_builds_commands_name_the_target():
    record = text(remark_lines("k", 10, agprs=True))
    for requested in ((), ("gfx942",)):
        (figures,) = figures_of(record + "hipcc --offload-arch=gfx90a:xnack-,gfx1100 -c k.hip\n", *requested)
        assert figures.target.id == "gfx90a:xnack-"
    assert "ambiguous" in failure_of("hipcc --offload-arch=gfx90a --offload-arch=gfx942 k.hip\n" + record, "gfx942")
    assert "with AGPRs" in failure_of(record, "gfx900")


def test_old_compilers_device_functions_are_left_out():
    log = text(*(remark_lines(name, 5, "<unknown>:0:0", old=True, function=name != "k") for name in ("f", "k", "g")))
    assert [figures.kernel for figures in figures_of(log, "gfx900")] == ["k"]


def test_incomplete_records_are_errors():
    lines = remark_lines("k", 10)
    assert "cut short" in failure_of(text(lines[:-1]), "gfx900")
    assert "names these remarks' kernel is missing" in failure_of(text(lines[2:]), "gfx900")
    garbled = [line.replace(" VGPRs: 10", " VGPRs: 1[2/9] Building0") for line in lines]
    assert all(isinstance(item, Failure) for item in read(text(garbled), "gfx900"))


@pytest.mark.parametrize(
    "form", ["remark: my dir/k.hip:8:1: {}", "my dir/k.hip:8:1: {}", "my dir/k.hip(8,1): remark: {}"]
)
def test_other_prefixes(form):
    fields = [line.partition("remark: ")[2].partition(" [-R")[0] for line in remark_lines("k", 10)]
    (figures,) = figures_of("\n".join(f"[job {n}] " + form.format(field) for n, field in enumerate(fields)), "gfx900")
    assert (figures.location.file, figures.location.line, *counts(figures)) == ("my dir/k.hip", 8, *[10] * 6)


@pytest.mark.needs(*hip.TOOLS)
@pytest.mark.parametrize(("feature", "expected"), [("+wavefrontsize64", 64), ("+wavefrontsize32", None)])
def test_the_printed_occupancy_can_give_wave64_away(feature, expected):
    flags = ("-mcpu=gfx1100", f"-mattr={feature}", "-pass-remarks-analysis=kernel-resource-usage", "-o", "out")
    log = hip.run("llc-22", "in.ll", *flags, files={"in.ll": hip.kernel_ir(clobbers="~{v99}")})[1]
    assert resources(figures_of(log, "gfx1100")[0]).get("wave_size") == expected
