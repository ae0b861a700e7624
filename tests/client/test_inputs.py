import io
import json
import os
import sys

from kernelfit.inputs import Input, expand

TRITON_JSON = json.dumps({"name": "k", "num_warps": 4, "shared": 0})


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def names(inputs, root):
    return [os.path.relpath(item.name, root) for item in inputs]


def triton_cache(root, suffixes=(".hsaco", ".amdgcn", ".llir", ".ttir", ".ttgir", ".source")):
    write(root, {f"k{suffix}": "code" for suffix in suffixes} | {"k.json": TRITON_JSON})


def test_a_directory_is_walked_in_a_stable_order(tmp_path):
    write(tmp_path, dict.fromkeys(["b/z.o", "b/.libs/a.so", "a/x.ll", "c.log", ".git/objects/0"], ""))
    os.mkfifo(tmp_path / "pipe")
    inputs = expand([tmp_path])
    assert names(inputs, tmp_path) == ["c.log", "a/x.ll", "b/z.o", "b/.libs/a.so"]
    assert all(item.discovered for item in inputs)


def test_links_count_once_under_the_real_name(tmp_path):
    write(tmp_path, {"lib/libk.so.1.0": ""})
    (tmp_path / "libk.so").symlink_to("lib/libk.so.1.0")
    (tmp_path / "lib/twin.so").hardlink_to(tmp_path / "lib/libk.so.1.0")
    (tmp_path / "lib/loop").symlink_to(tmp_path)
    (tmp_path / "dangling").symlink_to("nowhere")
    assert names(expand([tmp_path, tmp_path / "lib"]), tmp_path) == ["lib/libk.so.1.0"]


def test_a_file_that_was_named_is_not_skippable(tmp_path):
    write(tmp_path, {"a.o": ""})
    for sources in ([tmp_path, tmp_path / "a.o"], [tmp_path / "a.o", tmp_path]):
        assert [item.discovered for item in expand(sources)] == [False]


def test_a_missing_path_costs_only_itself(tmp_path):
    write(tmp_path, {"a.o": ""})
    ready = Input("made.ll", b"ir")
    missing, present, made = expand([tmp_path / "gone.o", tmp_path / "a.o", ready])
    assert "No such file" in missing.error
    assert (present.error, made) == ("", ready)


def test_standard_input_is_spooled_until_the_input_is_dropped(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"a log")))
    (item,) = expand(["-"])
    path = item.content
    assert (item.name, path.read_bytes()) == ("<stdin>", b"a log")
    del item
    assert not path.exists()


def test_a_triton_kernel_is_one_input_however_it_is_named(tmp_path):
    triton_cache(tmp_path)
    for sources in ([tmp_path], sorted(tmp_path.iterdir()), [tmp_path / "k.hsaco"], [tmp_path / "k.json"]):
        (item,) = expand(sources)
        assert (item.content, sorted(item.attachments)) == (tmp_path / "k.hsaco", ["k.amdgcn", "k.json"])


def test_tritons_ir_named_alone_is_what_is_analysed(tmp_path):
    triton_cache(tmp_path)
    (item,) = expand([tmp_path / "k.llir"])
    assert (item.content, list(item.attachments)) == (tmp_path / "k.llir", ["k.json"])


def test_other_json_is_not_joined_but_damaged_triton_json_is(tmp_path):
    write(tmp_path, {"a.hsaco": "", "a.json": "{}", "b.hsaco": "", "b.json": TRITON_JSON[:-5]})
    assert [list(item.attachments) for item in expand([tmp_path / "a.hsaco", tmp_path / "b.hsaco"])] == [[], ["b.json"]]


def test_of_clangs_temporaries_only_the_assembly_is_read(tmp_path):
    stem = "k-hip-amdgcn-amd-amdhsa-gfx90a"
    write(tmp_path, dict.fromkeys([f"{stem}.bc", f"{stem}.s", f"{stem}.o", f"{stem}.out", "k.o", "k.s"], ""))
    assert names(expand([tmp_path]), tmp_path) == [f"{stem}.s", "k.o", "k.s"]
    assert f"{stem}.bc" in names(expand([tmp_path, tmp_path / f"{stem}.bc"]), tmp_path)


def test_opencl_brings_the_headers_that_it_can_reach(tmp_path):
    source = (
        '#include "sub/a.h"\r\n  # include <lib.h>\n#include "../up.h"\n#include QUOTE(DIRECTORY/macro.h)\n'
        f'#include "missing.h"\n#include "{tmp_path}/absolute.h"\nkernel void k() {{}}\n'
    )
    files = {"src/k.txt": source, "src/sub/a.h": '#include "b.h"', "src/sub/b.h": '#include "a.h"', "src/unused.h": ""}
    write(tmp_path, files | dict.fromkeys(["include/lib.h", "up.h", "src/macro.h", "absolute.h"], ""))
    (item,) = expand([tmp_path / "src/k.txt"], [tmp_path / "include"])
    assert {name: path.resolve() for name, path in item.attachments.items()} == {
        "sub/a.h": tmp_path / "src/sub/a.h",
        "sub/b.h": tmp_path / "src/sub/b.h",
        "lib.h": tmp_path / "include/lib.h",
        "../up.h": tmp_path / "up.h",
        "macro.h": tmp_path / "src/macro.h",
    }


def test_host_code_brings_no_headers(tmp_path):
    write(tmp_path, {"main.c": '#include "a.h"\nint main() {}\n', "a.h": ""})
    assert not expand([tmp_path / "main.c"])[0].attachments


def test_two_headers_of_one_name_are_refused(tmp_path):
    write(tmp_path, {"k.cl": '#include "a.h"\n#include <a.h>\n', "a.h": "", "include/a.h": ""})
    assert "two different headers" in expand([tmp_path / "k.cl"], [tmp_path / "include"])[0].error
