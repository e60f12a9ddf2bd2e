"""Words for the bounds on depth that come from counting."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact
from setalg.kernel.rules.membership.counting import ListPoints, SplitChanges, TooManyChanges, TooManyPoints
from setalg.kernel.rules.membership.trichotomy import Member
from setalg.kernel.rules.sets.relations import Size
from setalg.kernel.values.levels import level
from setalg.render.text import Text, plural, say
from setalg.subjects.wording import explains

_LONG = 40


def _total(premises: tuple[Fact, ...]) -> str:
    counts = [fact.statement.count for fact in premises if isinstance(fact.statement, Size)]
    return "infinitely many" if None in counts else f"{sum(filter(None, counts)):,}"


@explains(TooManyChanges)
def _too_many_changes(rule: TooManyChanges, claim: Member, premises: tuple[Fact, ...]) -> Iterator[Text]:
    depth = level(claim.family).depth
    yield say(
        "Along the line {c} has {n} changes between in and out, and a test has at most {k}. A tree of depth {d} "
        "has at most {tests} tests, which are too few.",
        c=claim.concept,
        n=_total(premises),
        k=rule.per_test,
        d=depth,
        tests=f"{2**depth - 1:,}" if depth < _LONG else f"2^{depth} − 1",
    )


@explains(SplitChanges)
def _split_changes(rule: SplitChanges, claim: Member, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield say(
        "Of the {n} changes of {c} between in and out, a test can take any {k}. Take them from the middle and "
        "leave half of the others to each branch, as in a binary search: this ends at depth {d}.",
        c=claim.concept,
        n=_total(premises),
        k=rule.per_test,
        d=level(claim.family).depth,
    )


@explains(TooManyPoints)
def _too_many_points(rule: TooManyPoints, claim: Member, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield say(
        "A test holds at most {points}. So the points that answer no to {d} tests still have both labels.",
        points=plural(rule.per_test, "point"),
        d=level(claim.family).depth,
    )


@explains(ListPoints)
def _list_points(rule: ListPoints, claim: Member, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield say(
        f"A chain of {{d}} tests asks for the {{n}} points {'outside' if rule.complement else 'of'} {{c}}, "
        "{k} at a time.",
        c=claim.concept,
        n=_total(premises),
        k=rule.per_test,
        d=level(claim.family).depth,
    )
