"""Source locations as reports hold them."""

from kernelfit.v1.common_pb2 import SourceLocation
from kernelfit_service.ir.model import Location


def source_location(location: Location | None) -> SourceLocation | None:
    """None, which leaves a message's field unset, if there is no location."""
    return None if location is None else SourceLocation(file=location.file, line=location.line, column=location.column)
