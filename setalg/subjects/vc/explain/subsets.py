"""Words for counting among arbitrary subsets."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact
from setalg.kernel.rules.vc.shattering import Dimension, Growth, Shatters
from setalg.kernel.rules.vc.subsets import SubsetsDimension, SubsetsGrowth, SubsetsShatter
from setalg.render.text import Block, say
from setalg.subjects.wording import explains, sentence


@explains(SubsetsDimension)
def _dimension(rule: SubsetsDimension, claim: Dimension, premises: tuple[Fact, ...]) -> Iterator[Block]:
    if claim.value is None:
        yield say(
            "It holds arbitrarily large subsets of an infinite set, and so shatters every finite part of it."
        )
    elif claim.relation == ">=":
        yield say(
            "Only sizes matter. Among any {d} points of the ground set, the ones of each labelling can be filled up "
            "with other points to an allowed size.",
            d=claim.value,
        )
    else:
        yield say(
            "There are no {n} points of the ground set on which every number of ones extends to an allowed size.",
            n=claim.value + 1,
        )


@explains(SubsetsGrowth)
def _growth(rule: SubsetsGrowth, claim: Growth, premises: tuple[Fact, ...]) -> Iterator[Block]:
    yield say(
        "Only sizes matter, so any sample from the ground set attains it. A labelling is a trace if its number of "
        "ones extends to an allowed size, as {n} of the numbers do; their binomial coefficients add up to this.",
        n=len(rule.ones),
    )


@explains(SubsetsShatter)
def _shatter(rule: SubsetsShatter, claim: Shatters, premises: tuple[Fact, ...]) -> Iterator[Block]:
    yield say(
        "Only sizes matter: a set is shattered if it lies in the ground set and is no larger than the dimension. "
        "Here {known}.",
        known=sentence(premises[0].statement),
    )
