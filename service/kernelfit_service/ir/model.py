"""The kernel model: a control-flow graph of instructions over numbered values.

It holds IR in SSA form, and machine code, in which a value is one 32-bit register and is written many times.
Values and blocks are named by their index in `Kernel.values` and `Kernel.blocks`. A reader returns it complete,
with dominators, loops and uniformity. It is shared between engines and targets, so nothing else modifies it.
"""

from __future__ import annotations

from enum import IntEnum
from typing import Final, final

from kernelfit_service.ir.operations import Op
from kernelfit_service.ir.types import Space, Type

NO_VALUE: Final = -1
NO_BLOCK: Final = -1
# The default of list attributes that most objects never fill. Replace it; never append to it.
_EMPTY: Final[list[int]] = []


@final
class Location:
    """A place in the user's source. Code inlined from a header has the place of the call."""

    def __init__(self, file: str, line: int, column: int = 0) -> None:
        # Empty for source that the compiler read from its standard input: that is the input itself.
        self.file = "" if file == "<stdin>" or file.endswith("/<stdin>") else file
        self.line = line
        self.column = column

    def __repr__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@final
class Variable:
    """Named memory: a private array, an LDS array, a constant table. Kernels that share it share the object."""

    def __init__(self, symbol: str, space: Space, type: Type, alignment: int, text_line: int) -> None:
        # As the input spells it, "%5" or "@gemm.tile"; and the name in the source, where that is recorded.
        self.symbol = symbol
        self.name = symbol[1:].strip('"')
        self.space = space
        self.type = type
        # Bytes. 0 where the size is only known at run time, as with dynamic LDS.
        self.size = type.size
        self.alignment = alignment
        self.read_only = False
        self.location: Location | None = None
        self.text_line = text_line


class ValueKind(IntEnum):
    RESULT = 0  # of `instruction`
    ARGUMENT = 1
    CONSTANT = 2
    UNDEFINED = 3
    SYMBOL = 4  # a constant address: that of `variable` (None for a function) plus `offset`
    VECTOR_REGISTER = 5
    ACCUMULATION_REGISTER = 6
    SCALAR_REGISTER = 7


@final
class Value:
    """Anything that can be an operand. Equal constants of one kernel are one value."""

    def __init__(self, id: int, kind: ValueKind, type: Type, text: str) -> None:
        self.id = id
        self.kind = kind
        self.type = type
        # As the input spells it: "%12", "@tile", "1.0", "v7".
        self.text = text
        # The source variable that it holds, where that is recorded.
        self.name = ""
        self.instruction: Instruction | None = None
        # The same in all active lanes of a wave, where it is defined.
        self.uniform = True
        # Uniform inside its loop, but read after lanes have left that loop at different iterations.
        self.divergent_after_loop = False
        # CONSTANT: the number, or that of every lane. Integers are signed, but true is 1. Null is 0.
        self.integer: int | None = None
        self.real: float | None = None
        # CONSTANT: the values of the lanes or members, where the input lists them.
        self.elements = _EMPTY
        # SYMBOL, and the result of ALLOCATE. Also set on a CONSTANT that is computed from an address.
        self.variable: Variable | None = None
        self.offset = 0
        # Declared bounds on an unsigned integer, both inclusive. Those of work-item IDs reflect the workgroup size.
        self.bounds: tuple[int, int] | None = None
        # A pointer ARGUMENT or SYMBOL: bytes of known alignment.
        self.alignment = 1
        # A pointer ARGUMENT: `restrict`; never written through.
        self.no_alias = False
        self.read_only = False

    def __repr__(self) -> str:
        return self.text


@final
class Instruction:
    """One operation. `Op` gives the meaning of `operands`, `name`, `immediates` and `offset` for each."""

    def __init__(self, op: Op, operands: list[int], text_line: int) -> None:
        self.op = op
        # Values read, constants included. In machine code: every register read, or written only in part.
        self.operands = operands
        # Values written. In SSA there is at most one, and `result` repeats it.
        self.results = _EMPTY
        self.result = NO_VALUE
        self.flags = 0
        # In machine code, the mnemonic, and all that follows it.
        self.name = ""
        self.text = ""
        self.immediates = _EMPTY
        self.offset = 0
        self.blocks = _EMPTY
        # Memory operations: where, how many bytes for each lane, and their alignment.
        self.space = Space.NONE
        self.size = 0
        self.alignment = 1
        # The block that holds it, and its index in `Kernel.instructions`.
        self.block = NO_BLOCK
        self.index = 0
        # Index into `text.split("\n")` of the text that was read.
        self.text_line = text_line
        self.location: Location | None = None

    def __repr__(self) -> str:
        return f"{self.results} = {self.op.name} {self.name} {self.operands}"


@final
class Loop:
    """A cycle of the graph. Its blocks, with those of inner loops, are `range(header, end)`."""

    def __init__(self, header: int) -> None:
        self.header = header
        self.end = header + 1
        self.parent: Loop | None = None
        self.depth = 1
        # Blocks that jump back to the header.
        self.latches: list[int] = []
        # It can be entered other than through the header.
        self.irreducible = False
        # Times that the header runs for each entry; the most, if some lanes or exits leave sooner.
        self.trip_count: int | None = None
        # Lanes may leave at different iterations.
        self.divergent = False

    def contains(self, block: int) -> bool:
        return self.header <= block < self.end


@final
class Block:
    """Straight-line code. In SSA the phis come first and a terminator last; machine code may fall through."""

    def __init__(self, index: int, label: str, text_line: int) -> None:
        self.index = index
        # As an operand spells it: "%16", ".LBB0_2".
        self.label = label
        self.text_line = text_line
        self.instructions: list[Instruction] = []
        # Each neighbour appears once.
        self.successors: list[int] = []
        self.predecessors: list[int] = []
        # The immediate dominator, and the span of this block's subtree in a preorder walk of the dominator tree.
        self.dominator = NO_BLOCK
        self.tree_start = 0
        self.tree_end = 0
        # The innermost loop, and the runs for each run of the kernel if all branches are taken.
        self.loop: Loop | None = None
        self.weight = 1.0
        # It may run with only some of the lanes that entered the function.
        self.divergent = False

    def dominates(self, other: Block) -> bool:
        return self.tree_start <= other.tree_start < self.tree_end


@final
class Kernel:
    """A kernel, a graphics shader, or a function that one of them calls."""

    def __init__(self, name: str, text_line: int = 0) -> None:
        self.name = name
        # "kernel", a shader stage ("cs", "ps", "vs", "gs", "hs", "es", "ls"), or "function".
        self.stage = "kernel"
        self.location: Location | None = None
        # The lines of its heading and of its end.
        self.text_line = text_line
        self.text_end = text_line
        self.values: list[Value] = []
        self.arguments: list[int] = []
        # The entry is first, and each loop is contiguous. Every edge goes forward, but for those to the header of a
        # loop that holds their source. Unreachable blocks are left out.
        self.blocks: list[Block] = []
        # Those of all blocks, in the order of `blocks`.
        self.instructions: list[Instruction] = []
        # Outer loops come before their inner ones.
        self.loops: list[Loop] = []
        # Private variables, then the module's variables that this body names. Callees list their own.
        self.variables: list[Variable] = []
        # Private variables that the compiler has already put in registers, where debug information tells: the name, the
        # declaration and the size in bits.
        self.promoted_variables: list[tuple[str, Location | None, int]] = []
        # By symbol, the functions that this body calls directly and that the input defines. They may be recursive.
        self.callees: dict[str, Kernel] = {}
        self.required_workgroup_size: tuple[int, int, int] | None = None
        # Declared least and most work-items in a workgroup.
        self.workgroup_size_bounds: tuple[int, int] | None = None
        # Settings for the vendor compiler, as given: "amdgpu-waves-per-eu", "target-cpu"...
        self.attributes: dict[str, str] = {}
        # Machine code: bytes of scratch for each lane without those of callees, where the listing tells.
        self.frame_bytes: int | None = None

    def users(self) -> list[list[Instruction]]:
        """For each value, the instructions that read it, once for each operand. Computed anew by each call."""
        users: list[list[Instruction]] = [[] for _ in self.values]
        for instruction in self.instructions:
            for operand in instruction.operands:
                users[operand].append(instruction)
        return users

    def makes_calls(self) -> bool:
        return any(instruction.op is Op.CALL for instruction in self.instructions)

    def call_tree(self) -> list[Kernel]:
        """This body, then each function that it can reach, once."""
        found = {self.name: self}
        bodies = [self]
        for body in bodies:
            for name, callee in body.callees.items():
                if name not in found:
                    found[name] = callee
                    bodies.append(callee)
        return bodies
