"""Where a set lies: exactly at single points, and in floating point over a grid.

What is found in floating point shows an answer, and no answer is ever taken from it.
"""

from __future__ import annotations

import functools
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Among, And, Compare, Divides, Formula, Or, spelled_out
from setalg.kernel.logic.solver import satisfiable
from setalg.kernel.logic.terms import Number, Sort, Term, Var
from setalg.kernel.records import record
from setalg.kernel.rules.sets.rewriting import Holds, plain
from setalg.kernel.values.domain import Point, Subset
from setalg.render.pictures.contours import Values
from setalg.solve import floats
from setalg.solve.elimination import Eliminator

THIN, FAR = 2.2, 1e3
"""In pixels: half the width given to a line or a point, and the greatest distance."""
_GLANCE = budget.SECOND // 20


def held(subset: Subset, point: Point) -> bool | None:
    """Whether the set holds a point; None if that is not quick to tell."""
    found = budget.attempt(lambda: point in subset)
    if found is not None:
        return found
    inside = Holds(subset.domain.at(subset.inside, point))
    return budget.attempt(lambda: satisfiable(plain(inside, Eliminator()).sentence), _GLANCE)


@record
class Grid:
    """Pixels in one or two dimensions. A coordinate is its term in `moved`, read at the `units`.

    Terms are moved into the window exactly, so that large constants cancel before any rounding.
    """

    moved: Mapping[Var, Number]
    units: Mapping[Var, Values]

    def _filled(self, value: Any) -> Values:
        return np.full_like(next(iter(self.units.values())), value)

    def distances(self, formula: Formula, slack: float = 1e-6) -> Values:
        """Roughly the distance in pixels from the set's edge, negative inside. Thin parts are widened.

        An edge moves outwards by `slack` where it belongs to the set, and inwards where it does not.
        At a jump that is not known, and the edge stays.
        """
        budget.spend(2000)
        if isinstance(formula, (And, Or)):
            join, start = (np.maximum, -FAR) if isinstance(formula, And) else (np.minimum, FAR)
            parts = (self.distances(part, slack) for part in formula.parts)
            return functools.reduce(join, parts, self._filled(start))
        if isinstance(formula, Among):
            return self.distances(spelled_out(formula), slack)
        if not isinstance(formula, (Compare, Divides)):
            raise Undecided("a quantifier cannot be drawn")
        moved = formula.term.substitute(self.moved)
        with np.errstate(all="ignore"):
            if isinstance(formula, Divides):
                return np.where((self._values(moved) % formula.modulus == 0) == formula.holds, -FAR, FAR)
            values = self._values(moved / _largest(moved))
            values = np.where(np.abs(values) < 1e-12, 0, np.nan_to_num(values, nan=FAR))
            if _jumps(moved):
                return np.where(floats.RELATIONS[formula.relation](values, 0), -FAR, FAR)
            slope = np.sqrt(sum(np.gradient(values, axis=axis) ** 2 for axis in range(values.ndim)))
            distance = np.clip(values / (np.nan_to_num(slope, nan=0, posinf=0) + 1e-300), -FAR, FAR)
        thin = np.abs(distance) - THIN - slack
        fields: dict[str, Values] = {"<=": distance - slack, "<": distance + slack, "=": thin, "!=": -thin}
        return fields[formula.relation]

    def _values(self, value: Term) -> Values:
        return self._filled(floats.values(value, self.units))


def _largest(value: Term) -> Fraction:
    return max((abs(Fraction(scale)) for _, scale in value.parts), default=Fraction(1))


def _jumps(value: Term) -> bool:
    """Whether the term moves in steps, so that its slope says nothing about distance."""
    factors = list(value.factors())
    floors = any(not isinstance(factor, Var) and factor.function == "floor" for factor in factors)
    return floors or all(factor.sort is Sort.Z for factor in factors)
