"""Words for probabilities, errors, depth under a distribution, and the edge."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact
from setalg.kernel.rules.loss import (
    HALF,
    Achieves,
    ApproximateDepth,
    Approximation,
    Component,
    Edge,
    ErrsAtLeast,
    Minimax,
    Probability,
    Recount,
    SameCells,
    Shallowest,
    Summation,
    Unimprovable,
)
from setalg.kernel.rules.membership.depth import Traces
from setalg.kernel.rules.membership.trichotomy import Member
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.family import Algebra, Family
from setalg.language.printing import show
from setalg.render.text import Block, Spelled, Text, say
from setalg.subjects.wording import explains, reasons, sentence, states

_MOST_MEMBERS = 12
_LONGEST = 160


def brief(distribution: Distribution) -> Distribution | Text:
    """A distribution, or its number of points if it is too long to read."""
    if distribution.series or len(show(distribution)) <= _LONGEST:
        return distribution
    return say("a distribution on {n} points that the certificate lists", n=len(distribution.masses))


def _member(family: Family) -> Text:
    if not isinstance(family, Algebra):
        return say("member of {F}", F=family)
    if family.depth is None:
        return say("tree over {F}", F=family.base)
    return say("tree of depth at most {d} over {F}", d=family.depth, F=family.base)


@states(Probability)
def _probability(claim: Probability) -> Text:
    return say(
        "Under {P}, the set {A} has the probability {p}",
        P=brief(claim.distribution),
        A=claim.subset,
        p=claim.value,
    )


@states(Achieves)
def _achieves(claim: Achieves) -> Text:
    return say(
        "Under {P}, some {member} has a loss of at most {e} against {c}",
        P=brief(claim.distribution),
        member=_member(claim.family),
        e=claim.error,
        c=claim.concept,
    )


@states(ErrsAtLeast)
def _errs_at_least(claim: ErrsAtLeast) -> Text:
    return say(
        "Under {P}, every {member} has a loss of at least {e} against {c}",
        P=brief(claim.distribution),
        member=_member(claim.family),
        e=claim.error,
        c=claim.concept,
    )


@states(ApproximateDepth)
def _approximate_depth(claim: ApproximateDepth) -> Text:
    values = {"P": brief(claim.distribution), "F": claim.family, "e": claim.error, "c": claim.concept}
    if claim.depth is None:
        return say("Under {P}, no tree over {F} comes within {e} of {c}", **values)
    return say(
        "Under {P}, the least depth of a tree over {F} within {e} of {c} is {d}", d=claim.depth, **values
    )


@states(Edge)
def _edge(claim: Edge) -> Text:
    return say("The edge of {F} against {c} is {edge}", F=claim.family, c=claim.concept, edge=claim.edge)


@explains(Summation)
def _summation(rule: Summation, claim: Probability, premises: tuple[Fact, ...]) -> Iterator[Text]:
    if claim.distribution.series:
        yield say("The set's points form finitely many progressions, and each is summed in closed form.")
    else:
        yield say("That is the sum of the masses of its points.")


@explains(Approximation)
def _approximation(rule: Approximation, claim: Achieves, premises: tuple[Fact, ...]) -> Iterator[Block]:
    if rule.terms is None:
        yield say("This one has the loss {e}:", e=claim.error)
    else:
        yield say(
            "This one has a loss of at most {e}, even if it errs on all but the first {n} masses:",
            e=claim.error,
            n=rule.terms,
        )
    yield from reasons(premises[0])


@explains(Recount)
def _recount(rule: Recount, claim: ErrsAtLeast, premises: tuple[Fact, ...]) -> Iterator[Text]:
    known = next(fact.statement for fact in premises if isinstance(fact.statement, Traces))
    if not (isinstance(claim.family, Algebra) and claim.family.depth == 0):
        yield say(
            "That was counted over the {k} labellings that the hypotheses give {n} points of the support.",
            n=len(known.points),
            k=len(known.traces),
        )


@explains(Unimprovable)
def _unimprovable(rule: Unimprovable, claim: ErrsAtLeast, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield say(
        "A tree that labels the first {n} points otherwise errs more, and one that does not gains nothing.",
        n=rule.fixed,
    )


@explains(Component)
def _component(rule: Component, claim: ErrsAtLeast, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield say("A part of the distribution, with the weight {share}, already forces that.", share=rule.share)


@explains(SameCells)
def _same_cells(rule: SameCells, claim: ErrsAtLeast, premises: tuple[Fact, ...]) -> Iterator[Block]:
    yield say("Points that no hypothesis splits and that have one label count as one, with their total mass.")
    yield from reasons(premises[0])


@explains(Shallowest)
def _shallowest(rule: Shallowest, claim: ApproximateDepth, premises: tuple[Fact, ...]) -> Iterator[Block]:
    for premise in premises:
        if isinstance(bound := premise.statement, ErrsAtLeast):
            yield say("Every {member} errs at least {e}.", member=_member(bound.family), e=bound.error)
        yield from reasons(premise)


@explains(Minimax)
def _minimax(rule: Minimax, claim: Edge, premises: tuple[Fact, ...]) -> Iterator[Block]:
    members = [fact.statement for fact in premises if isinstance(fact.statement, Member)]
    yield say("At every point, this mixture errs with a probability of at most {v}:", v=HALF - claim.edge)
    for member, weight in list(zip(members, rule.weights, strict=True))[:_MOST_MEMBERS]:
        yield say("  {A} with the weight {w}", A=Spelled(member.concept), w=weight)
    if len(members) > _MOST_MEMBERS:
        yield say("  The certificate holds the other {n} sets.", n=len(members) - _MOST_MEMBERS)
    for fact in premises:
        if not isinstance(fact.statement, Member):
            yield say("{fact}.", fact=sentence(fact.statement))
