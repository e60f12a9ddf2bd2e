"""Words for classes of arbitrary subsets."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact, Statement
from setalg.kernel.rules.membership.subsets import AmongSubsets, Exhaustion, NotAmongSubsets, Singletons
from setalg.kernel.rules.membership.trichotomy import Hard, Member
from setalg.render.text import At, Block, Text, say
from setalg.subjects.wording import explains, reasons


def _subject(complement: bool) -> str:
    return "The complement of {c}" if complement else "{c}"


@explains(AmongSubsets)
def _among_subsets(rule: AmongSubsets, claim: Member, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield say(f"{_subject(rule.complement)} is itself one of the subsets.", c=claim.concept)


@explains(Exhaustion)
def _exhaustion(rule: Exhaustion, claim: Member, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield say(
        f"{_subject(rule.complement)} is countable, so it is a limit of finite subsets.",
        c=claim.concept,
    )
    yield say("That gives depth 1 under every distribution. No bound on the VC dimension is used.")


@explains(NotAmongSubsets)
def _not_among_subsets(rule: NotAmongSubsets, claim: Member, premises: tuple[Fact, ...]) -> Iterator[Block]:
    for stray in dict.fromkeys(rule.strays):
        if stray is None:
            yield say("The subsets do not have the size of {c}.", c=claim.concept)
        else:
            yield say(
                "None of the subsets holds ${x} ∈ {c}$.", x=At(stray, claim.concept.domain), c=claim.concept
            )
    yield from (block for fact in premises if isinstance(fact.statement, Member) for block in reasons(fact))


@explains(Singletons)
def _singletons(rule: Singletons, claim: Statement, premises: tuple[Fact, ...]) -> Iterator[Block]:
    if isinstance(claim, Hard):
        yield say("Each subset is a union of boundedly many singletons, so put those in its place.")
    else:
        yield say("For this question the subsets can be replaced by singletons.")
    yield from reasons(premises[0])
