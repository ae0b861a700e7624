"""Compute cheap values again where they are used, in place of holding them in registers meanwhile.

A value whose readers are all in one block is thereby sunk. A copy stands where the original dominates, and reads the
original's own operands, so it gives the same result.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Final

from kernelfit_service.advice.editor import Editor
from kernelfit_service.advice.waves.crowding import Crowding, Reads, can_hide, hidden_copy
from kernelfit_service.ir.model import Instruction, Value
from kernelfit_service.ir.operations import Op
from kernelfit_service.llvm_text.syntax import replace_symbols

_CHEAP: Final = frozenset(
    (
        *(Op.ADD, Op.SUB, Op.MUL, Op.SHL, Op.LSHR, Op.ASHR, Op.AND, Op.OR, Op.XOR, Op.ADDRESS),
        *(Op.ZEXT, Op.SEXT, Op.TRUNC, Op.CONVERT, Op.FADD, Op.FSUB, Op.FMUL, Op.FNEG, Op.INSERT, Op.SHUFFLE),
    )
)
# Instructions between a value and those that stay in registers. Recipes chain, so the final one may be longer.
_RECIPE_LENGTH: Final = 6
_CHAINED_LENGTH: Final = 18
_ANCHOR_DEPTH: Final = 4
_ANCHOR_ROUNDS: Final = 4


@dataclass(frozen=True)
class _Recipe:
    # In an order that defines each before its readers; the last gives the value.
    steps: list[Instruction]
    # The vector values that it starts from, which stay in registers.
    inputs: list[Value]


def rematerialise(crowding: Crowding, editor: Editor, waiting: Collection[Value]) -> list[Instruction]:
    """Free the registers of as many of the waiting values as possible. Returns their definitions."""
    divergent = [value for value in waiting if not value.uniform]
    planner = _Planner(crowding, divergent)
    recipes = {
        value.id: recipe
        for value in divergent
        if value.id not in planner.kept and (recipe := planner.recipe(value, _CHAINED_LENGTH))
    }
    sites = sorted(_distant_reads(crowding, recipes), key=lambda reads: reads.first.index)
    # For each block, the copies made so far: later readers in it share them.
    copies: dict[int, dict[str, str]] = {}
    for reads in sites:
        names = copies.setdefault(reads.block.index, {})
        editor.insert_before(reads.first, *_copy(recipes[reads.value.id], names, crowding, editor))
        reads.redirect(editor, names[reads.value.text])
    return list(dict.fromkeys(recipes[reads.value.id].steps[-1] for reads in sites))


def _distant_reads(crowding: Crowding, recipes: dict[int, _Recipe]) -> Iterator[Reads]:
    for value, recipe in recipes.items():
        for reads in crowding.reads(crowding.kernel.values[value]):
            users = [user for user in reads.users if user.result not in recipes]
            if users and reads.block.index != recipe.steps[-1].block:
                yield Reads(reads.value, reads.block, users)


def _copy(recipe: _Recipe, names: dict[str, str], crowding: Crowding, editor: Editor) -> Iterator[str]:
    for value in recipe.inputs:
        if value.text not in names:
            names[value.text] = editor.fresh("hidden")
            yield hidden_copy(names[value.text], value)
    for step in recipe.steps:
        result = crowding.kernel.values[step.result].text
        if result not in names:
            expression = replace_symbols(editor.expression(step), lambda symbol: names.get(symbol, symbol))
            names[result] = editor.fresh("again")
            yield f"{names[result]} = {expression}"


class _Planner:
    """Chooses a small set of values to keep, from which the other waiting values are cheap to compute."""

    def __init__(self, crowding: Crowding, waiting: list[Value]) -> None:
        self._crowding = crowding
        self._values = crowding.kernel.values
        self.kept = {value.id for value in waiting}
        self._drop_derived()
        for _ in range(_ANCHOR_ROUNDS):
            if not self._add_anchors():
                break
            self._drop_derived()

    def recipe(self, value: Value, longest: int, anchor: Value | None = None) -> _Recipe | None:
        steps: dict[int, Instruction] = {}
        inputs: dict[int, Value] = {}
        pending = [value]
        while pending:
            part = pending.pop()
            if part is not value and (part is anchor or (part.id in self.kept and can_hide(part))):
                inputs[part.id] = part
            elif part is value or not self._is_scalar(part):
                step = part.instruction
                if step is None or step.op not in _CHEAP or (step.index not in steps and len(steps) == longest):
                    return None
                if step.index not in steps:
                    steps[step.index] = step
                    pending += (self._values[operand] for operand in step.operands)
        if not inputs:
            return None
        return _Recipe([steps[index] for index in sorted(steps)], [inputs[id] for id in sorted(inputs)])

    def _is_scalar(self, value: Value) -> bool:
        return value.uniform and not value.divergent_after_loop and not self._crowding.in_vector_registers[value.id]

    def _drop_derived(self) -> None:
        defined = [step for value in self.kept if (step := self._values[value].instruction)]
        for step in sorted(defined, key=lambda step: -step.index):
            if self.recipe(self._values[step.result], _RECIPE_LENGTH):
                self.kept.remove(step.result)

    def _add_anchors(self) -> bool:
        """Keep a value that was not waiting if that frees more, as `x` does for `x - 1` and `x + 1`."""
        served: dict[Value, list[Value]] = {}
        for value in (self._values[id] for id in sorted(self.kept)):
            for anchor in self._ancestors(value):
                if self.recipe(value, _RECIPE_LENGTH, anchor):
                    served.setdefault(anchor, []).append(value)
        freed: set[Value] = set()

        def saving(anchor: Value) -> int:
            return sum(value.type.dwords for value in served[anchor] if value not in freed) - anchor.type.dwords

        for anchor in sorted(served, key=saving, reverse=True):
            if saving(anchor) > 0:
                self.kept.add(anchor.id)
                freed.update(served[anchor])
        return bool(freed)

    def _ancestors(self, value: Value) -> list[Value]:
        found: set[int] = set()
        level = {value.id}
        for _ in range(_ANCHOR_DEPTH):
            steps = (self._values[id].instruction for id in level)
            level = {operand for step in steps if step and step.op in _CHEAP for operand in step.operands}
            found |= level
        candidates = (self._values[id] for id in sorted(found) if id not in self.kept)
        return [candidate for candidate in candidates if can_hide(candidate) and not candidate.uniform]
