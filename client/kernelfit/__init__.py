"""The kernelfit SDK.

from kernelfit import Client

with Client("localhost:50051") as client:
    for report in client.analyze(["gemm.ll"], targets=["gfx900"]):
        print(report.kernel, report.resources.vector_registers)
"""

import importlib
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from kernelfit.aio import AsyncAnalysis as AsyncAnalysis
    from kernelfit.aio import AsyncClient as AsyncClient
    from kernelfit.client import Analysis as Analysis
    from kernelfit.client import Client as Client
    from kernelfit.connection import Tls as Tls
    from kernelfit.errors import AuthenticationError as AuthenticationError
    from kernelfit.errors import DeadlineError as DeadlineError
    from kernelfit.errors import InvalidRequestError as InvalidRequestError
    from kernelfit.errors import KernelfitError as KernelfitError
    from kernelfit.errors import OverloadedError as OverloadedError
    from kernelfit.errors import ServiceError as ServiceError
    from kernelfit.errors import UnavailableError as UnavailableError
    from kernelfit.inputs import Input as Input
    from kernelfit.local import LocalService as LocalService
    from kernelfit.retry import RetryPolicy as RetryPolicy
    from kernelfit.session import Progress as Progress
    from kernelfit.v1.options_pb2 import AnalyzeOptions as AnalyzeOptions
    from kernelfit.v1.report_pb2 import Report as Report
else:
    # Names load on first use, so that a command can start its service before it pays for gRPC.
    _EXPORTS = {
        "aio": "AsyncAnalysis AsyncClient",
        "client": "Analysis Client",
        "connection": "Tls",
        "errors": "AuthenticationError DeadlineError InvalidRequestError KernelfitError OverloadedError "
        "ServiceError UnavailableError",
        "inputs": "Input",
        "local": "LocalService",
        "retry": "RetryPolicy",
        "session": "Progress",
        "v1.options_pb2": "AnalyzeOptions",
        "v1.report_pb2": "Report",
    }
    _MODULES = {name: module for module, names in _EXPORTS.items() for name in names.split()}
    __all__ = sorted(_MODULES)

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)

    def __dir__():
        return __all__
