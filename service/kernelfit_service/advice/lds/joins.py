"""Where every arm of a branch ends by storing to one address, stores once after the arms meet.

A wave whose lanes disagree runs each arm, so this saves an instruction as it runs, and the one store can then fuse
with its neighbours. LLVM does it only if the arms spell the address alike.
"""

from collections.abc import Iterator
from functools import partial
from typing import Final

from kernelfit.v1 import advice_pb2
from kernelfit_service.advice.lds.rewriting import data_of
from kernelfit_service.advice.proposal import Context, Proposal
from kernelfit_service.engines.lds.accesses import Access
from kernelfit_service.engines.lds.findings import Findings
from kernelfit_service.engines.lds.from_ir import is_last_in_block
from kernelfit_service.ir.model import Block, Kernel

JOIN: Final = "join"
# The body, the block in which the arms meet, and the store of each arm.
_Join = tuple[Kernel, Block, list[Access]]


def join_stores(context: Context, findings: Findings) -> Iterator[Proposal]:
    joins: list[_Join] = []
    for body in findings.bodies:
        if body.addresses is not None:
            last = {access.block.index: access for segment in body.accesses.segments for access in segment}
            kernel = body.addresses.kernel
            joins += [(kernel, block, stores) for block in kernel.blocks if (stores := _stores(kernel, block, last))]
    if joins:
        hottest = max(joins, key=lambda join: join[1].weight)
        yield Proposal(
            advice_pb2.ADVICE_TOPIC_LDS,
            JOIN,
            "Store to LDS once after a branch, not in each arm",
            "Set a variable in each arm, and store it after the branch.",
            apply=partial(_rewrite, context, joins),
            location=hottest[2][0].instruction.location,
        )


def _stores(kernel: Kernel, block: Block, last: dict[int, Access]) -> list[Access]:
    if len(block.predecessors) < 2 or any(arm not in last or arm >= block.index for arm in block.predecessors):
        return []
    stores = [last[arm] for arm in block.predecessors]
    for store in stores:
        # A switch may name one successor twice, and a phi would then have to do so too.
        if not store.write or len(store.block.instructions[-1].blocks) != 1 or not is_last_in_block(store, kernel):
            return []
    places = {(store.stream, store.offset, *_operand_types(store, kernel)) for store in stores}
    return stores if len(places) == 1 else []


def _operand_types(store: Access, kernel: Kernel) -> list[str]:
    return [kernel.values[operand].type.text for operand in store.instruction.operands]


def _rewrite(context: Context, joins: list[_Join]) -> str:
    editor = context.editor()
    for kernel, block, stores in joins:
        operands = []
        pointers = [kernel.values[store.instruction.operands[0]] for store in stores]
        for values in ([data_of(store, kernel) for store in stores], pointers):
            name, kind = editor.fresh("joined"), values[0].type.text
            arms = (f"[ {value.text}, {store.block.label} ]" for value, store in zip(values, stores, strict=True))
            editor.add_phi(block, f"{name} = phi {kind} {', '.join(arms)}")
            operands.append(f"{kind} {name}")
        alignment = min(store.alignment for store in stores)
        location = editor.debug_location(stores[0].instruction)
        editor.insert_at_start(block, f"store {', '.join(operands)}, align {alignment}{location}")
        for store in stores:
            editor.delete(store.instruction)
    return editor.render()
