"""A caller's IR, checked and made canonical. What cannot be used is refused with the cause and the way out."""

import re

from kernelfit_service.compilers.backend import Backend, triple_of
from kernelfit_service.errors import InputError, LimitError, NoKernelsError
from kernelfit_service.llvm_text.syntax import plain_name

MAX_IR_BYTES = 256 << 20
DEFAULT_TRIPLE = "amdgcn-amd-amdhsa"

_GPU_ARCHITECTURES = ("amdgcn", "amdgpu", "r600", "spir")
_TRIPLE_LINE = re.compile(rb'target\s+triple\s*=\s*"[^"]')
_INLINE_ASSEMBLY = re.compile(r' asm (?:(?:sideeffect|alignstack|inteldialect|unwind) )*("[^"]*")')
_READS_A_FILE = re.compile(r"\.(include|incbin)\b", re.IGNORECASE)
_PRODUCER = re.compile(rb"(?:clang version |Producer: 'LLVM)(\d+)")
_LLVM_MAJOR = re.compile(r"LLVM (?:version )?(\d+)")
# LLVM 23 moved the chip into the triple.
_NEW_TRIPLE = re.compile(rb'target triple = "amdgpu\d')
_INSTEAD = "Send the code object or assembly that its own compiler made, or pick a newer back end with --compiler."


def canonical_ir(ir: bytes, backend: Backend, deadline: float) -> tuple[str, list[str]]:
    """The IR as `backend` prints it, and what had to be assumed."""
    if len(ir) > MAX_IR_BYTES:
        raise LimitError(f"it is {len(ir):,} bytes of IR; the limit is {MAX_IR_BYTES:,}")
    assumptions = []
    is_text = b"\0" not in ir[:1024]
    if is_text and not _TRIPLE_LINE.search(ir) and b"amdgpu_" in ir:
        # On the first line, so that errors keep their line numbers.
        ir = f'target triple = "{DEFAULT_TRIPLE}" '.encode() + ir.replace(b'target triple = ""', b"")
        assumptions.append(f"The triple {DEFAULT_TRIPLE}, since the IR states none.")
    try:
        text = backend.canonical(ir, deadline)
    except InputError as error:
        _refuse_if_too_new(ir + str(error).encode(), backend, str(error))
        raise InputError(f"it is not valid LLVM IR for {backend.version()}: {error}") from error
    triple = triple_of(text)
    if not triple.startswith(_GPU_ARCHITECTURES):
        raise NoKernelsError(f"no GPU kernel found: it is IR for {triple or 'no stated machine'}, not for an AMD GPU")
    if triple.startswith("amdgpu"):
        _refuse_if_too_new(ir, backend, f"it does not know the triple {triple}")
    for literal in _INLINE_ASSEMBLY.findall(text):
        if directive := _READS_A_FILE.search(plain_name(f"@{literal}")):
            raise InputError(f"its inline assembly uses {directive[0]}, and no input may read the service's files")
    return text, assumptions


def _refuse_if_too_new(evidence: bytes, backend: Backend, symptom: str) -> None:
    ours = _LLVM_MAJOR.search(backend.version())
    theirs = max([*map(int, _PRODUCER.findall(evidence)), 23 * bool(_NEW_TRIPLE.search(evidence))])
    if ours and theirs > int(ours[1]):
        raise InputError(f"the IR is too new for {backend.version()}: {symptom}. {_INSTEAD}")
