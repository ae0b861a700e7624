"""Which values are the same in all lanes of a wave.

Divergence starts at arguments and instructions that the reader has marked, and spreads in three ways: to the users of
a value; to the phis at which the sides of a divergent branch meet; and to uses after a loop that lanes leave at
different iterations. An irreducible loop that lanes may go round in different ways is divergent throughout.
"""

from typing import final

from kernelfit_service.ir.model import NO_BLOCK, NO_VALUE, Instruction, Kernel, Loop, ValueKind
from kernelfit_service.ir.operations import DIVERGENT, UNIFORM, Op
from kernelfit_service.ir.reconvergence import Reconvergence


def find_divergence(kernel: Kernel) -> None:
    """Clears `uniform` on values, and sets `divergent` on blocks and loops and DIVERGENT on branches."""
    _Spread(kernel).run()


@final
class _Spread:
    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel
        self.users = kernel.users()
        self.graph = Reconvergence(kernel)
        self.values = [argument for argument in kernel.arguments if not kernel.values[argument].uniform]
        self.branches: list[int] = []
        self.apart = [False] * len(self.graph.block_of_node)
        self.joined = [False] * len(self.graph.block_of_node)
        self.tangled: set[int] = set()
        self.any_irreducible = any(loop.irreducible for loop in kernel.loops)

    def run(self) -> None:
        for instruction in self.kernel.instructions:
            if instruction.flags & DIVERGENT:
                self._taint(instruction)
        while self.values or self.branches:
            while self.values:
                for user in self.users[self.values.pop()]:
                    self._taint(user)
            if self.branches:
                self._split_at(self.branches.pop())
        self._mark_blocks()

    def _taint(self, instruction: Instruction) -> None:
        if instruction.result != NO_VALUE:
            value = self.kernel.values[instruction.result]
            if value.uniform and not instruction.flags & UNIFORM:
                value.uniform = False
                self.values.append(value.id)
        elif (instruction.op is Op.BRANCH or instruction.op is Op.SWITCH) and not instruction.flags & DIVERGENT:
            instruction.flags |= DIVERGENT
            self.branches.append(instruction.block)

    def _split_at(self, branch: int) -> None:
        apart, joins = self.graph.split(branch)
        for node in apart:
            self.apart[node] = True
        for node in joins:
            self._join_at(node)
        last = max(joins) if joins else 0
        loop = self.kernel.blocks[branch].loop
        while loop is not None and self.graph.is_outside(last, loop):
            self._leave_apart(loop)
            loop = loop.parent
        if self.any_irreducible:
            for node in apart + joins:
                self._check_irreducible(branch, self.graph.block_of_node[node])

    def _join_at(self, node: int) -> None:
        index = self.graph.block_of_node[node]
        if self.joined[node] or index == NO_BLOCK:
            return
        self.joined[node] = True
        values = self.kernel.values
        for phi in self.kernel.blocks[index].instructions:
            if phi.op is not Op.PHI:
                break
            choices = {value for value in phi.operands if values[value].kind is not ValueKind.UNDEFINED}
            if len(choices - {phi.result}) > 1:
                self._taint(phi)

    def _leave_apart(self, loop: Loop) -> None:
        if loop.divergent:
            return
        loop.divergent = True
        for instruction in self._instructions_of(loop):
            if instruction.result == NO_VALUE:
                continue
            for user in self.users[instruction.result]:
                if not loop.contains(user.block):
                    self.kernel.values[instruction.result].divergent_after_loop = True
                    self._taint(user)

    def _check_irreducible(self, branch: int, reached: int) -> None:
        if reached == NO_BLOCK:
            return
        blocks = self.kernel.blocks
        local = reached > branch and blocks[branch].dominates(blocks[reached])
        outermost: Loop | None = None
        loop = blocks[reached].loop
        while loop is not None:
            if loop.irreducible and not (local and loop.contains(branch)):
                outermost = loop
            loop = loop.parent
        if outermost is not None and outermost.header not in self.tangled:
            self.tangled.add(outermost.header)
            self._leave_apart(outermost)
            for instruction in self._instructions_of(outermost):
                self._taint(instruction)

    def _instructions_of(self, loop: Loop) -> list[Instruction]:
        first = self.kernel.blocks[loop.header].instructions[0]
        last = self.kernel.blocks[loop.end - 1].instructions[-1]
        return self.kernel.instructions[first.index : last.index + 1]

    def _mark_blocks(self) -> None:
        for node in range(1, len(self.apart)):
            self.apart[node] = self.apart[node] or self.apart[self.graph.dominators[node]]
        in_divergent_loop_until = 0
        for block in self.kernel.blocks:
            if block.loop is not None and block.loop.divergent:
                in_divergent_loop_until = max(in_divergent_loop_until, block.loop.end)
            block.divergent = self.apart[self.graph.node_of_block[block.index]] or block.index < in_divergent_loop_until
        for value in self.kernel.values:
            value.divergent_after_loop = value.divergent_after_loop and value.uniform
