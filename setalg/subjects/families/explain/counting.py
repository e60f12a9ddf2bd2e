"""Words for the sizes of families."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact
from setalg.kernel.logic.terms import Var, term
from setalg.kernel.rules.conditions import pieces_of
from setalg.kernel.rules.families.counting import (
    Binomial,
    Collapse,
    Drift,
    FamilySize,
    FirstOnes,
    ListedCount,
    Uncountable,
    step_variable,
)
from setalg.kernel.rules.families.inclusion import Subfamily
from setalg.kernel.rules.families.listed import generating
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.levels import Reach, level
from setalg.render.text import At, Spelled, Text, say
from setalg.subjects.families.explain.inclusion import brief
from setalg.subjects.wording import explains, states


@states(FamilySize)
def _family_size(claim: FamilySize) -> Text:
    if claim.count is None:
        return say("{F} has infinitely many members", F=brief(claim.family))
    if claim.count >= 2**64 and claim.count.bit_count() == 1:
        return say("{F} has $2^({n})$ members", F=brief(claim.family), n=claim.count.bit_length() - 1)
    return say("{F} has {n} member" + "s" * (claim.count != 1), F=brief(claim.family), n=claim.count)


@explains(ListedCount, FirstOnes)
def _counted(rule: ListedCount | FirstOnes, claim: FamilySize, premises: tuple[Fact, ...]) -> Iterator[Text]:
    if level(claim.family).reach > Reach.DEPTH and claim.count is not None:
        yield say(
            "Its members are the unions of its atoms, of which there are {n}.", n=claim.count.bit_length() - 1
        )
    elif isinstance(rule, FirstOnes):
        yield say("Each set was counted once, by its simplest parameters or its simplest point.")
    else:
        where = "every point" if rule.points is None else "one point of each atom"
        yield say(f"The members were listed, and compared on {where}.")


@explains(Drift)
def _drift(rule: Drift, claim: FamilySize, premises: tuple[Fact, ...]) -> Iterator[Text]:
    hypotheses, step = generating(claim.family), step_variable(rule.far)
    piece = pieces_of(hypotheses)[rule.piece]
    taken = {parameter.name for parameter in piece.parameters}
    clock = Var(
        next(name for name in ("t", "s", "u", f"t{len(taken)}_") if name not in taken), step.sort
    ).term
    values, point = (
        tuple(term(value).substitute({step: clock}).number for value in side)
        for side in (rule.parameters, rule.point)
    )
    yield say(
        "The hypotheses {member} with {choice} keep changing as {passing}: the point {point} tells them apart.",
        member=Spelled(Subset(hypotheses.domain, piece.body)),
        choice=[say("${p} = {v}$", p=p.term, v=v) for p, v in zip(piece.parameters, values, strict=True)],
        passing=say("${t} → ∞$" if rule.far else "${t} ↓ 0$", t=clock),
        point=At(point, hypotheses.domain),
    )


@explains(Binomial)
def _binomial(rule: Binomial, claim: FamilySize, premises: tuple[Fact, ...]) -> Iterator[Text]:
    if claim.count is None:
        yield say("An infinite set has infinitely many subsets of each allowed size but 0.")
    else:
        yield say("That is the sum of the binomial coefficients for the allowed sizes.")


@explains(Collapse)
def _collapse(rule: Collapse, claim: Subfamily, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield say("{H} is finite, so limits and countable unions add nothing.", H=brief(generating(claim.small)))


@explains(Uncountable)
def _uncountable(rule: Uncountable, claim: Subfamily, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield say(
        "{F} is an infinite σ-algebra, hence uncountable, and {G} is countable.", F=claim.small, G=claim.large
    )
