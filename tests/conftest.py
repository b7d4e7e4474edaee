import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from scenarios import checks
from tests import positions

pytest_plugins = ["pytester", "tests.rule_selection"]

# States hold no cycles, and at its usual pace the collector keeps walking the loaded scenarios in search of some.
gc.set_threshold(100_000, 20, 100)

# The examples depend on the code alone, not on chance or speed. NEXTWAR_FUZZ=5 tries 500 for each property.
settings.register_profile(
    "quick",
    max_examples=30,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "long", settings.get_profile("quick"), max_examples=100 * int(os.environ.get("NEXTWAR_FUZZ") or 1)
)
settings.load_profile("long" if positions.THOROUGH else "quick")


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture
def position():
    return positions.position


@pytest.fixture
def opening():
    return positions.opening


@pytest.fixture
def unrehearsed(monkeypatch):
    """Trial games take seconds, and have tests of their own."""
    monkeypatch.setattr(checks, "trials", lambda before, after: [])
