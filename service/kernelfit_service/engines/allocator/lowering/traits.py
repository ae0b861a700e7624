"""What instruction selection needs to know of a target. Targets with equal traits share one lowering."""

from typing import NamedTuple


class Traits(NamedTuple):
    # Uniform values live in SGPRs. Without that, arguments are read in place from a constant file.
    scalar_unit: bool = False
    scalar_float: bool = False
    # SGPRs that hold a lane mask; 0 where a boolean takes a vector register.
    mask_dwords: int = 0
    # The narrowest vector element that is packed with its neighbours, in bits.
    packed_bits: int = 32
    # Arithmetic works on whole four-component registers.
    vector_alu: bool = False
    # The span of the constant that a memory instruction adds to its address, in bytes.
    global_reach: int = 0
    local_reach: int = 0
    # A global address may be an SGPR pair plus one VGPR.
    scalar_base: bool = False
    # Two LDS accesses with one base share an instruction.
    paired_local: bool = False
    # The SGPRs and literals that one vector instruction can read.
    constant_bus: int = 0
    # Matrix instructions accumulate in AGPRs.
    accumulators: bool = False
    # All three work-item IDs arrive in one register.
    packed_ids: bool = False
    # LLVM's back end splits constants off addresses, hoists, sinks and reduces strength. Mesa's does none of it.
    moves_code: bool = False
    pointer_dwords: int = 2
