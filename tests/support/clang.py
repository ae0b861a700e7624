"""OpenCL C through the real clang."""

import subprocess


def clang(directory, source, *flags):
    """What clang prints for `kernel.cl`, compiled in `directory`."""
    (directory / "kernel.cl").write_text(source)
    command = ["clang-22", "-nogpulib", "-O2", "-o", "-", *flags, "kernel.cl"]
    return subprocess.run(command, cwd=directory, capture_output=True, text=True, check=True).stdout
