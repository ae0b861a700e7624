"""Narrows the multiplies in LDS addresses, by stating their operands' range in a way that the back end sees."""

from collections.abc import Iterator
from functools import partial

from kernelfit.v1 import advice_pb2
from kernelfit_service.advice.proposal import Context, Proposal
from kernelfit_service.engines.lds.findings import Findings
from kernelfit_service.engines.lds.multiplies import Multiply


def narrow_multiplies(context: Context, findings: Findings) -> Iterator[Proposal]:
    found = findings.multiplies()
    for proved in (True, False):
        chosen = [multiply for multiply in found if multiply.proved == proved]
        if chosen:
            yield Proposal(
                advice_pb2.ADVICE_TOPIC_MULTIPLIES,
                "narrow" if proved else "narrow on trust",
                "Use 24-bit multiplies in LDS addresses",
                chosen[0].change(context.subject.language),
                apply=partial(_rewrite, context, chosen),
                location=chosen[0].instruction.location,
                condition="" if proved else "the factors in LDS indices always fit 24 bits",
            )


def _rewrite(context: Context, multiplies: list[Multiply]) -> str:
    editor = context.editor()
    for multiply in multiplies:
        instruction, body = multiply.instruction, multiply.body
        factors = []
        for operand in instruction.operands:
            raised = editor.define_before(instruction, f"shl i32 {body.values[operand].text}, 8", "raised")
            lowered = f"{'ashr' if multiply.signed else 'lshr'} i32 {raised}, 8"
            factors.append(editor.define_before(instruction, lowered, "narrowed"))
        product = f"{body.values[instruction.result].text} = mul i32 {', '.join(factors)}"
        editor.replace(instruction, product + editor.debug_location(instruction))
    return editor.render()
