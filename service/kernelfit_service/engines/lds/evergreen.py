"""Pairs on Evergreen and Northern Islands, where any two reads can share an instruction but not every pair pays.

LDS_READ2_RET waits for two addresses. In a run of reads the first address is ready before the others, so the first read
goes alone while they are computed; pairing it would only delay it.
"""

from typing import Final, final

from kernelfit.v1 import lds_pb2 as pb
from kernelfit_service.engines.lds.accesses import Access, Accesses
from kernelfit_service.engines.lds.address_code import AddressCode
from kernelfit_service.engines.lds.bundles import Operation, Request, Schedule
from kernelfit_service.engines.lds.from_ir import display_name
from kernelfit_service.engines.lds.fusions import Fusion
from kernelfit_service.engines.lds.near_misses import NearMiss
from kernelfit_service.engines.lds.ordering import Aliasing, form_groups
from kernelfit_service.engines.lds.packing import Piece
from kernelfit_service.engines.lds.plans import Plan, pinned_plan, plan_group
from kernelfit_service.engines.lds.rules import DWORD, Rules
from kernelfit_service.ir.address import Addresses
from kernelfit_service.ir.operations import READS_MEMORY, Op

# Dwords that are scheduled together. It bounds the work, and the results that wait in the queues.
_LONGEST_RUN: Final = 32
_NO_COMPILER: Final = "LLVM's r600 back end has no paired LDS instruction"


@final
class EvergreenPairs:
    """The pairs of one body."""

    def __init__(self, addresses: Addresses, rules: Rules) -> None:
        self.addresses = addresses
        self.rules = rules
        self.slots = rules.vliw_slots
        self.fusions: list[Fusion] = []
        self.near_misses: list[NearMiss] = []
        # By value: the position of the last load that it depends on, and that of its first use.
        self._last_load = [-1] * len(addresses.kernel.values)
        self._first_use: dict[int, int] = {}
        for instruction in addresses.kernel.instructions:
            loads = instruction.op is Op.LOAD or instruction.op is Op.CALL or instruction.flags & READS_MEMORY
            latest = instruction.index if loads else -1
            for operand in [] if instruction.op is Op.PHI else instruction.operands:
                latest = max(latest, self._last_load[operand])
                self._first_use.setdefault(operand, instruction.index)
            for result in instruction.results:
                self._last_load[result] = latest

    def plan(self, accesses: Accesses, aliasing: Aliasing) -> list[Plan]:
        """Fills `fusions` and `near_misses`. Only the plans of writes show a saving."""
        plans = [pinned_plan(access, self.rules) for access in accesses.pinned]
        for segment in accesses.segments:
            ready_after = {access.position: self._last_load[access.instruction.operands[0]] for access in segment}
            done = -1
            for group in form_groups(segment, aliasing, ready_after):
                if group.members[0].write:
                    plans.append(plan_group(group, segment[0].index, self.rules))
                    if plans[-1].saving:
                        self._pair_writes(plans[-1])
                    continue
                plans += [pinned_plan(access, self.rules) for access in group.members]
                reads = [access for access in group.members if _is_dwords(access)]
                for run in _runs(reads):
                    if len(run) > 1 or run[0].size > DWORD:
                        self._pair_run(run, AddressCode(self.addresses, run[0].block.index, done))
                    done = run[-1].position
        return plans

    def _pair_writes(self, plan: Plan) -> None:
        code = AddressCode(self.addresses, plan.anchor.block.index, -1)
        fused = [self._write(code, transfer.pieces) for transfer in plan.best]
        fusion = Fusion(plan.members, [request.opcode for request in fused], len(plan.compiled))
        if len(plan.compiled) <= 2 * _LONGEST_RUN:
            separate = Schedule([self._write(code, transfer.pieces) for transfer in plan.compiled], self.slots, False)
            schedule = Schedule(fused, self.slots, False)
            fusion.bundles_saved, fusion.listing = max(separate.length - schedule.length, 0), schedule.listing
        fusion.reason = _NO_COMPILER
        self.fusions.append(fusion)

    def _write(self, code: AddressCode, pieces: list[Piece]) -> Request:
        data: list[str] = []
        for piece in pieces:
            access = piece.members[0]
            part = f"[{(piece.offset - access.offset) // piece.size}]" if access.size > piece.size else ""
            data.append(display_name(self.addresses.kernel.values[access.instruction.operands[1]]) + part)
        first = pieces[0].members[0]
        address = [code.address(first, pieces[0].offset - first.offset)]
        if len(pieces) == 2:
            distance = (pieces[1].offset - pieces[0].offset) // DWORD
            return Request("LDS_WRITE_REL", address, f"{data[0]}, {data[1]}, IDX_OFFSET {distance}")
        return Request({1: "LDS_BYTE_WRITE", 2: "LDS_SHORT_WRITE"}.get(pieces[0].size, "LDS_WRITE"), address, data[0])

    def _pair_run(self, run: list[Access], code: AddressCode) -> None:
        owners: list[Access] = []
        requests: list[Request] = []
        for access in run:
            dwords = [code.address(access, part) for part in range(0, access.size, DWORD)]
            # The dwords of one value are needed together, so pairing them delays nothing.
            requests += [_read(dwords[start : start + 2]) for start in range(0, len(dwords), 2)]
            owners += [access] * (len(requests) - len(owners))
        singles = [_read([address]) for request in requests for address in request.addresses]
        schedule = Schedule(requests, self.slots, True)
        for position in range(len(requests) - 2, -1, -1):
            # Two reads that both go alone may as well wait for each other, unless the first result is needed sooner.
            first_use = self._first_use.get(owners[position].instruction.result, 0)
            if {position, position + 1} <= set(_alone(schedule, requests)) and first_use > owners[
                position + 1
            ].position:
                joined = list(requests)
                joined[position : position + 2] = [
                    _read(requests[position].addresses + requests[position + 1].addresses)
                ]
                trial = Schedule(joined, self.slots, True)
                if trial.length <= schedule.length and len(trial.issued) < len(schedule.issued):
                    requests, schedule = joined, trial
                    del owners[position + 1]
        self._record(run, schedule, Schedule(singles, self.slots, False), requests, owners)

    def _record(
        self, run: list[Access], schedule: Schedule, separate: Schedule, requests: list[Request], owners: list[Access]
    ) -> None:
        alone = _alone(schedule, requests)
        if len(alone) > 1:
            reason = "a pair would save no bundle: it would only delay the first read until the next address is ready"
            self.near_misses.append(NearMiss(owners[alone[0] : alone[0] + 2], pb.LDS_OBSTACLE_NO_GAIN, reason, ""))
        if len(schedule.issued) < len(separate.issued):
            opcodes = ["LDS_READ_RET" if issued[0] in alone else "LDS_READ2_RET" for issued in schedule.issued]
            fusion = Fusion(run, opcodes, len(separate.issued))
            fusion.bundles_saved, fusion.listing = max(separate.length - schedule.length, 0), schedule.listing
            fusion.reason = _NO_COMPILER
            self.fusions.append(fusion)


def _is_dwords(access: Access) -> bool:
    return access.alignment >= DWORD and not access.size % DWORD


def _runs(reads: list[Access]) -> list[list[Access]]:
    runs: list[list[Access]] = []
    dwords = _LONGEST_RUN
    for access in reads:
        if dwords >= _LONGEST_RUN:
            runs.append([])
            dwords = 0
        runs[-1].append(access)
        dwords += access.size // DWORD
    return runs


def _read(addresses: list[Operation]) -> Request:
    return Request("LDS_READ_RET" if len(addresses) == 1 else "LDS_READ2_RET", addresses)


def _alone(schedule: Schedule, requests: list[Request]) -> list[int]:
    """The requests that went as single reads."""
    return [issued[0] for issued in schedule.issued if len(issued) == len(requests[issued[0]].addresses) == 1]
