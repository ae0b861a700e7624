"""What an instruction does, and how its operands are laid out."""

from enum import IntEnum
from typing import Final


class Op(IntEnum):
    """Compare with `is`. Unless a comment says otherwise, operands are in the usual order: left, right."""

    ADD = 1
    SUB = 2
    MUL = 3
    UDIV = 4
    SDIV = 5
    UREM = 6
    SREM = 7
    SHL = 8
    LSHR = 9
    ASHR = 10
    AND = 11
    OR = 12
    XOR = 13
    FADD = 14
    FSUB = 15
    FMUL = 16
    FDIV = 17
    FREM = 18
    FNEG = 19
    ICMP = 20  # `name` is the predicate: eq ne ult ule ugt uge slt sle sgt sge
    FCMP = 21  # `name` is the predicate
    SELECT = 22  # condition, if true, if false
    PHI = 23  # operand i arrives from block `blocks[i]`; each predecessor appears once

    ZEXT = 30
    SEXT = 31
    TRUNC = 32
    CONVERT = 33  # to, from or between floats; `name`: fptrunc fpext fptoui fptosi uitofp sitofp
    BITCAST = 34  # the same bits as another type, or as the same type
    POINTER_CAST = 35  # `name`: ptrtoint inttoptr addrspacecast

    EXTRACT = 40  # vector, index
    INSERT = 41  # vector, element, index
    SHUFFLE = 42  # two vectors; `immediates` is the mask, with -1 for any lane
    EXTRACT_FIELD = 43  # aggregate; `immediates` is the path
    INSERT_FIELD = 44  # aggregate, member; `immediates` is the path

    # operands[0] + sum(sign_extend(operands[1 + i]) * immediates[i]) + offset, in bytes. No term is a constant.
    ADDRESS = 50
    ALLOCATE = 51  # the address of the private `variable` of its result; an operand only if the count is dynamic
    # Memory operations set `space`, `size` and `alignment`. The address is always operands[0].
    LOAD = 52
    STORE = 53  # address, value
    ATOMIC = 54  # address, then the data; `name`: add, xchg, cmpxchg...
    COPY_MEMORY = 55  # destination, source, bytes; `size` is 0 unless the length is constant; `name`: memcpy memmove
    SET_MEMORY = 56  # destination, byte, bytes
    FENCE = 57
    BARRIER = 58

    # `offset` is the dimension, 0 to 2, or -1 where it is computed: then it is operands[0].
    WORK_ITEM_ID = 60  # within the workgroup
    WORKGROUP_ID = 61
    GLOBAL_ID = 62
    LAUNCH_SIZE = 63  # `name`: local_size global_size num_groups global_offset work_dim

    # An operation that the compiler expands in place. `name` has no mangling, "llvm." or type suffixes:
    # "fmuladd", "amdgcn.image.sample.lz.2d", "read_imagef". Inline assembly is "asm".
    INTRINSIC = 70
    CALL = 71  # arguments; `name` is the symbol. An indirect call has no name, and its target is the last operand
    HINT = 72  # makes no code (lifetime.start, assume...), so its operands are not kept alive
    # Any machine instruction but these: terminators, BARRIER, CALL, HINT (its results become undefined), and LOAD,
    # STORE and ATOMIC for LDS and scratch alone. `immediates` are its integer literals. For an access they are the byte
    # offsets of its elements, each of `size` bytes: in LDS from the address register; in scratch from the start of the
    # frame, with none if the address is computed.
    MACHINE = 73

    # Terminators. Their destinations are in `blocks`.
    JUMP = 80
    BRANCH = 81  # condition; blocks: if true, if false
    SWITCH = 82  # value; blocks: the default, then one for each of `immediates`
    RETURN = 83
    UNREACHABLE = 84


# Bits of Instruction.flags.
NO_SIGNED_WRAP: Final = 1 << 0
NO_UNSIGNED_WRAP: Final = 1 << 1
DISJOINT: Final = 1 << 2  # an OR that is also an ADD
EXACT: Final = 1 << 3
NON_NEGATIVE: Final = 1 << 4  # a ZEXT that is also a SEXT
IN_BOUNDS: Final = 1 << 5
APPROXIMATE: Final = 1 << 6  # a float operation that need not be correctly rounded
CONTRACT: Final = 1 << 7  # may fuse into a multiply-add
VOLATILE: Final = 1 << 8
ORDERED: Final = 1 << 9  # an atomic access, load and store included
INVARIANT: Final = 1 << 10  # a load of memory that nothing has written since the launch
READS_MEMORY: Final = 1 << 11
WRITES_MEMORY: Final = 1 << 12  # or has any other side effect: it is never dead, and keeps its order
TOUCHES_MEMORY: Final = READS_MEMORY | WRITES_MEMORY
CONVERGENT: Final = 1 << 13  # lanes communicate, so it cannot move across control flow
DIVERGENT: Final = 1 << 14  # the result differs between lanes whatever the operands; on a terminator, the way taken
UNIFORM: Final = 1 << 15  # the result is the same in all lanes whatever the operands
SPILL: Final = 1 << 16  # machine code: saves a register for lack of room
RELOAD: Final = 1 << 17  # machine code: brings one back
INDEXED: Final = 1 << 18  # machine code: picks one register of an array at run time
LOW_HALF: Final = 1 << 19  # machine code: writes only the low 16 bits of its result
