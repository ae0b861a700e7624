"""JSON logs on standard error. They carry each call's IDs, and never the text or the names of kernels."""

import contextvars
import logging
from collections.abc import Mapping, MutableMapping
from typing import Any

from kernelfit_service.errors import describe_fault

call_fields: contextvars.ContextVar[Mapping[str, str]] = contextvars.ContextVar("call_fields")


def configure_logs(level: str) -> None:
    # structlog takes longer to import than gRPC does, and a private service logs nothing.
    import structlog

    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[
                structlog.processors.TimeStamper(fmt="iso", utc=True),
                structlog.stdlib.add_log_level,
                structlog.stdlib.ExtraAdder(),
                _add_call_and_fault,
            ],
            processor=structlog.processors.JSONRenderer(),
        )
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    logging.getLogger("kernelfit_service").setLevel(level.upper())
    logging.captureWarnings(True)


def _add_call_and_fault(_logger: object, _method: str, event: MutableMapping[str, Any]) -> MutableMapping[str, Any]:
    event.update(call_fields.get({}))
    if (exception := event.pop("exc_info", None)) and exception[1]:
        event["fault"] = describe_fault(exception[1])
    return event
