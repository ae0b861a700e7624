"""One line of IR to one instruction. Each method starts after the opcode and its flags, and returns the result type."""

import re
from typing import Final, final

from kernelfit_service.errors import InputError
from kernelfit_service.ir import operations
from kernelfit_service.ir.model import Block, Instruction, Value, Variable
from kernelfit_service.ir.operations import (
    DIVERGENT,
    ORDERED,
    READS_MEMORY,
    TOUCHES_MEMORY,
    VOLATILE,
    WRITES_MEMORY,
    Op,
)
from kernelfit_service.ir.types import VOID, Space, Type, TypeKind
from kernelfit_service.readers.llvm_ir.callees import Callee, inline_assembly
from kernelfit_service.readers.llvm_ir.operands import Operands
from kernelfit_service.readers.llvm_ir.type_table import starts_type
from kernelfit_service.readers.llvm_ir.words import END, Words

_BINARY: Final = {op.name.lower(): op for op in Op if Op.ADD <= op <= Op.FREM}
_CASTS: Final = {
    "zext": Op.ZEXT,
    "sext": Op.SEXT,
    "trunc": Op.TRUNC,
    "bitcast": Op.BITCAST,
    **dict.fromkeys(("fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp"), Op.CONVERT),
    **dict.fromkeys(("ptrtoint", "ptrtoaddr", "inttoptr", "addrspacecast"), Op.POINTER_CAST),
}
_OPS: Final = {
    **_BINARY,
    **_CASTS,
    **dict.fromkeys(("call", "tail", "musttail", "notail"), Op.CALL),
    "fneg": Op.FNEG,
    "freeze": Op.BITCAST,
    "icmp": Op.ICMP,
    "fcmp": Op.FCMP,
    "select": Op.SELECT,
    "phi": Op.PHI,
    "extractelement": Op.EXTRACT,
    "insertelement": Op.INSERT,
    "shufflevector": Op.SHUFFLE,
    "extractvalue": Op.EXTRACT_FIELD,
    "insertvalue": Op.INSERT_FIELD,
    "getelementptr": Op.ADDRESS,
    "alloca": Op.ALLOCATE,
    "load": Op.LOAD,
    "store": Op.STORE,
    "atomicrmw": Op.ATOMIC,
    "cmpxchg": Op.ATOMIC,
    "fence": Op.FENCE,
    "br": Op.BRANCH,
    "switch": Op.SWITCH,
    "ret": Op.RETURN,
    "unreachable": Op.UNREACHABLE,
}
_FLAGS: Final = {
    **dict.fromkeys(("call", "nnan", "ninf", "nsz", "arcp", "reassoc", "samesign", "weak"), 0),
    "nsw": operations.NO_SIGNED_WRAP,
    "nusw": operations.NO_SIGNED_WRAP,
    "nuw": operations.NO_UNSIGNED_WRAP,
    "disjoint": operations.DISJOINT,
    "exact": operations.EXACT,
    "nneg": operations.NON_NEGATIVE,
    "inbounds": operations.IN_BOUNDS | operations.NO_SIGNED_WRAP,
    "afn": operations.APPROXIMATE,
    "contract": operations.CONTRACT,
    "fast": operations.APPROXIMATE | operations.CONTRACT,
    "volatile": VOLATILE,
    "atomic": ORDERED,
}
# The inliner marks the names that it copies.
_INLINED_SUFFIX: Final = re.compile(r"\.i\d*(?=\.|$)")
_INDIRECT: Final = Callee(Op.CALL, "", TOUCHES_MEMORY | DIVERGENT | operations.CONVERGENT)


@final
class InstructionReader:
    def __init__(self, operands: Operands) -> None:
        self.operands = operands
        self.types = operands.types
        # In order of first mention, which is how instructions number them until they are arranged.
        self.blocks: dict[str, Block] = {}
        self.private_variables: list[Variable] = []
        self.called: dict[str, str] = {}

    def block(self, label: str) -> Block:
        block = self.blocks.get(label)
        if block is None:
            block = self.blocks[label] = Block(len(self.blocks), label, 0)
        return block

    def read(self, line: str, text_line: int) -> Instruction:
        words = Words(line)
        name = ""
        opcode = words.take()
        if opcode.startswith("%"):
            name = opcode
            words.at += 1
            opcode = words.take()
        op = _OPS.get(opcode)
        if op is None:
            raise InputError(f"the IR instruction '{opcode}' is not one that GPU kernels use")
        instruction = Instruction(op, [], text_line)
        flag = _FLAGS.get(words.peek())
        while flag is not None:
            instruction.flags |= flag
            words.at += 1
            flag = _FLAGS.get(words.peek())
        type = self._read_operation(instruction, opcode, words, name)
        if name:
            value = self.operands.local(name, type)
            value.instruction = instruction
            instruction.result = value.id
            instruction.results = [value.id]
        return instruction

    def _read_operation(self, instruction: Instruction, opcode: str, words: Words, name: str) -> Type:
        op = instruction.op
        if opcode in _BINARY:
            return self._pair(instruction, words)
        if op is Op.CALL:
            return self._call(instruction, words, name)
        if op is Op.ADDRESS:
            address = self.operands.address(words)
            instruction.operands = address.operands
            instruction.immediates = address.scales
            instruction.offset = address.offset
            return address.type
        if op is Op.LOAD or op is Op.STORE or op is Op.ATOMIC:
            return self._access(instruction, opcode, words)
        if opcode in _CASTS:
            instruction.name = opcode
            self._operand(instruction, words)
            words.at += 1
            return self.types.read(words)
        if op is Op.ICMP or op is Op.FCMP:
            instruction.name = words.take()
            compared = self._pair(instruction, words)
            boolean = self.types.boolean
            return self.types.vector(boolean, compared.count) if compared.kind is TypeKind.VECTOR else boolean
        if op is Op.PHI:
            return self._phi(instruction, words)
        if op is Op.BRANCH or op is Op.SWITCH:
            return self._branch(instruction, words)
        if op is Op.ALLOCATE:
            return self._allocate(instruction, words, name)
        return self._typed_operands(instruction, words)

    def _operand(self, instruction: Instruction, words: Words) -> Value:
        value = self.operands.typed(words)
        instruction.operands.append(value.id)
        return value

    def _pair(self, instruction: Instruction, words: Words) -> Type:
        type = self._operand(instruction, words).type
        instruction.operands.append(self.operands.read(words, type).id)
        return type

    def _typed_operands(self, instruction: Instruction, words: Words) -> Type:
        op = instruction.op
        if op is Op.FENCE:
            instruction.flags |= TOUCHES_MEMORY
        if op is Op.FENCE or op is Op.UNREACHABLE or words.accept("void"):
            return VOID
        first = self._operand(instruction, words).type
        if op is Op.SHUFFLE:
            self._operand(instruction, words)
            instruction.immediates = self._mask(self.operands.typed(words))
            return self.types.vector(first.scalar, len(instruction.immediates))
        last = first
        while words.peek() != END and not words.peek().isdigit():
            last = self._operand(instruction, words).type
        if op is Op.EXTRACT_FIELD or op is Op.INSERT_FIELD:
            instruction.immediates = [int(word) for word in words.words[words.at : -1]]
        if op is Op.EXTRACT_FIELD:
            for index in instruction.immediates:
                first = first.element or first.fields[index]
        return last if op is Op.SELECT else first.scalar if op is Op.EXTRACT else first

    def _mask(self, mask: Value) -> list[int]:
        lanes = [self.operands.values[lane] for lane in mask.elements] or [mask] * mask.type.count
        return [-1 if lane.integer is None else lane.integer for lane in lanes]

    def _phi(self, instruction: Instruction, words: Words) -> Type:
        type = self.types.read(words)
        instruction.blocks = []
        while words.accept("["):
            instruction.operands.append(self.operands.read(words, type).id)
            instruction.blocks.append(self.block(words.take()).index)
            words.at += 1
        return type

    def _branch(self, instruction: Instruction, words: Words) -> Type:
        if words.peek() == "label":
            instruction.op = Op.JUMP
        else:
            self._operand(instruction, words)
        instruction.blocks = []
        instruction.immediates = []
        while words.peek() != END:
            if words.accept("label"):
                instruction.blocks.append(self.block(words.take()).index)
            elif not words.accept("[") and not words.accept("]"):
                instruction.immediates.append(self.operands.typed(words).integer or 0)
        return VOID

    def _access(self, instruction: Instruction, opcode: str, words: Words) -> Type:
        if instruction.op is Op.LOAD:
            result = data = self.types.read(words)
            space = self._operand(instruction, words).type.space
            instruction.flags |= READS_MEMORY | (WRITES_MEMORY if instruction.flags & (VOLATILE | ORDERED) else 0)
            if space is Space.PRIVATE or space is Space.GENERIC:
                instruction.flags |= DIVERGENT
            elif space is Space.CONSTANT:
                instruction.flags |= operations.INVARIANT
        elif instruction.op is Op.STORE:
            result, data = VOID, self._operand(instruction, words).type
            space = self._operand(instruction, words).type.space
            instruction.operands.reverse()
            instruction.flags |= WRITES_MEMORY
        else:
            instruction.name = opcode if opcode == "cmpxchg" else words.take()
            space = self._operand(instruction, words).type.space
            result = data = self._operand(instruction, words).type
            if opcode == "cmpxchg":
                result = self.types.struct([self._operand(instruction, words).type, self.types.boolean])
            instruction.flags |= TOUCHES_MEMORY | ORDERED | DIVERGENT
        instruction.space = space
        instruction.size = data.size if data.kind is TypeKind.STRUCT or data.kind is TypeKind.ARRAY else _bytes(data)
        instruction.alignment = int(words.words[-2])
        return result

    def _allocate(self, instruction: Instruction, words: Words, name: str) -> Type:
        type = self.types.read(words)
        count = self.operands.typed(words) if words.peek() != "align" else None
        words.at += 1
        variable = Variable(name, Space.PRIVATE, type, int(words.take()), instruction.text_line)
        variable.name = _INLINED_SUFFIX.sub("", variable.name)
        if count is not None:
            variable.size *= count.integer or 0
            if count.integer is None:
                instruction.operands.append(count.id)
        instruction.space = Space.PRIVATE
        self.private_variables.append(variable)
        pointer = self.types.pointer(words.take_in_parentheses() if words.accept("addrspace") else "0")
        self.operands.local(name, pointer).variable = variable
        return pointer

    def _result_type(self, words: Words, name: str) -> Type:
        bounds: tuple[int, int] | None = None
        while not starts_type(words.peek()):
            if words.take() == "range":
                bounds = self.operands.bounds(words)
            else:
                words.skip_parentheses()
        type = self.types.read(words)
        if bounds is not None:
            self.operands.local(name, type).bounds = bounds
        # A variadic callee has its parameter types spelled out.
        words.skip_parentheses()
        return type

    def _call(self, instruction: Instruction, words: Words, name: str) -> Type:
        type = self._result_type(words, name)
        target: Value | None = None
        symbol = words.peek()
        if symbol.startswith("@"):
            callee = self.operands.module.callee(words.take())
            if callee.op is Op.CALL:
                self.called[callee.name] = symbol
        elif words.accept("asm"):
            has_side_effects = words.accept("sideeffect")
            words.at = words.words.index("(", words.at)
            callee = inline_assembly(words.words[words.at - 1].strip('"'), has_side_effects)
        else:
            callee = _INDIRECT
            target = self.operands.read(words, self.types.pointer("0"))
        words.at += 1
        start = words.at
        while not words.accept(")"):
            instruction.operands.append(self.operands.argument(words).id)
        if target is not None:
            instruction.operands.append(target.id)
        instruction.op = callee.op
        instruction.name = callee.name
        instruction.flags |= callee.flags
        instruction.offset = callee.dimension
        if callee.op is not Op.INTRINSIC and callee.op is not Op.CALL:
            self._complete_special_call(instruction, type, words.words[start:])
        return type

    def _complete_special_call(self, instruction: Instruction, type: Type, words: list[str]) -> None:
        op = instruction.op
        arguments = [self.operands.values[operand] for operand in instruction.operands]
        if op is Op.COPY_MEMORY or op is Op.SET_MEMORY:
            instruction.operands.pop()
            instruction.flags |= VOLATILE if arguments[3].integer else 0
            instruction.space = arguments[0].type.space
            instruction.size = arguments[2].integer or 0
            alignments = [int(words[at + 1]) for at, word in enumerate(words) if word == "align"]
            instruction.alignment = min(alignments) if len(alignments) == (2 if op is Op.COPY_MEMORY else 1) else 1
        elif op is Op.ATOMIC and arguments:
            instruction.flags |= ORDERED
            instruction.space = arguments[0].type.space
            instruction.size = instruction.alignment = max(_bytes(type), 4)
        elif instruction.offset < 0:
            dimension = arguments[0].integer if arguments else 0
            if dimension is not None and 0 <= dimension < 3:
                instruction.offset = dimension
                instruction.operands = []


def _bytes(type: Type) -> int:
    return (type.bits + 7) // 8
