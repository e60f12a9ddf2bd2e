"""Bounds, open and closed sets, and measure, with the answers of a first course."""

import math
import random
from fractions import Fraction

import pytest

from setalg import InputError, ask, measure

ON_THE_LINE = [
    ("sup {n/(2n+1) : n in N+}", Fraction(1, 2)),
    ("sup {n/(2n+1) : n in N}", Fraction(1, 2)),
    ("max({1 + (-1)^n/n : n in N+})", Fraction(3, 2)),
    ("sup({1 - 2^-n : n in N})", 1),
    ("sup({x in Q : x^2 < 2}) = sqrt(2)", True),
    ("inf(R \\ Z)", -math.inf),
    ("sup({x^2 - x : x in (0, 2)})", 2),
    ("interior([0, 1) ∪ [1, 2] ∪ {5}) == (0, 2)", True),
    ("boundary(Q ∩ [0, 1]) == [0, 1] and interior(Q) == {} and Q is dense", True),
    ("Z is closed and {} is open and {} is closed and [0, 1] is compact", True),
    ("[0, 1) is open or [0, 1) is closed or N is bounded", False),
    ("forall a, b in R : [a, b] is closed", True),
    ("measure(⋃_{n >= 1} [1/(n+1), 1/n))", 1),
    ("measure([0, 1] \\ Q) + measure(Z) + measure({1/n : n in N+})", 1),
    ("measure(⋃_{n in N} [n, n + 1/2])", math.inf),
    ("sigma({(a, b) : a, b in Q}) == Borel(R)", True),
    ("probability({1}, uniform({x : x^2 = 1}))", Fraction(1, 2)),
    ("loss([0, 1/2], [0, 1/3], uniform([0, 2]))", Fraction(1, 12)),
    ("closure({1/n : n in N+}) == {1/n : n in N+} ∪ {0}", True),
    ("1 in boundary({n/(n+1) : n in N}) and {n + 1/n : n in N+} is closed", True),
    ("0 in closure({1/n : n in {1..10^9}}) or 0 in interior(R \\ {-1/n : n in N+})", False),
    ("R \\ Q is uncountable", True),
    ("forall a, b in R : a < b implies sup((a, b)) - inf((a, b)) = measure([a, b))", True),
    ("forall a, b in R : measure([a, b]) = b - a", False),
    ("exists a in R : inf((-oo, a)) > -oo", False),
    ("forall a in R : sup([0, 1] ∪ {a}) = max(1, a)", True),
    ("{t in [0, 1] : loss([0, t], [0, 1/2], uniform([0, 1])) <= 1/10} == [2/5, 3/5]", True),
]
IN_THE_PLANE = [
    ("measure({(x, y) : |x| + |y| <= 1})", 2),
    ("measure({(x, y) : 0 <= y - x <= 1})", math.inf),
    ("measure({(x, y) : x^2 + y^2 = 1})", 0),
    ("interior([0, 1]^2) == (0, 1) × (0, 1)", True),
    ("{(x, y) : x^2 + y^2 < 1} is open", True),
    ("loss({(x, y) : x <= 1/2}, {(x, y) : y <= x}, uniform([0, 1]^2))", Fraction(3, 4)),
]


@pytest.mark.parametrize(
    ("domain", "question", "answer"),
    [*(("R", *row) for row in ON_THE_LINE), *(("R^2", *row) for row in IN_THE_PLANE)],
)
def test_the_answer_is_that_of_the_course(domain, question, answer):
    verdict = ask(question, X=domain)
    assert (verdict.answer, verdict.checked) == (answer, True)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("{1} is open", False),
        ("measure({1, 2})", 0),
        ("inf (0, 1)", 0),
        ("sup [0, 1)", 1),
        ("[0, inf[ is closed", True),
    ],
)
def test_without_a_domain_the_reals_are_meant(question, answer):
    assert ask(question).answer == answer


@pytest.mark.parametrize(
    ("domain", "question", "cause"),
    [
        ("[0, 1]", "[0, 1] is open", "relative"),
        ("Q", "measure([0, 1])", "real domain"),
        ("R", "sup({})", "empty set"),
        ("R", "max({n/(n+1) : n in N})", "no greatest"),
        ("R", "probability([0, 1], uniform(R))", "infinite"),
    ],
)
def test_what_has_no_value_or_two_is_refused(domain, question, cause):
    with pytest.raises(InputError, match=cause):
        ask(question, X=domain)


@pytest.mark.parametrize(
    ("domain", "question", "answer"),
    [
        ("N", "inf({1/n : n in N+})", 0),
        ("[0, 1]", "sup({2x : x in X})", 2),
        ("{1..3}", "sup({|A|/2 : A subset X})", Fraction(3, 2)),
        ("N", "inf({x : x < 5})", 0),
        ("N", "inf Z", -math.inf),
    ],
)
def test_the_values_of_a_function_are_not_cut_to_the_domain(domain, question, answer):
    assert ask(question, X=domain).answer == answer


def test_the_supremum_of_a_set_that_may_be_empty_proves_nothing():
    assert ask("forall a in R : sup((0, a)) = a", X="R").answer is None


@pytest.mark.parametrize("seed", range(6))
def test_the_area_of_a_triangle_is_half_its_determinant(seed):
    chance = random.Random(seed)
    (a, b), (c, d) = ((chance.randint(1, 5), chance.randint(-4, 4) * sign) for sign in (1, -1))
    if determinant := a * d - b * c:
        s, t = f"(({d}) * x - ({c}) * y) / ({determinant})", f"(({a}) * y - ({b}) * x) / ({determinant})"
        triangle = f"{{(x, y) : {s} >= 0 and {t} > 0 and {s} + {t} <= 1}}"
        assert measure(triangle, domain="R^2") == Fraction(abs(determinant), 2)
