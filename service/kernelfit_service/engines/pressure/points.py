"""Instructions and source lines as a report names them."""

from kernelfit.v1 import common_pb2, pressure_pb2
from kernelfit_service.engines.locations import source_location
from kernelfit_service.ir.model import Block, Instruction


def code_point(instruction: Instruction, block: Block) -> pressure_pb2.CodePoint:
    return pressure_pb2.CodePoint(
        location=source_location(instruction.location),
        listing_line=instruction.text_line + 1,
        operation=instruction.name or instruction.op.name.lower(),
        loop_depth=0 if block.loop is None else block.loop.depth,
    )


def source_line(line: tuple[str, int]) -> common_pb2.SourceLocation:
    return common_pb2.SourceLocation(file=line[0], line=line[1])
