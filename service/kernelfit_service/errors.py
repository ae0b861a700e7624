"""Failures that belong to one input or kernel. Each becomes the status of a report, and the batch goes on."""

import os


class AnalysisError(Exception):
    """The message is shown to the user: it names the cause and, where there is one, the way out."""


class InputError(AnalysisError):
    """The input is empty, malformed, ambiguous or refused."""


class NoKernelsError(InputError):
    """The input is in no known format, or holds no GPU kernel. In a directory such a file is skipped."""


class CompileError(AnalysisError):
    """A compiler rejected the input for this target, or crashed on it."""


class LimitError(AnalysisError):
    """The input is past a stated limit of size or nesting."""


class ToolMissingError(AnalysisError):
    """The service lacks a program that this input needs. Never cached."""


class OutOfTimeError(AnalysisError):
    """A compiler was stopped at the job's deadline. Never cached."""


class CompilerKilledError(Exception):
    """Something else killed a compiler. That says nothing of the input, so the job is run again."""


def describe_fault(error: BaseException) -> str:
    """An unexpected exception's type and place. Its message is left out, since that may quote a kernel."""
    if isinstance(error, OSError) and error.errno:
        return f"the service failed: {os.strerror(error.errno)}"
    places = []
    entry = error.__traceback__
    while entry:
        places.append(f"{entry.tb_frame.f_globals.get('__name__')}:{entry.tb_lineno}")
        entry = entry.tb_next
    return f"a fault in kernelfit: {type(error).__name__} at {' < '.join(places[:-4:-1])}"
