"""Limits along curves of parameters whose boundary is a given one, as a half-plane is a limit of discs.

Give each parameter an order in t and unknown coefficients. Ask that the leading coefficient of an atom be a
multiple of the target, and then add a term of lower order to settle the boundary itself.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice, product
from typing import TypeAlias

from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Atom,
    Formula,
    all_of,
    atoms,
    eq,
    free_variables,
    holds,
    lt,
    map_atoms,
    ne,
    negate,
    substitute,
)
from setalg.kernel.logic.rays import along_curve, laurent_series
from setalg.kernel.logic.solver import satisfiable
from setalg.kernel.logic.terms import Monomial, Number, Sort, Term, Var, derivative, term
from setalg.kernel.rules.conditions import fits
from setalg.kernel.rules.membership.polynomial import coefficients
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import CurveMove, Move, Ray, Stump
from setalg.solve.roots import along, comparisons, simple_solution
from setalg.subjects.membership import work
from setalg.subjects.membership.nonlinear.boundary_stumps import follows, splits_across

Laurent: TypeAlias = Mapping[int, Number]
"""The coefficient of each power of t."""
Orders: TypeAlias = tuple[int | None, ...]

_ORDERS = (None, 0, 1, 2, -1, -2, 3)
"""The highest power of t in a parameter. None stands for the parameter 0."""
_MOST_CHOICES = 8000
_MOST_SYSTEMS = 40


def curve_ray(curve: Sequence[Laurent], parameters: Sequence[Var]) -> Ray:
    """The limit as t → ∞ of parameters that are Laurent polynomials in t.

    A rational parameter with an irrational coefficient first gets a vanishing move of its own.
    """
    count, powers = (
        len(parameters),
        sorted({k for entry in curve for k in entry if k and entry[k]}, reverse=True),
    )
    unfit = [at for at, p in enumerate(parameters) if not all(fits(a, _dense(p)) for a in curve[at].values())]
    directions = tuple(tuple(term(entry.get(power, 0)).number for entry in curve) for power in powers)
    moves: list[Move | CurveMove] = [along(at, 1, count) for at in unfit]
    moves += [CurveMove(tuple(powers), directions)] if powers else []
    return Ray(tuple(term(entry.get(0, 0)).number for entry in curve), tuple(moves))


def _dense(parameter: Var) -> Sort:
    return Sort.R if parameter.sort is Sort.R else Sort.Q


def limits_following(hypotheses: Hypotheses, target: Term) -> Iterator[Stump]:
    """Limits with an atom whose boundary is `target` = 0, facing each way, with the boundary and without it."""
    variables = hypotheses.domain.variables
    for at, given in enumerate(hypotheses.pieces):
        if not isinstance(given, Piece) or len(given.parameters) < 2:
            continue
        piece = _without_illegal_cases(given)
        for atom in comparisons(piece.body):
            for facing in (1, -1):
                if found := _matching_curve(piece, atom.term, target * facing, variables):
                    for curve in _settling(piece, atom.term, found):
                        stump = Stump(at, curve_ray(curve, piece.parameters))
                        if _is_legal(curve, piece) and holds(stump.guard(hypotheses), {}):
                            yield stump


def _without_illegal_cases(piece: Piece) -> Piece:
    """The piece without the cases that its guard rules out, such as those that unfolding a quotient leaves."""

    def decided(atom: Atom) -> Formula:
        if free_variables(atom) <= set(piece.parameters):
            for value, contrary in ((TRUE, negate(atom)), (FALSE, atom)):
                if not satisfiable(piece.guard, contrary):
                    return value
        return atom

    return Piece(piece.parameters, piece.guard, map_atoms(piece.body, decided))


def _is_legal(curve: Sequence[Laurent], piece: Piece) -> bool:
    """Whether the integer parameters stay integers."""
    whole = (
        entry for entry, parameter in zip(curve, piece.parameters, strict=True) if parameter.sort is Sort.Z
    )
    return all(not a or (k >= 0 and fits(a, Sort.Q if k else Sort.Z)) for e in whole for k, a in e.items())


def _matching_curve(
    piece: Piece, value: Term, target: Term, variables: Sequence[Var]
) -> list[Laurent] | None:
    """A legal curve along which `value`, divided by a power of t, tends to a positive multiple of `target`.

    Failing that, a straight one along which `target` is a factor of the limit, as x − 2 is of x³ − 8.
    """
    row, wanted = coefficients(value, variables), coefficients(target, variables)
    if not row or not wanted or coefficients(value, piece.parameters) is None:
        return None
    searches = []
    if wanted.keys() <= row.keys():
        searches.append((_plausible_orders(piece, row, wanted), partial(_is_multiple, target, variables)))
    if max(map(len, wanted)) < max(map(len, row)):
        searches.append((_straight_orders(piece, row), partial(_has_factor, target, variables)))
    for choices, matches in searches:
        for orders, leading in islice(choices, _MOST_SYSTEMS):
            solving = partial(_solved, piece, value, target, variables, orders, leading, matches)
            if curve := budget.attempt(solving, work.CURVE):
                return curve
    return None


def _vanishes(value: Term, variables: Sequence[Var]) -> Formula:
    return all_of(eq(coefficient, 0) for coefficient in (coefficients(value, variables) or {}).values())


def _is_multiple(target: Term, variables: Sequence[Var], limit: Term) -> Formula:
    scale = Var("#scale", Sort.R).term
    return all_of([lt(0, scale), _vanishes(limit - scale * target, variables)])


def _has_factor(target: Term, variables: Sequence[Var], limit: Term) -> Formula:
    """That the limit vanishes with `target`, and is positive at a point where that is."""
    if (point := simple_solution(lt(0, target), variables)) is None:
        return FALSE
    return all_of(
        [follows(limit, target, variables), lt(0, limit.substitute({v: point[v] for v in variables}))]
    )


def _straight_orders(piece: Piece, row: dict[Monomial, Term]) -> Iterator[tuple[Orders, int]]:
    """Two or more parameters run off together, and the atom's highest power of t leads."""
    for orders in sorted(product((0, 1), repeat=len(piece.parameters)), key=sum):
        summands = (
            _places(monomial, piece.parameters) for entry in row.values() for monomial, _ in entry.parts
        )
        if sum(orders) > 1:
            yield orders, max(sum(orders[at] for at in summand) for summand in summands)


def _plausible_orders(
    piece: Piece, row: dict[Monomial, Term], wanted: dict[Monomial, Term]
) -> Iterator[tuple[Orders, int]]:
    """Orders of the parameters, the smallest first, each with a power of t at which the target may appear.

    A coefficient with a single summand of the highest order cannot cancel, so it must appear no earlier.
    """
    parameters = piece.parameters
    orders = _ORDERS[: max(3, int(_MOST_CHOICES ** (1 / len(parameters))))]
    options = [
        [
            k
            for k in orders
            if (substitute(piece.guard, {p: 0}) != FALSE if k is None else k >= 0 or p.sort is not Sort.Z)
        ]
        for p in parameters
    ]
    summands = {key: [_places(monomial, parameters) for monomial, _ in row[key].parts] for key in row}
    choices = (choice for choice in islice(product(*options), _MOST_CHOICES) if any(choice))
    for choice in sorted(choices, key=lambda choice: sum(1 + 2 * abs(k) for k in choice if k is not None)):
        budget.spend(10 * len(row))
        weights = [-math.inf if k is None else k for k in choice]
        low, high = -math.inf, math.inf
        for key, factors in summands.items():
            degrees = [sum(weights[at] for at in summand) for summand in factors]
            top = max(degrees)
            low = max(low, top + (key not in wanted)) if degrees.count(top) == 1 else low
            high = min(high, top) if key in wanted else high
        if high > -math.inf:
            yield from ((choice, power) for power in range(int(high), int(max(low, high - 2)) - 1, -1))


def _places(monomial: Monomial, parameters: Sequence[Var]) -> list[int]:
    return [at for at, parameter in enumerate(parameters) for factor in monomial if factor == parameter]


def _powers(order: int | None) -> Sequence[int]:
    """The powers of t in a parameter of an order: a whole polynomial, or one vanishing term."""
    return () if order is None else range(order + 1) if order >= 0 else (order,)


def _solved(
    piece: Piece,
    value: Term,
    target: Term,
    variables: Sequence[Var],
    orders: Orders,
    leading: int,
    matches: Callable[[Term], Formula],
) -> list[Laurent] | None:
    """The coefficients of a curve of these orders, along which `value` has no power of t above `leading`."""
    unknowns = [
        {k: Var(f"{p.name}#{k}", p.sort if p.sort is Sort.Z else Sort.R) for k in _powers(order)}
        for p, order in zip(piece.parameters, orders, strict=True)
    ]
    curve: list[Laurent] = [{k: unknown.term for k, unknown in entry.items()} for entry in unknowns]
    series = _series(value, piece, curve)
    conditions = [_vanishes(series[power], variables) for power in series if power > leading]
    conditions.append(matches(series.get(leading, term(0))))
    conditions += [ne(entry[k].term, 0) for entry, k in zip(unknowns, orders, strict=True) if k]
    conditions.append(_settled(piece.guard, piece, curve))
    if sum(not free_variables(atom).isdisjoint(variables) for atom in atoms(piece.body)) > 1:
        conditions.append(splits_across(_settled(piece.body, piece, curve), target, variables))
    in_order = [entry[k] for k in (0, 1, 2, 3, -1, -2) for entry in unknowns if k in entry]
    if (model := simple_solution(all_of(conditions), in_order)) is None:
        return None
    return [{k: model[unknown] for k, unknown in entry.items()} for entry in unknowns]


def _offsets(piece: Piece, curve: Sequence[Laurent]) -> tuple[dict[Var, Laurent], dict[Var, Number]]:
    entries = dict(zip(piece.parameters, curve, strict=True))
    moving: dict[Var, Laurent] = {p: {k: a for k, a in entry.items() if k} for p, entry in entries.items()}
    return {p: entry for p, entry in moving.items() if entry}, {p: e.get(0, 0) for p, e in entries.items()}


def _series(value: Term, piece: Piece, curve: Sequence[Laurent]) -> dict[int, Term]:
    moving, base = _offsets(piece, curve)
    series = ((power, entry.substitute(base)) for power, entry in laurent_series(value, moving).items())
    return {power: entry for power, entry in series if entry}


def _settled(formula: Formula, piece: Piece, curve: Sequence[Laurent]) -> Formula:
    moving, base = _offsets(piece, curve)
    return substitute(along_curve(formula, moving), base)


def _settling(piece: Piece, value: Term, curve: list[Laurent]) -> Iterator[list[Laurent]]:
    """The curve in t², with an odd power added to one parameter so as to decide the boundary; and the curve itself."""
    leading, options = max(_series(value, piece, curve)), []
    for at, parameter in reversed(list(enumerate(piece.parameters))):
        if effect := _series(derivative(value, parameter), piece, curve):
            power = 2 * (leading - max(effect)) - 1
            if power > 0 or parameter.sort is not Sort.Z:
                options.append((bool(effect[max(effect)].variables), at, power))
    uniform = [option for option in options if not option[0]]
    for (_, at, power), side in product(uniform[:1] or options, (1, -1)):
        doubled = [{2 * k: a for k, a in entry.items()} for entry in curve]
        doubled[at][power] = side
        yield list(doubled)
    yield curve
