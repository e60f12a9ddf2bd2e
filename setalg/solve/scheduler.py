"""Offering the kernel one guess at evidence after another."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from setalg.errors import Rejected
from setalg.kernel.facts import Fact, Rule, Statement, prove
from setalg.kernel.logic import budget


def accepted(statement: Statement, rules: Iterable[Rule[Any]], *premises: Fact) -> Fact | None:
    """The statement, by the first of the rules that the kernel accepts without much work."""
    for rule in rules:
        with suppress(Rejected):
            if fact := budget.attempt(partial(prove, statement, rule, *premises), 2 * budget.SECOND):
                return fact
        budget.spend()
    return None
