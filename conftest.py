"""Settings for every test, the masters under nbval included."""

import os
import sysconfig

import pytest

# The problems are small and the tests run side by side, so BLAS threads would only get in the way.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Tests call `regcourse` and `nbgrader` as a user would, whether or not the environment is active.
os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]


def pytest_itemcollected(item: pytest.Item) -> None:
    # The quick tests run every lecture without a kernel, and compare it with what is stored.
    if item.path.suffix == ".ipynb" and item.path.stem != "01_intro":
        item.add_marker("slow")
