"""Words for least depths, their lower bounds, and traces."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact
from setalg.kernel.logic.terms import term
from setalg.kernel.rules.membership.depth import Depth, EveryTrace, LeastDepth, Misses, NoTreeOnSample, Traces
from setalg.kernel.rules.membership.trichotomy import Member
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.levels import Reach, level
from setalg.render.text import At, Block, Spelled, Text, say
from setalg.subjects.membership.explain.stumps import ray_words
from setalg.subjects.wording import explains, reasons, states

_MOST_POINTS = 16


@states(Depth)
def _depth(claim: Depth) -> Text:
    if claim.depth is None:
        return say("No tree over {F} equals {c}", c=claim.concept, F=claim.family)
    return say("The least depth of {c} over {F} is {d}", c=claim.concept, F=claim.family, d=claim.depth)


def _points(claim: Traces) -> Text:
    if len(claim.points) > _MOST_POINTS:
        return say("{n} points that the certificate lists", n=len(claim.points))
    return say(
        "the points {points}", points=[At(point, claim.hypotheses.domain) for point in sorted(claim.points)]
    )


def _rivals(claim: Member) -> Text:
    target = level(claim.family)
    if target.reach is Reach.MEMBERS:
        return say("member of {F}", F=claim.family)
    return say("tree of depth {d}", d=target.depth)


@states(Traces)
def _traces(claim: Traces) -> Text:
    return say(
        "{H} gives exactly {n} labellings to {points}",
        H=claim.hypotheses,
        n=len(claim.traces),
        points=_points(claim),
    )


@explains(EveryTrace)
def _every_trace(rule: EveryTrace, claim: Traces, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield say("Each of them comes from a hypothesis, and no choice of parameters gives another.")


@explains(NoTreeOnSample)
def _no_tree_on_sample(rule: NoTreeOnSample, claim: Member, premises: tuple[Fact, ...]) -> Iterator[Text]:
    sample = next(fact.statement for fact in premises if isinstance(fact.statement, Traces))
    yield say(
        "No {rival} agrees with {c} on {points}.",
        rival=_rivals(claim),
        c=claim.concept,
        points=_points(sample),
    )


@explains(Misses)
def _misses(rule: Misses, claim: Member, premises: tuple[Fact, ...]) -> Iterator[Text]:
    variables = {name for ray in rule.points for value in ray.values for name in term(value).variables}
    fixed, target = not variables, level(claim.family)
    lone = target.reach is Reach.MEMBERS and len(target.hypotheses.pieces) == 1
    if not rule.points:
        yield say("There is no {rival} that could be {c}.", rival=_rivals(claim), c=claim.concept)
    elif fixed and len(rule.points) <= _MOST_POINTS:
        points = [
            ray_words(ray, claim.concept.domain) for ray in sorted(rule.points, key=lambda ray: ray.values)
        ]
        yield say(
            "No {rival} agrees with {c} on all of {points}.",
            rival=_rivals(claim),
            c=claim.concept,
            points=points,
        )
    elif lone and variables <= set((piece := target.hypotheses.merged).parameters):
        domain = claim.concept.domain
        yield say(
            f"Each {{member}} differs from {{c}} at {'one of ' * (len(rule.points) > 1)}{{points}}.",
            member=Spelled(Subset(domain, piece.body)),
            c=claim.concept,
            points=[ray_words(ray, domain) for ray in rule.points],
        )
    else:
        where = "a point" if len(rule.points) == 1 else "one of {n} points"
        yield say(
            f"Each {{rival}} differs from {{c}} at {where} that its own parameters determine.",
            rival=_rivals(claim),
            c=claim.concept,
            n=len(rule.points),
        )


@explains(LeastDepth)
def _least_depth(rule: LeastDepth, claim: Depth, premises: tuple[Fact, ...]) -> Iterator[Block]:
    for premise in sorted(premises, key=lambda fact: not getattr(fact.statement, "holds", False)):
        yield from reasons(premise)
