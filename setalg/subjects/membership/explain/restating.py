"""Words for a question that is answered about an equal concept or an equal class."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact
from setalg.kernel.rules.membership.restating import EqualConcept, RationalParameters
from setalg.kernel.rules.membership.trichotomy import Hard, Member
from setalg.render.text import Block, Spelled, Text, say
from setalg.subjects.wording import explains, reasons


def restatement(fact: Fact) -> Text | None:
    """In what way a step restates its question, if it does."""
    if isinstance(fact.rule, EqualConcept) and isinstance(fact.statement, (Member, Hard)):
        return _equal(fact.rule, fact.statement)
    return _rational(fact.rule) if isinstance(fact.rule, RationalParameters) else None


def _equal(rule: EqualConcept, claim: Member | Hard) -> Text:
    return say("{c} is the set {other}.", c=claim.concept, other=Spelled(rule.concept))


def _rational(rule: RationalParameters) -> Text:
    return say(
        "Only the ratios of ${names}$ matter, so rational values give the same hypotheses as integers do.",
        names=[parameter.term for parameter in rule.scaled],
    )


@explains(EqualConcept)
def _equal_concept(rule: EqualConcept, claim: Member | Hard, premises: tuple[Fact, ...]) -> Iterator[Block]:
    yield _equal(rule, claim)
    yield from reasons(premises[0])


@explains(RationalParameters)
def _rational_parameters(
    rule: RationalParameters, claim: Member | Hard, premises: tuple[Fact, ...]
) -> Iterator[Block]:
    yield _rational(rule)
    yield from reasons(premises[0])
