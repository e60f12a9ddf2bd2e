"""Least depth by counting: the changes of a concept along a line, or its points against small hypotheses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import TypeAlias

from setalg.errors import Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic.formulas import (
    Formula,
    all_of,
    eq,
    exists,
    holds,
    is_linear,
    negate,
    substitute,
)
from setalg.kernel.logic.solver import Model, satisfiable
from setalg.kernel.logic.terms import Number
from setalg.kernel.rules.conditions import pieces_of
from setalg.kernel.rules.membership.counting import (
    MOST_PER_TEST,
    ListPoints,
    SplitChanges,
    Template,
    TooManyChanges,
    TooManyPoints,
    any_points,
    changes,
    cut_at_changes,
    labelled,
)
from setalg.kernel.rules.membership.trichotomy import Member
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Family
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.levels import level
from setalg.kernel.values.stump import Stump
from setalg.kernel.values.tree import Leaf, Node, Tree
from setalg.solve.elimination import quantifier_free
from setalg.solve.instantiation import Cover, extend
from setalg.solve.iteration import members
from setalg.solve.projection import generalise
from setalg.subjects.sets.size import size

_Stumps: TypeAlias = tuple[tuple[Stump, bool], ...]
_Cut: TypeAlias = tuple[Number, ...]

SHALLOWEST = 3
"""Below this depth the other methods are quick, and their reasons are more concrete."""
_WRITTEN_TESTS = 16
"""A tree with more tests is not written out."""
_MOST_POINTS = 4


def bounds_by_counting(concept: Subset, family: Family) -> Iterator[Fact | Tree[Stump]]:
    """A lower bound on the depth over a linear class or its closure, and then an upper bound or a small tree."""
    hypotheses = level(family).hypotheses
    if (points := _most_per_test(hypotheses, _MOST_POINTS, alternately=False)) is not None:
        yield from _by_points(concept, family, points)
    elif len(concept.domain.axes) == 1 and is_linear(concept.inside, rational=True):
        yield from _by_changes(concept, family)


def _most_per_test(hypotheses: Hypotheses, most: int, *, alternately: bool) -> int | None:
    """The most changes or points that a hypothesis has, if that is at most `most`."""

    @cache
    def exceeded(count: int) -> bool:
        return any(
            satisfiable(
                piece.guard,
                labelled(hypotheses, piece.body, count + 1 + alternately, alternately=alternately),
            )
            for piece in pieces_of(hypotheses)
        )

    if exceeded(2) and exceeded(most):  # Most classes need two at most, or have no bound at all.
        return None
    return next(count for count in range(1, most + 1) if not exceeded(count))


def _by_changes(concept: Subset, family: Family) -> Iterator[Fact | Tree[Stump]]:
    hypotheses, sides = level(family).hypotheses, changes(concept)
    if (per_test := _most_per_test(hypotheses, MOST_PER_TEST, alternately=True)) is None:
        return
    sizes = [size(side) for side in sides]
    count, premises = sum(known.value for known in sizes), [known.facts[0] for known in sizes]
    if not isinstance(count, int):
        return
    tests = -(-count // per_test)
    if (depth := tests.bit_length()) < SHALLOWEST:
        return
    yield prove(Member(concept, Algebra(family, depth - 1), False), TooManyChanges(per_test), *premises)
    stumps = _stumps_for(cut_at_changes(concept, per_test), hypotheses)
    rest = _stumps_for(cut_at_changes(concept, count % per_test), hypotheses) if count % per_test else ()
    if stumps is None or rest is None:
        return
    rule = SplitChanges(per_test, stumps, rest)
    yield prove(Member(concept, Algebra(family, depth), True), rule, *premises)
    if tests <= _WRITTEN_TESTS:
        dense = len(sides) > 1
        cuts = [(*point, *[1 - at] * dense) for at, side in enumerate(sides) for point in members(side)]
        yield _halving_tree(concept, hypotheses, rule, sorted(cuts))


def _by_points(concept: Subset, family: Family, per_test: int) -> Iterator[Fact | Tree[Stump]]:
    hypotheses, sides = level(family).hypotheses, (concept, Subset(concept.domain, negate(concept.formula)))
    sizes = [size(side) for side in sides]
    complement = sizes[1].value < sizes[0].value
    if not isinstance(count := sizes[complement].value, int) or (depth := -(-count // per_test)) < SHALLOWEST:
        return
    premises = [known.facts[0] for known in sizes]
    yield prove(Member(concept, Algebra(family, depth - 1), False), TooManyPoints(per_test), *premises)
    template = any_points(sides[complement], per_test)
    if (stumps := _stumps_for(template, hypotheses)) is None:
        return
    rule = ListPoints(per_test, complement, stumps)
    yield prove(Member(concept, Algebra(family, depth), True), rule, premises[complement])
    if depth <= _WRITTEN_TESTS:
        points = list(islice(members(sides[complement]), count))
        points += points[-1:] * (depth * per_test - count)
        tree: Tree[Stump] = Leaf(complement)
        for at in reversed(range(0, len(points), per_test)):
            tree = _node(template, stumps, points[at : at + per_test], hypotheses, Leaf(not complement), tree)
        yield tree


def _stumps_for(template: Template, hypotheses: Hypotheses) -> _Stumps | None:
    """Stumps, with parameters in the template's variables, of which one is always its set or the complement."""
    domain, conditions = hypotheses.domain, dict[tuple[int, bool], Formula]()

    def respond(outer: Model) -> tuple[tuple[Stump, bool], Formula] | None:
        for complement in (False, True):
            for at, piece in enumerate(pieces_of(hypotheses)):
                if (at, complement) not in conditions:
                    gap = all_of([domain.formula, template.gap(piece.body, complement)])
                    same = negate(quantifier_free(exists(domain.variables, gap)))
                    conditions[at, complement] = all_of([piece.guard, same])
                if (model := extend(conditions[at, complement], piece.parameters, outer)) is not None:
                    ray, guard = generalise(conditions[at, complement], piece.parameters, model)
                    return None if ray.moves else ((Stump(at, ray), complement), guard)
        return None

    loop = Cover(template.placed, respond)
    return tuple(loop.witnesses) if loop.counterexample() is None else None


def _node(
    template: Template,
    stumps: _Stumps,
    places: Sequence[_Cut],
    hypotheses: Hypotheses,
    inside: Tree[Stump],
    outside: Tree[Stump],
) -> Tree[Stump]:
    """The node that tests the template's set at the given places."""
    values = dict(zip(template.variables, (value for place in places for value in place), strict=True))
    given = [eq(variable.term, value) for variable, value in values.items()]
    for general, complement in stumps:
        stump = Stump(general.piece, general.ray.substitute(values))
        gap = template.gap(stump.body(hypotheses), complement)
        if holds(stump.guard(hypotheses), {}) and not satisfiable(hypotheses.domain.formula, gap, *given):
            return Node(stump, outside, inside) if complement else Node(stump, inside, outside)
    raise Undecided("a test of the tree could not be written out")


def _halving_tree(
    concept: Subset, hypotheses: Hypotheses, rule: SplitChanges, cuts: list[_Cut]
) -> Tree[Stump]:
    """The tree of the lemma behind `SplitChanges`."""
    width = rule.per_test

    def built(cuts: list[_Cut], first: bool) -> Tree[Stump]:
        """A tree for the set that starts with the label `first` and changes at the cuts."""
        if not cuts:
            return Leaf(first)
        if len(cuts) < width:
            template = cut_at_changes(concept, len(cuts))
            return _node(template, rule.rest, cuts, hypotheses, Leaf(not first), Leaf(first))
        within = -(-len(cuts) // width) // 2 * width
        before = len(cuts) - width - within
        if before < 0:
            before, within = before + width, within - width
        # The cuts that the branch inside handles lie in the first stretch of the test's set, or after its last.
        start = before + (width if width % 2 else 1)
        inner, own = cuts[start : start + within], [*cuts[before:start], *cuts[start + within :]]
        inside = built(inner, first ^ (before % 2 == 0))
        return _node(
            cut_at_changes(concept, width), rule.stumps, own, hypotheses, inside, built(cuts[:before], first)
        )

    # The concept is constant before its first change.
    template = cut_at_changes(concept, 1)
    first_cut = dict(zip(template.variables, cuts[0], strict=True))
    return built(cuts, satisfiable(concept.inside, negate(substitute(template.body, first_cut))))
