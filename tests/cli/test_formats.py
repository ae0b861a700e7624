"""What every format must keep: assumptions marked, and names as text."""

import csv
import json
import os
import re
from pathlib import Path

import jsonschema
import pytest
from markdown_it import MarkdownIt

from tests.support.reports import HOSTILE, entry, estimate, failure, hostile_entry, instance
from tests.support.requirements import lacking


@pytest.fixture
def hostile(saved):
    saved("old.json", hostile_entry(), entry(), entry(input=HOSTILE))
    saved("new.json", hostile_entry(waves=2, scratch=64), entry(), failure(input="b", message=HOSTILE))
    return [
        ("show", "new.json"),
        ("show", "new.json", "--full"),
        ("diff", "old.json", "new.json"),
        ("check", "new.json", "--baseline", "old.json"),
    ]


def test_names_cannot_steer_a_terminal(kernelfit, hostile):
    for command in hostile:
        text = kernelfit(*command).out
        assert "onerror" in text
        assert text.replace("\n", "").isprintable()


def test_names_are_not_markdown(kernelfit, hostile):
    for command in hostile:
        blocks = (
            MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(kernelfit(*command, "-f", "markdown").out)
        )
        inline = [token for block in blocks for token in block.children or ()]
        assert any("onerror" in token.content for token in inline)
        assert not {token.type for token in [*blocks, *inline]} & {
            "link_open",
            "image",
            "html_block",
            "em_open",
            "s_open",
        }
        assert {token.content for token in inline if token.type == "html_inline"} <= {"<br>"}
        assert not [token for token in inline if token.type == "text" and re.search(r"@all|#1|://", token.content)]
        assert not [block for block in blocks if block.tag == "h1"]


def test_markdown_fits_a_comment(kernelfit, saved):
    text = kernelfit("show", saved("r", *(entry(f"kernel{n}") for n in range(2000))), "--top", 0, "-f", "markdown").out
    assert len(text) < 65_536
    assert "left out" in text


def test_names_are_not_formulas(kernelfit, hostile):
    for command in (hostile[0], hostile[2]):
        cells = [cell for row in csv.reader(kernelfit(*command, "-f", "csv").out.splitlines()) for cell in row]
        assert any(cell.startswith("'=</script>") for cell in cells)
        assert not [cell for cell in cells if cell.startswith(("=", "@", "+", "-"))]


def test_an_unknown_figure_is_an_empty_cell_and_a_known_zero_is_not(kernelfit, saved):
    (row,) = csv.DictReader(kernelfit("show", saved("r", entry()), "-f", "csv").out.splitlines())
    assert (row["scalar_registers"], row["scratch_bytes_per_lane"], row["waves_per_simd"]) == ("", "0", "8")


@pytest.mark.parametrize(
    "command",
    [
        *(f"show new -f {form}" for form in ("table", "markdown", "csv", "sarif")),
        "show new -k k",
        *(f"diff old new -f {form}" for form in ("table", "markdown", "csv", "json")),
        *(f"check new --baseline old -f {form}" for form in ("table", "markdown", "json", "sarif")),
    ],
)
def test_an_assumed_launch_is_marked_in_every_output(kernelfit, saved, command):
    def says_so(assumed):
        saved("old", entry(assumed=assumed), entry("j"))
        saved("new", entry(waves=2, assumed=assumed), entry("j"))
        text = kernelfit(*command.split()).out
        return bool(re.search(r"workgroup size 256|\(assumed\)|launch is assumed", text))

    assert (says_so(True), says_so(False)) == (True, False)


def test_estimates_doubts_and_the_compilers_own_figure_are_marked(kernelfit, saved):
    occupancy = {
        "compiler_waves_per_simd": 9,
        "compiler_differences": ["It forgets a granule."],
        "unconfirmed": ["Slots."],
    }
    saved("r", entry(occupancy=occupancy), estimate(4, 5, 6, kernel="guess"))
    assert re.search(r"guess .* ~5/10 .*\n  k .* 8/10\? +9 ", kernelfit("show", "r").out)
    assert re.search(
        r"LLVM prints +9 waves per SIMD. It forgets a granule.\n +Unconfirmed +Slots",
        kernelfit("show", "r", "-k", "k").out,
    )


def test_long_names_are_told_apart_in_the_table(kernelfit, saved):
    name = "void ck::gemm<" + "ck::Tuple<float, float>, " * 5 + "{}, " + "ck::PassThrough, " * 6 + "true>(float*)"
    text = kernelfit("show", saved("r", *(instance(name.format(tile)) for tile in (111, 222, 333)))).out
    assert sorted(re.findall(r"gemm<.*(\d{3})", text)) == ["111", "222", "333"]
    assert max(map(len, text.splitlines())) <= 80


def test_namespaces_and_parameters_are_shown_only_where_they_tell_kernels_apart(kernelfit, saved):
    names = [
        "a::f(int)",
        "b::f(int)",
        "void n::g<n::T>(int, n::X*, int)",
        "void n::g<n::T>(int, n::Y*, int)",
        "n::h(int)",
    ]
    text = kernelfit("show", saved("r", *map(instance, names))).out
    assert sorted(re.findall(r"^  (\S+) +32 ", text, re.MULTILINE)) == ["a::f", "b::f", "g<T>(X*)", "g<T>(Y*)", "h"]
    assert kernelfit("show", "r", "-k", "h").out.startswith("h on gfx900")


def test_sorting_and_filters(kernelfit, saved):
    saved(
        "r",
        entry("a", vgprs=10),
        entry("b", vgprs=30, scratch=8),
        entry("c", vgprs=20, waves=2, input="x/c.ll", target="gfx942"),
    )

    def order(*flags):
        return "".join(
            report["kernel"] for report in json.loads(kernelfit("show", "r", "-f", "json", *flags).out)["reports"]
        )

    assert [order("--sort", key) for key in ("vgprs", "waves", "attention")] == ["bca", "cab", "bca"]
    assert order("--sort", "vgprs", "--top", 1) == order("--where", "scratch > 0") == "b"
    assert order("-t", "GFX942") == order("--input", "c.ll") == order("-k", "?", "--where", "waves<=2") == "c"


@pytest.mark.parametrize(
    ("file", "quoted"), [("k.cl", True), ("secret.env", False), ("../outside.cl", False), ("link.cl", False)]
)
def test_only_source_code_in_the_project_is_quoted(kernelfit, saved, tmp_path, monkeypatch, file, quoted):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    for name in ("k.cl", "secret.env", "../outside.cl"):
        Path(name).write_text("canary\n")
    Path("link.cl").symlink_to("../outside.cl")
    saved("r", entry(pressure={"lines": [{"location": {"file": file, "line": 1}, "vector_registers": 4}]}))
    assert ("canary" in kernelfit("show", "../r").out) is quoted
    assert ("canary" in kernelfit("show", "../r", "--source-root", "..").out) is (file != "secret.env")


def test_sarif_points_at_the_source_through_the_prefix_map(kernelfit, saved):
    array = {
        "name": "a",
        "size_bytes": 64,
        "home": "ARRAY_HOME_SCRATCH",
        "location": {"file": "/ci/w/src/my k.hip", "line": 7},
    }
    saved("old", entry(), entry("j", input="/ci/work/gone.ll"))
    saved("new", entry(scratch=64, arrays={"arrays": [array]}))
    outcome = kernelfit("check", "new", "--baseline", "old", "--prefix-map", "/ci/w=.", "-f", "sarif")
    results = json.loads(outcome.out)["runs"][0]["results"]
    places = [result["locations"][0]["physicalLocation"] for result in results]
    assert [(p["artifactLocation"]["uri"], p["region"]["startLine"]) for p in places] == [
        ("old", 1),
        ("src/my%20k.hip", 7),
    ]
    assert results[0]["message"]["text"].startswith("/ci/work/gone.ll")
    assert outcome.status == 1


def test_names_are_not_links_or_placeholders_in_sarif(kernelfit, hostile):
    for result in json.loads(kernelfit(*hostile[3], "-f", "sarif").out)["runs"][0]["results"]:
        assert r"\[a\](http" in result["message"]["text"]
        assert "{{0}}" in result["message"]["text"]


def test_sarif_is_valid_against_its_schema(kernelfit, hostile):
    if "SARIF_SCHEMA" not in os.environ:
        lacking("the path of OASIS's SARIF 2.1.0 schema in SARIF_SCHEMA")
    Path("budgets.toml").write_text("[[budget]]\nmax_vector_registers = 1\n[[exception]]\nkernels = 'k'\nreason = 'r'")
    schema = json.loads(Path(os.environ["SARIF_SCHEMA"]).read_text())
    for command in (hostile[0], (*hostile[3], "--budgets", "budgets.toml"), ("check", "old.json")):
        jsonschema.validate(
            json.loads(kernelfit(*command, "-f", "sarif").out), schema, format_checker=jsonschema.FormatChecker()
        )


def test_namesakes_are_told_apart_by_the_least_of_their_paths(kernelfit, saved):
    paths = [f"/home/build/.triton/cache/{letter * 52}/k.hsaco" for letter in "AB"] + ["/home/build/.triton/cache/k.s"]
    text = kernelfit("show", saved("r", *(entry(input=path) for path in paths)), "--sort", "vgprs").out
    assert re.findall(r"k in (\S+)", text) == ["AAAAAAAA…/k.hsaco", "BBBBBBBB…/k.hsaco", "k.s"]
