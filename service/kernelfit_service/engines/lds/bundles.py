"""List-schedules address arithmetic and LDS instructions into the VLIW bundles of Evergreen and Northern Islands.

A bundle has four vector slots and, before Cayman, a transcendental one. A result is ready for the next bundle, and a
bundle holds at most one LDS instruction. Which slots take which operation is from Mesa's r600_isa.c.
"""

from __future__ import annotations

from typing import Final, final

_VECTOR_SLOTS: Final = "xyzw"
_FULL_MULTIPLY: Final = "MULLO_INT"


@final
class Operation:
    """An ALU operation. With no inputs it is a value that is ready from the start, and `opcode` is its name."""

    def __init__(self, opcode: str, inputs: list[Operation]) -> None:
        self.opcode = opcode
        self.inputs = inputs


@final
class Request:
    """A read or write of one dword, or a pair that is decided in advance."""

    def __init__(self, opcode: str, addresses: list[Operation], data: str = "") -> None:
        self.opcode = opcode
        self.addresses = addresses
        # The remaining operands, as text.
        self.data = data


@final
class Schedule:
    """With `pair_ready`, two single reads share an instruction whenever both of their addresses are ready."""

    def __init__(self, requests: list[Request], slots: int, pair_ready: bool) -> None:
        self.slots = slots
        self.listing: list[str] = []
        # For each LDS instruction, the indices of its requests.
        self.issued: list[list[int]] = []
        self.length = 0
        self._names: dict[Operation, str] = {}
        self._free = ""
        waiting = list(range(len(requests)))
        operations = _in_dependence_order([address for request in requests for address in request.addresses])
        while waiting:
            self._free = _VECTOR_SLOTS + ("t" if slots > len(_VECTOR_SLOTS) else "")
            issued = self._issue(requests, waiting, pair_ready)
            waiting = [index for index in waiting if index not in issued]
            placed = [(operation, self._place(operation)) for operation in operations]
            self._names.update({operation: name for operation, name in placed if name})
            operations = [operation for operation, name in placed if not name]
            self.length += 1

    def _are_ready(self, operations: list[Operation]) -> bool:
        return all(not operation.inputs or operation in self._names for operation in operations)

    def _operands(self, operations: list[Operation]) -> list[str]:
        return [self._names.get(operation, operation.opcode) for operation in operations]

    def _issue(self, requests: list[Request], waiting: list[int], pair_ready: bool) -> list[int]:
        first = requests[waiting[0]]
        if not self._are_ready(first.addresses):
            return []
        issued, opcode, addresses = waiting[:1], first.opcode, first.addresses
        if pair_ready and opcode == "LDS_READ_RET":
            for index in waiting[1:]:
                if requests[index].opcode == opcode and self._are_ready(requests[index].addresses):
                    issued.append(index)
                    opcode, addresses = "LDS_READ2_RET", addresses + requests[index].addresses
                    break
        queues = {"LDS_READ_RET": ["QA"], "LDS_READ2_RET": ["QAB"]}.get(opcode, [])
        self._emit("x", opcode, queues + self._operands(addresses) + ([first.data] if first.data else []))
        self.issued.append(issued)
        return issued

    def _place(self, operation: Operation) -> str:
        """Puts it in the current bundle if it can go there, and returns the name of its result."""
        if not self._free or not self._are_ready(operation.inputs):
            return ""
        if operation.opcode == _FULL_MULTIPLY:
            slot = "t" if self.slots > len(_VECTOR_SLOTS) else _VECTOR_SLOTS
        else:
            slot = self._free[0]
        if slot not in self._free or (slot == "t" and operation.opcode.endswith("24")):
            return ""
        name = f"T{self.length}.{slot[0]}"
        self._emit(slot, operation.opcode, [name, *self._operands(operation.inputs)])
        return name

    def _emit(self, slot: str, opcode: str, operands: list[str]) -> None:
        opens_bundle = len(self._free) == self.slots
        self._free = self._free.replace(slot, "")
        self.listing.append(f"{self.length if opens_bundle else '':>2} {slot}: {opcode} {', '.join(operands)}")


def _in_dependence_order(roots: list[Operation]) -> list[Operation]:
    """Each operation once, after its inputs; those of earlier roots first."""
    order: dict[Operation, None] = {}
    stack = roots[::-1]
    while stack:
        missing = [source for source in stack[-1].inputs if source.inputs and source not in order]
        if missing:
            stack += missing[::-1]
        else:
            order[stack.pop()] = None
    return [operation for operation in order if operation.inputs]
