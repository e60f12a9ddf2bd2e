"""Facts that a person has supplied. A search about the same sets and classes starts from them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from setalg.kernel.facts import Fact
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.wellformed import values_in

_supplied: ContextVar[tuple[Fact, ...]] = ContextVar("supplied", default=())


@contextmanager
def supplying(facts: Iterable[Fact]) -> Iterator[None]:
    """Offer the facts to the enclosed searches."""
    token = _supplied.set(tuple(facts))
    try:
        yield
    finally:
        _supplied.reset(token)


def supplied_about(*values: Subset | Hypotheses) -> list[Fact]:
    """The facts on offer that speak of just these sets and classes."""
    return [fact for fact in _supplied.get() if set(values_in(fact.statement)) == set(values)]
