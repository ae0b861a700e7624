"""What a family's LDS instructions can do. The GCN rules follow LLVM's SILoadStoreOptimizer and SITargetLowering."""

from typing import Final, final

from kernelfit_service.targets import EvergreenTarget, GcnTarget, Target

DWORD: Final = 4
WIDEST: Final = 16
# A pair has two 8-bit offsets that count elements, or in the `st64` forms 64 elements. One add rebases it.
PAIR_REACH: Final = 255
PAIR_STRIDE: Final = 64
# LDS_WRITE_REL has a 6-bit distance in dwords.
RELATIVE_WRITE_REACH: Final = 63


@final
class Rules:
    def __init__(self, target: Target, cu_mode: bool = False) -> None:
        generation = target.generation if isinstance(target, GcnTarget) else 0
        # Slots in a bundle on Evergreen and Northern Islands, otherwise 0.
        self.vliw_slots = target.vliw_slots if isinstance(target, EvergreenTarget) else 0
        self.widest = DWORD if self.vliw_slots else 8 if generation == 6 else WIDEST
        # gfx6 takes a negative base for out of bounds, even if the offset brings it back.
        self.needs_non_negative_base = generation == 6
        # From gfx9 one slow instruction serves any alignment; but gfx10.1 in WGP mode gets it wrong past one dword.
        self.has_misaligned_bug = (
            isinstance(target, GcnTarget) and (generation, target.minor) == (10, 1) and not cu_mode
        )
        self.widest_misaligned = 0 if generation < 9 else DWORD if self.has_misaligned_bug else WIDEST
        self.has_signed_multiply_24 = self.vliw_slots != 5
        self._spells_load = generation >= 11

    def can_pair(self, size: int, distance: int) -> bool:
        """Whether one instruction reaches two elements of `size` bytes that are `distance` bytes apart."""
        elements, rest = divmod(abs(distance), size)
        if rest or not elements or (size != DWORD and size != 8):
            return False
        if self.vliw_slots:
            return elements <= RELATIVE_WRITE_REACH
        return elements <= PAIR_REACH or (not elements % PAIR_STRIDE and elements <= PAIR_REACH * PAIR_STRIDE)

    def mnemonic(self, write: bool, size: int, distance: int = 0) -> str:
        """The instruction for one element, or for two that are `distance` bytes apart."""
        if self.vliw_slots:
            return ("LDS_WRITE_REL" if distance else "LDS_WRITE") if write else "LDS_READ_RET"
        strided = distance > PAIR_REACH * size
        suffix = f"{'b' if write or size >= DWORD else 'u'}{8 * size}"
        if self._spells_load:
            form = "_2addr_stride64" if strided else "_2addr" if distance else ""
            return f"ds_{'store' if write else 'load'}{form}_{suffix}"
        form = "2st64" if strided else "2" if distance else ""
        return f"ds_{'write' if write else 'read'}{form}_{suffix}"
