"""Which operands of an instruction are written, by its mnemonic. After LLVM's AMDGPU *Instructions.td."""

import re
from enum import IntEnum
from typing import Final, final

from kernelfit_service.ir.operations import Op
from kernelfit_service.ir.types import Space


class Writes(IntEnum):
    NOTHING = 0
    FIRST = 1
    FIRST_TWO = 2
    # The first, and the second too if there are four: a carry, which gfx9 dropped without renaming these.
    CARRY_IF_FOUR = 3
    # The first if there are three. From gfx10 on, `v_cmpx` writes only EXEC and does not name it.
    FIRST_IF_THREE = 4
    # The first, if a modifier asks an atomic for the old value.
    FIRST_IF_RETURNING = 5
    # The first, unless a modifier sends the data to LDS.
    FIRST_UNLESS_LDS = 6


_INSTRUCTION: Final = re.compile(r"(?:[vs]|ds|lds|t?buffer|global|flat|scratch|image)_\w+|exp|export")
_WRITES: Final = [
    (
        re.compile(
            r"s_(?:cmpk?_|bitcmp|set(?!_pc)|c?branch|\w*store|sendmsg(?!_rtn)|barrier(?!_signal_isfirst)|wait|\w*prefetch"
            r"|dcache|atc_|rfe|sleep|ttrace|alloc_vgpr)|exp|v_nop|ds_gws|\w+_load_lds_|\w+_(?:inv|wb)"
        ),
        Writes.NOTHING,
    ),
    (re.compile(r"ds_(?!bvh).*(?:read|load|rtn|permute|swizzle|consume|append|ordered)"), Writes.FIRST),
    (re.compile(r"ds_(?!bvh)|\w+_store"), Writes.NOTHING),
    (re.compile(r"\w+_atomic"), Writes.FIRST_IF_RETURNING),
    (re.compile(r"buffer_load"), Writes.FIRST_UNLESS_LDS),
    (re.compile(r"v_cmps?x_"), Writes.FIRST_IF_THREE),
    (re.compile(r"v_(?:\w+_co_|addc|subb|div_scale|mad_[iu]64|swap|permlane\d+_swap)|ds_bvh"), Writes.FIRST_TWO),
    (re.compile(r"v_(?:add|sub|subrev)_[iu]32"), Writes.CARRY_IF_FOUR),
]
# These read what they write: they accumulate, swap, or replace only a part.
_TIED: Final = re.compile(
    r"v_(?:dual_|pk_)?(?:f?mac_|dot\d(?:c|acc)_)"
    r"|v_(?:smfmac|swmmac|writelane|swap|permlane\d+_swap|movreld|movrelsd|interp_p2_f32|(?:fma|mad)_mixhi)"
    r"|v_cvt_(?:pkaccum|sr_|(?:scalef32_)?(?:pk|sr)_(?:fp|bf)[48]|scalef32_f16)"
    r"|ds_bvh|s_(?:addk|mulk|cmov|bitset|fmac|movreld)|(?:s_|s_buffer_|buffer_|image_)atomic|\w+_(?:load|read)\w*_d16_hi"
)
_LOW_HALF: Final = re.compile(r"(?!.*_hi|.*format|image)\w+_(?:load|read)\w*_d16|v_(?:fma|mad)_mixlo")
_CONTROL: Final = [
    (re.compile(r"s_branch"), Op.JUMP),
    (re.compile(r"s_cbranch_(?:scc|vcc|exec|cdbg)"), Op.BRANCH),
    (re.compile(r"s_endpgm|s_set_?pc|s_rfe|s_code_end"), Op.RETURN),
    (re.compile(r"s_swap_?pc|s_call"), Op.CALL),
    (re.compile(r"s_barrier(?:$|_signal|_wait)"), Op.BARRIER),
]
_LDS_ACCESS: Final = re.compile(r"ds_(read|load|write|store)(2|_2addr)?(st64|_stride64)?_(?:tr\d*_)?[biu](\d+)")
_LDS_OTHER: Final = re.compile(r"ds_.*(?:permute|swizzle|consume|append|ordered|gws|nop|addtid|param|direct|bvh)")
_MEMORY_ACCESS: Final = re.compile(r"(scratch|buffer)_(load|store)_(?!lds|format)(\w+)")
_ACCESS_BYTES: Final = [
    (re.compile(r"byte|[biu]8"), 1),
    (re.compile(r"short|[biu]16"), 2),
    (re.compile(r"x2|64"), 8),
    (re.compile(r"x3|96"), 12),
    (re.compile(r"x4|128"), 16),
]


@final
class Mnemonic:
    def __init__(self, name: str) -> None:
        self.name = name
        self.is_instruction = _INSTRUCTION.fullmatch(name) is not None
        self.writes = next((writes for pattern, writes in _WRITES if pattern.match(name)), Writes.FIRST)
        self.tied = _TIED.match(name) is not None
        self.writes_low_half = _LOW_HALF.match(name) is not None
        # Modifiers decide whether these keep some lanes or bits of what they write.
        self.may_preserve = name.endswith(("_dpp", "_sdwa"))
        self.op = next((op for pattern, op in _CONTROL if pattern.match(name)), Op.MACHINE)
        self.is_dual = name.startswith("v_dual_")
        self.is_export = name.startswith("exp")
        self.space = Space.NONE
        self.size = 0
        # Bytes that a unit of `offset0:` and `offset1:` stands for; 0 unless it accesses two elements.
        self.pair_stride = 0
        if access := _LDS_ACCESS.match(name):
            self.op = Op.LOAD if access[1] in ("read", "load") else Op.STORE
            self.space = Space.LOCAL
            self.size = int(access[4][:3]) // 8
            self.pair_stride = 0 if not access[2] else self.size * (64 if access[3] else 1)
        elif name.startswith("ds_") and not _LDS_OTHER.match(name):
            self.op = Op.ATOMIC
            self.space = Space.LOCAL
            self.size = 8 if name.endswith("64") else 4
        elif access := _MEMORY_ACCESS.match(name):
            # Whether a buffer is the scratch is settled later, from the whole body.
            self.op = Op.LOAD if access[2] == "load" else Op.STORE
            self.space = Space.PRIVATE if access[1] == "scratch" else Space.BUFFER
            width = access[3]
            self.size = next((size for pattern, size in _ACCESS_BYTES if pattern.search(width)), 4)
