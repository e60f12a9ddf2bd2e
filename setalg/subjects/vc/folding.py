"""A class with congruences or quotients, folded onto finitely many points and parameters."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import partial

from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    Divides,
    Formula,
    all_of,
    any_of,
    atoms,
    conjuncts,
    differ,
    free_variables,
    le,
    negate,
    substitute,
    terms_of,
)
from setalg.kernel.logic.solver import satisfiable
from setalg.kernel.logic.terms import Apply, Sort, Term, Var, floor, maximum
from setalg.kernel.rules.vc.reductions import Pullback
from setalg.kernel.values.domain import Domain, Point
from setalg.kernel.values.finite import solutions, whole
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.subjects.vc import work
from setalg.subjects.vc.labellings import pieces

_MOST_POINTS = 500
_MOST_CASES = 32


def _moduli(formula: Formula) -> Iterator[int]:
    yield from (atom.modulus for atom in atoms(formula) if isinstance(atom, Divides))
    for value in terms_of(formula):
        floors = (part for part in value.factors() if isinstance(part, Apply) and part.function == "floor")
        yield from (part.arguments[0].denominator for part in floors)


def _own_values(variable: Var, condition: Formula, most: int) -> list[Point] | None:
    """The values that the parts of a condition about the variable alone allow, if they are few."""
    own = all_of(part for part in conjuncts(condition) if free_variables(part) == {variable})
    return solutions(own, [variable], most)


def _cases(piece: Piece) -> list[Formula]:
    """The body, for each value of the parameters that it divides by, if those values are few."""
    factors = (factor for value in terms_of(piece.body) for factor in value.factors())
    divisors = {
        v for f in factors if isinstance(f, Apply) and f.function == "inverse" for v in f.term.variables
    }
    bodies = [piece.body]
    for parameter in filter(divisors.__contains__, piece.parameters):
        if values := _own_values(parameter, piece.guard, _MOST_CASES // len(bodies)):
            bodies = [substitute(body, {parameter: value}) for body in bodies for (value,) in values]
    return bodies


def _wrapped(
    variables: Sequence[Var], condition: Formula, bodies: Sequence[Formula], period: int
) -> tuple[dict[Var, Term], Formula]:
    """The variables, each as its remainder if the bodies have the period in it, and a condition on the results."""
    values = {variable: variable.term for variable in variables}
    for variable in variables:
        few = _own_values(variable, condition, max(period, _MOST_CASES)) is not None
        shifted = [substitute(body, {variable: variable.term + period}) for body in bodies]
        if variable.sort is Sort.Z and not few and shifted == list(bodies):
            values[variable] = variable.term - period * floor(variable.term / period)
            kept = (part for part in conjuncts(condition) if variable not in free_variables(part))
            condition = all_of([*kept, le(0, variable.term), le(variable.term, period - 1)])
    return values, condition


def _changes_beyond(piece: Piece, parameter: Var, edge: int) -> Formula:
    """That the parameter lies past `edge`, and moving it there changes a label or is not legal."""
    body, guard = (substitute(formula, {parameter: edge}) for formula in (piece.body, piece.guard))
    return all_of([le(edge * edge, edge * parameter.term), any_of([differ(piece.body, body), negate(guard)])])


def _clamped(piece: Piece, values: dict[Var, Term], domain: Domain, reach: int) -> Piece:
    """The piece with each integer parameter kept within ±`reach`, if no more happens beyond. `values` follows."""
    guard = piece.guard
    for parameter in piece.parameters:
        if parameter.sort is Sort.Z and values[parameter] == parameter.term:
            beyond = any_of(_changes_beyond(piece, parameter, edge) for edge in (reach, -reach))
            if (
                budget.attempt(partial(satisfiable, domain.formula, guard, beyond), work.FINITE_RANGE)
                is False
            ):
                values[parameter] = -maximum(-reach, -maximum(-reach, parameter.term))
                guard = all_of([guard, le(-reach, parameter.term), le(parameter.term, reach)])
    return Piece(piece.parameters, guard, piece.body)


def folded(hypotheses: Hypotheses) -> Pullback | None:
    """A class on a small domain that this one is a preimage of, by taking remainders and clamping parameters."""
    domain, bodies = hypotheses.domain, [body for piece in pieces(hypotheses) for body in _cases(piece)]
    if not (moduli := [modulus for body in bodies for modulus in _moduli(body)]):
        return None
    period = math.lcm(*moduli)
    features, inside = _wrapped(domain.variables, domain.formula, bodies, period)
    small = Domain(domain.axes, inside)
    if (listed := whole(small, _MOST_POINTS)) is None:
        return None
    reach = 1 + max([period, *(abs(int(floor(x).constant)) + 1 for point in listed.points for x in point)])
    images, parameters = [], []
    for piece in pieces(hypotheses):
        values, guard = _wrapped(piece.parameters, piece.guard, _cases(piece), period)
        images.append(_clamped(Piece(piece.parameters, guard, piece.body), values, small, reach))
        parameters.append(tuple(values.values()))
    target = Hypotheses(small, tuple(images))
    return None if target == hypotheses else Pullback(target, tuple(features.values()), tuple(parameters))
