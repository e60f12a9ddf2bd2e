"""The loss of a given tree, and trees over a class that come close to a tree of limits."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import partial

from setalg.errors import Rejected
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Formula, all_of, differ
from setalg.kernel.logic.rays import period
from setalg.kernel.logic.terms import Rational, Term, term
from setalg.kernel.rules.loss import Achieves, Approximation
from setalg.kernel.values import tree as trees
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Family
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.stump import Ray, Split, Stump
from setalg.kernel.values.tree import Tree
from setalg.kernel.values.words import CLOCK
from setalg.subjects.loss.distributions import caveat, head, mass
from setalg.subjects.loss.weighted_points import formula_of, membership, split_of

_DOUBLINGS = 40


def loss_at_most(
    guess: Formula, concept: Subset, distribution: Distribution, terms: int
) -> tuple[Rational, int | None]:
    """The loss and None; or, without a rational closed form, a bound from `terms` masses and `terms`."""
    wrong = differ(guess, concept.formula)
    exact = budget.attempt(lambda: mass(distribution, wrong))
    if exact is not None and not isinstance(exact, Term):
        return exact, None
    masses = head(distribution, terms).items()
    return 1 - sum(
        (m for point, m in masses if not concept.domain.satisfies(wrong, point)), Fraction(0)
    ), terms


def achieved(
    tree: Tree[Split], concept: Subset, family: Family, distribution: Distribution, terms: int
) -> tuple[Rational, Fact]:
    """A bound on a tree's loss, with its proof; if sums rest on sympy, only that of membership."""
    error, used = loss_at_most(formula_of(tree), concept, distribution, terms)
    inside = membership(tree, family)
    if caveat(distribution):
        return error, inside
    return error, prove(Achieves(concept, family, distribution, error), Approximation(used), inside)


def _along(hypotheses: Hypotheses, scale: int, split: Split) -> Split:
    """The hypothesis far along a stump's ray. An inner limit is taken much further than an outer one."""
    stump = split.stump
    piece, moves = stump.source(hypotheses), stump.ray.moves
    step = period(all_of([piece.guard, piece.body])) * math.lcm(
        *(s.denominator for m in moves for s in m.direction)
    )
    values = stump.ray.substitute({CLOCK: scale}).values
    for at, move in enumerate(moves):
        far = step * scale ** (len(moves) - at)
        length = far if move.far else Fraction(1, far)
        values = tuple(term(v + s).number for v, s in zip(values, move.added(length), strict=True))
    return split_of(hypotheses, Stump(stump.piece, Ray(values)))


def approaching(
    limit: Tree[Split], concept: Subset, hypotheses: Hypotheses, error: Rational, distribution: Distribution
) -> tuple[Tree[Split], Fact] | None:
    """A tree over the class with at most that loss: `limit`, with each stump far enough along its ray."""
    family = Algebra(hypotheses, trees.depth(limit))
    for doubling in range(_DOUBLINGS):
        try:
            tree = trees.map_tests(
                limit, partial(_along, hypotheses, 2 ** (doubling * max(1, doubling - 16)))
            )
            loss, fact = achieved(tree, concept, family, distribution, 2 ** min(doubling, 10))
        except Rejected:
            continue  # The parameters are not legal yet.
        if loss <= error:
            return tree, fact
    return None
