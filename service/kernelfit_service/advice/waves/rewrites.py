"""Small rewrites that stop the back end from spending vector registers. Each returns the instructions it acted on."""

from typing import Final

from kernelfit_service.advice.editor import Editor
from kernelfit_service.advice.waves.crowding import Crowding, can_hide, hidden_copy
from kernelfit_service.ir.model import NO_VALUE, Instruction
from kernelfit_service.ir.operations import READS_MEMORY, Op
from kernelfit_service.ir.types import TypeKind

# Registers' worth of loads that may be in flight between two fences.
LOADS_IN_FLIGHT: Final = 4
_SCALAR_SUFFIXES: Final = {"float": "f32", "double": "f64", "i32": "i32", "i64": "i64"}


def fence_loads(crowding: Crowding, editor: Editor) -> list[Instruction]:
    """The scheduler issues loads early to hide their latency, and each holds its registers from then on."""
    fenced = []
    for block in crowding.kernel.blocks:
        in_flight = 0
        for load in block.instructions:
            if load.flags & READS_MEMORY and load.result != NO_VALUE and crowding.in_vector_registers[load.result]:
                if in_flight >= LOADS_IN_FLIGHT:
                    editor.add("declare void @llvm.amdgcn.sched.barrier(i32)")
                    editor.insert_before(load, "call void @llvm.amdgcn.sched.barrier(i32 0)")
                    fenced.append(load)
                    in_flight = 0
                in_flight += crowding.kernel.values[load.result].type.dwords
    return fenced


def move_to_scalar_registers(crowding: Crowding, editor: Editor) -> list[Instruction]:
    """A uniform result of the vector unit stays in a vector register unless it is read out."""
    moved = []
    for value in crowding.long_lived:
        type, suffix = value.type.text, _SCALAR_SUFFIXES.get(value.type.text)
        if suffix and value.instruction and value.uniform and not value.divergent_after_loop:
            name, function = editor.fresh("scalar"), f"{type} @llvm.amdgcn.readfirstlane.{suffix}"
            editor.add(f"declare {function}({type})")
            editor.insert_after(value.instruction, f"{name} = call {function}({type} {value.text})")
            for reads in crowding.reads(value):
                reads.redirect(editor, name)
            moved.append(value.instruction)
    return moved


def hide_counters(crowding: Crowding, editor: Editor) -> list[Instruction]:
    """Strength reduction turns one divergent counter into a 64-bit pointer for each array that it indexes."""
    kernel = crowding.kernel
    hidden = []
    for loop in kernel.loops:
        for phi in (first for first in kernel.blocks[loop.header].instructions if first.op is Op.PHI):
            counter = kernel.values[phi.result]
            steps = (kernel.values[operand].instruction for operand in phi.operands)
            counts = any(step and step.op in (Op.ADD, Op.SUB) and counter.id in step.operands for step in steps)
            if counts and counter.type.kind is TypeKind.INTEGER and can_hide(counter) and not counter.uniform:
                name = editor.fresh("counter")
                editor.insert_after(phi, hidden_copy(name, counter))
                for reads in crowding.reads(counter):
                    reads.redirect(editor, name)
                hidden.append(phi)
    return hidden
