"""From a listing to the model of each function in it."""

from contextlib import suppress
from typing import Final

from kernelfit_service.ir.control_flow import arrange_blocks, weigh_blocks
from kernelfit_service.ir.graphs import DepthFirst
from kernelfit_service.ir.model import Kernel
from kernelfit_service.ir.operations import Op
from kernelfit_service.ir.registers import FIRST_SCALAR, REGISTERS
from kernelfit_service.readers.machine_code.blocks import resolve_addresses, split_blocks
from kernelfit_service.readers.machine_code.listing import Function, Listing
from kernelfit_service.readers.machine_code.operands import UnreadableError
from kernelfit_service.readers.machine_code.scratch import describe_scratch, stack_pointer_at_launch
from kernelfit_service.readers.machine_code.unnamed import (
    add_call_effects,
    add_indexed_reads,
    add_kept_halves,
    call_effects,
)
from kernelfit_service.targets import GcnTarget, Target

# Work-item IDs, and the most user and system SGPRs.
_KERNEL_INPUTS: Final = [0, 1, 2, *range(FIRST_SCALAR, FIRST_SCALAR + 40)]


def read_machine_code(assembly: str, target: Target) -> dict[str, Kernel]:
    """Kernels and callable functions, by symbol.

    Code that cannot be followed for certain is left out: that of other families, of chips that name registers through a
    mode, and that written with macros or with expressions for registers.
    """
    if not isinstance(target, GcnTarget) or "s_set_vgpr_msb" in assembly:
        return {}
    listing = Listing()
    listing.read(assembly)
    wave_size = 64 if target.generation < 10 or " exec," in assembly or " vcc," in assembly else 32
    is_compute = ".amdhsa_kernel" in assembly or "amdgcn-amd-amdhsa" in assembly or "elf64-amdgpu" in assembly
    symbols = {label: name for name, function in listing.functions.items() for label in _entry_labels(function)}
    bodies: dict[str, Kernel] = {}
    mentions: dict[str, list[str]] = {}
    for name, function in listing.functions.items():
        if function.readable and function.instructions:
            with suppress(UnreadableError):
                mentions[name] = [symbols[label] for label in resolve_addresses(function) if label in symbols]
                bodies[name] = _body(function, symbols, is_compute)
    for name, body in bodies.items():
        body.callees = {callee: bodies[callee] for callee in mentions[name] if callee in bodies}
        add_kept_halves(body)
        describe_scratch(body, listing.reader.operands, wave_size)
        if body.frame_bytes is None and body.stage == "kernel" and body.makes_calls():
            pointer = stack_pointer_at_launch(body)
            uses_buffer = target.generation < 11 and (target.generation, target.minor) not in ((9, 4), (9, 5))
            body.frame_bytes = None if pointer is None else pointer // (wave_size if uses_buffer else 1)
    _connect_calls(list(bodies.values()))
    for body in bodies.values():
        add_indexed_reads(body)
    return bodies


def _entry_labels(function: Function) -> list[str]:
    return [label for label, position in function.labels.items() if position == 0]


def _body(function: Function, symbols: dict[str, str], is_compute: bool) -> Kernel:
    kernel = Kernel(function.name, function.text_line)
    kernel.text_end = function.instructions[-1].text_line
    kernel.values = REGISTERS
    kernel.frame_bytes = function.frame_bytes
    arrange_blocks(kernel, split_blocks(function))
    weigh_blocks(kernel)
    for position, instruction in enumerate(function.instructions):
        if instruction.op is Op.CALL:
            instruction.name = symbols.get(function.targets.get(position, ""), "")
        elif instruction.op is Op.RETURN and instruction.name.startswith("s_setpc"):
            kernel.stage = "function"
    # A function's caller, or a shader's driver, may fill any register.
    kernel.arguments = _KERNEL_INPUTS if is_compute and kernel.stage == "kernel" else list(range(len(REGISTERS)))
    return kernel


def _connect_calls(bodies: list[Kernel]) -> None:
    """Callees first, so that what a function only passes on counts as read by it."""
    node = {body.name: index + 1 for index, body in enumerate(bodies)}
    graph = [list(node.values()), *[[node[name] for name in body.callees] for body in bodies]]
    called = {name for body in bodies for name in body.callees}
    effects: dict[str, tuple[list[int], list[int]]] = {}
    for index in DepthFirst(graph).postorder[:-1]:
        body = bodies[index - 1]
        if body.makes_calls():
            add_call_effects(body, effects)
        if body.name in called:
            effects[body.name] = call_effects(body)
