"""One `define` to one body of the kernel model."""

import re
from typing import Final, final

from kernelfit_service.ir.control_flow import arrange_blocks, weigh_blocks
from kernelfit_service.ir.launch import apply_launch_facts
from kernelfit_service.ir.model import NO_BLOCK, NO_VALUE, Block, Instruction, Kernel, Value, ValueKind
from kernelfit_service.ir.operations import Op
from kernelfit_service.ir.trip_counts import count_trips
from kernelfit_service.ir.uniformity import find_divergence
from kernelfit_service.llvm_text.syntax import unquote
from kernelfit_service.readers.llvm_ir.instructions import InstructionReader
from kernelfit_service.readers.llvm_ir.module import Module
from kernelfit_service.readers.llvm_ir.operands import Operands
from kernelfit_service.readers.llvm_ir.words import Words

_STAGE: Final = re.compile(r'define [^@"]*?\b(?:(?:amdgpu|spir|ptx)_(kernel)|amdgpu_([cpvghel]s)) ')
_STRING_ATTRIBUTE: Final = re.compile(r'"([^"]*)"(?:="([^"]*)")?|\b(optnone|noinline|alwaysinline)\b')
_SIZE_BOUNDS: Final = re.compile(r"(\d{1,9}),\s*(\d{1,9})")
_LABEL: Final = re.compile(r'"[^"]*"|[^:]+')
_DEBUG_RECORD: Final = re.compile(r'    #dbg_(value|declare|assign)\([^!]*? (%[-\w$.]+|%"[^"]*"|[^ !]+), (!\d+)')
_ASSIGNED_ADDRESS: Final = re.compile(r" (%[-\w$.]+), !DIExpression")


def stage_of(heading: str) -> str:
    convention = _STAGE.match(heading)
    return "function" if convention is None else convention[1] or convention[2]


@final
class FunctionReader:
    def __init__(self, module: Module, symbol: str) -> None:
        self.module = module
        self.symbol = symbol
        self.kernel = Kernel(unquote(symbol[1:]), module.definitions[symbol])
        self.operands = Operands(module, self.kernel)
        self.instructions = InstructionReader(self.operands)
        self.debug_records: list[str] = []
        self._read_heading(module.lines[self.kernel.text_line])

    def read(self) -> Kernel:
        """Until this is called, `kernel` holds only what its heading says."""
        kernel = self.kernel
        self._read_body()
        blocks = list(self.instructions.blocks.values())
        for block in blocks:
            block.successors = block.instructions[-1].blocks
        arrange_blocks(kernel, blocks)
        if len(kernel.blocks) < len(blocks):
            _forget_unreachable(kernel)
        kernel.variables = self.instructions.private_variables + list(self.operands.globals.values())
        self._name_values()
        apply_launch_facts(kernel)
        count_trips(kernel)
        weigh_blocks(kernel)
        find_divergence(kernel)
        return kernel

    def _read_heading(self, heading: str) -> None:
        kernel = self.kernel
        metadata = self.module.metadata
        kernel.stage = stage_of(heading)
        for name, setting, keyword in _STRING_ATTRIBUTE.findall(self.module.attributes(heading)):
            kernel.attributes[name or keyword] = setting
        if bounds := _SIZE_BOUNDS.fullmatch(kernel.attributes.get("amdgpu-flat-work-group-size", "")):
            kernel.workgroup_size_bounds = (int(bounds[1]), int(bounds[2]))
        words = Words(heading)
        words.at = words.words.index(self.symbol) + 2
        while not words.accept(")") and not words.accept("..."):
            self._read_argument(words)
        while not words.accept("{"):
            word = words.take()
            if word == "!dbg":
                kernel.location = metadata.declaration(words.take())[1]
            elif word == "!reqd_work_group_size":
                sizes = metadata.integers(words.take())
                if len(sizes) == 3 and min(sizes) > 0:
                    kernel.required_workgroup_size = (sizes[0], sizes[1], sizes[2])

    def _read_argument(self, words: Words) -> None:
        type = self.module.types.read(words)
        attributes: list[str] = []
        alignment = 1
        bounds: tuple[int, int] | None = None
        while not words.peek().startswith("%"):
            attributes.append(words.take())
            if attributes[-1] == "align":
                alignment = int(words.take())
            elif attributes[-1] == "range":
                bounds = self.operands.bounds(words)
            else:
                words.skip_parentheses()
        value = self.operands.local(words.take(), type)
        value.kind = ValueKind.ARGUMENT
        value.alignment = alignment
        value.bounds = bounds
        value.no_alias = "noalias" in attributes
        value.read_only = "readonly" in attributes or "readnone" in attributes
        value.uniform = self.kernel.stage == "kernel" or "inreg" in attributes
        self.kernel.arguments.append(value.id)

    def _read_body(self) -> None:
        lines = self.module.lines
        index = self.kernel.text_line + 1
        block = self._start_block(lines[index], index)
        line = lines[index]
        while line != "}":
            if line.startswith("    "):
                self.debug_records.append(line)
            elif line.startswith("  "):
                first = index
                if line.startswith("  switch "):
                    while not lines[index].startswith("  ]"):
                        index += 1
                    line = "".join(lines[first : index + 1])
                block.instructions.append(self._read_instruction(line, first))
            elif line:
                block = self._start_block(line, index)
            index += 1
            line = lines[index]
        self.kernel.text_end = index

    def _start_block(self, line: str, index: int) -> Block:
        label = None if line.startswith(" ") else _LABEL.match(line)
        if label is None:
            # An unnamed entry has no label line. It takes the number after the unnamed arguments.
            number = sum(name[1:].isdigit() for name in self.operands.named)
            block = self.instructions.block(f"%{number}")
            block.text_line = index - 1
        else:
            block = self.instructions.block("%" + label[0])
            block.text_line = index
        return block

    def _read_instruction(self, line: str, index: int) -> Instruction:
        cut = line.find(", !", line.rfind('"') + 1 if '"' in line else 0)
        if cut < 0:
            return self.instructions.read(line, index)
        instruction = self.instructions.read(line[:cut], index)
        attachments = self.module.metadata.attachments(line[cut + 2 :])
        instruction.location = attachments.location
        instruction.flags |= attachments.flags
        if attachments.bounds is not None and instruction.result != NO_VALUE:
            self.kernel.values[instruction.result].bounds = attachments.bounds
        return instruction

    def _name_values(self) -> None:
        for line in self.debug_records:
            record = _DEBUG_RECORD.match(line)
            if record is None:
                continue
            if record[1] == "declare" and record[2] in ("poison", "undef"):
                metadata = self.module.metadata
                name, location = metadata.declaration(record[3])
                self.kernel.promoted_variables.append((name, location, metadata.bits(record[3])))
            address = _ASSIGNED_ADDRESS.search(line) if record[1] == "assign" else None
            value = self.operands.named.get(record[2] if address is None else address[1])
            if value is None or value.name:
                continue
            value.name, location = self.module.metadata.declaration(record[3])
            variable = self._uncast(value).variable
            if variable is not None and variable.location is None and (record[1] != "value" or "DW_OP_deref" in line):
                variable.name, variable.location = value.name or variable.name, location
        # Line tables describe no variables, but a lifetime starts at the declaration.
        if any(variable.location is None for variable in self.instructions.private_variables):
            for instruction in self.kernel.instructions:
                if instruction.op is Op.HINT and instruction.name == "lifetime.start":
                    variable = self.kernel.values[instruction.operands[-1]].variable
                    if variable is not None and variable.location is None:
                        variable.location = instruction.location

    def _uncast(self, value: Value) -> Value:
        cast = value.instruction
        return self.kernel.values[cast.operands[0]] if cast is not None and cast.op is Op.POINTER_CAST else value


def _forget_unreachable(kernel: Kernel) -> None:
    for value in kernel.values:
        if value.instruction is not None and value.instruction.block == NO_BLOCK:
            value.instruction = None
            value.kind = ValueKind.UNDEFINED
