"""The rule for sparse concepts accepts true evidence, and rejects a forgery for each side condition."""

from dataclasses import replace

import pytest

from setalg.errors import Rejected
from setalg.kernel.facts import prove
from setalg.kernel.logic.formulas import FALSE, TRUE, Exists, eq, le, negate
from setalg.kernel.logic.terms import Sort, Var, apply, term
from setalg.kernel.rules.membership.sparse import SparseExceptions, section
from setalg.kernel.rules.membership.trichotomy import Hard
from setalg.kernel.rules.sets.progressions import Progression
from setalg.kernel.rules.sets.relations import STEP, AtPoint, Contains
from setalg.kernel.values.domain import Subset
from tests.support.reading import pair

RAYS = "{ {x : x >= a} : a in Z }"
BOXES = "{ {(x,y) : x >= a and y >= b} : a, b in Z }"
(x, y), s, n = section([None, None])[1], STEP.term, Var("n", Sort.Z)
PRIME = eq(apply("prime", x), 1)
PRIMES = SparseExceptions((None,), TRUE, FALSE, (PRIME,), Progression((s + 2,), (1, 2)))
PARABOLA = SparseExceptions((None, None), TRUE, FALSE, (eq(y, x**2),), Progression((s, s**2)))


def hard(concept="primes", hypotheses=RAYS, domain="N"):
    return Hard(*pair(domain, hypotheses, concept))


def shown(claim, inside, outside):
    complement = Subset(claim.concept.domain, negate(claim.concept.formula))
    return [
        prove(Contains(side, p, True), AtPoint())
        for side, p in ((claim.concept, inside), (complement, outside))
    ]


def test_the_primes_their_complement_and_a_parabola_are_hard():
    prove(hard(), replace(PRIMES, pairs=(((3,), (4,)),)), *shown(hard(), (3,), (4,)))
    prove(hard("N minus primes"), replace(PRIMES, usual=TRUE))
    prove(hard("{(x,y) : y = x^2}", BOXES, "N^2"), PARABOLA)


def test_on_a_line_the_class_may_be_polynomial():
    half_planes = "{ {(x,y) : a*x + b*y >= c} : a, b, c in R }"
    prove(hard("{(x,y) : x is prime}", half_planes, "R^2"), replace(PRIMES, fixed=(None, 0)))


@pytest.mark.parametrize(
    ("why", "claim", "rule"),
    [
        ("wrong length", hard(), replace(PRIMES, fixed=(None, 0))),
        ("not linear", hard(domain="primes"), PRIMES),
        ("not linear", hard(), replace(PRIMES, region=PRIME)),
        ("not linear", hard("{}"), replace(PRIMES, usual=PRIME)),
        ("stray variable", hard(), replace(PRIMES, region=le(0, n.term))),
        ("without bound", hard(hypotheses="{ primes }"), PRIMES),
        ("without bound", hard(hypotheses="{ {x : m divides x} : m in N+ }"), PRIMES),
        ("without bound", hard("{n^3 : n in N}", "{ {n^3 : n in N} }"), PRIMES),
        ("without bound", hard("{(x,y) : y = x^2}", "{ {(x,y) : y = a*x^2} : a in Z }", "N^2"), PARABOLA),
        ("arbitrary subsets", hard(hypotheses="{ A subset X : A is finite }"), PRIMES),
        ("confine one", hard(), replace(PRIMES, sparse=())),
        ("confine one", hard("evens"), replace(PRIMES, sparse=(Exists(n, eq(x, 2 * n.term)),))),
        (
            "confine one",
            hard("{(x,y) : y = x^2}", BOXES, "N^2"),
            replace(PARABOLA, sparse=(eq(y, x**2), PRIME)),
        ),
        ("other exceptions", hard("{x : x >= 2}"), PRIMES),
        ("leaves the set", hard("primes inter evens"), PRIMES),
        ("do not run off", hard("primes inter evens"), replace(PRIMES, exceptions=Progression((term(2),)))),
        (
            "do not run off",
            hard("{(x,y) : x = 2}", BOXES, "N^2"),
            replace(PARABOLA, sparse=(PRIME,), exceptions=Progression((term(2), s))),
        ),
    ],
)
def test_forged_evidence_is_rejected(why, claim, rule):
    with pytest.raises(Rejected, match=why):
        prove(claim, rule)


@pytest.mark.parametrize("forged", [((4,), (4,)), ((3,), (5,))])
def test_the_pairs_that_are_shown_must_lie_across_the_concept(forged):
    with pytest.raises(Rejected, match="premise"):
        prove(hard(), replace(PRIMES, pairs=(forged,)), *shown(hard(), (3,), (4,)))
