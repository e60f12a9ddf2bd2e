"""The one budget: a deadline for the whole question, and allowances of work for its optional parts.

Both live in context variables, so each thread has its own. An allowance counts work and not
time, so that what is found within one does not depend on the machine's load.
"""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

from setalg.errors import OutOfTime, Undecided

T = TypeVar("T")

SECOND = 3_000_000
"""The units of work that the solver does in roughly one second."""


@dataclass
class _Allowance:
    left: float


_deadline: ContextVar[tuple[float, float]] = ContextVar("deadline", default=(math.inf, math.inf))
_allowances: ContextVar[tuple[_Allowance, ...]] = ContextVar("allowances", default=())
_listener: ContextVar[Callable[[str, int, int | None], None] | None] = ContextVar("listener", default=None)


@contextmanager
def time_limit(seconds: float | None, since: float | None = None) -> Iterator[None]:
    """Bound the enclosed work, from now or from the monotonic time `since`. A sooner outer limit stays in force."""
    own = (math.inf, math.inf) if seconds is None else ((since or time.monotonic()) + seconds, seconds)
    token = _deadline.set(min(own, _deadline.get()))
    try:
        yield
    finally:
        _deadline.reset(token)


@contextmanager
def grace() -> Iterator[None]:
    """Lift the allowances, and allow a moment past the deadline, to finish off what is already proved."""
    deadline, seconds = _deadline.get()
    token, allowances = _deadline.set((max(deadline, time.monotonic()) + 0.3, seconds)), _allowances.set(())
    try:
        yield
    finally:
        _allowances.reset(allowances)
        _deadline.reset(token)


def seconds_left() -> float:
    """The time until the deadline; infinite when there is none."""
    return _deadline.get()[0] - time.monotonic()


def work_left() -> float:
    """The units of work left in the tightest allowance; infinite when there is none."""
    return min((limit.left for limit in _allowances.get()), default=math.inf)


def spend(work: float = 0) -> None:
    """Count `work`, and stop if the time or an allowance is used up. Every long loop calls this."""
    deadline, seconds = _deadline.get()
    if time.monotonic() >= deadline:
        raise OutOfTime(f"the time limit of {seconds:g} s passed")
    allowances = _allowances.get()
    for limit in allowances:
        limit.left -= work
    if any(limit.left <= 0 for limit in allowances):
        raise Undecided("the search reached its limit of work")


@contextmanager
def allowance(work: float) -> Iterator[None]:
    """Make the enclosed work undecided once it passes `work`."""
    token = _allowances.set((*_allowances.get(), _Allowance(work)))
    try:
        yield
    finally:
        _allowances.reset(token)


@contextmanager
def optional(work: float) -> Iterator[None]:
    """An allowance that also ends in good time before the deadline, so that the answer is not lost to it."""
    deadline, seconds = _deadline.get()
    token = _deadline.set((deadline - min(seconds / 5, 1), seconds))
    try:
        with allowance(work):
            yield
    finally:
        _deadline.reset(token)


def attempt(task: Callable[[], T], work: float = math.inf) -> T | None:
    """The result of `task`, or None if it is undecided within `work`. The deadline still raises."""
    try:
        with allowance(work):
            return task()
    except OutOfTime:
        raise
    except Undecided:
        return None


@contextmanager
def reporting(listener: Callable[[str, int, int | None], None]) -> Iterator[None]:
    """Pass the enclosed work's progress to `listener(task, done, total)`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def progress(task: str, done: int = 0, total: int | None = None) -> None:
    """Tell whoever listens how far `task` has come."""
    if listener := _listener.get():
        listener(task, done, total)
