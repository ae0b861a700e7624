"""Says what a plan changes, and how to make the same change in the source."""

from kernelfit.v1.common_pb2 import Language
from kernelfit_service.advice.arrays.plans import Move, Plan
from kernelfit_service.engines.arrays.hints import lds_declaration, unroll_setting
from kernelfit_service.engines.arrays.layout import WORD
from kernelfit_service.engines.arrays.placement import Room
from kernelfit_service.engines.arrays.refusals import innermost
from kernelfit_service.engines.arrays.shapes import channels_of, footprint
from kernelfit_service.engines.arrays.survey import MemoryArray

_MOST_NAMES = 4
_VERBS = {
    Move.REGISTERS: "move {} into registers at exact size",
    Move.SCALARS: "split {} into scalars",
    Move.LDS: "move {} into LDS",
    Move.SHRINK: "drop the dead parts of {}",
}


def listed(names: list[str]) -> str:
    shown = names if len(names) <= _MOST_NAMES else [*names[: _MOST_NAMES - 1], f"{len(names) - _MOST_NAMES + 1} more"]
    return " and ".join(filter(None, (", ".join(shown[:-1]), shown[-1])))


def summary(plan: Plan) -> str:
    names = {move: [array.name for array, chosen in plan.moves.items() if chosen is move] for move in Move}
    names[Move.SCALARS] += [vector.name for vector in plan.vectors]
    text = "; ".join(_VERBS[move].format(listed(found)) for move, found in names.items() if found)
    return text[0].upper() + text[1:]


def source_change(plan: Plan, room: Room, language: Language.ValueType) -> str:
    largest = sorted(plan.moves, key=lambda array: -array.region.size)[:_MOST_NAMES]
    sentences = [_dead_parts(array) for array in largest]
    in_registers = [array for array, move in plan.moves.items() if move in (Move.REGISTERS, Move.SCALARS)]
    if in_registers or plan.vectors:
        names = listed([array.name for array in in_registers] + [vector.name for vector in plan.vectors])
        sentences.append(
            f"Give {names} constant indices only: unroll the indexing loops with `{unroll_setting(language)}`, "
            "or write `a[i] = v` as an unrolled loop of `a[k] = k == i ? v : a[k]`, and reads likewise."
        )
    if any(move is Move.REGISTERS for move in plan.moves.values()):
        sentences.append(
            "The rewritten IR keeps uniform indices as relative moves, in tuples of at most 32 dwords, which the "
            "source gets from plain arrays of those sizes."
        )
    if selects := sum(_selects(array, plan.moves[array]) for array in in_registers):
        sentences.append(
            f"As select chains, the run-time indices cost about {selects:,} compare and select instructions."
        )
    sentences += [
        f"Declare {array.name} as `{lds_declaration(language)}` dwords [{array.layout.stored_words}][{room.copies}] and "
        "index it [element][work-item], which keeps each lane in its own bank."
        for array in largest
        if plan.moves[array] is Move.LDS
    ]
    return " ".join(filter(None, sentences))


def _selects(array: MemoryArray, move: Move) -> int:
    assert array.cost is not None
    return array.cost.exact_select_instructions if move is Move.SCALARS else array.cost.select_instructions


def _dead_parts(array: MemoryArray) -> str:
    layout, (variable, *others) = array.layout, array.region.variables
    if not layout.live:
        return f"Delete {array.name}: nothing that is written to it is read."
    if WORD * (layout.live_words + 1) > array.region.size or others:
        return ""
    element = innermost(variable.type)
    live = footprint(layout.live, element)
    kept = f"channels {listed(list(live.channels))} of " if len(live.channels) < len(channels_of(element)) else ""
    return f"Keep only {kept}elements {live.elements} of {array.name}: {live.size_bytes:,} of {variable.size:,} bytes."
