"""depth(ε | P) of equation (1), from ever larger parts of the support.

What errs on a part errs on the whole, so the depth that a part needs is a lower bound. It is the answer
as soon as a tree of that depth is accurate on the whole.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from setalg.errors import Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Formula, differ, negate
from setalg.kernel.logic.terms import Rational
from setalg.kernel.records import record
from setalg.kernel.rules.loss import ApproximateDepth, Shallowest
from setalg.kernel.values import tree as trees
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Point, Subset
from setalg.kernel.values.family import Algebra, Closure, Family
from setalg.kernel.values.finite import Sample, positions, stumps_of
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.levels import Reach, level
from setalg.kernel.values.stump import Split
from setalg.kernel.values.tree import Tree
from setalg.solve.verdict import INFINITE, Verdict, decision
from setalg.subjects.loss import work
from setalg.subjects.loss.decide import BY_SEARCH
from setalg.subjects.loss.distributions import caveat, head, quantiles, restricted, support
from setalg.subjects.loss.trees import achieved, approaching
from setalg.subjects.loss.weighted_points import Cut, cut, cut_to, formula_of
from setalg.subjects.membership.decide import least_depth, member, tree_in
from setalg.subjects.proportions import check_error

_LENGTHS = (4, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024)
_WIDE = 128
"""The solver lists traces in time quadratic in the points, so a longer list is first tried in part."""
_FIRST_POINTS = 16


@record
class _Miss:
    """A part of the support needs `depth`, but its best tree errs too much on the whole."""

    depth: int
    tree: Tree[Split]
    tail: Fraction


@decision
def approximate_depth(
    concept: Subset, family: Family, error: Rational, distribution: Distribution
) -> Verdict[int | float]:
    """The least depth of a tree over the family whose loss is at most `error`."""
    check_error(error)
    if distribution.series:
        if error == 0:
            return _on_the_support(concept, family, distribution)
        return _Question(concept, family, error, distribution).by_heads()
    return _Question(concept, family, error, distribution).by_parts()


class _Question:
    def __init__(self, concept: Subset, family: Family, error: Rational, distribution: Distribution) -> None:
        self.concept, self.family, self.error, self.distribution = concept, family, error, distribution
        self._missed: list[int] = []

    def by_heads(self) -> Verdict[int | float]:
        """Take ever more terms of each series."""
        for terms in _LENGTHS:
            budget.progress("points of the support", terms)
            found = self._on_part(partial(cut, self.concept, distribution=self.distribution, terms=terms))
            if not isinstance(found, _Miss):
                return found
            if terms == _LENGTHS[3] and sum(head(self.distribution, _LENGTHS[-1]).values()) < Fraction(1, 2):
                raise Undecided(f"the first {_LENGTHS[-1]} points hold too little of the distribution's mass")
            if found.tail < self.error / 2**32:
                break
        raise Undecided(
            f"the depth is at least {self._missed[-1]}, but the first {terms} points of the support do not show "
            "whether that depth reaches the error or only comes close to it"
        )

    def by_parts(self) -> Verdict[int | float]:
        """Take points of each label, then add some that the last tree got wrong, and some from all over."""
        everything, concept = head(self.distribution, 0), self.concept
        kept = set(everything)
        if len(kept) > _WIDE and stumps_of(level(self.family).hypotheses, len(kept)) is None:
            sides = (
                self._spread(everything, side, _FIRST_POINTS)
                for side in (concept.formula, negate(concept.formula))
            )
            kept = set().union(*sides)
        while True:
            budget.progress("points of the support", len(kept), len(everything))
            found = self._on_part(partial(cut_to, concept, distribution=self.distribution, points=kept))
            if not isinstance(found, _Miss):
                return found
            rest = {point: weight for point, weight in everything.items() if point not in kept}
            wrong = self._spread(rest, differ(formula_of(found.tree), concept.formula), 1 + len(kept) // 2)
            kept = kept.union(wrong, quantiles(rest, len(kept) // 4))
            kept = set(everything) if 2 * len(kept) > len(everything) else kept

    def _spread(self, masses: dict[Point, Fraction], within: Formula, count: int) -> list[Point]:
        sample = Sample(self.concept.domain, masses)
        inside = (sample.points[at] for at in positions(sample.mask(within)))
        return quantiles({point: masses[point] for point in inside}, count)

    def _on_part(self, cutting: Callable[[Hypotheses], Cut]) -> Verdict[int | float] | _Miss:
        everything = level(Algebra(self.family))
        first = cutting(everything.hypotheses)
        forced = (
            first.view.best(everything, first.weights)[1]
            if everything.reach is Reach.DEPTH
            else first.view.forced(first.weights)
        )
        if forced > self.error:
            return self._concluded(None, [first.lower_bound(Algebra(self.family), forced)])
        optima = []
        for optimum in self._by_depth(first, cutting):
            optima.append(optimum)
            budget.progress("depth", len(optima))
            if optimum[2] <= self.error:
                break
        depth, (part, best, _) = len(optima) - 1, optima[-1]
        tree = part.view.concrete(best)
        loss, fact = achieved(tree, self.concept, Algebra(self.family, depth), self.distribution, part.terms)
        if (upper := fact if loss <= self.error else self._by_limits(depth)) is None:
            return _Miss(depth, tree, first.tail)
        lowers = [
            before.lower_bound(Algebra(self.family, depth - 1), least) for before, _, least in optima[-2:-1]
        ]
        return self._concluded(depth, [upper, *lowers])

    def _by_depth(
        self, first: Cut, cutting: Callable[[Hypotheses], Cut]
    ) -> Iterator[tuple[Cut, Tree[int], Fraction]]:
        """At the depths 0, 1, 2, … the best tree over the family on a part, with its error there."""
        if level(self.family).reach is Reach.MEMBERS:
            yield from ((first, tree, error) for tree, error in first.view.optima(first.weights))
            return
        for depth in itertools.count():
            target = level(Algebra(self.family, depth))
            part = first if target.hypotheses == first.view.hypotheses else cutting(target.hypotheses)
            yield (part, *part.view.best(target, part.weights))

    def _by_limits(self, depth: int) -> Fact | None:
        """When a depth has missed twice: if the concept is a limit of such trees, one of them is accurate."""
        self._missed.append(depth)
        if self._missed.count(depth) != 2 or not isinstance(hypotheses := self.family, Hypotheses):
            return None

        def search() -> Fact | None:
            limit = tree_in(member(self.concept, Algebra(Closure(hypotheses), depth)).facts)
            if limit is None or trees.depth(limit) != depth:
                return None
            near = approaching(limit, self.concept, hypotheses, self.error, self.distribution)
            return near[1] if near else None

        return budget.attempt(search, work.APPROACHING_TREE)

    def _concluded(self, depth: int | None, bounds: list[Fact | None]) -> Verdict[int | float]:
        answer, proved = INFINITE if depth is None else depth, tuple(fact for fact in bounds if fact)
        if reason := caveat(self.distribution) or (BY_SEARCH if None in bounds else ""):
            return Verdict(answer, proved, reason)
        claim = ApproximateDepth(self.concept, self.family, self.distribution, self.error, depth)
        return Verdict(answer, (prove(claim, Shallowest(), *proved),))


def _on_the_support(concept: Subset, family: Family, distribution: Distribution) -> Verdict[int | float]:
    caveat(distribution)
    natural = support(distribution)
    exact = least_depth(restricted(concept, natural), restricted(family, natural))
    note = "the certificate is about the least depth on the support, where a tree without loss is exact"
    return Verdict(exact.value, exact.facts, exact.reason or note)
