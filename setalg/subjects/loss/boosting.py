"""From weak trees to accurate ones: TopDownLBL (Appendix D) and the majority tree (Theorem 3, case 3)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from setalg.errors import InputError, Undecided
from setalg.kernel.facts import prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Formula, all_of, negate
from setalg.kernel.logic.solver import satisfiable
from setalg.kernel.logic.terms import Rational
from setalg.kernel.records import record
from setalg.kernel.rules.loss import HALF
from setalg.kernel.rules.membership.trichotomy import ByTree, Member
from setalg.kernel.values import tree as trees
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra
from setalg.kernel.values.finite import positions, whole
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.stump import Split
from setalg.kernel.values.tree import Leaf, Node, Tree
from setalg.solve.intervals import Real, real, sqrt
from setalg.solve.optimal.solver import DEEPEST, optimal_tree
from setalg.solve.verdict import Verdict, decision
from setalg.subjects.loss.decide import trees_over
from setalg.subjects.loss.distributions import caveat, head
from setalg.subjects.loss.game import game, with_limits
from setalg.subjects.loss.trees import achieved
from setalg.subjects.loss.weighted_points import Cut, cut, weigh
from setalg.subjects.proportions import check_advantage

_MOST_TERMS = 1024


@record
class Phase:
    """The depth, the error, the surrogate loss (25) and its bound (29), after some phases."""

    depth: int
    error: Fraction
    surrogate: Real
    bound: Real


@record
class Boosted:
    """A run of TopDownLBL. Every weak tree had the advantage γ. The phases leave out a mass of `tail`."""

    tree: Tree[Split]
    loss: Rational
    advantage: Rational
    phases: tuple[Phase, ...]
    tail: Fraction


def _leaves(part: Cut, tree: Tree[int], rows: int) -> Iterator[tuple[Fraction, Fraction]]:
    """The positive and the negative mass of each leaf."""
    if isinstance(tree, Leaf):
        yield weigh(part.weights, rows & part.view.positive), weigh(part.weights, rows & ~part.view.positive)
    else:
        yield from _leaves(part, tree.yes, rows & part.view.masks[tree.test])
        yield from _leaves(part, tree.no, rows & ~part.view.masks[tree.test])


def _grown(part: Cut, tree: Tree[int], rows: int, depth: int, advantages: list[Fraction] | None) -> Tree[int]:
    """Each impure leaf replaced by the best tree for its balanced masses; with None, only relabelled."""
    seen = part.view
    if isinstance(tree, Node):
        mask = seen.masks[tree.test]
        return Node(
            tree.test,
            *(_grown(part, t, rows & m, depth, advantages) for t, m in ((tree.yes, mask), (tree.no, ~mask))),
        )
    ones, zeros = next(_leaves(part, tree, rows))
    if advantages is None or not ones or not zeros:
        return Leaf(ones > zeros)
    here = list(positions(rows))
    balanced = [part.weights[row] / (2 * (ones if seen.labels[row] else zeros)) for row in here]
    weak = optimal_tree(
        [seen.passes[row] for row in here], [seen.labels[row] for row in here], depth, balanced
    )
    advantages.append(HALF - weak.error)
    return _grown(part, weak.tree, rows, depth, None)


@decision
def top_down(
    concept: Subset,
    hypotheses: Hypotheses,
    error: Rational,
    distribution: Distribution,
    depth: int = 1,
    advantage: Rational | None = None,
) -> Verdict[Boosted]:
    """Add `depth` levels a phase until the surrogate loss Σ √(P(z, c)·P(z, not c)) is at most `error`.

    Without `advantage`, γ is the least advantage that a weak tree had. That is at least the edge.
    """
    trees_over(hypotheses, depth)
    if not 0 < error <= 1:
        raise InputError(f"ε must be above 0 and at most 1, not {error}")
    if advantage is not None:
        check_advantage(advantage)
    terms = 4
    while terms < _MOST_TERMS and sum(head(distribution, terms).values()) < 1 - error / 2:
        terms += 1 + terms // 4
    part = cut(concept, hypotheses, distribution, terms)
    if part.tail >= error:
        raise Undecided(f"the first {terms} points hold too little of the distribution's mass")
    everything, advantages, measured = part.view.sample.everything, list[Fraction](), []
    tree = _grown(part, Leaf(False), everything, depth, None)
    while True:
        leaves = list(_leaves(part, tree, everything))
        surrogate = _sum([sqrt(ones * zeros) for ones, zeros in leaves])
        measured.append((trees.depth(tree), sum(map(min, leaves), Fraction(0)), surrogate))
        if surrogate <= error - part.tail:
            break
        if trees.depth(tree) > DEEPEST:
            raise Undecided(f"trees deeper than {DEEPEST} levels are not built")
        budget.progress("phases", len(measured))
        tree = _grown(part, tree, everything, depth, advantages)
        if min(advantages) == 0 or min(advantages) < (advantage or 0):
            raise InputError(
                f"weak learning fails: at one leaf, depth {depth} has only the advantage {min(advantages)}",
                hint="Allow deeper weak trees" + (", or give a smaller γ." if min(advantages) else "."),
            )
    gamma = advantage or min(advantages, default=HALF)
    start = measured[0][2]
    phases = tuple(Phase(*row, start * (1 - 2 * gamma**2) ** at) for at, row in enumerate(measured))
    result = part.view.concrete(tree)
    loss, fact = achieved(result, concept, Algebra(hypotheses, trees.depth(tree)), distribution, terms)
    return Verdict(Boosted(result, loss, gamma, phases, part.tail), (fact,), caveat(distribution))


def _sum(values: Sequence[Real]) -> Real:
    """By halves, which keeps the recipe shallow."""
    if len(values) <= 1:
        return values[0] if values else real(0)
    return _sum(values[::2]) + _sum(values[1::2])


@decision
def majority_tree(concept: Subset, hypotheses: Hypotheses, depth: int) -> Verdict[Tree[Split]]:
    """The trees of the best mixture, stacked, with the weighted majority at each leaf. It equals the concept.

    A branch that no point takes is left out, and a path ends once its vote is decided.
    """
    solution = game(concept, trees_over(hypotheses, depth)).value
    if solution.edge <= 0:
        raise InputError(f"the edge at depth {depth} is 0, so no vote of such trees gives the concept")
    if not solution.mixture:
        raise Undecided(f"the concept is a limit of trees of depth {depth}, so there is no mixture to vote")
    voters = sorted(solution.mixture, key=lambda voter: -voter[0])
    points = whole(concept.domain)

    def taken(path: Formula) -> bool:
        return bool(points.mask(path)) if points else satisfiable(concept.domain.formula, path)

    def stacked(at: int, tree: Tree[Split], path: Formula, ayes: Rational, noes: Rational) -> Tree[Split]:
        if isinstance(tree, Leaf):
            share = voters[at][0]
            ayes, noes = (ayes + share, noes) if tree.label else (ayes, noes + share)
            if max(ayes, noes) >= HALF:
                return Leaf(ayes >= HALF)
            return stacked(at + 1, voters[at + 1][1], path, ayes, noes)
        sides = ((tree.yes, tree.test.formula), (tree.no, negate(tree.test.formula)))
        paths = ((branch, all_of([path, side])) for branch, side in sides)
        below = [stacked(at, branch, longer, ayes, noes) for branch, longer in paths if taken(longer)]
        return below[0] if below[0] == below[-1] else Node(tree.test, *below)

    tree = stacked(0, voters[0][1], all_of([]), 0, 0)
    claim = Member(concept, Algebra(with_limits(hypotheses, tree), trees.depth(tree)), True)
    return Verdict(tree, (prove(claim, ByTree(tree)),))
