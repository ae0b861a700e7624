"""Describes an unexpected exception without its message, which could quote a kernel."""

import os


def describe_fault(error: BaseException) -> str:
    if isinstance(error, OSError) and error.errno:
        return f"the service failed: {os.strerror(error.errno)}"
    places = []
    entry = error.__traceback__
    while entry:
        places.append(f"{entry.tb_frame.f_globals.get('__name__')}:{entry.tb_lineno}")
        entry = entry.tb_next
    return f"a fault in kernelfit: {type(error).__name__} at {' < '.join(places[:-4:-1])}"
