"""Calls the readers as the pipeline does."""

import functools
import time

from google.protobuf import json_format

from kernelfit.v1 import options_pb2
from kernelfit_service.compilers import objdump
from kernelfit_service.readers import formats
from kernelfit_service.readers.items import Failure, Recorded, Request
from kernelfit_service.targets import find_target


def read(content, *targets, name="input", attachments=None, **options):
    request = Request(
        options_pb2.AnalyzeOptions(**options),
        [find_target(target) for target in targets],
        functools.partial(objdump.disassemble, deadline=time.monotonic() + 120),
    )
    return list(
        formats.read(name, content.encode() if isinstance(content, str) else content, attachments or {}, request)
    )


def figures_of(content, *targets, **options):
    items = read(content, *targets, **options)
    assert all(isinstance(item, Recorded) for item in items), items
    return [item.figures for item in items]


def failure_of(content, *targets, **options):
    (item,) = read(content, *targets, **options)
    assert isinstance(item, Failure), item
    return str(item.error)


def resources(figures):
    """Only the fields that are set."""
    return json_format.MessageToDict(figures.resources, preserving_proto_field_name=True)
