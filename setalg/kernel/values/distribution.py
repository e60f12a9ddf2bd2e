"""Discrete distributions: listed masses, and series of masses given by a formula."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import islice

from setalg import limits
from setalg.errors import InputError, Undecided
from setalg.kernel.logic import budget, words
from setalg.kernel.logic.formulas import TRUE, Formula, all_of, divides, free_variables, le, lt, negate
from setalg.kernel.logic.solver import Solver, solve, values_of
from setalg.kernel.logic.terms import Apply, Factor, Number, Rational, Sort, Term, Var, evaluate, term
from setalg.kernel.records import record
from setalg.kernel.values.derived import renamed
from setalg.kernel.values.domain import Domain, Point, Subset, WordAxis, listing
from setalg.kernel.values.finite import Sample, positions, solutions
from setalg.kernel.values.series import geometric, integers, runs, sum_over, value_at

_LISTED = 20_000
"""A uniform distribution on more integers than this is kept as a series."""
_SOLVED = 200


@record
class Series:
    """{ point -> mass : guard }, over integer `indices`. Indices that give one point add their masses."""

    indices: tuple[Var, ...]
    guard: Formula
    point: tuple[Term, ...]
    mass: Term

    @property
    def index(self) -> Var:
        """The only index."""
        if len(self.indices) != 1:
            raise Undecided("a sum over several indices has no closed form here")
        return self.indices[0]

    def point_at(self, place: Point) -> Point:
        """The point that belongs to values of the indices."""
        return tuple(evaluate(value, dict(zip(self.indices, place, strict=True))) for value in self.point)


@record
class Distribution:
    """The sum of the listed `masses` and of the `series`. The functions that build one check it."""

    domain: Domain
    masses: tuple[tuple[Point, Rational], ...]
    series: tuple[Series, ...] = ()


def _shown(domain: Domain, point: Point) -> str:
    names = [
        f'"{words.decoded(value)}"'
        if isinstance(axis, WordAxis)
        else axis.names[value]
        if isinstance(value, int) and 0 <= value < len(axis.names)
        else str(value)
        for axis, value in zip(domain.axes, point, strict=False)
    ]
    return names[0] if len(names) == 1 else f"({', '.join(names)})"


def _sum(series: Series, condition: Formula) -> Fraction:
    parts, result = geometric(series.mass, series.index), Fraction(0)
    for run in runs(all_of([series.guard, condition]), series.index):
        if (summed := sum_over(parts, series.index, run)) is None:
            raise InputError("the masses do not sum to 1: their sum diverges")
        result += summed
    return result


def mass(distribution: Distribution, formula: Formula) -> Fraction:
    """The probability of a condition in the domain's variables. Raises `Undecided` without a closed form.

    >>> from setalg.kernel.logic.terms import apply
    >>> from setalg.kernel.values.domain import Axis
    >>> n, integers = Var("n", Sort.Z), Domain((Axis(Sort.Z),))
    >>> halving = by_formula(integers, Series((n,), lt(0, n.term), (n.term,), apply("power", 2, -n.term)))
    >>> mass(halving, divides(2, integers.variables[0].term))
    Fraction(1, 3)
    """
    domain, masses = distribution.domain, distribution.masses
    inside = Sample(domain, (point for point, _ in masses)).mask(formula)
    listed_part = sum(masses[at][1] for at in positions(inside))
    return Fraction(
        listed_part + sum(_sum(one, domain.at(formula, one.point)) for one in distribution.series)
    )


def head(distribution: Distribution, length: int) -> dict[Point, Fraction]:
    """The listed masses and the first `length` of each series. No point gets more than its probability."""
    found: dict[Point, Fraction] = {}
    pairs = list(distribution.masses)
    for series in distribution.series:
        parts = geometric(series.mass, series.index)
        for place in islice(integers(series.guard, series.index), length):
            budget.spend()
            pairs.append((series.point_at((place,)), value_at(parts, series.index, place)))
    for point, weight in pairs:
        if weight:
            found[point] = found.get(point, Fraction(0)) + weight
    return found


def check_support(domain: Domain, series: Series) -> None:
    """Raise `InputError` if a series is malformed or has a point outside the domain."""
    used = free_variables(series.guard).union(*(value.variables for value in (*series.point, series.mass)))
    if len(series.point) != len(domain.axes) or not used <= set(series.indices):
        raise InputError("a series of masses has a stray variable, or points of the wrong length")
    if any(index.sort is not Sort.Z for index in series.indices):
        raise InputError(
            "the masses of a distribution must be numbered by integers",
            hint="Give the variable a range, as in {1/n -> 2^-n : n in N+}.",
        )
    legal = [domain.at(domain.formula, series.point)]
    for value, axis in zip(series.point, domain.axes, strict=True):
        if axis.sort is Sort.Z:
            legal.append(divides(1, value))
        elif not value.sort.within(axis.sort):
            raise Undecided("it is not known whether the points of the distribution are rational")
    stray = all_of([series.guard, negate(all_of(legal))])
    places: list[Point]
    if len(series.indices) == 1:
        places = [(run.start,) for run in runs(stray, series.index)]
    else:
        places = [] if (model := solve(stray)) is None else [values_of(series.indices, model)]
    for place in places:
        raise InputError(
            f"the distribution has mass at {_shown(domain, series.point_at(place))}, which is outside X"
        )


def check_listed(distribution: Distribution) -> None:
    """Raise `InputError` if a listed mass is negative or lies outside the domain."""
    domain = distribution.domain
    for point, weight in distribution.masses:
        if point not in domain:
            raise InputError(f"the distribution has mass at {_shown(domain, point)}, which is outside X")
        if weight < 0:
            raise InputError(f"the mass {weight} at {_shown(domain, point)} is negative")


@lru_cache(maxsize=64)
def check(distribution: Distribution) -> None:
    """Raise `InputError` unless it is a distribution, or `Undecided` if closed forms cannot tell."""
    domain = distribution.domain
    check_listed(distribution)
    for series in distribution.series:
        check_support(domain, series)
        parts = geometric(series.mass, series.index)
        for polynomial in parts.values():
            for run in runs(all_of([series.guard, lt(polynomial, 0)]), series.index):
                if (weight := value_at(parts, series.index, run.start)) >= 0:
                    raise Undecided("it is not known whether every mass is positive")
                raise InputError(
                    f"the mass {weight} at {_shown(domain, series.point_at((run.start,)))} is negative"
                )
    if (whole := mass(distribution, TRUE)) != 1:
        raise InputError(f"the masses sum to {whole}, not to 1")


def listed(domain: Domain, pairs: Iterable[tuple[Point, Number]]) -> Distribution:
    """The distribution with the given rational masses, each point named once."""
    masses: dict[Point, Rational] = {}
    for point, value in pairs:
        if isinstance(weight := term(value).number, Term):
            raise InputError(f"the mass at {_shown(domain, point)} is not a rational number")
        if point in masses:
            raise InputError(f"the point {_shown(domain, point)} is given a mass twice")
        masses[point] = weight
    distribution = Distribution(domain, tuple(sorted(pair for pair in masses.items() if pair[1])))
    check(distribution)
    return distribution


def by_formula(domain: Domain, series: Series) -> Distribution:
    """{ point -> mass : guard }. What closed forms cannot check here is checked when it is first used."""
    if (masses := written_out(series)) is not None:
        return listed(domain, masses.items())
    distribution = Distribution(domain, (), _without_maxima(series))
    budget.attempt(lambda: check(distribution))
    return distribution


def _without_maxima(series: Series) -> tuple[Series, ...]:
    """One series for each case of every `max` or absolute value in the mass."""
    larger = next((f for f in series.mass.factors() if isinstance(f, Apply) and f.function == "max"), None)
    if larger is None:
        return (series,)
    budget.spend()
    left, right = larger.arguments
    parts = []
    for case, side in ((le(right, left), left), (lt(left, right), right)):
        values: dict[Factor, Number] = {larger: side}
        parts.append(replace(series, guard=all_of([series.guard, case]), mass=series.mass.substitute(values)))
    return tuple(simple for part in parts for simple in _without_maxima(part))


def written_out(series: Series) -> dict[Point, Rational] | None:
    """The masses of a short series, if they are all rational."""
    if (places := solutions(series.guard, series.indices, _LISTED)) is None:
        return None
    masses: dict[Point, Rational] = {}
    for place in places:
        budget.spend()
        weight, point = (
            evaluate(series.mass, dict(zip(series.indices, place, strict=True))),
            series.point_at(place),
        )
        if isinstance(weight, Term):
            return None
        masses[point] = masses.get(point, 0) + weight
    return masses


def _solved_for(subset: Subset) -> list[Point] | None:
    """The points of a small set whose form does not list them, such as a disc or a list with √2."""
    solver, points = Solver(subset.inside), list[Point]()
    while (model := solver.solve()) is not None:
        points.append(values_of(subset.domain.variables, model))
        if len(points) > _SOLVED or points[-1] not in subset:
            return None
        solver.add(negate(listing(subset.domain, points[-1:]).formula))
    return points


def uniform(subset: Subset) -> Distribution:
    """Equal masses on the points of a finite set."""
    domain = subset.domain
    points = solutions(subset.inside, domain.variables, _LISTED)
    if points is None and [axis.sort for axis in domain.axes] == [Sort.Z]:
        index = Var("x", Sort.Z)
        guard = renamed(subset.inside, domain.variables, [index])
        found = runs(guard, index)
        size = sum(run.length or 0 for run in found)
        if all(run.length for run in found):
            if size > _LISTED:
                return Distribution(
                    domain, (), (Series((index,), guard, (index.term,), term(Fraction(1, size))),)
                )
            points = [(value,) for run in found for value in run]
    elif points is None:
        points = solutions(subset.inside, domain.variables) or budget.attempt(
            lambda: _solved_for(subset), budget.SECOND
        )
    if points is None and not any(axis.sort is not Sort.R for axis in domain.axes):
        raise Undecided(
            "uniform on infinitely many real points serves only in `loss` and `probability`, in the language"
        )
    if points is None:
        raise InputError(
            f"uniform needs a finite set: up to {limits.LISTED:,} points, with a bound on each coordinate",
            hint="For infinitely many points give their masses, as in {x -> 2^-(x+1) : x in N}.",
        )
    if not points:
        raise InputError("there is no uniform distribution on the empty set")
    return listed(domain, ((point, Fraction(1, len(points))) for point in points))


def empirical(domain: Domain, points: Sequence[Point]) -> Distribution:
    """The frequencies of the points of a sample."""
    if not points:
        raise InputError("a sample without points has no frequencies")
    return listed(domain, ((point, Fraction(times, len(points))) for point, times in Counter(points).items()))


def combined(domain: Domain, parts: Sequence[tuple[Number, Distribution, Formula]]) -> Distribution:
    """Σ weight·(distribution cut to a condition). The caller sees to it that the total is 1."""
    masses: dict[Point, Rational] = {}
    series = []
    for weight, part, condition in parts:
        for at in positions(Sample(domain, (point for point, _ in part.masses)).mask(condition)):
            if isinstance(weight, Term):
                raise Undecided("a listed mass would not be rational")
            point, own = part.masses[at]
            masses[point] = masses.get(point, 0) + weight * own
        for one in part.series:
            guard = all_of([one.guard, domain.at(condition, one.point)])
            cut = Series(one.indices, guard, one.point, one.mass * weight)
            if (few := written_out(cut)) is None:
                series.append(cut)
            for point, own in (few or {}).items():
                masses[point] = masses.get(point, 0) + own
    if not series:
        return listed(domain, masses.items())
    return Distribution(domain, tuple(sorted(pair for pair in masses.items() if pair[1])), tuple(series))
