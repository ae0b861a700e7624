"""The process that hosts llvmlite. LLVM exits or aborts on an error, so it must not share one with anything else.

It reads pickled calls from its parent on stdin, and answers each with (succeeded, value) on stdout. Its one optional
argument is a libLLVM of the same release, which then generates the code.
"""

import ctypes
import functools
import os
import pickle
import re
import select
import sys
from collections.abc import Callable

import llvmlite.binding as llvm

_BITCODE_MAGICS = (b"BC\xc0\xde", b"\xde\xc0\x17\x0b")
_TRIPLE = re.compile(r'target\s+triple\s*=\s*"([^"]*)"')
_DATA_LAYOUT = re.compile(r'target\s+datalayout\s*=\s*"[^"]')
_GPU_ARCHITECTURES = ("amdgcn-", "r600-")
_IDLE_SECONDS = 1


@functools.lru_cache(maxsize=32)
def _machine(triple: str, cpu: str, features: str) -> llvm.TargetMachine:
    machine = llvm.Target.from_triple(triple).create_target_machine(cpu, features, 3, "pic", "small")
    machine.set_asm_verbosity(True)
    return machine


def _data_layout(triple: str) -> str:
    return str(_machine(triple, "", "").target_data)


def version() -> str:
    return f"LLVM {'.'.join(map(str, llvm.llvm_version_info))} (llvmlite)"


def canonical(ir: bytes) -> str:
    with llvm.create_context() as context, _parse(ir, context) as module:
        module.verify()
        if module.triple.startswith(_GPU_ARCHITECTURES):
            # llc replaces whatever layout the module states.
            module.data_layout = _data_layout(module.triple)
        return str(module)


def _parse(ir: bytes, context: llvm.ContextRef) -> llvm.ModuleRef:
    if ir.startswith(_BITCODE_MAGICS):
        return llvm.parse_bitcode(ir, context)
    # llvmlite would silently stop reading at a NUL.
    text = ir.decode("utf-8-sig", errors="replace").replace("\0", " ")
    triple = _TRIPLE.search(text)
    if triple and triple[1].startswith(_GPU_ARCHITECTURES) and not _DATA_LAYOUT.search(text):
        # The parser takes default alignments from the layout, so it needs the target's, as llc gives it.
        text = f'{text[: triple.end()]} target datalayout = "{_data_layout(triple[1])}"{text[triple.end() :]}'
    return llvm.parse_assembly(text, context)


def optimise(ir: str, triple: str, cpu: str) -> str:
    with llvm.create_context() as context, llvm.parse_assembly(ir, context) as module:
        tuning = llvm.create_pipeline_tuning_options(speed_level=3)
        tuning.slp_vectorization = True
        with llvm.create_pass_builder(_machine(triple, cpu, ""), tuning) as builder:
            builder.getModulePassManager().run(module, builder)
        return str(module)


def simplify(ir: str, triple: str) -> str:
    with llvm.create_context() as context, llvm.parse_assembly(ir, context) as module:
        module.verify()
        with llvm.create_new_module_pass_manager() as passes:
            passes.add_always_inliner_pass()
            passes.add_sroa_pass()
            passes.add_dead_code_elimination_pass()
            passes.add_global_dead_code_eliminate_pass()
            with llvm.create_pass_builder(_machine(triple, "", ""), llvm.create_pipeline_tuning_options()) as builder:
                passes.run(module, builder)
        return str(module)


def assemble(ir: str, triple: str, cpu: str, features: str) -> str:
    with llvm.create_context() as context, llvm.parse_assembly(ir, context) as module:
        module.verify()
        return str(_machine(triple, cpu, features).emit_assembly(module))


def main() -> None:
    # LLVM prints some diagnostics to stdout.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    llvm.set_option("kernelfit", "-preserve-ll-uselistorder")
    calls: dict[str, Callable[..., str]] = {
        call.__name__: call for call in (version, canonical, optimise, simplify, assemble)
    }
    if sys.argv[1:]:
        from kernelfit_service.compilers.system_llvm import SystemLlvm

        system = SystemLlvm(sys.argv[1])
        calls |= {"version": system.version, "assemble": system.assemble}
    give_memory_back = getattr(ctypes.CDLL(None), "malloc_trim", lambda _: None)
    while True:
        if not select.select([sys.stdin], [], [], _IDLE_SECONDS)[0]:
            give_memory_back(0)
        try:
            name, arguments = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        try:
            answer = True, calls[name](*arguments)
        except (RuntimeError, UnicodeError) as error:
            answer = False, str(error)
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    main()
