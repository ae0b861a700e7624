import numpy as np
import pytest

from tests.support.cpu import assert_equivalent, run

# Each work-item doubles the value of its mirror image in the workgroup, and adds a private word that it keeps in LDS.
MIRROR = """
target triple = "amdgcn-amd-amdhsa"
@tile = internal addrspace(3) global [64 x i32] poison, align 4
@own = internal addrspace(3) global [64 x i32] poison, align 4

define amdgpu_kernel void @mirror(ptr addrspace(1) %data, i32 %extra) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %implicit = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %size.at = getelementptr i8, ptr addrspace(4) %implicit, i32 12
  %size.short = load i16, ptr addrspace(4) %size.at
  %size = zext i16 %size.short to i32
  %first = mul i32 %group, %size
  %id = add i32 %first, %lane
  %at = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %value = load i32, ptr addrspace(1) %at
  %mine = getelementptr i32, ptr addrspace(3) @tile, i32 %lane
  store i32 %value, ptr addrspace(3) %mine, align 4
  call void @llvm.amdgcn.s.barrier()
  %other = sub i32 63, %lane
  %theirs = getelementptr i32, ptr addrspace(3) @tile, i32 %other
  %seen = load i32, ptr addrspace(3) %theirs, align 4
  %doubled = shl i32 %seen, 1
  %word = getelementptr i32, ptr addrspace(3) @own, i32 %lane
  store i32 %doubled, ptr addrspace(3) %word, align 4
  %kept = load i32, ptr addrspace(3) %word, align 4
  %sum = add i32 %kept, %extra
  store i32 %sum, ptr addrspace(1) %at
  ret void
}
"""


def test_work_items_exchange_values_through_lds():
    data = np.arange(128, dtype=np.int32)
    result = run(MIRROR, arguments={0: data, 1: 5})[0]
    assert result.tolist() == (data.reshape(2, 64)[:, ::-1].ravel() * 2 + 5).tolist()


def test_a_right_rewrite_passes():
    unused = "load i32, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @tile, i32 4), align 4"
    assert_equivalent(MIRROR, MIRROR.replace("shl i32 %seen, 1", f"add i32 %seen, %seen\n%unused = {unused}"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("shl i32 %seen, 1", "shl i32 %seen, 2", "buffer 0 differs"),
        ("sub i32 63, %lane", "xor i32 31, %lane", "buffer 0 differs"),
        ("call void @llvm.amdgcn.s.barrier()", "", "buffer 0 differs"),
        ("@own, i32 %lane", "@own, i32 %group", "buffer 0 differs"),
        ("%theirs, align 4", "%theirs, align 8", "less aligned"),
        ("sub i32 63, %lane", "sub i32 64, %lane", "outside every LDS variable"),
        ("%sum, ptr addrspace(1) %at", "%sum, ptr addrspace(1) null", "crashed"),
    ],
)
def test_a_wrong_rewrite_is_caught(old, new, message):
    with pytest.raises(AssertionError, match=message):
        assert_equivalent(MIRROR, MIRROR.replace(old, new))


def test_what_is_not_emulated_is_named():
    with pytest.raises(NotImplementedError, match="swizzle"):
        run(MIRROR.replace("shl i32 %seen, 1", "call i32 @llvm.amdgcn.ds.swizzle(i32 %seen, i32 1)"))


def test_only_a_uniform_value_survives_readfirstlane():
    def through_first_lane(value, other):
        call = f"%first.lane = call i32 @llvm.amdgcn.readfirstlane.i32(i32 {value})"
        pinned = f'%pinned = call i32 asm sideeffect "", "=v,0"(i32 {other})'
        return MIRROR.replace("%sum = add i32 %kept, %extra", f"{call}\n{pinned}\n%sum = add i32 %first.lane, %pinned")

    assert_equivalent(MIRROR, through_first_lane("%extra", "%kept"))
    with pytest.raises(AssertionError, match="differs"):
        assert_equivalent(MIRROR, through_first_lane("%kept", "%extra"))
