"""Words for the rules that the automata check."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from setalg.kernel.facts import Fact
from setalg.kernel.rules.families.atoms import Atoms
from setalg.kernel.rules.families.inclusion import SameFamily, Subfamily
from setalg.kernel.rules.membership.trichotomy import Hard, Member
from setalg.kernel.rules.sets.relations import Size
from setalg.kernel.rules.vc.shattering import Dimension
from setalg.kernel.rules.words.automatic import (
    AutomaticAtoms,
    AutomaticInclusion,
    AutomaticMember,
    AutomaticSize,
    Independent,
    PumpedLimits,
    PumpedPairs,
    PumpedTree,
)
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.levels import Level, Reach, level
from setalg.kernel.values.stump import Ray, Split, Stump
from setalg.render.text import At, Spelled, Text, say
from setalg.subjects.membership.explain.stumps import sequence_words, stump_words
from setalg.subjects.membership.explain.trichotomy import by_tree
from setalg.subjects.wording import explains

_CHECKED = " An automaton checks this for the whole domain."

explains(PumpedTree)(by_tree)


def _criterion(target: Level, holds: bool) -> str:
    """What the sentence for a family says of a set {c}, or what its negation says."""
    if target.reach > Reach.ALGEBRA:
        return (
            "Each point of {c} is split from each point outside it by some hypothesis."
            if holds
            else "No hypothesis splits some point of {c} from some point outside it."
        )
    if target.reach is Reach.ALGEBRA:
        return (
            "The finitely many hypotheses with parameters up to some length split every pair across {c}."
            if holds
            else "However long the parameters may be, some pair across {c} needs longer ones."
        )
    rival = "hypothesis" if target.reach is Reach.MEMBERS else f"tree of depth {target.depth}"
    if not target.closed:
        return f"{'Some' if holds else 'No'} {rival} agrees with {{c}} at every point."
    if holds:
        return f"For each length, some {rival} agrees with {{c}} at all points up to that length."
    return f"Each {rival} differs from {{c}} among the points up to one fixed length, and so does each limit."


@explains(AutomaticMember)
def _member(rule: AutomaticMember, claim: Member, premises: tuple[Fact, ...]) -> Iterator[Text]:
    target = level(claim.family)
    yield from _each_limit(rule.limits, target.hypotheses)
    words = _criterion(target, claim.holds)
    yield say(
        words.replace("The finitely", "These and the finitely") if rule.limits else words + _CHECKED,
        c=claim.concept,
    )


def _each_limit(limits: Sequence[Split], hypotheses: Hypotheses) -> Iterator[Text]:
    for limit in limits:
        shown = Spelled(Subset(hypotheses.domain, limit.formula))
        yield say("{set} is {limit}.", set=shown, limit=stump_words(limit.stump, hypotheses))


@explains(AutomaticInclusion)
def _inclusion(rule: AutomaticInclusion, claim: Subfamily, premises: tuple[Fact, ...]) -> Iterator[Text]:
    criterion = _criterion(level(claim.large), True)
    yield say("Take any member $A$ of {G}. " + criterion + _CHECKED, G=claim.small, c=say("$A$"))


@explains(PumpedLimits)
def _limits(rule: PumpedLimits, claim: SameFamily, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield from _each_limit(rule.limits, level(claim.left).hypotheses)
    if rule.limits:
        yield say("On any finite set, all but finitely many hypotheses agree with one of these." + _CHECKED)
    else:
        yield say("The class has only finitely many members." + _CHECKED)


@explains(AutomaticAtoms)
def _atoms(rule: AutomaticAtoms, claim: Atoms, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield say("Two points lie in one of these sets exactly when no hypothesis splits them." + _CHECKED)


@explains(AutomaticSize)
def _size(rule: AutomaticSize, claim: Size, premises: tuple[Fact, ...]) -> Iterator[Text]:
    if claim.count is None:
        yield say("The automaton that accepts it has a cycle, and each turn round that gives a new member.")
    else:
        yield say("Its members are the paths through the automaton that accepts it, and these were counted.")


@explains(PumpedPairs)
def _pairs(rule: PumpedPairs, claim: Hard | Member, premises: tuple[Fact, ...]) -> Iterator[Text]:
    domain = claim.concept.domain
    values = {
        "x": At(rule.inside, domain),
        "y": At(rule.outside, domain),
        "c": claim.concept,
        "k": rule.count,
    }
    lead = "Pair ${x} ∈ {c}$ with ${y} ∉ {c}$, for $n = 1, 2, 3, …$; a hypothesis splits "
    if isinstance(claim, Member):
        yield say(lead + "only finitely many of them.", **values)
        yield say("So does each tree over {H}, as it tests finitely many.", H=level(claim.family).hypotheses)
    else:
        yield say(lead + "at most {k} of them.", **values)
        yield say(
            "With equal mass on the first $m$ pairs, every tree of depth $d$ errs at least "
            f"$½(1 − {'' if rule.count == 1 else '{k}'}(2^d − 1)/m)$.",
            **values,
        )


@explains(Independent)
def _independent(rule: Independent, claim: Dimension, premises: tuple[Fact, ...]) -> Iterator[Text]:
    if rule.dual:
        members = sequence_words(Stump(rule.piece, Ray(rule.values)), claim.hypotheses)
        yield say("Take {members}. Any finitely many of these cut the domain in every way.", members=members)
        yield say("So $2^m$ of them, one for each labelling, shatter some $m$ points, for every $m$.")
    else:
        points = At(rule.values, claim.hypotheses.domain)
        yield say("It shatters the points {x} with $n = 1, …, m$, for every $m$.", x=points)
        yield say("An automaton checks that each labelling extends to one more point in both ways.")
