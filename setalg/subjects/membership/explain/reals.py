"""Words for σ(H) and approximability on domains that may be uncountable."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact
from setalg.kernel.logic.terms import Number, Var, term
from setalg.kernel.rules.membership.reals import (
    TIME,
    CountableUnion,
    CurveOfPairs,
    EveryConcept,
    EveryPair,
    Separates,
    two_points,
)
from setalg.kernel.rules.membership.trichotomy import Member
from setalg.kernel.values.domain import Domain, Point
from setalg.kernel.values.levels import level
from setalg.render.text import At, Block, Text, say
from setalg.subjects.membership.explain.stumps import point_variables, stump_words
from setalg.subjects.wording import explains, reasons, states

_MOST_STUMPS = 4


def curve_words(curve: Point, domain: Domain, values: dict[Var, Number]) -> At:
    """A point whose coordinates are terms, with readable variables or numbers put in."""
    return At(tuple(term(value).substitute(values).number for value in curve), domain)


@states(Separates)
def _separates(claim: Separates) -> Text:
    return say("Countably many members of {H} split every two points", H=claim.hypotheses)


@explains(EveryPair)
def _every_pair(rule: EveryPair, claim: Separates, premises: tuple[Fact, ...]) -> Iterator[Text]:
    hypotheses, domain = claim.hypotheses, claim.hypotheses.domain
    if not rule.stumps:
        yield say("The domain has at most one point.")
        return
    points = [tuple(variable.term for variable in point_variables(domain, letter)) for letter in "uv"]
    left, right, _ = two_points(domain)
    renaming: dict[Var, Number] = dict(zip((*left, *right), (*points[0], *points[1]), strict=True))
    choice = "one of" if len(rule.stumps) > 1 else ""
    yield say(
        f"Any two points {{u}} and {{v}} are split by {choice}".rstrip(),
        u=At(points[0], domain),
        v=At(points[1], domain),
    )
    for stump in rule.stumps[:_MOST_STUMPS]:
        yield say("    {stump}", stump=stump_words(stump, hypotheses, renaming))
    if len(rule.stumps) > _MOST_STUMPS:
        yield say("    and {n} more.", n=len(rule.stumps) - _MOST_STUMPS)
    if not domain.countable:
        yield say("Rationals can stand in for the parameters that move, so countably many hypotheses do.")


@explains(EveryConcept)
def _every_concept(rule: EveryConcept, claim: Member, premises: tuple[Fact, ...]) -> Iterator[Block]:
    yield from reasons(premises[0])
    kind = "subset" if claim.concept.domain.countable else "Borel subset"
    yield say(f"So $σ({{H}})$ holds every {kind} of the domain.", H=level(claim.family).hypotheses)


@explains(CountableUnion)
def _countable_union(rule: CountableUnion, claim: Member, premises: tuple[Fact, ...]) -> Iterator[Text]:
    subject = "The complement of {c}" if rule.complement else "{c}"
    yield say(f"{subject} is a union of countably many hypotheses.", c=claim.concept)


@explains(CurveOfPairs)
def _curve_of_pairs(rule: CurveOfPairs, claim: Member, premises: tuple[Fact, ...]) -> Iterator[Text]:
    concept, time = claim.concept, {TIME: Var("t", TIME.sort).term}
    x, y = (curve_words(curve, concept.domain, dict(time)) for curve in (rule.inside, rule.outside))
    yield say("For $0 < t < 1$ take the pair ${x} ∈ {c}$ and ${y} ∉ {c}$.", x=x, y=y, c=concept)
    yield say("Each hypothesis splits only countably many of these pairs.")
    yield say("Draw $t$ uniformly and toss a coin for the side: every tree errs ½.")
