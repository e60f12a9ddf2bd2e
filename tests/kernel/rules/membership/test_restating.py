"""Equal concepts and rescaled parameters carry a statement over, and nothing else does."""

from dataclasses import replace

import pytest

from setalg.errors import Rejected
from setalg.kernel.facts import prove
from setalg.kernel.rules.membership.restating import EqualConcept, RationalParameters
from setalg.kernel.rules.membership.trichotomy import Member
from setalg.subjects.membership.decide import member
from setalg.subjects.sets.decide import equal
from tests.support.reading import pair

POINTS = "{ {a} : a in Z }"
THRESHOLDS = "{ {x : q*x >= p} : p, q in %s, q > 0 }"


def proved(hypotheses, concept, domain="Q"):
    return member(*pair(domain, hypotheses, concept)).facts[0]


def test_an_equal_concept_has_the_same_answer():
    concept, hypotheses = pair("N", POINTS, "primes inter evens")
    known, other = proved(POINTS, "{2}", "N"), proved(POINTS, "{3}", "N")
    claim, rule = Member(concept, hypotheses, True), EqualConcept(known.statement.concept)
    equality = equal(concept, rule.concept).facts[0]
    prove(claim, rule, known, equality)
    for forged, premises in [
        (claim, [known]),
        (claim, [other, equality]),
        (replace(claim, holds=False), [known, equality]),
    ]:
        with pytest.raises(Rejected, match="premise"):
            prove(forged, rule, *premises)


def test_integer_parameters_whose_ratio_matters_give_every_rational_threshold():
    concept, hypotheses = pair("Q", THRESHOLDS % "Z", "{x : x >= 1/3}")
    rule, known = (
        RationalParameters(hypotheses.pieces[0].parameters),
        proved(THRESHOLDS % "Q", "{x : x >= 1/3}"),
    )
    prove(Member(concept, hypotheses, True), rule, known)
    with pytest.raises(Rejected, match="premise"):
        prove(Member(concept, hypotheses, False), rule, known)


@pytest.mark.parametrize(
    ("why", "hypotheses", "scaled"),
    [
        ("not homogeneous", "{ {x : x >= p} : p in Z }", 1),
        ("not homogeneous", "{ {x : q*x >= p} : p, q in Z, 0 < q < 3 }", 2),
        ("not homogeneous", "{ {x : q*x >= p} : p, q in Z }", 1),
        ("inside a function", "{ {x : floor(q*x) = 0} : q in Z }", 1),
        ("outside a comparison", "{ {x : q*x >= p} : p, q in Z, p % 2 == 1 }", 2),
    ],
)
def test_parameters_that_matter_beyond_their_ratios_are_refused(why, hypotheses, scaled):
    concept, hypotheses = pair("Q", hypotheses, "{x : x >= 2/3}")
    with pytest.raises(Rejected, match=why):
        prove(Member(concept, hypotheses, True), RationalParameters(hypotheses.pieces[0].parameters[:scaled]))
