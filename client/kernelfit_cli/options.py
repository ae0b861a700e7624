"""Turns the flags of `analyze` into the options of a request."""

import argparse
import shlex
from typing import Any

from kernelfit.errors import InvalidRequestError
from kernelfit.v1 import options_pb2


def analyze_options(arguments: argparse.Namespace, build_options: list[str]) -> options_pb2.AnalyzeOptions:
    wants_advice = arguments.goal or arguments.rewrite
    if wants_advice and arguments.detail not in (None, "advise"):
        raise InvalidRequestError(f"--goal and --rewrite need --detail advise, not {arguments.detail}")
    # Left to itself, the service does not disassemble every binary of a directory.
    opened = "explain" if arguments.kernel or arguments.id or arguments.full else None
    options = options_pb2.AnalyzeOptions(
        detail=_chosen(options_pb2.Detail, "advise" if wants_advice else arguments.detail or opened),
        goal=_chosen(options_pb2.Goal, arguments.goal),
        rewrite=bool(arguments.rewrite),
        estimate=arguments.estimate,
        optimize=arguments.optimize,
        compiler=arguments.compiler,
        opencl_options=build_options,
        sweeps=arguments.sweep or arguments.format == "html",
        wave_size=arguments.wave_size,
        cu_mode=arguments.cu_mode,
        what_if=arguments.what_if,
        lds_unit=_chosen(options_pb2.LdsUnit, arguments.lds_unit),
        scratch_unit=_chosen(options_pb2.ScratchUnit, arguments.scratch_unit),
    )
    if arguments.register_allocation:
        options.mali.register_allocation = arguments.register_allocation
    if arguments.thread_limit_hint:
        options.mali.thread_limit_hint = arguments.thread_limit_hint
    if arguments.launch:
        from kernelfit.launch import load_launch_rules

        options.launch_rules.extend(load_launch_rules(arguments.launch))
    if arguments.workgroup_size or arguments.dynamic_lds is not None:
        options.launch_rules.add(workgroup_size=arguments.workgroup_size, dynamic_lds_bytes=arguments.dynamic_lds)
    return options


def _chosen(enum: Any, choice: str | None) -> Any:
    """The value of an enumeration whose name ends in a flag's choice."""
    return enum.Value(enum.Name(0).replace("UNSPECIFIED", choice.upper())) if choice else 0


def opencl_options(arguments: argparse.Namespace) -> tuple[list[str], list[str]]:
    """The options for the service, each one word, and the header directories, which only this side can read."""
    try:
        words = iter([word for text in arguments.cl_options for word in shlex.split(text)])
    except ValueError as error:
        raise InvalidRequestError(f"--cl-options: {error}") from error
    options, includes = [f"-D{define}" for define in arguments.defines], list(arguments.includes)
    for word in words:
        if word in ("-D", "-U", "-I", "-Xclang"):
            word += ("=" if word == "-Xclang" else "") + next(words, "")
        if word.startswith("-I"):
            includes.append(word[2:])
        else:
            options.append(word)
    return options, includes
