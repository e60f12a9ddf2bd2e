"""The members of a countable set, one by one, in an order that reaches each of them."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain, count, islice

from setalg.errors import InputError, Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    FALSE,
    Formula,
    all_of,
    any_of,
    conjuncts,
    divides,
    free_variables,
    holds,
    is_linear,
    le,
    ne,
    negate,
    solved_for,
    substitute,
)
from setalg.kernel.logic.solver import Solver, needs_automata, solve, values_of
from setalg.kernel.logic.terms import Number, Sort, Var, evaluate, has_sort, term
from setalg.kernel.rules.sets.relations import listed, opened
from setalg.kernel.values.derived import any_ray, renamed
from setalg.kernel.values.domain import Axis, Domain, Point, Subset, listing
from setalg.solve.elimination import quantifier_free
from setalg.solve.line.form import BOTTOM, TOP, Cut, Line, covering, plain, quotient
from setalg.solve.line.from_condition import line_of
from setalg.solve.minimise import minimised, norm
from setalg.solve.points import as_line, enclosing_grid, endless_ray

_COARSE = 3
_WIDEST = 500


def members(subset: Subset) -> Iterator[Point]:
    """Each member once. Numbers ascend if they can, and otherwise spread out from 0.

    >>> from setalg.language.reading import read_domain, read_set
    >>> [x for (x,) in islice(members(read_set("{2k + 1 : k in Z}", read_domain("Z"))), 4)]
    [1, -1, 3, -3]
    """
    if needs_automata(subset.inside):
        from setalg.solve import automata

        return automata.members(automata.automaton_of(subset), subset.domain.variables)
    domain = Domain(subset.domain.axes)
    subset = Subset(domain, subset.inside)
    condition = opened(subset)[1]
    if condition != subset.formula and not is_linear(condition) and (image := _as_image(subset)):
        return image
    subset = Subset(domain, quantifier_free(subset.formula))
    if (points := budget.attempt(partial(listed, subset))) is not None:
        return iter(points)
    if (numbers := as_line(subset)) is not None and (numbers.whole or _is_discrete(numbers)):
        return ((value,) for value in _in_order(numbers) if has_sort(value, domain.axes[0].sort))
    if numbers is not None and not domain.countable:
        raise InputError("the set holds an interval of reals, so its points cannot be listed")
    whole = all(axis.sort is Sort.Z for axis in domain.axes)
    if whole:
        return _integer_points(subset.formula, domain.variables)
    if domain.countable or _is_rational(subset):
        return _on_grids(subset)
    grid = (
        None
        if budget.attempt(partial(endless_ray, subset))
        else budget.attempt(partial(enclosing_grid, subset), budget.SECOND // 5)
    )
    if grid is None:
        raise Undecided("the set may be uncountable, and no way was found to run through its points")
    regular = grid.regular(domain)
    others = [point for point in grid.others if point in subset and not domain.satisfies(regular, point)]
    return chain(sorted(others), _on_grids(Subset(domain, all_of([subset.formula, regular]))))


def _is_rational(subset: Subset) -> bool:
    """Whether a set with rational linear conditions holds no segment, so that all its points are rational."""
    if not is_linear(subset.formula, rational=True):
        return False
    ray = any_ray(subset.domain.variables, "segment")
    settled = substitute(ray.settle(subset.formula), dict.fromkeys(ray.far.values(), 0))
    if solve(settled, any_of(ne(step.term, 0) for step in ray.near.values())) is not None:
        raise InputError("the set holds a segment of reals, so its points cannot be listed")
    return True


def _is_discrete(numbers: Line) -> bool:
    """Whether the set holds no interval."""
    for low, high, shape in numbers.stretches():
        start = Cut(0, 0) if low == BOTTOM else low
        part = covering(False, [(BOTTOM, TOP) if low == BOTTOM else (low, high)], shape)
        if any(b.tier or a.value != b.value for a, b in islice(part.spans(start), 2 + len(shape.cuts))):
            return False
    return True


def _upwards(numbers: Line, start: Cut) -> Iterator[Number]:
    for low, high in numbers.spans(start):
        if not numbers.whole:
            yield low.value
        else:
            first = quotient(low.value, 1)
            yield from count(first) if high == TOP else range(first, quotient(high.value, 1))


def _downwards(numbers: Line, end: Cut) -> Iterator[Number]:
    while (end := numbers.last(end)) != BOTTOM:
        end = Cut(0, plain(end.value - numbers.whole))
        yield end.value


def _in_order(numbers: Line) -> Iterator[Number]:
    if numbers.first() != BOTTOM:
        return _upwards(numbers, BOTTOM)
    if numbers.last() != TOP:
        return _downwards(numbers, TOP)
    zero = Cut(0, 0)
    return heapq.merge(
        _upwards(numbers, zero), _downwards(numbers, zero), key=lambda value: max(value, -value)
    )


def _on_grids(subset: Subset) -> Iterator[Point]:
    """Rational points: the grids of step 1, 1/2, 1/3, … take turns, and one more joins in each round."""
    domain = subset.domain
    steps = [Var(variable.name, Sort.Z) for variable in domain.variables]

    def on_grid(denominator: int) -> Iterator[Point]:
        scales = [Fraction(1, 1 if axis.sort is Sort.Z else denominator) for axis in domain.axes]
        scaled = domain.at(subset.formula, [s.term * scale for s, scale in zip(steps, scales, strict=True)])
        for found in _integer_points(scaled, steps):
            yield tuple(plain(value * scale) for value, scale in zip(found, scales, strict=True))

    if (common := _common_denominator(subset)) is not None:
        yield from on_grid(common)
        return
    seen: set[Point] = set()
    grids: list[Iterator[Point]] = []
    for denominator in count(1):
        budget.spend()
        known = len(seen)
        grids.append(on_grid(denominator))
        for grid in list(grids):
            if (point := next(grid, None)) is None:
                grids.remove(grid)
            elif point not in seen:
                seen.add(point)
                yield point
        if len(seen) == known and denominator > _COARSE:
            # A narrow set has no point on any coarse grid, so let the solver supply one.
            model = solve(subset.formula, negate(listing(domain, seen).formula))
            if model is None:
                return
            if (point := values_of(domain.variables, model)) in subset:
                seen.add(point)
                yield point


def _common_denominator(subset: Subset) -> int | None:
    """A denominator that serves every coordinate of every point, if one is soon found."""
    variables, denominator = subset.domain.variables, 1
    for _ in range(_COARSE + 1):
        on_grid = all_of(divides(1, variable.term * denominator) for variable in variables)
        if (model := solve(subset.formula, negate(on_grid))) is None:
            return denominator
        denominator = math.lcm(denominator, *(term(model[variable]).denominator for variable in variables))
    return None


def _integer_points(formula: Formula, variables: Sequence[Var]) -> Iterator[Point]:
    """Integer solutions in growing cubes round a simplest one; empty stretches are skipped."""
    if len(variables) == 1 and (numbers := line_of(formula, variables[0])) is not None:
        yield from ((value,) for value in _in_order(numbers))
        return
    cubes: list[Formula] = []
    solver, radius = Solver(formula), 0
    centre: Point = (0,) * len(variables)
    while (model := solver.solve()) is not None:
        nearest = values_of(variables, minimised(solver.solve, norm([v.term for v in variables]), model))
        if any(not c - radius <= value <= c + radius for value, c in zip(nearest, centre, strict=True)):
            centre = nearest
        sides = [
            all_of([le(c - radius, v.term), le(v.term, c + radius)])
            for v, c in zip(variables, centre, strict=True)
        ]
        yield from _in_box(all_of([formula, *sides, *map(negate, cubes)]), variables, sides)
        cubes.append(all_of(sides))
        solver.add(negate(cubes[-1]))
        radius = min(radius + radius // 2 + 1, _WIDEST)


def _in_box(formula: Formula, variables: Sequence[Var], sides: Sequence[Formula]) -> Iterator[Point]:
    if not variables:
        yield from [()] if holds(formula, {}) else []
        return
    variable = variables[0]
    own = all_of(part for part in conjuncts(formula) if free_variables(part) <= {variable})
    values = line_of(own, variable)
    values = line_of(sides[0], variable) if values is None else values
    for value in _upwards(values, BOTTOM) if values is not None and formula != FALSE else ():
        budget.spend()
        rest = substitute(formula, {variable: value})
        yield from ((value, *point) for point in _in_box(rest, variables[1:], sides[1:]))


def _as_image(subset: Subset) -> Iterator[Point] | None:
    """Solve for the coordinates, run through the variables that are left, and drop repeats."""
    variables, condition = opened(subset)
    point, free = [variable.term for variable in subset.domain.variables], list(variables)
    for variable in subset.domain.variables:
        for part in conjuncts(condition):
            if (value := solved_for(variable, part)) is not None and value.sort.within(variable.sort):
                condition = substitute(condition, {variable: value})
                point = [coordinate.substitute({variable: value}) for coordinate in point]
                free.remove(variable)
                break
    if not free or any(variable.sort is Sort.R for variable in free):
        return None
    space = Domain(tuple(Axis(variable.sort) for variable in free))
    choices = members(Subset(space, renamed(condition, free, space.variables)))
    return _distinct(
        tuple(evaluate(v, dict(zip(free, values, strict=True))) for v in point) for values in choices
    )


def _distinct(points: Iterator[Point]) -> Iterator[Point]:
    seen: set[Point] = set()
    for point in points:
        budget.spend()
        if point not in seen:
            seen.add(point)
            yield point
