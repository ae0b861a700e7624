"""Figures from the assembly that LLVM's AMDGPU back ends print.

HSA kernels state them in a metadata block and a descriptor. Other ABIs have only comments and register settings.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from kernelfit.v1 import common_pb2
from kernelfit_service.errors import InputError
from kernelfit_service.readers.expressions import Symbols, unquoted
from kernelfit_service.readers.figures import Figures
from kernelfit_service.readers.metadata import kernel_figures, target_of_isa_name
from kernelfit_service.targets import GcnTarget, Target

_ISA_NAME = re.compile(r'\.(?:amdgcn_target|amd_amdgpu_isa)[ \t]+"([^"\n]+)"')
_IDENT = re.compile(r'\.ident[ \t]+"([^"\n]*)"')
_LANDMARK = re.compile(
    r'\.(?:type[ \t]+(?P<function>"(?:[^"\\\n]|\\.)*+"|[^\s,"]++),[ \t]*@function'
    r"|section[ \t]+\.AMDGPU\.config[^\n]*\n(?P<config>(?:[ \t]*\.long[^\n]*\n)+)"
    r"|section[ \t]+\.AMDGPU\.csdata[^\n]*\n; Kernel info:\n(?P<comments>(?:;[^\n]*\n)+)"
    r"|amdhsa_kernel[ \t]+(?P<described>[^\n]+)\n(?P<descriptor>(?:\s*\.amdhsa_(?!kernel\b)[^\n]*\n)+))"
)
_COMMENT = re.compile(r"^; (\w+)(?::| =) ([^\n]*?)(?: bytes/workgroup[^\n]*)?$", re.MULTILINE)
_DIRECTIVE = re.compile(r"\.amdhsa_(\w+)[ \t]+([^\n;]*[^\s;])")
_ARGUMENTS = re.compile(r"\.args:\n(?: {6}[^\n]*\n)+")

# Register addresses in `.AMDGPU.config`; the first two are LLVM's own.
_SPILLED_SGPRS, _SPILLED_VGPRS = 4, 8
_COMPUTE_PGM_RSRC1, _WGP_MODE_BIT = 0xB848, 29
_SQ_LDS_ALLOC = 0x288E8


@dataclass
class _Function:
    """What the file says of one function outside the metadata, with values as unevaluated text."""

    comments: dict[str, str] = field(default_factory=dict)
    descriptor: dict[str, str] = field(default_factory=dict)
    config: dict[int, str] = field(default_factory=dict)


def named_target(assembly: str) -> Target | None:
    """The target that the file says it was built for. r600 assembly names none."""
    match = _ISA_NAME.search(assembly)
    return target_of_isa_name(match[1]) if match else None


def read_figures(assembly: str, target: Target | None = None) -> list[Figures]:
    """The figures of each kernel or shader, in file order. `target` overrides the one that the file names."""
    target = target or named_target(assembly)
    if target is None:
        raise InputError("the assembly names no target: it has no .amdgcn_target directive")
    functions = _functions(assembly)
    if isinstance(target, GcnTarget):
        found = list(_gcn_figures(assembly, functions, target))
    else:
        found = [_evergreen_figures(name, function, target) for name, function in functions.items() if function.config]
    if ident := _IDENT.search(assembly):
        for figures in found:
            figures.compiler = ident[1]
    return found


def _functions(assembly: str) -> dict[str, _Function]:
    functions: dict[str, _Function] = {}
    current = _Function()
    config: dict[int, str] = {}
    for match in _LANDMARK.finditer(assembly):
        if match["function"] and not match["function"].startswith(".L"):
            # The register settings come before the function that they belong to.
            current = functions.setdefault(unquoted(match["function"]), _Function())
            current.config, config = config, {}
        elif match["config"]:
            words = [line.strip().removeprefix(".long").strip() for line in match["config"].splitlines()]
            config = {int(key): value for key, value in zip(words[::2], words[1::2], strict=False) if key.isdecimal()}
        elif match["comments"]:
            current.comments = dict(_COMMENT.findall(match["comments"]))
        elif match["descriptor"]:
            described = functions.setdefault(unquoted(match["described"].strip()), _Function())
            described.descriptor = dict(_DIRECTIVE.findall(match["descriptor"]))
    return functions


def _gcn_figures(assembly: str, functions: dict[str, _Function], target: GcnTarget) -> Iterator[Figures]:
    symbols = Symbols(assembly, target)
    entries = _metadata_entries(assembly)
    if not entries and any(function.descriptor for function in functions.values()):
        raise InputError("the assembly has kernels but no .amdgpu_metadata block; is it cut short?")
    for entry in entries:
        figures = kernel_figures(entry, target)
        function = functions.get(figures.kernel, _Function())
        _add_descriptor(figures, function.descriptor, symbols)
        _add_comments(figures, function.comments, symbols)
        yield figures
    if not entries:
        for name, function in functions.items():
            if function.comments:
                yield _shader_figures(name, function, target, symbols)


def _metadata_entries(assembly: str) -> list[dict[str, Any]]:
    end = assembly.rfind(".end_amdgpu_metadata")
    start = assembly.rfind(".amdgpu_metadata", 0, max(end, 0))
    if start < 0:
        return []
    document = _ARGUMENTS.sub(_abridged_arguments, assembly[start:end].partition("\n")[2].rstrip() + "\n")
    try:
        # The base loader keeps scalars as text, so a kernel named `no` or `1e3` keeps its name.
        kernels = yaml.load(document, yaml.CBaseLoader).get("amdhsa.kernels", [])
        return [{key: value if key == ".name" else _typed(value) for key, value in entry.items()} for entry in kernels]
    except (yaml.YAMLError, AttributeError, TypeError, ValueError, RecursionError) as error:
        raise InputError(f"the .amdgpu_metadata block is malformed: {str(error)[:200]}") from error


def _abridged_arguments(match: re.Match[str]) -> str:
    """Arguments are nine tenths of the block, and only two facts about them matter."""
    facts = [".type_name: any"] * (".type_name:" in match[0])
    facts += [".value_kind: dynamic_shared_pointer"] * ("dynamic_shared_pointer" in match[0])
    return f".args: [{{{', '.join(facts)}}}]\n"


def _typed(value: Any) -> Any:
    if isinstance(value, list):
        return [int(item) if isinstance(item, str) and item.isdecimal() else item for item in value]
    if isinstance(value, str):
        return int(value) if value.isdecimal() else {"true": True, "false": False}.get(value, value)
    return value


def _add_descriptor(figures: Figures, descriptor: dict[str, str], symbols: Symbols) -> None:
    target, resources = figures.target, figures.resources
    assert isinstance(target, GcnTarget)
    _merge(resources, allocated_vector_registers=symbols.evaluate(descriptor.get("next_free_vgpr")))
    numbered = symbols.evaluate(descriptor.get("next_free_sgpr"))
    if numbered is not None and target.scalar_file:
        # The assembler's defaults reserve all three.
        vcc, flat_scratch = (descriptor.get(f"reserve_{name}", "1") for name in ("vcc", "flat_scratch"))
        xnack = descriptor.get(
            "reserve_xnack_mask", str(int("xnack" in target.optional_features and "xnack-" not in target.features))
        )
        _merge(
            resources,
            allocated_scalar_registers=symbols.evaluate(f"{numbered}+extrasgprs({vcc}, {flat_scratch}, {xnack})"),
        )
    if target.has_wgp and descriptor:
        figures.cu_mode = descriptor.get("workgroup_processor_mode") == "0"


def _add_comments(figures: Figures, comments: dict[str, str], symbols: Symbols) -> None:
    target = figures.target
    assert isinstance(target, GcnTarget)
    _merge(
        figures.resources,
        vector_registers=symbols.evaluate(comments.get("NumVgprs")),
        accumulation_registers=symbols.evaluate(comments.get("NumAgprs")),
        code_bytes=symbols.evaluate(comments.get("codeLenInByte")),
        allocated_vector_registers=symbols.evaluate(comments.get("NumVGPRsForWavesPerEU")),
        allocated_scalar_registers=symbols.evaluate(comments.get("NumSGPRsForWavesPerEU"))
        if target.scalar_file
        else None,
    )
    figures.compiler_waves_per_simd = symbols.evaluate(comments.get("Occupancy"))


def _shader_figures(name: str, function: _Function, target: GcnTarget, symbols: Symbols) -> Figures:
    comments, config = function.comments, function.config
    unbounded = [symbols.of_function(name, cause) for cause in ("has_dyn_sized_stack", "has_recursion")]
    resources = common_pb2.Resources(
        scalar_registers=symbols.evaluate(comments.get("TotalNumSgprs") or comments.get("NumSgprs")),
        lds_bytes=symbols.evaluate(comments.get("LDSByteSize")),
        scratch_bytes_per_lane=symbols.evaluate(comments.get("ScratchSize")),
        vector_spills=symbols.evaluate(config.get(_SPILLED_VGPRS)),
        scalar_spills=symbols.evaluate(config.get(_SPILLED_SGPRS)),
        dynamic_stack=None if None in unbounded else any(unbounded),
    )
    graphics = bool(config) and _COMPUTE_PGM_RSRC1 not in config
    figures = Figures(kernel=name, target=target, resources=resources, trap_handler=False, graphics=graphics)
    if graphics:
        figures.language, figures.dynamic_lds_bytes = common_pb2.LANGUAGE_SHADER, 0
    if target.has_wgp and config.get(_COMPUTE_PGM_RSRC1, "").isdecimal():
        figures.cu_mode = not int(config[_COMPUTE_PGM_RSRC1]) >> _WGP_MODE_BIT & 1
    _add_comments(figures, comments, symbols)
    return figures


def _evergreen_figures(name: str, function: _Function, target: Target) -> Figures:
    settings = {register: int(value) for register, value in function.config.items() if value.isdecimal()}
    # The first register is the stage's SQ_PGM_RESOURCES. This back end has no scratch: it spills nothing, or fails.
    resources = common_pb2.Resources(
        vector_registers=next(iter(settings.values()), 0) & 0xFF,
        lds_bytes=4 * (settings.get(_SQ_LDS_ALLOC, 0) & 0xFFFFFF),
        scratch_bytes_per_lane=0,
        vector_spills=0,
    )
    return Figures(kernel=name, target=target, resources=resources, graphics=_SQ_LDS_ALLOC not in settings)


def _merge(resources: common_pb2.Resources, **known: int | None) -> None:
    for name, value in known.items():
        if value is not None:
            setattr(resources, name, value)
