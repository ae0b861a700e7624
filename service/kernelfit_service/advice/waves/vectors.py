"""Carry vectors between blocks as separate scalars.

A vector needs adjacent registers, and changing one lane on some path costs a copy of them all. Within a block the back
end folds the extracts and inserts made here, so the vector vanishes.
"""

import re
from collections.abc import Iterator
from typing import Final

from kernelfit_service.advice.editor import Editor
from kernelfit_service.advice.waves.crowding import Crowding, Reads
from kernelfit_service.ir.model import Instruction, Value
from kernelfit_service.ir.operations import Op
from kernelfit_service.ir.types import TypeKind
from kernelfit_service.llvm_text.syntax import NAME

_WIDEST: Final = 32
_PREDECESSOR: Final = re.compile(rf", (%{NAME}) \]")


def split_vectors(crowding: Crowding, editor: Editor) -> list[Instruction]:
    kernel = crowding.kernel
    phis = (kernel.values[phi.result] for phi in kernel.instructions if phi.op is Op.PHI)
    carried = dict.fromkeys((*crowding.long_lived, *phis))
    vectors = {value: value.instruction for value in carried if value.instruction and _can_split(crowding, value)}
    lanes = {value: [editor.fresh("lane") for _ in range(value.type.count)] for value in vectors}
    for value, definition in vectors.items():
        if definition.op is Op.PHI:
            editor.replace(definition, *_lane_phis(crowding, editor, definition, lanes))
            editor.insert_after(definition, *_assemble(editor, value.text, value, lanes[value]))
        else:
            editor.insert_after(definition, *_extract(value, lanes[value]))
        for reads in crowding.reads(value):
            users = [user for user in reads.users if user.op is not Op.PHI]
            if users and reads.block.index != definition.block:
                name = editor.fresh("vector")
                editor.insert_before(users[0], *_assemble(editor, name, value, lanes[value]))
                Reads(value, reads.block, users).redirect(editor, name)
    return list(vectors.values())


def _can_split(crowding: Crowding, value: Value) -> bool:
    # Narrower lanes share registers.
    is_wide = value.type.kind is TypeKind.VECTOR and value.type.scalar.bits >= 32 and value.type.count <= _WIDEST
    return is_wide and crowding.in_vector_registers[value.id]


def _lane_phis(crowding: Crowding, editor: Editor, phi: Instruction, lanes: dict[Value, list[str]]) -> Iterator[str]:
    kernel = crowding.kernel
    incoming = {}
    for operand, index in zip(phi.operands, phi.blocks, strict=True):
        value, block = kernel.values[operand], kernel.blocks[index]
        incoming[block.label] = lanes.get(value) or [editor.fresh("lane") for _ in range(value.type.count)]
        if value not in lanes:
            editor.insert_before(block.instructions[-1], *_extract(value, incoming[block.label]))
    # Unlike the model, the text has an entry for each edge, and for blocks that never run.
    labels = _PREDECESSOR.findall(editor.line(phi.text_line))
    result = kernel.values[phi.result]
    for lane, name in enumerate(lanes[result]):
        pairs = (f"[ {incoming[label][lane] if label in incoming else 'poison'}, {label} ]" for label in labels)
        yield f"{name} = phi {result.type.scalar.text} {', '.join(pairs)}"


def _extract(vector: Value, names: list[str]) -> list[str]:
    return [f"{name} = extractelement {vector.type.text} {vector.text}, i32 {lane}" for lane, name in enumerate(names)]


def _assemble(editor: Editor, result: str, vector: Value, lanes: list[str]) -> list[str]:
    names = ["poison", *(editor.fresh("part") for _ in lanes[1:]), result]
    whole, part = vector.type.text, vector.type.scalar.text
    return [
        f"{names[lane + 1]} = insertelement {whole} {names[lane]}, {part} {name}, i32 {lane}"
        for lane, name in enumerate(lanes)
    ]
