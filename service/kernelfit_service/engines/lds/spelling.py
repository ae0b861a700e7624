"""An address, as a report shows it."""

from kernelfit_service.engines.lds.accesses import Access
from kernelfit_service.engines.lds.from_ir import display_name
from kernelfit_service.ir.address import ALL_BITS, Addresses, Atom, AtomKind
from kernelfit_service.ir.operations import Op


def spell_address(access: Access, addresses: Addresses) -> str:
    terms = [
        ("" if scale == 1 else "-" if scale == -1 else f"{scale}*") + _spell_atom(addresses.atoms[atom], addresses)
        for atom, scale in access.stream.origin.terms
    ]
    if access.offset or not terms:
        terms.append(str(access.offset))
    return " + ".join(terms).replace("+ -", "- ")


def _spell_atom(atom: Atom, addresses: Addresses) -> str:
    if atom.kind is AtomKind.ITERATION:
        return "iteration" if atom.loop is None or atom.loop.depth == 1 else f"iteration{atom.loop.depth}"
    value = addresses.kernel.values[atom.value]
    instruction, name = value.instruction, display_name(value)
    if instruction is not None and instruction.op is Op.WORK_ITEM_ID and instruction.offset >= 0:
        name = f"tid.{'xyz'[instruction.offset]}"
    if atom.kind is not AtomKind.VALUE:
        return f"{'progress' if atom.kind is AtomKind.PROGRESS else 'offset'}({name})"
    return name if atom.mask == ALL_BITS else f"({name} & {atom.mask:#x})"
