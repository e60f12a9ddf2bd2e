"""Distributions made from others, and seeded samples."""

from __future__ import annotations

import math
import random
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from typing import TypeVar

from setalg import limits
from setalg.errors import InputError, Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import TRUE, Formula, all_of, any_of, eq, exists, ne, negate
from setalg.kernel.logic.terms import Number, Rational
from setalg.kernel.values import distribution as closed
from setalg.kernel.values.distribution import Distribution, Series
from setalg.kernel.values.domain import Domain, Point, Subset, listing
from setalg.kernel.values.series import geometric, runs
from setalg.kernel.wellformed import Value, map_values

T = TypeVar("T")

BY_SYMPY = "the sums of the distribution's masses rest on sympy, and are not checked by the kernel"


def caveat(distribution: Distribution) -> str:
    """Check a distribution, and say what that rests on unless the kernel can repeat it."""
    try:
        closed.check(distribution)
    except Undecided:
        budget.spend()
        from setalg.subjects.loss import series as sums

        sums.check(distribution)
        return BY_SYMPY
    return ""


def head(distribution: Distribution, length: int) -> dict[Point, Fraction]:
    """The listed masses and about `length` of each series. No point gets more than its probability."""
    if not caveat(distribution):
        return closed.head(distribution, length)
    from setalg.subjects.loss import series as sums

    return sums.head(distribution, length)


def mass(distribution: Distribution, formula: Formula) -> Number:
    """The probability of a condition in the domain's variables."""
    if not caveat(distribution):
        return closed.mass(distribution, formula)
    from setalg.subjects.loss import series as sums

    return sums.summed(distribution, formula)


def support(distribution: Distribution) -> Subset:
    """The points of positive mass."""
    domain = distribution.domain
    parts = [listing(domain, (point for point, _ in distribution.masses)).formula]
    for series in distribution.series:
        positive = any_of(ne(part, 0) for part in geometric(series.mass, series.index).values())
        here = map(eq, (variable.term for variable in domain.variables), series.point)
        parts.append(exists(series.indices, all_of([series.guard, positive, *here])))
    return Subset(domain, any_of(parts))


def mixture(parts: Sequence[tuple[Rational, Distribution]]) -> Distribution:
    """Σ weight·distribution."""
    for weight, part in parts:
        caveat(part)
        if weight < 0:
            raise InputError(f"the weight {weight} of a mixture is negative")
        if part.domain != parts[0][1].domain:
            raise InputError("the distributions of a mixture must share one domain")
    if (whole := sum(weight for weight, _ in parts)) != 1:
        raise InputError(f"the weights of the mixture sum to {whole}, not to 1")
    return closed.combined(parts[0][1].domain, [(weight, part, TRUE) for weight, part in parts if weight])


def conditioned(distribution: Distribution, event: Subset) -> Distribution:
    """P( · | event)."""
    if not (share := mass(distribution, event.formula)):
        raise InputError("a distribution cannot be conditioned on a set of probability 0")
    return closed.combined(distribution.domain, [(Fraction(1) / share, distribution, event.formula)])


def balanced(distribution: Distribution, concept: Subset) -> Distribution:
    """The distribution that gives each label ½, and is proportional to P within each label."""
    sides = [(mass(distribution, side), side) for side in (concept.formula, negate(concept.formula))]
    if not all(share for share, _ in sides):
        raise InputError(
            "a distribution has a balanced version only if both labels have positive probability"
        )
    return closed.combined(
        distribution.domain, [(Fraction(1, 2) / share, distribution, side) for share, side in sides]
    )


def restricted(item: T, natural: Subset) -> T:
    """A set, family or distribution on the natural domain of a partial concept. P is conditioned on it."""
    domain = Domain(natural.domain.axes, natural.inside)

    def move(value: Value) -> Value:
        return domain if isinstance(value, Domain) else replace(value, domain=domain)

    if isinstance(item, Distribution):
        return map_values(conditioned(item, natural), move)  # type: ignore[return-value]
    return map_values(item, move)


def quantiles(weights: dict[Point, Fraction], size: int) -> list[Point]:
    """The points at the shares 1/2m, 3/2m, … of the weight, in lexicographic order."""
    points = sorted(weights)
    ends = list(accumulate(weights[point] for point in points))
    return [
        points[bisect_left(ends, ends[-1] * Fraction(2 * at + 1, 2 * size))] for at in range(size) if ends
    ]


def sample(distribution: Distribution, count: int, seed: int) -> list[Point]:
    """Independent draws, the same for the same seed. An infinite support is never cut off."""
    if not 0 <= count <= limits.LISTED:
        raise InputError(f"a sample has from 0 to {limits.LISTED:,} points, not {count}")
    caveat(distribution)
    generator = random.Random(seed)
    if not distribution.series:
        unit = math.lcm(*(weight.denominator for _, weight in distribution.masses))
        ends = list(accumulate(int(weight * unit) for _, weight in distribution.masses))
        return [distribution.masses[bisect_right(ends, generator.randrange(unit))][0] for _ in range(count)]
    if (
        len(distribution.series) == 1
        and not distribution.masses
        and not distribution.series[0].mass.variables
    ):
        return _evenly(distribution.series[0], count, generator)
    return _by_inversion(distribution, [Fraction(generator.getrandbits(128), 1 << 128) for _ in range(count)])


def _evenly(series: Series, count: int, generator: random.Random) -> list[Point]:
    found = runs(series.guard, series.index)
    starts = [0, *accumulate(run.length or 0 for run in found)]
    places = (generator.randrange(starts[-1]) for _ in range(count))
    numbered = ((bisect_right(starts, place) - 1, place) for place in places)
    return [
        series.point_at((found[at].start + (place - starts[at]) * found[at].step,)) for at, place in numbered
    ]


def _by_inversion(distribution: Distribution, draws: list[Fraction]) -> list[Point]:
    """Lay the masses of ever longer heads end to end, until they pass every draw."""
    laid: dict[Point, Fraction] = {}
    points, ends, length = list[Point](), [Fraction(0)], 16
    while ends[-1] <= max(draws, default=-1):
        if length > limits.LISTED:
            raise Undecided(f"a draw lies beyond the first {limits.LISTED:,} points of the distribution")
        longer = head(distribution, length)
        for point, weight in longer.items():
            points.append(point)
            ends.append(ends[-1] + weight - laid.get(point, 0))
        laid, length = longer, 2 * length
    return [points[bisect_right(ends, draw) - 1] for draw in draws]


def same(first: Distribution, second: Distribution) -> bool:
    """Whether every point has the same mass. Series are compared by form, then at their first points."""
    if first.domain.axes != second.domain.axes:
        return False
    if (first.masses, first.series) == (second.masses, second.series):
        return True
    if not first.series and not second.series:
        return False
    for point in (*head(first, 16), *head(second, 16)):
        here = listing(first.domain, [point]).formula
        if mass(first, here) != mass(second, here):
            return False
    raise Undecided("the distributions are written differently, and agree on their first points")
