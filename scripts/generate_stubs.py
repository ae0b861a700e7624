"""Generate the Python stubs from proto/: generate_stubs.py [OUTPUT_ROOT]."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE_ROOTS = {"kernelfit": "client", "kernelfit_service": "service"}


def protoc(files: list[Path], output: Path, *generators: str) -> None:
    if not files:
        return
    output.mkdir(parents=True, exist_ok=True)
    options = [f"--{generator}_out={'quiet:' if 'mypy' in generator else ''}{output}" for generator in generators]
    # protoc looks for its plug-ins on PATH, and the environment need not be activated.
    path = os.pathsep.join((str(Path(sys.executable).parent), os.environ["PATH"]))
    command = [sys.executable, "-m", "grpc_tools.protoc", f"-I{ROOT / 'proto'}", *options, *map(str, files)]
    subprocess.run(command, check=True, env={**os.environ, "PATH": path})


def generate(output_root: Path) -> None:
    for package, source_root in SOURCE_ROOTS.items():
        files = sorted((ROOT / "proto" / package).rglob("*.proto"))
        protoc(files, output_root / source_root, "python", "mypy")
        services = [file for file in files if "\nservice " in file.read_text()]
        protoc(services, output_root / source_root, "grpc_python", "mypy_grpc")


if __name__ == "__main__":
    generate(Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT)
