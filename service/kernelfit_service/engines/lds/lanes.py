"""The value of an integer in each work-item of a workgroup, where the kernel and its launch decide it."""

from __future__ import annotations

from typing import Final, final

from kernelfit_service.engines.lds.lane_arithmetic import INTRINSICS, apply, wrapped
from kernelfit_service.ir.address import Addresses
from kernelfit_service.ir.address_ranges import evaluation_order, is_binary
from kernelfit_service.ir.model import Instruction
from kernelfit_service.ir.operations import Op
from kernelfit_service.ir.types import TypeKind

FROM_DATA: Final = "the address comes from data"
FROM_CONTROL_FLOW: Final = "the address depends on the path that each lane takes"
FROM_RUN_TIME: Final = "the pattern depends on a value that is known only at run time"
FROM_SHAPE: Final = "the workgroup's shape is unknown: give it, as in --workgroup-size 16x16"
TOO_MUCH: Final = "the kernel has too many distinct address patterns"

# Where the workgroup's x size is, for each pointer that AMD's device libraries read it from. y and z follow.
_SIZE_FIELDS: Final = {"amdgcn.implicitarg.ptr": 12, "amdgcn.dispatch.ptr": 4}
_CASTS: Final = frozenset((Op.ZEXT, Op.SEXT, Op.TRUNC, Op.BITCAST))
_MOST_UNKNOWNS: Final = 4
# Operations on single lanes that one body may cost.
_WORK_LIMIT: Final = 3_000_000
_NONE: Final[frozenset[int]] = frozenset()


def counter_of(header: int) -> int:
    """Among unknowns, which are otherwise values, the iteration count of the loop with this header; and back."""
    return ~header


@final
class Lanes:
    def __init__(self, addresses: Addresses, shape: tuple[int, int, int] | None, size: int, wave_size: int) -> None:
        """With no shape, nothing that depends on the work-item's IDs is known."""
        self.addresses = addresses
        self.values = addresses.kernel.values
        self.shape = shape
        self.size = size
        self.wave_size = wave_size
        self.work_left = _WORK_LIMIT
        # By value: the uniform unknowns that it depends on, or why no choice of them decides it.
        self._unknowns: dict[int, frozenset[int]] = {}
        self._obstacles: dict[int, str] = {}
        self._settled: dict[int, list[int]] = {}

    def obstacle(self, value: int) -> str:
        """Why the value cannot be evaluated; empty if it can."""
        for needed in evaluation_order(value, self._inputs, self._unknowns):
            self._classify(needed)
        return self._obstacles.get(value, "")

    def unknowns(self, value: int) -> frozenset[int]:
        """Valid once `obstacle` has found none."""
        return self._unknowns[value]

    def evaluate(self, value: int, chosen: dict[int, int]) -> list[int]:
        """With a number chosen for each of its unknowns."""
        found: dict[int, list[int]] = {}
        for needed in evaluation_order(value, self.open_inputs, self._settled):
            self.work_left -= self.size
            (found if self._unknowns[needed] else self._settled)[needed] = self._compute(needed, found, chosen)
        return found.get(value) or self._settled[value]

    def open_inputs(self, value: int) -> list[int]:
        return [] if value in self._unknowns[value] else self._inputs(value)

    def _inputs(self, value: int) -> list[int]:
        instruction = self.values[value].instruction
        if instruction is None or self.values[value].type.kind is not TypeKind.INTEGER:
            return []
        op = instruction.op
        if op is Op.PHI:
            induction = self.addresses.ranges.induction(instruction)
            if induction is None:
                return instruction.operands if len(instruction.operands) == 1 else []
            return [induction.start, *[stride for stride, _ in induction.strides]]
        plain = is_binary(op) or op in _CASTS or op is Op.SELECT or op is Op.ICMP
        if plain or (op is Op.INTRINSIC and (instruction.name in INTRINSICS or _counts_lanes(instruction))):
            return instruction.operands
        return []

    def _classify(self, value_id: int) -> None:
        value = self.values[value_id]
        instruction, inputs = value.instruction, self._inputs(value_id)
        unknowns, obstacle = _NONE, ""
        for source in inputs:
            unknowns |= self._unknowns[source]
            obstacle = obstacle or self._obstacles.get(source, "")
        if instruction is not None and instruction.op is Op.PHI and len(instruction.operands) > 1:
            unknowns |= {counter_of(instruction.block)}
        if instruction is not None and self._dimension(instruction) >= 0:
            obstacle = FROM_SHAPE if self.shape is None else ""
        elif not inputs and value.integer is None:
            obstacle = FROM_CONTROL_FLOW if instruction is not None and instruction.op is Op.PHI else FROM_DATA
        if value.uniform and (obstacle or any(unknown >= 0 for unknown in unknowns)):
            unknowns, obstacle = frozenset((value_id,)), ""
        if obstacle or len(unknowns) > _MOST_UNKNOWNS:
            self._obstacles[value_id] = obstacle or FROM_RUN_TIME
            unknowns = _NONE
        self._unknowns[value_id] = unknowns

    def _dimension(self, instruction: Instruction) -> int:
        """The dimension of a work-item ID or workgroup size; -1 for anything else."""
        op = instruction.op
        if op is Op.WORK_ITEM_ID or (op is Op.LAUNCH_SIZE and instruction.name == "local_size"):
            return instruction.offset
        if op is Op.LOAD and instruction.size in (2, 4) and self.values[instruction.result].uniform:
            address = self.addresses.of(instruction.operands[0])
            source = self.values[address.base].instruction
            if source is not None and source.name in _SIZE_FIELDS and not address.terms:
                return {0: 0, 2: 1, 4: 2}.get(address.constant - _SIZE_FIELDS[source.name], -1)
        return -1

    def _compute(self, value_id: int, found: dict[int, list[int]], chosen: dict[int, int]) -> list[int]:
        value = self.values[value_id]
        instruction, width = value.instruction, max(value.type.bits, 1)
        if value_id in self._unknowns[value_id] or instruction is None:
            return wrapped([chosen.get(value_id, value.integer or 0)], width) * self.size
        sources = self._inputs(value_id)
        inputs = [found.get(source) or self._settled[source] for source in sources]
        if not inputs:
            return self._launch_lanes(instruction)
        induction = self.addresses.ranges.induction(instruction) if instruction.op is Op.PHI else None
        if induction is not None:
            count = chosen[counter_of(instruction.block)]
            lanes = [start + induction.step * count for start in inputs[0]]
            for position, (_, scale) in enumerate(induction.strides):
                lanes = [lane + step * scale * count for lane, step in zip(lanes, inputs[position + 1], strict=True)]
        elif _counts_lanes(instruction):
            lanes = self._lanes_below(inputs[0], inputs[1], instruction.name.endswith("hi"))
        else:
            lanes = apply(instruction, inputs, self.values[sources[0]].type.bits)
        return wrapped(lanes, width)

    def _launch_lanes(self, instruction: Instruction) -> list[int]:
        sizes, dimension = list(self.shape or (1, 1, 1)), self._dimension(instruction)
        if instruction.op is not Op.WORK_ITEM_ID:
            # libclc loads two 16-bit sizes at once.
            following = sizes[dimension + 1] << 16 if instruction.size == 4 and dimension < 2 else 0
            return [sizes[dimension] + following] * self.size
        step = [1, sizes[0], sizes[0] * sizes[1]][dimension]
        return [item // step % sizes[dimension] for item in range(self.size)]

    def _lanes_below(self, masks: list[int], addends: list[int], high_half: bool) -> list[int]:
        counted = [min(max(item % self.wave_size - (32 if high_half else 0), 0), 32) for item in range(self.size)]
        return [(masks[item] & ((1 << counted[item]) - 1)).bit_count() + addends[item] for item in range(self.size)]


def _counts_lanes(instruction: Instruction) -> bool:
    return instruction.name.startswith("amdgcn.mbcnt.")
