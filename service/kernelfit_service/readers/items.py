"""What the readers are asked, and what they find in an input."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kernelfit.v1 import options_pb2
from kernelfit_service.errors import AnalysisError
from kernelfit_service.readers.figures import Figures
from kernelfit_service.targets import Target

# What llvm-objdump prints for a code object: for all of it, or for one section from one address to another.
Disassembler = Callable[[Path, tuple[str, int, int] | None], str]


@dataclass(frozen=True)
class Request:
    options: options_pb2.AnalyzeOptions = field(default_factory=options_pb2.AnalyzeOptions)
    # They say what a log that names no target is for. Readers do not filter binaries by them.
    targets: Sequence[Target] = ()
    # Without it, binaries give no machine code.
    disassemble: Disassembler | None = None


@dataclass
class Recorded:
    """One kernel as a build recorded it."""

    figures: Figures
    member: str = ""
    # Gives the machine code of this kernel and its callees. For a binary it runs the disassembler, and may
    # raise an AnalysisError; the figures stand all the same.
    assembly: Callable[[], str] | None = None


@dataclass
class Module:
    """LLVM IR to compile, as text or bitcode. One that is `embedded` in a larger input need not hold a kernel."""

    ir: bytes
    member: str = ""
    embedded: bool = False
    # The target ID that its container gives, if any.
    target: str = ""
    # The launch that Triton's JSON records.
    workgroup_size: int | None = None
    dynamic_lds_bytes: int | None = None


@dataclass
class Source:
    """OpenCL C. Its headers are the input's attachments."""

    text: bytes


@dataclass
class Failure:
    """A part of the input that cannot be read. The rest can."""

    error: AnalysisError
    member: str = ""
    kernel: str = ""
    target: str = ""


Item = Recorded | Module | Source | Failure
