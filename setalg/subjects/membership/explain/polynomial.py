"""Words for the hard distributions of polynomial problems."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.rules.membership.polynomial import ALONG, STEP, Arc, CoprimeMultiples, CurvedPairs
from setalg.kernel.rules.membership.trichotomy import Hard
from setalg.render.text import Text, say
from setalg.subjects.membership.explain.reals import curve_words
from setalg.subjects.wording import explains

_UNIFORM = "Under the uniform distribution on many such pairs, a tree of fixed depth errs nearly ½."


@explains(Arc)
def _arc(rule: Arc, claim: Hard, premises: tuple[Fact, ...]) -> Iterator[Text]:
    arc = curve_words(rule.curve, claim.concept.domain, {ALONG: Var("t", Sort.R).term})
    yield say(
        "Both {c} and its complement reach up to the arc {arc}, ${low} < t < {high}$.",
        c=claim.concept,
        arc=arc,
        low=rule.low,
        high=rule.high,
    )
    yield say(
        "No boundary in {H} can follow the arc, so each splits boundedly many close pairs across it.",
        H=claim.hypotheses,
    )
    yield say(_UNIFORM)


@explains(CurvedPairs)
def _curved_pairs(rule: CurvedPairs, claim: Hard, premises: tuple[Fact, ...]) -> Iterator[Text]:
    concept, step = claim.concept, Var("s", Sort.Z).term
    x, y = (curve_words(curve, concept.domain, {STEP: step}) for curve in (rule.inside, rule.outside))
    yield say("For $s = 1, 4, 16, …$ take the pair ${x} ∈ {c}$ and ${y} ∉ {c}$.", x=x, y=y, c=concept)
    yield say("No hypothesis splits more than {count} of them.", count=rule.count)
    yield say(_UNIFORM)


@explains(CoprimeMultiples)
def _coprime_multiples(rule: CoprimeMultiples, claim: Hard, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield say(
        "{c} tells {a} from its multiples by infinitely many primes.",
        c=claim.concept,
        a=rule.point,
    )
    yield say("A modulus that does not divide {a} divides at most one of those multiples.", a=rule.point)
    yield say(_UNIFORM)
