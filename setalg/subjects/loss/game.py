"""The weak-learning game of equation (6): one player picks a distribution, the other a tree.

Trees join the game one at a time, each the exact best reply to the hardest distribution so far. On a
domain that cannot be listed, points join too, each one at which the best mixture so far errs more.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice, product
from typing import TypeAlias

from setalg.errors import InputError, Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import TRUE, all_of, holds
from setalg.kernel.logic.terms import Number, Rational, Sort, Var, has_sort
from setalg.kernel.records import record
from setalg.kernel.rules.loss import HALF, Edge, Minimax, outvoted
from setalg.kernel.rules.membership.trichotomy import Hard
from setalg.kernel.values.distribution import Distribution, listed
from setalg.kernel.values.domain import Point, Subset
from setalg.kernel.values.family import Closure, Family
from setalg.kernel.values.finite import whole
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.levels import Reach, level
from setalg.kernel.values.stump import Move, Ray, Split, Stump
from setalg.kernel.values.tree import Leaf, Tree, tests
from setalg.kernel.values.words import is_sequence
from setalg.solve.minimise import smallest, smallest_in
from setalg.solve.verdict import Verdict, decision
from setalg.subjects.loss import work
from setalg.subjects.loss.decide import BY_SEARCH
from setalg.subjects.loss.matrix_game import solve_game
from setalg.subjects.loss.weighted_points import View, cut, formula_of, membership, view
from setalg.subjects.membership.decide import classify, member, tree_in
from setalg.subjects.sets.decide import empty

_Choice: TypeAlias = tuple[Number, Rational, Rational]
"""One parameter's value, its far direction and its near direction."""

_MOST = 400


def neighbours(hypotheses: Hypotheses, stumps: Sequence[Stump]) -> Iterator[Stump]:
    """Legal stumps that mix the parameters of the given ones; if those are few, also just beside them."""
    for piece in dict.fromkeys(stump.piece for stump in stumps if stump.ray.values):
        own = [stump for stump in stumps if stump.piece == piece]
        choices = [list(dict.fromkeys(column)) for column in zip(*map(_choices, own), strict=True)]
        values = list(dict.fromkeys(value for column in choices for value, _, _ in column))
        if (3 * len(values) + 2) ** len(choices) <= _MOST:
            choices = [_beside(values, parameter) for parameter in own[0].source(hypotheses).parameters]
        for chosen in islice(product(*choices), _MOST):
            start, far, near = zip(*chosen, strict=True)
            moves = tuple(move for move in (Move(True, far), Move(False, near)) if any(move.direction))
            if holds((stump := Stump(piece, Ray(start, moves))).guard(hypotheses), {}):
                yield stump


def _choices(stump: Stump) -> Iterator[_Choice]:
    ray = stump.ray
    directions, still = {move.far: move.direction for move in ray.moves}, (0,) * len(ray.values)
    return zip(ray.values, directions.get(True, still), directions.get(False, still), strict=True)


def _beside(values: list[Number], parameter: Var) -> list[_Choice]:
    steps = product((value for value in values if has_sort(value, parameter.sort)), (1, -1, 0))
    near = ((value + step, 0, 0) if parameter.sort is Sort.Z else (value, 0, step) for value, step in steps)
    return [(0, 1, 0), (0, -1, 0), *near]


_LISTED_DOMAIN = 2000
_ROUNDS = 40


@record
class Solution:
    """Under `hardest` every tree errs at least ½ − edge, and at every point the `mixture` errs at most that.

    The mixture may test limits of hypotheses.
    Where the edge is only approached, there is no hardest distribution or no best mixture.
    """

    edge: Rational
    hardest: Distribution | None
    mixture: tuple[tuple[Rational, Tree[Split]], ...]


def _equilibrium(seen: View, family: Family) -> Solution:
    """The solution of the game on the points of a view."""
    target, size = level(family), len(seen.labels)
    trees: list[Tree[int]] = []
    masses, value = [Fraction(1, size)] * size, Fraction(2)
    while (reply := seen.best(target, masses))[1] < value:
        trees.append(reply[0])
        budget.progress("trees in the game", len(trees))
        value, masses, shares = solve_game([seen.ones(tree) ^ seen.positive for tree in trees], size)
    hardest = listed(seen.concept.domain, zip(seen.sample.points, masses, strict=True))
    mixture = tuple((share, seen.concrete(tree)) for share, tree in zip(shares, trees, strict=True) if share)
    return Solution(HALF - value, hardest, mixture)


def _likely_stumps(hypotheses: Hypotheses, case: Verdict[int] | None) -> list[Stump]:
    """The stumps of a tree over clos(H) that equals the concept, and their neighbours. The best come last."""
    tree = tree_in(case.facts) if case else None
    own = list(dict.fromkeys(split.stump for split in tests(tree))) if tree else []
    own = [stump for stump in own if not is_sequence(stump.ray.values)]
    return [*sorted(neighbours(hypotheses, own), key=lambda stump: not stump.ray.moves), *own]


def _preferring(stumps: list[Stump], seen: View, family: Family) -> Solution:
    """The solution on a view, with a mixture that keeps to the given stumps as far as it can.

    Hypotheses that are only chosen to fit some points may err between them, however many points are added.
    """
    if not stumps:
        return _equilibrium(seen, family)
    given = {seen.sample.mask(stump.body(seen.hypotheses)): stump for stump in stumps}
    free, kept = (
        _equilibrium(replace(seen, masks=tuple(traces), stumps=tuple(traces.values())), family)
        for traces in (dict(zip(seen.masks, seen.stumps, strict=True)) | given, given)
    )
    return replace(free, mixture=kept.mixture) if kept.edge == free.edge else free


def with_limits(family: Family, tree: Tree[Split]) -> Family:
    """The family, or its closure if the tree tests a limit."""
    return Closure(family) if any(split.stump.ray.moves for split in tests(tree)) else family


def _proved(concept: Subset, family: Family, solution: Solution, bound: Fact | None) -> Verdict[Solution]:
    members = tuple(membership(tree, with_limits(family, tree)) for _, tree in solution.mixture)
    if bound is None:
        return Verdict(solution, members, BY_SEARCH)
    rule = Minimax(tuple(share for share, _ in solution.mixture))
    return Verdict(solution, (prove(Edge(concept, family, solution.edge), rule, *members, bound),))


def _by_algebra(concept: Subset, family: Family, case: Verdict[int] | None) -> Verdict[Solution] | None:
    """The edge is ½ for a limit of members, and 0 for a concept with hard distributions."""
    target, limit = level(family), member(concept, Closure(family))
    if limit.answer:
        fact = prove(Edge(concept, family, HALF), Minimax((1,)), limit.facts[0])
        tree = tree_in(limit.facts)
        return Verdict(Solution(HALF, None, ((1, tree),) if tree else ()), (fact,))
    hard = [fact for fact in (case.facts if case else ()) if isinstance(fact.statement, Hard)]
    if not hard or target.reach is not Reach.DEPTH:
        return None
    return _proved(concept, family, Solution(0, None, ((HALF, Leaf(False)), (HALF, Leaf(True)))), hard[0])


@decision
def game(concept: Subset, family: Family) -> Verdict[Solution]:
    """The edge of a family against a concept, with the best strategy of each player."""
    domain, hypotheses = concept.domain, level(family).hypotheses
    if empty(Subset(domain, TRUE)).value:
        raise InputError("the domain is empty, so there is no distribution on it")
    points: list[Point]
    everything = whole(domain, _LISTED_DOMAIN)
    case = None if everything else budget.attempt(lambda: classify(concept, hypotheses), work.ALGEBRA)
    if everything is not None:
        points = list(everything.points)
    elif known := budget.attempt(lambda: _by_algebra(concept, family, case), work.ALGEBRA):
        return known
    else:
        found = (smallest_in(domain, side) for side in (concept.inside, concept.outside))
        points = [point for point in found if point is not None]
    stumps = _likely_stumps(hypotheses, case)
    for _ in range(_ROUNDS):
        solution = _preferring(stumps, view(concept, hypotheses, points), family)
        shares, trees = zip(*solution.mixture, strict=True)
        worse = outvoted(concept, [formula_of(tree) for tree in trees], list(shares), HALF - solution.edge)
        point = None if everything else smallest(all_of([domain.formula, worse]), domain.variables)
        if point is None and solution.hardest:
            bound = cut(concept, hypotheses, solution.hardest, 0).lower_bound(family, HALF - solution.edge)
            return _proved(concept, family, solution, bound)
        points.extend([point] if point else [])
    raise Undecided(
        f"the edge is at most {solution.edge}, but no mixture was found that attains it everywhere"
    )
