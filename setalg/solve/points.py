"""Finding members of a set: the simplest, the first, a grid that holds them all, or endlessly many."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice

from setalg.kernel.logic.formulas import (
    FALSE,
    Compare,
    Formula,
    all_of,
    any_of,
    conjuncts,
    exists,
    free_variables,
    is_linear,
    le,
    ne,
    negate,
    substitute,
)
from setalg.kernel.logic.solver import Solver, values_of
from setalg.kernel.logic.terms import Number, Sort, Term, Var, sign, term
from setalg.kernel.rules.sets.relations import STEP, Grid, opened, unlisted
from setalg.kernel.values.derived import any_ray
from setalg.kernel.values.domain import Point, Subset, listing
from setalg.kernel.values.finite import positions
from setalg.kernel.values.stump import Move, Ray
from setalg.solve.elimination import quantifier_free
from setalg.solve.line.form import BOTTOM, TOP, Cut, Line, plain, quotient
from setalg.solve.line.from_condition import line_of
from setalg.solve.minimise import smallest_in
from setalg.solve.roots import roots, simple_solution

_MOST_OTHERS = 200
_ROUNDS = 40


def as_line(subset: Subset) -> Line | None:
    """The normal form of a set of numbers, if it has one."""
    return line_of(subset.inside, subset.domain.variables[0]) if len(subset.domain.axes) == 1 else None


def _simplest_between(low: Cut, high: Cut) -> Number:
    """The fraction of least denominator in a span of numbers that are not negative, by continued fractions."""
    whole = quotient(low.value, 1) + 1 if low.after else -quotient(-low.value, 1)
    if Cut(0, whole) < high:
        return whole
    if not high.tier and sign(high.value - low.value) == 0:
        return low.value
    below, above = (plain(end.value - whole + 1) for end in (low, high))
    start = Cut(0, _inverse(above), not high.after)
    return (
        whole
        - 1
        + _inverse(_simplest_between(start, Cut(0, _inverse(below), not low.after) if below else TOP))
    )


def _inverse(value: Number) -> Number:
    return plain(1 / (value if isinstance(value, Term) else Fraction(value)))


def _plain_numbers(numbers: Line) -> Iterator[Number]:
    """The simplest number of the spans nearest to 0, on either side."""
    for span in islice(numbers.spans(Cut(0, 0)), 8):
        yield _simplest_between(*span)
    end = numbers.last(Cut(0, 0))
    if end != BOTTOM:
        start = (~numbers).last(end)
        mirrored = TOP if start == BOTTOM else Cut(0, -start.value, not start.after)
        yield (
            end.value - 1
            if numbers.whole
            else -_simplest_between(Cut(0, -end.value, not end.after), mirrored)
        )


def simplest(subset: Subset) -> Point | None:
    """A member near the origin and with small denominators, or None if there is none.

    On ℚ it may be irrational, since the solver reads ℚ as ℝ.
    """
    if subset.formula == FALSE:
        return None
    usual, sample = unlisted(subset)
    if sample.points and ((other := simplest(usual)) is None or other in subset):
        found = [sample.points[at] for at in positions(sample.mask(subset.formula))]
        return min([*found, *([other] if other else [])], key=_awkwardness, default=None)
    if (numbers := as_line(subset)) is None:
        return smallest_in(subset.domain, subset.formula)
    return min(((plain(value),) for value in _plain_numbers(numbers)), key=_awkwardness, default=None)


def _awkwardness(point: Point) -> tuple[float, Number, int]:
    denominator = max(math.inf if isinstance(value, Term) else value.denominator for value in point)
    return denominator, sum(max(value, -value) for value in point), sum(value < 0 for value in point)


def first(subset: Subset) -> Point | None:
    """The first member in lexicographic order of a set that is not empty, or None if none is found."""
    variables, formula, found = subset.domain.variables, subset.inside, []
    for at, variable in enumerate(variables):
        values = line_of(formula, variable) if at + 1 == len(variables) else None
        if values is None and (variable.sort is not Sort.Z or is_linear(formula)):
            values = line_of(quantifier_free(exists(variables[at + 1 :], formula)), variable)
        value: Number | None
        if values is None:
            value = _least_integer(formula, variable) if variable.sort is Sort.Z else None
        else:
            start = values.first()
            value = None if start.tier or start.after else start.value
        if value is None:
            return None
        found.append(value)
        formula = substitute(formula, {variable: value})
    return tuple(found)


def _least_integer(formula: Formula, variable: Var) -> int | None:
    """Search downwards with growing steps, and then by halves."""
    solver, x = Solver(formula), variable.term
    if (model := solver.solve()) is None:
        return None
    high, step = int(term(model[variable]).constant), 2
    while solver.satisfiable(le(x, high - step)):
        if (step := step * step).bit_length() > 20_000:
            return None
    low = high - step
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if solver.satisfiable(le(x, middle)) else (middle, high)
    return high


def endless_ray(subset: Subset) -> Ray | None:
    """A ray whose points end up in the set, or None."""
    variables = subset.domain.variables
    if (numbers := as_line(subset)) is not None:
        if (start := numbers.last()) == TOP or numbers.first() == BOTTOM:
            side, shape = (1, numbers.segments[-1][1]) if start == TOP else (-1, numbers.segments[0][1])
            tail = Line(numbers.whole, ((BOTTOM, shape),))
            value = _simplest_between(*next(tail.spans(Cut(0, 0))))
            return Ray((plain(value),), (Move(True, (side,)),))
        return None if numbers.whole else _closing_in(numbers)
    ray = any_ray(variables, "endless", Sort.R)
    for steps, far in ((ray.far, True), (ray.near, False)):
        still = {step: 0 for step in (*ray.far.values(), *ray.near.values()) if step not in steps.values()}
        moving = any_of(ne(step.term, 0) for step in steps.values())
        model = simple_solution(all_of([moving, substitute(ray.settle(subset.inside), still)]), ray.variables)
        if model is not None:
            direction = [model[steps[v]] if v in steps else 0 for v in variables]
            rational = tuple(step for step in direction if not isinstance(step, Term))
            return Ray(values_of(ray.base, model), (Move(far, rational),))
    return None


def _closing_in(numbers: Line) -> Ray | None:
    """A ray into an interval of a bounded set. If a segment holds one, it does so within its first period."""
    for start, shape in numbers.segments[1:]:
        for low, high in islice(numbers.spans(start), 2 + len(shape.cuts)):
            if high.tier or sign(high.value - low.value):
                return Ray((low.value,), (Move(False, (1,)),))
    return None


def curves(subset: Subset) -> Iterator[tuple[Term, ...]]:
    """Guesses at a curve in the set: one variable runs off or closes in, and equations give the others."""
    variables, condition = opened(subset)
    if (model := simple_solution(condition, variables)) is None:
        return
    for driver in reversed(variables):
        paths = [STEP.term + 1, STEP.term + 1000]
        paths += [] if driver.sort is Sort.Z else [1 / (STEP.term + 2), 1 / (STEP.term + 1000)]
        for path in paths:
            for side in (1, -1):
                yield from _completed({driver: path * side + model[driver]}, condition, variables, model)


def _completed(
    known: dict[Var, Term], condition: Formula, variables: Sequence[Var], model: dict[Var, Number]
) -> Iterator[tuple[Term, ...]]:
    for part in conjuncts(substitute(condition, known)):
        unknown = free_variables(part) - {STEP}
        if isinstance(part, Compare) and part.relation == "=" and len(unknown) == 1:
            for root in roots(part.term, min(unknown)):
                yield from _completed({**known, min(unknown): root}, condition, variables, model)
            return
    yield tuple(known.get(variable, term(model[variable])) for variable in variables)


def enclosing_grid(subset: Subset) -> Grid | None:
    """A finite grid that holds the set, grown until the solver finds no member outside it."""
    domain = subset.domain
    if (numbers := as_line(subset)) is not None:
        return _grid_of(numbers)
    solver, grid = Solver(subset.inside), Grid(1, -1)
    whole = all(axis.sort is Sort.Z for axis in domain.axes) and opened(subset)[1] == subset.inside
    for _ in range(_ROUNDS if whole else _MOST_OTHERS):
        covered = any_of([grid.regular(domain), listing(domain, grid.others).formula])
        if (model := solver.solve(negate(covered))) is None:
            return grid
        point = values_of(domain.variables, model)
        rational = [value for value in point if not isinstance(value, Term)]
        if len(rational) < len(point) or not (whole or is_linear(subset.inside)):
            grid = Grid(grid.denominator, grid.reach, (*grid.others, point))
            continue
        denominator = math.lcm(grid.denominator, *(value.denominator for value in rational))
        size = max(
            Fraction(grid.reach, grid.denominator), *(abs(Fraction(value)) for value in rational), Fraction(1)
        )
        if size.numerator.bit_length() + denominator.bit_length() > 40_000:
            return None
        grid = Grid(
            denominator,
            math.ceil(size * (2 if size < 64 or not is_linear(subset.inside) else size) * denominator),
            grid.others,
        )
    return None


def _grid_of(numbers: Line) -> Grid | None:
    if not numbers:
        return Grid(1, -1)
    low, high = numbers.first(), numbers.last()
    if low.tier or high.tier:
        return None
    values: list[Number] = []
    for start, _, shape in () if numbers.whole else numbers.stretches():
        values += [start.value, shape.period, *(change.value for change in shape.cuts)]
    denominator = math.lcm(*(value.denominator for value in values if not isinstance(value, Term)))
    reach = (quotient(max(-low.value, high.value), 1) + 1) * denominator
    if not any(isinstance(value, Term) for value in values):
        return Grid(denominator, reach)
    if (points := numbers.points(_MOST_OTHERS)) is not None:
        return Grid(1, -1, tuple((value,) for value in points))
    if any(isinstance(change.value, Term) for _, shape in numbers.segments for change in shape.cuts):
        return None
    return Grid(denominator, reach, tuple((v,) for v in dict.fromkeys(values) if isinstance(v, Term)))
