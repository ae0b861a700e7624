"""With this directory on PYTHONPATH, the service and its workers run `scripted_pipeline` in place of the real one."""

import importlib.util
import sys
from pathlib import Path

REPLACED = ("kernelfit_service.pipeline", "kernelfit_service.compilers.toolchain")


class Finder:
    @staticmethod
    def find_spec(name, _path, _target=None):
        if name in REPLACED:
            return importlib.util.spec_from_file_location(name, Path(__file__).with_name("scripted_pipeline.py"))
        return None


sys.meta_path.insert(0, Finder)
