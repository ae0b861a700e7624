"""Writes a vector's run-time indices as selects, so that LLVM does not copy it through scratch."""

from kernelfit_service.advice.arrays.code import Code
from kernelfit_service.advice.editor import Editor
from kernelfit_service.engines.arrays.survey import HeldVector
from kernelfit_service.ir.operations import Op


def expand_indices(editor: Editor, vector: HeldVector) -> None:
    values, type = vector.array.function.values, vector.array.type
    scalar = type.scalar.text
    for access in vector.array.indexed:
        lanes = vector.lanes(access)
        if lanes is None:
            continue
        code = Code(editor, access)
        whole, index = values[access.operands[0]].text, values[access.operands[-1]]
        wide = code.resize(index.text, index.type.bits, 32)
        result = whole if access.op is Op.INSERT else "poison"
        for lane in lanes.numbers():
            old = code.value(f"extractelement {type.text} {whole}, i32 {lane}")
            chosen = code.value(f"icmp eq i32 {wide}, {lane}")
            if access.op is Op.INSERT:
                new = code.value(f"select i1 {chosen}, {editor.typed(access.operands[1])}, {scalar} {old}")
                result = code.value(f"insertelement {type.text} {result}, {scalar} {new}, i32 {lane}")
            else:
                result = code.value(f"select i1 {chosen}, {scalar} {old}, {scalar} {result}")
        original = values[access.result]
        code.do(f"{original.text} = bitcast {original.type.text} {result} to {original.type.text}")
        editor.replace(access, *code.lines)
