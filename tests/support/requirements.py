import os

import pytest


def lacking(what):
    """Skips the test, or in CI fails it."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
