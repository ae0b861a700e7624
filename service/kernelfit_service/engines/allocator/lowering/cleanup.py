"""Readies lowered code for the allocator: drops what is dead, sinks what is needed only later, and finds liveness."""

from typing import Final, final

from kernelfit_service.engines.allocator.machine import (
    ARRAY,
    CONSTANT,
    GLOBAL_SPACE,
    LOCAL_SPACE,
    NO_CLUSTER,
    NO_TEMPS,
    PRIVATE_SPACE,
    MachineBlock,
    Operation,
    Program,
    Temp,
)
from kernelfit_service.ir.liveness import compute_liveness
from kernelfit_service.ir.model import NO_BLOCK, Block, Instruction
from kernelfit_service.ir.operations import Op

_CLUSTER_DWORDS: Final = 8


def clean_up(program: Program, moves_code: bool) -> None:
    _mark_needed(program, moves_code)
    _Sinking(program, moves_code).run()
    for block in program.blocks:
        _order_memory(block)
        _split_clusters(block)
        _leave_hints(program, block)
    _find_liveness(program)


def _mark_needed(program: Program, keeps_vector_phis: bool) -> None:
    pending: list[Operation] = []
    for block in program.blocks:
        pending.append(block.exit)
        for operation in block.operations:
            if operation.has_effect:
                operation.needed = True
                pending.append(operation)
    _mark_operands(pending)
    for loop in program.kernel.loops if keeps_vector_phis else []:
        # LLVM splits vectors too late to see that one lane of a loop's phi feeds only itself.
        phis = program.blocks[loop.header].phis
        needed = {phi.source for phi in phis if phi.needed}
        for phi in phis:
            if phi.source in needed and not phi.needed:
                reached = _mark_operands([phi])
                for operation in reached[1:] if not phi.needed else []:
                    operation.needed = False


def _mark_operands(operations: list[Operation]) -> list[Operation]:
    """Extends the list with all that it newly needs."""
    for operation in operations:
        for temp in operation.reads:
            if temp is not CONSTANT and not temp.producer.needed:
                temp.producer.needed = True
                operations.append(temp.producer)
    return operations


@final
class _Sinking:
    """Walks backwards, so an operation is seen after all its readers. `place` is the block that dominates them."""

    def __init__(self, program: Program, moves_code: bool) -> None:
        self.program = program
        self.blocks = program.kernel.blocks
        self.moves_code = moves_code
        self.arrivals: list[list[Operation]] = [[] for _ in program.blocks]

    def run(self) -> None:
        for block in self.program.blocks:
            block.phis = [phi for phi in block.phis if phi.needed]
            for phi in block.phis:
                for position, temp in enumerate(phi.reads):
                    if temp is not CONSTANT:
                        self._read_in(temp, block.block.predecessors[position])
        for block in reversed(self.program.blocks):
            self._sink_from(block)
        for block in self.program.blocks:
            arrivals = self.arrivals[block.index]
            if arrivals:
                arrivals.reverse()
                block.operations = arrivals + block.operations

    def _sink_from(self, block: MachineBlock) -> None:
        for temp in block.exit.reads:
            self._read_in(temp, block.index)
        kept: list[Operation] = []
        written_later = 0
        for operation in reversed(block.operations):
            if not operation.needed:
                continue
            if operation.has_effect:
                written_later |= operation.spaces
            else:
                if len(operation.writes) > 1:
                    operation.writes = [temp for temp in operation.writes if temp.place != NO_BLOCK]
                if not operation.spaces & written_later and self._may_move(operation):
                    operation.block = self._destination(operation, block.block)
            (kept if operation.block == block.index else self.arrivals[operation.block]).append(operation)
            for temp in operation.reads:
                self._read_in(temp, operation.block)
        kept.reverse()
        block.operations = kept

    def _may_move(self, operation: Operation) -> bool:
        if self.moves_code:
            return not operation.pinned
        op = operation.source.op
        return op is Op.ICMP or op is Op.FCMP or not operation.reads or operation.kind == ARRAY

    def _read_in(self, temp: Temp, index: int) -> None:
        if temp.place != index:
            temp.place = index if temp.place == NO_BLOCK else self._common_dominator(temp.place, index)

    def _common_dominator(self, first: int, second: int) -> int:
        other = self.blocks[second]
        while not self.blocks[first].dominates(other):
            first = self.blocks[first].dominator
        return first

    def _destination(self, operation: Operation, home: Block) -> int:
        index = operation.writes[0].place
        for position in range(1, len(operation.writes)):
            index = self._common_dominator(index, operation.writes[position].place)
        while index != home.index:
            block = self.blocks[index]
            enters_loop = block.loop is not None and block.loop is not home.loop
            # A load may only step into a successor that has no other way in.
            if not enters_loop and (not operation.spaces or block.predecessors == [home.index]):
                break
            index = block.dominator
        return index


def _order_memory(block: MachineBlock) -> None:
    """In each space, a load follows the last store, and a store follows that and the loads since."""
    touching = [operation for operation in block.operations if operation.spaces]
    if len(touching) < 2:
        return
    for operation in touching:
        operation.after = []
    for space in (GLOBAL_SPACE, LOCAL_SPACE, PRIVATE_SPACE):
        store: Operation | None = None
        loads: list[Operation] = []
        for operation in touching:
            if not operation.spaces & space:
                continue
            if store is not None:
                operation.after.append(store)
            if operation.has_effect:
                operation.after.extend(loads)
                store, loads = operation, []
            else:
                loads.append(operation)


def _split_clusters(block: MachineBlock) -> None:
    """So far the cluster of a load is the object that it reads. One holds only so many registers."""
    open_clusters: dict[int, tuple[int, int]] = {}
    for position, operation in enumerate(block.operations):
        root = operation.cluster
        if root != NO_CLUSTER:
            cluster, dwords = open_clusters.get(root, (position, 0))
            if dwords + len(operation.writes) > _CLUSTER_DWORDS:
                cluster, dwords = position, 0
            open_clusters[root] = (cluster, dwords + len(operation.writes))
            operation.cluster = cluster


def _leave_hints(program: Program, block: MachineBlock) -> None:
    for phi in block.phis:
        program.has_bank[phi.writes[0].bank] = True
        for temp in phi.reads:
            if temp is not CONSTANT:
                temp.phi = phi.writes[0]
    for operation in block.operations:
        if operation.writes:
            program.has_bank[operation.writes[0].bank] = True
        for group in operation.tuples:
            for temp in group:
                if temp.group is NO_TEMPS:
                    temp.group = group


def _find_liveness(program: Program) -> None:
    """The order within a block does not matter to its ends, so each block is one instruction that reads and writes."""
    outlines = [_outline(block) for block in program.blocks]
    liveness = compute_liveness(outlines, [True] * len(program.temps))
    temps = program.temps
    for block in program.blocks:
        block.live_in = [temps[id] for id in liveness.live_in[block.index]]
        block.live_out = [temps[id] for id in liveness.live_out[block.index]]


def _outline(block: MachineBlock) -> Block:
    index = block.index
    outline = Block(index, "", 0)
    outline.predecessors = block.block.predecessors
    outline.instructions = [phi_instruction(phi, block.block) for phi in block.phis]
    body = Instruction(Op.MACHINE, [temp.id for temp in block.exit.reads if temp.producer.block != index], 0)
    body.results = []
    for operation in block.operations:
        for temp in operation.reads:
            if temp.producer.block != index:
                body.operands.append(temp.id)
        for temp in operation.writes:
            body.results.append(temp.id)
    outline.instructions.append(body)
    return outline


def phi_instruction(phi: Operation, block: Block) -> Instruction:
    """A phi in the terms of the kernel model, over the IDs of temps."""
    positions = [position for position, temp in enumerate(phi.reads) if temp is not CONSTANT]
    instruction = Instruction(Op.PHI, [phi.reads[position].id for position in positions], phi.source.text_line)
    instruction.blocks = [block.predecessors[position] for position in positions]
    instruction.results = [phi.writes[0].id]
    instruction.location = phi.source.location
    return instruction
