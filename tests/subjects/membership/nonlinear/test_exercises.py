"""Exercises beyond linear conditions, with the answers that a course gives."""

import math
from itertools import islice

import pytest

from setalg import Alg, HypothesisClass, ask, classify, size

HALF_PLANES = "{ {(x,y) : a*x + b*y <= d} : a, b, d in Z }"
QUADRANTS = "{ {(x,y) : x <= a and y <= b} : a, b in Z }"


@pytest.mark.parametrize(
    ("domain", "question", "answer"),
    [
        ("R", "3 < pi < 22/7", True),
        ("R", "pi in Q", False),
        ("R", "size(Z intersect [-2pi, 2pi])", 13),
        ("R", "size(Alg({ (0, pi), (3, 4) }))", 16),
        ("R", "{pi*k : k in Z} intersect Z == {0}", True),
        ("R", "(-oo, pi) in clos({ (-oo, a] : a in Q })", True),
        ("R", "union({ [0, 1 - 1/2^n] : n in N }) == [0, 1)", True),
        ("R", "limsup({ [0, 1 + (-1/2)^n] : n in N }) == [0, 1]", True),
        ("R", "liminf({ [0, 1 + (-1/2)^n] : n in N }) == [0, 1)", True),
        ("R", "{0} in Alg({ [0, 2^-n] : n in N })", False),
        ("R", "{t^3 : t in [0, 2]} == [0, 8]", True),
        ("R", "8^(1/3) == 2", True),
        ("R", "{1/(2n) : n in N+} <= {1/n : n in N+}", True),
        ("R", "size({n^2 : n in Z} intersect [0, 100])", 11),
        ("Z", "{k^2 : k in Z} == {k^2 : k in N}", True),
        ("Z", "{k^2 : k in Z} <= {x : x % 4 <= 1}", True),
        ("Z", "{k^2 : k in Z} <= {x : x % 5 <= 1}", False),
        ("Z", "{k^2 : k in Z, k < 4} == {0, 1, 4, 9}", False),
        ("N", "powers of 2 intersect {0..9} == {1, 2, 4, 8}", True),
        ("N", "1000 in powers of 2", False),
        ("N", "size(primes intersect {1..100})", 25),
        ("N", "primes intersect evens == {2}", True),
        ("N", "depth({3}, { {0..2^n} : n in N })", math.inf),
    ],
)
def test_a_question_has_its_answer(domain, question, answer):
    verdict = ask(question, X=domain)
    assert (verdict.answer, verdict.checked) == (answer, True)


@pytest.mark.parametrize(
    ("concept", "hypotheses", "case"),
    [
        ("{(x,y) : y >= x^2}", HALF_PLANES, 2),
        ("{(x,y) : y >= x^2}", QUADRANTS, 2),
        ("{(x,y) : (x + y) % 2 == 0}", HALF_PLANES, 2),
        ("{(x,y) : x*y >= 0}", QUADRANTS, 3),
    ],
)
def test_curves_and_patterns_in_the_integer_plane(concept, hypotheses, case):
    assert classify(concept, hypotheses, domain="Z^2").case == case


def test_an_explanation_keeps_the_class_as_it_was_typed():
    sequence = "{ [1/n, 1 - 1/n] : n in N+ }"
    assert "the limit of [1/n, 1 − 1/n] as n → ∞" in classify("(0, 1)", sequence, domain="R").explain()
    assert "(0, 1) is the limit of [1/n, 1 − 1/n]" in ask("clos(H)", X="R", H=sequence).explain()
    assert "limsup(H) = (0, 1)" in ask("limsup(H) == (0, 1)", X="R", H=sequence).explain()


@pytest.mark.parametrize(
    ("hypotheses", "cited"),
    [
        ("{ {0..n} : n in N }", True),
        ("{ A subset X : A is finite }", False),
        ("{ {x : n divides x} : n in N+ }", False),
    ],
)
def test_the_theorems_on_vc_classes_are_cited_only_for_those(hypotheses, cited):
    assert ("Theorems 3 and 8" in classify("evens", hypotheses, domain="N").explain()) == cited


def test_a_class_with_thousands_of_atoms_still_streams():
    family = Alg(HypothesisClass("{ {x : x_i = 1} : i in {1..13} }", domain="{0,1}^13"))
    assert [size(member) for member in islice(family, 3)] == [0, 2**13, 2**12]


def test_the_order_of_the_parameters_does_not_matter_for_the_ball():
    half_spaces = "{ {(x,y,z) : a*x + b*y + e*z + d >= 0} : a, b, d, e in R }"
    assert classify("{(x,y,z) : x^2 + y^2 + z^2 <= 1}", half_spaces, domain="R^3").case == 2


def test_a_point_is_the_limit_of_shrinking_discs():
    result = classify("{(0,0)}", "{ {(x,y) : x^2 + y^2 <= r} : r in Q, r > 0 }", domain="R^2")
    assert (result.case, result.depth, result.member["Alg(H)"]) == (3, 1, False)
