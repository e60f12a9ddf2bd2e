"""Each rule that bounds depth by counting accepts a true step, and rejects a forgery of each condition."""

import pytest

from setalg.errors import Rejected
from setalg.kernel.facts import prove
from setalg.kernel.logic.formulas import negate
from setalg.kernel.rules.membership.counting import (
    ListPoints,
    SplitChanges,
    TooManyChanges,
    TooManyPoints,
    changes,
    fresh_points,
)
from setalg.kernel.rules.membership.trichotomy import Member
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra
from setalg.kernel.values.stump import Move, Ray, Stump
from setalg.language.reading import read_class, read_domain, read_set
from setalg.subjects.sets.size import size

LINE = read_domain("N")
INTERVALS, POINTS = (read_class(text, LINE) for text in ("{ {a..b} : a, b in Z }", "{ {a} : a in N }"))
FOUR_RUNS = read_set("{x : 10 <= x < 50 and x % 10 <= 3}", LINE)
SEVEN_CHANGES = read_set("{x : x < 40 and x % 10 <= 3}", LINE)
FIVE = read_set("{1..5}", LINE)
FIRST, SECOND = (point[0].term for point in fresh_points(LINE, 2))
BETWEEN = ((Stump(0, Ray((FIRST + 1, SECOND))), False),)
UP_TO = ((Stump(0, Ray((0, FIRST))), True),)
ITSELF = ((Stump(0, Ray((FIRST,))), False),)


def counted(*sets):
    return [size(subset).facts[0] for subset in sets]


def by_changes(concept, depth, holds, rule, family=INTERVALS):
    return prove(Member(concept, Algebra(family, depth), holds), rule, *counted(*changes(concept)))


def by_points(concept, depth, holds, rule, family=POINTS):
    sides = counted(concept, Subset(LINE, negate(concept.formula)))
    return prove(Member(concept, Algebra(family, depth), holds), rule, *sides)


@pytest.mark.parametrize(
    ("step", "arguments"),
    [
        (by_changes, (FOUR_RUNS, 2, False, TooManyChanges(2))),
        (by_changes, (read_set("{x : x is odd}", LINE), 50, False, TooManyChanges(2))),
        (by_changes, (FOUR_RUNS, 3, True, SplitChanges(2, BETWEEN, ()))),
        (by_changes, (SEVEN_CHANGES, 3, True, SplitChanges(2, BETWEEN, UP_TO))),
        (by_points, (FIVE, 4, False, TooManyPoints(1))),
        (by_points, (FIVE, 5, True, ListPoints(1, False, ITSELF))),
        (by_points, (read_set("N - {1..5}", LINE), 5, True, ListPoints(1, True, ITSELF))),
    ],
)
def test_a_true_bound_is_accepted(step, arguments):
    assert step(*arguments).statement.holds is arguments[2]


@pytest.mark.parametrize(
    ("step", "arguments", "failure"),
    [
        (by_changes, (FOUR_RUNS, 3, False, TooManyChanges(2)), "can change so often"),
        (by_changes, (FOUR_RUNS, 3, False, TooManyChanges(1)), "changes more often"),
        (by_changes, (FOUR_RUNS, 2, True, TooManyChanges(2)), "another kind"),
        (by_changes, (FOUR_RUNS, None, False, TooManyChanges(2)), "another kind"),
        (by_changes, (FOUR_RUNS, 2, False, TooManyChanges(0)), "out of range"),
        (by_changes, (FOUR_RUNS, 2, True, SplitChanges(2, BETWEEN, ())), "too small"),
        (by_changes, (FOUR_RUNS, 4, True, SplitChanges(1, BETWEEN, ())), "may not depend"),
        (by_changes, (FOUR_RUNS, 3, True, SplitChanges(2, UP_TO, ())), "no stump"),
        (by_changes, (SEVEN_CHANGES, 3, True, SplitChanges(2, BETWEEN, ())), "no stump"),
        (
            by_changes,
            (read_set("{x : x is odd}", LINE), 9, True, SplitChanges(2, BETWEEN, UP_TO)),
            "infinitely",
        ),
        (
            by_changes,
            (
                FOUR_RUNS,
                3,
                True,
                SplitChanges(2, BETWEEN, ()),
                read_class("{ {a..b} : a, b in Z, b < 30 }", LINE),
            ),
            "no stump",
        ),
        (
            by_changes,
            (
                FOUR_RUNS,
                4,
                True,
                SplitChanges(1, ((Stump(0, Ray((FIRST + 1, 0), (Move(True, (0, 1)),))), False),), ()),
            ),
            "a limit",
        ),
        (by_points, (FIVE, 5, False, TooManyPoints(1)), "whole side"),
        (by_points, (read_set("N - {1..5}", LINE), 5, False, TooManyPoints(1)), "whole side"),
        (by_points, (FIVE, 1, False, TooManyPoints(1), INTERVALS), "more points"),
        (by_points, (FIVE, 4, True, ListPoints(1, False, ITSELF)), "too small"),
        (by_points, (FIVE, 3, True, ListPoints(2, False, ITSELF)), "no stump"),
    ],
)
def test_a_forged_bound_is_rejected(step, arguments, failure):
    with pytest.raises(Rejected, match=failure):
        step(*arguments)


def test_the_count_must_be_that_of_the_concept():
    with pytest.raises(Rejected, match="no premise"):
        prove(Member(FIVE, Algebra(INTERVALS, 2), False), TooManyChanges(2), *counted(*changes(FOUR_RUNS)))


def test_a_domain_with_gaps_hides_changes():
    evens = read_domain("{x in N : x is even}")
    concept, intervals = read_set("{0, 4, 8}", evens), read_class("{ {a..b} : a, b in Z }", evens)
    with pytest.raises(Rejected, match="not an interval"):
        by_changes(concept, 0, True, SplitChanges(2, BETWEEN, ()), intervals)


@pytest.mark.parametrize(
    ("domain", "concept", "failure"),
    [("Z^2", "{(0, 0)}", "not a line"), ("Q", "{x : x < sqrt(2)}", "rational constants")],
)
def test_changes_are_counted_only_where_they_lie_at_points(domain, concept, failure):
    with pytest.raises(Rejected, match=failure):
        changes(read_set(concept, read_domain(domain)))
