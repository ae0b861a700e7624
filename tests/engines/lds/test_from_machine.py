import pytest

from kernelfit.v1 import common_pb2, lds_pb2
from kernelfit_service.engines.lds import analyze_lds
from kernelfit_service.engines.occupancy import Usage
from kernelfit_service.engines.subject import Subject
from kernelfit_service.readers.machine_code import read_machine_code
from kernelfit_service.targets import find_target


def section(code):
    target = find_target("gfx900")
    lines = "\n".join(f"\t{line.strip()}" for line in code.split("|"))
    machine = read_machine_code(f"\t.type k,@function\nk:\n{lines}\n\ts_endpgm\n.Lfunc_end0:\n", target)["k"]
    usage = Usage(workgroup_size=256, vector_registers=8)
    return analyze_lds(Subject(machine=machine, target=target, resources=common_pb2.Resources(), usage=usage))


FIRST, SECOND = "ds_read_b32 v1, v0", "ds_read_b32 v2, v0 offset:8"


@pytest.mark.parametrize(
    ("code", "counts"),
    [
        (f"{FIRST} | v_mov_b32_e32 v5, v6 | {SECOND}", (2, 1)),
        (f"{FIRST} | v_add_u32_e32 v3, 0x400, v0 | ds_read_b32 v2, v3", (2, 1)),
        ("v_mov_b32_e32 v0, 16 | ds_write_b64 v0, v[2:3] | v_mov_b32_e32 v0, 64 | ds_write_b64 v0, v[4:5]", (2, 1)),
        (f"ds_read_b32 v0, v0 | {SECOND}", (2, 2)),
        (f"{FIRST} | v_lshlrev_b32_e32 v0, 1, v0 | {SECOND}", (2, 2)),
        (f"{FIRST} | v_add_u32_e32 v3, v0, v0 | ds_read_b32 v2, v3 offset:4", (2, 2)),
        (f"{FIRST} | s_barrier | {SECOND}", (2, 2)),
        (f"{FIRST} | s_and_saveexec_b64 s[0:1], vcc | {SECOND}", (2, 2)),
        (f"{FIRST} | s_or_b64 exec, exec, s[0:1] | {SECOND}", (2, 2)),
        (f"{FIRST} | ds_add_u32 v4, v5 | {SECOND}", (2, 2)),
        (f"{FIRST} | ds_write_b32 v4, v5 | {SECOND}", (3, 3)),
        ("ds_write_b32 v0, v1 | ds_write_b32 v0, v2", (2, 2)),
        ("ds_write_b32 v0, v1 | ds_write2_b32 v0, v2, v3 offset0:5 offset1:0 | ds_write_b32 v0, v4 offset:8", (3, 3)),
        ("ds_read2_b32 v[2:3], v0 offset1:1 | ds_bpermute_b32 v1, v0, v2", (1, 1)),
    ],
)
def test_pairs_left_unfused(code, counts):
    found = section(code)
    assert (found.instructions, found.instructions_fused) == counts
    assert not found.HasField("worst_bank_conflict")


def test_a_pair_is_named_and_a_distance_out_of_range_is_explained():
    found = section(f"{FIRST} | ds_read_b32 v2, v0 offset:1024 | ds_read_b32 v3, v7 | ds_read_b32 v4, v7 offset:1028")
    assert [fusion.instruction for fusion in found.fusions] == ["ds_read2st64_b32"]
    assert [miss.obstacle for miss in found.near_misses] == [lds_pb2.LDS_OBSTACLE_OFFSET_OUT_OF_RANGE]
