"""VC dimension, growth and losses, from their definitions."""

from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, pairwise
from math import comb

from setalg.kernel.logic.formulas import TRUE, all_of, any_of, le, lt, substitute
from setalg.kernel.logic.terms import Sort, evaluate, total
from setalg.kernel.values.domain import Subset, in_order
from setalg.kernel.values.family import Algebra, Closure, Sigma
from tests.support.oracle.counting import family_size
from tests.support.oracle.families import hard
from tests.support.oracle.sentences import Unknown, first_known, fresh, is_true, new, some, terms
from tests.support.oracle.sets import INFINITE, cells, contains, gives, mask_of, points_of, size, traces

SLACK = Fraction(1, 10**9)
"""A series is summed until less than this much mass is left, and compared to within what is left."""


def _on_some_points(hypotheses, count, condition):
    domain = hypotheses.domain
    variables = [fresh(domain.variables) for _ in range(count)]
    points = [terms(point) for point in variables]
    inside = (domain.at(domain.formula, point) for point in points)
    ordered = (in_order(*pair) for pair in pairwise(points))
    return is_true(some(sum(variables, ()), *inside, *ordered, condition(points)))


def _most_traces(hypotheses, count):
    points = points_of(hypotheses.domain)
    found = traces(hypotheses, points)
    chosen = (
        sum(1 << at for at in places) for places in combinations(range(len(points)), min(count, len(points)))
    )
    return max(len({trace & mask for trace in found}) for mask in chosen)


@lru_cache(maxsize=1000)
def shatters_some(hypotheses, count):
    """Whether some `count` points are shattered."""

    def realised(masks):
        return _on_some_points(hypotheses, count, lambda p: all_of(gives(hypotheses, p, m) for m in masks))

    alternating = [(2**count - 1) // 3, 2**count - 1 - (2**count - 1) // 3, 0, 2**count - 1]
    return first_known(
        lambda: _most_traces(hypotheses, count) == 2**count,
        lambda: None if realised(alternating) else False,
        lambda: realised(range(2**count)) if count <= 5 else None,
    )


def dimension_below(hypotheses, bound):
    """The VC dimension, or `bound` if that is less."""
    count = 0
    while count <= bound and shatters_some(hypotheses, count):
        if (count := count + 1) > 12:
            raise Unknown
    return count - 1


def has_traces(hypotheses, count, least):
    """Whether some set of at most `count` points has `least` traces or more."""
    count = min(count, size(Subset(hypotheses.domain, TRUE)))

    def counted(points):
        shares = [new(Sort.Q) for _ in range(2**count)]
        earned = (
            all_of([le(share.term, 1), any_of([le(share.term, 0), gives(hypotheses, points, mask)])])
            for mask, share in enumerate(shares)
        )
        return some(shares, *earned, le(least, total(terms(shares))))

    def spread():
        domain = hypotheses.domain
        line = (tuple(k * (-1) ** (k * at) for at in range(len(domain.axes))) for k in range(1, 60))
        points = tuple(point for point in line if contains(Subset(domain, TRUE), point))[:count]
        return len(traces(hypotheses, points)) >= least or None

    def sauer():
        return sum(comb(count, k) for k in range(dimension_below(hypotheses, count) + 1)) >= least and None

    return first_known(
        lambda: False if count < 100 and least > 2**count else None,
        lambda: _most_traces(hypotheses, count) >= least,
        spread,
        lambda: family_size(hypotheses) >= least and None,
        sauer,
        lambda: _on_some_points(hypotheses, count, counted) if count <= 6 else None,
    )


class Weights:
    """A distribution's points with their masses, and the mass `left` of a series. `valid` says if it is one."""

    def __init__(self, distribution):
        pairs = list(distribution.masses)
        for series in distribution.series:
            if len(series.indices) != 1:
                raise Unknown
            places = [dict.fromkeys(series.indices, k) for k in sorted(range(-99, 100), key=abs)]
            for place in [place for place in places if is_true(substitute(series.guard, place))][:40]:
                pairs.append((tuple(evaluate(v, place) for v in series.point), evaluate(series.mass, place)))
        masses = {}
        for point, mass in pairs:
            masses[point] = masses.get(point, 0) + mass
        self.points, self.masses = tuple(masses), list(masses.values())
        self.left = 1 - sum(self.masses)
        if distribution.series and self.left >= SLACK:
            raise Unknown
        inside = all(contains(Subset(distribution.domain, TRUE), point) for point in self.points)
        self.valid = inside and min(self.masses, default=0) >= 0 <= self.left <= SLACK * len(
            distribution.series
        )

    def of(self, mask):
        return sum(mass for at, mass in enumerate(self.masses) if mask >> at & 1)

    def least_loss(self, concept, family):
        """The least loss of a member on the points, by trying every tree."""
        positive = mask_of(concept, self.points)
        while isinstance(family, Closure):
            family = family.base
        if not isinstance(family, (Algebra, Sigma)):
            return min((self.of(mask ^ positive) for mask in traces(family, self.points)), default=INFINITE)
        tests = traces(family.base, self.points)

        @cache
        def least(rows, depth):
            leaf = min(self.of(rows & positive), self.of(rows & ~positive))
            sides = {rows & test for test in tests} - {0, rows} if depth and leaf else ()
            return min([leaf, *(least(side, depth - 1) + least(rows ^ side, depth - 1) for side in sides)])

        if (depth := getattr(family, "depth", None)) is None:
            return sum(least(cell, 0) for cell in cells(tests, len(self.points)))
        if depth > 3 and len(self.points) > 12:
            raise Unknown
        return least((1 << len(self.points)) - 1, depth)


def has_edge(concept, family, edge):
    """On a small domain, whether the game between distributions and members has the value ½ − edge."""

    def game():
        points = points_of(concept.domain)
        positive, masses = mask_of(concept, points), [new(Sort.Q) for _ in points]
        losses = [
            total(m.term for at, m in enumerate(masses) if (t ^ positive) >> at & 1)
            for t in traces(family, points)
        ]
        mixture = [*(le(0, m.term) for m in masses), le(total(terms(masses)), 1), le(1, total(terms(masses)))]
        reached, passed = (
            is_true(some(masses, *mixture, *(below(Fraction(1, 2) - edge, loss) for loss in losses)))
            for below in (le, lt)
        )
        return reached and not passed

    def none():
        trees = isinstance(family, Algebra) and family.depth is not None
        return edge == 0 if trees and hasattr(family.base, "pieces") and hard(concept, family.base) else None

    return first_known(game, none)
