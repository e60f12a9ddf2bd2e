"""Words for a smooth branch of a concept's boundary."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact
from setalg.kernel.logic.formulas import eq
from setalg.kernel.rules.membership.branches import Branch, UnfollowedBranch, UnsplitBranch
from setalg.kernel.rules.membership.trichotomy import Hard, Member
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.levels import level
from setalg.language.printing import show_condition
from setalg.render.text import At, Math, Text, say
from setalg.subjects.wording import explains


def _branch(branch: Branch, concept: Subset) -> Text:
    return say(
        "Near ${p}$ the boundary {curve} is smooth, and both {c} and its complement reach up to it.",
        p=At(branch.series[0], concept.domain),
        curve=Math.of(show_condition, eq(branch.boundary, 0), concept.domain),
        c=concept,
    )


@explains(UnfollowedBranch)
def _unfollowed(rule: UnfollowedBranch, claim: Hard, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield _branch(rule.branch, claim.concept)
    yield say(
        "Its Taylor series shows that no boundary in {H} follows it, so each splits boundedly many close pairs "
        "across it.",
        H=claim.hypotheses,
    )
    yield say("Under the uniform distribution on many such pairs, a tree of fixed depth errs nearly ½.")


@explains(UnsplitBranch)
def _unsplit(rule: UnsplitBranch, claim: Member, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield _branch(rule.branch, claim.concept)
    yield say(
        "A member of {H} whose boundary follows it gives both sides one label, and any other boundary meets it "
        "at isolated points.",
        H=level(claim.family).hypotheses,
    )
    yield say("A tree tests finitely many, so somewhere along the branch it does not tell the sides apart.")
