"""Expected reads and writes are those of the operand lists and constraints in LLVM's AMDGPU instruction tables."""

import pytest

from kernelfit_service.ir import Op, Space
from tests.support.machine_code import names, read_body


@pytest.mark.parametrize(
    ("line", "written", "read"),
    [
        ("v_fma_f64 v[0:1], -v[2:3], |s[4:5]|, 1.0 clamp", "v0 v1", "v2 v3 s4 s5"),
        ("v_fmac_f32_e32 v6, v7, v8", "v6", "v6 v7 v8"),
        ("v_add_co_u32_e64 v5, s[0:1], s14, v6", "v5 s0 s1", "v6 s14"),
        ("v_add_u32_e64 v5, s[0:1], s14, v6", "v5 s0 s1", "v6 s14"),
        ("v_add_u32_e32 v5, s14, v6", "v5", "v6 s14"),
        ("v_mad_u64_u32 v[0:1], null, v4, s8, v[2:3]", "v0 v1", "v2 v3 v4 s8"),
        ("v_cmp_lt_f32_e64 s[2:3], v0, neg(v1)", "s2 s3", "v0 v1"),
        ("v_cmpx_lt_i32_e64 s1, v5", "", "v5 s1"),
        ("v_cmpx_lt_i32_e64 s[2:3], v4, v5", "s2 s3", "v4 v5"),
        ("v_dual_fmac_f32 v7, v8, v9 :: v_dual_mov_b32 v4, s3", "v4 v7", "v7 v8 v9 s3"),
        ("v_mfma_f32_4x4x1f32 a[0:3], v1, v2, 0 cbsz:1", "a0 a1 a2 a3", "v1 v2"),
        ("v_smfmac_f32_16x16x32_f16 v[0:1], a2, v3, v4", "v0 v1", "v0 v1 v3 v4 a2"),
        ("v_swap_b32 v1, v2", "v1 v2", "v1 v2"),
        ("v_writelane_b32 v2, s36, 3", "v2", "v2 s36"),
        ("v_mov_b16_e32 v1.h, v5.l", "v1", "v1 v5"),
        ("v_mov_b16_e32 v1.l, v5.l", "v1", "v5"),
        ("v_mov_b32_dpp v8, v9 row_shr:8 row_mask:0xf bank_mask:0xc", "v8", "v8 v9"),
        ("v_mov_b32_dpp v8, v9 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf", "v8", "v9"),
        ("v_add_f16_sdwa v3, v4, v5 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE", "v3", "v3 v4 v5"),
        ("v_interp_p2_f32 v3, v1, attr0.x", "v3", "v1 v3"),
        ("s_addk_i32 s28, 0x400", "s28", "s28"),
        ("s_cmp_lt_i32 s6, s7", "", "s6 s7"),
        ("s_add_u32 s6, s6, v1_table@rel32@lo+4", "s6", "s6"),
        ("s_load_b96 s[8:10], s[0:1], 0x0", "s8 s9 s10", "s0 s1"),
        ("global_load_d16_hi_b16 v0, v[2:3], off", "v0", "v0 v2 v3"),
        ("global_store_dword v[0:1], a5, off offset:4", "", "v0 v1 a5"),
        ("global_atomic_add v9, v2, s[30:31]", "", "v2 v9 s30 s31"),
        ("global_atomic_add v0, v1, v2, s[2:3] sc0", "v0", "v1 v2 s2 s3"),
        ("global_atomic_add_u32 v0, v1, v2, s[2:3] th:TH_ATOMIC_RETURN", "v0", "v1 v2 s2 s3"),
        ("buffer_atomic_add v2, off, s[4:7], 0 glc", "v2", "v2 s4 s5 s6 s7"),
        ("buffer_load_dword v1, s[4:7], 0 offen lds", "", "v1 s4 s5 s6 s7"),
        ("image_sample v[0:1], [v4, v2, v9], s[0:1], s[8:9] dmask:0x3", "v0 v1", "v2 v4 v9 s0 s1 s8 s9"),
        ("ds_add_rtn_u32 v1, v2, v3", "v1", "v2 v3"),
        ("ds_add_u32 v2, v3", "", "v2 v3"),
        ("exp mrt0 v0, v1, off, off done compr vm", "", "v0 v1"),
        ("V_MOV_B32\tV1,v[2]  // by hand", "v1", "v2"),
    ],
)
def test_registers(line, written, read):
    kernel = read_body(f"\t{line}")
    (instruction,) = kernel.instructions
    assert (names(kernel, instruction.results), names(kernel, instruction.operands)) == (written, read)


@pytest.mark.parametrize(
    ("line", "op", "size", "offsets"),
    [
        ("ds_read_u16 v4, v1 offset:512", Op.LOAD, 2, [512]),
        ("ds_load_b96 v[4:6], v1", Op.LOAD, 12, [0]),
        ("ds_write2_b32 v1, v2, v3 offset0:8 offset1:12", Op.STORE, 4, [32, 48]),
        ("ds_load_2addr_stride64_b64 v[6:9], v1 offset1:4", Op.LOAD, 8, [0, 2048]),
        ("ds_max_rtn_i64 v[2:3], v1, v[4:5] offset:0x10", Op.ATOMIC, 8, [16]),
    ],
)
def test_lds_accesses(line, op, size, offsets):
    (access,) = read_body(f"\t{line}").instructions
    assert (access.op, access.space, access.size, access.immediates) == (op, Space.LOCAL, size, offsets)
    assert access.operands[0] == 1


@pytest.mark.parametrize("line", ["ds_bpermute_b32 v2, v1, v3", "ds_write_b32 v1, v2 gds"])
def test_other_ds_instructions_touch_no_lds(line):
    assert read_body(f"\t{line}").instructions[0].space is Space.NONE


@pytest.mark.parametrize("before", ["v_mov_b32 v1, 0", "v_mov_b16 v1.h, 0\n v_mov_b16 v2.l, v1.h"])
def test_a_low_write_keeps_a_high_half_that_holds_something(before):
    kernel = read_body(f" {before}\n global_load_d16_b16 v1, v[4:5], off")
    assert names(kernel, kernel.instructions[-1].operands) == "v1 v4 v5"
