"""Writes the modules that `--rewrite` asked for."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePath

from kernelfit.errors import InvalidRequestError
from kernelfit.v1.service_pb2 import RewrittenModule
from kernelfit_cli.messages import tell


def write_modules(directory: Path, modules: Sequence[RewrittenModule], inputs: Sequence[str]) -> None:
    base_names = Counter(PurePath(name).name for name in inputs)
    originals = {Path(name).resolve() for name in inputs}
    for module in modules:
        source = PurePath(module.input)
        # Inputs that share a base name keep their directories.
        parts = source.parts if base_names[source.name] > 1 else [source.name]
        path = directory.joinpath(*map(_file_name, filter(None, [module.target, *parts, module.member])))
        if path.resolve() in originals:
            raise InvalidRequestError(f"--rewrite would replace the input {path}; name another directory")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(module.ir)
    tell(f"wrote the IR of {len(modules)} module(s) under {directory}" if modules else "nothing was rewritten")


def _file_name(part: str) -> str:
    return "__" if part == ".." else part.replace("/", "_").replace("\\", "_")
