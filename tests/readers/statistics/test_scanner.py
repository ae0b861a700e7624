import re
import tracemalloc

import pytest

from kernelfit_service.readers.statistics import scanner
from tests.support.logs import SAMPLES
from tests.support.reading import figures_of

NOISE = "[12/40] Building CXX object a.o\na.cpp:3:7: warning: unused variable 'registers', really\n\n"
PREFIXES = (
    "2026-03-04T05:06:07.1234567Z ",
    "2026-03-04T05:06:07.123456Z 01E ",
    "[2026-03-04T05:06:07.123Z] ",
    "build\tCompile\t2026-03-04T05:06:07.1234567Z ",
    "05:06:07 ",
    "Mar  4 05:06:07 ",
    "#12 34.56 ",
    "> > ",
    "\x1b_bk;t=1700000000000\x07\x1b[0;32m",
)
FORMS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "title": lambda text: f"Nightly figures, März\n\n{text}".encode("cp1252"),
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "no-break spaces": lambda text: re.sub(r"(?<=\d) (?=[a-zA-Z])", "\u00a0", text),
    "fenced": lambda text: f"```\n{text}\n```\n\0",
    "no last newline": str.rstrip,
}
IN_LOGS = sorted(SAMPLES.keys() - {"own json"})


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_way_of_saving_gives_the_same_figures(sample):
    text, targets = SAMPLES[sample]
    expected = figures_of(text, *targets)
    for name, save in FORMS.items():
        assert figures_of(save(text), *targets) == expected, name


@pytest.mark.parametrize("sample", IN_LOGS)
def test_records_are_found_in_a_ci_log(sample):
    text, targets = SAMPLES[sample]
    expected = figures_of(text, *targets)
    for prefix in PREFIXES:
        log = "".join(f"{prefix}{line}\x1b[0m\n" for line in f"{NOISE}{text}\n{NOISE}".splitlines())
        assert figures_of(log, *targets) == expected, prefix


@pytest.mark.parametrize("sample", IN_LOGS)
def test_a_record_may_cross_chunks(sample, monkeypatch):
    text, targets = SAMPLES[sample]
    expected = figures_of(text, *targets)
    monkeypatch.setattr(scanner, "CHUNK_CHARACTERS", 300)
    for padding in range(0, 300, 23):
        assert figures_of("x" * padding + "\n" + text, *targets) == expected


def test_memory_does_not_grow_with_the_log(tmp_path):
    text, targets = SAMPLES["remarks"]
    log = tmp_path / "build.log"
    log.write_text("Building an object\n" * 500_000 + "x" * (20 << 20) + "\n" + text)
    tracemalloc.start()
    found = figures_of(log, *targets)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [figures.kernel for figures in found] == ["first", "second"]
    assert peak < 20 << 20
