"""Sparse concepts against linear classes. An infinite set with ever longer gaps is never eventually periodic."""

import math
import random

import pytest

from setalg import HypothesisClass, ask, classify
from setalg.kernel.facts import steps
from setalg.subjects.membership import decide
from tests.support.reading import pair

INTERVALS = "{ {a..b} : a, b in Z }"
BOXES = "{ {(x,y) : a <= x <= b and d <= y <= e} : a, b, d, e in Z }"
LARGE = 40_000
SPARSE = {
    "squares": {n * n for n in range(201)},
    "primes": {p for p in range(2, LARGE) if all(p % d for d in range(2, math.isqrt(p) + 1))},
    "{n^3 + 1 : n in N}": {n**3 + 1 for n in range(60)},
    "{n*(n+1)/2 : n in N}": {n * (n + 1) // 2 for n in range(300)},
    "{3^k + 2 : k in N}": {3**k + 2 for k in range(30)},
    "{n! + 1 : n in N}": {math.factorial(n) + 1 for n in range(20)},
}


def progressions(modulus):
    return f"{{ {{x : x >= a and x % {modulus} == r}} : a, r in Z }}"


@pytest.mark.parametrize("seed", range(12))
def test_a_sparse_set_in_a_residue_class_is_hard_exactly_when_it_has_large_members_there(seed):
    rng = random.Random(seed)
    text, members = list(SPARSE.items())[seed % len(SPARSE)]
    modulus = rng.randint(2, 6)
    residue = rng.randrange(modulus)
    part = f"({text} inter {{x : x % {modulus} == {residue}}})"
    infinite = any(x > 1000 and x % modulus == residue for x in members)
    concept = rng.choice([part, f"N minus {part}"])
    verdict = decide.classify(*pair("N", progressions(modulus), concept), minimise=False)
    assert verdict.answer == (2 if infinite else 3)
    assert ask(f"{part} is infinite", X="N").answer is infinite
    for fact in steps(*verdict.facts):
        for (inside,), (outside,) in fact.rule.pairs if fact.rule.name == "sparse-exceptions" else ():
            assert (inside - outside) % modulus == 0
            assert (inside in members, outside in members) == (concept == part, concept != part)


@pytest.mark.parametrize(
    ("domain", "hypotheses", "concept", "case"),
    [
        ("N", INTERVALS, "{2*p + 1 : p in primes}", 2),
        ("N", INTERVALS, "{p^2 : p in primes}", 2),
        ("N", INTERVALS, "primes minus squares", 2),
        ("N", INTERVALS, "squares minus {n^3 : n in N}", 2),
        ("N", INTERVALS, "squares inter {x : x >= 10^6}", 2),
        ("Z", INTERVALS, "{-n^2 : n in N}", 2),
        ("R", "{ [a,b] : a, b in R }", "primes", 2),
        ("N^2", BOXES, "primes x primes", 2),
        ("N^2", "{ {(x,y) : a*x + b*y >= t} : a, b, t in R }", "{(x,y) : x + y is prime}", 2),
        ("N", progressions(3), "{n! : n in N} union {x : x % 3 == 0}", 3),
        ("N", progressions(2), "primes union odds", 3),
        ("N", INTERVALS, "{n^3 : n in N} inter {0..50}", 3),
        ("N", "{ {x : x % 3 == r} : r in {0..2} }", "squares", 1),
    ],
)
def test_the_case_of_a_combination(domain, hypotheses, concept, case):
    assert decide.classify(*pair(domain, hypotheses, concept), minimise=False).answer == case


def test_the_explanation_shows_pairs_across_the_primes():
    assert (
        "2 with 4, 5 with 6, 7 with 8" in classify("primes", HypothesisClass(INTERVALS, domain="N")).explain()
    )


def test_the_twin_primes_stay_open():
    verdict = decide.classify(*pair("N", INTERVALS, "{x : x is prime and x + 2 is prime}"), minimise=False)
    assert verdict.answer is None
    assert "infinitely many" in verdict.reason


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("N minus squares is infinite", True),
        ("N minus {n! : n in N} is infinite", True),
        ("{n^3 : n in N} subset {x : x % 9 in {0,1,8}}", True),
        ("squares subset {x : x % 3 == 1}", False),
        ("{x % 8 : x in squares} == {0,1,4}", True),
        ("{x % 6 : x in primes} == {1,2,3,5}", True),
        ("primes inter squares == {}", True),
        ("{n! : n in N} inter odds == {1}", True),
        ("{a^2 + b^2 : a, b in N} subset {x : x % 4 != 3}", True),
        ("primes inter {x : x % 41 == 0} == {41}", True),
    ],
)
def test_plain_facts(question, answer):
    assert ask(question, X="N").answer is answer
