"""The time limit and Ctrl-C end a question even while z3 does not listen."""

import signal
import threading
from functools import partial

import pytest
import z3

from setalg import ask, time_limit

CUBIC = "exists a, b, c in Z : a^3 + b^3 + c^3 = 29 and a > 0 and a * b * c != 0"


@pytest.fixture
def deaf_solver(monkeypatch):
    """A z3 that answers only when the test is over. It gives the event that a check has begun."""
    begun, over = threading.Event(), threading.Event()

    def check(*_):
        begun.set()
        over.wait(30)
        return z3.Z3_L_UNDEF

    monkeypatch.setattr(z3, "Z3_solver_check_assumptions", check)
    yield begun
    over.set()


def waiting_checks():
    return [thread for thread in threading.enumerate() if thread.name.endswith("(work)")]


def test_the_time_limit_does_not_wait_for_z3(deaf_solver):
    with time_limit(2):
        verdict = ask(CUBIC)
    assert "time limit" in verdict.reason and waiting_checks()


def test_ctrl_c_does_not_wait_for_z3(deaf_solver, request):
    # A process that was started in the background ignores the signal.
    request.addfinalizer(partial(signal.signal, signal.SIGINT, signal.getsignal(signal.SIGINT)))
    signal.signal(signal.SIGINT, signal.default_int_handler)
    main = threading.main_thread().ident
    threading.Thread(target=lambda: deaf_solver.wait(30) and signal.pthread_kill(main, signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        ask(CUBIC)
    assert waiting_checks()
