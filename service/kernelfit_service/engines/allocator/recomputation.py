"""Values that can be computed again where they are read, for no more than the one instruction."""

from kernelfit_service.engines.allocator.machine import ALU, SCALAR_ALU, VECTOR, Operation, Program, Temp


def is_cheap(operation: Operation) -> bool:
    plain = operation.kind == ALU or operation.kind == SCALAR_ALU
    alone = len(operation.writes) == 1 and not operation.tuples and not operation.temporaries
    return plain and alone and not operation.spaces and not operation.pinned and not operation.has_effect


def is_constant(temp: Temp) -> bool:
    """It can be made anywhere."""
    return not temp.producer.reads and is_cheap(temp.producer)


def never_worth_keeping(program: Program) -> set[Temp]:
    """Vector temps that are read once, in another block, all through which their own operands are live anyway."""
    readers: dict[Temp, int] = {}
    shared: set[Temp] = set()
    for block in program.blocks:
        for operation in [*block.phis, *block.operations, block.exit]:
            for temp in operation.reads:
                if temp.bank == VECTOR and temp.producer.block != block.index and is_cheap(temp.producer):
                    if temp in readers or temp.phi is not None:
                        shared.add(temp)
                    readers[temp] = block.index
    found: set[Temp] = set()
    through: dict[int, set[Temp]] = {}
    for temp, index in readers.items():
        if index not in through:
            through[index] = set(program.blocks[index].live_in).intersection(program.blocks[index].live_out)
        operands = temp.producer.reads
        if temp not in shared and all(each.bank == VECTOR and each in through[index] for each in operands):
            found.add(temp)
    return found - {operand for temp in found for operand in temp.producer.reads}
