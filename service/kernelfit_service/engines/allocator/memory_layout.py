"""The LDS and private memory that a kernel's variables take."""

from typing import Final, final

from kernelfit.v1 import arrays_pb2
from kernelfit_service.engines.arrays.limits import declared_lds, largest_workgroup
from kernelfit_service.engines.arrays.promotion import predict_homes
from kernelfit_service.engines.arrays.vectors import find_vector_arrays
from kernelfit_service.engines.occupancy import Usage, round_up
from kernelfit_service.ir.model import Kernel
from kernelfit_service.targets import GcnTarget, Target

# LLVM keeps one word of any frame for its register scavenger.
_EMERGENCY_SLOT: Final = 4


@final
class MemoryLayout:
    def __init__(self, kernel: Kernel, target: Target, usage: Usage) -> None:
        verdicts = predict_homes(kernel, target, usage)
        homes = {variable: verdict.home for verdict in verdicts for variable in verdict.region.variables}
        self.promoted = frozenset([each for each, home in homes.items() if home == arrays_pb2.ARRAY_HOME_REGISTERS])
        self._on_stack = {each for each, home in homes.items() if home == arrays_pb2.ARRAY_HOME_SCRATCH}
        self._is_gcn = isinstance(target, GcnTarget)
        self._frames: dict[str, int] = {}
        self.has_sized_frames = all(variable.size for variable in self._on_stack)
        copied = sum([each.size for each, home in homes.items() if home == arrays_pb2.ARRAY_HOME_LDS])
        self.lds_bytes = declared_lds(kernel, target) + copied * largest_workgroup(kernel, usage)

    def variable_bytes(self, function: Kernel) -> int:
        """The function's own frame without spills, padding included."""
        if function.name not in self._frames:
            self._frames[function.name] = self._frame(function)
        return self._frames[function.name]

    def _frame(self, function: Kernel) -> int:
        size = 0
        for variable in function.variables:
            if variable in self._on_stack:
                size = round_up(size or self.emergency_bytes, variable.alignment) + variable.size
        if self._is_gcn:
            for array in find_vector_arrays(function):
                if array.may_pass_through_scratch:
                    size = round_up(size or self.emergency_bytes, array.type.alignment) + array.type.size
        return round_up(size, 4)

    @property
    def emergency_bytes(self) -> int:
        return _EMERGENCY_SLOT if self._is_gcn else 0
