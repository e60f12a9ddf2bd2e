"""A class and a concept seen on finitely many weighted points, where the exact tree solver applies."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from setalg.errors import InputError, Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Formula, all_of, negate
from setalg.kernel.logic.terms import Rational
from setalg.kernel.rules.loss import Component, ErrsAtLeast, Recount, SameCells
from setalg.kernel.rules.membership.trichotomy import Member, tree_formula
from setalg.kernel.rules.words.automatic import tree_rule
from setalg.kernel.values.distribution import Distribution, listed, mass
from setalg.kernel.values.domain import Point, Subset
from setalg.kernel.values.family import Family
from setalg.kernel.values.finite import Sample, positions, refine, stumps_of
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.levels import Level, Reach, level
from setalg.kernel.values.series import runs
from setalg.kernel.values.stump import Split, Stump
from setalg.kernel.values.tree import Leaf, Node, Tree, map_tests, tests
from setalg.solve.optimal.solver import DEEPEST, optimal_tree, optimal_trees
from setalg.solve.simplify import simplify
from setalg.subjects.loss import work
from setalg.subjects.loss.distributions import caveat, head
from setalg.subjects.membership.traces import traces

_LISTED_CLASS = 64


@dataclass(frozen=True, eq=False)
class View:
    """The traces of a class on some points. A tree's tests are positions in `masks`."""

    concept: Subset
    hypotheses: Hypotheses
    sample: Sample
    masks: tuple[int, ...]
    stumps: tuple[Stump, ...]
    fact: Fact

    @cached_property
    def positive(self) -> int:
        """The points in the concept."""
        return self.sample.mask(self.concept.formula)

    @cached_property
    def labels(self) -> list[bool]:
        """Whether each point is in the concept."""
        return [bool(self.positive >> row & 1) for row in range(len(self.sample.points))]

    @cached_property
    def passes(self) -> list[list[bool]]:
        """Whether each point passes each test."""
        return [[bool(mask >> row & 1) for mask in self.masks] for row in range(len(self.labels))]

    def ones(self, tree: Tree[int]) -> int:
        """The points that a tree labels 1."""
        if isinstance(tree, Leaf):
            return self.sample.everything if tree.label else 0
        mask = self.masks[tree.test]
        return (mask & self.ones(tree.yes)) | (~mask & self.ones(tree.no))

    def concrete(self, tree: Tree[int]) -> Tree[Split]:
        """The tree with a hypothesis in place of each trace."""
        splits = {test: split_of(self.hypotheses, self.stumps[test]) for test in set(tests(tree))}
        return map_tests(tree, splits.__getitem__)

    def optima(self, weights: Sequence[Rational]) -> Iterator[tuple[Tree[int], Fraction]]:
        """A best tree and its error at the depths 0, 1, 2, …, until no deeper tree is better."""
        return ((best.tree, best.error) for best in optimal_trees(self.passes, self.labels, None, weights))

    def forced(self, weights: Sequence[Rational]) -> Fraction:
        """The error that every tree makes: the lighter label of each atom."""
        atoms = refine([self.sample.everything], *frozenset(self.masks))
        sides = (
            (weigh(weights, atom & self.positive), weigh(weights, atom & ~self.positive)) for atom in atoms
        )
        return sum(map(min, sides), Fraction(0))

    def best(self, target: Level, weights: Sequence[Rational]) -> tuple[Tree[int], Fraction]:
        """A member of a level with the least error, and that error."""
        if target.reach is Reach.DEPTH:
            best = optimal_tree(self.passes, self.labels, target.depth, weights)
            return best.tree, best.error
        if target.reach is not Reach.MEMBERS:
            return self._separating(self.sample.everything, weights, DEEPEST), self.forced(weights)
        if not self.masks:
            raise InputError("the class is empty, so it has no best member")
        error, test = min((weigh(weights, mask ^ self.positive), at) for at, mask in enumerate(self.masks))
        return Node(test, Leaf(True), Leaf(False)), error

    def _separating(self, rows: int, weights: Sequence[Rational], levels: int) -> Tree[int]:
        """A tree that halves the rows until each leaf is pure or an atom."""
        budget.spend(len(self.masks))
        ones = rows & self.positive
        sizes = (min((rows & mask).bit_count(), (rows & ~mask).bit_count()) for mask in self.masks)
        size, test = max(((size, at) for at, size in enumerate(sizes)), default=(0, 0))
        if ones in (0, rows) or not size:
            return Leaf(weigh(weights, ones) > weigh(weights, rows ^ ones))
        if not levels:
            raise Undecided(f"trees deeper than {DEEPEST} levels are not built")
        yes, no = (
            self._separating(rows & side, weights, levels - 1)
            for side in (self.masks[test], ~self.masks[test])
        )
        return yes if yes == no else Node(test, yes, no)


def view(concept: Subset, hypotheses: Hypotheses, points: Sequence[Point]) -> View:
    """The class's traces on the points, with the fact that there are no others."""
    verdict = traces(hypotheses, tuple(points))
    found = verdict.value
    sample = Sample(concept.domain, points)
    return View(concept, hypotheses, sample, tuple(found), tuple(found.values()), verdict.facts[0])


def weigh(weights: Sequence[Rational], rows: int) -> Fraction:
    """The weight of a bit set of rows."""
    return Fraction(sum(weights[row] for row in positions(rows)))


def split_of(hypotheses: Hypotheses, stump: Stump) -> Split:
    """A stump with its set in readable form."""
    return Split(stump, simplify(Subset(hypotheses.domain, stump.body(hypotheses))).formula)


def formula_of(tree: Tree[Split]) -> Formula:
    """The condition under which a tree says 1."""
    return tree_formula(map_tests(tree, lambda split: split.formula))


def membership(tree: Tree[Split], family: Family) -> Fact:
    """That the set which a tree computes lies in the family."""
    computed = Subset(level(family).hypotheses.domain, formula_of(tree))
    return prove(Member(computed, family, True), tree_rule(tree))


@dataclass(frozen=True, eq=False)
class Cut:
    """A distribution cut down to the points of `view`. The kernel recounts errors on the head of `finite`."""

    view: View
    weights: tuple[Fraction, ...]
    distribution: Distribution
    finite: Distribution
    terms: int

    @cached_property
    def tail(self) -> Fraction:
        """The mass that is left out."""
        return 1 - sum(self.weights, Fraction(0))

    def lower_bound(self, family: Family, error: Rational) -> Fact | None:
        """That every member errs that much, unless the sums rest on sympy or recounting is too much work."""

        def recount() -> Fact:
            share = Fraction(1) if self.distribution.series else 1 - self.tail
            claim = ErrsAtLeast(self.view.concept, family, self.finite, error / share)
            fact = prove(claim, Recount(self.terms), self.view.fact)
            if self.finite is self.distribution:
                return fact
            rule = SameCells() if self.distribution.series else Component(share)
            return prove(ErrsAtLeast(self.view.concept, family, self.distribution, error), rule, fact)

        return None if caveat(self.distribution) else budget.attempt(recount, work.RECOUNT)


def cut(concept: Subset, hypotheses: Hypotheses, distribution: Distribution, terms: int) -> Cut:
    """All of a finite support; one point for each cell of a small class; or else the first `terms` masses."""
    finite = distribution
    if distribution.series and not caveat(distribution):
        cells = budget.attempt(lambda: _by_cells(concept, hypotheses, distribution))
        finite = distribution if cells is None else cells
    masses: Mapping[Point, Fraction] = head(finite, terms)
    return Cut(view(concept, hypotheses, list(masses)), tuple(masses.values()), distribution, finite, terms)


def cut_to(
    concept: Subset, hypotheses: Hypotheses, distribution: Distribution, points: Collection[Point]
) -> Cut:
    """Some points of a listed distribution."""
    masses = {point: Fraction(weight) for point, weight in distribution.masses if point in points}
    share = sum(masses.values())
    given = (
        distribution if share == 1 else listed(concept.domain, ((p, m / share) for p, m in masses.items()))
    )
    return Cut(view(concept, hypotheses, list(masses)), tuple(masses.values()), distribution, given, 0)


def _by_cells(concept: Subset, hypotheses: Hypotheses, distribution: Distribution) -> Distribution | None:
    if (stumps := stumps_of(hypotheses, _LISTED_CLASS)) is None:
        return None
    cells = [cell for cell in (concept.formula, negate(concept.formula)) if mass(distribution, cell)]
    for stump in stumps:
        body = stump.body(hypotheses)
        halves = (all_of([cell, side]) for cell in cells for side in (body, negate(body)))
        cells = [half for half in halves if mass(distribution, half)]
    return listed(
        concept.domain, ((_point_in(cell, distribution), mass(distribution, cell)) for cell in cells)
    )


def _point_in(cell: Formula, distribution: Distribution) -> Point:
    domain = distribution.domain
    points = [point for point, _ in distribution.masses if domain.satisfies(cell, point)]
    for series in distribution.series:
        inside = all_of([series.guard, domain.at(cell, series.point)])
        points.extend(series.point_at((run.start,)) for run in runs(inside, series.index))
    return points[0]
