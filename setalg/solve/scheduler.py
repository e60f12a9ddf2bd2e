"""The one scheduler: it runs a subject's methods in turn, each within its limit of work.

A method is a search that ends in a call of the kernel. It may find nothing, run out of work, or offer evidence
that the kernel rejects. None of these ends the question: the next method has its turn. Only the time limit does.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from typing import Any, Generic, TypeVar

from setalg.errors import OutOfTime, Rejected, Undecided
from setalg.kernel.facts import Fact, Rule, Statement, prove
from setalg.kernel.logic import budget
from setalg.kernel.records import record
from setalg.solve.verdict import reason_for

T = TypeVar("T")
R = TypeVar("R")

_GUESS = 2 * budget.SECOND


@record
class Method(Generic[T]):
    """A row of a subject's table of methods. `needed` is asked when the method's turn has come."""

    run: Callable[[], T | None]
    work: float = math.inf
    needed: Callable[[], bool] = lambda: True


class Scheduler:
    """Runs the methods for one question. `obstacle` says what stopped the last one that failed."""

    def __init__(self, obstacle: str = "") -> None:
        self.obstacle = obstacle
        self._given_up: set[Hashable] = set()

    def attempt(self, task: Callable[[], T], work: float = math.inf, key: Hashable = None) -> T | None:
        """The task's result, or None if it fails within `work`.

        A task with a `key` is tried again only if it failed for want of work.
        """

        def noting() -> T | None:
            try:
                return task()
            except OutOfTime:
                raise
            except (Undecided, Rejected) as error:
                if key is not None:
                    budget.spend()
                    self._given_up.add(key)
                self.obstacle = reason_for(error)
                return None

        return None if self.has_given_up(key) else budget.attempt(noting, work)

    def has_given_up(self, key: Hashable) -> bool:
        """Whether the task with this key failed in a way that more work would not mend."""
        return key in self._given_up

    def results(self, methods: Iterable[Method[T]]) -> Iterator[T]:
        """The result of each method that is needed and finds one."""
        for method in methods:
            if method.needed() and (result := self.attempt(method.run, method.work)) is not None:
                yield result

    def until(self, source: Iterable[T], goal: Callable[[T], R | None]) -> R | None:
        """Draw from a search that reports as it goes, until `goal` makes an answer of a report.

        If the search fails or the time is up, the answer is None and the caller keeps what was reported.
        """
        try:
            return next((answer for report in source if (answer := goal(report)) is not None), None)
        except (Undecided, Rejected) as error:
            self.obstacle = reason_for(error)
            return None


def rounds(first: float) -> Iterator[tuple[int, float]]:
    """The number and the work of each round, for methods that take turns. The work triples each time."""
    return ((turn, first * 3**turn) for turn in itertools.count())


def accepted(statement: Statement, rules: Iterable[Rule[Any]], *premises: Fact) -> Fact | None:
    """The statement, by the first of the guessed rules that the kernel accepts without much work."""
    scheduler = Scheduler()
    for rule in rules:
        if fact := scheduler.attempt(partial(prove, statement, rule, *premises), _GUESS):
            return fact
        budget.spend()
    return None
