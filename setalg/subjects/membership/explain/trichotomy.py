"""Words for membership in a family, and for the cases of the trichotomy."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from setalg.kernel.facts import Fact
from setalg.kernel.logic.formulas import all_of
from setalg.kernel.logic.rays import period
from setalg.kernel.logic.terms import Sort, Var, term
from setalg.kernel.rules.membership.trichotomy import (
    ByTree,
    Case,
    Hard,
    Inclusion,
    Member,
    Partition,
    SparsePairs,
    Splitters,
    Track,
    Trichotomy,
    Uninterpretable,
    Unsplit,
    ray_pair,
)
from setalg.kernel.values import tree as trees
from setalg.kernel.values.hypotheses import Piece
from setalg.kernel.values.levels import Reach, level
from setalg.render.text import At, Block, Chosen, Text, say
from setalg.subjects.membership.explain.stumps import (
    choice_words,
    drawing,
    point_variables,
    ray_words,
    stump_words,
)
from setalg.subjects.wording import explains, reasons, sentence, states

CASES = {
    1: "{c} is not approximable by {H}",
    2: "{c} is approximable by {H}, but not interpretable",
    3: "{c} is uniformly interpretable by {H}",
}
_MOST_STUMPS = 4
_MOST_NODES = 40


@states(Member)
def _member(claim: Member) -> Text:
    return say("${c} ∈ {F}$" if claim.holds else "${c} ∉ {F}$", c=claim.concept, F=claim.family)


@states(Hard)
def _hard(claim: Hard) -> Text:
    return say(
        "For each depth, some distribution makes every tree over {H} of that depth err nearly ½ against {c}",
        c=claim.concept,
        H=claim.hypotheses,
    )


@states(Case)
def _case(claim: Case) -> Text:
    return say(f"Case {claim.case}: {CASES[claim.case]}", c=claim.concept, H=claim.hypotheses)


@explains(ByTree)
def by_tree(rule: ByTree, claim: Member, premises: tuple[Fact, ...]) -> Iterator[Block]:
    """The tree, or the one hypothesis that the concept is."""
    target, tree = level(claim.family), rule.tree
    count = sum(1 for _ in trees.tests(tree))
    if isinstance(tree, trees.Leaf):
        yield say(f"It is {'the whole domain' if tree.label else 'empty'}, so a tree with no test gives it.")
    elif target.reach is Reach.MEMBERS:
        stump = tree.test.stump
        if stump.ray.moves:
            yield say("It is {stump}.", stump=stump_words(stump, target.hypotheses))
        elif choice := choice_words(stump, target.hypotheses):
            yield say(
                "It is {member} with {choice}.",
                member=Chosen(target.hypotheses, stump.piece, {}),
                choice=choice,
            )
    elif count > _MOST_NODES:
        yield say(
            "The certificate holds a tree for it, with {n} tests and depth {d}.", n=count, d=trees.depth(tree)
        )
    else:
        yield drawing(tree, target.hypotheses)


@explains(Splitters)
def _splitters(rule: Splitters, claim: Member, premises: tuple[Fact, ...]) -> Iterator[Text]:
    concept, hypotheses = claim.concept, level(claim.family).hypotheses
    if not rule.stumps:
        yield say("{c} is empty or the whole domain, so there is no pair of points to split.", c=concept)
        return
    sides = ray_pair(concept, hypotheses, moving=rule.rays)
    letters = (
        "uv" if {"x", "y"} & {p.name for s in rule.stumps for p in s.source(hypotheses).parameters} else "xy"
    )
    points = [
        tuple(variable.term for variable in point_variables(concept.domain, letter)) for letter in letters
    ]
    renaming = {
        old: new
        for side, point in zip(sides, points, strict=True)
        for old, new in zip(side.base, point, strict=True)
    }
    pair = "points ${x} ∈ {c}$ and ${y} ∉ {c}$" + (", and any two rays of such points," if rule.rays else "")
    yield say(
        f"Any two {pair} are split by{' one of' if len(rule.stumps) > 1 else ''}",
        x=say("$({x})$" if len(points[0]) > 1 else "${x}$", x=list(points[0])),
        y=say("$({y})$" if len(points[1]) > 1 else "${y}$", y=list(points[1])),
        c=concept,
    )
    for stump in rule.stumps[:_MOST_STUMPS]:
        yield say("    {stump}", stump=stump_words(stump, hypotheses, renaming, limit=rule.limits))
    if len(rule.stumps) > _MOST_STUMPS:
        yield say("    and {n} more.", n=len(rule.stumps) - _MOST_STUMPS)
    if rule.rays:
        yield say("By compactness finitely many of these split every pair, and they make a tree.")
    else:
        yield say("So countably many hypotheses tell {c} from its complement.", c=concept)


@explains(Partition)
def _partition(rule: Partition, claim: Member, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield say(
        "{c} cuts no atom of {H}, so it is a union of atoms.",
        c=claim.concept,
        H=level(claim.family).hypotheses,
    )


@explains(Unsplit)
def _unsplit(rule: Unsplit, claim: Member, premises: tuple[Fact, ...]) -> Iterator[Text]:
    target, concept = level(claim.family), claim.concept
    bodies = [piece.body for piece in target.hypotheses.pieces if isinstance(piece, Piece)]
    step = period(all_of([concept.inside, *bodies]))
    values = {
        "x": ray_words(rule.inside, concept.domain, step),
        "y": ray_words(rule.outside, concept.domain, step),
        "c": concept,
        "H": target.hypotheses,
    }
    if target.reach is Reach.DEPTH and target.depth == 0:
        yield say("It is not constant: {x} is in it, and {y} is not.", **values)
    elif rule.inside.moves or rule.outside.moves:
        yield say("Inside {c} take {x}; outside it take {y}.", **values)
        yield say("Each hypothesis ends up treating the two alike.")
        yield say("So does each tree over {H}, as it tests finitely many.", **values)
    else:
        yield say("No hypothesis splits ${x} ∈ {c}$ from ${y} ∉ {c}$.", **values)
        yield say("Under the distribution with mass ½ on each of the two, every tree errs ½.")


@explains(SparsePairs)
def _sparse_pairs(rule: SparsePairs, claim: Hard, premises: tuple[Fact, ...]) -> Iterator[Text]:
    domain, step = claim.concept.domain, Var("s", Sort.Z).term

    def point(track: Track) -> At:
        return At(tuple(term(value).number for value in track.at(step, Fraction(1) / step)), domain)

    steps = [1, 2, 3] if rule.ratio == 1 else [rule.ratio**power for power in range(3)]
    yield say(
        "Pair ${x} ∈ {c}$ with ${y} ∉ {c}$, for $s = {steps}, …$; a hypothesis splits at most {k} of them.",
        x=point(rule.inside),
        y=point(rule.outside),
        c=claim.concept,
        steps=steps,
        k=rule.count,
    )
    factor = "" if rule.count == 1 else "{k}"
    yield say(
        "With equal mass on the first $n$ pairs, every tree of depth $d$ errs at least "
        f"$½(1 − {factor}(2^d − 1)/n)$.",
        k=rule.count,
    )


@explains(Uninterpretable)
def _uninterpretable(rule: Uninterpretable, claim: Member, premises: tuple[Fact, ...]) -> Iterator[Block]:
    for premise in premises:
        yield from reasons(premise)
    yield say(
        "That tends to ½, while a tree that equals {c} would give one depth for all distributions.",
        c=claim.concept,
    )


@explains(Inclusion)
def _inclusion(rule: Inclusion, claim: Member, premises: tuple[Fact, ...]) -> Iterator[Block]:
    (known,) = premises
    while isinstance(known.rule, Inclusion):
        (known,) = known.premises
    # An unsplit pair speaks for itself, whichever family it was first proved about.
    other = isinstance(known.statement, Member) and level(known.statement.family) != level(claim.family)
    if other and not isinstance(known.rule, Unsplit):
        yield say("This follows from {known}.", known=sentence(known.statement))
    yield from reasons(known)


@explains(Trichotomy)
def _trichotomy(rule: Trichotomy, claim: Case, premises: tuple[Fact, ...]) -> Iterator[Block]:
    for premise in premises:
        yield from reasons(premise)
