"""Quantifier-free questions with uninterpreted functions, which a `Formula` cannot state."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.smtlib import Script
from setalg.kernel.logic.z3_backend import Engine

_QUERY_COST = budget.SECOND // 1000
_LETTER_COST = 10
_CONSTANT = re.compile(r"\(define-fun (\w+) \(\) \w+\s+(.+)\)")


class Session:
    """A growing script.

    >>> session = Session()
    >>> session.add("(declare-const p Bool)(declare-const q Bool)(assert (not (and p q)))")
    >>> session.satisfiable(["p"]), session.values()["q"], session.satisfiable(["p", "q"])
    (True, 'false', False)
    """

    def __init__(self) -> None:
        self._engine = Engine()
        self._texts: list[str] = []

    def add(self, text: str) -> None:
        """Read more declarations and assertions."""
        budget.spend(_LETTER_COST * len(text))
        self._texts.append(text)

    def satisfiable(self, assumed: Sequence[str] = ()) -> bool:
        """Whether there is a solution in which the Boolean symbols `assumed` are true."""
        budget.spend(_QUERY_COST)
        self._engine.load(self._texts)
        if (solvable := self._engine.check(math.inf, *assumed)) is None:
            raise Undecided(f"the solver gave up: {self._engine.reason()}")
        return solvable

    def values(self) -> dict[str, str]:
        """The constants of the last solution, as the solver writes them. Those that do not matter are missing."""
        return dict(_CONSTANT.findall(self._engine.solution()))

    def core(self) -> set[str]:
        """Some of the symbols last assumed, which already leave no solution."""
        return self._engine.core()


def has_solution(script: Script) -> bool:
    """Whether z3 finds a solution."""
    session = Session()
    session.add(script.text)
    return session.satisfiable()
