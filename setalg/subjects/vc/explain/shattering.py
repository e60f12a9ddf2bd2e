"""Words for shattering, VC dimension and growth."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from setalg.kernel.facts import Fact
from setalg.kernel.logic.formulas import atoms
from setalg.kernel.rules.vc.shattering import (
    AllLabellings,
    BoundsMeet,
    BreakPoint,
    Dimension,
    EveryLabelling,
    Forbidden,
    Growth,
    ManyTraces,
    MissingLabelling,
    Oscillates,
    Sauer,
    ShatteredSet,
    Shatters,
    Shortfall,
)
from setalg.kernel.values.domain import Point, Subset
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.stump import Stump
from setalg.kernel.values.words import has_words
from setalg.render.text import At, Block, Math, Spelled, Text, say
from setalg.subjects.membership.explain.stumps import choice_words
from setalg.subjects.wording import explains, reasons, sentence, states

_SIGNS = {">=": "≥", "<=": "≤", "=": "="}
_SHOWN = 16
_ATOMS = 6


def bits(labelling: int, size: int) -> Math:
    """A labelling as digits, in the order of the points."""
    digits = f"{labelling:0{size}b}"[::-1] if size else "()"
    return Math(digits, digits)


def points_text(hypotheses: Hypotheses, points: Sequence[Point]) -> Text:
    """A set of points in their order, cut short if it is long."""
    shown = [At(point, hypotheses.domain) for point in points[: 2 * _SHOWN]]
    return say(
        "${{points}, …}$" if len(points) > len(shown) else "${{points}}$" if points else "$∅$", points=shown
    )


def member_text(hypotheses: Hypotheses, stump: Stump) -> Text:
    """A hypothesis as a set, unless that is long, and the values of its parameters."""
    body = stump.body(hypotheses)
    values = choice_words(stump, hypotheses)
    template = (
        "${member}$"
        if not values
        else "{values}"
        if len(list(atoms(body))) > _ATOMS
        else "${member}$ ({values})"
    )
    return say(template, member=Spelled(Subset(hypotheses.domain, body)), values=values)


def because(fact: Fact) -> Iterator[Block]:
    """A premise as a sentence, and its reasons."""
    yield say("{statement}:", statement=sentence(fact.statement))
    yield from reasons(fact)


@states(Shatters)
def _shatters(claim: Shatters) -> Text:
    verb = "shatters" if claim.holds else "does not shatter"
    return say(
        f"${{H}}$ {verb} {{points}}", H=claim.hypotheses, points=points_text(claim.hypotheses, claim.points)
    )


@states(Dimension)
def _dimension(claim: Dimension) -> Text:
    if claim.value is None:
        return say("$VC({H})$ is infinite" if claim.relation != "<=" else "$VC({H}) ≤ ∞$", H=claim.hypotheses)
    return say(f"$VC({{H}}) {_SIGNS[claim.relation]} {{d}}$", H=claim.hypotheses, d=claim.value)


@states(Growth)
def _growth(claim: Growth) -> Text:
    template = f"$growth({{H}}, {{m}}) {_SIGNS[claim.relation]} {{count}}$"
    return say(template, H=claim.hypotheses, m=claim.size, count=claim.value)


@explains(EveryLabelling)
def _every_labelling(rule: EveryLabelling, claim: Shatters, premises: tuple[Fact, ...]) -> Iterator[Block]:
    yield say(
        "Each labelling of {points} has a hypothesis:", points=points_text(claim.hypotheses, claim.points)
    )
    for labelling, stump in enumerate(rule.witnesses[:_SHOWN]):
        digits = bits(labelling, len(claim.points))
        yield say("  {bits}  {member}", bits=digits, member=member_text(claim.hypotheses, stump))
    if len(rule.witnesses) > _SHOWN:
        yield say("  The certificate holds the other {n}.", n=len(rule.witnesses) - _SHOWN)


@explains(MissingLabelling)
def _missing(rule: MissingLabelling, claim: Shatters, premises: tuple[Fact, ...]) -> Iterator[Block]:
    ones = [point for at, point in enumerate(claim.points) if rule.labelling >> at & 1]
    yield say(
        "No hypothesis gives these points the labelling {bits}, which picks out {ones}.",
        bits=bits(rule.labelling, len(claim.points)),
        ones=points_text(claim.hypotheses, ones),
    )


@explains(ShatteredSet)
def _shattered_set(rule: ShatteredSet, claim: Dimension, premises: tuple[Fact, ...]) -> Iterator[Block]:
    yield from reasons(premises[0])


@explains(ManyTraces)
def _many_traces(rule: ManyTraces, claim: Growth, premises: tuple[Fact, ...]) -> Iterator[Block]:
    if claim.value:
        points = points_text(claim.hypotheses, rule.points)
        yield say(
            "The sample {points} has that many traces; the certificate holds a hypothesis for each.",
            points=points,
        )


@explains(Forbidden)
def _forbidden(rule: Forbidden, claim: Dimension, premises: tuple[Fact, ...]) -> Iterator[Block]:
    size = (claim.value or 0) + 1
    shown = [bits(labelling, size) for labelling in rule.labellings]
    order = "from left to right" if len(claim.hypotheses.domain.axes) == 1 else "in lexicographic order"
    order = "by length and then in dictionary order" if has_words(claim.hypotheses.domain) else order
    if not size:
        yield say("The class has no member.")
    elif not shown:
        yield say("The domain has fewer than {n} points.", n=size)
    else:
        which = "the labelling" if len(shown) == 1 else "all of the labellings"
        if size == 1:
            yield say(f"No point gets {which} {{shown}}.", shown=shown)
            return
        yield say(f"No {{n}} points, taken {order}, get {which} {{shown}}.", n=size, shown=shown)


@explains(Shortfall)
def _shortfall(rule: Shortfall, claim: Growth, premises: tuple[Fact, ...]) -> Iterator[Block]:
    yield say(
        "However {m} points lie, they lack at least {k} labellings. The certificate lists the cases, {n} in all.",
        m=claim.size,
        k=(1 << claim.size) - claim.value,
        n=len(rule.cases),
    )


@explains(Sauer)
def _sauer(rule: Sauer, claim: Growth, premises: tuple[Fact, ...]) -> Iterator[Block]:
    if not premises:
        yield say("That is the number $2^{m}$ of all labellings.", m=claim.size)
        return
    yield say("By Sauer's lemma there are at most $C(m, 0) + … + C(m, d)$ traces on $m$ points if $VC ≤ d$.")
    yield from because(premises[0])


@explains(BreakPoint)
def _break_point(rule: BreakPoint, claim: Dimension, premises: tuple[Fact, ...]) -> Iterator[Block]:
    size = (claim.value or 0) + 1
    yield say(f"Shattering {{n}} point{'s' * (size != 1)} takes $2^{{n}}$ traces.", n=size)
    yield from because(premises[0])


@explains(BoundsMeet)
def _bounds_meet(rule: BoundsMeet, claim: Dimension | Growth, premises: tuple[Fact, ...]) -> Iterator[Block]:
    if claim.value == -1:
        yield say(
            "The class is empty. It does not even shatter $∅$, and by convention its dimension is $−1$."
        )
    elif claim.value is None:
        yield from reasons(premises[0])
    else:
        for premise in premises:
            yield from because(premise) if reasons(premise) else ()


@explains(AllLabellings)
def _all_labellings(rule: AllLabellings, claim: Growth, premises: tuple[Fact, ...]) -> Iterator[Block]:
    yield say("Some {m} points are shattered.", m=claim.size)
    yield from because(premises[0])


@explains(Oscillates)
def _oscillates(rule: Oscillates, claim: Dimension, premises: tuple[Fact, ...]) -> Iterator[Block]:
    yield say(
        "A point's label depends on whether a wave is near its crest or its trough there. Take points that are "
        "each 100 times further out than the last. The frequencies that give the first ones their labels "
        "still make a whole turn at the next, so every labelling occurs."
    )
