"""One job in, reports out. A job that is too large to be one unit of work, or of cache, yields smaller ones.

a file --+-- recorded figures ---------------------------> reports, or STAGE_MACHINE_CODE to explain them
         +-- OpenCL C --> STAGE_OPENCL --+
         +-- LLVM IR --------------------+-- per kernel --> STAGE_COMPILE or STAGE_ESTIMATE --> reports
"""

from kernelfit_service.pipeline.dispatch import run
from kernelfit_service.readers.formats import FORMATS

__all__ = ["FORMATS", "run"]
