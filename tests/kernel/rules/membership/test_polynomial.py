"""The rules for hard distributions accept true evidence, and reject a forgery for each side condition."""

from dataclasses import replace
from fractions import Fraction

import pytest

from setalg.errors import Rejected
from setalg.kernel.facts import prove
from setalg.kernel.logic.terms import Sort, Var, maximum, sqrt
from setalg.kernel.rules.membership.polynomial import ALONG, STEP, Arc, CoprimeMultiples, CurvedPairs
from setalg.kernel.rules.membership.trichotomy import Hard
from setalg.kernel.values.stump import Move
from tests.support.reading import pair

HALF_PLANES = "{ {(x,y) : a*x + b*y + c >= 0} : a, b, c in R }"
CONCENTRIC = "{ {(x,y) : x^2 + y^2 <= r} : r in R%s }"
DISC = "{(x,y) : x^2 + y^2 <= 1}"
MULTIPLES = "{ {x : n divides x} : n in N+ }"
UP, DOWN = (Move(False, (0, 1)),), (Move(False, (0, -1)),)
t, s, n = ALONG.term, STEP.term, Var("n", Sort.Z).term
SAMPLES = tuple(Fraction(k, 6) for k in range(1, 6))
CIRCLE = Arc((t, sqrt(1 - t**2)), 0, 1, (), UP, SAMPLES, 10**4)


def rejected(why, problem, rule):
    with pytest.raises(Rejected, match=why):
        prove(Hard(*pair(*problem)), rule)


def test_no_line_follows_the_circle():
    prove(Hard(*pair("R^2", HALF_PLANES, DISC)), CIRCLE)
    prove(Hard(*pair("Q^2", HALF_PLANES, DISC)), replace(CIRCLE, inside=DOWN))


@pytest.mark.parametrize("bound", [1, 10**4, 10**30])
@pytest.mark.parametrize("guard", ["", ", r > 1", ", r < 1"])
def test_the_arc_rule_is_refused_when_a_concentric_disc_or_a_limit_of_them_is_the_disc(guard, bound):
    rejected("can follow", ("R^2", CONCENTRIC % guard, DISC), replace(CIRCLE, bound=bound))


def test_discs_that_stay_clear_of_the_circle_do_not_follow_it():
    prove(Hard(*pair("R^2", CONCENTRIC % ", r < 1/2", DISC)), CIRCLE)


def test_a_boundary_that_only_limits_follow_is_refused():
    discs = "{ {(x,y) : x^2 + (y-r)^2 <= r^2} : r in R }"
    edge = Arc((t, 0), 0, 1, (), DOWN, SAMPLES, 10**4)
    rejected("can follow", ("R^2", discs, "{(x,y) : y >= 0}"), edge)


def test_one_piece_or_one_atom_that_follows_the_arc_is_enough_to_refuse():
    rejected("can follow", ("R^2", f"{HALF_PLANES} union {{ {DISC} }}", DISC), CIRCLE)
    cut = "{ {(x,y) : x >= a and x^2 + y^2 <= 1} : a in R }"
    rejected("can follow", ("R^2", cut, DISC), CIRCLE)


@pytest.mark.parametrize(
    ("why", "change"),
    [
        ("does not approach", {"inside": UP}),
        ("does not approach", {"outside": DOWN}),
        ("does not approach", {"outside": (Move(True, (0, 1)),)}),
        ("does not approach", {"high": 2}),
        ("does not approach", {"curve": (t, 1 - t)}),
        ("not on the arc", {"samples": (*SAMPLES, -Fraction(1, 2))}),
        ("not on the arc", {"low": 1, "high": 0}),
        ("missing", {"samples": ()}),
        ("missing", {"bound": 0}),
        ("can follow", {"samples": SAMPLES[:2]}),
        ("can follow", {"curve": (0, 1)}),
        ("wrong length", {"curve": (t,)}),
        ("may not depend", {"curve": (t, Var("a", Sort.R).term)}),
    ],
)
def test_a_forged_arc_is_rejected(why, change):
    rejected(why, ("R^2", HALF_PLANES, DISC), replace(CIRCLE, **change))


def test_an_arc_may_not_turn_a_corner_at_an_irrational_position():
    """The wedge is two half-planes, yet no line holds points of both its sides."""
    wedge, shifted = "{(x,y) : y >= x and y >= -x}", t - sqrt(2)
    corner = Arc((shifted, sqrt(shifted**2)), 0, 3, (), DOWN, (Fraction(1, 2), 1, 2), 100)
    rejected("not analytic", ("R^2", HALF_PLANES, wedge), corner)


def test_an_arc_across_a_margin_or_outside_the_sort_is_rejected():
    margin = "{(x,y) in R^2 : x^2 + y^2 <= 1 or x^2 + y^2 > 1.001}"
    rejected("does not approach", (margin, HALF_PLANES, DISC), CIRCLE)
    rejected("sort", ("Q^2", HALF_PLANES, DISC), CIRCLE)


@pytest.mark.parametrize("size", [maximum(t, -t), sqrt(t**2)])
def test_a_corner_is_no_arc(size):
    corner = Arc((t, size), -1, 1, (), DOWN, (Fraction(-1, 2), 0, Fraction(1, 2)), 100)
    rejected("not analytic", ("R^2", HALF_PLANES, "{(x,y) : y >= x and y >= -x}"), corner)


def test_a_class_that_is_not_polynomial_is_refused():
    rejected("not polynomial", ("R^2", "{ {(x,y) : floor(x^2 + y^2) <= a} : a in Z }", DISC), CIRCLE)
    rejected("arbitrary subsets", ("R^2", "{ A : A subset X }", DISC), CIRCLE)


def test_a_sequence_of_pairs_needs_the_right_sides_sorts_and_count():
    problem = ("R", "{ (1/(n+1), 1/n] : n in N+ }", "(0,1]")
    prove(Hard(*pair(*problem)), CurvedPairs((1 / s,), (2,), 1))
    rejected("too many", problem, CurvedPairs((1 / s,), (2,), 0))
    rejected("too many", problem, CurvedPairs((1,), (s + 1,), 3))
    rejected("out of range", problem, CurvedPairs((1 / s,), (2,), -1))
    rejected("leaves its side", problem, CurvedPairs((2 / s,), (2,), 1))
    rejected("leaves its side", problem, CurvedPairs((1 / s,), (s,), 1))
    rejected("sort", ("N", "{ {n} : n in N }", "{x : x < 1}"), CurvedPairs((1 / (s + 1),), (s,), 1))


def test_multiples_by_primes_are_hard_for_a_class_of_multiples():
    rule = CoprimeMultiples(5, 1, ((n,),))
    problem = ("N+", MULTIPLES, "{5}")
    prove(Hard(*pair(*problem)), rule)
    prove(Hard(*pair("N+", MULTIPLES, "{x : x % 3 == 1}")), CoprimeMultiples(1, 2, ((n,),)))
    rejected("same label", problem, replace(rule, point=4))
    rejected("amiss", problem, replace(rule, point=-5))
    rejected("amiss", problem, replace(rule, moduli=()))
    rejected("its moduli do not", problem, replace(rule, moduli=((),)))
    rejected("not an integer term", problem, replace(rule, moduli=((s,),)))
    rejected("not an integer term", problem, replace(rule, moduli=((n, n / 2),)))
    rejected("integer ≠ 0", ("N", MULTIPLES, "{0}"), replace(rule, point=0))
    rejected("integer ≠ 0", ("Q", "{ {a} : a in Q }", "{5}"), rule)
    rejected("few of the factors", ("N+", MULTIPLES, "{x : x % 2 == 1}"), CoprimeMultiples(1, 2, ((n,),)))
    rejected("its moduli do not", ("N+", "{ {x : x % n == 5} : n in N+ }", "{5}"), rule)
