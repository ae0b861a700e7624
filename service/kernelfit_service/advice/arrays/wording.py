"""Says what a plan changes, and how to make the same change in the source."""

from kernelfit.v1.common_pb2 import Language
from kernelfit_service.advice.arrays.plans import Move, Plan
from kernelfit_service.engines.arrays.hints import lds_declaration, unroll_setting
from kernelfit_service.engines.arrays.layout import WORD
from kernelfit_service.engines.arrays.placement import Room
from kernelfit_service.engines.arrays.refusals import innermost
from kernelfit_service.engines.arrays.shapes import footprint
from kernelfit_service.engines.arrays.survey import MemoryArray
from kernelfit_service.engines.wording import listed

_MOST_NAMES = 4
_VERBS = {
    Move.REGISTERS: "move {} into registers at exact size",
    Move.SCALARS: "split {} into scalars",
    Move.LDS: "move {} into LDS",
    Move.SHRINK: "drop the dead parts of {}",
}


def summary(plan: Plan) -> str:
    names = {move: [array.name for array, chosen in plan.moves.items() if chosen is move] for move in Move}
    names[Move.SCALARS] += [vector.name for vector in plan.vectors]
    text = "; ".join(_VERBS[move].format(listed(found)) for move, found in names.items() if found)
    return text[0].upper() + text[1:]


def source_change(plan: Plan, room: Room, language: Language.ValueType) -> str:
    largest = sorted(plan.moves, key=lambda array: -array.region.size)[:_MOST_NAMES]
    sentences = [_dead_parts(array) for array in largest]
    if tuples := [array.name for array, move in plan.moves.items() if move is Move.REGISTERS]:
        sentences.append(
            f"Hold {listed(tuples)} in plain arrays of 2 to 12, 16 or 32 dwords, one for each channel, and use no "
            "pointers or copies on them: LLVM indexes those with relative moves."
        )
    costs = [(array.name, array.cost) for array, move in plan.moves.items() if move is Move.SCALARS]
    if costs := costs + [(vector.name, vector.cost) for vector in plan.vectors]:
        selects = sum(cost.exact_select_instructions for _, cost in costs if cost is not None)
        sentences.append(
            f"Give {listed([name for name, _ in costs])} constant indices only: unroll the indexing loops with "
            f"`{unroll_setting(language)}`, or write `a[i] = v` as an unrolled loop of `a[k] = k == i ? v : a[k]`, and "
            f"reads likewise. Such chains cost about {selects:,} compare and select instructions."
        )
    sentences += [
        f"Declare {array.name} as `{lds_declaration(language)}` dwords [{array.layout.stored_words}][{room.copies}] "
        "and index it [element][work-item], which keeps each lane in its own bank."
        for array in largest
        if plan.moves[array] is Move.LDS
    ]
    return " ".join(filter(None, sentences))


def _dead_parts(array: MemoryArray) -> str:
    layout, (variable, *others) = array.layout, array.region.variables
    if not layout.live:
        return f"Delete {array.name}: nothing that is written to it is read."
    if WORD * (layout.live_words + 1) > array.region.size or others:
        return ""
    element = innermost(variable.type)
    live = footprint(layout.live, element)
    whole = footprint((1 << variable.size) - 1, element)
    kept = [] if live.elements == whole.elements else [f"elements {live.elements}"]
    if len(live.channels) < len(whole.channels):
        kept.append(listed([f"`.{channel}`" for channel in live.channels]))
    parts = ", ".join(kept) or "the bytes that are read"
    return f"Of {array.name}, keep only {parts}: {live.size_bytes:,} of its {variable.size:,} bytes."
