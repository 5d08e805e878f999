import gc
import os
from contextlib import nullcontext
from functools import lru_cache
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, is_hypothesis_test, settings

from battlesheet.workbook.read import evaluation
from tests.workbook.books import Game, few_blank_rows

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Or each command that a test starts would compile the package anew, and numpy would start idle threads.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path)


@pytest.fixture(autouse=True)
def _each_file_evaluated_once():
    """A test often verifies a file and then reads its results."""
    with patch.object(evaluation, "evaluated", lru_cache(2)(evaluation.evaluated)):
        yield


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """A hook, so that it holds for a module's fixtures too. The page's own Python is beyond its reach."""
    is_full_size = item.get_closest_marker("full_size") or "browser" in item.fixturenames
    with nullcontext() if is_full_size else few_blank_rows():
        return (yield)


def pytest_collection_finish():
    """A build makes many objects, and the collector would go through every module and test for each few."""
    gc.freeze()
    gc.set_threshold(400_000, 5, 5)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "game" in item.fixturenames or is_hypothesis_test(item.obj):
            item.add_marker(pytest.mark.slow)
