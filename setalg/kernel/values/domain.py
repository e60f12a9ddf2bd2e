"""Domains and their subsets."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TypeAlias

from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Formula,
    all_of,
    among,
    any_of,
    eq,
    le,
    lt,
    negate,
    substitute,
)
from setalg.kernel.logic.solver import is_true
from setalg.kernel.logic.terms import Number, Sort, Term, Var, has_sort
from setalg.kernel.records import record

Point: TypeAlias = tuple[Number, ...]
"""A point is a tuple in every dimension. On an axis of names, a name is its position in the list."""


@record
class Axis:
    """One coordinate: numbers of a sort, or the listed names, which are the integers 0, 1, … inside."""

    sort: Sort
    names: tuple[str, ...] = ()


@record
class WordAxis(Axis):
    """A coordinate of words over the `letters`. Inside, a word is the integer that codes it."""

    letters: str = ""


@record
class Domain:
    """The points whose coordinates have the axes' sorts and satisfy `formula`.

    The formula is over `variables`. It also keeps a named coordinate within its list.
    """

    axes: tuple[Axis | WordAxis, ...]
    formula: Formula = TRUE

    @cached_property
    def variables(self) -> tuple[Var, ...]:
        """The coordinates. No name that a user can write starts with `@`."""
        return tuple(Var(f"@{at + 1}", axis.sort) for at, axis in enumerate(self.axes))

    @property
    def countable(self) -> bool:
        """Whether no coordinate is real, which makes the domain countable."""
        return all(axis.sort is not Sort.R for axis in self.axes)

    def at(self, formula: Formula, point: Sequence[Number]) -> Formula:
        """`formula` with the coordinates replaced by the terms of `point`."""
        return substitute(formula, dict(zip(self.variables, point, strict=True)))

    def satisfies(self, formula: Formula, point: Point) -> bool:
        """Whether a formula in the coordinates alone holds at a concrete point."""
        return is_true(formula, dict(zip(self.variables, point, strict=True)))

    def __contains__(self, point: Point) -> bool:
        return (
            len(point) == len(self.axes)
            and not any(isinstance(value, Term) and value.variables for value in point)
            and all(has_sort(value, axis.sort) for value, axis in zip(point, self.axes, strict=True))
            and self.satisfies(self.formula, point)
        )


@record
class Subset:
    """The points of `domain` that satisfy `formula`, whose free variables are the domain's."""

    domain: Domain
    formula: Formula

    @property
    def inside(self) -> Formula:
        """The condition of lying in the domain and in the set."""
        return all_of([self.domain.formula, self.formula])

    @property
    def outside(self) -> Formula:
        """The condition of lying in the domain and not in the set."""
        return all_of([self.domain.formula, negate(self.formula)])

    def __contains__(self, point: Point) -> bool:
        return point in self.domain and self.domain.satisfies(self.formula, point)


def listing(domain: Domain, points: Iterable[Point]) -> Subset:
    """The set of the given concrete points."""
    coordinates = [variable.term for variable in domain.variables]
    rational, others = [], []
    for point in points:
        if any(isinstance(value, Term) for value in point):
            others.append(all_of(map(eq, coordinates, point)))
        else:
            rational.append(point)
    return Subset(domain, any_of([among(coordinates, rational), *others]))  # type: ignore[arg-type]


def in_order(before: Sequence[Number], after: Sequence[Number]) -> Formula:
    """The first point comes strictly before the second, lexicographically."""
    result = FALSE
    for left, right in reversed(list(zip(before, after, strict=True))):
        result = any_of([lt(left, right), all_of([le(left, right), result])])
    return result
