import pytest

from setalg.kernel.logic.budget import time_limit
from setalg.kernel.logic.z3_backend import start_afresh


@pytest.fixture(autouse=True)
def _no_test_hangs():
    """A search that does not end makes its test fail as undecided."""
    with time_limit(120):
        yield


@pytest.fixture(autouse=True)
def _no_test_steers_another():
    """z3's choices depend on all that it has seen, and the tests run in no fixed order."""
    start_afresh()
