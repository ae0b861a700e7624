"""Machine instructions by the unit that runs them."""

import re
from typing import Final

from kernelfit.v1 import pressure_pb2 as pb
from kernelfit_service.ir.model import Kernel
from kernelfit_service.ir.operations import Op
from kernelfit_service.ir.types import Space

_KINDS: Final = [
    (re.compile(r"v_s?(?:mfma|wmma)"), pb.INSTRUCTION_KIND_MATRIX),
    (re.compile(r"s_(?:c?branch|endpgm|set_?pc|swap_?pc|call|trap|rfe)"), pb.INSTRUCTION_KIND_BRANCH),
    (
        re.compile(r"v_nop|s_(?:wait|nop|barrier|delay|clause|sleep|setprio|sendmsg|(?:set_)?inst_prefetch)"),
        pb.INSTRUCTION_KIND_WAIT,
    ),
    (re.compile(r"v_"), pb.INSTRUCTION_KIND_VECTOR_ALU),
    (re.compile(r"s_(?:load|store|buffer|atomic|scratch|dcache|prefetch|mem)"), pb.INSTRUCTION_KIND_SCALAR_MEMORY),
    (re.compile(r"s_"), pb.INSTRUCTION_KIND_SCALAR_ALU),
    (re.compile(r"l?ds_"), pb.INSTRUCTION_KIND_LDS),
    (re.compile(r"scratch_"), pb.INSTRUCTION_KIND_SCRATCH),
    (re.compile(r""), pb.INSTRUCTION_KIND_VECTOR_MEMORY),
]


def instruction_mix(kernel: Kernel) -> list[pb.InstructionCount]:
    # By mnemonic, then by kind: in all, and in loops.
    by_name: dict[str, list[int]] = {}
    for block in kernel.blocks:
        in_loop = int(block.loop is not None)
        for instruction in block.instructions:
            if instruction.op is Op.HINT:
                continue
            name = "s_call" if instruction.op is Op.CALL else instruction.name
            name = "scratch_" if instruction.space is Space.PRIVATE else name
            counts = by_name.get(name)
            if counts is None:
                counts = by_name[name] = [0, 0]
            counts[0] += 1
            counts[1] += in_loop
    by_kind: dict[int, list[int]] = {}
    for name, counts in by_name.items():
        sums = by_kind.setdefault(next(int(kind) for pattern, kind in _KINDS if pattern.match(name)), [0, 0])
        sums[0] += counts[0]
        sums[1] += counts[1]
    return [
        pb.InstructionCount(kind=pb.InstructionKind.ValueType(kind), instructions=sums[0], in_loops=sums[1])
        for kind, sums in sorted(by_kind.items(), key=lambda item: (-item[1][0], item[0]))
    ]
