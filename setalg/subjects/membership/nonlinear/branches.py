"""Smooth branches of a polynomial boundary, which need not be solvable for a coordinate."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice, permutations, product

from setalg import limits
from setalg.errors import Rejected
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import TRUE, Formula, all_of, any_of, compare, eq, map_atoms, ne
from setalg.kernel.logic.solver import values_of
from setalg.kernel.logic.terms import Rational, Sort, Term, Var, derivative, inverse, is_algebraic, term
from setalg.kernel.rules.membership.branches import Branch
from setalg.kernel.rules.membership.polynomial import coefficients
from setalg.kernel.values.derived import renamed
from setalg.kernel.values.domain import Point, Subset
from setalg.solve.roots import comparisons, roots, simple_solution
from setalg.subjects.membership import work

_MOST_ATOMS = 24
_SMALL: tuple[Rational, ...] = (
    0,
    1,
    -1,
    2,
    -2,
    *(Fraction(top, bottom) for bottom in (2, 3) for top in (1, -1, 3, -3, 2, 4)),
)
_TRIED_POINTS = 20


def branches(concept: Subset, degree: int, size: int) -> Iterator[Branch]:
    """A branch for each atom and each pair of sides, long enough to tell `size` monomials up to a `degree` apart."""
    variables = concept.domain.variables
    if len(variables) < 2 or any(variable.sort is Sort.Z for variable in variables):
        return
    real = all(variable.sort is Sort.R for variable in variables)
    sides = sorted(permutations((0, 1, -1) if real else (1, -1), 2), key=all)
    for atom in comparisons(concept.formula)[:_MOST_ATOMS]:
        row = coefficients(atom.term, variables)
        if row is None or not all(map(is_algebraic, row.values())):
            continue
        for inside, outside in sides:
            if start := budget.attempt(partial(_start, concept, atom.term, inside, outside), work.PROBE):
                order = size + (degree + 1) ** (len(variables) - 2) * degree * 2
                yield _extended(start, variables, degree, min(order, limits.DEGREE))


def _start(concept: Subset, boundary: Term, inside: int, outside: int) -> Branch | None:
    """A smooth point of the boundary, on no other, that has these sides. A rational one is quicker to work with."""
    variables = concept.domain.variables

    def beside(formula: Formula, side: int) -> Formula:
        def change(atom: Formula) -> Formula:
            own = [one for one in comparisons(atom) if one == atom and one.term in (boundary, -boundary)]
            return compare(side if own[0].term == boundary else -side, own[0].relation) if own else atom

        return map_atoms(formula, change)

    others = (a.term for a in comparisons(concept.inside) if a.term not in (boundary, -boundary))
    smooth = any_of(ne(derivative(boundary, variable), 0) for variable in variables)
    sides = [beside(concept.inside, inside), beside(concept.outside, outside)]
    wanted = all_of([*sides, eq(boundary, 0), smooth, *(ne(value, 0) for value in others)])
    reals = [Var(variable.name, Sort.R) for variable in variables]
    if (model := simple_solution(renamed(wanted, variables, reals), reals)) is None:
        return None
    for point in [*_rational_points(boundary, variables), values_of(reals, model)]:
        for place in reversed(range(len(variables)) if concept.domain.at(wanted, point) == TRUE else ()):
            with suppress(Rejected):
                (branch := Branch(boundary, place, (point,), inside, outside)).check(concept)
                return branch
    return None


def _rational_points(boundary: Term, variables: Sequence[Var]) -> Iterator[Point]:
    """Zeros with small coordinates."""
    *first, last = variables
    for values in islice(product(_SMALL, repeat=len(first)), _TRIED_POINTS):
        section = boundary.substitute(dict(zip(first, values, strict=True)))
        found = roots(section, last) if len(section.powers(last)) <= 3 else map(term, _SMALL)
        yield from (
            (*values, root.number) for root in found if not root.variables and root.sort is not Sort.R
        )


def _extended(start: Branch, variables: Sequence[Var], degree: int, order: int) -> Branch:
    """The Taylor series, one coefficient after another. No polynomial of the `degree` ties the free coordinates."""
    free = [at for at in range(len(variables)) if at != start.place]
    powers = {at: (degree + 1) ** rank for rank, at in enumerate(free)}
    row, scale = (
        coefficients(start.boundary, variables) or {},
        inverse(start.slope(start.boundary, variables)),
    )
    series = list(start.series)
    for power in range(1, order):
        step = [term(int(powers.get(at) == power)) for at in range(len(variables))]
        error = replace(start, series=(*series, tuple(step))).jet(row, variables)[-1]
        step[start.place] = -error * scale
        series.append(tuple(value.number for value in step))
    return replace(start, series=tuple(series))
