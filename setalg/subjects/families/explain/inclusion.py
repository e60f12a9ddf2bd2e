"""Words for inclusions and equalities of families."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact
from setalg.kernel.logic.formulas import atoms
from setalg.kernel.logic.terms import Var
from setalg.kernel.rules.families.inclusion import (
    AllLimits,
    BothWays,
    Chain,
    Counterexample,
    EachMember,
    EverySplit,
    ListedFamilies,
    Matched,
    Matches,
    Monotone,
    OneMoreTest,
    SameFamily,
    Subfamily,
)
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Family
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.levels import Reach, level
from setalg.kernel.values.stump import Stump
from setalg.render.text import Block, Spelled, Text, say
from setalg.subjects.membership.explain.stumps import stump_words
from setalg.subjects.wording import explains, reasons, sentence, states

_LONG = 4


def brief(family: Family) -> Family | Text:
    """The family, or a few words for a class that is too long to repeat in a sentence."""
    if isinstance(family, Hypotheses) and len(family.pieces) > 4 * _LONG:
        single = all(isinstance(piece, Piece) and not piece.parameters for piece in family.pieces)
        return say("the list of {n} sets" if single else "the list of {n} forms", n=len(family.pieces))
    return family


@states(Subfamily)
def _subfamily(claim: Subfamily) -> Text:
    template = "Every member of {F} is in {G}" if claim.holds else "Some member of {F} is not in {G}"
    return say(template, F=brief(claim.small), G=brief(claim.large))


@states(SameFamily)
def _same_family(claim: SameFamily) -> Text:
    template = "The members of {F} are those of {G}" if claim.holds else "{F} differs from {G}"
    return say(template, F=brief(claim.left), G=brief(claim.right))


def _once(premises: tuple[Fact, ...]) -> list[Block]:
    """The reasons for the premises, with no sentence twice."""
    blocks: list[Block] = []
    for block in (block for premise in premises for block in reasons(premise)):
        if block not in blocks:
            blocks.append(block)
    return blocks


@explains(BothWays)
def _both_ways(rule: BothWays, claim: SameFamily, premises: tuple[Fact, ...]) -> list[Block]:
    return _once(premises)


@explains(Chain)
def _chain(rule: Chain, claim: Subfamily, premises: tuple[Fact, ...]) -> list[Block]:
    if premises or claim.small == claim.large:
        return _once(premises)
    return [say("{F} is part of {G} by definition.", F=brief(claim.small), G=brief(claim.large))]


@explains(Monotone)
def _monotone(rule: Monotone, claim: Subfamily, premises: tuple[Fact, ...]) -> list[Block]:
    return reasons(premises[0])


@explains(Counterexample)
def _counterexample(rule: Counterexample, claim: Subfamily, premises: tuple[Fact, ...]) -> Iterator[Block]:
    yield _only_in(rule.member, claim)
    yield from reasons(premises[-1])


def _only_in(member: Subset, claim: Subfamily) -> Text:
    return say("{A} is in {F} and not in {G}.", A=Spelled(member), F=brief(claim.small), G=brief(claim.large))


@explains(ListedFamilies)
def _listed(rule: ListedFamilies, claim: Subfamily, premises: tuple[Fact, ...]) -> Iterator[Text]:
    if rule.member is not None:
        yield _only_in(rule.member, claim)
    else:
        where = "every point" if rule.points is None else "one point of each atom"
        yield say(f"The sets of both sides were compared on {where}.")


@explains(EachMember)
def _each_member(rule: EachMember, claim: Subfamily, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield from (say("{fact}.", fact=sentence(premise.statement)) for premise in premises[:_LONG])
    if len(premises) > _LONG:
        yield say("So are the {n} other members.", n=len(premises) - _LONG)


@explains(Matched)
def _matched(rule: Matched, claim: Subfamily, premises: tuple[Fact, ...]) -> Iterator[Text]:
    target, small = level(claim.large), level(claim.small).hypotheses
    if not target.closed:
        if any(rule.pieces):
            yield say("Each set on one side was matched, for all its parameters, with a set on the other.")
        return
    for piece, matches in zip(small.pieces, rule.pieces, strict=True):
        if isinstance(matches, Matches) and isinstance(piece, Piece) and matches.lists[0]:
            match = min(matches.lists[0], key=lambda match: len(list(atoms(match.when))))
            words = "{kind} is {limit}." if len(matches.lists[0]) == 1 else "{kind} is, in one case, {limit}."
            kind = Spelled(Subset(small.domain, piece.body))
            yield say(words, kind=kind, limit=_sequence(match.stump, target.hypotheses, piece))


def _sequence(stump: Stump, hypotheses: Hypotheses, kind: Piece) -> Text:
    """The sequence that reaches a kind. Parameters that stay are put in, and the others are named apart."""
    ray, taken = stump.ray, {parameter.name for parameter in kind.parameters}
    parameters = enumerate(stump.source(hypotheses).parameters)
    moving = [parameter for at, parameter in parameters if any(move.direction[at] for move in ray.moves)]
    letters = (*"pqrmn", *(f"p{at}" for at in range(len(taken) + len(moving))))
    spare = (name for name in letters if name not in taken)
    aliases = {parameter: Var(next(spare), parameter.sort) if taken else parameter for parameter in moving}
    return stump_words(stump, hypotheses, aliases=aliases)


@explains(AllLimits)
def _all_limits(rule: AllLimits, claim: Subfamily, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield say("Every limit of hypotheses is a limit along a ray of parameters, and all rays were examined.")


@explains(OneMoreTest)
def _one_more_test(rule: OneMoreTest, claim: SameFamily, premises: tuple[Fact, ...]) -> Iterator[Block]:
    if premises:
        yield from reasons(premises[0])
        yield say("Every tree was written out, with parameters of its own at each node.")


@explains(EverySplit)
def _every_split(rule: EverySplit, claim: Subfamily, premises: tuple[Fact, ...]) -> Iterator[Text]:
    target = level(claim.large)
    pairs = "two points, or two rays of points," if rule.rays else "two points,"
    enough = "finitely" if rule.rays or target.reach is Reach.ALGEBRA else "countably"
    yield say(
        f"Whenever a member of {{F}} splits {pairs} so does one of {{H}}; {enough} many serve for each member.",
        F=brief(claim.small),
        H=brief(target.hypotheses),
    )
