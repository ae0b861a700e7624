"""Builds the small requests from keyword arguments. The units are those of OccupancyQuery in the API."""

from collections.abc import Callable, Iterable
from typing import Any, Required, TypedDict, TypeVar

from kernelfit.errors import InvalidRequestError
from kernelfit.v1.service_pb2 import ComputeOccupancyBatchRequest, ComputeOccupancyRequest, ListTargetsRequest

Request = TypeVar("Request")
# One value for all rows, or one per row: a list, a range or a NumPy array.
Column = int | Iterable[int]


class Mode(TypedDict, total=False):
    wave_size: int | None
    cu_mode: bool
    trap_handler: bool


class Numbers(Mode, total=False):
    workgroup_size: Required[int]
    vector_registers: int | None
    accumulation_registers: int | None
    scalar_registers: int | None
    lds_bytes: int | None
    sweeps: bool
    wanted_workgroups_per_unit: int | None
    wanted_waves_per_simd: float | None


class Columns(Mode, total=False):
    workgroup_size: Required[Column]
    vector_registers: Column
    accumulation_registers: Column
    scalar_registers: Column
    lds_bytes: Column


def occupancy_request(target: str, numbers: Numbers) -> ComputeOccupancyRequest:
    if numbers.get("wanted_workgroups_per_unit") is not None and numbers.get("wanted_waves_per_simd") is not None:
        raise InvalidRequestError("give the wanted residency in workgroups or in waves, not both")
    return _build(ComputeOccupancyRequest, "query", target, dict(numbers), lambda value: value)


def batch_request(target: str, columns: Columns) -> ComputeOccupancyBatchRequest | None:
    """None for a table of no rows: on the wire, an empty column would pass for one that was not given."""
    request = _build(ComputeOccupancyBatchRequest, "table", target, dict(columns), _column)
    given = (name for name, value in columns.items() if value is not None and name not in Mode.__annotations__)
    lengths = {name: len(getattr(request.table, name)) for name in given}
    if all(lengths.values()):
        return request
    if max(lengths.values()) > 1:
        raise InvalidRequestError(f"the column {min(lengths, key=lengths.__getitem__)} is empty, and others are not")
    return None


def targets_request(names: str | Iterable[str]) -> ListTargetsRequest:
    return ListTargetsRequest(names=target_names(names))


def target_names(names: str | Iterable[str]) -> list[str]:
    """One string may hold several, with commas between them."""
    return [name.strip() for name in (names.split(",") if isinstance(names, str) else names) if name.strip()]


def _build(
    request: Callable[..., Request], field: str, target: str, given: dict[str, Any], convert: Callable[[Any], Any]
) -> Request:
    mode = {
        "wave_size": given.pop("wave_size", None),
        "cu_mode": given.pop("cu_mode", False),
        "no_trap_handler": not given.pop("trap_handler", True),
    }
    if unknown := given.keys() - Numbers.__annotations__.keys():
        raise InvalidRequestError(f"{unknown.pop()!r} is not one of: {', '.join(Numbers.__annotations__)}")
    try:
        values = {name: convert(value) for name, value in given.items() if value is not None}
        return request(**{field: {"target": target, "mode": mode, **values}})
    except (TypeError, ValueError) as error:
        raise InvalidRequestError(f"counts must be whole numbers from 0 to 2^32 - 1: {error}") from error


def _column(values: Any) -> Any:
    # protobuf reads a list many times faster than it reads a NumPy array.
    values = values.tolist() if hasattr(values, "tolist") else values
    return values if isinstance(values, Iterable) else [values]
