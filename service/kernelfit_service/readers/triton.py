"""Joins a Triton kernel with its JSON, which alone holds the LDS size and the warp count."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kernelfit.v1 import common_pb2
from kernelfit_service.errors import InputError, NoKernelsError
from kernelfit_service.readers.figures import Figures
from kernelfit_service.readers.items import Failure, Item, Module, Recorded
from kernelfit_service.readers.json_values import text_of
from kernelfit_service.readers.target_ids import target_in

# What Triton's debug information names as the compiler.
PRODUCER = "triton"
LARGEST_JSON_BYTES = 1 << 20

_UNJOINED = (
    "Triton records a kernel's LDS size only in the JSON file that it writes beside it, which was not found: "
    "keep the two together, or give --dynamic-lds."
)


@dataclass(frozen=True)
class _Launch:
    kernel: str
    # Old versions record neither.
    target: str
    warp_size: int | None
    warps: int
    lds_bytes: int
    version: str


def is_metadata(text: bytes) -> bool:
    return text.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{") and b'"num_warps"' in text and b'"shared"' in text


def mark_unjoined(figures: Figures) -> None:
    figures.language = common_pb2.LANGUAGE_TRITON
    figures.warnings.append(_UNJOINED)


def join(items: Iterable[Item], metadata: bytes) -> Iterator[Item]:
    launch = _parse(metadata)
    for item in items:
        if isinstance(item, Module):
            item.target, item.dynamic_lds_bytes = launch.target, launch.lds_bytes
            item.workgroup_size = launch.warps * launch.warp_size if launch.warp_size else None
        elif isinstance(item, Recorded):
            try:
                _apply(launch, item.figures)
            except InputError as error:
                item = Failure(error, item.member, item.figures.kernel, item.figures.target.id)
        yield item


def _parse(metadata: bytes) -> _Launch:
    try:
        fields = json.loads(metadata)
        target = fields.get("target")
        target = target if isinstance(target, dict) else {}
        launch = _Launch(
            kernel=text_of(fields.get("name", "")),
            target=target_in(str(target.get("arch", fields.get("arch")))),
            warp_size=fields.get("warp_size", target.get("warp_size")),
            warps=fields["num_warps"],
            lds_bytes=fields["shared"],
            version=text_of(fields.get("triton_version", ""))[:40],
        )
    except (ValueError, RecursionError, KeyError, AttributeError) as error:
        raise InputError(f"the kernel's Triton JSON file is cut short or malformed ({error!s:.100})") from error
    if target.get("backend", "hip") != "hip":
        raise NoKernelsError("no GPU kernel found: Triton compiled this one for another vendor's GPU")
    if not (_within(launch.warps, 1, 1 << 10) and _within(launch.lds_bytes, 0, 1 << 30)):
        raise InputError("the kernel's Triton JSON file has no usable `num_warps` or `shared`")
    if launch.warp_size is not None and not _within(launch.warp_size, 32, 64):
        raise InputError("the kernel's Triton JSON file has no usable `warp_size`")
    return launch


def _within(value: object, low: int, high: int) -> bool:
    return type(value) is int and low <= value <= high


def _apply(launch: _Launch, figures: Figures) -> None:
    processor = launch.target.partition(":")[0]
    if launch.kernel not in ("", figures.kernel) or processor not in ("", figures.target.processor):
        raise InputError(f"the JSON file beside it describes another kernel: {launch.kernel:.200} for {launch.target}")
    figures.required_size = (launch.warps * (figures.resources.wave_size or figures.target.wave_sizes[0]),)
    figures.dynamic_lds_bytes = launch.lds_bytes
    figures.language = common_pb2.LANGUAGE_TRITON
    figures.compiler = f"Triton {launch.version}".rstrip()
    figures.warnings = [warning for warning in figures.warnings if warning != _UNJOINED]
