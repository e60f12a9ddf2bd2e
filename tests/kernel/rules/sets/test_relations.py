"""Each rule about sets accepts a true claim, and rejects a forgery for each of its side conditions."""

from __future__ import annotations

from fractions import Fraction

import pytest

from setalg.errors import Rejected
from setalg.kernel.facts import prove
from setalg.kernel.logic.terms import sqrt, term
from setalg.kernel.rules.sets.relations import (
    STEP,
    AlongRay,
    AtPoint,
    Confined,
    Contains,
    Converges,
    Counted,
    Curve,
    Extreme,
    Finite,
    Grid,
    Limit,
    LimitPoint,
    NoneBeyond,
    Pointwise,
    Related,
    Size,
    outer_and_inner,
)
from setalg.kernel.values.stump import Move, Ray
from setalg.language.reading import read_class, read_domain, read_set
from setalg.subjects.sets.decide import equal, limit


def on(domain, text):
    return read_set(text, read_domain(domain))


FEW, MORE, EVEN = on("N", "{1..30}"), on("N", "{1..50}"), on("N", "{x : x % 2 == 0}")
ROOTS, HALVES = on("R", "{x : x^2 == 2}"), on("R", "{x : 0 <= x <= 20 and 2x in Z}")
SQUARES, T = on("N", "{k^2 : k in Z}"), STEP.term
LIST = on("N", str({*range(0, 200, 2), 201}))
FAR, NEAR, HALF = (Move(True, (1,)),), (Move(False, (1,)),), Fraction(1, 2)

TRUE = [
    (Related(FEW, "<=", MORE, True), Pointwise(None)),
    (Related(FEW, "<", MORE, True), Pointwise((40,))),
    (Related(FEW, "<", FEW, False), Pointwise(None)),
    (Related(FEW, "=", MORE, False), Pointwise((40,))),
    (Contains(EVEN, (-2,), False), AtPoint()),
    (Extreme(FEW, (30,), True), NoneBeyond()),
    (Finite(FEW), Confined(Grid(1, 30))),
    (Size(FEW, 30), Counted(Grid(1, 99, ((3,),)))),
    (Size(HALVES, 41), Counted(Grid(2, 40))),
    (Size(FEW, 30), Counted(Grid(2, 61))),
    (Size(ROOTS, 2), Counted(Grid(1, -1, ((sqrt(2),), (-sqrt(2),), (7,))))),
    (Size(on("N", "{1, 5}"), 2), Counted(None)),
    (Size(EVEN, None), AlongRay(Ray((0,), FAR))),
    (Size(on("Q", "(0, 1)"), None), AlongRay(Ray((0,), NEAR))),
    (Size(SQUARES, None), Curve((T * T, T))),
    (Size(on("R", "(0, 1) minus Q"), None), LimitPoint(1, False)),
    (Size(on("R", "{1/n : n in N+}"), None), LimitPoint(0, True)),
]
FORGED = {
    "unequal sets": (Related(FEW, "=", MORE, True), Pointwise(None)),
    "no inclusion": (Related(MORE, "<=", FEW, True), Pointwise(None)),
    "a listed point left over": (Related(LIST, "<=", EVEN, True), Pointwise(None)),
    "an unlisted point left over": (Related(FEW, "<=", LIST, True), Pointwise(None)),
    "an interval as rational": (Related(on("R", "[0, 1]"), "<=", on("R", "Q"), True), Pointwise(None)),
    "a root as rational": (Related(on("R", "{sqrt(2)}"), "<=", on("R", "Q"), True), Pointwise(None)),
    "a half as irrational": (Related(on("R", "{1/2}"), "<=", on("R", "R minus Q"), True), Pointwise(None)),
    "no witness": (Related(FEW, "=", MORE, False), Pointwise(None)),
    "a point in both": (Related(FEW, "=", MORE, False), Pointwise((3,))),
    "a point on the wrong side": (Related(FEW, "<=", MORE, False), Pointwise((40,))),
    "a point outside the domain": (
        Related(EVEN, "=", on("N", "{x : x % 2 == 0 and x >= 0}"), False),
        Pointwise((-2,)),
    ),
    "a point of the wrong sort": (Related(FEW, "=", on("N", "{x : 0 < x < 31}"), False), Pointwise((HALF,))),
    "a point of the wrong length": (Related(FEW, "=", MORE, False), Pointwise((40, 40))),
    "equal sets as proper": (Related(FEW, "<", FEW, True), Pointwise((3,))),
    "proper as not proper": (Related(FEW, "<", MORE, False), Pointwise(None)),
    "not a member": (Contains(EVEN, (3,), True), AtPoint()),
    "a variable as a point": (Contains(EVEN, (T,), False), AtPoint()),
    "least outside the set": (Extreme(FEW, (0,), False), NoneBeyond()),
    "not the least": (Extreme(FEW, (2,), False), NoneBeyond()),
    "least as greatest": (Extreme(FEW, (1,), True), NoneBeyond()),
    "an infinite set in a grid": (Finite(EVEN), Confined(Grid(1, 10**9))),
    "an interval in a grid": (Finite(on("Q", "[0, 1]")), Confined(Grid(720, 720))),
    "a zero denominator": (Finite(EVEN), Confined(Grid(0, 5))),
    "a short grid": (Size(FEW, 29), Counted(Grid(1, 29))),
    "a coarse grid": (Size(HALVES, 21), Counted(Grid(1, 20))),
    "a wrong count": (Size(FEW, 31), Counted(Grid(1, 40, ((3,),)))),
    "a point twice": (Size(ROOTS, 3), Counted(Grid(1, -1, ((sqrt(2),), (-sqrt(2),), (sqrt(8) / 2,))))),
    "a finite set counted as infinite": (Size(FEW, None), Counted(Grid(1, 40))),
    "an infinite set listed": (Size(EVEN, None), Counted(None)),
    "a ray for a finite count": (Size(EVEN, 5), AlongRay(Ray((0,), FAR))),
    "a ray that leaves": (Size(FEW, None), AlongRay(Ray((1,), FAR))),
    "a ray that stands still": (Size(FEW, None), AlongRay(Ray((1,), (Move(True, (0,)),)))),
    "an integer that creeps": (Size(FEW, None), AlongRay(Ray((1,), NEAR))),
    "a limit point for a finite count": (Size(on("R", "(0, 1)"), 5), LimitPoint(0, True)),
    "a limit point of integers": (Size(on("N", "{x : x <= 1}"), None), LimitPoint(0, True)),
    "a limit point that is a variable": (Size(ROOTS, None), LimitPoint(T, True)),
    "an isolated point": (Size(ROOTS, None), LimitPoint(sqrt(2), True)),
    "a limit from the wrong side": (Size(on("R", "{1/n : n in N+}"), None), LimitPoint(0, False)),
    "a sequence that stops": (Size(on("R", "{1/n : n in {1..10^9}}"), None), LimitPoint(0, True)),
    "a curve for a finite count": (Size(SQUARES, 5), Curve((T * T, T))),
    "a curve that leaves": (Size(SQUARES, None), Curve((T, T))),
    "a curve that stands still": (
        Size(on("N", "{x : x < 3 and exists k in Z : k^2 > x}"), None),
        Curve((term(1), T + 2)),
    ),
    "a curve of the wrong sort": (Size(on("N", "{x : x <= 1}"), None), Curve((1 / (T + 1),))),
}


@pytest.mark.parametrize(("claim", "rule"), TRUE)
def test_a_true_claim_is_accepted(claim, rule):
    assert prove(claim, rule).statement == claim


@pytest.mark.parametrize(("claim", "rule"), FORGED.values(), ids=FORGED)
def test_a_forgery_is_rejected(claim, rule):
    with pytest.raises(Rejected):
        prove(claim, rule)


def test_a_premise_about_another_set_is_of_no_use():
    nothing = prove(Size(on("N", "{}"), 0), Counted(None))
    with pytest.raises(Rejected):
        prove(Related(FEW, "=", MORE, True), Pointwise(None), nothing)


def test_a_limit_needs_both_the_upper_and_the_lower_one():
    naturals = read_domain("N")
    assert isinstance(limit(read_class("{ {1..n} : n >= 1 }", naturals)).facts[0].rule, Converges)
    blinking, upper = read_class("{ {n % 2} : n in N }", naturals), on("N", "{0, 1}")
    with pytest.raises(Rejected):
        prove(Limit(blinking, upper), Converges(), *equal(outer_and_inner(blinking)[0], upper).facts)
    with pytest.raises(Rejected, match="not a sequence"):
        prove(Limit(read_class("{ {a..b} : a, b in N }", naturals), upper), Converges())


def test_a_limit_point_is_an_exact_number():
    with pytest.raises(Rejected, match="no exact number"):
        prove(Size(on("R", "(0, 1)"), None), LimitPoint(T, True))
