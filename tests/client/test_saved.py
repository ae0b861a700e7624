import json
import random
import stat

import pytest
from google.protobuf import json_format
from google.protobuf.descriptor import FieldDescriptor

from kernelfit import Report
from kernelfit.files import write_atomically
from kernelfit.saved import ReportError, load_reports, merge_reports, save_reports, to_json_object
from tests.support.reports import entry, failure

TRICKY = ["", "v[0:3]", "}]", '"values":[{"', '\\"}],', "é\n\u2028", "]}", ',"x":1']


def fill(message, chance):
    """Sets most fields, at every depth, so that a field that is added later is covered too."""
    for field in message.DESCRIPTOR.fields:
        for _ in range(chance.choice([0, 1, 1, 2]) if field.is_repeated else chance.random() < 0.8):
            if field.message_type:
                part = getattr(message, field.name)
                fill(part.add() if field.is_repeated else part, chance)
            elif field.is_repeated:
                getattr(message, field.name).append(scalar(field, chance))
            else:
                setattr(message, field.name, scalar(field, chance))
    return message


def scalar(field, chance):
    if field.enum_type:
        return chance.choice(field.enum_type.values).number
    kinds = {FieldDescriptor.TYPE_STRING: TRICKY, FieldDescriptor.TYPE_BOOL: [False, True]}
    return chance.choice(kinds.get(field.type, [0, 1.25] if field.type == FieldDescriptor.TYPE_DOUBLE else [0, 7]))


def random_report(seed):
    report = fill(Report(), random.Random(seed))
    report.input = f"{seed:03}"
    report.resources.wave_size = 64
    return report


def test_the_json_is_protobufs_own_mapping():
    for report in map(random_report, range(40)):
        assert to_json_object(report) == json_format.MessageToDict(report, preserving_proto_field_name=True)


def test_a_saved_report_reads_back_and_does_not_depend_on_arrival_order(tmp_path):
    reports = list(map(random_report, range(20)))
    save_reports(reports, tmp_path / "a.json")
    save_reports(reversed(reports), tmp_path / "b.json")
    assert load_reports(tmp_path / "a.json") == reports
    text = (tmp_path / "a.json").read_text()
    assert text == (tmp_path / "b.json").read_text()
    assert json.loads(text)["format_version"] == 1
    assert len(text.splitlines()) == len(reports) + 2


def test_a_brief_load_keeps_all_that_the_gate_reads_whatever_the_strings_hold(tmp_path):
    def needed(report):
        peaks = [(peak.point, list(peak.defining_lines)) for peak in report.pressure.peaks]
        arrays = [(array.name, array.home, array.reason) for array in report.arrays.arrays]
        lds = report.lds.instructions, list(report.lds.variables), list(report.lds.bank_conflicts)
        return report.resources, report.launch, report.occupancy.next_step, report.advice, peaks, arrays, lds

    reports = list(map(random_report, range(60)))
    save_reports(reports, tmp_path / "a.json")
    assert list(map(needed, load_reports(tmp_path / "a.json", brief=True))) == list(map(needed, reports))


def test_a_brief_load_drops_long_lists(tmp_path):
    save_reports([entry(pressure={"peaks": [{"live_registers": 4, "values": [{"name": "v[0:3]"}]}]})], tmp_path / "a")
    assert load_reports(tmp_path / "a", brief=True) == [entry(pressure={"peaks": [{"live_registers": 4}]})]


@pytest.mark.parametrize("brief", [False, True])
@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text), indent=2, sort_keys=True).encode(),
        lambda text: json.dumps({"reports": json.loads(text)["reports"]}).encode(),
        lambda text: text.replace("vector_registers", "vectorRegisters").encode(),
        lambda text: text.replace('"kernel"', '"added_later":1,"kernel"').encode(),
    ],
)
def test_a_report_that_another_tool_has_saved_reads_the_same(tmp_path, resave, brief):
    path, reports = tmp_path / "report.json", [entry("a"), entry("b")]
    save_reports(reports, path)
    path.write_bytes(resave(path.read_text()))
    assert load_reports(path, brief=brief) == reports


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda text: "", "is empty"),
        (lambda text: text.removesuffix("]}\n"), "not a saved report"),
        (lambda text: text + text, "not a saved report"),
        (lambda text: "[" * 100_000, "not a saved report"),
        (lambda text: "[]", 'no "reports"'),
        (lambda text: text.replace('version": 1', 'version": 2'), "format version 2"),
        (lambda text: text.replace(":32", ':"many"'), "entry 1"),
        (lambda text: '{"reports": [{"name": "k"}]}', "neither figures nor an error"),
        (lambda text: text.replace("8.0", "NaN"), "not a number"),
        (lambda text: '{"reports": [3]}', "not an object"),
    ],
)
def test_a_damaged_report_is_refused_by_name(tmp_path, damage, complaint):
    path = tmp_path / "report.json"
    save_reports([entry()], path)
    path.write_text(damage(path.read_text()))
    with pytest.raises(ReportError, match=f"report.json.*{complaint}"):
        load_reports(path)


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path):
    def pieces():
        yield "half"
        raise OSError("the disk is full")

    (tmp_path / "baseline").write_text("old")
    with pytest.raises(OSError, match="full"):
        write_atomically(tmp_path / "baseline", pieces())
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"baseline": "old"}


def test_a_write_keeps_a_link_and_the_mode(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    write_atomically(link, ["new"])
    assert (link.is_symlink(), real.read_text(), stat.S_IMODE(real.stat().st_mode)) == (True, "new", 0o600)


def test_shards_merge_in_order_and_a_rerun_replaces_a_lost_job():
    lost = failure("b", target="gfx900", code="ERROR_CODE_WORKER_LOST")
    shards = [[entry("c"), lost], [entry("b"), entry("a"), entry("c")]]
    assert merge_reports(shards) == merge_reports(reversed(shards)) == [entry("a"), entry("b"), entry("c")]


def test_shards_of_different_builds_do_not_merge():
    with pytest.raises(ReportError, match=r"disagree on k in a\.ll"):
        merge_reports([[entry(vgprs=32)], [entry(vgprs=33)]])
