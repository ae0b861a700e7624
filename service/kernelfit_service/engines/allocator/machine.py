"""Machine-like code in SSA form: what the allocator schedules, spills and assigns.

Every value is one 32-bit temp. A wide value is several, so each part dies on its own and moving parts between vectors
is free. Where the hardware wants neighbouring registers, the operation says so with a tuple.
"""

from __future__ import annotations

from typing import Final, final

from kernelfit_service.ir.model import NO_BLOCK, NO_VALUE, Block, Instruction, Kernel
from kernelfit_service.ir.operations import Op

# Register banks. An operation on several banks runs in the lowest.
VECTOR: Final = 0
ACCUMULATION: Final = 1
SCALAR: Final = 2
NO_BANK: Final = 3
BANKS: Final = (VECTOR, ACCUMULATION, SCALAR)

# Kinds of operation. All but the last two index a table of latencies.
ALU: Final = 0
FUSED_ALU: Final = 1
DOUBLE_ALU: Final = 2
SLOW_ALU: Final = 3
SCALAR_ALU: Final = 4
SCALAR_MEMORY: Final = 5
LOCAL_MEMORY: Final = 6
MEMORY: Final = 7
CALL: Final = 8
ARRAY: Final = 9  # makes room for an element of a private array, which is then written in place
PHI: Final = 10  # also a value that the code is entered with, which has no sources
EXIT: Final = 11

# Bits of Operation.spaces.
GLOBAL_SPACE: Final = 1
LOCAL_SPACE: Final = 2
PRIVATE_SPACE: Final = 4
ALL_SPACES: Final = 7

NO_CLUSTER: Final = -1

# Shared defaults. Replace them; never append to them.
NO_TEMPS: Final[list[Temp]] = []
NO_TUPLES: Final[list[list[Temp]]] = []
NO_OPERATIONS: Final[list[Operation]] = []
NO_POSITIONS: Final[list[int]] = []


@final
class Operation:
    """One machine instruction, or a short expansion that stays together."""

    def __init__(self, kind: int, source: Instruction, reads: list[Temp], block: int) -> None:
        self.kind = kind
        self.source = source
        self.block = block
        # Each temp once, and no constant. A phi has one entry for each predecessor, constants included.
        self.reads = reads
        # All of one bank. Several are a tuple.
        self.writes = NO_TEMPS
        # Disjoint groups of `reads` that must lie in neighbouring registers.
        self.tuples = NO_TUPLES
        # Vector registers that it needs while its operands are still live.
        self.temporaries = 0
        # The memory that it may touch, and whether it does more than read it.
        self.spaces = 0
        self.has_effect = False
        # Loads from one object that LLVM issues together share a number.
        self.cluster = NO_CLUSTER
        # It cannot leave its block.
        self.pinned = False
        # A sum, or a product with at most one factor that varies: it keeps an induction variable linear.
        self.linear = False
        # Earlier operations of the block that it must follow, besides those that it reads.
        self.after = NO_OPERATIONS

        # Working state of whichever pass is running.
        self.needed = False
        self.position = 0
        self.depth = 0
        self.height = 0
        self.waiting = 0
        self.ready_cycle = 0
        self.growth = 0

    def room(self, budget: int) -> int:
        """Its temporaries under a budget. A callee or an expansion that has too few spills for itself."""
        return min(self.temporaries, max(budget - len(self.reads), 0))


@final
class Temp:
    def __init__(self, id: int, bank: int, producer: Operation, value: int) -> None:
        self.id = id
        self.bank = bank
        self.producer = producer
        # The value of the kernel model that it is part of, or helps to compute.
        self.value = value
        # Hints for coalescing: a tuple that it is read in, and a phi that it flows into.
        self.group = NO_TEMPS
        self.phi: Temp | None = None

        # Working state of whichever pass is running. A temp is in a set while `mark` holds that set's stamp.
        self.mark = 0
        self.place = -1
        self.readers = NO_OPERATIONS
        self.uses = NO_POSITIONS
        self.cursor = 0
        self.next_use = 0


NO_SOURCE: Final = Instruction(Op.HINT, [], 0)
# Stands for every operand that takes no register: a literal, an undefined value, a Mali uniform.
CONSTANT: Final = Temp(-1, NO_BANK, Operation(PHI, NO_SOURCE, NO_TEMPS, NO_BLOCK), NO_VALUE)


@final
class MachineBlock:
    def __init__(self, block: Block) -> None:
        self.block = block
        self.index = block.index
        self.phis: list[Operation] = []
        # In the order of the source. A schedule is a permutation of this list.
        self.operations: list[Operation] = []
        self.exit = Operation(EXIT, block.instructions[-1], NO_TEMPS, block.index)
        # For each predecessor, which of a phi's `reads` comes from it.
        self.edges = {index: position for position, index in enumerate(block.predecessors)}
        self.live_in = NO_TEMPS
        self.live_out = NO_TEMPS


@final
class Program:
    """One function, lowered for one family."""

    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel
        self.blocks = [MachineBlock(block) for block in kernel.blocks]
        self.temps: list[Temp] = []
        self.has_bank = [False] * len(BANKS)
        # 32-bit words of launch constants that are read in place.
        self.uniform_words = 0
        self._stamp = 0

    def stamp(self) -> int:
        """Names a new, empty set of temps."""
        self._stamp += 1
        return self._stamp


@final
class Order:
    """A schedule of one block, and the most registers of each bank that it needs."""

    def __init__(self, operations: list[Operation], peaks: list[int]) -> None:
        self.operations = operations
        self.peaks = peaks
        # The scheduler would have chosen the same under any limit from this one up, if its own was one of those.
        self.wanted = 0


def peak_of(schedule: list[Order], bank: int) -> int:
    return max([order.peaks[bank] for order in schedule])
