"""Seeded random solutions of a condition, drawn in floating point. Importing this module imports NumPy."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from setalg.errors import Undecided
from setalg.kernel.logic.formulas import (
    Formula,
    all_of,
    conjuncts,
    free_variables,
)
from setalg.kernel.logic.solver import Model, solve
from setalg.kernel.logic.terms import Number, Sort, Var
from setalg.kernel.values.domain import Domain, Point
from setalg.kernel.values.finite import solutions, whole
from setalg.solve import floats
from setalg.solve.floats import Array

LARGEST = 2**50
"""Floats hold small steps around a number up to this size exactly."""


def as_float(value: Number) -> float:
    """A constant that is small enough to sample around."""
    number = float(floats.values(value, {}, LARGEST))
    if abs(number) > LARGEST:
        raise Undecided("a constant is too large to sample around")
    return number


def satisfied(formula: Formula, at: Mapping[Var, Array]) -> Any:
    """Where the condition holds, if its constants are small enough to sample around."""
    return floats.holds(formula, at, LARGEST)


def exact_point(row: Array) -> Point:
    """The point that a row of floats is, with no rounding."""
    return tuple(int(value) if value.is_integer() else Fraction(value) for value in row.tolist())


def random_solutions(
    formula: Formula,
    variables: Sequence[Var],
    count: int,
    chance: np.random.Generator,
    near: Array | None = None,
) -> Array:
    """Rows of values that satisfy a formula, the simplest first: at several scales about one solution, or `near`."""
    if (listed := solutions(formula, variables, count)) is not None:
        return np.array([[as_float(value) for value in row] for row in listed]).reshape(
            len(listed), len(variables)
        )
    centre = solve(formula) or Model()
    scales, close = chance.integers(-2, 4, count), chance.random(count) < 0.5
    rows = np.empty((count, len(variables)))
    for at, variable in enumerate(variables):
        own = all_of(part for part in conjuncts(formula) if free_variables(part) == {variable})
        steps = chance.integers(-8, 9, count) * 2.0 ** (scales + chance.choice([-2, 0, 0, 0, 0, 2], count))
        rows[:, at] = steps + np.floor(as_float(centre[variable]))
        if near is not None and near.size:
            rows[close, at] = (chance.choice(near.ravel(), count) + chance.integers(-1, 2, count) / 2)[close]
        if variable.sort is Sort.Z:
            rows[:, at] = np.rint(rows[:, at])
        if few := solutions(own, [variable], count):
            rows[:, at] = chance.choice([as_float(value) for (value,) in few], count)
    legal = satisfied(formula, dict(zip(variables, rows.T, strict=True)))
    rows = np.unique(rows[np.broadcast_to(legal, count)], axis=0)
    weight = (np.abs(rows) + (rows < 0) / 4 + 8 * (rows % 1 != 0) + 8 * (rows % 0.5 != 0)).sum(axis=1)
    return np.asarray(rows[np.argsort(weight, kind="stable")])


def random_points(domain: Domain, count: int, seed: int) -> list[Point]:
    """At most `count` points of the domain: half of them the simplest that were drawn, and half any."""
    chance = np.random.default_rng(seed)
    if listed := whole(domain, 8 * count):
        return list(listed.points)
    with np.errstate(all="ignore"):
        rows = random_solutions(domain.formula, domain.variables, 40 * count, chance)
    rows = np.concatenate([rows[: count // 2], chance.permutation(rows[count // 2 :])[: count - count // 2]])
    return [point for point in map(exact_point, rows) if point in domain]
