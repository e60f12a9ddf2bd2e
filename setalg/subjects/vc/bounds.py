"""The best lower and upper bounds proved so far on one VC dimension or one value of the growth function."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from setalg.errors import Undecided
from setalg.kernel.facts import Fact, Rule, prove
from setalg.kernel.rules.vc.shattering import BoundsMeet, Dimension, Growth, Side
from setalg.solve.scheduler import Scheduler
from setalg.solve.supplied import supplied_about
from setalg.solve.verdict import Verdict
from setalg.subjects.vc import work

Claim = TypeVar("Claim", Dimension, Growth)


def bounds(facts: Iterable[Fact]) -> tuple[int, int | None]:
    """The interval that the facts leave for a finite VC dimension or growth. None stands for no upper bound."""
    low, high = -1, None
    for claim in (fact.statement for fact in facts):
        if isinstance(claim, (Dimension, Growth)) and claim.value is not None:
            if claim.relation != "<=":
                low = max(low, claim.value)
            if claim.relation != ">=":
                high = claim.value if high is None else min(high, claim.value)
    return low, high


@dataclass
class Bracket(Generic[Claim]):
    """`subject` says what is bounded; its relation and value are not used.

    With a `limit`, it is enough to know whether the value is at most that.
    """

    subject: Claim
    low: float = -1
    high: float = math.inf
    lower: Fact | None = None
    upper: Fact | None = None
    scheduler: Scheduler = field(default_factory=Scheduler)
    limit: int | None = None

    def __post_init__(self) -> None:
        for fact in supplied_about(self.subject.hypotheses):
            if fact.statement == self.claim(">=", low := bounds([fact])[0]) and low > self.low:
                self.lower, self.low = fact, low

    @property
    def closed(self) -> bool:
        """Whether the bounds meet, or lie on one side of the limit."""
        return self.low >= self.high or (self.limit is not None and not self.low <= self.limit < self.high)

    def claim(self, relation: Side, value: float) -> Claim:
        """The statement of a bound."""
        return replace(self.subject, relation=relation, value=None if value == math.inf else int(value))  # type: ignore[arg-type]

    def at_least(self, value: float, rule: Rule[Any], *premises: Fact) -> None:
        """Prove a lower bound, if it is better than the present one."""
        if value > self.low:
            self.lower, self.low = prove(self.claim(">=", value), rule, *premises), value

    def at_most(self, value: float, rule: Rule[Any], *premises: Fact) -> None:
        """Prove an upper bound, if it is better than the present one."""
        if value < self.high:
            self.upper, self.high = prove(self.claim("<=", value), rule, *premises), value

    def guess(self, value: float, rule: Rule[Any]) -> None:
        """Prove an upper bound by evidence that may well not pass."""
        Scheduler().attempt(lambda: self.at_most(value, rule), work.GUESS)

    def run(self, method: Callable[[], object], allowed: float = math.inf) -> None:
        """Unless the bounds meet, give a method its turn."""
        if not self.closed:
            self.scheduler.attempt(method, allowed)

    def verdict(self, search: Callable[[Bracket[Claim]], None]) -> Verdict[Any]:
        """The outcome of a search, which keeps its bounds when the time runs out."""
        try:
            search(self)
        except Undecided as error:
            self.scheduler.obstacle = str(error)
        facts = tuple(fact for fact in (self.lower, self.upper) if fact)
        if not self.closed:
            return Verdict(
                None,
                facts,
                self.scheduler.obstacle or "no method of setalg closes the gap between the bounds",
            )
        if self.limit is not None:
            within = self.high <= self.limit
            return Verdict(within, tuple(filter(None, [self.upper if within else self.lower])))
        return Verdict(self.low, (prove(self.claim("=", self.low), BoundsMeet(), *facts),))
