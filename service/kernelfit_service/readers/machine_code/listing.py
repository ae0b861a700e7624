"""Cuts a listing into functions: their instructions in the order of the text, and their labels."""

import re
from typing import Final, final

from kernelfit_service.ir.model import Instruction, Location
from kernelfit_service.ir.operations import RELOAD, SPILL, Op
from kernelfit_service.ir.registers import FIRST_ACCUMULATION, FIRST_SCALAR, FIRST_VECTOR, REGISTER_COUNT
from kernelfit_service.readers.machine_code.instructions import InstructionReader
from kernelfit_service.readers.machine_code.locations import Locations
from kernelfit_service.readers.machine_code.operands import UnreadableError

_LABEL: Final = re.compile(r'("[^"]*"|[\w.$]+):\s*(.*)')
_SYMBOL_HEADING: Final = re.compile(r"([0-9a-f]{8,16}) <(.*)>:")
_LOCAL_SYMBOL: Final = re.compile(r"\.L|L\d+$|BB\d+_\d+$|label_")
_ENCODING: Final = re.compile(r" ?([0-9A-F]{8,16}): ([0-9A-F]{8})")
_FUNCTION_TYPE: Final = re.compile(r"\.type\s+(\S+?)\s*,\s*@function")
_FRAME_SIZE: Final = re.compile(r"\.set\s+(\S+)\.private_seg_size,\s*(\d{1,10})")
_UNDEFINED: Final = re.compile(r"([vas])gpr(\d{1,3})(?!_[lh][oi]16)")
_FIRST_REGISTER: Final = {"v": FIRST_VECTOR, "a": FIRST_ACCUMULATION, "s": FIRST_SCALAR}
_ENDS_FUNCTION: Final = (".size", ".amdgpu_metadata", ".amdgpu_pal_metadata", ".amd_amdgpu_hsa_metadata")
_NEEDS_ASSEMBLER: Final = (".rept", ".irp", ".if", ".include")


@final
class Function:
    """In a disassembly each address that matters is a label: its number in decimal."""

    def __init__(self, name: str, text_line: int) -> None:
        self.name = name
        self.text_line = text_line
        self.instructions: list[Instruction] = []
        # The position in `instructions` that each label stands before.
        self.labels: dict[str, int] = {name: 0}
        # By position: the label that a branch goes to.
        self.targets: dict[int, str] = {}
        # Of each instruction, in a disassembly.
        self.addresses: list[int] = []
        self.frame_bytes: int | None = None
        self.readable = True


@final
class Listing:
    def __init__(self) -> None:
        self.functions: dict[str, Function] = {}
        self.reader = InstructionReader()
        self._locations = Locations()
        self._function: Function | None = None
        self._location: Location | None = None
        self._declared: set[str] = set()
        self._macros: set[str] = set()
        self._furthest_target = -1
        self._is_disassembly = False

    def read(self, text: str) -> None:
        for index, line in enumerate(text.replace("\r\n", "\n").split("\n")):
            try:
                self._read_line(line, index)
            except UnreadableError:
                if self._function is not None:
                    self._function.readable = False

    def _read_line(self, line: str, index: int) -> None:
        code, comment, encoding = line, "", ""
        if ";" in code:
            code, _, comment = code.partition(";")
        if "//" in code:
            code, _, encoding = code.partition("//")
        code = code.strip()
        if not code:
            self._read_comment(comment, index)
            return
        name, _, text = code.replace("\t", " ").partition(" ")
        if code.endswith(":") or name.endswith(":"):
            self._read_label(code, index)
        elif name.startswith("."):
            self._read_directive(name, code, comment)
        elif self._function is not None:
            self._read_instruction(self._function, name, text, comment, encoding, index)

    def _read_instruction(
        self, function: Function, name: str, text: str, comment: str, encoding: str, index: int
    ) -> None:
        mnemonic = self.reader.mnemonic(name)
        if self._macros and name in self._macros:
            raise UnreadableError
        if not mnemonic.is_instruction or text.startswith("="):
            return
        instruction = self.reader.read(mnemonic, text, index)
        instruction.location = self._location
        if comment:
            instruction.flags |= SPILL if comment.endswith("Spill") else RELOAD if comment.endswith("Reload") else 0
        op = instruction.op
        if op is Op.JUMP or op is Op.BRANCH:
            function.targets[len(function.instructions)] = text.strip()
        if encoding:
            self._read_encoding(function, op, encoding)
        function.instructions.append(instruction)

    def _read_encoding(self, function: Function, op: Op, encoding: str) -> None:
        words = _ENCODING.match(encoding)
        if words is None:
            return
        address = int(words[1], 16)
        function.addresses.append(address)
        if op is Op.JUMP or op is Op.BRANCH:
            # The low 16 bits are a signed count of dwords from the next instruction.
            target = address + 4 + 4 * ((int(words[2][4:], 16) ^ 0x8000) - 0x8000)
            function.targets[len(function.instructions)] = str(target)
            self._furthest_target = max(self._furthest_target, target)

    def _read_comment(self, comment: str, index: int) -> None:
        function = self._function
        if function is None or not comment:
            return
        if comment.startswith(" implicit-def:"):
            hint = Instruction(Op.HINT, [], index)
            named = [_FIRST_REGISTER[file] + int(number) for file, number in _UNDEFINED.findall(comment)]
            hint.results = [register for register in named if register < REGISTER_COUNT]
            function.instructions.append(hint)
        elif self._is_disassembly and not comment.endswith("):"):
            self._location = self._locations.from_comment(comment)

    def _read_label(self, code: str, index: int) -> None:
        if heading := _SYMBOL_HEADING.fullmatch(code):
            self._is_disassembly = True
            address = int(heading[1], 16)
            if address > self._furthest_target and not (_LOCAL_SYMBOL.match(heading[2]) and self._falls_through()):
                self._start(heading[2], index).labels[str(address)] = 0
        elif label := _LABEL.fullmatch(code):
            if label[1] in self._declared:
                self._start(label[1].strip('"'), index)
            elif self._function is not None:
                self._function.labels[label[1]] = len(self._function.instructions)
            if label[2] and ":" not in label[2].partition(" ")[0]:
                self._read_line(label[2], index)

    def _falls_through(self) -> bool:
        instructions = [] if self._function is None else self._function.instructions
        last = next((instruction for instruction in reversed(instructions) if instruction.name != "s_nop"), None)
        return self._function is not None and (last is None or last.op is not Op.RETURN)

    def _start(self, name: str, index: int) -> Function:
        function = self._function = self.functions[name] = Function(name, index)
        self._location = None
        self._furthest_target = -1
        return function

    def _read_directive(self, name: str, code: str, comment: str) -> None:
        if name == ".loc":
            self._location = self._locations.from_directive(code, comment)
        elif name == ".file":
            self._locations.add_file(code)
        elif name == ".type":
            if declared := _FUNCTION_TYPE.match(code):
                self._declared.add(declared[1])
        elif name == ".set":
            if frame := _FRAME_SIZE.match(code):
                symbol = frame[1].strip('"')
                function = self.functions.get(symbol) or self.functions.get(symbol.removeprefix(".L"))
                if function is not None:
                    function.frame_bytes = int(frame[2])
        elif name == ".macro":
            self._macros.update(code.replace(",", " ").split()[1:2])
        elif name in _ENDS_FUNCTION:
            self._function = None
        elif name.startswith(_NEEDS_ASSEMBLER):
            raise UnreadableError
