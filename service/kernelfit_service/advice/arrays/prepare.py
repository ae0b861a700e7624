"""Changes that bring a kernel's arrays within reach of a move: inlining, and copies written out as loops."""

from graphlib import CycleError, TopologicalSorter
from math import gcd
from typing import Final

from kernelfit.v1.arrays_pb2 import ARRAY_HOME_REGISTERS
from kernelfit_service.advice.arrays.code import Code
from kernelfit_service.advice.arrays.move import repeated_byte
from kernelfit_service.advice.editor import Editor
from kernelfit_service.engines.arrays.layout import WORD, Layout
from kernelfit_service.engines.arrays.offsets import integer_steps
from kernelfit_service.engines.arrays.survey import MemoryArray, Survey
from kernelfit_service.ir.model import Instruction, Kernel, Variable
from kernelfit_service.ir.operations import Op
from kernelfit_service.ir.types import Space

# IR instructions. A kernel that would grow past this takes minutes to compile.
_LARGEST_INLINED: Final = 120_000


def hides_arrays_in_calls(survey: Survey) -> bool:
    kernel = survey.kernel
    return "optnone" in kernel.attributes or any(
        array.region.function is not kernel or any(escape.name in kernel.callees for escape in array.region.escapes)
        for array in survey.arrays
        if array.verdict.home != ARRAY_HOME_REGISTERS and not array.region.volatile
    )


def callees_to_inline(kernel: Kernel, every: bool) -> list[Kernel]:
    """All, or those that may reach a private variable and their callers. None if that is too much, or recursive."""
    graph = {function: function.callees.values() for function in kernel.call_tree()}
    try:
        callees_first = list(TopologicalSorter(graph).static_order())
    except CycleError:
        return []
    sizes: dict[Kernel, int] = {}
    for function in callees_first:
        calls = [function.callees.get(each.name) for each in function.instructions if each.op is Op.CALL]
        inlined = sum(sizes.get(callee, 0) for callee in calls if callee is not None)
        if every or inlined or _touches_private_memory(function):
            sizes[function] = len(function.instructions) + inlined
    return [each for each in sizes if each is not kernel] if sizes.get(kernel, 0) <= _LARGEST_INLINED else []


def _touches_private_memory(function: Kernel) -> bool:
    spaces = {function.values[argument].type.space for argument in function.arguments}
    spaces.update(variable.space for variable in function.variables)
    return not spaces.isdisjoint((Space.PRIVATE, Space.GENERIC))


def inline(editor: Editor, kernel: Kernel, callees: list[Kernel]) -> None:
    if "optnone" in kernel.attributes:
        editor.remove_attribute("optnone")
    for callee in callees:
        editor.remove_attribute("optnone", callee)
        editor.remove_attribute("noinline", callee)
        editor.set_attribute("alwaysinline", function=callee)


def lasting_name(editor: Editor, variable: Variable) -> str:
    """A new symbol that reports will still show under the variable's name."""
    stem = variable.name.partition(".")[0]
    if not (stem.isascii() and stem.replace("_", "").isalnum()):
        stem = "array"
    return '%"' + stem + editor.fresh("part", ".") + '"'


def keep_names(editor: Editor, arrays: list[MemoryArray], kernel: Kernel) -> None:
    """A variable that is known only by its number would lose it when LLVM numbers the changed kernel anew."""
    for pointer in (
        pointer for array in arrays if array.region.function is kernel for pointer in array.region.pointers
    ):
        variable = kernel.values[pointer.result].variable
        if variable is not None and variable.name.isdigit():
            name = lasting_name(editor, variable)
            editor.replace(pointer, f"  {name} = {editor.expression(pointer)}")
            editor.replace_uses(variable.symbol, name)


def write_out_loops(editor: Editor, layouts: list[Layout]) -> None:
    """Replace each copy or fill that is too long to unroll, or of run-time length, by a call that inlines as a loop."""
    for layout in layouts:
        for reach in layout.reaches:
            if reach.is_loop:
                _write_out(editor, layout, reach.access.instruction)


def _write_out(editor: Editor, layout: Layout, instruction: Instruction) -> None:
    destination, source, length = (layout.region.function.values[operand] for operand in instruction.operands[:3])
    lengths = integer_steps(length.id, layout.facts)
    width = gcd(WORD, instruction.alignment, lengths.low, lengths.step)
    piece = f"i{8 * width}"
    body = Code(editor)
    index = "%done"
    if instruction.name == "memmove" and source.id in layout.places and destination.id in layout.places:
        cast = "bitcast" if source.type is destination.type else "addrspacecast"
        start = body.value(f"{cast} {source.type.text} %from to {destination.type.text}")
        backward = body.value(f"icmp ugt {destination.type.text} %to, {start}")
        index = body.select(backward, body.value("sub i32 %count, %next"), "%done")
    if instruction.op is Op.SET_MEMORY:
        value = repeated_byte(body, "%from", width)
    else:
        pointer = body.value(f"getelementptr inbounds nuw {piece}, {source.type.text} %from, i32 {index}")
        value = body.value(f"load {piece}, {source.type.text} {pointer}, align {width}")
    pointer = body.value(f"getelementptr inbounds nuw {piece}, {destination.type.text} %to, i32 {index}")
    body.do(f"store {piece} {value}, {destination.type.text} {pointer}, align {width}")

    name = editor.fresh("copy", "@")
    editor.add(
        "\n".join(
            [
                f"define internal void {name}({destination.type.text} %to, {source.type.text} %from, i32 %count) "
                "alwaysinline {",
                "entry:\n  %none = icmp eq i32 %count, 0\n  br i1 %none, label %exit, label %loop",
                "loop:\n  %done = phi i32 [ 0, %entry ], [ %next, %loop ]\n  %next = add nuw nsw i32 %done, 1",
                *body.lines,
                "  %more = icmp ult i32 %next, %count\n  br i1 %more, label %loop, label %exit",
                "exit:\n  ret void\n}",
            ]
        )
    )
    call = Code(editor, instruction)
    count = call.value(f"udiv i32 {call.resize(length.text, length.type.bits, 32)}, {width}")
    call.do(f"call void {name}({editor.typed(destination.id)}, {editor.typed(source.id)}, i32 {count})")
    editor.replace(instruction, *call.lines)
