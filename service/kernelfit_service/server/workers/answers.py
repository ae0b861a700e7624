"""What a worker replies to each request from the front."""

import contextlib
import gc
import importlib
import pkgutil
from collections.abc import Iterator

from kernelfit.v1 import common_pb2
from kernelfit.v1.common_pb2 import Error
from kernelfit.v1.options_pb2 import DETAIL_ADVISE
from kernelfit_service import advice, engines, pipeline, readers
from kernelfit_service.compilers.toolchain import Toolchain
from kernelfit_service.errors import AnalysisError, CompilerKilledError, describe_fault
from kernelfit_service.server.frames import DEADLINE, Kind, frame
from kernelfit_service.v1.job_pb2 import STAGE_COMPILE, STAGE_ESTIMATE, Job


def warm_up(toolchain: Toolchain) -> None:
    """Loads what the first job would otherwise wait for."""
    for package in (readers, engines, advice):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            # One that is broken costs only its own section of each report, which says so.
            with contextlib.suppress(ImportError):
                importlib.import_module(module.name)
    toolchain.backend().version()


def answer(kind: Kind, payload: bytes, toolchain: Toolchain, sandboxed: bool) -> Iterator[bytes]:
    try:
        if kind == Kind.DESCRIBE:
            yield frame(Kind.OUTPUT, _capabilities(toolchain, sandboxed))
        else:
            job = Job.FromString(payload[DEADLINE.size :])
            if job.stage in (STAGE_COMPILE, STAGE_ESTIMATE) and job.options.detail != DETAIL_ADVISE:
                # Nearly all that such a job builds lives to its end, so the worker collects only then.
                gc.disable()
            for output in pipeline.run(job, toolchain, *DEADLINE.unpack_from(payload)):
                yield frame(Kind.OUTPUT, output.SerializeToString())
    except CompilerKilledError:
        # The input is not to blame, so let the front retry the job on a new worker.
        raise SystemExit(1) from None
    except MemoryError:
        yield _failure(common_pb2.ERROR_CODE_LIMIT_EXCEEDED, "it needs more memory than a worker has (--worker-memory)")
    except AnalysisError as error:
        # The pipeline turns its own into reports, so this is a compiler that would not print its version.
        yield _failure(common_pb2.ERROR_CODE_TOOL_MISSING, str(error))
    except Exception as error:
        yield _failure(common_pb2.ERROR_CODE_INTERNAL, describe_fault(error))
    else:
        yield frame(Kind.DONE)


def _failure(code: common_pb2.ErrorCode.ValueType, message: str) -> bytes:
    return frame(Kind.FAILED, Error(code=code, message=message).SerializeToString())


def _capabilities(toolchain: Toolchain, sandboxed: bool) -> bytes:
    from kernelfit.v1.service_pb2 import Compiler, GetCapabilitiesResponse

    return GetCapabilitiesResponse(
        compilers=[Compiler(name=name, version=version) for name, version in toolchain.versions().items()],
        clang_version=toolchain.clang_version(),
        formats=pipeline.FORMATS,
        sandboxed=sandboxed,
    ).SerializeToString()
